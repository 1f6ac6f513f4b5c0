//! Hides the jumps that a rollback makes. A fighter that it has moved is shown where it was, and
//! glides to where it is.
//!
//! The offset is put on the body itself between ticks, so that the model, its effects, its markers
//! and the camera all agree. It is taken off again before the fight is stepped or hashed.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::content::Id;
use crate::content::moves::Move;
use crate::math::angle_delta;
use crate::math::time::Flicks;
use crate::sim::{FighterId, FighterRef, Placement, Sim};

/// The fraction of an offset that is left after one tick. After a quarter of a second it is 9%.
const DECAY: f32 = 0.85;
/// A correction of more metres than this is a teleport, and is shown as one.
const MAX_DISTANCE: f32 = 4.0;
const NEGLIGIBLE: f32 = 1e-3;

#[derive(Default)]
pub struct Smoothing {
    offsets: BTreeMap<FighterId, Offset>,
    /// The last tick that was shown, from before it was rolled back.
    before: Vec<(FighterId, ShownPose)>,
    /// The fighters whose move a rollback has changed.
    reposed: Vec<FighterId>,
    /// The true placements of the bodies that have an offset on them.
    displaced: Vec<(FighterId, [Placement; 2])>,
}

#[derive(Clone, Copy, Default)]
struct Offset {
    position: Vec3,
    yaw: f32,
}

struct ShownPose {
    placement: Placement,
    playing: Option<(Id<Move>, Flicks)>,
}

impl ShownPose {
    fn of(fighter: &FighterRef) -> Self {
        let playing = fighter.playing().map(|it| (it.active.action, it.active.step.upto));
        Self { placement: fighter.body.now, playing }
    }
}

impl Offset {
    fn added_to(self, at: Placement) -> Placement {
        Placement { position: at.position + self.position, yaw: at.yaw + self.yaw, ..at }
    }
}

impl Smoothing {
    /// Call this before a rollback.
    pub fn remember(&mut self, sim: &Sim) {
        self.before.clear();
        self.before.extend(sim.fighters().iter().map(|it| (it.id, ShownPose::of(&it))));
    }

    /// Call this when the tick that was remembered has been run again.
    pub fn compare(&mut self, sim: &Sim) {
        let fighters = sim.fighters();
        for (id, before) in self.before.drain(..) {
            let Some(now) = fighters.get(id).map(|it| ShownPose::of(&it)) else { continue };
            let moved = before.placement.position - now.placement.position;
            let turned = angle_delta(now.placement.yaw, before.placement.yaw);
            if moved.length() + turned.abs() > NEGLIGIBLE {
                let offset = self.offsets.entry(id).or_default();
                offset.position += moved;
                offset.yaw = angle_delta(0.0, offset.yaw + turned);
            }
            self.reposed.extend((before.playing != now.playing).then_some(id));
        }
    }

    /// Call this before a new tick is shown.
    pub fn apply(&mut self, sim: &mut Sim) {
        sim.report_mut().reposed.append(&mut self.reposed);
        self.offsets.retain(|&id, offset| {
            let (last, size) = (*offset, offset.position.length());
            *offset = Offset { position: last.position * DECAY, yaw: last.yaw * DECAY };
            let is_kept = size < MAX_DISTANCE && size + last.yaw.abs() > NEGLIGIBLE;
            let Some([before, now]) = sim.placements_mut(id).filter(|_| is_kept) else {
                return false;
            };
            self.displaced.push((id, [*before, *now]));
            (*before, *now) = (last.added_to(*before), offset.added_to(*now));
            true
        });
    }

    pub fn undo(&mut self, sim: &mut Sim) {
        for (id, [true_before, true_now]) in self.displaced.drain(..) {
            if let Some([before, now]) = sim.placements_mut(id) {
                (*before, *now) = (true_before, true_now);
            }
        }
    }
}
