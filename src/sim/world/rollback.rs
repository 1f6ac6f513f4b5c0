//! What a network client needs of a fight, besides snapshots: to take one from a stranger, to run it
//! on guessed input, and to show it smoothly.

use std::sync::Arc;

use serde_json::{Value, json};

use super::fighter::Identity;
use super::players::MAX_PLAYERS;
use super::snapshot::DamagedSnapshot;
use super::state::State;
use crate::content::{Content, catch_panic};
use crate::sim::movement::body::Body;
use crate::sim::{FighterId, Intent, Placement, Report, Setup, Sim, projectiles};

/// No fighter is further than this many metres from the origin, or faster in metres a second.
const MAX_MAGNITUDE: f32 = 1e6;

impl Sim {
    /// The fight whose state another machine has written. It is checked, and tried for a tick.
    pub fn from_untrusted(content: Arc<Content>, bytes: &[u8]) -> Result<Self, DamagedSnapshot> {
        let read = || {
            let mut sim =
                Self::from_state(content.clone(), State::empty(Setup::of(content.start), 0));
            sim.read_state_if(bytes, State::is_consistent).ok()?;
            sim.fork().step([]);
            Some(sim)
        };
        catch_panic(read).flatten().ok_or(DamagedSnapshot)
    }

    /// Runs a tick on input that may turn out wrong. The fight neither ends nor changes level on it.
    pub fn predict(&mut self, intents: impl IntoIterator<Item = Intent>) {
        self.is_predicting = true;
        self.step(intents);
        self.is_predicting = false;
    }

    /// For a client to say which events are new to whoever is watching.
    pub fn report_mut(&mut self) -> &mut Report {
        &mut self.report
    }

    /// Where a fighter is on the last tick and on this one. Put them back before the next step.
    pub fn placements_mut(&mut self, id: FighterId) -> Option<[&mut Placement; 2]> {
        let Body { last, now, .. } = self.state.world.query_one_mut::<&mut Body>(id.entity).ok()?;
        Some([last, now])
    }

    /// All that the state hash covers, for people to compare.
    pub fn describe(&self) -> Value {
        let components = |entity| Value::from_iter(self.state.inspect(entity));
        let fighters = self.state.order.iter().map(|id| components(id.entity));
        let projectiles =
            projectiles::in_launch_order(&self.state.world).into_iter().map(components);
        json!({
            "fighters": Value::from_iter(fighters),
            "projectiles": Value::from_iter(projectiles),
            "state": serde_json::to_value(&self.state).ok(),
        })
    }
}

impl State {
    /// Whether its parts agree with each other and with the game's definitions.
    fn is_consistent(&self, content: &Content) -> bool {
        let level = content.level(self.setup.level);
        let is_whole = |id: &FighterId| {
            let mut query = self.world.query_one::<(&Identity, &Body)>(id.entity);
            query.get().is_ok_and(|(identity, body)| {
                let vectors =
                    [body.now.position, body.last.position, body.velocity, body.knockback];
                identity.serial == id.serial
                    && content.characters.get(identity.character).is_some()
                    && vectors.iter().all(|vector| vector.length() < MAX_MAGNITUDE)
            })
        };
        let mut present = self.players.iter().filter(|player| player.is_present());
        (1..=MAX_PLAYERS).contains(&self.players.len())
            && self.players.len() == self.setup.player_count
            && self.progress.movers.len() == level.movers.len()
            && self.progress.waits.len() == level.plot.len()
            && self.order.is_sorted_by(|a, b| a.serial < b.serial)
            && self.order.iter().all(is_whole)
            && present.all(|player| self.find(player.fighter.serial) == Some(player.fighter))
    }
}
