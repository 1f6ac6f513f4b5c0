//! `data/weapons/NAME.toml`. A weapon is compiled once for each character that holds it.

use glam::{Affine3A, Vec3};
use serde::Deserialize;
use toml::Spanned;

use super::character::{HookData, Rig};
use super::damage::{Damage, DamageData, Rehit};
use super::data::Name;
use super::data::values::{Named, NonNegative, Positive, Rotation, ShortOr};
use super::library::{Library, ShowData};
use super::moves::{AimData, MoveData};
use super::skill::Composer;
use super::{Id, Projectile};
use crate::anim::{Figure, HookRef};

/// The name of the weapon among a character's hangers.
pub const WEAPON_HANGER: &str = "weapon";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WeaponData {
    pub title: Option<String>,
    model: Option<Name>,
    hook: Option<Name>,
    #[serde(deserialize_with = "crate::content::data::values::vector")]
    offset: Vec3,
    rotation: Rotation,
    scale: Option<Positive>,
    hooks: Named<HookData>,
    /// Nodes of its holder's own model, left out by `hide`, that show while it is held.
    show: Vec<Name>,
    pub carry: Option<Name>,
    tracer: Option<TracerData>,
    pub tracers: Named<TracerData>,
    damage: DamageData,
    pub rehit: Rehit,
    pub scenery: ShowData,
    projectile: Option<Spanned<ShortOr<String, SureShotData>>>,
    pub sights: bool,
    pub spread: Spread,
    pub firing_walk_speed: Option<NonNegative>,
    pub aim: AimData,
    pub moves: Named<MoveData>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TracerData {
    joint: Option<Name>,
    length: Positive,
    #[serde(default)]
    width: NonNegative,
    scenery: Option<bool>,
    #[serde(default)]
    damage: DamageData,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SureShotData {
    fly_fx: Option<Name>,
    hit_fx: Option<Name>,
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
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spread {
    /// Degrees from the cone's axis, when standing still.
    degrees: NonNegative,
    /// The speed, in metres a second, that adds one degree.
    speed_per_degree: Positive,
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
