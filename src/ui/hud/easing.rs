//! Fades and pulses that several parts of the HUD share.

/// The time that anything takes to fade in, to fade out, or to settle after a pulse.
pub const FADE_TICKS: f32 = 16.0;

/// The opacity of something that fades in and later fades out. Both arguments are in ticks.
pub fn fade_in_out(age: u32, lifetime: u32) -> f32 {
    fade_out(age, lifetime).min(age as f32 / FADE_TICKS)
}

pub fn fade_out(age: u32, lifetime: u32) -> f32 {
    (lifetime.saturating_sub(age) as f32 / FADE_TICKS).min(1.0)
}

/// Moves an opacity one tick's step towards 1 if `is_on`, and otherwise towards 0.
pub fn step_fade(opacity: f32, is_on: bool) -> f32 {
    (opacity + if is_on { 1.0 } else { -1.0 } / FADE_TICKS).clamp(0.0, 1.0)
}

/// Is 1 on the tick `started_at`, and then falls quickly to 0.
pub fn pulse(started_at: Option<u32>, now: u32) -> f32 {
    started_at.map_or(0.0, |start| fade_out(now.saturating_sub(start), FADE_TICKS as u32))
}

/// Enlarges a font size by a pulse. It does so in a few steps, because each size is rasterised into
/// the font atlas.
pub fn pulsed_size(size: f32, pulse: f32) -> f32 {
    size * (1.0 + (pulse * 3.0).round() * 0.08)
}
