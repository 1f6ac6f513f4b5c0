//! Spawns the level's groups, makes room for them, and sends reinforcements.

use super::progress::{Arrivals, Progress};
use crate::content::character::CharacterRole;
use crate::content::level::{Spawn, SpawnGroup};
use crate::content::rulebook::Tag;
use crate::content::{Character, Content, Id, Level};
use crate::sim::ai::Brain;
use crate::sim::moves::state::MoveCause;
use crate::sim::world::spatial::SpatialQueries;
use crate::sim::{Event, EventKind, FighterId, Limit, Sim, moves};

/// A spawn group, and where the level defines it.
pub struct LevelGroup<'a> {
    /// Its index among all of the level's spawn groups.
    pub index: u32,
    pub definition: &'a SpawnGroup,
    /// The step or trigger that spawns it. The level's own `fighters` have none.
    pub plot_step: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Entrance {
    /// It is there as the level starts.
    Placed,
    /// It spawns during play, with an `Arrived` event.
    Arriving,
    /// It was already in the fight at a checkpoint.
    Restored,
}

pub fn groups(level: &Level) -> impl Iterator<Item = LevelGroup<'_>> {
    let plot_steps = level.plot.iter().enumerate();
    let spawned = plot_steps.flat_map(|(at, plot_step)| {
        plot_step.spawns.iter().map(move |definition| (definition, Some(at)))
    });
    let all = level.fighters.iter().map(|definition| (definition, None)).chain(spawned);
    (0..).zip(all).map(|(index, (definition, plot_step))| LevelGroup {
        index,
        definition,
        plot_step,
    })
}

impl LevelGroup<'_> {
    pub fn has_appeared(&self, progress: &Progress) -> bool {
        self.plot_step.is_none_or(|plot_step| progress.waits[plot_step].runs > 0)
    }

    /// Whether its fighters are foes of the player. A prop is nobody's foe.
    pub fn is_foe(&self, content: &Content, level: &Level) -> bool {
        let character = content.characters.get(self.definition.character);
        self.definition.spawn.faction.opposes(level.player.faction)
            && character.is_some_and(|character| character.role != CharacterRole::Prop)
    }
}

pub fn spawn_initial_groups(sim: &mut Sim) {
    let (content, mut random) =
        (sim.content.clone(), sim.state.random(FighterId::NOBODY, "scatter"));
    for group in
        groups(content.level(sim.state.setup.level)).filter(|group| group.plot_step.is_none())
    {
        for _ in 0..group.definition.count_in(sim.state.score.wave) {
            spawn_member(sim, &group, sim.scatter(&group, &mut random), Entrance::Placed);
        }
    }
}

/// Replaces each of the level's own groups whose character has a tag, the living with the dead.
pub fn respawn(sim: &mut Sim, tag: Id<Tag>) {
    let (content, mut random) =
        (sim.content.clone(), sim.state.random(FighterId::NOBODY, "scatter"));
    let has_tag = |group: &LevelGroup| {
        content.characters.get(group.definition.character).is_some_and(|it| it.tags.contains(&tag))
    };
    for group in groups(content.level(sim.state.setup.level))
        .filter(|group| group.plot_step.is_none() && has_tag(group))
    {
        let count = group.definition.count_in(sim.state.score.wave);
        if !sim.may_spawn_by_rule(count.into()) {
            return;
        }
        for id in sim.state.pick(|identity| identity.group == Some(group.index)) {
            sim.state.despawn(id);
        }
        sim.state.progress.vacancies.retain(|&index| index != group.index);
        sim.state.progress.despawned.retain(|&character| character != group.definition.character);
        sim.is_grid_stale = true;
        for _ in 0..count {
            spawn_member(sim, &group, sim.scatter(&group, &mut random), Entrance::Placed);
        }
    }
}

/// Spawns the groups of a step or a trigger. Fighters for which there is no room wait in a queue,
/// unless the trigger repeats, because its waves would then queue without end.
pub fn spawn_groups_of(sim: &mut Sim, plot_step: usize) {
    let (content, mut random) =
        (sim.content.clone(), sim.state.random_of(plot_step as u32, "muster"));
    let level = content.level(sim.state.setup.level);
    for group in groups(level).filter(|group| group.plot_step == Some(plot_step)) {
        let listed = group.definition.count_in(sim.state.score.wave);
        let wanted = u32::from(if group.is_foe(&content, level) {
            sim.scaled_count(listed)
        } else {
            listed
        });
        let count = wanted - admit(sim, &group, wanted, &mut random);
        if count > 0 && !level.plot[plot_step].repeats {
            sim.state.progress.arrivals.push_back(Arrivals { group: group.index, count });
        }
        if let Some(kind) = group.definition.drops.filter(|_| wanted > 0) {
            sim.state.progress.require_another(kind);
        }
    }
}

