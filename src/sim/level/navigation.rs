//! The level's collision and navigation as the movers now leave them, and where things may be put
//! down so that they can be reached.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use glam::Vec3;

use super::movers;
use super::spawning::LevelGroup;
use crate::content::character::CharacterRole;
use crate::content::level::{MoverBody, Spawn, SpawnGroup};
use crate::math::{Bounds, FloatOps};
use crate::physics::CollisionWorld;
use crate::physics::controller::CharacterController;
use crate::physics::navmesh::{Agent, Goal, Layout, SearchLimit, Traversal};
use crate::sim::Sim;
use crate::sim::world::grid::CROWD_SIZE;

/// The number of random points that are tried before a fighter is put at its group's anchor.
const SCATTER_ATTEMPTS: usize = 12;
/// A point of a spawn area must be this near the rest of it by foot.
const SCATTER_SEARCH: SearchLimit = SearchLimit { polygons: 4_000, tiles: 32 };
/// Metres above or below a group's position within which ground counts as being in its area.
const AREA_HEIGHT: f32 = 2.0;
/// The ground is prepared for this many metres round a crowd, and for this many kinds of body.
const PREPARED_MARGIN: f32 = 10.0;
const MAX_PREPARED_BODIES: usize = 4;
/// A crowd with more square metres than this for each fighter will not walk on most of them.
const MAX_PREPARED_AREA: f32 = 20.0;

/// What follows from the level and its movers' states. Nothing in it is state.
#[derive(Default)]
pub struct NavigationCache {
    layout: OnceLock<Layout>,
    best_layout: OnceLock<Layout>,
    /// By spawn group.
    anchors: Mutex<HashMap<u32, Vec3>>,
}

impl NavigationCache {
    pub(super) fn forget_layout(&mut self) {
        self.layout.take();
    }
}

impl Sim {
    pub fn collision(&self) -> &CollisionWorld {
        &self.collision
    }

    /// Must follow any change of the level, and any replacement of its movers' states.
    pub(in crate::sim) fn rebuild_collision(&mut self) {
        self.collision = movers::collision_world(self.level(), &self.progress().movers);
        self.navigation = NavigationCache::default();
    }

    /// A mover that is under way counts as a platform, which fighters wait for.
    pub fn layout(&self) -> &Layout {
        let is_shut = |index: usize| {
            let (mover, state) = (&self.level().movers[index], &self.progress().movers[index]);
            (state.is_parked(mover) || matches!(mover.body, MoverBody::Gate { .. }))
                .then_some(state.is_shut)
        };
        self.navigation.layout.get_or_init(|| self.level().layout(is_shut))
    }

    pub(in crate::sim) fn best_layout(&self) -> &Layout {
        self.navigation.best_layout.get_or_init(|| self.level().best_layout())
    }

    /// Prepares the ground that a crowd stands on, so that its first seconds have no long ticks. It
    /// cannot change the fight.
    pub(super) fn prepare_for_crowd(&self) {
        let (count, fighters) = (self.state.order.len(), self.fighters());
        let Some(player) = self.player_agent().filter(|_| count > CROWD_SIZE) else { return };
        let bounds = Bounds::from_points(fighters.iter().map(|fighter| fighter.body.now.position))
            .expanded(Vec3::splat(PREPARED_MARGIN));
        if bounds.size().x * bounds.size().z > count as f32 * MAX_PREPARED_AREA {
            return;
        }
        self.collision.prepare(bounds, player.capsule);
        let walkers = fighters
            .iter()
            .filter(|it| it.character.behaviour.is_enabled && !it.identity.is_player);
        let mut agents = Vec::new();
        for agent in walkers.map(|it| it.character.agent(it.moveset, &self.content.rules)) {
            if agents.len() < MAX_PREPARED_BODIES && !agents.contains(&agent) {
                agents.push(agent);
                if !self.collision.prepare(bounds, agent.capsule) {
                    self.level().terrain.navigate(agent, self.layout()).prepare(bounds);
                }
            }
        }
    }

    /// The first player's body.
    pub fn player_agent(&self) -> Option<Agent> {
        let character = self.content.characters.get(self.setup().character_of(0, &self.content))?;
        Some(character.agent(character.moveset(None), &self.content.rules))
    }

    /// Whether a player can get from one point to within some metres of another.
    pub(in crate::sim) fn can_reach(
        &self,
        layout: &Layout,
        from: Vec3,
        to: Vec3,
        within: f32,
    ) -> bool {
        let Some(agent) = self.player_agent() else { return false };
        let (radius, height) = (agent.capsule.radius, agent.capsule.height);
        let half_size = Vec3::splat(within * 0.7).max(Vec3::Y * height / 2.0);
        self.collision.is_open_ground([from, to], radius, agent.capsule, half_size.y)
            || self
                .level()
                .terrain
                .navigate(agent, layout)
                .find_path(from, Goal { centre: to, half_size }, SearchLimit::PLAY)
                .is_complete
    }

