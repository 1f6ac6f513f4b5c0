//! Plays a [`Frame`](crate::scene::Frame)'s cues, to a device or a file.

#[cfg(not(target_family = "wasm"))]
mod device;
mod limiter;
mod mixer;
#[cfg_attr(target_family = "wasm", path = "page_output.rs")]
mod output;
mod panning;
#[cfg(not(target_family = "wasm"))]
mod recording;
mod stream;
#[cfg(test)]
mod tests;
mod voice;

pub use mixer::{MAX_VOICES, UserVolumes};
pub use output::AudioOutput;
#[cfg(not(target_family = "wasm"))]
pub use recording::WavRecorder;
pub use voice::{VoiceInfo, VoiceRole};
