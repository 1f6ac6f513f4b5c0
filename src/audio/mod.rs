//! Plays a [`Frame`](crate::scene::Frame)'s cues, to a device or a file.

mod device;
mod limiter;
mod mixer;
mod panning;
mod recording;
mod speakers;
#[cfg(test)]
mod tests;
mod voice;

pub use mixer::{MAX_VOICES, Volumes};
pub use recording::Recording;
pub use speakers::Speakers;
pub use voice::{Heard, Role};
