//! Quillon runs 3D action games. A game is a folder of glTF models, sounds and text files, and
//! needs no Rust: the manual is in the repository's `docs` folder.
//!
//! From Rust, load a [`Game`], and either play it in a window or start a [`Fight`] and step it.
//! A [`World`] reads a fight's state and events, and a [`System`] adds a rule of your own.
//!
//! ```no_run
//! use quillon::{Game, Outcome, Start};
//!
//! let mut fight = Game::load("my-game")?.start(Start::new().bot())?;
//! while fight.world().outcome() == Outcome::Running {
//!     fight.step();
//!     fight.world().events().for_each(|event| println!("{}", event.kind));
//! }
//! # Ok::<(), quillon::Error>(())
//! ```
#![warn(unsafe_code, missing_docs)]
#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "a page has no command line")
)]

mod anim;
#[cfg(feature = "client")]
#[expect(clippy::disallowed_methods, reason = "the simulation reads nothing from it")]
mod app;
#[cfg(feature = "client")]
#[expect(clippy::disallowed_methods, reason = "the simulation reads nothing from it")]
mod audio;
#[cfg(not(target_family = "wasm"))]
mod cli;
mod content;
mod facade;
#[expect(clippy::disallowed_methods, reason = "the simulation reads nothing from it")]
#[cfg_attr(
    not(feature = "client"),
    allow(dead_code, unused_imports, reason = "only the client reads its output")
)]
mod fx;
mod import;
mod math;
#[cfg(feature = "client")]
#[expect(clippy::disallowed_methods, reason = "the simulation reads nothing from it")]
mod overlay;
mod physics;
#[cfg_attr(not(feature = "client"), allow(dead_code))]
mod platform;
#[cfg(feature = "client")]
#[expect(clippy::disallowed_methods, reason = "the simulation reads nothing from it")]
mod render;
#[expect(clippy::disallowed_methods, reason = "the simulation reads nothing from it")]
#[cfg_attr(
    not(feature = "client"),
    allow(dead_code, unused_imports, reason = "only the client reads its output")
)]
mod scene;
mod session;
mod sim;
#[cfg(feature = "client")]
#[expect(clippy::disallowed_methods, reason = "the simulation reads nothing from it")]
mod ui;

pub use facade::{
    Commands, Counter, Error, ErrorKind, Event, Fight, Fighter, FighterId, Game, Item, Offer,
    OfferOption, Outcome, Start, Status, System, Variable, World,
};

/// Runs the `quillon` program's command line with this process's arguments.
#[cfg(not(target_family = "wasm"))]
pub fn run_command_line() -> std::process::ExitCode {
    cli::main()
}
