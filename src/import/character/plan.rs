//! Decides what kind of body a model has, from its limbs and from what its clips do.

use super::anatomy::{Anatomy, PartKind};
use super::clips::ImportedClip;
use super::roles::ClipRole;
use crate::anim::Skeleton;
use crate::anim::retarget::{Humanoid, NameWords};
use crate::content::Model;
use crate::math::FloatOps;

/// A trunk is level if the cosine of its lean is below this.
const LEVEL_TRUNK: f32 = 0.5;
/// A hand is on the ground if it is below this fraction of the legs' length.
const GROUNDED_HAND: f32 = 0.3;
pub const HOW_TO_RIG: &str =
    "rig it in a tool such as Blender or Mixamo, and export it with its skin";

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum BodyPlan {
    /// Upright on two legs. It borrows the game's moves and weapons.
    Humanoid,
    /// On four legs
    Quadruped,
    /// It flies or swims, and comes down to attack.
    Flier,
    /// Anything else that keeps to the ground
    Other,
}

/// A model of rigid parts has no skin, but its clips move its nodes as joints.
pub fn has_skeleton(model: &Model) -> bool {
    !model.skins.is_empty() || !model.clips.is_empty()
}

/// The model's limbs, if it is to be a humanoid.
pub fn humanoid(
    model: &Model,
    clips: &[ImportedClip],
    requested: Option<BodyPlan>,
) -> Result<Option<Humanoid>, String> {
    let skeleton = &*model.skeleton;
    match requested {
        Some(BodyPlan::Humanoid) => Humanoid::find_in_any_posture(skeleton).map(Some).ok_or_else(|| {
            if !has_skeleton(model) {
                return format!("it has no skeleton, which a humanoid needs; {HOW_TO_RIG}, or leave out --body");
            }
            "a humanoid needs a head, and three joints in each arm and leg; name them as in \
             `head`, `upper_arm.L`, `forearm.L`, `hand.L`, `thigh.L`, `shin.L` and `foot.L`, or leave out --body"
                .into()
        }),
        Some(_) => Ok(None),
        None => Ok(Humanoid::find(skeleton).filter(|humanoid| {
            !goes_on_all_fours(skeleton, humanoid, clips) && !only_flies(skeleton, clips)
        })),
    }
}

/// A bear or an ape may be modelled in a T-pose, and stand on its hands in every clip.
fn goes_on_all_fours(skeleton: &Skeleton, humanoid: &Humanoid, clips: &[ImportedClip]) -> bool {
    let is_down = |imported: &ImportedClip| {
        let joints = skeleton.matrices_at(&imported.clip, 0.0);
        let (lean, hands) = humanoid.posture(|joint| joints[joint].translation.into());
        lean < LEVEL_TRUNK && hands < GROUNDED_HAND
    };
    let usual = [ClipRole::Idle, ClipRole::Walk].map(|role| role.find_clip(clips));
    usual.iter().any(Option::is_some) && usual.into_iter().flatten().all(is_down)
}

/// One flying clip does not make a person a flier, unless it has wings.
fn only_flies(skeleton: &Skeleton, clips: &[ImportedClip]) -> bool {
    let has_wings = || skeleton.names().iter().any(|name| NameWords::of(name).has("wing wings"));
    let is_whole_set = clips.len() >= 3 && ClipRole::Idle.find_clip(clips).is_none();
    has_any(clips, &ClipRole::FLYING) && !walks(clips) && (is_whole_set || has_wings())
}

fn has_any(clips: &[ImportedClip], roles: &[ClipRole]) -> bool {
    roles.iter().any(|role| role.find_clip(clips).is_some())
}

fn walks(clips: &[ImportedClip]) -> bool {
    has_any(clips, &[ClipRole::Walk, ClipRole::Run])
}

/// What shows that a creature leaves the ground, if its clips do.
pub fn flight_clue(clips: &[ImportedClip]) -> Option<&'static str> {
    match () {
        _ if has_any(clips, &ClipRole::FLYING) => Some("its flying clips"),
        _ if has_any(clips, &[ClipRole::Swim, ClipRole::SwimFast]) && !walks(clips) => {
            Some("its swimming clips")
        }
        _ => None,
    }
}

/// The plan of a body that is no humanoid, and what it was inferred from.
pub fn of_creature(model: &Model, anatomy: &Anatomy, clips: &[ImportedClip]) -> (BodyPlan, String) {
    let (legs, size) = (anatomy.feet.len(), anatomy.bounds.size());
    let is_upright = legs == 2 && size.y > 1.5 * size.z;
    let has_wings = anatomy.parts.iter().any(|part| part.kind == PartKind::Wing)
        || anatomy.parts.iter().any(|part| part.kind == PartKind::Arm)
            && size.x > 1.15 * size.y.at_least(size.z)
            && !is_upright;
    match flight_clue(clips) {
        Some(clue) => (BodyPlan::Flier, clue.into()),
        None if has_wings && legs < 4 && !walks(clips) => (BodyPlan::Flier, "its wings".into()),
        None if legs == 0 && !has_skeleton(model) => {
            (BodyPlan::Other, "its lack of a skeleton".into())
        }
        None if legs == 0 => (BodyPlan::Other, "its lack of legs".into()),
        None => {
            let plan = if matches!(legs, 3 | 4) { BodyPlan::Quadruped } else { BodyPlan::Other };
            (plan, format!("its {legs} feet"))
        }
    }
}
