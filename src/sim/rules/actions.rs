//! Runs a block of actions. Each action is worked out for its target, and becomes a [`Command`].

use std::sync::Arc;

use smallvec::SmallVec;

use super::context::{Author, RuleContext};
use super::expressions::{amount, evaluate, is_true};
use super::{Delayed, firing, places};
use crate::content::Id;
use crate::content::damage::Damage;
use crate::content::rulebook::{Action, Block, Cost, Resource, Target};
use crate::content::scripting::{Amount, Value};
use crate::math::FloatOps;
use crate::math::time::ticks;
use crate::sim::command::HitChange;
use crate::sim::{Command, FighterId, MAX_PLAYERS, Sim};

/// The most delayed blocks that can wait at once. Further ones are left out.
const MAX_DELAYED: usize = 20_000;
/// How deeply blocks can run inside one another, as when using an item uses another.
const MAX_NESTING: u32 = 24;

/// A cost whose amounts have been worked out.
pub type Payment = SmallVec<[(Id<Resource>, f32); 2]>;

#[derive(Clone, Copy, PartialEq)]
pub enum Unmet {
    Condition,
    Cost,
}

/// Runs a block or its `else`. Returns whether the block itself ran.
pub fn run(sim: &mut Sim, block: &Block, context: &RuleContext) -> bool {
    let checked = check(sim, block, context);
    match (&checked, &block.otherwise) {
        (Ok(payment), _) => commit(sim, block, payment, context),
        (Err(_), Some(otherwise)) => _ = run(sim, otherwise, context),
        (Err(_), None) => {}
    }
    checked.is_ok()
}

pub fn check(sim: &mut Sim, block: &Block, context: &RuleContext) -> Result<Payment, Unmet> {
    if block.condition.as_ref().is_some_and(|condition| !is_true(sim, condition, context)) {
        return Err(Unmet::Condition);
    }
    let payment = price(sim, &block.cost, context).ok_or(Unmet::Cost)?;
    sim.can_pay(context.subject, &payment).then_some(payment).ok_or(Unmet::Cost)
}

/// `None` if an amount has failed.
pub fn price(sim: &mut Sim, cost: &Cost, context: &RuleContext) -> Option<Payment> {
    let amounts = cost.0.iter().map(|(id, each)| Some((*id, amount(sim, each, context)?)));
    let payment = amounts.collect::<Option<_>>()?;
    Some(sim.discounted(context.subject, payment))
}

pub fn pay(sim: &mut Sim, payer: FighterId, payment: &Payment) {
    for &(resource, amount) in payment {
        sim.apply(Command::Add { fighter: payer.serial, resource, amount: -amount });
    }
}

/// Pays for a block that has passed [`check`], and performs it now or after its delay.
pub fn commit(sim: &mut Sim, block: &Block, payment: &Payment, context: &RuleContext) {
    pay(sim, context.subject, payment);
    let Some((seconds, id)) = &block.delay else { return perform(sim, block, context) };
    let Some(seconds) = amount(sim, seconds, context) else { return };
    let rules = &mut sim.state.rules;
    if rules.delayed.len() < MAX_DELAYED {
        let due = rules.now.saturating_add(ticks(seconds.at_least(0.0)).max(1));
        rules.delayed.push(Delayed { due, block: *id, context: *context, is_repeat: false });
    }
}

