//! Finds the rules that hear of each event, and runs them in order.
//!
//! Events are heard in the order in which they happened. For each, the order is: the projectile's
//! rules, the move's, the weapon's, the character's, its statuses', its items', the level's and the
//! game's. The events that those rules cause are heard next.

use std::sync::Arc;

use smallvec::SmallVec;

use super::context::{Author, RuleContext};
use super::{actions, areas, conditions, events, firing, holdings};
use crate::content::rulebook::{NameKind, Rule, RuleSet, Scope, Trigger, Triggers};
use crate::content::{Content, Id};
use crate::sim::combat::{damage, reactions};
use crate::sim::world::fighter::Identity;
use crate::sim::{Event, EventKind, FighterId, FighterRef, Sim};

/// The longest chain of rules that set one another off. The next is not run.
pub const MAX_DEPTH: u32 = 8;

/// One of the sets of rules that a fighter has.
#[derive(Clone, Copy)]
pub(super) struct OwnedRules<'a> {
    pub set: &'a RuleSet,
    /// When its timers started, on the rules' clock.
    pub since: u32,
    pub source: FighterId,
}

/// Runs once the tick's hits are settled, and settles those that its rules deal.
pub fn run(sim: &mut Sim) {
    // The level's start is heard once there is a player for its rules to act on.
    if sim.is_deserted() && sim.state.rules.opening.is_some() {
        return;
    }
    if sim.state.rules.opening == Some(Trigger::LevelResumed) {
        let (player, level) = (sim.lead_player().fighter, sim.level().name);
        sim.report.events.push(Event::of_rule(player, Trigger::LevelResumed, level, 0.0));
    }
    conditions::pay_for_moves(sim);
    areas::run(sim);
    hear_all(sim, true);
    if sim.content.rulebook.needs.triggers.has(Trigger::Cleared) {
        let has_foes = sim.foes_left() > 0;
        if std::mem::replace(&mut sim.state.rules.had_foes, has_foes) && !has_foes {
            let (player, level) = (sim.lead_player().fighter, sim.level().name);
            sim.report.events.push(Event::of_rule(player, Trigger::Cleared, level, 0.0));
            hear_all(sim, true);
        }
    }
    // In a game with no rules, nothing has heard it.
    sim.state.rules.opening = None;
}

/// Runs after the level's steps. What its rules deal is settled on the next tick.
pub fn run_late(sim: &mut Sim) {
    hear_all(sim, false);
    if sim.state.rules.checkpoint_for.is_some() {
        crate::sim::level::save_requested_checkpoint(sim);
        hear_all(sim, false);
    }
    let mut failures = sim.report.rules.failures.get_mut().map(std::mem::take).unwrap_or_default();
    failures.sort();
    let event = |problem| Event {
        fighter: FighterId::NOBODY,
        kind: EventKind::RuleFailed(Box::new(problem)),
    };
    sim.report.events.extend(failures.into_iter().map(event));
}

/// Runs before a step saves a checkpoint, so that the save holds what this tick's events have earned.
pub fn hear_so_far(sim: &mut Sim) {
    hear_all(sim, false);
}

/// Hears the events of a level's set-up. The level's start itself waits for the first tick, so that
/// what its rules show is not lost.
pub fn hear_set_up(sim: &mut Sim) {
    let (opening, next) = (sim.state.rules.opening.take(), sim.state.rules.next_to_greet);
    sim.state.rules.next_to_greet = u32::MAX;
    hear_all(sim, false);
    (sim.state.rules.opening, sim.state.rules.next_to_greet) = (opening, next);
}

