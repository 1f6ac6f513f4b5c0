//! Where a body can climb: up a ladder, or onto a ledge. Movement and navigation both ask here, so
//! they cannot disagree.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Layers;
use super::controller::CharacterController;
use crate::math::FloatOps;

/// Metres of overlap that count as touching. The controller leaves a little less in a corner.
const TOUCH: f32 = 0.025;
/// Metres between a climbing body's capsule and what it climbs.
const STANDOFF: f32 = 0.03;
const MAX_SAMPLES: f32 = 1024.0;
/// The metres beyond its capsule at which a body feels for the top of a ledge.
const GRAB_DEPTHS: [f32; 3] = [0.06, 0.2, 0.35];
/// The cosine of the widest angle from which a ladder or a ledge can be taken.
pub const MIN_FACING: f32 = 0.6;
/// A ledge is grabbed only if its lip is above this fraction of the body's reach.
pub const LOWEST_GRAB: f32 = 0.4;
/// Metres by which the floor at the top of a ladder may be above or below its end.
pub const LADDER_SLACK: f32 = 0.6;
/// Metres to either side of its middle from which a ladder can be taken.
pub const LADDER_HALF_WIDTH: f32 = 0.55;

/// An upright ladder. It is not solid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ladder {
    /// The middle of its lower end.
    pub foot: Vec3,
    pub height: f32,
    /// The way that a climber faces.
    pub inwards: Vec3,
}

/// The top of a wall or a ladder, which a body can get over.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ledge {
    /// Where the hands go.
    pub lip: Vec3,
    /// The way that a climber faces.
    pub inwards: Vec3,
    /// Metres from the lip to the line that the body rises along.
    pub standoff: f32,
    /// Where the body stands afterwards.
    pub top: Vec3,
}

impl Ladder {
    pub fn top(&self) -> f32 {
        self.foot.y + self.height
    }

    /// Metres from a ladder to the middle of a climber of this radius.
    pub fn standoff(radius: f32) -> f32 {
        radius + STANDOFF
    }

    /// Where the feet of a climber are, at a height.
    pub fn climber_at(&self, height: f32, radius: f32) -> Vec3 {
        (self.foot - self.inwards * Self::standoff(radius)).with_y(height)
    }

    /// The lowest that a climber's feet can be. Its hands reach a ladder that ends above the floor.
    pub fn lowest_hold(&self, body_height: f32) -> f32 {
        self.foot.y - body_height / 2.0
    }
}

impl Ledge {
    /// Where the feet of a climber are, at a height.
    pub fn climber_at(&self, height: f32) -> Vec3 {
        (self.lip - self.inwards * self.standoff).with_y(height)
    }
}

