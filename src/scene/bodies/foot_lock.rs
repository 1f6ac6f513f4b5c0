//! Keeps a planted foot where it was put down, while the body turns or blends above it. A foot that
//! would be left too far behind takes a small step.

use std::f32::consts::PI;

use glam::Vec3;
use smallvec::SmallVec;

use crate::anim::RigHierarchy;
use crate::sim::{FighterRef, Posed, Sim};

// These are fractions of the fighter's height.
/// A foot is planted while it is animated less than this far above its rest height.
const PLANTED_HEIGHT: f32 = 0.018;
/// The furthest that a foot is held from its animated place.
const MAX_OFFSET: f32 = 0.1;
/// How high it steps.
const STEP_HEIGHT: f32 = 0.025;
/// A foot that is animated faster than this, each second, is meant to slide.
const MAX_SLIDE_SPEED: f32 = 1.6;

/// How quickly a free foot returns to its animated place, as an exponential rate per second.
const RETURN_RATE: f32 = 22.0;

#[derive(Default)]
pub struct FootLocks {
    feet: SmallVec<[Foot; 4]>,
    /// Where the fighter stood on the last tick.
    position: Vec3,
}

#[derive(Clone, Copy)]
struct Foot {
    /// Where the ankle was animated to be.
    animated: Vec3,
    /// From there to where it is drawn, on the last tick and on this one.
    offset: [Vec3; 2],
    is_planted: bool,
    is_stepping: bool,
}

impl FootLocks {
    pub fn tick(&mut self, sim: &Sim, fighter: &FighterRef, posed: &Posed, step: f32) {
        let (rig, body) = (&fighter.moveset.rig, fighter.body);
        let was_teleported = body.last.position.distance(self.position) > 0.01;
        self.position = body.now.position;
        self.feet.truncate(if was_teleported { 0 } else { rig.legs.len() });
        let (hierarchy, height) = (&rig.hierarchy, fighter.character.body.height.0);
        let to_world = hierarchy.root(&posed.world, RigHierarchy::BODY) * *hierarchy.correction();
        // The ground under a fighter on a platform does not keep still.
        let has_footing = body.is_grounded
            && fighter.vitals.is_alive()
            && (sim.collision().movers().all().is_empty()
                || sim.collision().mover_under(body.now.position).is_none());
        for (index, &[_, _, ankle]) in rig.legs.iter().enumerate() {
            let animated: Vec3 =
                hierarchy.joints(&posed.world, RigHierarchy::BODY)[ankle].translation.into();
            if index == self.feet.len() {
                let offset = [Vec3::ZERO; 2];
                self.feet.push(Foot { animated, offset, is_planted: false, is_stepping: false });
            }
            let rest = hierarchy.skeleton(RigHierarchy::BODY).rest_position(ankle);
            let lift = animated.y - to_world.transform_point3(rest).y;
            let is_down = has_footing && lift < PLANTED_HEIGHT * height;
            self.feet[index].advance(animated, is_down, height, step);
        }
    }

    /// From where a leg's foot is animated to where it should be drawn.
    pub fn offset(&self, leg: usize, alpha: f32) -> Vec3 {
        self.feet.get(leg).map_or(Vec3::ZERO, |foot| foot.offset[0].lerp(foot.offset[1], alpha))
    }
}

impl Foot {
    fn advance(&mut self, animated: Vec3, is_down: bool, height: f32, step: f32) {
        let slid = (animated - std::mem::replace(&mut self.animated, animated)).with_y(0.0);
        self.offset[0] = self.offset[1];
        if step == 0.0 {
            return;
        }
        let (offset, limit) = (self.offset[0].with_y(0.0), MAX_OFFSET * height);
        let is_down = is_down && slid.length() < MAX_SLIDE_SPEED * height * step;
        let was_planted = std::mem::replace(&mut self.is_planted, is_down);
        self.is_stepping = match self.is_stepping {
            true => offset.length() > limit * 0.05,
            false => is_down && (offset - slid).length() > limit,
        };
        self.offset[1] = if is_down && was_planted && !self.is_stepping {
            offset - slid
        } else {
            let offset = offset * (-RETURN_RATE * step).exp();
            let arc = (PI * offset.length() / limit).sin().max(0.0) * STEP_HEIGHT * height;
            offset.with_y(if self.is_stepping { arc } else { 0.0 })
        };
    }
}
