//! `data/weapons/NAME.toml`. A weapon is compiled once for each character that holds it.

use glam::{Affine3A, Vec3};
use schemars::JsonSchema;
use serde::Deserialize;

use super::character::{HookData, Rig};
use super::damage::{Damage, DamageData, Rehit};
use super::moves::{AimData, MoveData};
use super::skill::Composer;
use crate::anim::{Figure, HookRef};
use crate::content::context::{Library, ShowData};
use crate::content::data::values::{Named, NonNegative, Positive, Rotation, ShortOr};
use crate::content::data::{Name, Spanned};
use crate::content::{Id, Projectile};

/// The name of the weapon among a character's hangers.
pub const WEAPON_HANGER: &str = "weapon";

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Weapon")]
pub struct WeaponData {
    /// What players read. Default: the name.
    pub title: Option<String>,
    /// What is held: a glTF file under `assets/`.
    model: Option<Name>,
    /// The character's hook that holds it.
    hook: Option<Name>,
    /// Metres from that hook.
    #[serde(deserialize_with = "crate::content::data::values::vector")]
    #[schemars(with = "[f32; 3]")]
    offset: Vec3,
    /// Turns it on that hook, as `[pitch, yaw, roll]` in degrees.
    rotation: Rotation,
    /// Multiplies the model's size. Default: 1.
    scale: Option<Positive>,
    /// Frames on the weapon, by name.
    hooks: Named<HookData>,
    /// Nodes of its holder's own model, left out by `hide`, that show while it is held.
    show: Vec<Name>,
    /// A clip that plays on the upper body while it is held.
    pub carry: Option<Name>,
    /// The tracer of strikes that name none.
    tracer: Option<TracerData>,
    /// More tracers by name, on any hook: a boot, a claw, a shield.
    pub tracers: Named<TracerData>,
    /// Its usual damage.
    damage: DamageData,
    /// Whom its strikes usually remember, and so do not hurt again. Default: `once_per_window`.
    pub rehit: Rehit,
    /// Plays on striking the level, but not in a swing's first 0.1 s, for 0.5 s after striking a
    /// body, or within 0.3 s of the last.
    pub scenery: ShowData,
    /// What it shoots: a projectile's name, or a shot that is sure to reach the move's target.
    /// Either hurts with the weapon's damage, never as melee. With neither, shots are instant.
    projectile: Option<Spanned<ShortOr<String, SureShotData>>>,
    /// Whether it is aimed over the shoulder with a reticle, and its holder faces the view.
    pub sights: bool,
    /// The cone within which a shot may stray.
    pub spread: Spread,
    /// Multiplies walking speed during a move that shoots, and for 0.5 s after a shot.
    pub firing_walk_speed: Option<NonNegative>,
    /// The usual aim of its moves.
    pub aim: AimData,
    /// Its moves, by name. Where names clash with the character's, these win.
    pub moves: Named<MoveData>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Tracer")]
pub struct TracerData {
    /// The hook along whose +Z it runs. Without one, a weapon's own `tracer` starts at its model's
    /// `melee` joint, and any other runs from the eye, along the view.
    joint: Option<Name>,
    /// How far it reaches, in metres.
    length: Positive,
    /// The radius of the ball that is swept, in metres. 0 is a ray.
    #[serde(default)]
    width: NonNegative,
    /// Whether it marks the level. Default: true.
    scenery: Option<bool>,
    /// Laid over the weapon's damage.
    #[serde(default)]
    damage: DamageData,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Sure shot")]
struct SureShotData {
    /// An effect that flies to the target.
    fly_fx: Option<Name>,
    /// An effect at impact.
    hit_fx: Option<Name>,
    /// Seconds until it reaches the target.
    damage_delay: NonNegative,
}

/// What a weapon's shots are, if they are not instant.
pub enum Missile {
    Projectile(Id<Projectile>),
    /// A scheduled shot, which is sure to reach its target.
    Sure(Box<Composer>),
}

/// A line that hurts: a blade, a claw, a boot or the path of a shot.
#[derive(Clone, Debug)]
pub struct Tracer {
    /// It runs along the hook's +Z. With none it runs from the eye, along the view.
    pub hook: Option<HookRef>,
    pub length: f32,
    /// The radius of the ball that is swept along it.
    pub width: f32,
    pub marks_scenery: bool,
    pub damage: Damage,
}

/// The cone within which a shot may stray.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Spread")]
pub struct Spread {
    /// Degrees from the cone's axis, when standing still.
    degrees: NonNegative,
    /// The speed, in metres a second, that adds one degree.
    speed_per_degree: Positive,
    /// Divides the whole spread when crouched.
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
    /// Hangs the weapon's model, if it has one, on the rig.
    pub fn arm(&self, library: &mut Library, rig: &mut Rig) -> Option<()> {
        self.show.iter().for_each(|node| rig.reveal(library, node));
        let (model, hook) = match (&self.model, &self.hook) {
            (Some(model), Some(hook)) => (model, hook),
            (None, None) => return Some(()),
            (Some(only), None) | (None, Some(only)) => {
                let message = "`model` and `hook`, the joint that holds it, go together; give both";
                library.loader.error(only.span(), message);
                return None;
            }
        };
        let scale = Vec3::splat(self.scale.map_or(1.0, |scale| scale.0));
        let local = Affine3A::from_scale_rotation_translation(scale, self.rotation.0, self.offset);
        rig.hang(library, WEAPON_HANGER, (model, hook), (local, true), &self.hooks)
    }

    pub fn missile(&self, library: &mut Library) -> Option<Missile> {
        let written = self.projectile.as_ref()?;
        Some(match written.get_ref() {
            ShortOr::Short(name) => {
                let name = Name::new(written.span(), name.clone());
                Missile::Projectile(library.loader.refer_in("projectiles", "projectile", &name)?)
            }
            ShortOr::Long(SureShotData { fly_fx, hit_fx, damage_delay }) => {
                let (fly, hit) = (library.show(&None, fly_fx), library.show(&None, hit_fx));
                Missile::Sure(Box::new(Composer::plain(fly.fx, hit, damage_delay.0)))
            }
        })
    }

    pub fn damage(&self, library: &mut Library) -> Damage {
        self.damage.over(Damage::default(), library)
    }

    /// The tracer of strikes that name none. Unless told, it starts at the model's `melee` joint.
    pub fn main_tracer(&self, library: &mut Library, figure: &Figure) -> Option<Tracer> {
        let (data, damage) = (self.tracer.as_ref()?, self.damage(library));
        let tracer = data.compile(library, figure, damage);
        let melee = || figure.find_hook(figure.find_hanger(WEAPON_HANGER)?, "melee", false);
        Some(Tracer { hook: tracer.hook.or_else(melee), ..tracer })
    }
}

impl TracerData {
    pub fn compile(&self, library: &mut Library, figure: &Figure, base: Damage) -> Tracer {
        Tracer {
            hook: self.joint.as_ref().and_then(|name| Rig::hook(library, figure, name)),
            length: self.length.0,
            width: self.width.0,
            marks_scenery: self.scenery.unwrap_or(true),
            damage: self.damage.over(base, library),
        }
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
