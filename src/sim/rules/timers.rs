//! What happens as time passes: statuses tick and end, and timers and delayed actions run.

use std::sync::Arc;

use super::context::{Author, RuleContext};
use super::dispatch::{self, owned_rules};
use super::holdings::{self, statuses};
use super::{Delayed, actions, firing};
use crate::content::Content;
use crate::content::rulebook::{Rule, RuleSet};
use crate::sim::world::fighter::Identity;
use crate::sim::{FighterId, FighterRef, Sim};

pub fn run(sim: &mut Sim) {
    // A choice can open or close in mid-tick, and each time on the clock must come exactly once.
    if sim.report.rules.is_clock_stopped {
        return;
    }
    let (content, now) = (sim.content.clone(), sim.state.rules.now);
    holdings::advance_shared_counters(sim);
    let (mut due, mut ending) = (Vec::new(), Vec::new());
    let is_due = |identity: &Identity| identity.traits.next_due <= now;
    sim.state.for_each_where(&content, is_due, |fighter| {
        if fighter.vitals.is_alive() {
            statuses::deal_damage(fighter, &content, now, &mut sim.hits);
            due.extend(due_rules(&content, &fighter.as_ref(), now));
        }
        if !fighter.vitals.is_alive() || fighter.statuses.has_expired(now) {
            ending.push(fighter.id);
        }
        fighter.identity.traits.next_due = next_due(&content, &fighter.as_ref(), now);
    });
    // A status's last timer runs while the fighter still has it.
    for (rule, subject, source) in due {
        let foe = || sim.with_fighters(|fighters| sim.foe_of(&fighters.get(subject)?));
        let other = Some(source).filter(|&source| source != FighterId::NOBODY).or_else(foe);
        firing::fire(sim, rule, &RuleContext { source, ..RuleContext::of(subject, other) });
    }
    for id in ending {
        if let Some(mut fighter) = sim.state.fighter_mut(&content, id) {
            statuses::expire(&mut fighter, &content, now, &mut sim.report.events);
        }
    }
    let sets = [&content.level(sim.setup().level).rules, &content.rulebook.rules];
    let rules = sets.into_iter().filter(|set| set.is_timed).flat_map(|set| &set.rules);
    for rule in rules.filter(|rule| rule.timing.next(now) == Some(now)) {
        let context =
            RuleContext::new(sim.lead_player().fighter, FighterId::NOBODY, Author::LevelAlone);
        dispatch::fire_for_audience(sim, rule, &context);
    }
    let ready: Vec<Delayed> =
        sim.state.rules.delayed.extract_if(.., |delayed| delayed.due <= now).collect();
    for Delayed { block, context, is_repeat, .. } in ready {
        let Some(block) = content.rulebook.delayed.get(block) else { continue };
        match is_repeat {
            true => sim.repeat(|sim| actions::perform(sim, block, &context)),
            false => actions::perform(sim, block, &context),
        }
    }
}

/// Each rule that is due, with the fighter and whoever added the status that it stands in.
fn due_rules<'a>(
    content: &'a Content,
    fighter: &FighterRef,
    now: u32,
) -> impl Iterator<Item = (&'a Arc<Rule>, FighterId, FighterId)> {
    let context = RuleContext::of(fighter.id, None);
    owned_rules(content, fighter).filter(|owned| owned.set.is_timed).flat_map(move |owned| {
        let age = now.wrapping_sub(owned.since);
        let is_due = move |rule: &&Arc<Rule>| {
            rule.timing.next(age) == Some(age) && dispatch::is_in_scope(rule, &context, fighter)
        };
        owned.set.rules.iter().filter(is_due).map(move |rule| (rule, fighter.id, owned.source))
    })
}

/// The first time after `now` at which anything of this fighter's is due.
pub fn next_due(content: &Content, fighter: &FighterRef, now: u32) -> u32 {
    if !fighter.vitals.is_alive() {
        return if fighter.statuses.has_expired(u32::MAX - 1) { 0 } else { u32::MAX };
    }
    let soonest = |set: &RuleSet, since: u32| {
        let age = now.wrapping_sub(since);
        let next = set
            .rules
            .iter()
            .filter(|_| set.is_timed)
            .filter_map(|rule| rule.timing.next(age.saturating_add(1)));
        next.map(|next| now.saturating_add(next - age)).min()
    };
    // A weapon can be switched without a word to the statuses, so every weapon's rules count.
    let weapons = fighter
        .character
        .movesets()
        .filter_map(|moveset| soonest(&moveset.rules, fighter.identity.born));
    let rules = owned_rules(content, fighter).filter_map(|owned| soonest(owned.set, owned.since));
    let statuses = fighter.statuses.all().iter().map(|active| active.next_due(content, now));
    weapons.chain(rules).chain(statuses).min().unwrap_or(u32::MAX)
}
