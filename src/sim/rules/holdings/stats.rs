//! Works out what follows from a fighter's statuses and items: its stats, its locks and its weapon.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

use super::statuses::{self, ActiveStatus, Addition, Statuses};
use crate::content::level::Ability;
use crate::content::moves::Move;
use crate::content::rulebook::{MAX_COUNT, Modifier, Resource, Stat, Status, Trigger, Triggers};
use crate::content::scripting::Amount;
use crate::content::{Content, Id};
use crate::math::FloatOps;
use crate::sim::rules::dispatch::owned_rules;
use crate::sim::rules::{RuleContext, timers};
use crate::sim::world::fighter::FighterMut;
use crate::sim::{Event, EventKind, FighterId, FighterRef, Grip, Sim, moves};

/// The limit of `walk_speed`, `action_speed` and `gravity`, beyond which bodies would pass through
/// walls.
const MAX_SPEED_SCALE: f32 = 10.0;
const MIN_ACTION_SPEED: f32 = 0.05;

/// What the busiest systems need to know of a fighter's statuses.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Traits {
    pub walk_speed: f32,
    pub action_speed: f32,
    pub gravity: f32,
    pub time_scale: f32,
    pub world_time_scale: f32,
    /// When one of its statuses or timers next needs attention, on the rules' clock.
    pub next_due: u32,
    pub is_invulnerable: bool,
    pub has_armour: bool,
    pub is_exposed: bool,
    pub cannot_attack: bool,
    /// The weapon in its hand is forbidden, and it has no other to take up.
    pub is_disarmed: bool,
    pub cannot_act: bool,
    /// One of its modifiers is an expression.
    pub is_varying: bool,
    /// One of its stats or rules can change a hit.
    pub changes_hits: bool,
    pub has_conditional_moves: bool,
    /// The events that any of its own rules is `on`, with any weapon.
    pub triggers: Triggers,
}

impl Traits {
    pub const PLAIN: Self = Self {
        walk_speed: 1.0,
        action_speed: 1.0,
        gravity: 1.0,
        time_scale: 1.0,
        world_time_scale: 1.0,
        next_due: u32::MAX,
        is_invulnerable: false,
        has_armour: false,
        is_exposed: false,
        cannot_attack: false,
        is_disarmed: false,
        cannot_act: false,
        is_varying: false,
        changes_hits: false,
        has_conditional_moves: false,
        triggers: Triggers::NONE,
    };

