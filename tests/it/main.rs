//! Tests of the built program. They share one binary, so that it links once.

mod commands;
mod cookbook;
mod corpus;
mod creatures;
mod determinism;
mod dungeon;
mod facade;
mod frozen;
mod fx;
mod game;
mod guide;
mod import;
mod languages;
mod layers;
mod leaks;
mod limits;
mod manual;
mod network;
mod outputs;
mod schema;
#[cfg(feature = "client")]
mod shipping;
#[cfg(all(feature = "client", target_os = "linux"))]
mod window;
