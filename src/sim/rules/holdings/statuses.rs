//! The statuses that a fighter has. Each holds its own timer, so no flinch or cancel can lose it.
//!
//! After [`add`] or [`remove`], the caller must [`refresh`] the fighter.

use serde::{Deserialize, Serialize};

use super::refresh;
use super::stats::StatTotal;
use crate::content::character::Weapon;
use crate::content::damage::Damage;
use crate::content::level::Ability;
use crate::content::moves::Move;
use crate::content::rulebook::{Keep, NameKind, Stacking, Stat, Status, Tag, Trigger};
use crate::content::{Content, Id};
use crate::math::FloatOps;
use crate::sim::combat::attack::Instigator;
use crate::sim::combat::hit::{Hit, HitGeometry};
use crate::sim::rules::marks::Marks;
use crate::sim::world::fighter::FighterMut;
use crate::sim::{Event, FighterId, FighterRef};

/// The most separate timers that one fighter has. Further ones are left out.
const MAX_ACTIVE: usize = 1_024;
const NEVER: u32 = u32::MAX;
/// Absorbs float error, so that a part of exactly a half is always rounded up.
const ROUNDING_MARGIN: f32 = 1e-4;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Statuses {
    /// In the order in which they were added.
    pub(super) active: Vec<ActiveStatus>,
    /// Their modifiers, totalled by stat.
    pub(super) totals: Vec<StatTotal>,
    /// What the level keeps from the fighter, until a status grants it.
    pub(in crate::sim) level_locks: Vec<Id<Ability>>,
    /// The weapon to take up again when a status no longer puts another in its hand.
    pub(super) stowed: Option<Id<Weapon>>,
    /// Each move that a status replaces, and its replacement. The latest status comes last.
    pub(super) replacements: Vec<[Id<Move>; 2]>,
    pub(in crate::sim) marks: Marks,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ActiveStatus {
    pub status: Id<Status>,
    pub stacks: u32,
    /// On the rules' clock. It wraps, since a status may be older than its level.
    pub since: u32,
    pub(super) ends: u32,
    /// The fraction of its modifiers and its damage that applies, as at the edge of a blast.
    pub strength: f32,
    pub source: Instigator,
    /// It lasts exactly as long as an item works.
    pub is_from_item: bool,
    /// Each part of its damage is a whole number, so the fraction left over is carried here.
    carried: f32,
    /// The latest amount of each modifier, if any is an expression.
    pub(super) amounts: Vec<f32>,
}

#[derive(Clone, Copy)]
pub struct Addition {
    pub status: Id<Status>,
    pub stacks: u32,
    /// Ticks, in place of its own duration.
    pub duration: Option<u32>,
    pub strength: f32,
    pub source: Instigator,
}

impl Addition {
    pub fn of(status: Id<Status>) -> Self {
        Self { status, stacks: 1, duration: None, strength: 1.0, source: Instigator::default() }
    }
}

impl ActiveStatus {
    pub(super) fn new(
        Addition { status, stacks, strength, source, .. }: Addition,
        now: u32,
    ) -> Self {
        let amounts = Vec::new();
        Self {
            status,
            stacks,
            since: now,
            ends: NEVER,
            strength,
            source,
            is_from_item: false,
            carried: 0.0,
            amounts,
        }
    }

    /// Ticks, if it has a duration.
    pub fn time_left(&self, now: u32) -> Option<u32> {
        (self.ends != NEVER).then(|| self.ends.saturating_sub(now))
    }

    /// When it ends or next deals damage.
    pub fn next_due(&self, content: &Content, now: u32) -> u32 {
        let over_time =
            content.rulebook.statuses.get(self.status).and_then(|status| status.over_time);
        let wait = over_time
            .map(|damage| damage.interval - now.wrapping_sub(self.since) % damage.interval);
        wait.map_or(NEVER, |wait| now.saturating_add(wait)).min(self.ends)
    }
}

impl Statuses {
    /// A status whose stacks are `separate` has an entry for each.
    pub fn all(&self) -> &[ActiveStatus] {
        &self.active
    }

    /// The first entry of each status.
    pub fn distinct(&self) -> impl Iterator<Item = &ActiveStatus> {
        let is_first = |&(index, active): &(usize, &ActiveStatus)| {
            self.active[..index].iter().all(|earlier| earlier.status != active.status)
        };
        self.active.iter().enumerate().filter(is_first).map(|(_, active)| active)
    }

    /// Each status that has a file, once.
    pub fn named(&self, content: &Content) -> impl Iterator<Item = Id<Status>> {
        let vocabulary = &content.rulebook.vocabulary;
        let has_file = move |&id: &Id<Status>| {
            vocabulary.get::<Status>(NameKind::Status, content.name(id)).is_some()
        };
        self.distinct().map(|active| active.status).filter(has_file)
    }

    pub fn stacks(&self, status: Id<Status>) -> u32 {
        self.active
            .iter()
            .filter(|active| active.status == status)
            .map(|active| active.stacks)
            .sum()
    }

    /// The ticks until its last timer ends, if it has any.
    pub fn time_left(&self, status: Id<Status>, now: u32) -> Option<u32> {
        self.active
            .iter()
            .filter(|active| active.status == status)
            .filter_map(|active| active.time_left(now))
            .max()
    }

    /// Changes each timer of a status that has any.
    pub fn set_time_left(&mut self, status: Id<Status>, now: u32, ticks: u32) {
        let timed = self.active.iter_mut().filter(|it| it.status == status && it.ends != NEVER);
        timed.for_each(|active| active.ends = now.saturating_add(ticks.max(1)).min(NEVER - 1));
    }

    pub fn has_expired(&self, now: u32) -> bool {
        self.active.iter().any(|active| active.ends <= now)
    }

    /// Drops what a reload has removed, and fits the timers to the new durations.
    pub fn reconcile(&mut self, content: &Content, before: &Content, now: u32) {
        self.active.retain_mut(|active| {
            let Some(status) = content.rulebook.statuses.get(active.status) else { return false };
            let old = before.rulebook.statuses.get(active.status);
            if !active.is_from_item && old.is_some_and(|old| old.duration != status.duration) {
                active.ends = status
                    .duration
                    .map_or(NEVER, |ticks| active.ends.min(now.saturating_add(ticks)));
            }
            active.stacks = active.stacks.min(status.max_stacks);
            active.amounts.clear();
            true
        });
    }
}

impl FighterRef<'_> {
    /// Each status that it has, with its definition.
    pub fn active_statuses<'a>(
        &'a self,
        content: &'a Content,
    ) -> impl Iterator<Item = (&'a ActiveStatus, &'a Status)> {
        let all = self.statuses.active.iter();
        all.filter_map(|active| Some((active, content.rulebook.statuses.get(active.status)?)))
    }

    pub fn has_tag(&self, content: &Content, tag: Id<Tag>) -> bool {
        self.character.tags.contains(&tag)
            || self.identity.is_player && tag == content.rulebook.ids.player
            || self.active_statuses(content).any(|(_, status)| status.tags.contains(&tag))
    }

    fn is_immune_to(&self, content: &Content, id: Id<Status>, status: &Status) -> bool {
        let wards = self.active_statuses(content).flat_map(|(_, ward)| &ward.immune);
        self.character.immune.iter().chain(wards).any(|&name| status.is_named_by(id, name))
            || status
                .over_time
                .is_some_and(|damage| self.character.resist.against(damage.kind) >= 1.0)
    }
}