    pub fn forbid(&self, wanted: &Move) -> bool {
        let is_barred = self.cannot_attack || self.is_disarmed && wanted.skill.is_none();
        self.cannot_act || is_barred && wanted.is_attack()
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct StatTotal {
    stat: Stat,
    added: f32,
    multiplier: f32,
}

/// What one modifier of one status does to a stat, with its stacks counted.
#[derive(Clone, Copy)]
pub struct StatTerm {
    pub status: Id<Status>,
    pub stat: Stat,
    pub is_multiplier: bool,
    pub amount: f32,
}

impl Statuses {
    /// A stat's value: its base plus every addition, times every multiplier.
    pub fn modified(&self, stat: Stat, base: f32) -> f32 {
        let total = self.totals.iter().find(|total| total.stat == stat);
        total.map_or(base, |total| {
            ((base + total.added) * total.multiplier).clamp(-MAX_COUNT, MAX_COUNT)
        })
    }

    pub fn terms<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = StatTerm> {
        self.active.iter().flat_map(|active| active.terms(content))
    }

    pub fn is_locked_by_level(&self, ability: Id<Ability>) -> bool {
        self.level_locks.contains(&ability)
    }
}

impl ActiveStatus {
    pub fn terms<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = StatTerm> {
        let status = content.rulebook.statuses.get(self.status);
        let modifiers = status.map_or(&[][..], |status| &status.modifiers);
        modifiers.iter().enumerate().filter_map(|(index, modifier)| {
            let each = match modifier.amount {
                Amount::Constant(amount) => amount,
                Amount::Expression(_) => *self.amounts.get(index)?,
            };
            let amount = match modifier.is_multiplier {
                true if self.strength == 1.0 => power(each, self.stacks),
                true => power(1.0 + (each - 1.0) * self.strength, self.stacks),
                false => each * self.strength * self.stacks as f32,
            };
            let Modifier { stat, is_multiplier, .. } = *modifier;
            Some(StatTerm { status: self.status, stat, is_multiplier, amount })
        })
    }
}

fn power(base: f32, exponent: u32) -> f32 {
    if exponent == 1 {
        base
    } else {
        crate::math::powf(base, exponent as f32).clamp(-MAX_COUNT, MAX_COUNT)
    }
}

impl FighterRef<'_> {
    pub fn stat(&self, stat: Stat) -> f32 {
        self.statuses.modified(stat, self.base_stat(stat))
    }

    pub fn base_stat(&self, stat: Stat) -> f32 {
        let counter = |id| self.character.counters.iter().find(|counter| counter.id == id);
        match stat {
            Stat::MaxHealth => self.character.health as f32,
            Stat::Max(id) => counter(id).map_or(0.0, |counter| counter.max),
            Stat::Min(id) => counter(id).map_or(0.0, |counter| counter.min),
            Stat::Rate(id) => counter(id).map_or(0.0, |counter| counter.rate),
            _ => self
                .character
                .stats
                .iter()
                .find(|(other, _)| *other == stat)
                .map_or(stat.default_base(), |(_, base)| *base),
        }
    }

    /// What a cost comes to, once the counter's `_cost` stat has multiplied it.
    pub fn cost_in(&self, counter: Id<Resource>, amount: f32) -> f32 {
        if amount == 0.0 { 0.0 } else { amount * self.stat(Stat::Cost(counter)).at_least(0.0) }
    }

    pub fn stamina_cost(&self, amount: f32) -> f32 {
        if amount == 0.0 { 0.0 } else { self.cost_in(self.counters.stamina().id, amount) }
    }

    pub fn mana_cost(&self, amount: f32) -> f32 {
        self.cost_in(self.counters.mana().id, amount)
    }

    /// The health that some healing comes to.
    pub fn healing(&self, amount: i32) -> i32 {
        (f64::from(amount) * f64::from(self.stat(Stat::Healing))).round().at_least(0.0) as i32
    }

    /// The move that plays when this one is asked for, which a status may have replaced.
    #[inline]
    pub fn replacement_of(&self, id: Id<Move>) -> Id<Move> {
        let mut all = self.statuses.replacements.iter();
        all.rfind(|[old, new]| *old == id && self.moveset.moves.get(*new).is_some())
            .map_or(id, |[_, new]| *new)
    }

    /// A cooldown in ticks, as its `cooldown` stat makes it.
    pub fn scaled_cooldown(&self, ticks: u32) -> u32 {
        if ticks == 0 { 0 } else { (ticks as f32 * self.stat(Stat::Cooldown)).round() as u32 }
    }
}

/// Call it after any change to a fighter's statuses or items.
pub fn refresh(fighter: &mut FighterMut, content: &Content, now: u32, events: &mut Vec<Event>) {
    follow_items(fighter, content, now, events);
    let mut totals = std::mem::take(&mut fighter.statuses.totals);
    totals.clear();
    for StatTerm { stat, is_multiplier, amount, .. } in fighter.statuses.terms(content) {
        let index = totals.iter().position(|total| total.stat == stat).unwrap_or_else(|| {
            totals.push(StatTotal { stat, added: 0.0, multiplier: 1.0 });
            totals.len() - 1
        });
        let total = &mut totals[index];
        match is_multiplier {
            true => total.multiplier = (total.multiplier * amount).clamp(-MAX_COUNT, MAX_COUNT),
            false => total.added += amount,
        }
    }
    fighter.statuses.totals = totals;
    fighter
        .counters
        .fit(fighter.character.counters.iter(), |stat, base| fighter.statuses.modified(stat, base));
    let full_health = fighter.as_ref().stat(Stat::MaxHealth).round().at_least(1.0);
    fighter.vitals.rescale(full_health as i32);
    update_locks(fighter, content);
    let replacements = fighter.statuses.definitions(content).flat_map(|status| &status.replaces);
    fighter.statuses.replacements = replacements.copied().collect();
    update_weapon(fighter, events);
    fighter.identity.traits = traits(&fighter.as_ref(), content, now);
    let is_forbidden = fighter.as_ref().playing().is_some_and(|playing| {
        let (action, definition) = (playing.active.action, playing.definition);
        let is_named =
            fighter.statuses.forbidden(content).any(|&name| definition.is_named_by(action, name));
        let is_own = playing.active.cause.is_chosen() || playing.active.grip == Grip::Holding;
        is_own && (is_named || fighter.identity.traits.forbid(definition))
    });
    if is_forbidden {
        moves::end(fighter, true, events);
    }
}

impl Statuses {
    fn definitions<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = &'a Status> + Clone {
        self.active.iter().filter_map(|active| content.rulebook.statuses.get(active.status))
    }

