//! Skeletons, clips, poses, blending and hooks: pure maths on flat arrays.

mod anchor;
mod clip;
mod curve;
mod figure;
mod gait;
mod ik;
mod pose;
mod quartet;
mod reel;
pub mod retarget;
mod root_motion;
mod skeleton;
mod stand_in;

pub use anchor::{Anchor, Fallback, OffsetSpace};
pub use clip::{Channel, Clip, Track};
pub use curve::{Curve, Interpolation};
pub use figure::{Figure, FigurePose, Hanger, Hook, HookRef};
pub use gait::{Gait, GaitSet, PHASE_CYCLE};
pub use ik::Bender;
pub use pose::Pose;
pub use reel::{Reel, Sample};
pub use root_motion::{RootPath, Travel};
pub use skeleton::{Joint, Skeleton};
pub use stand_in::StandIn;