/// Returns whether it was added.
pub fn add(
    fighter: &mut FighterMut,
    content: &Content,
    now: u32,
    addition: Addition,
    events: &mut Vec<Event>,
) -> bool {
    let Addition { status: id, strength, source, .. } = addition;
    let Some(status) = content.rulebook.statuses.get(id) else { return false };
    if addition.stacks == 0 || strength <= 0.0 || fighter.as_ref().is_immune_to(content, id, status)
    {
        return false;
    }
    let (before, stacks) = (fighter.statuses.stacks(id), addition.stacks.min(status.max_stacks));
    let scale = fighter.as_ref().stat(Stat::Duration(id));
    let scaled = |ticks: u32| (f64::from(ticks) * f64::from(scale)).round() as u32;
    let duration = addition.duration.or(status.duration).map(|ticks| scaled(ticks).max(1));
    if scale <= 0.0 && duration.is_some() {
        return false;
    }
    let after =
        |start: u32| duration.map_or(NEVER, |ticks| start.saturating_add(ticks).min(NEVER - 1));
    let all = &mut fighter.statuses.active;
    let is_own = |active: &ActiveStatus| active.status == id && !active.is_from_item;
    if let Some(active) =
        all.iter_mut().find(|active| is_own(active) && status.stacking != Stacking::Separate)
    {
        active.stacks = (active.stacks + stacks).min(status.max_stacks);
        active.ends = match status.stacking {
            Stacking::Keep => active.ends,
            Stacking::Extend if active.ends != NEVER => after(active.ends),
            _ => after(now).max(active.ends),
        };
        (active.strength, active.source) = (active.strength.at_least(strength), source);
    } else {
        take_stacks(all, is_own, (before + stacks).saturating_sub(status.max_stacks));
        if all.len() >= MAX_ACTIVE {
            return false;
        }
        all.push(ActiveStatus {
            ends: after(now),
            ..ActiveStatus::new(Addition { stacks, ..addition }, now)
        });
    }
    if !status.is_anonymous {
        let (total, other) =
            (fighter.statuses.stacks(id), source.fighter.unwrap_or(FighterId::NOBODY));
        let is_full = before < status.max_stacks && total >= status.max_stacks;
        let triggers = [Trigger::StatusAdded].into_iter().chain(is_full.then_some(Trigger::Full));
        events.extend(triggers.map(|trigger| {
            Event::of_rule(fighter.id, trigger, id, total as f32).with_other(other)
        }));
    }
    true
}

