//! Skeletons, clips, poses, blending, IK and retargeting, as pure maths on flat arrays.

mod anchor;
mod baked_clip;
mod binding;
mod clip;
mod curve;
mod gait;
mod ik;
mod placeholder;
mod pose;
pub mod retarget;
mod rig;
mod root_motion;
mod skeleton;
mod soa_transform;

pub use anchor::{Anchor, Fallback, OffsetSpace};
pub use baked_clip::{BakedClip, ClipSample};
pub use binding::{Binding, JointMesh};
pub use clip::{Channel, Clip, Track};
pub use curve::{Curve, Interpolation};
pub use gait::{Gait, GaitSet, PHASE_CYCLE};
pub use ik::IkSolver;
pub use placeholder::PlaceholderClip;
pub use pose::Pose;
pub use rig::{Hanger, Hook, HookRef, RigHierarchy, RigPose};
pub use root_motion::{RootMotion, RootMotionPath};
pub use skeleton::{Joint, Skeleton};