fn hear_all(sim: &mut Sim, settles_hits: bool) {
    let needs = sim.content.rulebook.needs;
    let has_hits = |sim: &Sim| settles_hits && !sim.hits.is_empty();
    if !needs.triggers.is_empty() || needs.timeline_actions || has_hits(sim) {
        let content = sim.content.clone();
        for depth in 0..=MAX_DEPTH {
            sim.report.rules.depth = depth;
            if has_hits(sim) {
                damage::run(sim);
                reactions::run(sim);
            }
            let (start, end) = (sim.report.rules.heard, sim.report.events.len());
            sim.report.rules.heard = end;
            let has_greeted = greet(sim, &content);
            let wanted = if start < end { wanted_triggers(sim, start) } else { Triggers::NONE };
            for index in start..end {
                if !wanted.is_empty() {
                    let contexts = events::contexts(sim, &sim.report.events[index], wanted);
                    contexts.into_iter().for_each(|context| hear(sim, &content, context));
                }
                run_timeline_entry(sim, &content, index);
            }
            if start == end && !has_greeted {
                break;
            }
        }
        (sim.report.rules.depth, sim.report.rules.heard) = (0, sim.report.events.len());
    }
    holdings::update_varying_modifiers(sim);
    sim.refresh_grid();
}

/// The triggers that anything may be listening for, among the events from `first` on. A crowd then
/// pays nothing for the rules of characters, statuses and items that are not in it.
fn wanted_triggers(sim: &mut Sim, first: usize) -> Triggers {
    use Trigger::*;
    /// Looking one fighter up takes about as long as reading this many in a row.
    const LOOKUP_COST: usize = 8;
    let needs = sim.content.rulebook.needs;
    let mut wanted = needs.projectile_triggers;
    wanted.extend(sim.level().rules.triggers);
    wanted.extend(sim.content.rulebook.rules.triggers);
    if needs.fighter_triggers.is_empty() {
        return wanted;
    }
    // These can be heard by a fighter that the event does not name, or by a status or an item that its
    // fighter does not have.
    let indirect = [
        Kill,
        Full,
        Empty,
        CounterChanged,
        StatusRemoved,
        StatusExpired,
        ItemGained,
        ItemLost,
        ItemUsed,
    ];
    let indirect = indirect.into_iter().chain(Trigger::level_wide());
    indirect.filter(|&it| needs.fighter_triggers.has(it)).for_each(|trigger| wanted.add(trigger));
    let (events, world) = (&sim.report.events[first..], &mut sim.state.world);
    if events.len() * LOOKUP_COST < sim.state.order.len() {
        for id in
            events.iter().flat_map(|event| event.attacker().into_iter().chain([event.fighter]))
        {
            if let Ok(identity) = world.query_one_mut::<&Identity>(id.entity) {
                wanted.extend(identity.traits.triggers);
            }
        }
    } else {
        world
            .query_mut::<&Identity>()
            .into_iter()
            .for_each(|identity| wanted.extend(identity.traits.triggers));
    }
    wanted
}

/// Tells the rules of the level's start, and of new fighters. Returns whether there were any.
fn greet(sim: &mut Sim, content: &Content) -> bool {
    let wanted = content.rulebook.needs.triggers;
    let first = sim.state.order.partition_point(|id| id.serial < sim.state.rules.next_to_greet);
    let last = sim.state.order[first..].last().copied();
    if let Some(last) = last {
        sim.state.rules.next_to_greet = last.serial + 1;
    }
    if last.is_some() && wanted.has(Trigger::Spawned) {
        let newcomers = sim.state.order[first..].to_vec();
        for id in newcomers {
            let context = RuleContext::new(id, FighterId::NOBODY, Author::Level);
            hear(sim, content, RuleContext { trigger: Some(Trigger::Spawned), ..context });
        }
    }
    let has_players = !sim.is_deserted();
    let opening = sim.state.rules.opening.take_if(|_| has_players);
    if opening.is_some_and(|trigger| wanted.has(trigger)) {
        let context = RuleContext::of_level(sim.lead_player().fighter);
        hear(
            sim,
            content,
            RuleContext { trigger: opening, name: sim.level().name.cast(), ..context },
        );
    }
    last.is_some() || opening.is_some()
}

