//! What a watch cannot do while every brain thinks in parallel. It is done afterwards, in spawn order.

use glam::Vec3;

use super::calls;
use crate::content::Id;
use crate::content::moves::Move;
use crate::math::FloatOps;
use crate::sim::{Command, FighterId, Sim, moves};

/// The most calls that are heard in one tick. The others are made again on the next.
const MAX_CALLS: u32 = 16;

pub(super) enum Request {
    /// Calls its allies on this foe.
    Call(FighterId),
    /// Ends this move, if it is still playing or has yet to start.
    EndMove(Id<Move>),
    /// Teleports a follower to a position and a yaw.
    CatchUp(Vec3, f32),
}

#[derive(Default)]
pub struct WatchRequests {
    requests: Vec<(FighterId, Request)>,
    /// The farthest that any listener would hear an event on this tick, in metres.
    pub earshot: f32,
}

impl WatchRequests {
    pub(super) fn push(&mut self, id: FighterId, request: Request) {
        self.requests.push((id, request));
    }

    /// Empties `other` into it.
    pub fn append(&mut self, other: &mut Self) {
        self.requests.append(&mut other.requests);
        self.earshot = self.earshot.at_least(std::mem::take(&mut other.earshot));
    }

    pub fn grant(&mut self, sim: &mut Sim) {
        // The order of one fighter's requests makes no difference.
        self.requests.sort_unstable_by_key(|(id, _)| *id);
        let mut calls = 0;
        for (id, request) in self.requests.drain(..) {
            match request {
                Request::Call(foe) if calls < MAX_CALLS => {
                    calls += u32::from(calls::sound(sim, id, foe).is_some());
                }
                Request::Call(_) => {}
                Request::EndMove(action) => _ = end_move(sim, id, action),
                Request::CatchUp(position, yaw) => {
                    sim.apply(Command::Teleport { fighter: id.serial, position, yaw: Some(yaw) });
                }
            }
        }
        sim.refresh_grid();
    }
}

fn end_move(sim: &mut Sim, id: FighterId, action: Id<Move>) -> Option<()> {
    let mut fighter = sim.state.fighter_mut(&sim.content, id)?;
    fighter.controls.get_mut()?.buffered.retain(|buffered| buffered.action != action);
    (fighter.move_state.active.as_ref()?.action == action)
        .then(|| moves::end(&mut fighter, true, &mut sim.report.events))
}
