//! Converts each system's scrolling into notches of a mouse wheel.

use winit::event::MouseScrollDelta;

/// How far a touchpad scrolls for one notch, in logical pixels.
const PIXELS_PER_NOTCH: f64 = 60.0;

#[derive(Clone, Copy)]
pub struct Wheel {
    /// macOS sends one event for each notch, with anything from a tenth of a line to many lines.
    pub is_accelerated: bool,
    /// macOS and browsers scroll sideways while Shift is held, and games bind Shift.
    pub is_shifted: bool,
    pub scale_factor: f64,
}

impl Wheel {
    /// Upwards is positive.
    pub fn notches(self, delta: MouseScrollDelta) -> f32 {
        let upwards = |x: f64, y: f64| if self.is_shifted && y == 0.0 { x } else { y };
        let notches = match delta {
            MouseScrollDelta::LineDelta(x, y) => match upwards(x.into(), y.into()) {
                lines if self.is_accelerated && lines != 0.0 => lines.signum(),
                lines => lines,
            },
            MouseScrollDelta::PixelDelta(pixels) => {
                upwards(pixels.x, pixels.y) / self.scale_factor / PIXELS_PER_NOTCH
            }
        };
        if notches.is_finite() { notches as f32 } else { 0.0 }
    }
}
