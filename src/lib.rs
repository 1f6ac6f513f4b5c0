//! Quillon runs 3D action games. A game is a folder of glTF models, sounds and text files, and
//! needs no Rust: the manual is in the repository's `docs` folder.
#![warn(unsafe_code)]
// Much of what is loaded is read only by the picture and the sound.
#![cfg_attr(not(feature = "client"), allow(dead_code, unused_imports))]

mod anim;
#[cfg(feature = "client")]
mod app;
#[cfg(feature = "client")]
mod audio;
mod cli;
mod content;
mod fx;
mod import;
#[cfg(feature = "client")]
mod overlay;
#[cfg(feature = "client")]
mod render;
mod scene;
mod sim;
#[cfg(feature = "client")]
mod ui;

/// Does what the `quillon` program does, with this process's arguments.
pub fn run_command_line() -> std::process::ExitCode {
    cli::main()
}