fn run_timeline_entry(sim: &mut Sim, content: &Content, index: usize) {
    let Event { fighter, kind: EventKind::Cue { action, entry, has_actions: true } } =
        sim.report.events[index]
    else {
        return;
    };
    let found = sim.with_fighters(|fighters| {
        let fighter = fighters.get(fighter)?;
        // The entry itself may have switched weapons.
        let character = content.characters.get(fighter.identity.character)?;
        let mut movesets =
            std::iter::once(character.moveset(fighter.identity.weapon)).chain(character.movesets());
        let definition = movesets.find_map(|moveset| moveset.moves.get(action))?;
        Some((definition.timeline.entries.get(entry)?.actions.as_ref()?, sim.foe_of(&fighter)))
    });
    if let Some((block, foe)) = found.filter(|_| sim.report.rules.depth < MAX_DEPTH) {
        actions::run(
            sim,
            block,
            &RuleContext { name: action.cast(), ..RuleContext::of(fighter, foe) },
        );
    }
}

/// Runs the rules that are `on` a context's trigger.
pub(super) fn hear(sim: &mut Sim, content: &Content, mut context: RuleContext) {
    let Some(trigger) = context.trigger else { return };
    let is_shared_counter = context.subject == FighterId::NOBODY
        && matches!(trigger, Trigger::Full | Trigger::Empty | Trigger::CounterChanged);
    let is_level_wide = trigger.is_level_wide() || is_shared_counter;
    if is_level_wide {
        context.author = Author::LevelAlone;
        if context.subject == FighterId::NOBODY {
            context.subject = sim.lead_player().fighter;
        }
    }
    let projectile = match trigger.name_kind() {
        Some(NameKind::Projectile) => Some(context.name.cast()),
        _ => context.hit.filter(|_| trigger.is_attack()).map(|hit| hit.projectile),
    };
    if let Some(projectile) = projectile.and_then(|id| content.projectiles.get(id)) {
        for rule in projectile.rules.rules.iter().filter(|rule| rule.on.has(trigger)) {
            let context = RuleContext { author: Author::Subject, acts_at_point: true, ..context };
            firing::fire(sim, rule, &context);
        }
    }
    if content.rulebook.needs.fighter_triggers.has(trigger) {
        match is_level_wide {
            true => {
                for_each_listener(sim, &context, |sim, heard| hear_as_fighter(sim, content, heard))
            }
            false => hear_as_fighter(sim, content, &context),
        }
    }
    let sets = [&content.level(sim.setup().level).rules, &content.rulebook.rules];
    let rules = sets.into_iter().filter(|set| set.triggers.has(trigger)).flat_map(|set| &set.rules);
    for rule in rules.filter(|rule| rule.on.has(trigger)) {
        match is_level_wide {
            true => fire_for_audience(sim, rule, &context),
            false => firing::fire(sim, rule, &context),
        }
    }
}

/// Runs a rule of the level or the game once, or else for each fighter that its `for` names.
pub(super) fn fire_for_audience(sim: &mut Sim, rule: &Arc<Rule>, context: &RuleContext) {
    if rule.audience.is_empty() {
        return firing::fire(sim, rule, context);
    }
    if !firing::spend_work(sim, rule, sim.state.order.len() as u32 / 64) {
        return;
    }
    let audience: Vec<_> = sim.with_fighters(|fighters| {
        let is_meant =
            |fighter: &FighterRef| fighter.vitals.is_alive() && firing::is_for(sim, rule, fighter);
        fighters.iter().filter(is_meant).map(|fighter| (fighter.id, sim.foe_of(&fighter))).collect()
    });
    for (subject, foe) in audience {
        let sender = context.trigger.map(|_| context.subject);
        let other = sender.or(foe).unwrap_or(FighterId::NOBODY);
        firing::fire(sim, rule, &RuleContext { subject, other, ..*context });
    }
}

/// Every living fighter hears of what happens to the level. Whoever caused it is `other`.
fn for_each_listener(
    sim: &mut Sim,
    context: &RuleContext,
    mut hear: impl FnMut(&mut Sim, &RuleContext),
) {
    if !firing::has_work_left(sim) {
        return;
    }
    sim.report.rules.work += sim.state.order.len() as u32 / 16;
    let listeners = sim
        .state
        .pick(|identity| context.trigger.is_some_and(|it| identity.traits.triggers.has(it)));
    let is_alive = |id: &FighterId| {
        sim.with_fighters(|fighters| fighters.get(*id).is_some_and(|it| it.vitals.is_alive()))
    };
    let listeners: Vec<_> = listeners.into_iter().filter(is_alive).collect();
    for subject in listeners {
        hear(sim, &RuleContext { subject, other: context.subject, ..*context });
    }
}

