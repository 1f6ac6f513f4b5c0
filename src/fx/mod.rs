//! Runs effect scripts, and outputs what to draw and play. It needs no GPU and never changes the
//! simulation.
//!
//! Scripts count time in frames of 1/30 s. Conditions run on whole frames, and nodes move on every
//! 60 Hz tick.
//!
//! Each module uses only those listed before it:
//!
//! 1. `util`, `warnings`, `world` (the input) and `visuals` (the output).
//! 2. `node`: a moving transform and the things attached to it.
//! 3. `physics`: the rigid bodies of nodes.
//! 4. `effect`: the state of one running script.
//! 5. `interpreter`: advances one effect.
//! 6. `system`: owns all effects, keeps them within budget and extracts their visuals.
//! 7. `shots`: plays the effects of scheduled shots.

mod effect;
mod interpreter;
mod node;
mod physics;
mod shots;
mod system;
#[cfg(test)]
pub mod tests;
mod util;
mod visuals;
mod warnings;
mod world;

pub use shots::{ShotEffects, ShotRequest};
pub use system::baked_tint::bake_tint;
pub use system::debug_tree::DebugTreeItem;
pub use system::effects::{EffectCounts, EffectMark, Effects};
pub use system::root::EffectHandle;
pub use util::{FULL_POWER, uniform_transform};
pub use visuals::{
    Birth, BlendedModel, EmitterState, HostTint, ParticlePool, PointLight, QuadGrid, Sound, Visuals,
};
pub use world::{EffectWorld, Host, HostId, Origin, PlayRequest, Target};
