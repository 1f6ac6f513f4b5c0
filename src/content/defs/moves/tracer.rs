//! Tracers: the hitboxes that strikes and instant shots test against hurtboxes.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::anim::{HookRef, RigHierarchy};
use crate::content::context::LoadContext;
use crate::content::damage::{Damage, DamageData};
use crate::content::data::Name;
use crate::content::data::values::{NonNegative, Positive};
use crate::content::defs::rig::Rig;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Tracer")]
pub struct TracerData {
    /// The hook (socket) or joint where the hitbox starts. It extends along the hook's +Z. Without
    /// one, a weapon's `tracer` starts at its model's `melee` joint, and any other tracer runs from
    /// the eye along the view direction.
    joint: Option<Name>,
    /// The length of the hitbox, in metres.
    length: Positive,
    /// The radius of the swept sphere, in metres. 0 makes it a ray.
    #[serde(default)]
    width: NonNegative,
    /// Whether hitting level geometry plays the weapon's `scenery` sound and effect. Default: true.
    scenery: Option<bool>,
    /// Overrides keys of the weapon's damage.
    #[serde(default)]
    damage: DamageData,
}

/// A hitbox in the form of a line segment, such as a blade, a claw, a boot or the path of a shot.
#[derive(Clone, Debug)]
pub struct Tracer {
    /// The tracer runs along this hook's +Z. Without a hook, it runs from the eye along the view.
    pub hook: Option<HookRef>,
    pub length: f32,
    /// The radius of the sphere that is swept along it.
    pub width: f32,
    pub hits_scenery: bool,
    pub damage: Damage,
}

impl TracerData {
    pub fn compile(
        &self,
        context: &mut LoadContext,
        hierarchy: &RigHierarchy,
        base: Damage,
    ) -> Tracer {
        Tracer {
            hook: self.joint.as_ref().and_then(|name| Rig::hook(context, hierarchy, name)),
            length: self.length.0,
            width: self.width.0,
            hits_scenery: self.scenery.unwrap_or(true),
            damage: self.damage.merge_over(base, context),
        }
    }
}
