//! Opens, shuts and advances the level's movers, and keeps the collision world in step with them.

mod contact;

use std::cell::LazyCell;

use serde::{Deserialize, Serialize};

use crate::content::Level;
use crate::content::level::{Mover, MoverBody};
use crate::physics::CollisionWorld;
use crate::physics::collision::Instance;
use crate::sim::movement::modes;
use crate::sim::world::players::place_in_party;
use crate::sim::world::timer::Timer;
use crate::sim::{Event, EventKind, FighterId, Sim};

#[derive(Clone, Serialize, Deserialize)]
pub struct MoverState {
    pub is_shut: bool,
    /// Its time along its path, on this tick and on the last.
    pub clock: f32,
    pub last_clock: f32,
    /// The fighters that it has hurt, and how long until it may do so again.
    victims: Vec<(FighterId, Timer)>,
    /// The fighters that have evaded it, and how long until that may be reported again.
    evaders: Vec<(FighterId, Timer)>,
    /// The keys that its first state came from, so that an edit to them is noticed.
    origin: (bool, bool, f32),
}

impl MoverState {
    pub fn at_rest(mover: &Mover, is_shut: bool) -> Self {
        let clock = mover.schedule.initial_clock(is_shut);
        Self {
            is_shut,
            clock,
            last_clock: clock,
            victims: Vec::new(),
            evaders: Vec::new(),
            origin: origin(mover),
        }
    }

    /// Starts it afresh if its `open`, `repeat` or `phase` has been edited.
    pub fn fit(&mut self, mover: &Mover) {
        if self.origin != origin(mover) {
            *self = Self::at_rest(mover, !mover.starts_open);
        }
    }

    pub fn is_parked(&self, mover: &Mover) -> bool {
        mover.schedule.advance(self.clock, self.is_shut, 1.0) == self.clock
    }
}

fn origin(mover: &Mover) -> (bool, bool, f32) {
    (mover.starts_open, mover.schedule.repeat.is_some(), mover.schedule.phase)
}

pub fn collision_world(level: &Level, states: &[MoverState]) -> CollisionWorld {
    let mut world = CollisionWorld::new(level.terrain.collision().clone());
    world.set_movers(instances(level, states));
    world
}

fn instances(level: &Level, states: &[MoverState]) -> Vec<Instance> {
    let movers = level.movers.iter().zip(states).enumerate();
    movers
        .flat_map(|(index, (mover, state))| mover.instances(index, state.clock, state.is_shut))
        .collect()
}

pub fn run(sim: &mut Sim) {
    let content = sim.content.clone();
    let level = content.level(sim.state.setup.level);
    let mut moving = Vec::new();
    for (index, (mover, state)) in
        level.movers.iter().zip(&mut sim.state.progress.movers).enumerate()
    {
        state.last_clock = state.clock;
        state.clock = mover.schedule.advance(state.clock, state.is_shut, sim.state.time.scale());
        state.victims.retain(|(_, timer)| !timer.is_finished(sim.state.tick));
        state.evaders.retain(|(_, timer)| !timer.is_finished(sim.state.tick));
        let [before, after] =
            [state.last_clock, state.clock].map(|clock| mover.schedule.progress(clock));
        let is_still = |(from, _, fraction): (usize, usize, f32)| (fraction == 0.0).then_some(from);
        let is_waiting = is_still(before).is_some() && is_still(before) == is_still(after);
        if before != after && !is_waiting && matches!(mover.body, MoverBody::Piece { .. }) {
            moving.push(index);
        }
    }
    if !moving.is_empty() {
        let before = sim.collision.clone();
        sim.collision.set_movers(instances(level, &sim.state.progress.movers));
        contact::resolve(sim, level, &before, &moving);
    }
    let mut movers = level.movers.iter().zip(&sim.state.progress.movers);
    if movers.any(|(mover, state)| state.clock != state.last_clock && state.is_parked(mover)) {
        sim.navigation.forget_layout();
    }
    report_departures(sim, level);
}

/// Reports each repeating mover that has just set out along its path, or back along it.
fn report_departures(sim: &mut Sim, level: &Level) {
    for (index, (mover, state)) in level.movers.iter().zip(&sim.state.progress.movers).enumerate() {
        let departure = mover.schedule.departure([state.last_clock, state.clock]);
        let event = |is_returning| Event {
            fighter: FighterId::NOBODY,
            kind: EventKind::Gate { gate: index, is_shut: is_returning },
        };
        let is_noticeable = |&is_returning: &bool| {
            *if is_returning { &mover.shuts } else { &mover.opens } != Default::default()
        };
        sim.report.events.extend(departure.filter(is_noticeable).map(event));
    }
}

/// `by` is the player who caused it.
pub fn set(sim: &mut Sim, index: usize, is_shut: bool, by: FighterId) {
    if sim.state.progress.movers.get(index).is_none_or(|state| state.is_shut == is_shut) {
        return;
    }
    let could_follow = if is_shut { followers(sim, by) } else { Vec::new() };
    sim.state.progress.movers[index].is_shut = is_shut;
    sim.collision = collision_world(sim.level(), &sim.progress().movers);
    sim.navigation.forget_layout();
    if sim.level().movers[index].schedule.repeat.is_none() {
        sim.report
            .events
            .push(Event { fighter: by, kind: EventKind::Gate { gate: index, is_shut } });
    }
    if !could_follow.is_empty() {
        let can_follow = followers(sim, by);
        bring_through(sim, by, could_follow.into_iter().filter(|id| !can_follow.contains(id)));
    }
}

/// The other players, alive or fallen, who will have a way to the leader once the movers have stopped.
fn followers(sim: &Sim, leader: FighterId) -> Vec<FighterId> {
    let Some(slot) = sim.slot_of(leader) else { return Vec::new() };
    let centre = sim.position_of(&sim.players()[slot]);
    let others = sim.present_players().filter(|player| player.fighter != leader);
    let layout =
        LazyCell::new(|| sim.level().layout(|index| Some(sim.progress().movers[index].is_shut)));
    let can_follow =
        others.filter(|player| sim.can_reach(&layout, sim.position_of(player), centre, 1.0));
    can_follow.map(|player| player.fighter).collect()
}

/// A player who is left on the other side could neither help nor, once alone, finish the level.
fn bring_through(sim: &mut Sim, leader: FighterId, parted: impl Iterator<Item = FighterId>) {
    let Some(slot) = sim.slot_of(leader) else { return };
    let centre = sim.position_of(&sim.players()[slot]);
    for (index, id) in (1..).zip(parted) {
        let Some(mut fighter) = sim.state.fighter_mut(&sim.content, id) else { continue };
        let yaw = fighter.body.now.yaw;
        let position = place_in_party(&sim.collision, centre, yaw, index);
        modes::relocate(&mut fighter, position, yaw, &mut sim.report.events);
        if let Some(slot) = sim.slot_of(id) {
            sim.state.players[slot].last_safe_position = position;
        }
    }
}
