//! The position of a scheduled shot in flight. It arrives on time whatever the shape of its path.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3};

use crate::content::skill::FlightPath;
use crate::math::look_rotation;

/// A shot in flight. Its path and its start are fixed at launch.
#[derive(Clone, Copy)]
pub struct Flight {
    path: FlightPath,
    start: Vec3,
    pub position: Vec3,
    pub direction: Vec3,
}

impl Flight {
    pub fn new(path: FlightPath, [start, end]: [Vec3; 2], caster_rotation: Quat) -> Self {
        let (path, from) = match path {
            FlightPath::Homing { kick } => {
                (FlightPath::Homing { kick: caster_rotation * kick }, start)
            }
            FlightPath::Falling { height, back } => {
                let backwards = (start - end).with_y(0.0).normalize_or_zero();
                (path, end + Vec3::Y * height + backwards * back)
            }
            _ => (path, start),
        };
        let direction = (end - from).normalize_or(Vec3::Z);
        let mut flight = Self { path, start: from, position: from, direction };
        flight.position = flight.at(0.0, [start, end]);
        flight
    }

    /// `u` is the fraction of the flight time that has passed. `ends` are the current start and
    /// end.
    pub fn advance(&mut self, u: f32, ends: [Vec3; 2]) {
        let position = self.at(u, ends);
        let heading = match self.path {
            FlightPath::Beam { .. } | FlightPath::OnTarget => ends[1] - ends[0],
            _ => position - self.position,
        };
        (self.position, self.direction) = (position, heading.normalize_or(self.direction));
    }

    fn at(&self, u: f32, [live_start, end]: [Vec3; 2]) -> Vec3 {
        let (start, straight) = (self.start, self.start.lerp(end, u));
        match self.path {
            FlightPath::Straight => straight,
            FlightPath::Arc { height } => straight + Vec3::Y * 4.0 * height * u * (1.0 - u),
            FlightPath::Homing { kick } => {
                start.lerp(start + kick, u).lerp((start + kick).lerp(end, u), u)
            }
            FlightPath::Spiral { radius, turns, phase } => {
                let (sin, cos) = (phase + TAU * turns * u).sin_cos();
                straight
                    + look_rotation(end - start)
                        * Vec3::new(cos, sin, 0.0)
                        * radius
                        * (PI * u).sin()
            }
            FlightPath::Falling { .. } => start.lerp(end, u * u),
            FlightPath::Beam { .. } => live_start,
            FlightPath::OnTarget => end,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENDS: [Vec3; 2] = [Vec3::Y, Vec3::new(0.0, 1.0, 10.0)];

    fn a_quarter_along(path: FlightPath, end: Vec3) -> Vec3 {
        let mut flight = Flight::new(path, ENDS, Quat::IDENTITY);
        flight.advance(0.25, [ENDS[0], end]);
        flight.position
    }

    #[test]
    fn each_path_has_its_shape_and_ends_on_the_target() {
        let paths = [
            (FlightPath::Straight, [0.0, 1.0, 2.5]),
            (FlightPath::Arc { height: 2.0 }, [0.0, 2.5, 2.5]),
            (FlightPath::Homing { kick: Vec3::X * 4.0 }, [1.5, 1.0, 0.625]),
            (FlightPath::Spiral { radius: 0.5, turns: 1.0, phase: 0.0 }, [0.0, 1.35355, 2.5]),
            (FlightPath::Falling { height: 8.0, back: 4.0 }, [0.0, 8.5, 6.25]),
            (FlightPath::OnTarget, [0.0, 1.0, 10.0]),
        ];
        for (path, expected) in paths {
            assert!(a_quarter_along(path, ENDS[1]).abs_diff_eq(expected.into(), 1e-4), "{path:?}");
            let moved = Vec3::new(4.0, 1.0, 10.0);
            let end = Flight::new(path, ENDS, Quat::IDENTITY).at(1.0, [ENDS[0], moved]);
            assert!(end.abs_diff_eq(moved, 1e-4), "{path:?}");
        }
    }

    #[test]
    fn the_end_is_live() {
        let position = a_quarter_along(FlightPath::Straight, Vec3::new(4.0, 1.0, 10.0));
        assert!(position.abs_diff_eq(Vec3::new(1.0, 1.0, 2.5), 1e-4));
    }
}