fn hear_as_fighter(sim: &mut Sim, content: &Content, context: &RuleContext) {
    let Some(trigger) = context.trigger else { return };
    let mut heard: SmallVec<[(&Arc<Rule>, FighterId); 4]> = SmallVec::new();
    sim.with_fighters(|fighters| {
        let Some(fighter) = fighters.get(context.subject) else { return };
        // A status or an item hears of its own end, though the fighter no longer has it.
        let departed = match trigger {
            Trigger::StatusRemoved | Trigger::StatusExpired => {
                content.rulebook.statuses.get(context.name.cast()).map(|status| &status.rules)
            }
            Trigger::ItemGained | Trigger::ItemLost | Trigger::ItemUsed => {
                content.rulebook.items.get(context.name.cast()).map(|item| &item.rules)
            }
            _ => None,
        };
        let is_departed = |set: &&RuleSet| {
            owned_rules(content, &fighter).all(|owned| !std::ptr::eq(owned.set, *set))
        };
        let departed = departed.filter(is_departed).map(|set| OwnedRules {
            set,
            since: 0,
            source: context.other,
        });
        for OwnedRules { set, source, .. } in owned_rules(content, &fighter).chain(departed) {
            let rules = set.rules.iter().filter(|_| set.triggers.has(trigger));
            let rules =
                rules.filter(|rule| rule.on.has(trigger) && is_in_scope(rule, context, &fighter));
            heard.extend(rules.map(|rule| (rule, source)));
        }
    });
    for (rule, source) in heard {
        firing::fire(sim, rule, &RuleContext { source, author: Author::Subject, ..*context });
    }
}

/// The sets of rules that a fighter has now, in the order in which they run.
pub(super) fn owned_rules<'a>(
    content: &'a Content,
    fighter: &FighterRef,
) -> impl Iterator<Item = OwnedRules<'a>> {
    let (book, since) = (&content.rulebook, fighter.identity.born);
    let own = move |set| OwnedRules { set, since, source: FighterId::NOBODY };
    let character = content.characters.get(fighter.identity.character);
    let innate =
        character.map(|found| [&found.moveset(fighter.identity.weapon).rules, &found.rules]);
    let statuses = fighter.statuses.distinct().filter_map(|active| {
        let source = active.source.fighter.unwrap_or(FighterId::NOBODY);
        Some(OwnedRules {
            set: &book.statuses.get(active.status)?.rules,
            since: active.since,
            source,
        })
    });
    let items = fighter.inventory.working(book).map(move |(_, item)| own(&item.rules));
    innate.into_iter().flatten().map(own).chain(statuses).chain(items)
}

/// A move's rule holds only for that move. A status's or an item's rule is about its own events,
/// unless its `of` says otherwise.
pub(super) fn is_in_scope(rule: &Rule, context: &RuleContext, fighter: &FighterRef) -> bool {
    let kind = context.trigger.and_then(Trigger::name_kind).filter(|_| rule.of.is_empty());
    match (rule.scope, kind) {
        (Scope::Move(action, skill), _) => {
            let is_own = |name: Id<()>| name == action.cast() || Some(name.cast()) == skill;
            match (context.hit, kind) {
                (Some(hit), _) if context.trigger.is_some_and(Trigger::is_attack) => {
                    is_own(hit.by.cast())
                }
                (Some(hit), _) => hit.interrupted == action,
                (_, Some(NameKind::Move | NameKind::Skill)) => is_own(context.name),
                _ => fighter.playing().is_some_and(|playing| playing.active.action == action),
            }
        }
        (Scope::Status(status), Some(NameKind::Status | NameKind::CounterOrStatus)) => {
            context.name == status.cast()
        }
        (Scope::Item(item), Some(NameKind::Item)) => context.name == item.cast(),
        _ => true,
    }
}
