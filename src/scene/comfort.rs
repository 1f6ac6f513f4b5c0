//! Tones down shake and flashes, for players who ask.

use super::Frame;

/// The share of each that is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Comfort {
    pub shake: f32,
    pub flashes: f32,
}

impl Default for Comfort {
    fn default() -> Self {
        Self { shake: 1.0, flashes: 1.0 }
    }
}

impl Comfort {
    /// A light that lasts, such as a fire's, keeps its strength.
    pub(super) fn soften(self, frame: &mut Frame) {
        let effects = &mut frame.effects;
        effects.shake *= self.shake;
        for (light, suddenness) in effects.lights.iter_mut().zip(&effects.suddenness) {
            light.color *= 1.0 - suddenness * (1.0 - self.flashes);
        }
        if self.flashes != 1.0 {
            frame.instances.iter_mut().for_each(|instance| instance.glow *= self.flashes);
            frame.extras.iter_mut().for_each(|extra| extra.paint.glow *= self.flashes);
        }
    }
}