pub fn perform(sim: &mut Sim, block: &Block, context: &RuleContext) {
    if sim.report.rules.nesting >= MAX_NESTING {
        return;
    }
    let targets: SmallVec<[Option<FighterId>; 2]> = match &block.target {
        None => [context.it].into_iter().collect(),
        Some(Target::Subject) => [Some(context.subject)].into_iter().collect(),
        Some(Target::Other) => {
            [Some(context.other)].into_iter().filter(|it| *it != Some(FighterId::NOBODY)).collect()
        }
        Some(Target::Expression(expression)) => {
            let serials = match evaluate(sim, expression, context) {
                Some(Value::Fighter(serial)) => vec![serial],
                Some(Value::Fighters(serials)) => serials,
                Some(_) => {
                    sim.fail(
                        expression.problem("`target` needs a fighter, or a list of them".into()),
                    );
                    Vec::new()
                }
                None => Vec::new(),
            };
            serials.into_iter().filter_map(|serial| sim.state.find(serial)).map(Some).collect()
        }
    };
    let by = block.by.as_ref().map(|expression| match evaluate(sim, expression, context) {
        Some(Value::Fighter(serial)) => sim.state.find(serial).unwrap_or(FighterId::NOBODY),
        other => {
            other.inspect(|_| sim.fail(expression.problem("`by` needs a fighter".into())));
            FighterId::NOBODY
        }
    });
    sim.report.rules.nesting += 1;
    for it in targets {
        let context = RuleContext { it, by: by.or(context.by), ..*context };
        for action in &block.actions {
            if !firing::has_work_left(sim) {
                break;
            }
            sim.report.rules.work += 1;
            if context.author == Author::Step && it.is_none() && is_for_each_player(sim, action) {
                for slot in sim.present_slots().collect::<SmallVec<[_; MAX_PLAYERS]>>() {
                    act(
                        sim,
                        action,
                        &RuleContext { it: Some(sim.players()[slot].fighter), ..context },
                    );
                }
            } else {
                act(sim, action, &context);
            }
        }
    }
    sim.report.rules.nesting -= 1;
}

/// Whether a step does it to every player, and not once for the level.
fn is_for_each_player(sim: &Sim, action: &Action) -> bool {
    use Action::*;
    match action {
        Add(id, _) | Take(id, _) | Set(id, _) => {
            match sim.content.rulebook.variables.get(id.cast()) {
                Some(variable) => variable.is_per_fighter,
                None => sim.state.rules.counters.get(*id).is_none(),
            }
        }
        Damage(..)
        | Heal(_)
        | Revive(_)
        | StopProjectiles { .. }
        | AddStatus(..)
        | RemoveStatus(..)
        | Wear(_)
        | UseItem(_)
        | DropItem(_)
        | StartMove(_)
        | Equip(_)
        | ResetCooldowns
        | SetCooldown(..)
        | SetTimeLeft(..)
        | KnockBack(_)
        | Leap(_)
        | Teleport { .. }
        | SetFaction(_)
        | SetCamera(_)
        | Offer(_) => true,
        _ => false,
    }
}

