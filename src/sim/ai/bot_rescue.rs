//! How the bot helps a fallen player up.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::Perception;
use crate::sim::Fallen;
use crate::sim::world::timer::Timer;

/// The ticks for which it tries to get to a fallen player, and for which it then leaves that be.
const PATIENCE: u32 = 900;
/// On its way, it fights any foe that is within this many metres.
const DANGER_RANGE: f32 = 2.5;
/// Only this many of a party go, so that the rest keep the foes busy.
const MAX_RESCUERS: usize = 2;
/// It stops within this fraction of the distance from which it can help.
const CLOSE: f32 = 0.7;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Rescue {
    ticks: u32,
    rest: Timer,
}

impl Rescue {
    /// Where to go, or to stay, in order to help somebody up.
    pub fn destination(&mut self, perception: &Perception) -> Option<Vec3> {
        let (sim, fighter, position) = (perception.sim, &perception.fighter, perception.position());
        let distance = |fallen: &Fallen| fallen.position.distance(position);
        let nearest = (sim.fallen())
            .filter(|fallen| sim.can_revive(fighter.id, fallen) && is_its_task(perception, fallen))
            .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        let Some(fallen) = nearest.filter(|_| self.rest.is_finished(perception.tick)) else {
            self.ticks = 0;
            return None;
        };
        let faction = fighter.identity.faction;
        let mut foes = perception.spatial.grid.foes_within(position, DANGER_RANGE, faction);
        if foes.any(|foe| foe.is_foe_of(faction)) {
            return None;
        }
        if sim.is_beside(fighter, &fallen)
            && distance(&fallen) < sim.level().party.revive.radius * CLOSE
        {
            self.ticks = 0;
            return Some(position);
        }
        self.ticks += 1;
        if self.ticks > PATIENCE {
            *self = Self { ticks: 0, rest: Timer::start(perception.tick, 2 * PATIENCE) };
        }
        Some(fallen.position)
    }
}

fn is_its_task(perception: &Perception, fallen: &Fallen) -> bool {
    let (sim, own) = (perception.sim, fallen.position.distance(perception.position()));
    let nearer = sim.living_players().filter(|player| {
        player.faction == perception.fighter.identity.faction
            && sim.position_of(player).distance(fallen.position) < own
    });
    nearer.count() < MAX_RESCUERS
}