/// Lets in those who are waiting, in order, as far as there is room.
pub fn admit_waiting(sim: &mut Sim) {
    let (content, mut random) =
        (sim.content.clone(), sim.state.random(FighterId::NOBODY, "arrivals"));
    let level = content.level(sim.state.setup.level);
    while let Some(mut arrivals) = sim.state.progress.arrivals.pop_front() {
        let Some(group) = groups(level).nth(arrivals.group as usize) else { continue };
        arrivals.count -= admit(sim, &group, arrivals.count, &mut random);
        if arrivals.count > 0 {
            sim.state.progress.arrivals.push_front(arrivals);
            break;
        }
    }
    // Props and allies may fill the level, and then no death would ever make room for a foe.
    if sim.state.progress.arrivals.is_empty() || sim.foes_present() > 0 {
        return;
    }
    let queue = &mut sim.state.progress.arrivals;
    let first_foe = queue.iter_mut().find_map(|arrivals| {
        let group = groups(level).nth(arrivals.group as usize)?;
        group.is_foe(&content, level).then_some((arrivals, group))
    });
    if let Some((arrivals, group)) = first_foe {
        arrivals.count -= 1;
        queue.retain(|arrivals| arrivals.count > 0);
        spawn_member(sim, &group, sim.scatter(&group, &mut random), Entrance::Arriving);
    }
}

/// Returns how many there was room for.
fn admit(sim: &mut Sim, group: &LevelGroup, count: u32, random: &mut fastrand::Rng) -> u32 {
    make_room(sim, count);
    let mut admitted = 0;
    while admitted < count && has_room(sim) {
        spawn_member(sim, group, sim.scatter(group, random), Entrance::Arriving);
        admitted += 1;
    }
    admitted
}

/// Replaces the dead of reinforced groups, as soon as there is room.
pub fn reinforce(sim: &mut Sim) {
    let (content, mut random) =
        (sim.content.clone(), sim.state.random(FighterId::NOBODY, "reinforce"));
    let residents = &content.level(sim.state.setup.level).fighters;
    let reinforced =
        |index: u32| residents.get(index as usize).filter(|definition| definition.is_reinforced);
    for &id in &sim.report.deaths {
        let group = sim.state.fighter_mut(&content, id).and_then(|dead| dead.identity.group);
        sim.state.progress.vacancies.extend(group.filter(|&index| reinforced(index).is_some()));
    }
    while !sim.state.progress.vacancies.is_empty() && has_room(sim) {
        let Some(index) = sim.state.progress.vacancies.pop_front() else { return };
        if let Some(definition) = reinforced(index) {
            let group = LevelGroup { index, definition, plot_step: None };
            spawn_member(sim, &group, sim.scatter(&group, &mut random), Entrance::Arriving);
        }
    }
}

/// Despawns the oldest corpses, until there is room for `count` more fighters or no corpse is left.
fn make_room(sim: &mut Sim, count: u32) {
    let limit = sim.content.rules.most_fighters.min(sim.level().capacity);
    let excess = (population(sim) + count as usize).saturating_sub(limit as usize);
    if count == 0 || excess == 0 {
        return;
    }
    let mut corpses: Vec<(u32, FighterId)> = sim.with_fighters(|fighters| {
        let dead = fighters
            .iter()
            .filter(|fighter| !fighter.vitals.is_alive() && !fighter.identity.is_player);
        dead.map(|fighter| (fighter.vitals.damaged_at, fighter.id)).collect()
    });
    // This tick's events still refer to the fighters that have just died.
    corpses.retain(|&(died, _)| died < sim.tick());
    corpses.sort_unstable();
    for (_, corpse) in corpses.into_iter().take(excess) {
        super::corpses::despawn(sim, corpse);
    }
}

/// The fighters that count against the limits. All the players count as one, so that a level has
/// the same room for its foes however many are playing.
fn population(sim: &Sim) -> usize {
    sim.state.order.len() + 1 - sim.present_players().count()
}

/// Whether there is room for one more fighter.
fn has_room(sim: &mut Sim) -> bool {
    let count = population(sim) as u32;
    let is_allowed = count < sim.content.rules.most_fighters;
    if !is_allowed {
        sim.report.report_limit(Limit::Fighters);
    }
    is_allowed && count < sim.level().capacity
}

/// Spawns a fighter that belongs to no group, if there is room for one more.
pub fn spawn_if_room(
    sim: &mut Sim,
    character: Id<Character>,
    spawn: Spawn,
    brain: Option<Brain>,
) -> Option<FighterId> {
    make_room(sim, 1);
    has_room(sim).then_some(())?;
    sim.state.spawn(&sim.content, character, spawn, brain).ok()
}

/// A fighter that the plot spawns already knows where the nearest player is, unless it has a patrol.
pub fn spawn_member(
    sim: &mut Sim,
    group: &LevelGroup,
    spawn: Spawn,
    entrance: Entrance,
) -> Option<FighterId> {
    let hunts = group.plot_step.is_some() && group.definition.patrol.is_none();
    let brain = Brain::hunting(hunts.then(|| sim.nearest_player(spawn.position).fighter));
    let Sim { state, content, grid, collision, report, .. } = sim;
    let definition = group.definition;
    let id = state.spawn(content, definition.character, spawn, Some(brain)).ok()?;
    let arrived = (entrance == Entrance::Arriving).then_some(state.tick);
    let mut fighter = state.fighter_mut(content, id)?;
    (fighter.identity.drops, fighter.identity.arrived) = (definition.drops, arrived);
    fighter.identity.group = Some(group.index);
    report.events.extend(arrived.map(|_| Event { fighter: id, kind: EventKind::Arrived }));
    if let Some(action) = definition.enters.filter(|_| entrance != Entrance::Restored) {
        moves::start(
            &mut fighter,
            action,
            MoveCause::Circumstance,
            SpatialQueries::new(grid, collision),
            &mut report.events,
        );
    }
    Some(id)
}