/// Takes stacks from the oldest entries first.
fn take_stacks(
    all: &mut Vec<ActiveStatus>,
    is_meant: impl Fn(&ActiveStatus) -> bool,
    mut count: u32,
) {
    all.retain_mut(|active| {
        let taken = if is_meant(active) { active.stacks.min(count) } else { 0 };
        (active.stacks, count) = (active.stacks - taken, count - taken);
        active.stacks > 0
    });
}

/// Takes stacks from each status that has this name or tag. Those of items stay.
pub fn remove(
    fighter: &mut FighterMut,
    content: &Content,
    name: Id<Tag>,
    stacks: u32,
    events: &mut Vec<Event>,
) {
    let is_named = |active: &&ActiveStatus| {
        content
            .rulebook
            .statuses
            .get(active.status)
            .is_some_and(|status| status.is_named_by(active.status, name))
    };
    let named: Vec<ActiveStatus> = fighter.statuses.distinct().filter(is_named).cloned().collect();
    for removed in named {
        let is_meant =
            |active: &ActiveStatus| active.status == removed.status && !active.is_from_item;
        take_stacks(&mut fighter.statuses.active, is_meant, stacks);
        report_if_gone(fighter, content, &removed, &[Trigger::StatusRemoved], events);
    }
}

pub(super) fn report_if_gone(
    fighter: &mut FighterMut,
    content: &Content,
    old: &ActiveStatus,
    triggers: &[Trigger],
    events: &mut Vec<Event>,
) {
    let status = content
        .rulebook
        .statuses
        .get(old.status)
        .filter(|_| fighter.statuses.stacks(old.status) == 0);
    let Some(status) = status else { return };
    // Its rules start afresh the next time, unless they are once for a whole run.
    let afresh = status.rules.rules.iter().filter(|rule| rule.limits.once < Some(Keep::Run));
    fighter.statuses.marks.0.retain(|mark| afresh.clone().all(|rule| rule.limits.id != mark.id));
    let (other, stacks) = (old.source.fighter.unwrap_or(FighterId::NOBODY), old.stacks as f32);
    let triggers = triggers.iter().filter(|_| !status.is_anonymous);
    events.extend(
        triggers.map(|&trigger| {
            Event::of_rule(fighter.id, trigger, old.status, stacks).with_other(other)
        }),
    );
}