impl CharacterController<'_> {
    /// Unlike [`Self::is_blocked_at`], it allows a body to touch a wall.
    pub fn fits_at(&self, position: Vec3) -> bool {
        self.deepest_penetration(position).is_none_or(|push| push.length() < TOUCH)
    }

    /// Whether the body could be carried along a straight line. It need not fit at the start.
    pub fn is_line_clear(&self, from: Vec3, to: Vec3) -> bool {
        let [start, end] = [from, to].map(|feet| self.capsule.axis(feet)[0]);
        let samples = (2.0 * from.distance(to) / self.capsule.radius).ceil().at_most(MAX_SAMPLES);
        !self.collision.blocks_line(Layers::BODIES, start, end)
            && (1..=samples as u32).all(|at| self.fits_at(from.lerp(to, at as f32 / samples)))
    }

    /// Whether the body could go up and then across, or across and then down.
    pub fn is_way_clear(&self, from: Vec3, to: Vec3) -> bool {
        let corner = if to.y > from.y { from.with_y(to.y) } else { to.with_y(from.y) };
        self.is_line_clear(from, corner) && self.is_line_clear(corner, to)
    }

    /// The ledge in front of the body whose lip is between two heights, if the body can get onto it.
    pub fn find_ledge(&self, feet: Vec3, direction: Vec3, [low, high]: [f32; 2]) -> Option<Ledge> {
        let radius = self.capsule.radius;
        let felt = GRAB_DEPTHS.into_iter().filter(|_| low < high).find_map(|depth| {
            self.handhold((feet + direction * (radius + depth)).with_y(high), high - low)
        })?;
        // The edge may be worn, or the top may slope.
        let face = [0.04, 0.2].into_iter().find_map(|below| {
            let (from, distance) = (feet.with_y(felt - below), radius + GRAB_DEPTHS[2]);
            let hit = self.collision.cast_ray(Layers::BODIES, from, direction, distance)?;
            (hit.normal.y.abs() < 0.5 && hit.mover.is_none()).then_some(hit)
        })?;
        let inwards = -face.normal.with_y(0.0).normalize();
        let facing = Some(inwards.dot(direction)).filter(|&facing| facing >= MIN_FACING)?;
        let (distance, slack) = (face.distance * facing, self.capsule.climb());
        let edge = feet + inwards * distance;
        let hands = (edge + inwards * GRAB_DEPTHS[0]).with_y(felt + slack);
        let lip = edge.with_y(self.handhold(hands, 2.0 * slack)?);
        let depths = [radius, radius / 2.0, GRAB_DEPTHS[0]];
        let top = depths.into_iter().find_map(|depth| self.stance(lip + inwards * depth, slack))?;
        // A wall that bulges below its lip is climbed from where the body already is.
        [radius + STANDOFF, distance].into_iter().find_map(|standoff| {
            let ledge = Ledge { lip, inwards, standoff, top };
            let start = ledge.climber_at(feet.y);
            (self.is_line_clear(feet, start) && self.is_way_clear(start, top)).then_some(ledge)
        })
    }

    /// The way off the top of a ladder, if the body has one.
    pub fn ladder_exit(&self, ladder: &Ladder) -> Option<Ledge> {
        let (end, radius) = (ladder.foot.with_y(ladder.top()), self.capsule.radius);
        [1.0, 1.6, 2.2, 0.6].into_iter().find_map(|radii| {
            let depth = radii * radius.at_least(0.4);
            let top = self.stance(end + ladder.inwards * depth, LADDER_SLACK)?;
            let (lip, inwards) = (end.with_y(top.y), ladder.inwards);
            let ledge = Ledge { lip, inwards, standoff: Ladder::standoff(radius), top };
            self.is_line_clear(ledge.climber_at(top.y), top).then_some(ledge)
        })
    }

    /// Where the body stands at the foot of a ladder, if there is ground within its reach.
    pub fn ladder_base(&self, ladder: &Ladder) -> Option<Vec3> {
        let slack = ladder.foot.y - ladder.lowest_hold(self.capsule.height);
        self.stance(ladder.climber_at(ladder.foot.y, self.capsule.radius), slack)
    }

    /// Where the body stands at the foot of a ladder and at its top, if it can climb all the way.
    pub fn ladder_ends(&self, ladder: &Ladder) -> Option<[Vec3; 2]> {
        let (base, top) = (self.ladder_base(ladder)?, self.ladder_exit(ladder)?.top);
        (base.y < top.y && self.is_line_clear(base, base.with_y(top.y))).then_some([base, top])
    }

    /// Ground within `slack` metres above or below a point, on which the body can stand.
    fn stance(&self, point: Vec3, slack: f32) -> Option<Vec3> {
        let feet = point.with_y(self.probe(point + Vec3::Y * slack, 2.0 * slack)?.height);
        self.fits_at(feet).then_some(feet)
    }

    /// The height of ground below a point that hands can hold: not a mover, or an unseen barrier.
    fn handhold(&self, from: Vec3, distance: f32) -> Option<f32> {
        let ground = self.probe(from, distance).filter(|ground| ground.mover.is_none())?;
        let above = from.with_y(ground.height + TOUCH);
        let seen = self.collision.cast_ray(Layers::SIGHT, above, Vec3::NEG_Y, 2.0 * TOUCH);
        seen.map(|_| ground.height)
    }
}
