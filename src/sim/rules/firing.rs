//! Decides whether a rule that has been set off runs, and records why not.

use std::sync::Arc;

use super::actions::{self, Unmet};
use super::context::{Author, RuleContext};
use super::dispatch::MAX_DEPTH;
use super::marks::{Mark, Marks};
use crate::content::rulebook::{Keep, Limits, Rule, Scope, Timing, Trigger};
use crate::content::{Id, Problem};
use crate::sim::world::timer::Timer;
use crate::sim::{FighterId, FighterRef, Sim};

/// The most rules that one tick tries and actions that it does, counted together.
pub const MAX_WORK: u32 = 100_000;
/// Beyond this many in one tick, only the firings of players and of the watched rule are recorded.
const MAX_FIRINGS: usize = 256;

#[derive(Clone, Debug)]
pub struct Firing {
    pub rule: Arc<Rule>,
    pub fighter: FighterId,
    /// `None` for a timer, or a rule that watches its condition.
    pub trigger: Option<Trigger>,
    /// The name that the event was about.
    pub name: Id<()>,
    pub verdict: Verdict,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    Ran,
    /// The event's name is not in its `of`.
    OtherName,
    /// The fighter has none of the tags in its `for`.
    OtherFighter,
    /// It runs `once`, and has.
    UsedUp,
    /// This many ticks are left.
    CoolingDown(u32),
    /// For the watched rule, it holds each value that the condition read.
    ConditionFalse(Vec<String>),
    /// It watches its condition, which was already true.
    StillTrue,
    CannotPay,
    /// It came at the end of too long a chain, or after too much work.
    Cut,
}

impl Sim {
    /// Chooses the rule whose false conditions are explained. It does not affect the fight.
    pub fn watch_rule(&mut self, rule: Option<Id<Rule>>) {
        self.watched_rule = rule;
    }

    /// The marks of a fighter or, for nobody, those of the level and the game.
    pub(super) fn with_marks<R>(&self, owner: FighterId, read: impl FnOnce(&Marks) -> R) -> R {
        match self.state.world.get::<&super::holdings::Statuses>(owner.entity) {
            Ok(statuses) => read(&statuses.marks),
            Err(_) => read(&self.state.rules.marks),
        }
    }

    fn set_mark(&mut self, owner: FighterId, mark: Mark) {
        let now = self.state.rules.now;
        match self.state.world.query_one_mut::<&mut super::holdings::Statuses>(owner.entity) {
            Ok(statuses) => statuses.marks.set(mark, now),
            Err(_) => self.state.rules.marks.set(mark, now),
        }
    }

    /// Why something that has these limits cannot run now, if it cannot.
    pub(super) fn check_limits(&self, limits: &Limits, owner: FighterId) -> Result<(), Verdict> {
        if limits.once.is_none() && limits.cooldown == 0 {
            return Ok(());
        }
        let Some(mark) = self.with_marks(owner, |marks| marks.get(limits.id)) else {
            return Ok(());
        };
        match mark.cooldown.remaining(self.state.rules.now).min(limits.cooldown) {
            _ if mark.is_set && limits.once.is_some() => Err(Verdict::UsedUp),
            0 => Ok(()),
            ticks => Err(Verdict::CoolingDown(ticks)),
        }
    }

    /// Notes that it has run. `watches` is how long to remember that a watched condition is true.
    pub(super) fn note_run(&mut self, limits: &Limits, owner: FighterId, watches: Option<Keep>) {
        let keep = limits.once.or(watches);
        if keep.is_some() || limits.cooldown > 0 {
            let cooldown = Timer::start(self.state.rules.now, limits.cooldown);
            self.set_mark(
                owner,
                Mark {
                    id: limits.id,
                    is_set: keep.is_some(),
                    keep: keep.unwrap_or(Keep::Life),
                    cooldown,
                },
            );
        }
    }
}

pub fn is_for(sim: &Sim, rule: &Rule, fighter: &FighterRef) -> bool {
    rule.audience.iter().any(|&tag| fighter.has_tag(&sim.content, tag))
}

pub fn has_work_left(sim: &Sim) -> bool {
    sim.report.rules.work < MAX_WORK
}

/// Returns whether the tick may go on with it.
pub fn spend_work(sim: &mut Sim, rule: &Rule, work: u32) -> bool {
    sim.report.rules.work = sim.report.rules.work.saturating_add(work);
    if !has_work_left(sim) {
        let message = format!(
            "rules did over {MAX_WORK} things in one tick, so the rest were left out; run this less often, or for fewer fighters"
        );
        sim.fail(Problem { message, ..rule.site.clone() });
    }
    has_work_left(sim)
}

