//! `data/weapons/NAME.toml`. A weapon is compiled once for each character that holds it.

use glam::{Affine3A, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

pub use super::moves::Tracer;

use super::damage::{Damage, DamageData, Rehit};
use super::moves::{AimData, MoveData, TracerData};
use super::rig::{HangerPlacement, HookData, Rig};
use super::skill::Composer;
use crate::anim::RigHierarchy;
use crate::content::context::{FeedbackData, LoadContext};
use crate::content::data::values::{NamedTable, NonNegative, Positive, Rotation, ShortOr};
use crate::content::data::{Name, Spanned};
use crate::content::rulebook::RuleList;
use crate::content::{Id, Projectile};

/// The name of the weapon among a character's hangers.
pub const WEAPON_HANGER: &str = "weapon";

/// Marks the [`Id`] of a weapon. There is no compiled weapon: it becomes part of each moveset.
#[derive(Debug)]
pub enum Weapon {}

/// Marks the [`Id`] of a weapon or a skill that a level can lock and unlock.
pub enum Ability {}

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Weapon")]
pub struct WeaponData {
    /// The name shown to players. Default: the file's name.
    pub title: Option<String>,
    /// The weapon's model: a glTF file under `assets/`.
    model: Option<Name>,
    /// The character's hook (socket) that the model is attached to.
    hook: Option<Name>,
    /// The model's offset from that hook, in metres.
    #[serde(deserialize_with = "crate::content::data::values::vector")]
    #[schemars(with = "[f32; 3]")]
    offset: Vec3,
    /// The model's rotation on that hook, as `[pitch, yaw, roll]` in degrees.
    rotation: Rotation,
    /// A multiplier for the model's size. Default: 1.
    scale: Option<Positive>,
    /// Hooks (sockets) on the weapon, by name.
    hooks: NamedTable<HookData>,
    /// Nodes of the character's model that `hide` hides, and that become visible while this weapon
    /// is held.
    show: Vec<Name>,
    /// A clip that plays on the upper body while this weapon is held.
    pub carry: Option<Name>,
    /// The default tracer (hitbox), used by strikes that name none.
    tracer: Option<TracerData>,
    /// Additional tracers (hitboxes), by name. They can be on any hook, such as a boot, a claw or a
    /// shield.
    pub tracers: NamedTable<TracerData>,
    /// The weapon's base damage.
    damage: DamageData,
    /// Which victims its strikes remember by default, so that they are not hit again.
    /// Default: `once_per_window`.
    pub rehit: Rehit,
    /// The sound and effect for striking level geometry. They do not play in the first 0.1 s of a
    /// swing, for 0.5 s after hitting a fighter, or within 0.3 s of the last time.
    pub scenery: FeedbackData,
    /// What it shoots: a projectile's name, or a table for a shot that always reaches the move's
    /// target. Both deal the weapon's damage, never as melee. Without this key, shots are instant
    /// (hitscan).
    projectile: Option<Spanned<ShortOr<String, SureShotData>>>,
    /// Whether it is aimed over the shoulder with a reticle. Its holder then faces where the camera
    /// looks.
    pub sights: bool,
    /// The cone within which shots are randomly scattered.
    pub spread: Spread,
    /// A multiplier for walking speed during a move that shoots, and for 0.5 s after a shot.
    pub firing_walk_speed: Option<NonNegative>,
    /// The default aim settings for its moves.
    pub aim: AimData,
    /// The weapon's moves, by name. Each replaces a character's move of the same name.
    pub moves: NamedTable<MoveData>,
    /// Rules that hold for a fighter while it holds the weapon.
    pub rules: RuleList,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Sure shot")]
struct SureShotData {
    /// An effect that flies to the target.
    fly_fx: Option<Name>,
    /// An effect that plays on impact.
    hit_fx: Option<Name>,
    /// Seconds until the shot reaches the target.
    damage_delay: NonNegative,
}

/// What a weapon shoots, if its shots are not hitscan.
pub enum ShotKind {
    Projectile(Id<Projectile>),
    /// A scheduled shot, which always reaches its target.
    Scheduled(Box<Composer>),
}

/// The cone within which shots are randomly scattered.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Spread")]
pub struct Spread {
    /// The cone's half-angle in degrees, when standing still.
    degrees: NonNegative,
    /// The speed, in metres a second, that adds one degree.
    speed_per_degree: Positive,
    /// The total spread is divided by this while crouching.
    crouch_divisor: Positive,
}

impl Default for Spread {
    fn default() -> Self {
        Self {
            degrees: NonNegative(5.0),
            speed_per_degree: Positive(0.762),
            crouch_divisor: Positive(3.0),
        }
    }
}

impl Spread {
    pub fn degrees(&self, speed: f32, is_crouching: bool) -> f32 {
        let degrees = self.degrees.0 + speed / self.speed_per_degree.0;
        if is_crouching { degrees / self.crouch_divisor.0 } else { degrees }
    }
}

impl WeaponData {
    /// Attaches the weapon's model, if it has one, to the rig.
    pub fn attach_to(&self, context: &mut LoadContext, rig: &mut Rig) -> Option<()> {
        self.show.iter().for_each(|node| rig.reveal(context, node));
        let (model, hook) = match (&self.model, &self.hook) {
            (Some(model), Some(hook)) => (model, hook),
            (None, None) => return Some(()),
            (Some(only), None) | (None, Some(only)) => {
                let message = "a weapon's `model` and `hook` must be given together; give both";
                context.loader.error(only.span(), message);
                return None;
            }
        };
        let scale = Vec3::splat(self.scale.map_or(1.0, |scale| scale.0));
        let local = Affine3A::from_scale_rotation_translation(scale, self.rotation.0, self.offset);
        let (name, hooks) = (WEAPON_HANGER, &self.hooks);
        rig.attach(
            context,
            HangerPlacement { name, model, hook, local, inherit_scale: true, hooks },
        )
    }

    pub fn shot_kind(&self, context: &mut LoadContext) -> Option<ShotKind> {
        let spanned = self.projectile.as_ref()?;
        Some(match spanned.get_ref() {
            ShortOr::Short(name) => {
                let name = Name::new(spanned.span(), name.clone());
                ShotKind::Projectile(context.loader.resolve_in_folder(
                    "projectiles",
                    "projectile",
                    &name,
                )?)
            }
            ShortOr::Long(SureShotData { fly_fx, hit_fx, damage_delay }) => {
                let (fly, hit) = (context.feedback(&None, fly_fx), context.feedback(&None, hit_fx));
                ShotKind::Scheduled(Box::new(Composer::straight(fly.fx, hit, damage_delay.0)))
            }
        })
    }

    pub fn damage(&self, context: &mut LoadContext) -> Damage {
        self.damage.merge_over(Damage::default(), context)
    }

    /// The default tracer. Unless it names a hook, it starts at the model's `melee` joint.
    pub fn main_tracer(
        &self,
        context: &mut LoadContext,
        hierarchy: &RigHierarchy,
    ) -> Option<Tracer> {
        let (data, damage) = (self.tracer.as_ref()?, self.damage(context));
        let tracer = data.compile(context, hierarchy, damage);
        let melee = || hierarchy.find_hook(hierarchy.find_hanger(WEAPON_HANGER)?, "melee", false);
        Some(Tracer { hook: tracer.hook.or_else(melee), ..tracer })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spread_grows_with_speed_and_shrinks_in_a_crouch() {
        let cases =
            [(0.0, false, 5.0), (0.0, true, 1.66667), (3.81, false, 10.0), (3.81, true, 3.33333)];
        for (speed, is_crouching, degrees) in cases {
            assert!((Spread::default().degrees(speed, is_crouching) - degrees).abs() < 1e-4);
        }
    }
}
