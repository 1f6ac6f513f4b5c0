//! Several people, at one machine and across a network.

mod online;
mod people;
mod rollback;
mod twin_pads;
