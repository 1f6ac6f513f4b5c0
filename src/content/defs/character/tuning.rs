//! A character's tables of plain numbers.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::damage::Element;
use crate::content::data::values::{Fraction, NonNegative, Positive, Resistance};

/// The capsule that collides with the level and with other fighters, in metres.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Body")]
pub struct BodyCapsule {
    /// Metres from its axis to its skin.
    pub radius: Positive,
    /// Metres, when standing.
    pub height: Positive,
    /// Metres, when crouched.
    pub crouch_height: Positive,
    /// The tallest stair that is walked up, in metres.
    pub step: NonNegative,
    /// The steepest slope that is walked up, in degrees.
    pub slope: NonNegative,
    /// Nothing moves it: not its own legs, a blow, gravity or a crowd.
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

    pub fn height(&self, is_crouching: bool) -> f32 {
        if is_crouching { self.crouch_height.0 } else { self.height.0 }
    }
}

/// Metres and degrees a second.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Movement")]
pub struct Movement {
    /// Metres a second, forward.
    pub speed: NonNegative,
    /// Metres a second any way but forward, while keeping its face to a target.
    pub strafe_speed: NonNegative,
    /// Metres a second, when crouched.
    pub crouch_speed: NonNegative,
    /// Metres a second, each second.
    pub acceleration: Positive,
    /// The share of its acceleration that a fighter keeps in the air.
    pub air_control: Fraction,
    /// Degrees a second.
    pub turn: NonNegative,
    /// Metres within which a target can be locked.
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

/// What moves cost and guarding drains.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Stamina")]
pub struct Stamina {
    /// How much it has when full.
    pub max: Positive,
    /// How much returns each second.
    pub regen: NonNegative,
    /// Seconds from spending any until it starts to return.
    pub delay: NonNegative,
}

impl Default for Stamina {
    fn default() -> Self {
        Self { max: Positive(100.0), regen: NonNegative(35.0), delay: NonNegative(0.7) }
    }
}

/// What skills cost.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Mana")]
pub struct Mana {
    /// How much it has when full.
    pub max: Positive,
    /// How much returns each second, while it is not casting.
    pub regen: NonNegative,
}

impl Default for Mana {
    fn default() -> Self {
        Self { max: Positive(100.0), regen: NonNegative(5.0) }
    }
}

/// The share of each kind of harm that is shrugged off. Below zero it is a weakness.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Resist")]
pub struct Resist {
    /// The share taken off normal damage. Below 0 it is a weakness.
    normal: Resistance,
    /// The share taken off fire damage. Below 0 it is a weakness.
    fire: Resistance,
    /// The share taken off ice damage. Below 0 it is a weakness.
    ice: Resistance,
    /// The share taken off poison damage. Below 0 it is a weakness.
    poison: Resistance,
    /// The share taken off `percent` damage. Below 0 it is a weakness.
    pub percent: Resistance,
    /// The share taken off a `slow`.
    pub slow: Fraction,
    /// The share taken off a `push`.
    pub push: Fraction,
    /// The largest share of its full health that one hit can take.
    pub cap: Option<Positive>,
}

impl Resist {
    pub fn to(&self, element: Element) -> f32 {
        [self.normal, self.fire, self.ice, self.poison][element as usize].0
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[schemars(title = "Guard")]
pub struct Guard {
    /// Degrees, centred on the front, that a guard or parry covers.
    pub arc: NonNegative,
    /// The share of a blocked blow that still hurts.
    pub chip: Fraction,
    /// Stamina for each point of damage blocked.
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
    /// Whether it flinches at all.
    pub enabled: bool,
    /// Only its zones' gauges bring high pain: no blow forces it, or fells, launches or turns the
    /// fighter.
    pub unyielding: bool,
    /// The least damage, other than melee, that causes a flinch.
    pub threshold: NonNegative,
    /// Seconds after any pain in which only melee causes more.
    pub delay: NonNegative,
    /// The fewest seconds between the starts of two flinches.
    pub min_gap: NonNegative,
}

impl Default for PainRules {
    fn default() -> Self {
        Self {
            enabled: true,
            unyielding: false,
            threshold: NonNegative(1.0),
            delay: NonNegative(1.0),
            min_gap: NonNegative(0.1),
        }
    }
}
