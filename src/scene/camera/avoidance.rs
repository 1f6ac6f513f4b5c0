//! Chooses how the camera gets out of the level's way. It looks ahead along the viewer's path, so
//! that it has already moved when a door or a low ceiling arrives.

use glam::Vec3;
use smallvec::{SmallVec, smallvec};

use super::arm::{Arm, Deflection};
use crate::sim::FighterRef;

/// The seconds ahead at which the arm is probed.
const LOOK_AHEAD: [f32; 3] = [0.15, 0.3, 0.5];
/// The fraction of its length a second by which the arm shortens ahead of an obstacle.
const SHORTENING_SPEED: f32 = 0.8;

/// The deflections that are tried, and the fraction of the arm that each unit of them must gain.
const SIDEWAYS: [f32; 7] = [0.0, 0.33, 0.67, 1.0, 1.33, 1.67, 2.0];
const DUCKS: [f32; 4] = [0.0, 0.25, 0.55, 1.0];
const SIDEWAYS_COST: f32 = 0.22;
const DUCK_COST: f32 = 0.2;
/// Fractions of the arm that differ by less than this count as equal.
pub const TOLERANCE: f32 = 0.02;
/// A player who looks down more steeply than this many radians has chosen that angle on purpose.
const STEEPEST_DUCKED_PITCH: f32 = -0.6;

const CRANES: [f32; 5] = [0.2, 0.4, 0.6, 0.8, 1.0];
/// Under a ceiling the camera cranes no further than this, or it would show only the viewer's head.
const MAX_INDOOR_CRANE: f32 = 0.4;

/// The arm, and where the viewer is about to be.
pub struct Forecast<'a> {
    arm: &'a Arm<'a>,
    /// Seconds from now, and how far the viewer will have moved. The first is the present.
    path: SmallVec<[(f32, Vec3); 4]>,
}

impl<'a> Forecast<'a> {
    pub fn new(arm: &'a Arm<'a>, viewer: &FighterRef) -> Self {
        let (mut path, velocity) = (smallvec![(0.0, Vec3::ZERO)], viewer.body.velocity.with_y(0.0));
        let ahead = LOOK_AHEAD.into_iter().filter(|_| velocity != Vec3::ZERO);
        SmallVec::extend(&mut path, ahead.map(|time| (time, arm.walk(viewer, velocity * time))));
        Self { arm, path }
    }

    /// The least fraction of the arm that is clear along the path, unless that is under `needed`.
    pub fn room(&self, deflection: Deflection, needed: f32) -> Option<f32> {
        self.path.iter().try_fold(1.0, |least: f32, &(_, shift)| {
            Some(least.min(self.arm.probe(deflection, shift))).filter(|&room| room >= needed)
        })
    }

    /// The fraction of its length that the arm should have now, so as to meet no obstacle suddenly.
    pub fn safe_length(&self, deflection: Deflection) -> f32 {
        let lengths = self.path.iter();
        lengths
            .map(|&(time, shift)| self.arm.probe(deflection, shift) + time * SHORTENING_SPEED)
            .fold(1.0, f32::min)
    }

    /// The move sideways and down that gains the most length for its size. It never gives up length
    /// that `held` has won, or the camera would swing back into a door that it has nearly passed.
    pub fn tuck(&self, held: Deflection) -> Deflection {
        let may_duck = self.arm.angles.pitch > STEEPEST_DUCKED_PITCH;
        let held = Deflection { lift: if may_duck { held.lift } else { 0.0 }, ..held };
        let cost = |tuck: Deflection| tuck.sideways * SIDEWAYS_COST - tuck.lift * DUCK_COST;
        let held_room = self.room(held, 0.0).unwrap_or(0.0);
        let (mut best, mut best_score) = (held, held_room - cost(held) + TOLERANCE);
        for duck in DUCKS.into_iter().filter(|&duck| may_duck || duck == 0.0) {
            for sideways in SIDEWAYS {
                let tuck = Deflection { sideways, lift: -duck };
                let needed = (best_score + cost(tuck)).max(held_room - TOLERANCE / 4.0);
                if let Some(room) = (needed <= 1.0).then(|| self.room(tuck, needed)).flatten() {
                    (best, best_score) = (tuck, room - cost(tuck));
                }
            }
        }
        best
    }

    /// If `tuck` leaves less than the fraction `needed` of the arm, the lowest crane that does not.
    pub fn crane(&self, tuck: Deflection, needed: f32) -> Option<Deflection> {
        // A player who is looking up from the floor has chosen that angle on purpose.
        if self.arm.angles.pitch > 0.0 || self.arm.probe(tuck, Vec3::ZERO) >= needed {
            return None;
        }
        let is_in_the_open = self.path.iter().all(|&(_, shift)| self.arm.has_headroom(shift));
        let lifts = CRANES.into_iter().filter(|&lift| is_in_the_open || lift <= MAX_INDOOR_CRANE);
        let sides = |lift| [tuck.sideways, 1.0].map(|sideways| Deflection { sideways, lift });
        let enough = lifts.flat_map(sides).find(|&crane| self.room(crane, needed).is_some());
        // Right against a wall, even the highest crane falls a little short.
        let highest = Deflection { lift: 1.0, ..tuck };
        enough
            .or(Some(highest)
                .filter(|_| is_in_the_open && self.room(highest, needed / 2.0).is_some()))
    }
}
