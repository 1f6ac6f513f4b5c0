//! What modes add to a fighter's animation state: their clips, and a lean towards the wall.

use glam::{FloatExt, Vec3};
use serde::{Deserialize, Serialize};

use super::{Mode, ModeState};
use crate::content::character::{ModeClip, Motion};
use crate::math::FloatOps;
use crate::sim::FighterRef;
use crate::sim::world::fighter::FighterMut;

/// Seconds to blend into or out of a mode's clip.
const BLEND_TIME: f32 = 0.14;
/// The fraction of the way to the wanted lean that is left after a tick.
const LEAN_DECAY: f32 = 0.7;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct ModePose {
    /// Both are by [`ModeClip`].
    weights: [f32; 4],
    phases: [f32; 4],
    /// Metres by which the model is ahead of the capsule, which is too wide to come near a wall.
    pub lean: f32,
}

/// How a mode wants its fighter to be posed.
pub struct ClipSample {
    pub clip: ModeClip,
    /// In lengths of the clip, for one that follows the body and not the clock.
    pub phase: f32,
    pub lean: f32,
}

/// One clip of a pose.
pub struct ModeLayer<'a> {
    pub motion: &'a Motion,
    /// Seconds. With none, it loops on the fighter's own clock.
    pub time: Option<f32>,
    pub weight: f32,
    pub uses_hands: bool,
}

pub(super) fn advance(fighter: &mut FighterMut) {
    let sample = match &fighter.modes.current {
        Some(Mode::Fly(_)) => Some(ClipSample { clip: ModeClip::Fly, phase: 0.0, lean: 0.0 }),
        Some(Mode::Ladder(on_ladder)) => Some(on_ladder.sample(&fighter.as_ref())),
        Some(Mode::Ledge(on_ledge)) => Some(on_ledge.sample(&fighter.as_ref())),
        Some(Mode::Sprint(_)) | None => None,
    };
    let Some(ModeState { poses: [last, now], .. }) = fighter.modes.get_mut() else { return };
    // A mantle starts from the hang. Blending the two would lift the hands with the rising body.
    let [hang, mantle] = [ModeClip::Hang, ModeClip::Mantle].map(|clip| clip as usize);
    if sample.as_ref().is_some_and(|it| it.clip == ModeClip::Mantle) && now.weights[hang] > 0.0 {
        for pose in [&mut *last, &mut *now] {
            (pose.weights[mantle], pose.phases[mantle]) =
                (std::mem::take(&mut pose.weights[hang]), 0.0);
        }
    }
    for (index, clip) in ModeClip::ALL.into_iter().enumerate() {
        let shown = sample.as_ref().filter(|sample| sample.clip == clip);
        let step = fighter.clock.seconds() / if shown.is_some() { BLEND_TIME } else { -BLEND_TIME };
        now.weights[index] = (now.weights[index] + step).clamp(0.0, 1.0);
        now.phases[index] = shown.map_or(now.phases[index], |sample| sample.phase);
        if last.weights[index] == 0.0 {
            last.phases[index] = now.phases[index];
        }
    }
    // Without its clip, the model would only be pushed into the wall.
    let has_clip =
        |sample: &ClipSample| fighter.character.modes.clips[sample.clip as usize].is_some();
    let lean = sample.filter(has_clip).map_or(0.0, |sample| sample.lean);
    now.lean = if (lean - now.lean).abs() < 1e-3 {
        lean
    } else {
        lean.lerp(now.lean, fighter.clock.time.compound(LEAN_DECAY))
    };
}

impl<'a> FighterRef<'a> {
    /// `None` if modes add nothing to its pose, as for nearly every fighter.
    #[inline]
    pub(in crate::sim) fn mode_pose(&self, alpha: f32) -> Option<ModePose> {
        let [last, now] = &self.modes.poses;
        let is_blank = |pose: &ModePose| pose.weights == [0.0; 4] && pose.lean == 0.0;
        let between = |from: [f32; 4], to: [f32; 4]| {
            std::array::from_fn(|index| from[index].lerp(to[index], alpha))
        };
        (!is_blank(now) || !is_blank(last)).then(|| ModePose {
            weights: between(last.weights, now.weights),
            phases: between(last.phases, now.phases),
            lean: last.lean.lerp(now.lean, alpha),
        })
    }

    pub(in crate::sim) fn mode_layers(
        &self,
        pose: ModePose,
    ) -> impl Iterator<Item = ModeLayer<'a>> + use<'a> {
        let clips = ModeClip::ALL.into_iter().zip(&self.character.modes.clips);
        clips.filter_map(move |(clip, motion)| {
            let (weight, phase) = (pose.weights[clip as usize], pose.phases[clip as usize]);
            let motion = motion.as_deref().filter(|_| weight > 0.0)?;
            let fraction = match clip {
                ModeClip::Rungs => Some(phase.rem_euclid(1.0)),
                ModeClip::Mantle => Some(phase),
                ModeClip::Fly | ModeClip::Hang => None,
            };
            let time = fraction.map(|fraction| fraction * motion.clip.duration);
            Some(ModeLayer { motion, time, weight, uses_hands: clip != ModeClip::Fly })
        })
    }

    /// Whether it has put its weapon away to climb.
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    pub fn has_hands_full(&self) -> bool {
        self.modes.is_attached() && self.move_state.active.is_none()
    }

    /// The velocity that its gaits play at. A climber with no clip for it walks on the spot.
    #[inline]
    pub(in crate::sim) fn gait_velocity(&self) -> Vec3 {
        let body = self.body;
        match self.modes.is_attached() {
            true => {
                let speed = body.now.position.distance(body.last.position) / self.clock.seconds();
                Vec3::Z * speed.at_most(self.character.movement.speed.0 / 2.0)
            }
            false => body.velocity.with_y(0.0).rotate_y(-body.now.yaw),
        }
    }
}