/// Ends the statuses whose time is up. Death ends all that have a duration, and no rule hears of it.
pub fn expire(fighter: &mut FighterMut, content: &Content, now: u32, events: &mut Vec<Event>) {
    let is_alive = fighter.vitals.is_alive();
    let is_over = |active: &mut ActiveStatus| {
        let status = content.rulebook.statuses.get(active.status);
        let decays = status
            .filter(|status| is_alive && status.stacking == Stacking::Decay && active.stacks > 1);
        if let Some(duration) =
            decays.and_then(|status| status.duration).filter(|_| active.ends <= now)
        {
            (active.stacks, active.ends) = (active.stacks - 1, now.saturating_add(duration));
        }
        active.ends <= now || !is_alive && active.ends != NEVER
    };
    let ended: Vec<ActiveStatus> = fighter.statuses.active.extract_if(.., is_over).collect();
    for (index, old) in ended.iter().enumerate() {
        let is_first = ended[..index].iter().all(|earlier| earlier.status != old.status);
        let triggers: &[_] = if is_alive && is_first {
            &[Trigger::StatusExpired, Trigger::StatusRemoved]
        } else {
            &[]
        };
        report_if_gone(fighter, content, old, triggers, events);
    }
    refresh(fighter, content, now, events);
}

/// Ends every status that has a duration, with no events.
pub fn clear_timed(fighter: &mut FighterMut) {
    fighter.statuses.active.retain(|active| active.ends == NEVER);
}

/// Queues the parts of damage over time that are due.
pub fn deal_damage(fighter: &mut FighterMut, content: &Content, now: u32, hits: &mut Vec<Hit>) {
    let point = fighter.as_ref().chest();
    for active in &mut fighter.statuses.active {
        let over_time =
            content.rulebook.statuses.get(active.status).and_then(|status| status.over_time);
        let age = now.wrapping_sub(active.since);
        let Some(over_time) = over_time.filter(|damage| age > 0 && age % damage.interval == 0)
        else {
            continue;
        };
        let passes = 1.0 - fighter.character.resist.against(over_time.kind);
        let share = over_time.amount * active.stacks as f32 * passes * active.strength;
        // The fraction that earlier parts left over is spread over those that are still to come.
        let parts = 1 + active.ends.saturating_sub(now) / over_time.interval;
        let parts = if active.ends == NEVER { 1 } else { parts };
        let amount = (share + active.carried / parts as f32 + ROUNDING_MARGIN).round();
        active.carried += share - amount;
        let damage = Damage { amount, kind: over_time.kind, ..Damage::of_rule() };
        // No cast message reports its parts.
        let instigator = Instigator { attack: None, ..active.source };
        let hit = Hit::new(
            instigator,
            fighter.id,
            damage,
            HitGeometry { point, ..HitGeometry::default() },
        );
        hits.extend((amount > 0.0).then_some(Hit { is_over_time: true, ..hit }));
    }
}

/// Adds the statuses that a hit carries.
pub fn add_from_hit(
    victim: &mut FighterMut,
    hit: &Hit,
    content: &Content,
    now: u32,
    events: &mut Vec<Event>,
) {
    let (Damage { over_time, over_time_share, slow, status, .. }, fraction) =
        (hit.damage, hit.falloff.effects);
    if over_time.is_none() && slow.is_none() && status.is_none() {
        return;
    }
    for (status, strength) in
        [(over_time, fraction * over_time_share), (slow, fraction), (status, fraction)]
    {
        if let Some(status) = status {
            add(
                victim,
                content,
                now,
                Addition { strength, source: hit.instigator, ..Addition::of(status) },
                events,
            );
        }
    }
    refresh(victim, content, now, events);
}
