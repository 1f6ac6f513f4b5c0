//! What the command line and the Rust API both need to run a fight: loading the game, choosing the
//! fight, recording it and reporting a crash.

pub mod crash;
mod loading;
mod recorder;
mod start_options;

#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use loading::{PACKED_GAME_FOLDER, load_failure, load_uncached, open_game_folder, packed_game};
pub use recorder::Recorder;
pub use start_options::StartOptions;
