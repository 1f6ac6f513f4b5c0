//! Where a player should go next, and how many foes are left.

use glam::Vec3;

use super::spawning;
use super::steps::is_ready;
use crate::content::character::CharacterRole;
use crate::content::level::PlotStep;
use crate::sim::combat::targeting;
use crate::sim::combat::vitals::Vitals;
use crate::sim::world::fighter::Identity;
use crate::sim::{FighterId, Outcome, Sim};

impl Sim {
    /// Where a player should go: to what the next step waits for or, while no foe is in sight, to
    /// the nearest foe.
    pub fn goal(&self, player: FighterId) -> Option<Vec3> {
        let (level, progress, fighters) = (self.level(), self.progress(), self.fighters());
        let is_over = self.outcome() != Outcome::Running || progress.leaving.is_some();
        let fighter_ref = fighters.get(player).filter(|_| !is_over && !level.practice)?;
        let step = level.plot[..level.step_count].get(progress.steps_run);
        let step =
            step.filter(|step| is_ready(self, &step.when, progress.waits[progress.steps_run]));
        let destination = step.and_then(|PlotStep { when, .. }| {
            let placed = progress.pickups.iter().find(|placed| Some(placed.kind) == when.taken);
            let wanted = when.taken.filter(|&kind| !progress.has_taken(kind));
            let carrier = wanted.and_then(|kind| {
                fighters.iter().find(|fighter| {
                    fighter.identity.drops == Some(kind) && fighter.vitals.is_alive()
                })
            });
            let carrier = carrier.map(|fighter| fighter.body.now.position);
            placed.map(|placed| placed.position).or(carrier).or(when.reach.map(|area| area.centre))
        });
        let (range, spatial) =
            (fighter_ref.character.movement.lock_range.0, self.aim_context().spatial);
        if destination.is_some()
            || targeting::foes_in_sight(&fighter_ref, range, spatial).next().is_some()
        {
            return destination;
        }
        let foes =
            self.grid.proxies.iter().filter(|proxy| proxy.is_foe_of(fighter_ref.identity.faction));
        let distance = |destination: &Vec3| destination.distance(fighter_ref.body.now.position);
        foes.map(|proxy| proxy.position).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// The lead player's foes, with those who wait for room to arrive. Props do not count.
    pub fn foes_left(&self) -> u32 {
        let (level, arrivals) = (self.level(), self.progress().arrivals.iter());
        let foes = arrivals.filter(|arrivals| {
            let group = spawning::groups(level).nth(arrivals.group as usize);
            group.is_some_and(|group| group.is_foe(&self.content, level))
        });
        foes.fold(self.foes_present(), |all, arrivals| all.saturating_add(arrivals.count))
    }

    pub(super) fn foes_present(&self) -> u32 {
        let mut fighters = self.state.world.query::<(&Identity, &Vitals)>();
        let lead = self.lead_player();
        let fights = |identity: &Identity| {
            self.content
                .characters
                .get(identity.character)
                .is_some_and(|character| character.role != CharacterRole::Prop)
        };
        let is_foe = |(other, vitals): &(&Identity, &Vitals)| {
            other.faction.opposes(lead.faction) && vitals.is_alive() && fights(other)
        };
        let own = lead.fighter.entity;
        let is_prop = self.state.world.get::<&Identity>(own).is_ok_and(|own| !fights(&own));
        if is_prop { 0 } else { fighters.iter().filter(is_foe).count() as u32 }
    }
}