    fn forbidden<'a>(&'a self, content: &'a Content) -> impl Iterator<Item = &'a Id<Ability>> {
        self.definitions(content).flat_map(|status| &status.forbids)
    }
}

/// Gives it the status of each item that works, with a stack for each one held.
fn follow_items(fighter: &mut FighterMut, content: &Content, now: u32, events: &mut Vec<Event>) {
    let book = &content.rulebook;
    let mut wanted: Vec<(Id<Status>, u32)> = Vec::new();
    let working = fighter.inventory.working(book);
    let working =
        working.map(|(held, item)| (item.status, if item.slot.is_some() { 1 } else { held.count }));
    let carried = fighter.inventory.all().iter();
    let carried = carried.filter_map(|held| Some((book.items.get(held.item)?.carried, held.count)));
    for (status, count) in working.chain(carried) {
        let Some((id, status)) = status.and_then(|id| Some((id, book.statuses.get(id)?))) else {
            continue;
        };
        let before =
            wanted.extract_if(.., |(other, _)| *other == id).next().map_or(0, |(_, stacks)| stacks);
        wanted.push((id, (before + count).min(status.max_stacks)));
    }
    let is_gone = |active: &mut ActiveStatus| {
        if active.is_from_item {
            let kept = wanted.extract_if(.., |(id, _)| *id == active.status).next();
            active.stacks = kept.map_or(0, |(_, stacks)| stacks);
        }
        active.stacks == 0
    };
    let gone: Vec<ActiveStatus> = fighter.statuses.active.extract_if(.., is_gone).collect();
    for old in &gone {
        statuses::report_if_gone(fighter, content, old, &[Trigger::StatusRemoved], events);
    }
    for (status, stacks) in wanted {
        let mut added = ActiveStatus::new(Addition { stacks, ..Addition::of(status) }, now);
        added.is_from_item = true;
        fighter.statuses.active.push(added);
        events.push(Event::of_rule(fighter.id, Trigger::StatusAdded, status, stacks as f32));
    }
}

fn update_locks(fighter: &mut FighterMut, content: &Content) {
    let (statuses, locked) = (&*fighter.statuses, &mut fighter.identity.locked);
    let is_granted =
        |ability| statuses.definitions(content).any(|status| status.grants.contains(ability));
    locked.clear();
    locked.extend(
        statuses
            .level_locks
            .iter()
            .chain(&fighter.character.granted_only)
            .filter(|ability| !is_granted(ability)),
    );
    locked.extend(statuses.forbidden(content));
    if let Some(held) = statuses.definitions(content).filter_map(|status| status.weapon).last() {
        let weapons = fighter.character.movesets().filter_map(|moveset| moveset.weapon);
        if weapons.clone().any(|weapon| weapon == held) {
            locked.extend(weapons.filter(|&weapon| weapon != held).map(Id::cast));
        }
    }
}

fn traits(fighter: &FighterRef, content: &Content, now: u32) -> Traits {
    let any = |test: fn(&Status) -> bool| fighter.statuses.definitions(content).any(test);
    let walk_speed = fighter.stat(Stat::WalkSpeed).clamp(0.0, MAX_SPEED_SCALE);
    let slowing = (1.0 - walk_speed).at_least(0.0);
    let (movesets, mut triggers) = (fighter.character.movesets(), Triggers::NONE);
    movesets.clone().for_each(|moveset| triggers.extend(moveset.rules.triggers));
    owned_rules(content, fighter).for_each(|owned| triggers.extend(owned.set.triggers));
    let modified = fighter.statuses.totals.iter().map(|total| total.stat);
    let mut stats = modified.chain(fighter.character.stats.iter().map(|(stat, _)| *stat));
    // A corpse must fall, and must not keep the world slowed.
    let scale =
        |stat| if fighter.vitals.is_alive() { fighter.stat(stat).at_least(0.0) } else { 1.0 };
    Traits {
        triggers,
        changes_hits: triggers.has_before_hit() || stats.any(Stat::changes_hits),
        has_conditional_moves: movesets.clone().any(|moveset| !moveset.conditional.is_empty()),
        walk_speed: walk_speed + slowing * fighter.character.resist.slow.0,
        action_speed: fighter.stat(Stat::ActionSpeed).clamp(MIN_ACTION_SPEED, MAX_SPEED_SCALE),
        gravity: fighter.stat(Stat::Gravity).clamp(-MAX_SPEED_SCALE, MAX_SPEED_SCALE),
        time_scale: scale(Stat::TimeScale),
        world_time_scale: scale(Stat::WorldTimeScale),
        // What was already due stays so, since this tick's timers may still be to come.
        next_due: timers::next_due(content, fighter, now).min(fighter.identity.traits.next_due),
        is_invulnerable: any(|status| status.invulnerable),
        has_armour: any(|status| status.armour),
        is_exposed: any(|status| status.exposed),
        cannot_attack: any(|status| status.forbids_attacks),
        is_disarmed: fighter
            .statuses
            .forbidden(content)
            .any(|name| fighter.identity.weapon == Some(name.cast())),
        cannot_act: any(|status| status.forbids_all),
        is_varying: any(|status| {
            status.modifiers.iter().any(|it| matches!(it.amount, Amount::Expression(_)))
        }),
    }
}

