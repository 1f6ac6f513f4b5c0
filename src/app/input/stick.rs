//! An analogue stick's dead zone, and the four direction buttons that the stick also presses.

use glam::Vec2;

pub const DIRECTIONS: [(&str, Vec2); 4] =
    [("up", Vec2::Y), ("down", Vec2::NEG_Y), ("left", Vec2::NEG_X), ("right", Vec2::X)];

/// How far, and how accurately, the stick must be pushed to hold a direction button.
struct Threshold {
    min_tilt: f32,
    /// The cosine of the largest angle between the stick and the direction.
    min_cosine: f32,
}

/// Straight directions get twice the arc of diagonals, so that a rough flick counts.
const PRESS: Threshold = Threshold { min_tilt: 0.5, min_cosine: 0.5 };
/// This is looser than [`PRESS`], so that a button does not flicker at the boundary.
const RELEASE: Threshold = Threshold { min_tilt: 0.35, min_cosine: 0.42 };

/// Applies a radial dead zone, which keeps the angle, and rescales the length to run from 0 to 1.
pub fn tilt(raw: Vec2, dead_zone: f32) -> Vec2 {
    raw.normalize_or_zero() * ((raw.length() - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}

pub fn is_direction_held(tilt: Vec2, direction: Vec2, was_held: bool) -> bool {
    let Threshold { min_tilt, min_cosine } = if was_held { RELEASE } else { PRESS };
    tilt.length() > min_tilt && tilt.normalize_or_zero().dot(direction) > min_cosine
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_eased_to_rest_ends_at_exactly_zero() {
        let tilts: Vec<f32> = (70..=1000)
            .rev()
            .map(|step| tilt(Vec2::new(0.6, 0.8) * step as f32 * 0.001, 0.18).length())
            .collect();
        assert!(tilts.windows(2).all(|pair| pair[1] <= pair[0] && pair[0] - pair[1] < 0.002));
        assert_eq!(tilts.last(), Some(&0.0));
    }

    #[test]
    fn a_full_circle_keeps_its_angle_and_never_passes_one() {
        for degrees in 0..360 {
            let direction = Vec2::from_angle((degrees as f32).to_radians());
            for raw in [direction * 0.3, direction, direction / direction.abs().max_element()] {
                let tilt = tilt(raw, 0.18);
                assert!(
                    tilt.length() <= 1.0 + 1e-6 && tilt.normalize().abs_diff_eq(direction, 1e-5),
                    "{degrees}"
                );
            }
        }
    }
}
