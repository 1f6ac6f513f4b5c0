//! Whether a checkpoint may put a roused guard back at its post.

use std::cell::OnceCell;

use glam::Vec3;

use crate::physics::navmesh::{Layout, SearchLimit};
use crate::sim::Sim;

/// The gates as a retry will find them.
pub struct Gates<'a> {
    sim: &'a Sim,
    /// The movers that the checkpoint's own step shuts or opens.
    changes: &'a [(usize, bool)],
    /// With the gates, and without them.
    layouts: OnceCell<[Layout; 2]>,
}

impl<'a> Gates<'a> {
    pub fn new(sim: &'a Sim, changes: &'a [(usize, bool)]) -> Self {
        Self { sim, changes, layouts: OnceCell::new() }
    }

    /// Whether they would keep a player who had got to a guard from getting to its post.
    pub fn separate(&self, guard: Vec3, post: Vec3) -> bool {
        let (level, states) = (self.sim.level(), &self.sim.progress().movers);
        let Some(agent) = self.sim.player_agent().filter(|_| !states.is_empty()) else {
            return false;
        };
        let [gated, open] = self.layouts.get_or_init(|| {
            let is_shut = |index: usize| {
                let change = self.changes.iter().rfind(|(mover, _)| *mover == index);
                Some(change.map_or(states[index].is_shut, |(_, is_shut)| *is_shut))
            };
            [level.layout(is_shut), level.layout(|_| None)]
        });
        let shortfall = |layout: &Layout| {
            let mut query = level.terrain.navigate(agent, layout);
            let path = query.find_path_to_point(guard, post, SearchLimit::PLAY);
            let end = path.waypoints.last().map_or(guard, |end| end.position);
            if path.is_complete { 0.0 } else { end.distance(post) }
        };
        // A post may be out of reach whatever the gates do, as a flier's is.
        let short = shortfall(gated);
        short > 0.0 && short > shortfall(open) + agent.capsule.radius
    }
}
