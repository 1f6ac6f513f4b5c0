//! The clips of standing, walking, crouching and falling.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Clips, Motion};
use crate::anim::{Gait, GaitSet};
use crate::content::context::Library;
use crate::content::data::Name;
use crate::content::data::values::{Fraction, Positive};

#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Locomotion")]
pub(super) struct LocomotionData {
    /// The clip for standing. Default: the rest pose.
    pub idle: Option<Name>,
    /// The clips for walking and running.
    #[serde(default)]
    gaits: Vec<GaitData>,
    /// The clip for crouching. Without it, the fighter cannot crouch.
    crouch_idle: Option<Name>,
    /// The clips for walking crouched.
    #[serde(default)]
    crouch_gaits: Vec<GaitData>,
    /// The clip for being in the air.
    fall: Option<Name>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Gait")]
struct GaitData {
    /// A clip that loops.
    clip: Name,
    /// Metres a second at which its feet do not slide.
    speed: Positive,
    /// Degrees from forward. 90 is left.
    #[serde(default)]
    direction: f32,
    /// How far through the clip the left foot lands.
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
        library: &mut Library,
        clips: &mut Clips,
        scale: f32,
    ) -> Option<Locomotion> {
        if let (None, Some(gait)) = (&self.crouch_idle, self.crouch_gaits.first()) {
            library.loader.error(gait.clip.span(), "`crouch_gaits` need a `crouch_idle`; add one");
        }
        let fall = self.fall.as_ref().and_then(|name| clips.find(library, name));
        let mut posture = |idle: Option<&Name>, gaits: &[GaitData]| {
            let gait = |data: &GaitData| {
                let motion = clips.find(library, &data.clip)?;
                Some(Gait {
                    duration: motion.clip.duration,
                    clip: motion,
                    speed: data.speed.0 * scale,
                    direction: data.direction.to_radians(),
                    footfall: data.footfall.0,
                })
            };
            let gaits = GaitSet::new(gaits.iter().filter_map(gait).collect());
            let idle = idle.map_or(Some(clips.at_rest()), |name| clips.find(library, name));
            Some(Posture { idle: idle?, gaits })
        };
        let crouching =
            self.crouch_idle.as_ref().and_then(|idle| posture(Some(idle), &self.crouch_gaits));
        Some(Locomotion { standing: posture(self.idle.as_ref(), &self.gaits)?, crouching, fall })
    }
}
