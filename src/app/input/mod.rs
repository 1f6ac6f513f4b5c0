//! Keyboard, mouse and gamepad input, rebinding and rumble.

pub mod aiming;
pub mod control_names;
pub mod devices;
pub mod gamepads;
pub mod layout;
pub mod rebinding;
pub mod rumble;
mod stick;
pub mod stick_latch;
pub mod triggers;
pub mod twin_pads;
pub mod wheel;