    /// A random spawn point in a group's area, on ground that the fighter can walk away from.
    pub(super) fn scatter(&self, group: &LevelGroup, random: &mut fastrand::Rng) -> Spawn {
        let SpawnGroup { area, spawn, character, .. } = *group.definition;
        let mut random_offset = || {
            let [x, z] = area.to_array().map(|metres| metres * (random.f32() - 0.5));
            Vec3::new(x, 0.0, z)
        };
        let first = random_offset();
        let character = self.content.characters.get(character).filter(|_| first != Vec3::ZERO);
        let (Some(character), Some(player)) = (character, self.player_agent()) else {
            return spawn;
        };
        let own = character.agent(character.moveset(None), &self.content.rules);
        let walks = character.role != CharacterRole::Prop && !character.body.fixed;
        let controller = CharacterController { capsule: own.capsule, collision: &self.collision };
        // A group that is placed in the air falls in from that height.
        let fixed = CollisionWorld::new(self.collision.level.clone());
        let ground =
            fixed.ground_below(spawn.position + Vec3::Y * 0.3, f32::MAX).unwrap_or(spawn.position);
        let fall = Some(spawn.position.y - ground.y).filter(|&fall| fall > own.capsule.climb());
        let anchor = self.anchor(group, player, &fixed, ground);
        let offsets = std::iter::once(first).chain(std::iter::repeat_with(random_offset));
        let position = offsets.take(SCATTER_ATTEMPTS).find_map(|offset| {
            let position =
                self.ground_joined_to(anchor, ground + offset, if walks { own } else { player })?;
            (!controller.is_blocked_at(position)).then_some(position)
        });
        Spawn { position: position.unwrap_or(anchor) + Vec3::Y * fall.unwrap_or(0.0), ..spawn }
    }

    /// The point that all of a group must be able to walk to: the nearest to its centre that the
    /// player can get to. If none is in its area, the group is meant to be out of reach, as archers
    /// on a tower are. It is cached, so it must not depend on where the movers are.
    fn anchor(
        &self,
        group: &LevelGroup,
        player: Agent,
        fixed: &CollisionWorld,
        centre: Vec3,
    ) -> Vec3 {
        let mut anchors = self.navigation.anchors.lock().unwrap_or_else(PoisonError::into_inner);
        *anchors.entry(group.index).or_insert_with(|| {
            let (start, capsule) = (self.level().player.position, player.capsule);
            if fixed.is_open_ground([centre, start], capsule.radius, capsule, capsule.height) {
                return centre;
            }
            let goal = Goal { centre, half_size: Vec3::splat(0.01).with_y(capsule.height / 2.0) };
            let path = self.level().terrain.navigate(player, self.best_layout()).find_path(
                start,
                goal,
                SearchLimit::PLAY,
            );
            let area = group.definition.area / 2.0 + capsule.radius;
            let is_in_area = |end: &Vec3| {
                (*end - centre).abs().cmple(Vec3::new(area.x, AREA_HEIGHT, area.y)).all()
            };
            let end = path.waypoints.last().map(|end| end.position).filter(|_| !path.is_complete);
            end.filter(is_in_area)
                .and_then(|end| exact_ground(fixed, end, player))
                .unwrap_or(centre)
        })
    }

    /// The ground above or below a point, if a body can walk from there to the anchor.
    fn ground_joined_to(&self, anchor: Vec3, point: Vec3, agent: Agent) -> Option<Vec3> {
        let capsule = agent.capsule;
        if (point.y - anchor.y).abs() < 0.05
            && let Some(gap) = self.collision.open_ground_at(anchor, point, capsule.radius, capsule)
        {
            let near = point
                .y
                .at_least(gap.start - capsule.height / 4.0)
                .at_most(gap.start + capsule.height / 4.0);
            return exact_ground(&self.collision, point.with_y(near), agent);
        }
        let mut query = self.level().terrain.navigate(agent, self.best_layout());
        let (from, to) = (query.locate(point, 0.01)?, query.locate(anchor, 1.0 + capsule.radius)?);
        let is_joined = query.is_straight_walk(from, to, true) || {
            let path = query.find_path_to_point(from.point, anchor, SCATTER_SEARCH);
            path.is_complete
                && path.waypoints.iter().all(|waypoint| waypoint.traversal == Traversal::Walk)
        };
        // On a hillside the ground may rise as far as the point is from the middle.
        let max_rise = AREA_HEIGHT.at_least(point.distance(anchor));
        (is_joined && (from.point.y - point.y).abs() <= max_rise)
            .then(|| exact_ground(&self.collision, from.point, agent))?
    }
}

/// The navmesh's heights are only near the ground's.
fn exact_ground(collision: &CollisionWorld, point: Vec3, agent: Agent) -> Option<Vec3> {
    let slack = agent.capsule.height / 2.0;
    collision.ground_below(point + Vec3::Y * slack, 2.0 * slack)
}
