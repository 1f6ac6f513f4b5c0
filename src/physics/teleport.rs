//! Where a body ends up when it is teleported: never inside anything, and always over ground.

use std::f32::consts::TAU;

use glam::Vec3;

use super::Layers;
use super::controller::CharacterController;
use super::solids::{is_inside_solid, thickness_around};
use crate::math::FloatOps;

/// The longest blink, in metres.
const MAX_BLINK: f32 = 100.0;
const MIN_STRIDE: f32 = 0.1;
/// Metres below a place within which a body that is put there lands on the ground.
const GROUND_SNAP: f32 = 1.5;
/// A body that does not fit at a place is tried on rings round it, which are this many of its radii
/// away.
const RINGS: [f32; 5] = [0.6, 1.2, 2.0, 3.5, 6.0];

pub struct Teleporter<'a> {
    pub controller: CharacterController<'a>,
    /// Ground below this height does not count.
    pub kill_plane: f32,
    /// Where the body is now.
    pub from: Vec3,
}

impl Teleporter<'_> {
    /// The number of places that a blink tries, which its cost follows.
    pub fn strides(&self, to: Vec3) -> u32 {
        let stride = (self.controller.capsule.radius / 2.0).at_least(MIN_STRIDE);
        (self.from.distance(to).at_most(MAX_BLINK) / stride).ceil() as u32
    }

    /// The furthest landing on the way to a point. A blink crosses gaps, follows stairs and slopes,
    /// and goes over anything lower than the waist.
    pub fn blink(&self, to: Vec3) -> Vec3 {
        let (controller, strides) = (self.controller, self.strides(to));
        let to = self.from.move_towards(to, MAX_BLINK);
        let (climb, waist) = (controller.capsule.climb(), controller.capsule.height / 2.0);
        // It can go up onto a ledge that the straight line would run into.
        if to.y > self.from.y + climb
            && controller.is_way_clear(self.from, to)
            && let Some(landing) = self.landing(to)
        {
            return landing;
        }
        let (mut at, mut furthest) = (self.from, self.from);
        for stride in 1..=strides {
            let on_line = self.from.lerp(to, stride as f32 / strides as f32);
            let above = on_line.with_y(at.y.at_least(on_line.y) + climb);
            let ground = controller.probe(above, above.y - on_line.y);
            let height = ground.map_or(on_line.y, |ground| ground.height);
            let mut ways = [height, at.y, height + waist].map(|y| on_line.with_y(y)).into_iter();
            let Some(next) = ways.find(|&next| controller.is_way_clear(at, next)) else { break };
            at = next;
            furthest = self.landing(at).unwrap_or(furthest);
        }
        furthest
    }

    /// The nearest landing to a point, whatever lies between. `None` if there is none nearby.
    pub fn arrive(&self, to: Vec3) -> Option<Vec3> {
        let CharacterController { capsule, collision } = self.controller;
        let waist = Vec3::Y * capsule.height / 2.0;
        // A thick solid cannot be told from a room whose faces point outwards, except that nobody
        // stands in a solid.
        let is_enclosed = |feet: Vec3| thickness_around(collision, feet + waist).is_some();
        let has_rooms = is_enclosed(self.from);
        let is_buried = |feet: Vec3| match has_rooms {
            true => is_inside_solid(collision, feet + waist),
            false => is_enclosed(feet),
        };
        let (is_in_solid, back) =
            (is_buried(to), (self.from - to).with_y(0.0).normalize_or(Vec3::Z));
        let around = RINGS.into_iter().flat_map(|radii| {
            [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0, 4.0]
                .map(|eighths| to + back.rotate_y(eighths * TAU / 8.0) * radii * capsule.radius)
        });
        std::iter::once(to).chain(around).find_map(|point| {
            let raised = collision.ground_below(point + waist, waist.y).unwrap_or(point);
            let is_cut_off =
                !is_in_solid && collision.blocks_line(Layers::BODIES, to + waist, point + waist);
            self.landing(raised).filter(|&feet| !is_cut_off && !is_buried(feet))
        })
    }

    /// Where a body that is put at a point stands or starts to fall, if it fits and has ground below.
    fn landing(&self, point: Vec3) -> Option<Vec3> {
        let above = point + Vec3::Y * self.controller.capsule.climb();
        let ground = self.controller.probe(above, (above.y - self.kill_plane).at_least(0.0))?;
        let snapped = (point.y - ground.height <= GROUND_SNAP).then(|| point.with_y(ground.height));
        snapped.into_iter().chain([point]).find(|&feet| !self.controller.is_blocked_at(feet))
    }
}
