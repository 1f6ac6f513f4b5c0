//! The playable application: the window, input devices, menus and saved files.

#[cfg(target_family = "wasm")]
mod browser;
mod clipboard;
mod drops;
mod input;
mod launch;
mod menus;
mod play;
mod shell;
mod storage;
#[cfg(test)]
mod tests;
mod window;

pub use launch::play_in_window;
pub use menus::MenuPreview;
#[cfg(test)]
pub use play::hot_reload::LiveGame;
pub use shell::OnlineOptions;
