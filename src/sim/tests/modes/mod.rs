//! Sprinting, ladders, ledges, flight and teleports, on a stick figure that has no clips for them.

mod climbing;
mod demo;
mod flying;
mod journeys;
mod random;
mod sprinting;
mod teleports;

use glam::Vec2;

use super::lab::{Game, Lab};
use crate::content::character::ModeKind;
use crate::content::damage::Damage;
use crate::content::rulebook::Trigger;
use crate::physics::solids::thickness_around;
use crate::sim::EventKind;

const FLOOR: &str = "{ box = [40, 1, 40], position = [0, -1, 0] }";
/// Its near face is at z = 3, and its top at y = 5.
const TOWER: &str = "{ box = [6, 5, 6], position = [0, 0, 6] }";
const LADDER: &str = "ladders = [{ position = [0, 0, 2.9], yaw = 180, height = 5 }]";

const MOVES: &str = "
[moves.cut]
clip = 'wave'
input = 'primary'
timeline = [{ from = 1, to = 12, strike = true }]
[moves.jump]
clip = 'short'
input = 'jump'
timeline = [{ at = 1, leap = 7.4 }, { walk = 1 }]
[moves.pain]
clip = 'short'
[moves.knockdown]
clip = 'still'
[moves.death]
clip = 'short'
";

/// `hero` is laid over a body of human size, and `rest` is the rest of the level's file.
fn game(hero: &str, pieces: &str, rest: &str) -> Game {
    let game = Game::new(MOVES).with("characters/hero", &format!("body.radius = 0.4\n{hero}"));
    let player = if rest.contains("player.") { "" } else { "player = {}\n" };
    game.write("data/levels/room.toml", format!("{player}pieces = [{pieces}]\n{rest}"));
    game
}

/// The first problem that loading reports.
fn problem(game: &Game) -> String {
    let loaded = game.try_load(Default::default());
    loaded.problems.first().map(ToString::to_string).unwrap_or_default()
}

fn melee() -> Damage {
    Damage { amount: 10.0, melee: true, ..Damage::default() }
}

impl Lab {
    /// Tilts the stick along Z.
    fn push(&mut self, forward: f32) -> &mut Self {
        self.intent.set_stick(Vec2::new(0.0, forward));
        self
    }

    pub(super) fn mode(&self, fighter: u32) -> &'static str {
        self.with_fighter(fighter, |found| found.modes.kind().map_or("", ModeKind::name))
    }

    /// Runs until the hero's mode is this one.
    #[track_caller]
    fn until_mode(&mut self, mode: &str) -> &mut Self {
        for _ in 0..600 {
            if self.run(1).mode(0) == mode {
                return self;
            }
        }
        panic!("the mode is `{}` and not `{mode}`, at {}", self.mode(0), self.position(0));
    }

    /// A fighter's events so far, such as "+ladder -ladder".
    fn mode_events(&self, fighter: u32) -> String {
        let own = self.log.iter().filter(|(_, event)| event.fighter.serial == fighter);
        let signed = own.filter_map(|(_, event)| {
            let EventKind::Rule(event) = event.kind else { return None };
            let sign = match event.trigger {
                Trigger::ModeStarted => '+',
                Trigger::ModeEnded => '-',
                _ => return None,
            };
            Some(format!("{sign}{}", self.sim.content.name(event.name)))
        });
        signed.collect::<Vec<_>>().join(" ")
    }

    /// Whether a fighter is in no wall, be it hollow or not.
    pub(super) fn fits(&self, fighter: u32) -> bool {
        self.with_fighter(fighter, |found| {
            let overlap =
                found.controller(self.sim.collision()).deepest_penetration(found.body.now.position);
            overlap.is_none_or(|push| push.length() < 0.05)
                && thickness_around(self.sim.collision(), found.chest()).is_none()
        })
    }

    fn speed(&self) -> f32 {
        self.with_fighter(0, |hero| hero.body.velocity.with_y(0.0).length())
    }
}
