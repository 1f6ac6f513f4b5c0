//! Where a player should go next, and how many foes are left.

use glam::Vec3;

use super::spawning;
use super::steps::is_ripe;
use crate::content::character::Role;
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
        let me = fighters.get(player).filter(|_| !is_over && !level.practice)?;
        let step = level.plot[..level.step_count].get(progress.steps_run);
        let step =
            step.filter(|step| is_ripe(self, &step.when, progress.waits[progress.steps_run]));
        let place = step.and_then(|PlotStep { when, .. }| {
            let lying = progress.pickups.iter().find(|lying| Some(lying.kind) == when.taken);
            let wanted = when.taken.filter(|&kind| !progress.has_taken(kind));
            let bearer = wanted.and_then(|kind| {
                fighters
                    .iter()
                    .find(|seen| seen.identity.drops == Some(kind) && seen.vitals.is_alive())
            });
            let bearer = bearer.map(|seen| seen.body.now.position);
            lying.map(|lying| lying.position).or(bearer).or(when.reach.map(|area| area.centre))
        });
        let (range, around) = (me.character.movement.lock_range.0, self.aim_context().around);
        if place.is_some() || targeting::foes_in_sight(&me, range, around).next().is_some() {
            return place;
        }
        let foes = self.grid.proxies.iter().filter(|proxy| proxy.is_foe_of(me.identity.faction));
        let distance = |place: &Vec3| place.distance(me.body.now.position);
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
        let Some(me) = self.identity_of(self.lead_player()) else { return 0 };
        let fights = |own: &Identity| {
            self.content
                .characters
                .get(own.character)
                .is_some_and(|character| character.role != Role::Prop)
        };
        let is_foe = |(other, vitals): &(&Identity, &Vitals)| {
            other.faction.opposes(me.faction) && vitals.is_alive() && fights(other)
        };
        if fights(&me) { fighters.iter().filter(is_foe).count() as u32 } else { 0 }
    }
}
