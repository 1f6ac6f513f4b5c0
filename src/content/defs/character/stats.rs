//! A character's stats: the tables that hold only numbers and flags.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::context::LoadContext;
use crate::content::damage::DamageType;
use crate::content::data::values::{Fraction, NonNegative, Positive, Resistance};
use crate::content::data::{Name, Spanned};
use crate::content::rulebook::NameKind;
use crate::content::{Id, unknown_name};
use crate::physics::controller::Capsule;

/// The capsule that collides with the level and with other fighters, in metres.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Body")]
pub struct BodyCapsule {
    /// The capsule's radius, in metres.
    pub radius: Positive,
    /// The capsule's height when standing, in metres.
    pub height: Positive,
    /// The capsule's height when crouching, in metres.
    pub crouch_height: Positive,
    /// The maximum height of a step that the fighter can walk up, in metres.
    pub step: NonNegative,
    /// The maximum slope that the fighter can walk up, in degrees.
    pub slope: NonNegative,
    /// Whether the fighter is immovable. It cannot walk, and ignores knockback, gravity and crowds.
    pub fixed: bool,
}

impl Default for BodyCapsule {
    fn default() -> Self {
        Self {
            radius: Positive(0.4),
            height: Positive(1.8),
            crouch_height: Positive(1.25),
            step: NonNegative(0.35),
            slope: NonNegative(48.0),
            fixed: false,
        }
    }
}

impl BodyCapsule {
    pub(super) fn scaled(self, scale: f32) -> Self {
        let [radius, height, crouch_height] =
            [self.radius, self.height, self.crouch_height].map(|size| Positive(size.0 * scale));
        Self { radius, height, crouch_height, step: NonNegative(self.step.0 * scale), ..self }
    }

    pub fn capsule(&self, is_crouching: bool) -> Capsule {
        Capsule {
            radius: self.radius.0,
            height: self.height(is_crouching),
            step_height: self.step.0,
            max_slope: self.slope.0,
        }
    }

    pub fn height(&self, is_crouching: bool) -> f32 {
        if is_crouching { self.crouch_height.0 } else { self.height.0 }
    }
}

/// How fast a character walks and turns.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Movement")]
pub struct Movement {
    /// The forward speed, in metres a second.
    pub speed: NonNegative,
    /// The speed sideways and backwards while facing a target, in metres a second.
    pub strafe_speed: NonNegative,
    /// The speed when crouching, in metres a second.
    pub crouch_speed: NonNegative,
    /// The acceleration, in metres a second squared.
    pub acceleration: Positive,
    /// The fraction of its acceleration that the fighter has in the air.
    pub air_control: Fraction,
    /// The turn rate, in degrees a second.
    pub turn: NonNegative,
    /// The maximum lock-on distance, in metres.
    pub lock_range: NonNegative,
}

impl Default for Movement {
    fn default() -> Self {
        Self {
            speed: NonNegative(5.0),
            strafe_speed: NonNegative(2.8),
            crouch_speed: NonNegative(1.5),
            acceleration: Positive(36.0),
            air_control: Fraction(0.35),
            turn: NonNegative(900.0),
            lock_range: NonNegative(20.0),
        }
    }
}

/// The resource that moves and blocking spend.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Stamina")]
pub struct Stamina {
    /// The maximum stamina.
    pub max: Positive,
    /// The stamina regenerated each second.
    pub regen: NonNegative,
    /// Seconds after spending stamina before it starts to regenerate.
    pub delay: NonNegative,
}

impl Default for Stamina {
    fn default() -> Self {
        Self { max: Positive(100.0), regen: NonNegative(35.0), delay: NonNegative(0.7) }
    }
}

/// The resource that skills spend.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Mana")]
pub struct Mana {
    /// The maximum mana.
    pub max: Positive,
    /// The mana regenerated each second, while the fighter is not casting.
    pub regen: NonNegative,
}

impl Default for Mana {
    fn default() -> Self {
        Self { max: Positive(100.0), regen: NonNegative(5.0) }
    }
}

