//! One take of a cue, playing.

use std::sync::Arc;

use glam::Vec2;

use crate::content::{Cue, Id, Samples, Table};
use crate::fx::Sound;

/// Gains follow their targets over about this long, or a moving sound would crackle.
const GLIDE_SECONDS: f32 = 0.015;
/// Long enough not to click.
const CUT_SECONDS: f32 = 0.02;
pub const CROSS_FADE_SECONDS: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Once,
    /// Repeats while frames list this key.
    Loop(u64),
    Music,
}

/// What the debugger is told of a voice.
pub struct Heard {
    pub role: Role,
    pub cue: Id<Cue>,
    pub priority: i32,
    /// Left and right.
    pub gains: Vec2,
    /// The share of its take.
    pub played: f32,
    pub is_leaving: bool,
}

pub struct Voice {
    pub role: Role,
    pub sound: Sound,
    pub priority: i32,
    /// Left and right.
    pub target: Vec2,
    /// It is fading out, and ends when it has.
    pub leaving: bool,
    take: Arc<Samples>,
    speed: f64,
    /// In the take's frames.
    cursor: f64,
    /// `None` until it is first heard.
    gains: Option<Vec2>,
    /// From 0 to 1, through a fade.
    presence: f32,
}

impl Voice {
    pub fn new(role: Role, sound: Sound, take: Arc<Samples>, speed: f32) -> Self {
        Self {
            role,
            sound,
            priority: 0,
            target: Vec2::ZERO,
            leaving: false,
            take,
            speed: speed.into(),
            cursor: 0.0,
            gains: None,
            // A fade would blunt an impact.
            presence: if role == Role::Once { 1.0 } else { 0.0 },
        }
    }

    pub fn heard(&self) -> Heard {
        Heard {
            role: self.role,
            cue: self.sound.cue,
            priority: self.priority,
            gains: self.target * self.presence,
            played: self.played(),
            is_leaving: self.leaving,
        }
    }

    fn played(&self) -> f32 {
        self.cursor as f32 / self.take.frames() as f32
    }

    /// How much would be lost if it were cut now.
    pub fn worth(&self) -> f32 {
        self.target.max_element() * if self.role == Role::Once { 1.0 - self.played() } else { 1.0 }
    }

    /// Whether a reload has replaced its take. One that repeats would otherwise never change.
    pub fn is_stale(&self, cues: &Table<Cue>) -> bool {
        let is_own = |take| Arc::ptr_eq(take, &self.take);
        !cues.get(self.sound.cue).is_some_and(|cue| cue.takes.iter().any(is_own))
    }

    pub fn is_over(&self) -> bool {
        let faded = self.leaving && (self.presence == 0.0 || self.gains.is_none());
        faded || self.cursor >= self.take.frames() as f64
    }

    pub fn add_to(&mut self, rate: u32, mix: &mut [Vec2]) {
        let step = self.speed * f64::from(self.take.rate) / f64::from(rate);
        let glide = (1.0 / (GLIDE_SECONDS * rate as f32)).min(1.0);
        let seconds = if self.role == Role::Music { CROSS_FADE_SECONDS } else { CUT_SECONDS };
        let fade = if self.leaving { -1.0 } else { 1.0 } / (seconds * rate as f32);
        let mut gains = self.gains.unwrap_or(self.target);
        for out in mix {
            gains += (self.target - gains) * glide;
            self.presence = (self.presence + fade).clamp(0.0, 1.0);
            // The root keeps the power even as one piece fades into another.
            *out += self.sample() * gains * self.presence.sqrt();
            self.cursor += step;
            if self.role != Role::Once {
                self.cursor %= self.take.frames() as f64;
            }
        }
        self.gains = Some(gains);
    }

    /// A Catmull-Rom curve through the four frames round the cursor.
    fn sample(&self) -> Vec2 {
        let whole = self.cursor as isize;
        let (a, b) = (self.frame(whole - 1), self.frame(whole));
        let (c, d) = (self.frame(whole + 1), self.frame(whole + 2));
        let t = (self.cursor - whole as f64) as f32;
        let bend = 2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a);
        let sample = b + 0.5 * t * (c - a + t * bend);
        // A sound that has a place gets its side from that alone.
        if self.sound.position.is_some() { Vec2::splat(sample.element_sum() / 2.0) } else { sample }
    }

    fn frame(&self, index: isize) -> Vec2 {
        let length = self.take.frames() as isize;
        match self.role {
            _ if (0..length).contains(&index) => self.take.frame(index as usize),
            Role::Once => Vec2::ZERO,
            Role::Loop(_) | Role::Music => self.take.frame(index.rem_euclid(length) as usize),
        }
    }
}
