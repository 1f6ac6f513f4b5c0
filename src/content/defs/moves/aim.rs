//! How a move picks a target, turns to it and closes the distance.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::data::values::NonNegative;

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Aim")]
pub struct AimData {
    /// The maximum turn to either side, in degrees. Default: 60.
    angle: Option<NonNegative>,
    /// The turn rate, in degrees a second. A low rate makes an attack easy to sidestep.
    /// Default: 1080.
    turn: Option<NonNegative>,
    /// The ideal distance from the target's capsule when the hit lands, in metres. Default: 0.9.
    distance: Option<NonNegative>,
    /// The maximum travel, in metres, that is added to or removed from the wind-up to reach
    /// `distance`. Default: 0.
    stretch: Option<NonNegative>,
    /// The move stops travelling when it is this close to the target, in metres. Default: 0.
    stop: Option<NonNegative>,
    /// The distance in metres within which a target is picked without lock-on. Default: 4, or the
    /// move's reach if that is longer.
    range: Option<NonNegative>,
}

impl AimData {
    pub(super) fn merge_over(self, weapon: Self, scale: f32) -> Aim {
        let pick = |value: Option<NonNegative>, inherited, default| {
            value.or(inherited).map_or(default, |value| value.0)
        };
        Aim {
            angle: pick(self.angle, weapon.angle, 60.0).to_radians(),
            turn: pick(self.turn, weapon.turn, 1080.0).to_radians(),
            distance: pick(self.distance, weapon.distance, 0.9) * scale,
            stretch: pick(self.stretch, weapon.stretch, 0.0) * scale,
            stop: pick(self.stop, weapon.stop, 0.0) * scale,
            range: pick(self.range, weapon.range, 4.0),
        }
    }

    /// Whether it sets a key that only has an effect with root motion.
    pub(super) fn adjusts_travel(self) -> bool {
        self.stretch.or(self.stop).is_some()
    }
}

/// The limits within which a move adjusts towards its target.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    /// The maximum turn to either side, in radians.
    pub angle: f32,
    /// Radians a second.
    pub turn: f32,
    /// The ideal distance from the target's capsule when the hit lands, in metres.
    pub distance: f32,
    /// The maximum travel that is added to reach `distance`, in metres.
    pub stretch: f32,
    /// The distance from the target's capsule at which travel stops, in metres.
    pub stop: f32,
    /// The distance within which a target is picked without lock-on, in metres.
    pub range: f32,
}
