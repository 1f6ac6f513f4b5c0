//! Quillon runs 3D action games.
#![allow(dead_code, unused_imports)]

mod anim;
#[cfg(feature = "client")]
mod audio;
mod content;
mod fx;
#[cfg(feature = "client")]
mod render;
mod scene;
mod sim;
