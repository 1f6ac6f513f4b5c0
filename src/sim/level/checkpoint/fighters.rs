//! Restores the fighters that are alive at a checkpoint, and their positions.

use super::barriers::Barriers;
use super::identity::{SavedIdentity, pair};
use super::restore::{RestoreContext, is_valid_position};
use super::{SavedFighter, SavedGroup, SavedSummons};
use crate::content::level::{PlotCondition, Spawn};
use crate::content::rules::MAX_FIGHTERS;
use crate::math::angle_delta;
use crate::sim::level::progress::Arrivals;
use crate::sim::level::spawning;
use crate::sim::level::spawning::{Entrance, LevelGroup};
use crate::sim::{Brain, FighterId, Sim};

/// A fighter within this many metres of its start has not moved, and one within this many metres of
/// walkable ground stands on it.
const NEAR: f32 = 1.0;

/// Returns how many foes have died.
pub fn restore(sim: &mut Sim, context: &RestoreContext) -> u32 {
    let RestoreContext { content, level, saved, is_exact, .. } = *context;
    let groups: Vec<LevelGroup> =
        spawning::groups(level).filter(|group| group.has_appeared(sim.progress())).collect();
    let current: Vec<_> =
        groups.iter().map(|group| SavedIdentity::of_group(content, group.definition)).collect();
    let known: Vec<_> = saved.groups.iter().map(|group| &group.id).collect();
    let records: Vec<Option<&SavedGroup>> =
        pair(&known, &current).into_iter().map(|at| Some(&saved.groups[at?])).collect();
    let inferred = infer_counts(sim, context, &groups, &records);

    let (mut random, mut kills) = (sim.state.random(FighterId::NOBODY, "scatter"), 0u32);
    for ((group, record), count) in groups.iter().zip(records).zip(inferred) {
        let mut start = || {
            let Spawn { position, yaw, .. } = sim.scatter(group, &mut random);
            SavedFighter { position, yaw, home: position, health: 1.0, ..Default::default() }
        };
        let relocate = |fighter: &SavedFighter| match keeps_position(sim, context, fighter) {
            true => fighter.clone(),
            false => {
                let SavedFighter { position, yaw, home, .. } = start();
                SavedFighter { position, yaw, home, post: None, ..fighter.clone() }
            }
        };
        let mut alive: Vec<SavedFighter> = match record {
            Some(record) => record.alive.iter().map(relocate).collect(),
            None => (0..count).map(|_| start()).collect(),
        };
        let is_foe = group.is_foe(content, level);
        let needs_group = |when: &PlotCondition| {
            is_foe && when.foes.is_some()
                || when.taken.is_some() && when.taken == group.definition.drops
                || when.health.is_some_and(|(of, _)| of == Some(group.definition.character))
        };
        let must_fall = is_foe && !level.has_scripted_win();
        let barriers = Barriers::new(context, sim.progress(), must_fall, needs_group);
        alive.retain(|fighter| !barriers.cut_off(sim, fighter.position));
        alive.truncate(
            (MAX_FIGHTERS as usize + sim.present_players().count())
                .saturating_sub(sim.state.order.len()),
        );
        alive.iter().for_each(|fighter| restore_member(sim, context, group, fighter));

        let waiting = record.map_or(0, |record| record.waiting.min(MAX_FIGHTERS));
        let full = u32::from(group.definition.count_in(sim.state.score.wave));
        let dead = full.saturating_sub(alive.len() as u32 + waiting);
        kills = kills.saturating_add(if is_foe { dead } else { 0 });
        let progress = &mut sim.state.progress;
        progress
            .arrivals
            .extend((waiting > 0).then_some(Arrivals { group: group.index, count: waiting }));
        if group.definition.is_reinforced {
            progress.vacancies.extend((0..dead).map(|_| group.index));
        }
        if dead > 0 && !is_exact {
            progress.record_despawn(group.definition.character);
        }
        match group.definition.drops.filter(|_| !is_exact) {
            Some(kind) if dead > 0 => context.grant(sim, kind),
            Some(kind) if record.is_none() && group.plot_step.is_some() => {
                progress.require_another(kind)
            }
            _ => {}
        }
    }
    kills
}

