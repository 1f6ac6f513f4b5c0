//! Playing, from the devices in.
