//! A match between teams. Each round starts the level afresh, as going to the next level would.

use serde::{Deserialize, Serialize};

use crate::content::Id;
use crate::content::level::{Faction, LevelEnding, Rounds, TimeOut};
use crate::content::rulebook::Trigger;
use crate::math::FloatOps;
use crate::sim::world::players::Player;
use crate::sim::{Event, FighterId, Sim};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum RoundPhase {
    /// There is no opponent yet. Players can move about, and nothing counts.
    #[default]
    Waiting,
    Countdown,
    Fighting,
    /// With the team that has won the round, or none for a draw.
    Over(Option<Faction>),
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct MatchState {
    /// The rounds that were played before this one.
    played: u32,
    wins: Vec<(Faction, u32)>,
    phase: RoundPhase,
    /// The ticks of this phase so far, and those for which this round has been fought.
    age: u32,
    fought: u32,
    /// The level is fading out in order to start again.
    pub(in crate::sim) is_resetting: bool,
}

/// The match, as the HUD shows it. Times are in ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoundStatus {
    /// From 1.
    pub number: u32,
    pub best_of: u32,
    pub wins_needed: u32,
    pub phase: RoundPhase,
    /// How long the phase has lasted.
    pub age: u32,
    /// What is left of the countdown, during that phase.
    pub countdown: Option<u32>,
    /// `None` if a round has no limit.
    pub time_left: Option<u32>,
}

impl MatchState {
    fn wins_of(&self, team: Faction) -> u32 {
        self.wins.iter().find(|(other, _)| *other == team).map_or(0, |(_, wins)| *wins)
    }

    fn enter(&mut self, phase: RoundPhase) {
        (self.phase, self.age) = (phase, 0);
    }

    /// For the level that has just been reset. `fresh` is what it began with.
    pub(in crate::sim) fn next_round(&self, fresh: &Self) -> Self {
        let RoundPhase::Over(_) = self.phase else { return fresh.clone() };
        let (played, wins) = (self.played + 1, self.wins.clone());
        Self { played, wins, phase: RoundPhase::Countdown, ..Self::default() }
    }
}

impl Sim {
    /// `None` in a level that has no `rounds`.
    pub fn round(&self) -> Option<RoundStatus> {
        let (rounds, state) = (self.level().rounds?, self.progress().match_state.as_ref()?);
        let MatchState { played, phase, age, fought, .. } = *state;
        Some(RoundStatus {
            number: played + 1,
            best_of: rounds.best_of,
            wins_needed: rounds.wins_needed(),
            phase,
            age,
            countdown: (phase == RoundPhase::Countdown)
                .then(|| rounds.countdown.saturating_sub(age)),
            time_left: rounds.time.map(|time| time.saturating_sub(fought)),
        })
    }

    pub fn rounds_won(&self, team: Faction) -> u32 {
        self.progress().match_state.as_ref().map_or(0, |state| state.wins_of(team))
    }

    pub(in crate::sim) fn round_phase(&self) -> Option<RoundPhase> {
        self.progress().match_state.as_ref().map(|state| state.phase)
    }
}

/// Starts the first countdown at once if the level begins with opponents.
pub fn begin(sim: &mut Sim) {
    let has_opponents = are_opposed(|| sim.present_players());
    if let Some(state) = sim.state.progress.match_state.as_mut().filter(|_| has_opponents) {
        state.enter(RoundPhase::Countdown);
    }
}

/// Advances the match. Once it has ended, it returns how, and for which team.
pub fn run(sim: &mut Sim, rounds: Rounds) -> Option<(LevelEnding, Faction)> {
    if sim.is_paused() {
        return None;
    }
    let mut state = sim.state.progress.match_state.take()?;
    let ending = advance(sim, &mut state, rounds);
    if state.is_resetting {
        sim.state.progress.leaving = Some(sim.tick());
    }
    sim.state.progress.match_state = Some(state);
    ending
}