/// For each group that the save does not know, how many of it the steps so far allow to be alive.
fn infer_counts(
    sim: &Sim,
    RestoreContext { content, level, step, met, .. }: &RestoreContext,
    groups: &[LevelGroup],
    records: &[Option<&SavedGroup>],
) -> Vec<u32> {
    // The number of steps that had run when the group appeared.
    let birth = |group: &LevelGroup| {
        group
            .plot_step
            .map_or(0, |at| level.plot[at].active_range.start + usize::from(at < level.step_count))
    };
    let full = |(group, record): (&LevelGroup, &Option<_>)| {
        let repeats = group.plot_step.is_some_and(|at| level.plot[at].repeats);
        if record.is_some() || repeats {
            0
        } else {
            group.definition.count_in(sim.state.score.wave).into()
        }
    };
    let mut counts: Vec<u32> = groups.iter().zip(records).map(full).collect();
    // If only some can be left, they are those that the plot still watches, and then the latest.
    let is_watched = |group: &LevelGroup| {
        let mut watched =
            level.plot[*step..].iter().filter_map(|plot_step| plot_step.when.health?.0);
        watched.any(|character| character == group.definition.character)
    };
    let mut by_priority: Vec<usize> = (0..groups.len()).rev().collect();
    by_priority.sort_by_cached_key(|&at| !is_watched(&groups[at]));
    for (index, when) in level.plot[..*met].iter().map(|plot_step| &plot_step.when).enumerate() {
        let mut allowed = when.foes.unwrap_or(u32::MAX);
        for &at in by_priority.iter().filter(|&&at| birth(&groups[at]) <= index) {
            if when.taken.is_some() && groups[at].definition.drops == when.taken {
                counts[at] = 0;
            } else if groups[at].is_foe(content, level) {
                counts[at] = counts[at].min(allowed);
                allowed -= counts[at];
            }
        }
    }
    counts
}

/// In a changed level, a fighter that had not moved goes to its new start, and the others keep
/// their positions only if those can be reached.
fn keeps_position(sim: &Sim, context: &RestoreContext, fighter: &SavedFighter) -> bool {
    is_valid_position(fighter.position)
        && is_valid_position(fighter.home)
        && fighter.yaw.is_finite()
        && (context.is_exact
            || fighter.position.distance(fighter.home) > NEAR
                && sim.can_reach(sim.best_layout(), context.position, fighter.position, NEAR))
}

fn restore_member(
    sim: &mut Sim,
    context: &RestoreContext,
    group: &LevelGroup,
    saved: &SavedFighter,
) {
    let is_untouched = group.plot_step.is_none() && saved.health >= 1.0;
    let is_at_home = saved.position.distance(saved.home) <= NEAR;
    let entrance = if is_untouched && is_at_home { Entrance::Placed } else { Entrance::Restored };
    let (position, yaw) = (saved.position, angle_delta(0.0, saved.yaw));
    let name = saved.new_faction.as_ref().and_then(|name| sim.content.names.find(name));
    let faction =
        name.map_or(group.definition.spawn.faction, |name| sim.content.rulebook.faction(name));
    let spawn = Spawn { position, yaw, faction };
    let id = spawning::spawn_member(sim, group, spawn, entrance);
    id.inspect(|&id| restore_condition(sim, context, id, saved));
}

/// Restores those that belong to no group. In a changed level, one that cannot be reached is left
/// out.
pub fn restore_summoned(sim: &mut Sim, context: &RestoreContext) {
    let content = context.content;
    for SavedSummons { character, faction, fighter: saved } in &context.saved.summoned {
        let known =
            content.find("", &content.characters, character).ok().zip(content.names.find(faction));
        let is_placed = is_valid_position(saved.position)
            && is_valid_position(saved.home)
            && saved.yaw.is_finite();
        let is_reachable =
            || sim.can_reach(sim.best_layout(), context.position, saved.position, NEAR);
        let Some((character, faction)) =
            known.filter(|_| is_placed && (context.is_exact || is_reachable()))
        else {
            continue;
        };
        let spawn = Spawn {
            position: saved.position,
            yaw: angle_delta(0.0, saved.yaw),
            faction: content.rulebook.faction(faction),
        };
        let Some(id) = spawning::spawn_if_room(sim, character, spawn, Some(Brain::default()))
        else {
            return;
        };
        restore_condition(sim, context, id, saved);
    }
}

fn restore_condition(sim: &mut Sim, context: &RestoreContext, id: FighterId, saved: &SavedFighter) {
    context.serials.borrow_mut().extend(saved.serial.map(|old| (old, id.serial)));
    saved.held.restore(sim, id);
    let now = sim.state.rules.now;
    if let Some(mut fighter) = sim.state.fighter_mut(&sim.content, id) {
        if let Some(born) = saved.born {
            (fighter.identity.born, fighter.identity.traits.next_due) = (born.min(now), 0);
        }
        let full = fighter.vitals.full_health;
        fighter.vitals.health = ((saved.health * full as f32).round() as i32).min(full).max(1);
        fighter.identity.home = saved.home;
        let post = saved.post.filter(|it| is_valid_position(it.position) && it.yaw.is_finite());
        saved.watch.inspect(|&leg| fighter.resume_watch(leg, post));
    }
}