fn act(sim: &mut Sim, action: &Action, context: &RuleContext) -> Option<()> {
    let fighter = context.target().serial;
    let is_variable = match action {
        Action::Set(name, _) => sim.content.rulebook.variables.get(name.cast()).is_some(),
        _ => false,
    };
    let mut number = |written: &Amount| amount(sim, written, context);
    let command = match action {
        Action::Damage(damage, written) => {
            context.damage(fighter, Damage { amount: number(written)?, ..**damage })
        }
        Action::Heal(written) => {
            let fraction = number(written)?;
            sim.heal_by_fraction(fighter, fraction)?
        }
        Action::Add(resource, written) => {
            Command::Add { fighter, resource: *resource, amount: number(written)? }
        }
        Action::Take(resource, written) => {
            Command::Add { fighter, resource: *resource, amount: -number(written)? }
        }
        Action::Set(name, Amount::Expression(written)) if is_variable => {
            let value = evaluate(sim, written, context)?;
            let result = sim.assign(fighter, name.cast(), value);
            return result.map_err(|message| sim.fail(written.problem(message))).ok();
        }
        Action::Set(resource, written) => {
            Command::Set { fighter, resource: *resource, amount: number(written)? }
        }
        Action::AddStatus(status, written) => {
            let (stacks, by) = (number(written)?.round() as u32, context.instigator(fighter));
            Command::AddStatus { fighter, status: *status, stacks, duration: None, by }
        }
        Action::RemoveStatus(name, written) => {
            Command::RemoveStatus { fighter, name: *name, stacks: number(written)?.round() as u32 }
        }
        Action::Wear(item) => Command::Wear { fighter, item: *item, is_worn: true },
        Action::UseItem(item) => Command::UseItem { fighter, item: *item },
        Action::DropItem(item) => Command::DropItem { fighter, item: *item },
        Action::StartMove(action) => Command::StartMove { fighter, action: *action },
        Action::Equip(weapon) => Command::Equip { fighter, weapon: *weapon },
        Action::ResetCooldowns => Command::ResetCooldowns(fighter),
        Action::SetCooldown(name, written) => {
            Command::SetCooldown { fighter, name: *name, ticks: ticks(number(written)?) }
        }
        Action::SetTimeLeft(status, written) => {
            Command::SetTimeLeft { fighter, status: *status, ticks: ticks(number(written)?) }
        }
        Action::KnockBack(written) => {
            let speed = number(written)?;
            places::knock_back(sim, context, fighter, speed, None)?
        }
        Action::Leap(written) => Command::Leap { fighter, speed: number(written)? },
        Action::Teleport { place, through_walls } => {
            super::teleport::command(sim, context, place, *through_walls)?
        }
        Action::SetFaction(name) => {
            Command::SetFaction { fighter, faction: sim.content.rulebook.faction(*name) }
        }
        Action::Hunt(quarry) => match evaluate(sim, quarry, context)? {
            Value::Fighter(quarry) => Command::Hunt { fighter, quarry },
            _ => {
                sim.fail(quarry.problem("`hunt` needs a fighter".into()));
                return None;
            }
        },
        Action::Noise(radius, place) => {
            let radius = number(radius)?;
            places::noise(sim, context, radius, place)?
        }
        Action::Respawn(tag) => Command::Respawn(*tag),
        Action::Despawn => Command::Remove(fighter),
        Action::Revive(written) => Command::Revive { fighter, fraction: number(written)? },
        Action::StopProjectiles { radius, reflects } => {
            Command::StopProjectiles { fighter, radius: number(radius)?, reflects: *reflects }
        }
        Action::Offer(choice) => context.offer(fighter, *choice),
        Action::Launch(salvo) => places::salvo(sim, context, salvo)?,
        Action::Spawn(summons) => return places::summon(sim, context, summons),
        Action::Drop { kind, count, amount, place } => {
            let (count, amount) = (number(count)?, number(amount)?);
            return places::drop(sim, context, *kind, count, amount, place);
        }
        Action::RemovePickups(kind, None) => Command::RemovePickups { kind: *kind, near: None },
        Action::RemovePickups(kind, Some((radius, place))) => {
            let radius = number(radius)?;
            Command::RemovePickups {
                kind: *kind,
                near: Some((places::resolve(sim, context, place)?.position, radius)),
            }
        }
        Action::SetMover { mover, is_shut } => sim.set_mover_named(*mover, *is_shut, context)?,
        Action::Unlock(ability) => Command::Unlock(*ability),
        Action::Sound(cue) => places::sound(sim, context, *cue),
        Action::Effect(script, place) => places::effect(sim, context, *script, place)?,
        Action::Music(cue) => Command::Music(*cue),
        &Action::SetCamera(camera) => Command::SetCamera { fighter, camera },
        Action::Show(notice) => Command::Show(notice.clone()),
        Action::Signal(name) => {
            Command::Signal { name: *name, amount: context.amount, from: fighter }
        }
        Action::Checkpoint => Command::Checkpoint(fighter),
        Action::GoTo(level) => Command::GoTo(*level),
        Action::End(ending) => Command::End { ending: *ending, by: context.subject.serial },
        Action::Multiply(written) => Command::ChangeHit(HitChange::Multiply(number(written)?)),
        Action::Bonus(written) => Command::ChangeHit(HitChange::Bonus(number(written)?)),
        &Action::Absorb(counter) => Command::ChangeHit(HitChange::Absorb { fighter, counter }),
        Action::Cancel => Command::ChangeHit(HitChange::Cancel),
        Action::Change(keys) => Command::ChangeHit(HitChange::Keys(keys.clone())),
        Action::Run(statements) => return evaluate(sim, statements, context).map(drop),
        Action::Do(blocks) => {
            blocks.iter().for_each(|block| _ = run(sim, block, context));
            return Some(());
        }
        Action::OneOf(blocks) => return run_one_of(sim, blocks, context),
        Action::CountFor(step) => return crate::sim::level::count_towards(sim, *step),
    };
    sim.apply(command);
    Some(())
}

