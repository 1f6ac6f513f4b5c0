//! A voice is one playing instance of one take (variation) of a cue.

use std::sync::Arc;

use glam::Vec2;

use super::stream::{Decoding, Stream};
use crate::content::{Cue, Id, Samples, SoundFile, Table};
use crate::fx::Sound;

/// Gains are smoothed over about this long. Otherwise a moving sound would crackle.
const GAIN_SMOOTHING_SECONDS: f32 = 0.015;
/// The fade when a voice is cut off, which is just long enough to avoid a click.
const CUT_SECONDS: f32 = 0.02;
const CROSS_FADE_SECONDS: f32 = 2.0;
/// A stream decodes every frame that it passes, so it may not pass more than this many in one step.
const MAX_STREAM_STEP: f64 = 64.0;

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

/// Where a voice gets its samples.
enum Reader {
    Preloaded(Arc<Samples>),
    Streamed(Stream),
}

pub struct Voice {
    pub role: VoiceRole,
    pub sound: Sound,
    pub priority: i32,
    /// The left and right gains to move towards.
    pub target_gains: Vec2,
    /// Multiplies its playback speed, and so its pitch.
    pub time_scale: f32,
    /// The voice ends when it has faded out.
    pub is_fading_out: bool,
    take: Arc<SoundFile>,
    /// `None` until the voice has survived the limits on voices.
    reader: Option<Reader>,
    speed: f64,
    /// The playback position, in sample frames of the take. It wraps in a loop that is preloaded.
    cursor: f64,
    /// The smoothed gains. `None` until the voice is first mixed.
    gains: Option<Vec2>,
    /// The level of the fade in or out, from 0 to 1.
    fade_level: f32,
}

impl Voice {
    pub fn new(role: VoiceRole, sound: Sound, take: Arc<SoundFile>, speed: f32) -> Self {
        Self {
            role,
            sound,
            priority: 0,
            target_gains: Vec2::ZERO,
            time_scale: 1.0,
            is_fading_out: false,
            take,
            reader: None,
            speed: speed.into(),
            cursor: 0.0,
            gains: None,
            // A fade-in would soften the attack of an impact.
            fade_level: if role == VoiceRole::Once { 1.0 } else { 0.0 },
        }
    }

    /// Starts to stream the take, unless it is preloaded. Later calls do nothing.
    pub fn open(&mut self, decoding: Decoding) {
        let loops = self.role != VoiceRole::Once;
        self.reader.get_or_insert_with(|| match self.take.preloaded() {
            Some(samples) => Reader::Preloaded(samples.clone()),
            None => Reader::Streamed(Stream::start(self.take.clone(), loops, decoding)),
        });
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
        let passes = self.cursor / self.take.format.frames as f64;
        if self.role == VoiceRole::Once {
            passes.clamp(0.0, 1.0) as f32
        } else {
            passes.fract() as f32
        }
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
        // A loop that cannot be decoded stays, in silence, or the mixer would restart it each frame.
        let is_over = |reader: &Reader| match reader {
            Reader::Preloaded(samples) => self.cursor >= samples.frames() as f64,
            Reader::Streamed(stream) => stream.is_over_at(self.cursor as usize),
        };
        faded || self.role == VoiceRole::Once && self.reader.as_ref().is_some_and(is_over)
    }

    pub fn mix_into(&mut self, rate: u32, mix: &mut [Vec2]) {
        let step = self.speed * f64::from(self.time_scale) * f64::from(self.take.format.rate)
            / f64::from(rate);
        let smoothing = (1.0 / (GAIN_SMOOTHING_SECONDS * rate as f32)).min(1.0);
        let seconds = if self.role == VoiceRole::Music { CROSS_FADE_SECONDS } else { CUT_SECONDS };
        let fade_step = if self.is_fading_out { -1.0 } else { 1.0 } / (seconds * rate as f32);
        let mut gains = self.gains.unwrap_or(self.target_gains);
        for out in mix {
            gains += (self.target_gains - gains) * smoothing;
            self.fade_level = (self.fade_level + fade_step).clamp(0.0, 1.0);
            // A stream that is late is silent, and resumes where it stopped.
            let Some(frames) = self.frames_around_cursor() else { continue };
            // The square root makes this an equal-power cross-fade.
            *out += self.interpolate(frames) * gains * self.fade_level.sqrt();
            self.advance(step);
        }
        self.gains = Some(gains);
    }

    fn advance(&mut self, step: f64) {
        self.cursor = match (&self.reader, self.role) {
            (Some(Reader::Preloaded(_)), VoiceRole::Once) => self.cursor + step,
            (Some(Reader::Preloaded(samples)), _) => (self.cursor + step) % samples.frames() as f64,
            _ => self.cursor + step.clamp(0.0, MAX_STREAM_STEP),
        };
    }

    /// Interpolates the four sample frames around the cursor with a Catmull-Rom spline.
    fn interpolate(&self, [a, b, c, d]: [Vec2; 4]) -> Vec2 {
        let t = (self.cursor - self.cursor as usize as f64) as f32;
        let higher_terms = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
        let sample = b + 0.5 * t * (c - a + t * higher_terms);
        // A positional sound is mixed down to mono, so that only its position pans it.
        if self.sound.position.is_some() { Vec2::splat(sample.element_sum() / 2.0) } else { sample }
    }

    fn frames_around_cursor(&mut self) -> Option<[Vec2; 4]> {
        let samples = match self.reader.as_mut()? {
            Reader::Streamed(stream) => return stream.frames_around(self.cursor as usize),
            Reader::Preloaded(samples) => samples,
        };
        let (index, length) = (self.cursor as isize, samples.frames() as isize);
        Some([index - 1, index, index + 1, index + 2].map(|index| match self.role {
            _ if (0..length).contains(&index) => samples.frame(index as usize),
            VoiceRole::Once => Vec2::ZERO,
            VoiceRole::Loop(_) | VoiceRole::Music => {
                samples.frame(index.rem_euclid(length) as usize)
            }
        }))
    }
}
