//! Keeps the mix from clipping, by turning it down smoothly just ahead of each peak.

use glam::Vec2;

const CEILING: f32 = 0.97;
/// Samples of warning that it gives itself, by delaying the mix.
const WINDOW: usize = 32;
const RELEASE_SECONDS: f32 = 0.15;

pub struct Limiter {
    delayed: [Vec2; WINDOW],
    /// The most gain that each delayed sample can take.
    allowed: [f32; WINDOW],
    /// Each is within what its whole window allowed, so their mean is safe for the oldest sample.
    gains: [f32; WINDOW],
    newest: usize,
}

impl Default for Limiter {
    fn default() -> Self {
        Self {
            delayed: [Vec2::ZERO; WINDOW],
            allowed: [1.0; WINDOW],
            gains: [1.0; WINDOW],
            newest: 0,
        }
    }
}

impl Limiter {
    pub fn apply(&mut self, rate: u32, mix: &mut [Vec2]) {
        let release = 1.0 / (RELEASE_SECONDS * rate as f32);
        for sample in mix {
            let last = self.gains[self.newest];
            self.newest = (self.newest + 1) % WINDOW;
            self.delayed[self.newest] = *sample;
            self.allowed[self.newest] = CEILING / sample.abs().max_element().max(CEILING);
            self.gains[self.newest] =
                self.allowed.iter().fold(last + (1.0 - last) * release, |gain, own| gain.min(*own));
            let gain = self.gains.iter().sum::<f32>() / WINDOW as f32;
            *sample = self.delayed[(self.newest + 1) % WINDOW] * gain;
        }
    }
}
