//! The clips for standing, walking, crouching and falling.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::anim::{Gait, GaitSet};
use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::data::values::{Fraction, Positive};
use crate::content::defs::rig::{Clips, Motion};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Locomotion")]
pub(super) struct LocomotionData {
    /// The clip for standing still. Default: the rest pose.
    pub idle: Option<Name>,
    /// The clips for walking and running, which form a blend space by speed and direction.
    #[serde(default)]
    gaits: Vec<GaitData>,
    /// The clip for crouching still. Without it, the fighter cannot crouch.
    crouch_idle: Option<Name>,
    /// The clips for walking while crouched.
    #[serde(default)]
    crouch_gaits: Vec<GaitData>,
    /// The clip for being in the air.
    fall: Option<Name>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Gait")]
struct GaitData {
    /// A looping clip.
    clip: Name,
    /// The speed at which the clip's feet do not slide, in metres a second.
    speed: Positive,
    /// The direction of travel, in degrees from forward. 90 is left.
    #[serde(default)]
    direction: f32,
    /// The point in the clip where the left foot lands, as a fraction of its length.
    #[serde(default)]
    footfall: Fraction,
}

pub struct Locomotion {
    pub standing: Posture,
    /// A character with no clip for it cannot crouch.
    pub crouching: Option<Posture>,
    pub fall: Option<Arc<Motion>>,
}

pub struct Posture {
    pub idle: Arc<Motion>,
    pub gaits: GaitSet<Arc<Motion>>,
}

impl LocomotionData {
    pub fn compile(
        &self,
        context: &mut LoadContext,
        clips: &mut Clips,
        scale: f32,
    ) -> Option<Locomotion> {
        if let (None, Some(gait)) = (&self.crouch_idle, self.crouch_gaits.first()) {
            context.loader.error(gait.clip.span(), "`crouch_gaits` need a `crouch_idle`; add one");
        }
        let fall = self.fall.as_ref().and_then(|name| clips.find(context, name));
        let mut posture = |idle: Option<&Name>, gaits: &[GaitData]| {
            let gait = |data: &GaitData| {
                let motion = clips.find(context, &data.clip)?;
                Some(Gait {
                    duration: motion.clip.duration,
                    clip: motion,
                    speed: data.speed.0 * scale,
                    direction: data.direction.to_radians(),
                    footfall: data.footfall.0,
                })
            };
            let gaits = GaitSet::new(gaits.iter().filter_map(gait).collect());
            let idle = idle.map_or(Some(clips.rest_pose()), |name| clips.find(context, name));
            Some(Posture { idle: idle?, gaits })
        };
        let crouching =
            self.crouch_idle.as_ref().and_then(|idle| posture(Some(idle), &self.crouch_gaits));
        Some(Locomotion { standing: posture(self.idle.as_ref(), &self.gaits)?, crouching, fall })
    }
}
