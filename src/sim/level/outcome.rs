//! Winning, losing, and going on to the next level.

use super::{checkpoint, spawning};
use crate::content::character::ReactionKind;
use crate::content::level::{Faction, LevelEnding};
use crate::content::{Id, Level};
use crate::sim::moves::state::MoveCause;
use crate::sim::multiplayer::rounds;
use crate::sim::world::fighter::FighterMut;
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::{Event, EventKind, FighterId, Outcome, Setup, Sim, moves};

/// Ticks that the screen takes to fade out between levels, and to fade back in.
pub const FADE_TICKS: u32 = 40;

impl Sim {
    /// How the fight stands for one player. A rival's win is its loss.
    pub fn outcome_for(&self, player: FighterId) -> Outcome {
        let faction = self.slot_of(player).map(|slot| self.players()[slot].faction);
        match self.outcome() {
            Outcome::Won if faction != self.winner() => Outcome::Lost,
            outcome => outcome,
        }
    }

    /// The level that follows this one, if it is won.
    pub fn next_level(&self) -> Option<Id<Level>> {
        let chosen =
            self.state.rules.destination.filter(|&id| self.content.levels.get(id).is_some());
        chosen.or(self.level().next)
    }

    /// The faction that has won, once the outcome is [`Outcome::Won`].
    pub fn winner(&self) -> Option<Faction> {
        self.state.winner
    }
}

pub fn run(sim: &mut Sim) {
    if sim.outcome() == Outcome::Running && sim.state.progress.leaving.is_none() {
        let ending = match sim.level().rounds {
            Some(rules) => rounds::run(sim, rules),
            None => find_ending(sim),
        };
        let Some((ending, faction)) = ending.filter(|_| !sim.is_predicting) else { return };
        if ending == LevelEnding::Won && sim.next_level().is_some() {
            sim.state.progress.leaving = Some(sim.tick());
            return;
        }
        let winner = (ending == LevelEnding::Won).then_some(faction);
        sim.state.winner = winner;
        sim.state.outcome = if winner.is_some() { Outcome::Won } else { Outcome::Lost };
        let present = sim.state.players.iter().filter(|player| player.is_present());
        sim.report.events.extend(present.map(|player| Event {
            fighter: player.fighter,
            kind: if Some(player.faction) == winner { EventKind::Won } else { EventKind::Lost },
        }));
    }
    if sim.outcome() == Outcome::Won {
        (0..sim.players().len()).for_each(|slot| celebrate(sim, slot));
    }
}

/// Starts the next level, or the next round, once the screen has faded out, and returns whether it did.
pub fn travel(sim: &mut Sim) -> bool {
    if sim.is_predicting
        || sim.state.progress.leaving.is_none_or(|since| sim.tick() - since <= FADE_TICKS)
    {
        return false;
    }
    // An edit may have removed `next`.
    sim.state.progress.leaving = None;
    let reset = sim.state.progress.match_state.take_if(|state| state.is_resetting);
    let level = reset.as_ref().map(|_| sim.setup().level).or_else(|| sim.next_level());
    let Some(level) = level else { return false };
    let (world, score) = (checkpoint::earnings(sim).into(), sim.score());
    let setup = Setup { level, checkpoint: None, world, score, ..sim.setup().clone() };
    let Ok(mut next) = Sim::start(sim.content.clone(), setup, sim.tick()) else { return false };
    next.state.extensions = sim.state.extensions.without_commands();
    for (player, before) in next.state.players.iter_mut().zip(sim.players()) {
        player.score = before.score;
    }
    if let Some((last, fresh)) = reset.zip(next.state.progress.match_state.as_mut()) {
        *fresh = last.next_round(fresh);
        // A retry goes back to the start of the match.
        next.state.setup = sim.setup().clone();
    }
    next.watched_rule = sim.watched_rule;
    *sim = next;
    sim.state.progress.arrived = Some(sim.tick());
    let fighter = sim.lead_player().fighter;
    sim.report.events.push(Event { fighter, kind: EventKind::LevelStarted(level) });
    true
}

/// How the level has ended, if it has, and for which faction. With no `end = "won"`, a level is won
/// by clearing it, if it ever has anyone hostile. Rival players count as hostile.
fn find_ending(sim: &Sim) -> Option<(LevelEnding, Faction)> {
    let (level, progress, lead) = (sim.level(), &sim.state.progress, sim.lead_player().faction);
    if sim.living_players().next().is_none() && !sim.is_deserted() {
        return Some((LevelEnding::Lost, lead));
    }
    if sim.is_held() {
        return None;
    }
    let is_cleared = || {
        let has_foes = spawning::groups(level).any(|group| group.is_foe(&sim.content, level))
            || sim.players().iter().any(|it| it.has_fighter() && it.faction.opposes(lead));
        has_foes && progress.steps_run >= level.step_count && sim.foes_left() == 0
    };
    let is_won = !level.practice && !level.endless && !level.has_scripted_win() && is_cleared();
    progress.ending.or(is_won.then_some((LevelEnding::Won, lead)))
}

/// A winner plays its victory move once, as soon as it is free to.
fn celebrate(sim: &mut Sim, slot: usize) {
    let player = &sim.state.players[slot];
    if player.has_celebrated || Some(player.faction) != sim.state.winner {
        return;
    }
    let spatial = SpatialQueries::new(&sim.grid, &sim.collision);
    let is_free = |fighter: &FighterMut| {
        fighter.vitals.is_alive() && fighter.move_state.active.is_none() && fighter.body.is_grounded
    };
    let id = player.fighter;
    let Some(mut fighter) = sim.state.fighter_mut(&sim.content, id).filter(is_free) else { return };
    if let Some(victory) = fighter.moveset.reactions.move_for(ReactionKind::Victory) {
        moves::start(
            &mut fighter,
            victory,
            MoveCause::Circumstance,
            spatial,
            &mut sim.report.events,
        );
    }
    sim.state.players[slot].has_celebrated = true;
}
