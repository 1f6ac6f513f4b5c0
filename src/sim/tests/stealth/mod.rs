//! Senses, alert, patrols and followers.

mod following;
mod generated;
mod mistakes;
mod patrols;
mod senses;

use super::lab::{Game, Lab};
use crate::content::character::AlertState;
use crate::content::rulebook::Trigger;
use crate::sim::{EventKind, Setup, Sim};

const MOVES: &str = "
    moves.jab = { clip = 'swing', input = 'primary', timeline = [{ from = 1, to = 8, strike.amount = 1 }] }
    moves.stab = { clip = 'swing', input = 'secondary', timeline = [{ from = 1, to = 8, strike.amount = 5000 }] }
    moves.hop = { clip = 'short', input = 'jump', root_motion = false, timeline = [{ at = 1, leap = 7 }] }
    moves.pain = { clip = 'dash', root_motion = false }
    moves.peer.clip = 'still'
    moves.shout.clip = 'still'";

/// A `foe` in the room, whose wall is at Z = -10. Its `[ai]` has these lines, and it sees 12 m and 100
/// degrees. A `friend` follows, and a `grunt` has no awareness. Nobody wins or loses.
pub fn game(ai: &str, level: &str) -> Game {
    let game = Game::new(MOVES);
    let plain = "leash = 1000, pause = [0.1, 0.1], attacks = [{ move = 'jab', range = [0, 1] }]";
    let base = game.read("data/characters/_base.toml");
    game.write(
        "data/characters/_base.toml",
        base.replace("sight = 0, leash = 0, attacks = []", plain),
    );
    let never = "[[triggers]]\nwhen.after = 9999\nend = 'won'";
    game.write(
        "data/levels/room.toml",
        format!("model = 'room.gltf'\nplayer = {{}}\n{level}\n{never}"),
    );
    game.with("characters/hero", "locomotion.crouch_idle = 'still'")
        .with("characters/foe", &format!("[ai]\nsight = 12\nfield_of_view = 100\n{ai}"))
        .with("characters/friend", "locomotion.crouch_idle = 'still'\nai.follow = true")
        .with("characters/grunt", "ai.sight = 1")
}

/// The foe stands at Z = 10, and faces the hero at a yaw of 180.
pub fn sentry(ai: &str, yaw: i32) -> Game {
    game(ai, &format!("fighters = [{{ character = 'foe', position = [0, 0, 10], yaw = {yaw} }}]"))
}

impl Lab {
    fn alert_state(&self, fighter: u32) -> AlertState {
        self.with_fighter(fighter, |found| found.alert().state)
    }

    fn alert_level(&self, fighter: u32) -> f32 {
        self.with_fighter(fighter, |found| found.alert().level)
    }

    /// Each state that the fighter has entered.
    fn alert_states(&self, fighter: u32) -> Vec<&str> {
        let events = self.log.iter().filter(|(_, event)| event.fighter.serial == fighter);
        let states = events.filter_map(|(_, event)| match event.kind {
            EventKind::Rule(change) if change.trigger == Trigger::AlertChanged => {
                Some(self.sim.content.name(change.name))
            }
            _ => None,
        });
        states.collect()
    }

    /// Runs until something holds, and returns the ticks that took.
    #[track_caller]
    fn until(&mut self, limit: u32, holds: impl Fn(&Self) -> bool) -> u32 {
        let ticks = (1..=limit).find(|_| holds(self.run(1)));
        let (state, position) = (self.alert_state(1), self.position(1));
        ticks.unwrap_or_else(|| panic!("after {limit} ticks it is {state:?} at {position}"))
    }

    fn with_players(mut self, player_count: usize) -> Self {
        let setup = Setup { player_count, ..self.sim.setup().clone() };
        self.sim = Sim::new(self.sim.content().clone(), setup).unwrap();
        self
    }
}
