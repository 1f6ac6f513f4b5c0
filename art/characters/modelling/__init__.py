"""Tools that shape, paint and skin meshes."""