/// The fraction by which each kind of damage is reduced. A negative value is a weakness.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(title = "Resist")]
pub struct Resist {
    /// The fraction by which normal damage is reduced. A negative value is a weakness.
    normal: Resistance,
    /// The fraction by which fire damage is reduced. A negative value is a weakness.
    fire: Resistance,
    /// The fraction by which ice damage is reduced. A negative value is a weakness.
    ice: Resistance,
    /// The fraction by which poison damage is reduced. A negative value is a weakness.
    poison: Resistance,
    /// The fraction by which `percent` damage is reduced. A negative value is a weakness.
    pub percent: Resistance,
    /// The fraction by which a `slow` is reduced.
    pub slow: Fraction,
    /// The fraction by which `push` (knockback) is reduced.
    pub push: Fraction,
    /// The maximum damage from one hit, as a fraction of maximum health.
    pub cap: Option<Positive>,
    /// The game's own damage types.
    #[serde(flatten)]
    declared: BTreeMap<String, Resistance>,
    /// Every type that it resists, or is weak to.
    #[serde(skip)]
    by_type: Vec<(Id<DamageType>, f32)>,
}

impl Resist {
    pub(super) fn compile(data: &Spanned<Self>, context: &mut LoadContext) -> Self {
        let resist = data.get_ref();
        let built_in = [
            ("normal", resist.normal),
            ("fire", resist.fire),
            ("ice", resist.ice),
            ("poison", resist.poison),
        ];
        let built_in = built_in.into_iter().filter(|(_, fraction)| fraction.0 != 0.0);
        let declared = resist.declared.iter().map(|(name, fraction)| (name.as_str(), *fraction));
        let by_type = built_in.chain(declared).filter_map(|(name, fraction)| {
            let (name, types) = (
                Name::new(context.loader.locate(data.span(), &[name]), name.into()),
                &context.rulebook.vocabulary,
            );
            let keys = types
                .all::<()>(NameKind::DamageType)
                .map(|(name, _)| name)
                .chain(["percent", "slow", "push", "cap"]);
            let found = types.get(NameKind::DamageType, name.get_ref());
            let found = found.ok_or_else(|| unknown_name("key", name.get_ref(), keys));
            Some((context.loader.report(&name, found)?, fraction.0))
        });
        Self { by_type: by_type.collect(), ..resist.clone() }
    }

    pub fn against(&self, kind: Id<DamageType>) -> f32 {
        self.by_type.iter().find(|(other, _)| *other == kind).map_or(0.0, |(_, fraction)| *fraction)
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Guard")]
pub struct Guard {
    /// The angle that a guard or parry covers, in degrees, centred on the fighter's front.
    pub arc: NonNegative,
    /// Chip damage: the fraction of a blocked hit's damage that is still taken.
    pub chip: Fraction,
    /// The stamina cost for each point of damage blocked.
    pub cost: NonNegative,
}

impl Default for Guard {
    fn default() -> Self {
        Self { arc: NonNegative(160.0), chip: Fraction(0.0), cost: NonNegative(1.5) }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Pain")]
pub struct PainRules {
    /// Whether the fighter has hit reactions at all.
    pub enabled: bool,
    /// Whether a hit that does not cause high pain makes it flinch. If false, it has poise: it only
    /// staggers.
    pub flinches: bool,
    /// If true, only its zones' stagger gauges cause high pain. No hit can force high pain, or
    /// knock down, launch or turn the fighter.
    pub unyielding: bool,
    /// The minimum damage that causes a flinch. Melee ignores it.
    pub threshold: NonNegative,
    /// Seconds after any hit reaction during which only melee causes another.
    pub delay: NonNegative,
    /// The minimum time between the starts of two flinches, in seconds.
    pub min_gap: NonNegative,
}

impl Default for PainRules {
    fn default() -> Self {
        Self {
            enabled: true,
            flinches: true,
            unyielding: false,
            threshold: NonNegative(1.0),
            delay: NonNegative(1.0),
            min_gap: NonNegative(0.1),
        }
    }
}
