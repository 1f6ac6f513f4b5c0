//! Rules of one's own.

use serde::Serialize;

use super::{Error, FighterId, World};
use crate::content::level::Faction;
use crate::sim::{Command, Extension, Side, Sim};

/// A rule of your own, which runs at the end of every tick.
///
/// The value is the system's whole state. Snapshots and rewinding clone it, and the state hash
/// serialises it. For replays to repeat, it must depend on nothing else: no clock, no shared
/// cell, and no hash map's order.
pub trait System: Clone + Serialize + Send + Sync + 'static {
    /// `world` has all the events of the tick.
    fn run(&mut self, world: World<'_>, commands: &mut Commands<'_>);
}

/// The changes that a [`System`] asks for. They are made on the next tick, in the order given, and
/// one for a fighter that is dead or gone by then does nothing.
pub struct Commands<'a> {
    sim: &'a Sim,
    orders: &'a mut Vec<Command>,
}

impl Commands<'_> {
    /// Takes health by a hit from nobody, which no guard or resistance lessens.
    pub fn hurt(&mut self, fighter: FighterId, amount: u32) {
        self.orders.push(Command::Hurt { fighter: fighter.0, amount });
    }

    /// Gives health back, up to the fighter's full health.
    pub fn heal(&mut self, fighter: FighterId, amount: u32) {
        self.orders.push(Command::Heal { fighter: fighter.0, amount });
    }

    /// Starts one of the fighter's moves at no cost, whatever it is doing. It casts no skill.
    pub fn start_move(&mut self, fighter: FighterId, name: &str) -> Result<(), Error> {
        let (fighters, content) = (self.sim.fighters(), self.sim.content());
        if let Some(seen) = fighters.iter().find(|seen| seen.id.serial == fighter.0) {
            let action = content.find("move", &seen.moveset.moves, name).map_err(Error)?;
            self.orders.push(Command::StartMove { fighter: fighter.0, action });
        }
        Ok(())
    }

    /// Adds a fighter that thinks for itself. `faction` is one that a level of the game has,
    /// such as `"player"` or `"enemy"`. `yaw` is in degrees.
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
        self.orders.push(Command::Spawn {
            character,
            side: Side::Faction(faction),
            has_ai: true,
            position: position.into(),
            yaw: Some(yaw.to_radians()),
        });
        Ok(())
    }
}

pub(super) struct Added<S>(pub S);

impl<S: System> Extension for Added<S> {
    fn run(&mut self, sim: &Sim, orders: &mut Vec<Command>) {
        self.0.run(World(sim), &mut Commands { sim, orders });
    }

    fn copy(&self) -> Box<dyn Extension> {
        Box::new(Self(self.0.clone()))
    }

    fn encode(&self) -> Vec<u8> {
        // Postcard refuses a flattened struct, and JSON a map whose keys are not text.
        let compact = postcard::to_extend(&self.0, Vec::new());
        compact.or_else(|_| serde_json::to_vec(&self.0)).unwrap_or_default()
    }
}