fn run_one_of(sim: &mut Sim, blocks: &[Arc<Block>], context: &RuleContext) -> Option<()> {
    let mut candidates = Vec::new();
    for block in blocks {
        sim.report.rules.work = sim.report.rules.work.saturating_add(1);
        if let Ok(payment) = check(sim, block, context) {
            candidates.push((weight(sim, block, context), (block, payment)));
        }
    }
    let (block, payment) = draw(&mut candidates, &mut sim.next_random(context))?;
    commit(sim, block, &payment, context);
    Some(())
}

pub fn weight(sim: &mut Sim, block: &Block, context: &RuleContext) -> f32 {
    block.weight.as_ref().map_or(Some(1.0), |written| amount(sim, written, context)).unwrap_or(0.0)
}

/// Removes one entry, with a chance in proportion to its weight.
pub fn draw<T>(entries: &mut Vec<(f32, T)>, random: &mut fastrand::Rng) -> Option<T> {
    entries.retain(|(weight, _)| *weight > 0.0);
    let mut roll = random.f32() * entries.iter().map(|(weight, _)| weight).sum::<f32>();
    let index = entries.iter().position(|(weight, _)| {
        roll -= weight;
        roll < 0.0
    });
    Some(entries.remove(index.or(entries.len().checked_sub(1))?).1)
}

// These build the commands that need more than their action says. Scripts use them too.

impl RuleContext {
    pub(super) fn damage(&self, fighter: u32, damage: Damage) -> Command {
        let can_be_evaded = fighter != self.subject.serial;
        Command::Damage {
            fighter,
            by: self.instigator(fighter),
            damage: damage.into(),
            can_be_evaded,
        }
    }

    /// The choice's own `other` is whichever of `self` and `other` is not being asked.
    pub(super) fn offer(
        &self,
        fighter: u32,
        choice: Id<crate::content::rulebook::Choice>,
    ) -> Command {
        let other = if fighter == self.subject.serial { self.other } else { self.subject };
        Command::Offer { fighter, choice, other: other.serial }
    }
}

impl Sim {
    pub(super) fn heal_by_fraction(&self, fighter: u32, fraction: f32) -> Option<Command> {
        let id = self.state.find(fighter)?;
        let full = self.with_fighters(|fighters| Some(fighters.get(id)?.vitals.full_health))?;
        // The upper bound keeps the amount finite, or `Add` would ignore it.
        let amount = full as f32 * fraction.clamp(0.0, 1e6);
        Some(Command::Add { fighter, resource: self.content.rulebook.ids.health, amount })
    }

    /// `None` if this level has no such mover.
    pub(super) fn set_mover_named<T>(
        &self,
        name: Id<T>,
        is_shut: bool,
        context: &RuleContext,
    ) -> Option<Command> {
        let by = Some(context.subject)
            .filter(|&id| self.is_player(id))
            .unwrap_or(self.lead_player().fighter);
        Some(Command::SetMover { mover: self.mover_named(name)?, is_shut, by: by.serial })
    }

    pub(super) fn mover_named<T>(&self, name: Id<T>) -> Option<usize> {
        self.level().movers.iter().position(|mover| mover.name == self.content.name(name))
    }
}