pub fn fire(sim: &mut Sim, rule: &Arc<Rule>, context: &RuleContext) {
    if sim.is_hit_cancelled() {
        return;
    }
    let is_watched = sim.watched_rule == Some(rule.limits.id);
    let record = (is_watched
        || sim.report.rules.firings.len() < MAX_FIRINGS
        || sim.is_player(context.subject))
        && has_work_left(sim);
    // It is recorded before it runs, so that it comes before the rules that it sets off.
    let index = sim.report.rules.firings.len();
    if record {
        let RuleContext { subject: fighter, trigger, name, .. } = *context;
        sim.report.rules.firings.push(Firing {
            rule: rule.clone(),
            fighter,
            trigger,
            name,
            verdict: Verdict::Ran,
        });
    }
    if let Err(verdict) = try_fire(sim, rule, *context, is_watched)
        && record
    {
        sim.report.rules.firings[index].verdict = verdict;
    }
}

fn try_fire(
    sim: &mut Sim,
    rule: &Arc<Rule>,
    mut context: RuleContext,
    is_watched: bool,
) -> Result<(), Verdict> {
    if !rule.of.is_empty() && !rule.of.contains(&context.name) {
        return Err(Verdict::OtherName);
    }
    if !rule.audience.is_empty() {
        let is_meant = sim.with_fighters(|fighters| {
            fighters.get(context.subject).is_some_and(|it| is_for(sim, rule, &it))
        });
        is_meant.then_some(()).ok_or(Verdict::OtherFighter)?;
        context.author = if rule.scope.is_owned() { Author::Subject } else { Author::ForSubject };
    }
    let is_own = rule.scope.is_owned() || !rule.audience.is_empty();
    let owner = if is_own { context.subject } else { FighterId::NOBODY };
    spend_work(sim, rule, 1).then_some(()).ok_or(Verdict::Cut)?;
    sim.check_limits(&rule.limits, owner)?;

    sim.report.rules.readings = is_watched.then(Vec::new);
    let checked = actions::check(sim, &rule.block, &context);
    let readings = sim.report.rules.readings.take().unwrap_or_default();
    let watches = rule.timing == Timing::Watch;
    let held = watches.then(|| sim.with_marks(owner, |marks| marks.get(rule.limits.id))).flatten();
    let held = held.filter(|mark| mark.is_set);
    let payment = match checked {
        Ok(_) if held.is_some() => return Err(Verdict::StillTrue),
        Ok(payment) => payment,
        Err(unmet) => {
            let has_fallen = held.filter(|_| unmet == Unmet::Condition);
            has_fallen.inspect(|&mark| sim.set_mark(owner, Mark { is_set: false, ..mark }));
            let otherwise =
                rule.block.otherwise.as_ref().filter(|_| !watches || has_fallen.is_some());
            if let Some(otherwise) = otherwise.filter(|_| may_lengthen_chain(sim, rule)) {
                actions::run(sim, otherwise, &context);
            }
            return Err(if unmet == Unmet::Cost {
                Verdict::CannotPay
            } else {
                Verdict::ConditionFalse(readings)
            });
        }
    };
    may_lengthen_chain(sim, rule).then_some(()).ok_or(Verdict::Cut)?;
    let memory = if rule.scope == Scope::Level { Keep::Level } else { Keep::Run };
    sim.note_run(&rule.limits, owner, watches.then_some(memory));
    actions::commit(sim, &rule.block, &payment, &context);
    Ok(())
}

fn may_lengthen_chain(sim: &mut Sim, rule: &Arc<Rule>) -> bool {
    const MAX_NAMED: usize = 8;
    let report = &mut sim.report.rules;
    let is_new = report.chain.iter().all(|other| other.limits.id != rule.limits.id);
    if report.depth >= MAX_DEPTH / 2 && is_new && report.chain.len() < MAX_NAMED {
        report.chain.push(rule.clone());
    }
    if report.depth >= MAX_DEPTH {
        let names: Vec<&str> = report.chain.iter().map(|rule| &*rule.label).collect();
        let message = format!(
            "these rules set one another off more than {MAX_DEPTH} deep, so the chain was cut: {}; give one a stricter `if`, a `cooldown` or a `delay`, or repeat it with `every`",
            names.join(", ")
        );
        sim.fail(Problem { message, ..rule.site.clone() });
    }
    sim.report.rules.depth < MAX_DEPTH
}
