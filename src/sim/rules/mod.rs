//! Runs a game's own mechanics: its counters, statuses, items, rules and scripts.
//!
//! Rules hear of a tick's events twice: once its hits are settled, and again after the level's
//! steps. They change the fight only by giving [`Command`](super::Command)s.

pub mod actions;
pub mod areas;
pub mod before_hit;
pub mod conditions;
mod context;
pub mod dispatch;
mod events;
pub mod expressions;
mod firing;
pub mod holdings;
mod marks;
pub mod offers;
mod places;
mod teleport;
pub mod things;
pub mod timers;

use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

pub use context::RuleContext;
pub use firing::{Firing, Verdict};

use super::{FighterId, Sim};
use crate::content::rulebook::{Area, Block, Rule, Trigger};
use crate::content::{Id, Level, Problem};
use before_hit::UnsettledHit;
use holdings::{Counters, Variables};
use marks::Marks;

/// The most failures that one tick reports.
const MAX_FAILURES: usize = 8;

/// The state of the rules that belongs to no fighter.
#[derive(Default, Serialize, Deserialize)]
pub struct RuleState {
    /// The clock of statuses and rules: ticks since the level began, not counting those spent
    /// choosing.
    pub now: u32,
    /// The level's counters, and then the game's.
    pub counters: Counters,
    pub(super) variables: Variables,
    pub(super) marks: Marks,
    delayed: Vec<Delayed>,
    /// The fighters in each of the level's areas, in spawn order.
    inside: Vec<(Id<Area>, Vec<FighterId>)>,
    /// The serial of the first fighter whose `spawned` event is still to come.
    next_to_greet: u32,
    /// `level_started` or `level_resumed`, until the rules have heard it.
    pub(super) opening: Option<Trigger>,
    /// Hashes of the expressions that have run away. They stay stopped until a reload.
    pub(super) stopped: Vec<u64>,
    /// Whether any foe was left at the last count. It is kept only if a rule is `on` `cleared`.
    had_foes: bool,
    /// The player at whose feet a checkpoint is to be saved, once nobody is choosing.
    pub(super) checkpoint_for: Option<FighterId>,
    /// The level that a `go_to` has chosen in place of the level's `next`.
    pub(super) destination: Option<Id<Level>>,
}

#[derive(Serialize, Deserialize)]
struct Delayed {
    due: u32,
    block: Id<Arc<Block>>,
    context: RuleContext,
    /// A retry has set it off again. See [`Sim::repeat`].
    is_repeat: bool,
}

/// What the rules have done on this tick. None of it is state.
#[derive(Default)]
pub struct RuleReport {
    /// Each rule that its event or its timer set off, whether or not it then ran.
    pub firings: Vec<Firing>,
    /// Somebody was choosing as the tick began, so the rules' clock has not moved.
    pub(super) is_clock_stopped: bool,
    /// How many of the tick's events the rules have heard.
    heard: usize,
    /// How many rules lie between the tick's own events and the one that is running.
    depth: u32,
    /// The rules that ran in the second half of a long chain.
    chain: Vec<Arc<Rule>>,
    /// Rules tried and actions done, and the operations that expressions took beyond their own
    /// allowance.
    work: u32,
    operations: u32,
    /// The number of evaluations, which gives each its own random numbers.
    evaluations: u32,
    /// How many blocks and scripts are running inside one another.
    nesting: u32,
    unsettled: Option<UnsettledHit>,
    /// The values that the watched rule's condition has read.
    readings: Option<Vec<String>>,
    /// Conditions fail on worker threads too.
    failures: Mutex<Vec<Problem>>,
}

impl RuleState {
    /// How many fighters are in one of the level's areas.
    pub fn count_inside(&self, area: Id<Area>) -> usize {
        self.inside.iter().find(|(id, _)| *id == area).map_or(0, |(_, inside)| inside.len())
    }

    pub(super) fn greet_from(&mut self, serial: u32) {
        self.next_to_greet = serial;
    }
}

impl RuleReport {
    pub(super) fn clear(&mut self) {
        let mut firings = std::mem::take(&mut self.firings);
        firings.clear();
        *self = Self { firings, ..Self::default() };
    }

    pub(super) fn depth(&self) -> u32 {
        self.depth
    }

    /// Notes that the report's events have been thrown away.
    pub(super) fn forget_events(&mut self) {
        self.heard = 0;
    }
}

impl Sim {
    pub fn rule_state(&self) -> &RuleState {
        &self.state.rules
    }

    /// The expressions that have failed since the last tick, such as those that the HUD reads.
    pub fn take_late_failures(&mut self) -> Vec<Problem> {
        self.report.rules.failures.get_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Runs actions on a fighter, as a rule of the level would. See [`Self::step_after`].
    pub fn perform(&mut self, block: &Block, fighter: FighterId) {
        let context = self.context_from_outside(fighter);
        actions::run(self, block, &context);
        self.refresh_grid();
    }

    /// `other` is the fighter's foe or, failing that, the first player.
    fn context_from_outside(&self, fighter: FighterId) -> RuleContext {
        let foe = self.with_fighters(|fighters| self.foe_of(&fighters.get(fighter)?));
        let other = foe.or(Some(self.first_player()).filter(|&player| player != fighter));
        RuleContext::new(fighter, other.unwrap_or(FighterId::NOBODY), context::Author::ForSubject)
    }

    /// Does again what was done before a retry. The profile already has all that it led to, so neither
    /// it nor the actions that it delays change the profile.
    pub(super) fn repeat(&mut self, run: impl FnOnce(&mut Self)) {
        let (profile, waiting) = (self.profile(), self.state.rules.delayed.len());
        run(self);
        self.state
            .rules
            .delayed
            .iter_mut()
            .skip(waiting)
            .for_each(|delayed| delayed.is_repeat = true);
        if self.profile() != profile {
            profile.revert_profile(self);
        }
    }

    /// Counts towards the work that a tick's rules may do, and returns whether any was left.
    pub(super) fn may_work(&mut self, work: u32) -> bool {
        let has_work_left = firing::has_work_left(self);
        self.report.rules.work = self.report.rules.work.saturating_add(work);
        has_work_left
    }

    /// Reports a rule or a script that has failed. The fight goes on without it.
    fn fail(&self, problem: Problem) {
        let Ok(mut failures) = self.report.rules.failures.lock() else { return };
        if failures.len() < MAX_FAILURES && !failures.contains(&problem) {
            failures.push(problem);
        }
    }
}
