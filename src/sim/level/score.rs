//! The score of a run, and the style meter that feeds it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::content::level::PlayerAction;
use crate::content::moves::Move;
use crate::content::{Grades, Id, StyleRules};
use crate::math::FloatOps;
use crate::math::time::{TICK_SECONDS, ticks};
use crate::sim::world::players::Player;
use crate::sim::{Event, EventKind, FighterId, MAX_PLAYERS, Outcome, Sim};

/// The score of the whole run, through all its levels and deaths, and for all players together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Score {
    pub ticks: u32,
    /// Health that the players have lost.
    pub damage: u32,
    pub style: u32,
    pub kills: u32,
    pub deaths: u32,
    pub best_combo: u32,
    pub wave: u32,
}

/// One player's part of the score, since the fight was started or last retried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PlayerScore {
    pub damage: u32,
    pub style: u32,
    pub kills: u32,
    pub best_combo: u32,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct StyleMeter {
    points: f32,
    combo: u32,
    last_hit: u32,
    /// The moves that dealt the latest hits.
    recent: VecDeque<Option<Id<Move>>>,
}

/// The meter, as the player sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StyleDisplay<'a> {
    /// Hits in a row.
    pub combo: u32,
    /// The rank's index, counted from the lowest, and its name. An empty meter has no rank.
    pub rank: Option<(usize, &'a str)>,
    /// How much of that rank is filled.
    pub fraction: f32,
}

impl Sim {
    pub fn score(&self) -> Score {
        self.state.score
    }

    /// A fighter that is not a player has an empty meter.
    pub fn style_display(&self, player: FighterId) -> StyleDisplay<'_> {
        let Some(slot) = self.slot_of(player) else {
            return StyleDisplay { combo: 0, rank: None, fraction: 0.0 };
        };
        let (meter, style) = (&self.players()[slot].style, &self.content.style);
        let rank_index = meter.rank(style);
        let name = style.ranks.get(rank_index).filter(|_| meter.points > 0.0);
        let fraction = (meter.points / style.rank_size.0 - rank_index as f32).at_most(1.0);
        StyleDisplay {
            combo: meter.combo,
            rank: name.map(|name| (rank_index, name.as_str())),
            fraction,
        }
    }

    /// None in a level that has no `grades`.
    pub fn grades(&self) -> Option<Grades<'_>> {
        let Score { ticks, damage, style, .. } = self.score();
        let measures = [ticks as f32 * TICK_SECONDS, damage as f32, style as f32];
        self.content.style.grade(self.level().grade_thresholds.as_ref()?, measures)
    }
}

pub fn run(sim: &mut Sim) {
    if sim.outcome() != Outcome::Running || sim.is_held() {
        return;
    }
    let (content, tick) = (sim.content.clone(), sim.tick());
    let style = &content.style;
    sim.state.score.ticks = sim.state.score.ticks.saturating_add(1);
    let mut ranks = [0; MAX_PLAYERS];
    for (player, rank) in sim.state.players.iter_mut().zip(&mut ranks) {
        *rank = player.style.rank(style);
        player.style.drain(tick, style);
    }
    sim.for_each_event(|sim, index| {
        score_action(sim, index, style);
        score_damage(sim, index, style);
    });
    for (player, rank) in sim.state.players.iter().zip(ranks) {
        if player.style.rank(style) > rank {
            sim.report.events.push(Event { fighter: player.fighter, kind: EventKind::RankedUp });
        }
    }
}

/// Scores what a player did, if the event at `index` reports that.
#[inline]
fn score_action(sim: &mut Sim, index: usize, style: &StyleRules) -> Option<()> {
    let event = &sim.report.events[index];
    let (id, action) = sim.player_action(event)?;
    let (slot, tick) = (sim.slot_of(id)?, sim.tick());
    let Player { style: meter, score, .. } = &mut sim.state.players[slot];
    let total = &mut sim.state.score;
    let points = match (action, &event.kind) {
        (PlayerAction::Hit, EventKind::Hit(hit)) => meter.hit(hit.by, tick, style),
        (PlayerAction::Kill, _) => {
            add(1, [&mut score.kills, &mut total.kills]);
            style.kill.0
        }
        (PlayerAction::Parry, _) => style.parry.0,
        (PlayerAction::HighPain, _) => style.high_pain.0,
        _ => return None,
    };
    meter.points = (meter.points + points).at_most(style.rank_size.0 * style.ranks.len() as f32);
    add((points * (meter.rank(style) + 1) as f32) as u32, [&mut score.style, &mut total.style]);
    score.best_combo = score.best_combo.max(meter.combo);
    total.best_combo = total.best_combo.max(meter.combo);
    Some(())
}

/// Scores the damage that a player took, if the event at `index` reports that.
#[inline]
fn score_damage(sim: &mut Sim, index: usize, style: &StyleRules) -> Option<()> {
    let Event { fighter, kind } = &sim.report.events[index];
    let slot = sim.slot_of(*fighter)?;
    let (EventKind::Hit(hit) | EventKind::Block(hit) | EventKind::GuardBreak(hit)) = kind else {
        return None;
    };
    let Player { style: meter, score, .. } = &mut sim.state.players[slot];
    add(hit.amount.max(0) as u32, [&mut score.damage, &mut sim.state.score.damage]);
    if matches!(kind, EventKind::Hit(_)) && !hit.is_over_time {
        (meter.combo, meter.points) = (0, (meter.points - style.rank_size.0).at_least(0.0));
    }
    Some(())
}

fn add(amount: u32, totals: [&mut u32; 2]) {
    totals.into_iter().for_each(|total| *total = total.saturating_add(amount));
}

impl StyleMeter {
    fn drain(&mut self, tick: u32, style: &StyleRules) {
        self.points = (self.points - style.drain.0 * TICK_SECONDS).at_least(0.0);
        if tick - self.last_hit > ticks(style.combo_time.0) {
            self.combo = 0;
        }
    }

    fn rank(&self, style: &StyleRules) -> usize {
        ((self.points / style.rank_size.0) as usize).min(style.ranks.len().saturating_sub(1))
    }

    /// Returns the points that the hit is worth.
    fn hit(&mut self, by: Option<Id<Move>>, tick: u32, style: &StyleRules) -> f32 {
        let repeats = self.recent.iter().filter(|earlier| **earlier == by);
        let points = repeats.fold(style.hit.0, |points, _| points * style.stale.0);
        self.recent.push_front(by);
        self.recent.truncate(style.memory.into());
        (self.combo, self.last_hit) = (self.combo + 1, tick);
        points
    }
}
