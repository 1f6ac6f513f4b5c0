//! An analogue stick: its dead zone, and the four direction buttons that it also works.

use glam::Vec2;

pub const WAYS: [(&str, Vec2); 4] =
    [("up", Vec2::Y), ("down", Vec2::NEG_Y), ("left", Vec2::NEG_X), ("right", Vec2::X)];

/// The tilt, and the cosine of the angle off a direction, at which it goes down and at which it
/// comes up again. Straight directions get twice the arc of diagonals, so that a rough flick counts.
const PRESS: (f32, f32) = (0.5, 0.5);
const RELEASE: (f32, f32) = (0.35, 0.42);

/// The dead zone is round, so the angle is kept, and what is left of the tilt runs from 0 to 1.
pub fn tilt(raw: Vec2, dead_zone: f32) -> Vec2 {
    raw.normalize_or_zero() * ((raw.length() - dead_zone) / (1.0 - dead_zone)).clamp(0.0, 1.0)
}

pub fn holds(tilt: Vec2, way: Vec2, was_held: bool) -> bool {
    let (least_tilt, least_cosine) = if was_held { RELEASE } else { PRESS };
    tilt.length() > least_tilt && tilt.normalize_or_zero().dot(way) > least_cosine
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
            let way = Vec2::from_angle((degrees as f32).to_radians());
            for raw in [way * 0.3, way, way / way.abs().max_element()] {
                let tilt = tilt(raw, 0.18);
                assert!(
                    tilt.length() <= 1.0 + 1e-6 && tilt.normalize().abs_diff_eq(way, 1e-5),
                    "{degrees}"
                );
            }
        }
    }
}
