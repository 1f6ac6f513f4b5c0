//! Projectiles, stepped by eighths of a second so that the numbers are round.

mod contact;
mod flight;
mod harm;
mod payloads;
mod storage;

use glam::{Quat, Vec3};

use super::lab::{Game, Lab};
use crate::sim::combat::damage;
use crate::sim::projectiles::{Launch, ProjectileSource, launch};
use crate::sim::{AimTarget, EventKind, projectiles};

/// Flights are a metre above the floor, level with the middle of the posts.
const UP: Vec3 = Vec3::Y;
const POST: &str = "model = 'rig.gltf'\nhealth = 10000\nbody = { radius = 0.5, height = 2 }\nai.enabled = false\npain.enabled = false\n";

/// The hero, who stands aside, launches `shot` among posts.
struct Range {
    lab: Lab,
    origin: Vec3,
    /// Where the newest projectile was on each tick.
    path: Vec<Vec3>,
}

fn game(shot: &str, post: &str, posts: usize) -> Game {
    let game = Game::new("").with_foes(&vec![[20.0, 20.0]; posts]);
    game.write("data/projectiles/_base.toml", "radius = 0.25\nlife = 100\ndamage.crit_chance = 0");
    game.write("data/characters/_post.toml", POST);
    game.write("data/characters/foe.toml", format!("extends = '_post'\n{post}"));
    game.with("projectiles/shot", shot)
}

impl Range {
    fn new(shot: &str, posts: &[[f32; 3]]) -> Self {
        Self::of(&game(shot, "", posts.len()), Vec3::ZERO, posts)
    }

    fn of(game: &Game, origin: Vec3, posts: &[[f32; 3]]) -> Self {
        let mut lab = game.start();
        lab.place(0, [-25.0, 0.0, 25.0]);
        for (post, place) in (1..).zip(posts) {
            lab.place(post, (origin + Vec3::from(*place)).into());
        }
        Self { lab, origin: origin + UP, path: Vec::new() }
    }

    fn launch_at(&mut self, aim: AimTarget, turn: f32) -> bool {
        let (kind, hero) = (self.lab.sim.content.names.find("shot").unwrap(), self.lab.id_of(0));
        let source = ProjectileSource::of(crate::sim::combat::attack::Instigator {
            fighter: Some(hero),
            ..Default::default()
        });
        let request = Launch::new(
            kind,
            self.lab.with_fighter(0, |hero| hero.identity.faction),
            self.origin,
            aim,
            source,
        );
        launch(&mut self.lab.sim, Launch { turn: glam::Vec2::X * turn.to_radians(), ..request })
    }

    fn fire(&mut self, to: [f32; 3]) -> &mut Self {
        assert!(self.launch_at(AimTarget::at(self.origin + Vec3::from(to)), 0.0));
        self
    }

    fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            let Lab { sim, log, .. } = &mut self.lab;
            sim.report.clear();
            sim.state.tick += 1;
            projectiles::advance(sim, 0.125);
            let mut flights = sim.state.world.query::<&projectiles::components::Flight>();
            self.path.extend(
                flights
                    .iter()
                    .max_by_key(|flight| flight.serial)
                    .map(|flight| flight.position - self.origin),
            );
            drop(flights);
            damage::run(sim);
            projectiles::spawns::run(sim);
            log.extend(sim.report.events.iter().map(|event| (sim.tick() - 1, event.clone())));
        }
        self
    }

    fn rotation(&self) -> Quat {
        let mut rotation = Quat::NAN;
        self.lab.sim.for_each_projectile(|projectile| rotation = projectile.rotations[1]);
        rotation
    }

    fn hit_ticks(&self) -> Vec<u32> {
        self.lab.ticks_of("hit")
    }

    fn amounts(&self) -> Vec<i32> {
        self.lab.hits().iter().map(|hit| hit.2).collect()
    }
}

const SPARK: &str = "fx = 'spark.fx'";

fn with_spark(shot: &str, posts: usize) -> Game {
    let game = game(shot, "", posts);
    game.write("data/fx/spark.fx", "FxInfo\nLifeSpan 1\nEnd\n");
    game
}

fn cues(range: &Range) -> Vec<(u32, String)> {
    let cue = |(tick, event): &(u32, crate::sim::Event)| match &event.kind {
        EventKind::ProjectileCue(cue) => Some((*tick, format!("{:?}", cue.moment))),
        _ => None,
    };
    range.lab.log.iter().filter_map(cue).collect()
}

const ZONED: &str = "zones.head = { scale = 2, volumes = [{ from = 'head', radius = 0.15 }] }\nzones.body.volumes = [{ from = 'core', radius = 0.2 }]\n";
