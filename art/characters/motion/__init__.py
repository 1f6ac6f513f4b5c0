"""Tools that turn tables of key poses into joint animation."""
