//! A voice is one playing instance of one take (variation) of a cue.

use std::sync::Arc;

use glam::Vec2;

use crate::content::{Cue, Id, Samples, Table};
use crate::fx::Sound;

/// Gains are smoothed over about this long. Otherwise a moving sound would crackle.
const GAIN_SMOOTHING_SECONDS: f32 = 0.015;
/// The fade when a voice is cut off, which is just long enough to avoid a click.
const CUT_SECONDS: f32 = 0.02;
const CROSS_FADE_SECONDS: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum VoiceRole {
    Once,
    /// Repeats for as long as each frame lists this key.
    Loop(u64),
    Music,
}

/// A voice, as the debugger shows it.
pub struct VoiceInfo {
    pub role: VoiceRole,
    pub cue: Id<Cue>,
    pub priority: i32,
    /// The left and right gains.
    pub gains: Vec2,
    /// How much of the take has played, from 0 to 1.
    pub progress: f32,
    pub is_fading_out: bool,
}

pub struct Voice {
    pub role: VoiceRole,
    pub sound: Sound,
    pub priority: i32,
    /// The left and right gains to move towards.
    pub target_gains: Vec2,
    /// The voice ends when it has faded out.
    pub is_fading_out: bool,
    take: Arc<Samples>,
    speed: f64,
    /// The playback position, in sample frames of the take.
    cursor: f64,
    /// The smoothed gains. `None` until the voice is first mixed.
    gains: Option<Vec2>,
    /// The level of the fade in or out, from 0 to 1.
    fade_level: f32,
}

impl Voice {
    pub fn new(role: VoiceRole, sound: Sound, take: Arc<Samples>, speed: f32) -> Self {
        Self {
            role,
            sound,
            priority: 0,
            target_gains: Vec2::ZERO,
            is_fading_out: false,
            take,
            speed: speed.into(),
            cursor: 0.0,
            gains: None,
            // A fade-in would soften the attack of an impact.
            fade_level: if role == VoiceRole::Once { 1.0 } else { 0.0 },
        }
    }

    pub fn info(&self) -> VoiceInfo {
        VoiceInfo {
            role: self.role,
            cue: self.sound.cue,
            priority: self.priority,
            gains: self.target_gains * self.fade_level,
            progress: self.progress(),
            is_fading_out: self.is_fading_out,
        }
    }

    fn progress(&self) -> f32 {
        self.cursor as f32 / self.take.frames() as f32
    }

    /// How much would be lost by cutting the voice off now: its loudness times the fraction left to
    /// play.
    pub fn importance(&self) -> f32 {
        self.target_gains.max_element()
            * if self.role == VoiceRole::Once { 1.0 - self.progress() } else { 1.0 }
    }

    /// Whether a reload has replaced its take. A looping voice would otherwise play the old one
    /// forever.
    pub fn is_stale(&self, cues: &Table<Cue>) -> bool {
        let is_playing = |take| Arc::ptr_eq(take, &self.take);
        !cues.get(self.sound.cue).is_some_and(|cue| cue.variations.iter().any(is_playing))
    }

    pub fn is_finished(&self) -> bool {
        let faded = self.is_fading_out && (self.fade_level == 0.0 || self.gains.is_none());
        faded || self.cursor >= self.take.frames() as f64
    }

    pub fn mix_into(&mut self, rate: u32, mix: &mut [Vec2]) {
        let step = self.speed * f64::from(self.take.rate) / f64::from(rate);
        let smoothing = (1.0 / (GAIN_SMOOTHING_SECONDS * rate as f32)).min(1.0);
        let seconds = if self.role == VoiceRole::Music { CROSS_FADE_SECONDS } else { CUT_SECONDS };
        let fade_step = if self.is_fading_out { -1.0 } else { 1.0 } / (seconds * rate as f32);
        let mut gains = self.gains.unwrap_or(self.target_gains);
        for out in mix {
            gains += (self.target_gains - gains) * smoothing;
            self.fade_level = (self.fade_level + fade_step).clamp(0.0, 1.0);
            // The square root makes this an equal-power cross-fade.
            *out += self.sample() * gains * self.fade_level.sqrt();
            self.cursor += step;
            if self.role != VoiceRole::Once {
                self.cursor %= self.take.frames() as f64;
            }
        }
        self.gains = Some(gains);
    }

    /// Interpolates the four sample frames around the cursor with a Catmull-Rom spline.
    fn sample(&self) -> Vec2 {
        let index = self.cursor as isize;
        let (a, b) = (self.frame(index - 1), self.frame(index));
        let (c, d) = (self.frame(index + 1), self.frame(index + 2));
        let t = (self.cursor - index as f64) as f32;
        let higher_terms = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
        let sample = b + 0.5 * t * (c - a + t * higher_terms);
        // A positional sound is mixed down to mono, so that only its position pans it.
        if self.sound.position.is_some() { Vec2::splat(sample.element_sum() / 2.0) } else { sample }
    }

    fn frame(&self, index: isize) -> Vec2 {
        let length = self.take.frames() as isize;
        match self.role {
            _ if (0..length).contains(&index) => self.take.frame(index as usize),
            VoiceRole::Once => Vec2::ZERO,
            VoiceRole::Loop(_) | VoiceRole::Music => {
                self.take.frame(index.rem_euclid(length) as usize)
            }
        }
    }
}