fn advance(
    sim: &mut Sim,
    state: &mut MatchState,
    rounds: Rounds,
) -> Option<(LevelEnding, Faction)> {
    let (lead, has_opponents) = (sim.lead_player().faction, are_opposed(|| sim.present_players()));
    state.age = state.age.saturating_add(1);
    // A `go_to` leaves the whole match.
    if sim.state.rules.destination.is_some() {
        return sim.progress().ending;
    }
    match state.phase {
        RoundPhase::Waiting => state.is_resetting = has_opponents || sim.fallen().next().is_some(),
        RoundPhase::Countdown if !has_opponents && state.played == 0 => {
            state.enter(RoundPhase::Waiting)
        }
        _ if !has_opponents => return Some((LevelEnding::Won, lead)),
        RoundPhase::Countdown if state.age >= rounds.countdown => {
            state.enter(RoundPhase::Fighting);
            let (player, number) = (sim.lead_player().fighter, (state.played + 1) as f32);
            let event = Event::of_rule(player, Trigger::RoundStarted, Id::<()>::NONE, number);
            sim.report.events.push(event);
        }
        RoundPhase::Countdown => {}
        RoundPhase::Fighting => {
            state.fought = state.fought.saturating_add(1);
            let winner = round_result(sim, state, rounds).filter(|_| !sim.is_predicting)?;
            end_round(sim, state, winner);
            return match_result(state, rounds, lead);
        }
        RoundPhase::Over(_) => state.is_resetting = state.age >= rounds.pause,
    }
    None
}

/// `Some(None)` is a draw.
fn round_result(sim: &Sim, state: &MatchState, rounds: Rounds) -> Option<Option<Faction>> {
    if let Some((ending, team)) = sim.progress().ending {
        return Some((ending == LevelEnding::Won).then_some(team));
    }
    if !are_opposed(|| sim.living_players()) {
        return Some(sim.living_players().map(|player| player.faction).find(|it| !it.is_neutral));
    }
    rounds.time.filter(|&time| state.fought >= time).map(|_| match rounds.time_out {
        TimeOut::Health => sole_best(sim.present_players().map(|it| it.faction), |team| {
            let members = || sim.present_players().filter(move |player| player.faction == team);
            let health = |player| sim.with_player(player, |it| it.vitals.fraction().at_least(0.0));
            members().filter_map(health).sum::<f32>() / members().count() as f32
        }),
        TimeOut::Draw => None,
    })
}

fn end_round(sim: &mut Sim, state: &mut MatchState, winner: Option<Faction>) {
    state.enter(RoundPhase::Over(winner));
    if let Some(team) = winner {
        let wins = state.wins_of(team) + 1;
        state.wins.retain(|(other, _)| *other != team);
        state.wins.push((team, wins));
    }
    let player = (sim.living_players().chain(sim.present_players()))
        .find(|it| Some(it.faction) == winner)
        .map(|it| it.fighter);
    let (name, number) = (winner.map_or(Id::NONE, |team| team.name), (state.played + 1) as f32);
    let event =
        Event::of_rule(player.unwrap_or(FighterId::NOBODY), Trigger::RoundEnded, name, number);
    sim.report.events.push(event);
}

/// A match that is drawn is lost by everybody.
fn match_result(
    state: &MatchState,
    rounds: Rounds,
    lead: Faction,
) -> Option<(LevelEnding, Faction)> {
    let played = state.played + 1;
    match sole_best(state.wins.iter().map(|(team, _)| *team), |team| state.wins_of(team) as f32) {
        Some(team) if state.wins_of(team) >= rounds.wins_needed() || played >= rounds.best_of => {
            Some((LevelEnding::Won, team))
        }
        _ => (played >= rounds.best_of + rounds.tiebreaks).then_some((LevelEnding::Lost, lead)),
    }
}

/// The team with the highest measure, unless another has the same.
fn sole_best(
    teams: impl Iterator<Item = Faction>,
    measure: impl Fn(Faction) -> f32,
) -> Option<Faction> {
    let measured: Vec<_> = teams.filter(|it| !it.is_neutral).map(|it| (it, measure(it))).collect();
    let &(best, most) = measured.iter().max_by(|a, b| a.1.total_cmp(&b.1))?;
    measured.iter().all(|&(team, value)| team == best || value < most).then_some(best)
}

fn are_opposed<'a, I: Iterator<Item = &'a Player>>(players: impl Fn() -> I) -> bool {
    players().any(|one| players().any(|other| one.faction.opposes(other.faction)))
}