/// Puts away a weapon that has become locked, and takes it up again once it is free.
fn update_weapon(fighter: &mut FighterMut, events: &mut Vec<Event>) {
    let (held, locked) = (fighter.identity.weapon, &fighter.identity.locked);
    let is_free = |weapon: &Id<_>| !locked.contains(&weapon.cast());
    let stowed = fighter.statuses.stowed.take_if(|weapon| is_free(weapon));
    let wanted = match held.filter(|weapon| !is_free(weapon)) {
        _ if stowed.is_some() => stowed,
        Some(weapon) => {
            let is_by_status = !fighter.statuses.level_locks.contains(&weapon.cast());
            let is_lent = fighter.character.granted_only.contains(&weapon.cast());
            fighter.statuses.stowed =
                fighter.statuses.stowed.or((is_by_status && !is_lent).then_some(weapon));
            fighter.character.moveset_after(held, locked).weapon
        }
        None => held,
    };
    if wanted != held {
        moves::take_up(fighter, wanted, events);
        events.push(Event { fighter: fighter.id, kind: EventKind::WeaponSwitched(wanted) });
    }
}

/// Works out the modifiers that are expressions.
pub fn update_varying_modifiers(sim: &mut Sim) {
    if !sim.content.rulebook.needs.varying_modifiers {
        return;
    }
    let content = sim.content.clone();
    let varying = sim.state.pick(|identity| identity.traits.is_varying);
    let stopped = RefCell::new(std::mem::take(&mut sim.state.rules.stopped));
    let changes: Vec<(FighterId, usize, Vec<f32>)> = sim.with_fighters(|fighters| {
        let changes = varying.iter().filter_map(|&id| fighters.get(id)).flat_map(|fighter| {
            let (sim, content, stopped) = (&*sim, &*content, &stopped);
            // Separate stacks from one source come to the same, so they are worked out once.
            let mut known: Vec<(_, Vec<f32>)> = Vec::new();
            fighter.statuses.active.iter().enumerate().filter_map(move |(index, active)| {
                let modifiers = &content.rulebook.statuses.get(active.status)?.modifiers;
                modifiers
                    .iter()
                    .any(|it| matches!(it.amount, Amount::Expression(_)))
                    .then_some(())?;
                let context =
                    RuleContext::of(fighter.id, active.source.fighter.or(sim.foe_of(&fighter)));
                let amounts = modifiers.iter().map(|it| {
                    sim.modifier_amount(&it.amount, &context, stopped)
                        .unwrap_or(f32::from(it.is_multiplier))
                });
                let key = (active.status, active.source.fighter);
                let found =
                    known.iter().position(|(other, _)| *other == key).unwrap_or_else(|| {
                        known.push((key, amounts.collect()));
                        known.len() - 1
                    });
                let amounts = known[found].1.clone();
                (amounts != active.amounts).then_some((fighter.id, index, amounts))
            })
        });
        changes.collect()
    });
    sim.state.rules.stopped = stopped.into_inner();
    let now = sim.state.rules.now;
    for changes in changes.chunk_by(|one, next| one.0 == next.0) {
        let Some(mut fighter) = sim.state.fighter_mut(&content, changes[0].0) else { continue };
        for (_, index, amounts) in changes {
            fighter.statuses.active[*index].amounts.clone_from(amounts);
        }
        refresh(&mut fighter, &content, now, &mut sim.report.events);
    }
}
