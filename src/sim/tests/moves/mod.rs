//! Input, timelines, rigs and movement.

mod inputs;
mod movement;
mod rigs;
mod time_scales;
mod timelines;
