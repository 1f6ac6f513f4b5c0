//! Custom game rules, written in Rust.

use serde::Serialize;

use super::{Error, FighterId, World};
use crate::content::level::Faction;
use crate::sim::{Command, Extension, Side, Sim};

/// A rule of your own, which runs at the end of every tick.
///
/// The value is the system's entire state. Snapshots and rewinding clone it, and the state hash
/// serialises it. To keep replays deterministic, it must not depend on anything else, such as a
/// clock, shared mutable state or a hash map's order.
pub trait System: Clone + Serialize + Send + Sync + 'static {
    /// Runs the rule. `world` has all the events of the tick.
    fn run(&mut self, world: World<'_>, commands: &mut Commands<'_>);
}

/// The changes that a [`System`] requests. They are applied on the next tick, in order. A command
/// for a fighter that is dead or despawned by then does nothing.
pub struct Commands<'a> {
    sim: &'a Sim,
    queue: &'a mut Vec<Command>,
}

impl Commands<'_> {
    /// Deals damage that has no attacker, and that no guard or resistance reduces.
    pub fn hurt(&mut self, fighter: FighterId, amount: u32) {
        self.queue.push(Command::Hurt { fighter: fighter.0, amount });
    }

    /// Restores health, up to the fighter's full health.
    pub fn heal(&mut self, fighter: FighterId, amount: u32) {
        self.queue.push(Command::Heal { fighter: fighter.0, amount });
    }

    /// Starts one of the fighter's moves at no cost, whatever it is doing. It casts no skill.
    pub fn start_move(&mut self, fighter: FighterId, name: &str) -> Result<(), Error> {
        let (fighters, content) = (self.sim.fighters(), self.sim.content());
        if let Some(found) = fighters.iter().find(|found| found.id.serial == fighter.0) {
            let action = content.find("move", &found.moveset.moves, name).map_err(Error)?;
            self.queue.push(Command::StartMove { fighter: fighter.0, action });
        }
        Ok(())
    }

    /// Spawns an AI-controlled fighter. `faction` must be one that a level of the game uses, such
    /// as `"player"` or `"enemy"`. `yaw` is in degrees.
    pub fn spawn(
        &mut self,
        character: &str,
        faction: &str,
        position: [f32; 3],
        yaw: f32,
    ) -> Result<(), Error> {
        let content = self.sim.content();
        let character = content.find("character", &content.characters, character).map_err(Error)?;
        let faction = Faction::find(content, faction).map_err(Error)?;
        if !position.iter().chain([&yaw]).all(|number| number.abs() <= 1e6) {
            return Err(Error("a position or yaw is out of range; keep it within ±1000000".into()));
        }
        self.queue.push(Command::Spawn {
            character,
            side: Side::Faction(faction),
            has_ai: true,
            position: position.into(),
            yaw: Some(yaw.to_radians()),
        });
        Ok(())
    }
}

/// Adapts a public [`System`] to the simulation's internal interface.
pub(super) struct SystemExtension<S>(pub S);

impl<S: System> Extension for SystemExtension<S> {
    fn run(&mut self, sim: &Sim, queue: &mut Vec<Command>) {
        self.0.run(World(sim), &mut Commands { sim, queue });
    }

    fn copy(&self) -> Box<dyn Extension> {
        Box::new(Self(self.0.clone()))
    }

    fn encode(&self) -> Vec<u8> {
        // Postcard cannot encode a flattened struct, and JSON cannot encode a map with non-string
        // keys.
        let compact = postcard::to_extend(&self.0, Vec::new());
        compact.or_else(|_| serde_json::to_vec(&self.0)).unwrap_or_default()
    }
}
