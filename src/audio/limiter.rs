//! A look-ahead limiter. It keeps the mix from clipping by lowering the gain smoothly just before
//! each peak.

use glam::Vec2;

const CEILING: f32 = 0.97;
/// The look-ahead, in samples. The mix is delayed to provide it.
const LOOK_AHEAD: usize = 32;
const RELEASE_SECONDS: f32 = 0.15;

pub struct Limiter {
    delayed: [Vec2; LOOK_AHEAD],
    /// The highest gain at which each delayed sample stays under the ceiling.
    max_gains: [f32; LOOK_AHEAD],
    /// Each gain is safe for its whole window, so their mean is safe for the oldest sample.
    gains: [f32; LOOK_AHEAD],
    newest: usize,
}

impl Default for Limiter {
    fn default() -> Self {
        Self {
            delayed: [Vec2::ZERO; LOOK_AHEAD],
            max_gains: [1.0; LOOK_AHEAD],
            gains: [1.0; LOOK_AHEAD],
            newest: 0,
        }
    }
}

impl Limiter {
    pub fn apply(&mut self, rate: u32, mix: &mut [Vec2]) {
        let release = 1.0 / (RELEASE_SECONDS * rate as f32);
        for sample in mix {
            let last = self.gains[self.newest];
            self.newest = (self.newest + 1) % LOOK_AHEAD;
            self.delayed[self.newest] = *sample;
            self.max_gains[self.newest] = CEILING / sample.abs().max_element().max(CEILING);
            self.gains[self.newest] = self
                .max_gains
                .iter()
                .fold(last + (1.0 - last) * release, |gain, max_gain| gain.min(*max_gain));
            let gain = self.gains.iter().sum::<f32>() / LOOK_AHEAD as f32;
            *sample = self.delayed[(self.newest + 1) % LOOK_AHEAD] * gain;
        }
    }
}
