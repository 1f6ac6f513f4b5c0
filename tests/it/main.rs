//! Tests of the built program. They share one binary, so that it links once.

mod commands;
mod corpus;
mod facade;
mod fx;
mod game;
mod guide;
mod import;
mod limits;
mod schema;
#[cfg(all(feature = "client", target_os = "linux"))]
mod window;
