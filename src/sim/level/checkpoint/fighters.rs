//! Restores the fighters that are alive at a checkpoint, and their positions.

use super::barriers::Barriers;
use super::identity::{Identity, pair};
use super::restore::{Resumption, is_believable};
use super::{SavedFighter, SavedGroup};
use crate::content::level::{Condition, Spawn};
use crate::content::rules::MAX_FIGHTERS;
use crate::math::turn_between;
use crate::sim::level::progress::Arrivals;
use crate::sim::level::spawning;
use crate::sim::level::spawning::{Entrance, Group};
use crate::sim::{FighterId, Sim};

/// A fighter within this many metres of its start has not moved, and one within this many metres of
/// walkable ground stands on it.
const NEAR: f32 = 1.0;

/// Returns how many foes have died.
pub fn restore(sim: &mut Sim, resumption: &Resumption) -> u32 {
    let Resumption { content, level, saved, is_exact, .. } = *resumption;
    let groups: Vec<Group> =
        spawning::groups(level).filter(|group| group.has_appeared(sim.progress())).collect();
    let current: Vec<_> =
        groups.iter().map(|group| Identity::of_group(content, group.band)).collect();
    let known: Vec<_> = saved.groups.iter().map(|group| &group.id).collect();
    let records: Vec<Option<&SavedGroup>> =
        pair(&known, &current).into_iter().map(|at| Some(&saved.groups[at?])).collect();
    let inferred = infer_counts(sim, resumption, &groups, &records);

    let (mut random, mut kills) = (sim.state.random(FighterId::NOBODY, "scatter"), 0u32);
    for ((group, record), count) in groups.iter().zip(records).zip(inferred) {
        let mut start = || {
            let Spawn { position, yaw, .. } = group.scatter(&mut random);
            SavedFighter { position, yaw, home: position, health: 1.0 }
        };
        let relocate = |fighter: &SavedFighter| match keeps_place(resumption, fighter) {
            true => *fighter,
            false => SavedFighter { health: fighter.health, ..start() },
        };
        let mut alive: Vec<SavedFighter> = match record {
            Some(record) => record.alive.iter().map(relocate).collect(),
            None => (0..count).map(|_| start()).collect(),
        };
        let is_foe = group.is_foe(content, level);
        let needs_group = |when: &Condition| {
            is_foe && when.foes.is_some()
                || when.taken.is_some() && when.taken == group.band.drops
                || when.health.is_some_and(|(of, _)| of == Some(group.band.character))
        };
        let must_fall = is_foe && !level.has_own_win();
        let barriers = Barriers::new(resumption, sim.progress(), must_fall, needs_group);
        alive.retain(|fighter| !barriers.cut_off(fighter.position));
        alive.truncate(
            (MAX_FIGHTERS as usize + sim.players().len()).saturating_sub(sim.state.order.len()),
        );
        alive.iter().for_each(|fighter| revive(sim, group, fighter));

        let waiting = record.map_or(0, |record| record.waiting.min(MAX_FIGHTERS));
        let full = u32::from(group.band.count_in(sim.state.score.wave));
        let dead = full.saturating_sub(alive.len() as u32 + waiting);
        kills = kills.saturating_add(if is_foe { dead } else { 0 });
        let progress = &mut sim.state.progress;
        progress
            .arrivals
            .extend((waiting > 0).then_some(Arrivals { group: group.index, count: waiting }));
        if group.band.is_reinforced {
            progress.vacancies.extend((0..dead).map(|_| group.index));
        }
        if dead > 0 && !is_exact {
            progress.bury(group.band.character);
        }
        match group.band.drops.filter(|_| !is_exact) {
            Some(kind) if dead > 0 => resumption.grant(sim, kind),
            Some(kind) if record.is_none() && group.beat.is_some() => progress.await_another(kind),
            _ => {}
        }
    }
    kills
}

/// For each group that the save does not know, how many of it the steps so far allow to be alive.
fn infer_counts(
    sim: &Sim,
    Resumption { content, level, step, .. }: &Resumption,
    groups: &[Group],
    records: &[Option<&SavedGroup>],
) -> Vec<u32> {
    // The number of steps that had run when the group appeared.
    let birth = |group: &Group| {
        group.beat.map_or(0, |at| level.plot[at].watches.start + usize::from(at < level.step_count))
    };
    let full = |(group, record): (&Group, &Option<_>)| {
        let repeats = group.beat.is_some_and(|at| level.plot[at].repeats);
        if record.is_some() || repeats {
            0
        } else {
            group.band.count_in(sim.state.score.wave).into()
        }
    };
    let mut counts: Vec<u32> = groups.iter().zip(records).map(full).collect();
    // If only some can be left, they are those that the plot still watches, and then the latest.
    let is_watched = |group: &Group| {
        let mut watched = level.plot[*step..].iter().filter_map(|beat| beat.when.health?.0);
        watched.any(|character| character == group.band.character)
    };
    let mut by_priority: Vec<usize> = (0..groups.len()).rev().collect();
    by_priority.sort_by_cached_key(|&at| !is_watched(&groups[at]));
    for (index, when) in level.plot[..=*step].iter().map(|beat| &beat.when).enumerate() {
        let mut allowed = when.foes.unwrap_or(u32::MAX);
        for &at in by_priority.iter().filter(|&&at| birth(&groups[at]) <= index) {
            if when.taken.is_some() && groups[at].band.drops == when.taken {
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
fn keeps_place(resumption: &Resumption, fighter: &SavedFighter) -> bool {
    let terrain = &resumption.level.terrain;
    is_believable(fighter.position)
        && is_believable(fighter.home)
        && fighter.yaw.is_finite()
        && (resumption.is_exact
            || fighter.position.distance(fighter.home) > NEAR
                && terrain.connects(resumption.position, fighter.position, NEAR))
}

fn revive(sim: &mut Sim, group: &Group, saved: &SavedFighter) {
    let is_untouched = group.beat.is_none() && saved.health >= 1.0;
    let is_at_home = saved.position.distance(saved.home) <= NEAR;
    let entrance = if is_untouched && is_at_home { Entrance::Placed } else { Entrance::Restored };
    let (position, yaw) = (saved.position, turn_between(0.0, saved.yaw));
    let spawn = Spawn { position, yaw, ..group.band.spawn };
    let who = spawning::enlist(sim, group, spawn, entrance);
    if let Some(actor) = who.and_then(|who| sim.state.fighter_mut(&sim.content, who)) {
        let full = actor.vitals.full_health;
        actor.vitals.health = ((saved.health * full as f32).round() as i32).min(full).max(1);
        actor.identity.home = saved.home;
    }
}
