//! Values that change once a tick, and are read between ticks.

use glam::FloatExt;

use crate::math::time::TICK_SECONDS;

/// A value on the last tick and on this one.
#[derive(Clone, Copy, Default)]
pub struct Interpolated {
    pub last: f32,
    pub now: f32,
}

impl Interpolated {
    pub fn still(value: f32) -> Self {
        Self { last: value, now: value }
    }

    pub fn at(self, alpha: f32) -> f32 {
        self.last.lerp(self.now, alpha)
    }

    pub fn advance(&mut self, next: f32) {
        *self = Self { last: self.now, now: next };
    }

    pub fn approach(&mut self, goal: f32, rate: f32) {
        self.advance(self.now.lerp(goal, rate));
    }

    /// Moves a blend weight towards 0 or 1, at a pace that covers the whole way in `seconds`. With
    /// less than a tick it is a cut, and no frame lies in between.
    pub fn fade(&mut self, is_in: bool, seconds: f32) {
        if seconds < TICK_SECONDS {
            return *self = Self::still(is_in.into());
        }
        let step = TICK_SECONDS / seconds;
        self.advance((self.now + if is_in { step } else { -step }).clamp(0.0, 1.0));
    }
}

/// From 0 to 1, starting and ending gently.
pub fn smoothstep(fraction: f32) -> f32 {
    fraction * fraction * (3.0 - 2.0 * fraction)
}
