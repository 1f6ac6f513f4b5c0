//! The links that ladders make. They are found for each query, because tiles are shared by levels
//! that differ in their ladders.

use std::sync::Arc;

use glam::{IVec2, Vec3Swizzles};

use super::Traversal;
use super::query::{Link, NavQuery, PolygonId};
use crate::physics::controller::CharacterController;

/// The ends of a ladder are within this many metres of it, and this many of the body's radii.
const END_MARGIN: (f32, f32) = (1.5, 3.0);

/// Each with the polygon that it starts from.
pub type LadderLinks = Arc<[(PolygonId, Link)]>;

impl NavQuery<'_> {
    /// The climbs up or down from a polygon.
    pub fn climbs(&mut self, id: PolygonId) -> Vec<Link> {
        if !self.navmesh.agent.climbs_ladders || self.layout.ladders.is_empty() {
            return Vec::new();
        }
        if !self.ladders.contains_key(&id.tile) {
            let found = self.find_climbs(id.tile).into();
            self.ladders.insert(id.tile, found);
        }
        let links = self.ladders[&id.tile].iter();
        links.filter(|(from, _)| *from == id).map(|&(_, link)| link).collect()
    }

    fn find_climbs(&mut self, position: IVec2) -> Vec<(PolygonId, Link)> {
        let (agent, tile, layout) = (self.navmesh.agent, self.tile(position), self.layout);
        let controller = CharacterController { capsule: agent.capsule, collision: &tile.collision };
        let middle = (position.as_vec2() + 0.5) * agent.tile_size();
        let range = agent.tile_size() / 2.0 + END_MARGIN.0 + END_MARGIN.1 * agent.capsule.radius;
        let mut found = Vec::new();
        for ladder in &layout.ladders {
            let is_near = (ladder.foot.xz() - middle).abs().max_element() <= range;
            let Some(ends) = is_near.then(|| controller.ladder_ends(ladder)).flatten() else {
                continue;
            };
            let [Some(base), Some(top)] = ends.map(|end| self.locate_standing(end)) else {
                continue;
            };
            for (from, to, is_up) in [(base, top, true), (top, base, false)] {
                let link = Link { from: from.point, to, traversal: Traversal::Ladder { is_up } };
                found.push((from.polygon, link));
            }
        }
        found
    }
}
