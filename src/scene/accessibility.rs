//! Reduces camera shake and flashes, for players who ask for that.

use super::frame::Frame;

/// The fraction of each that is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Accessibility {
    pub shake: f32,
    pub flashes: f32,
}

impl Default for Accessibility {
    fn default() -> Self {
        Self { shake: 1.0, flashes: 1.0 }
    }
}

impl Accessibility {
    /// Only new lights are dimmed. A steady light, such as a fire, keeps its brightness.
    pub(super) fn apply(self, frame: &mut Frame) {
        frame.flash_reduction = 1.0 - self.flashes;
        let effects = &mut frame.effects;
        effects.shake *= self.shake;
        for (light, flash_fraction) in effects.lights.iter_mut().zip(&effects.flash_fractions) {
            light.color *= 1.0 - flash_fraction * (1.0 - self.flashes);
        }
        if self.flashes != 1.0 {
            frame.instances.iter_mut().for_each(|instance| instance.glow *= self.flashes);
            frame.crowd.iter_mut().for_each(|instance| instance.tint.glow *= self.flashes);
        }
    }
}
