//! Hosts and clients in one process. All but `quic` use links in memory, on a clock of their own.

pub mod corruption;
mod healing;
pub mod lab;
mod matches;
mod memory;
mod presentation;
mod quic;
mod trust;
