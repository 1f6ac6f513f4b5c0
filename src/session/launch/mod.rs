//! What the command line and the Rust API both need to run a fight: loading the game, choosing the
//! fight, recording it and reporting a crash.

pub mod crash;
mod live_content;
mod loading;
mod logging;
mod marker;
mod real_time;
mod recorder;
mod start_options;

pub use live_content::LiveContent;
#[cfg_attr(not(feature = "client"), allow(unused_imports))]
pub use loading::{PACKED_GAME_FOLDER, load_failure, load_uncached, open_game_folder, packed_game};
pub use logging::start_logging;
pub use marker::BUILD_MARKER;
pub use real_time::{Ticker, catch_interrupts};
pub use recorder::Recorder;
pub use start_options::StartOptions;
