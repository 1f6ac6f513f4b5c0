//! From an attack to its damage: aiming, hit detection, the damage itself, and reactions to it.

pub mod aim;
pub mod attack;
pub mod breakdown;
pub mod damage;
pub mod grabs;
pub mod hit;
pub mod hurtboxes;
pub mod impacts;
pub mod pain;
pub mod reactions;
pub mod shots;
pub mod targeting;
pub mod tracers;
pub mod vitals;
pub mod warping;
