//! Builds navmesh tiles ahead of the player, so that a search seldom has to. A tile is a pure
//! function of its triangles, so this cannot change the fight.

use std::collections::HashSet;

use glam::Vec3;

use crate::content::character::CharacterRole;
use crate::content::projectile::PayloadTrigger;
use crate::physics::navmesh::Agent;
use crate::platform::HAS_THREADS;
use crate::session::background::{LayoutStamp, Worker};
use crate::sim::{FighterId, Sim};

/// Metres round the player. Every body gets its near tiles before any gets its far ones.
const RANGES: [f32; 2] = [30.0, 120.0];
/// It starts again once the player has gone this many metres.
const RESTART_DISTANCE: f32 = 15.0;
/// Any further kinds of body build their tiles when they need them.
const MAX_BODIES: usize = 16;

#[derive(Default)]
pub struct TileBuilder {
    worker: Worker<()>,
    started: Option<(LayoutStamp, Vec3)>,
}

impl TileBuilder {
    /// Call this on every frame.
    pub fn update(&mut self, sim: &Sim, viewer: FighterId) {
        let player = sim.fighters().get(viewer).map(|player| player.body.now.position);
        let (stamp, Some(centre)) = (LayoutStamp::of(sim), player) else { return };
        let is_current = |(last, from): &(LayoutStamp, Vec3)| {
            *last == stamp && from.distance(centre) < RESTART_DISTANCE
        };
        if !HAS_THREADS || self.started.as_ref().is_some_and(is_current) {
            return;
        }
        self.started = Some((stamp, centre));
        let (terrain, layout, agents) =
            (sim.level().terrain.clone(), sim.layout().clone(), walking_bodies(sim));
        self.worker.start(move |is_wanted| {
            for range in RANGES {
                for &agent in &agents {
                    terrain.navmesh(agent).prepare(&layout, centre, range, is_wanted);
                }
            }
        });
    }
}

/// The distinct bodies of the player, of the level's fighters, and of whatever can be summoned.
fn walking_bodies(sim: &Sim) -> Vec<Agent> {
    let content = sim.content();
    let summoned = content.projectiles.iter().flat_map(|(_, projectile)| {
        [PayloadTrigger::Birth, PayloadTrigger::Hit, PayloadTrigger::Removal]
            .into_iter()
            .flat_map(|moment| projectile.payload(moment).characters.iter().copied())
    });
    let (mut ids, mut keys) = (HashSet::new(), HashSet::new());
    let characters = sim.level().spawn_groups().map(|group| group.character).chain(summoned);
    let walkers = characters
        .filter(|&id| ids.insert(id))
        .filter_map(|id| content.characters.get(id))
        .filter(|character| character.role != CharacterRole::Prop && !character.body.fixed);
    let agents = walkers.flat_map(|character| {
        character.movesets().map(|moveset| character.agent(moveset, &content.rules))
    });
    let agents = sim.player_agent().into_iter().chain(agents);
    agents.filter(|agent| keys.insert(agent.key())).take(MAX_BODIES).collect()
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;
    use crate::sim::tests::lab::Game;

    #[test]
    fn tiles_are_built_once_for_each_kind_of_walking_body() {
        let game = Game::new("")
            .with("characters/giant", "scale = 2")
            .with("characters/post", "scale = 3\nbody.fixed = true");
        let level = "model = 'room.gltf'\nplayer = {}\nfighters = [{ character = 'post' }]
            [[steps]]\nwhen.after = 9\nspawn = [{ character = 'giant' }, { character = 'giant' }]";
        game.write("data/levels/room.toml", level);
        let sim = game.start().sim;
        let bodies = walking_bodies(&sim);
        assert_eq!(
            bodies.iter().map(|agent| agent.capsule.radius).collect::<Vec<_>>(),
            [0.15, 0.3]
        );

        let (mut builder, start) = (TileBuilder::default(), Instant::now());
        // If every frame started it again, it would never have a result.
        while builder.worker.result().is_none() {
            assert!(start.elapsed() < Duration::from_secs(120));
            std::thread::sleep(Duration::from_millis(5));
            builder.update(&sim, sim.first_player());
        }
    }
}
