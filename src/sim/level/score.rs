//! The score of a run, and the style meter that feeds it.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::content::level::PlayerAction;
use crate::content::moves::Move;
use crate::content::{Grades, Id, Style};
use crate::math::FloatOps;
use crate::math::time::{TICK_SECONDS, ticks};
use crate::sim::world::prefetch::prefetch_beyond;
use crate::sim::{Event, EventKind, Outcome, Sim};

/// Of the whole run, through all its levels and deaths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Score {
    pub ticks: u32,
    /// Health that the player has lost.
    pub damage: u32,
    pub style: u32,
    pub kills: u32,
    pub deaths: u32,
    pub best_combo: u32,
    pub wave: u32,
}

#[derive(Clone, Default, Serialize)]
pub struct StyleMeter {
    points: f32,
    combo: u32,
    last_hit: u32,
    /// What the latest hits were dealt with.
    recent: VecDeque<Option<Id<Move>>>,
}

/// The meter, as the player sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StyleDisplay<'a> {
    /// Hits in a row.
    pub combo: u32,
    /// Its place among the game's ranks, from the lowest, and its name. An empty meter has none.
    pub rank: Option<(usize, &'a str)>,
    /// How much of that rank is filled.
    pub fraction: f32,
}

impl Sim {
    pub fn score(&self) -> Score {
        self.state.score
    }

    pub fn style_display(&self) -> StyleDisplay<'_> {
        let (meter, style) = (&self.state.meter, &self.content.style);
        let place = meter.rank(style);
        let name = style.ranks.get(place).filter(|_| meter.points > 0.0);
        let share = (meter.points / style.rank_size.0 - place as f32).at_most(1.0);
        StyleDisplay {
            combo: meter.combo,
            rank: name.map(|name| (place, name.as_str())),
            fraction: share,
        }
    }

    /// None in a level that has no `grades`.
    pub fn grades(&self) -> Option<Grades<'_>> {
        let Score { ticks, damage, style, .. } = self.score();
        let measures = [ticks as f32 * TICK_SECONDS, damage as f32, style as f32];
        self.content.style.grade(self.level().par.as_ref()?, measures)
    }
}

pub fn run(sim: &mut Sim) {
    if sim.outcome() != Outcome::Running || sim.cutscene().is_some() {
        return;
    }
    let (style, tick, player) = (&sim.content.style, sim.tick(), sim.player());
    let (mut meter, mut score) = (std::mem::take(&mut sim.state.meter), sim.score());
    let rank = meter.rank(style);
    score.ticks = score.ticks.saturating_add(1);
    meter.points = (meter.points - style.drain.0 * TICK_SECONDS).at_least(0.0);
    if tick - meter.last_hit > ticks(style.combo_time.0) {
        meter.combo = 0;
    }
    for event in &sim.report.events {
        prefetch_beyond(event);
        let worth = match (sim.deed(event), &event.kind) {
            (Some(PlayerAction::Hit), EventKind::Hit(impact)) => meter.hit(impact.by, tick, style),
            (Some(PlayerAction::Kill), _) => {
                score.kills = score.kills.saturating_add(1);
                style.kill.0
            }
            (Some(PlayerAction::Parry), _) => style.parry.0,
            (Some(PlayerAction::HighPain), _) => style.high_pain.0,
            (_, EventKind::Hit(own) | EventKind::Block(own) | EventKind::GuardBreak(own))
                if event.fighter == player =>
            {
                score.damage = score.damage.saturating_add(own.amount.max(0) as u32);
                if matches!(event.kind, EventKind::Hit(_)) && !own.is_over_time {
                    (meter.combo, meter.points) =
                        (0, (meter.points - style.rank_size.0).at_least(0.0));
                }
                continue;
            }
            _ => continue,
        };
        meter.points = (meter.points + worth).at_most(style.rank_size.0 * style.ranks.len() as f32);
        score.style = score.style.saturating_add((worth * (meter.rank(style) + 1) as f32) as u32);
        score.best_combo = score.best_combo.max(meter.combo);
    }
    if meter.rank(style) > rank {
        sim.report.events.push(Event { fighter: player, kind: EventKind::RankedUp });
    }
    (sim.state.meter, sim.state.score) = (meter, score);
}

impl StyleMeter {
    fn rank(&self, style: &Style) -> usize {
        ((self.points / style.rank_size.0) as usize).min(style.ranks.len().saturating_sub(1))
    }

    /// Returns what it is worth.
    fn hit(&mut self, by: Option<Id<Move>>, tick: u32, style: &Style) -> f32 {
        let repeats = self.recent.iter().filter(|earlier| **earlier == by);
        let worth = repeats.fold(style.hit.0, |worth, _| worth * style.stale.0);
        self.recent.push_front(by);
        self.recent.truncate(style.memory.into());
        (self.combo, self.last_hit) = (self.combo + 1, tick);
        worth
    }
}
