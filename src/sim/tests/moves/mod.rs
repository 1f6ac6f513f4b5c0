//! Input, timelines, rigs and movement.

mod inputs;
mod movement;
mod rigs;
mod timelines;
