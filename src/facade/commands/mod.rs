//! The changes that a program can ask for. Each gives the command that the rules' action does.

mod fighters;
mod holdings;
mod level;
#[cfg(test)]
mod tests;

use glam::Vec3;

use super::error::{Error, ErrorKind};
use super::{FighterId, World};
use crate::content::Id;
use crate::content::level::Faction;
use crate::content::rulebook::{MAX_COUNT, NameKind};
use crate::sim::{self, Command, Sim};

/// The bound on positions, angles, speeds and times.
const MAX_MEASURE: f32 = 1e6;
const NOBODY: u32 = sim::FighterId::NOBODY.serial;

/// The changes that a [`System`](super::System) requests. They are applied on the next tick, in
/// order. A command for a fighter that is despawned by then does nothing, and most do nothing to
/// the dead.
pub struct Commands<'a> {
    pub(super) sim: &'a Sim,
    pub(super) queue: &'a mut Vec<Command>,
}

impl Commands<'_> {
    fn id<T>(&self, kind: NameKind, name: &str) -> Result<Id<T>, Error> {
        World(self.sim).id(kind, name)
    }

    fn faction(&self, name: &str) -> Result<Faction, Error> {
        let content = self.sim.content();
        let of_rule = || self.id(NameKind::Faction, name).map(|id| content.rulebook.faction(id));
        Faction::find(content, name).or_else(|_| of_rule())
    }

    /// The player on whose behalf the level is changed.
    fn player(&self) -> FighterId {
        World(self.sim).player()
    }

    fn push(&mut self, command: Command) -> Result<(), Error> {
        self.queue.push(command);
        Ok(())
    }
}

/// NaN is never within a limit.
fn within(limit: f32, what: &str, number: f32) -> Result<f32, Error> {
    let message = || format!("{what} of {number} is out of range; keep it within ±{limit}");
    (number.abs() <= limit)
        .then_some(number)
        .ok_or_else(|| ErrorKind::InvalidValue.because(message()))
}

fn count(number: f32) -> Result<f32, Error> {
    within(MAX_COUNT, "an amount", number)
}

fn radians(degrees: f32) -> Result<f32, Error> {
    within(MAX_MEASURE, "a yaw", degrees).map(f32::to_radians)
}

fn vector(parts: [f32; 3]) -> Result<Vec3, Error> {
    let [x, y, z] = parts.map(|part| within(MAX_MEASURE, "a coordinate", part));
    Ok(Vec3::new(x?, y?, z?))
}
