//! What the dead drop, and what players pick up.

use glam::Vec3;
use smallvec::SmallVec;

use super::progress::PlacedPickup;
use crate::content::Id;
use crate::content::level::{Ability, Pickup};
use crate::content::rulebook::{Action, MAX_COUNT, Stat};
use crate::content::scripting::Amount;
use crate::math::FloatOps;
use crate::physics::navmesh::Layout;
use crate::sim::rules::holdings::refresh;
use crate::sim::rules::holdings::statuses::{self, Addition};
use crate::sim::rules::{RuleContext, actions};
use crate::sim::{Event, EventKind, FighterId, FighterRef, Sim};

/// The maximum distance in metres that a drop may fall. From higher up it would be lost.
const MAX_DROP_HEIGHT: f32 = 8.0;
/// Metres that the navigation mesh may stop short of a place where the player can stand.
const NAVMESH_MARGIN: f32 = 1.0;
/// The most pickups that commands leave lying about. Further ones are left out.
pub const MAX_PICKUPS: usize = 2_000;

pub fn run(sim: &mut Sim) {
    let content = sim.content.clone();
    sim.state
        .progress
        .pickups
        .iter_mut()
        .for_each(|placed| placed.age = placed.age.saturating_add(1));
    drop_loot(sim);
    let (mut pickups, mut taken) =
        (std::mem::take(&mut sim.state.progress.pickups), Vec::<(_, _, _)>::new());
    pickups.retain_mut(|placed| {
        let Some(pickup) = content.pickups.get(placed.kind) else { return false };
        placed.dropped_by.take_if(|&mut serial| {
            sim.with_fighters(|fighters| {
                let dropper = sim.state.find(serial).and_then(|id| fighters.get(id));
                dropper.is_none_or(|it| {
                    it.body.now.position.distance(placed.position) > reach(&it, pickup)
                })
            })
        });
        // It goes to the nearest player who has a use for it.
        let taker = sim.with_fighters(|fighters| {
            let distance = |player: &FighterRef| player.body.now.position.distance(placed.position);
            let players = sim.players().iter().filter_map(|player| fighters.get(player.fighter));
            let takers = players.filter(|player| {
                distance(player) <= reach(player, pickup)
                    && placed.age >= pickup.ready_after
                    && placed.dropped_by != Some(player.id.serial)
                    && (sim.wants(player, pickup)
                        || sim.may_take(player, pickup) && is_awaited(sim, placed.kind))
            });
            takers.min_by(|a, b| distance(a).total_cmp(&distance(b))).map(|player| player.id)
        });
        // Each takes one a tick, since the first may leave no room for the second.
        let taker =
            taker.filter(|id| taken.iter().all(|(other, ..): &(FighterId, _, _)| other != id));
        taken.extend(taker.map(|id| (id, *placed, pickup)));
        taker.is_none()
    });
    sim.state.progress.pickups = pickups;
    for (fighter, PlacedPickup { kind, position: point, amount, .. }, pickup) in taken {
        sim.report.events.push(Event { fighter, kind: EventKind::Pickup { kind, point, amount } });
        let context = RuleContext {
            name: kind.cast(),
            point: Some(point),
            amount,
            ..RuleContext::of(fighter, None)
        };
        actions::run(sim, &pickup.block, &context);
        earn(sim, kind);
    }
    expire(sim);
}

fn reach(player: &FighterRef, pickup: &Pickup) -> f32 {
    pickup.radius * player.stat(Stat::PickupRadius)
}

/// The newest of a kind that the plot still needs outlasts its `life`. The others must expire,
/// since `when.taken` cannot hold while one lies out of reach.
fn expire(sim: &mut Sim) {
    let mut pickups = std::mem::take(&mut sim.state.progress.pickups);
    let mut newer_kinds: SmallVec<[_; 16]> = SmallVec::new();
    pickups.reverse();
    pickups.retain(|placed| {
        let is_newest = !newer_kinds.contains(&placed.kind);
        newer_kinds.extend(is_newest.then_some(placed.kind));
        sim.content.pickups.get(placed.kind).is_some_and(|pickup| placed.age < pickup.life)
            || is_newest
                && !sim.progress().taken.contains(&placed.kind)
                && is_needed(sim, placed.kind)
    });
    pickups.reverse();
    sim.state.progress.pickups = pickups;
}

/// Applies the permanent effects of taking a pickup.
pub fn earn(sim: &mut Sim, kind: Id<Pickup>) {
    let content = sim.content.clone();
    if !sim.progress().taken.contains(&kind) {
        sim.state.progress.taken.push(kind);
    }
    unlock(sim, content.pickups.get(kind).map_or(&[], |pickup| &pickup.unlock));
}

/// Gives every player the status that grants each, which lasts for the rest of the run.
pub fn unlock(sim: &mut Sim, abilities: &[Id<Ability>]) {
    for slot in 0..sim.state.players.len() {
        unlock_for(sim, sim.state.players[slot].fighter, abilities);
    }
}

pub fn unlock_for(sim: &mut Sim, id: FighterId, abilities: &[Id<Ability>]) {
    let (content, now, events) = (&*sim.content, sim.state.rules.now, &mut sim.report.events);
    let Some(mut player) = sim.state.fighter_mut(content, id) else { return };
    for &(ability, status) in
        content.rulebook.unlocks.iter().filter(|(it, _)| abilities.contains(it))
    {
        let was_locked =
            player.identity.locked.contains(&ability) && player.statuses.stacks(status) == 0;
        statuses::add(&mut player, content, now, Addition::of(status), events);
        events.extend(
            was_locked.then_some(Event { fighter: id, kind: EventKind::Unlocked(ability) }),
        );
    }
    refresh(&mut player, content, now, events);
}

/// The weapons and skills that the run has earned, in any level.
pub fn unlocked(sim: &Sim) -> Vec<Id<Ability>> {
    if !sim.players().iter().any(|player| player.has_fighter()) {
        return sim.setup().world.unlocked(&sim.content);
    }
    let (unlocks, mut all) = (&sim.content.rulebook.unlocks, Vec::new());
    for player in sim.players() {
        sim.with_player(player, |fighter| {
            for active in fighter.statuses.all() {
                let found = unlocks.iter().find(|(_, status)| *status == active.status);
                all.extend(found.map(|it| it.0).filter(|ability| !all.contains(ability)));
            }
        });
    }
    all
}

/// Whether a step or a trigger is waiting for it now.
fn is_awaited(sim: &Sim, kind: Id<Pickup>) -> bool {
    let steps_run = sim.progress().steps_run;
    let mut plot_steps = sim.level().plot.iter();
    plot_steps.any(|plot_step| {
        plot_step.when.taken == Some(kind) && plot_step.active_range.contains(&steps_run)
    })
}

/// Whether the plot waits for it, now or later, so that losing it would leave the level unwinnable.
fn is_needed(sim: &Sim, kind: Id<Pickup>) -> bool {
    let progress = sim.progress();
    sim.level().plot.iter().zip(&progress.waits).any(|(plot_step, wait_state)| {
        plot_step.when.taken == Some(kind)
            && !plot_step.repeats
            && plot_step.can_still_run(progress.steps_run, wait_state.runs)
    })
}

/// Whether a player at one of `starts` can get to a pickup at `position`, and back again.
pub fn can_fetch(
    sim: &Sim,
    layout: &Layout,
    kind: Id<Pickup>,
    position: Vec3,
    starts: &[Vec3],
) -> bool {
    let within =
        sim.content.pickups.get(kind).map_or(0.0, |pickup| pickup.radius).at_least(NAVMESH_MARGIN);
    let is_round_trip = |&start: &Vec3| {
        sim.can_reach(layout, start, position, within)
            && sim.can_reach(layout, position, start, within)
    };
    position.y > sim.level().kill_plane() && starts.iter().any(is_round_trip)
}

/// Where a pickup will be able to be taken: where it is or, on a lift that is under way, at its stops.
fn resting_places(sim: &Sim, position: Vec3) -> Vec<Vec3> {
    let Some(part) = sim.collision.mover_under(position) else { return vec![position] };
    let (mover, state) = (
        &sim.level().movers[usize::from(part.mover)],
        &sim.progress().movers[usize::from(part.mover)],
    );
    if state.is_parked(mover) {
        return vec![position];
    }
    let destination = mover.schedule.initial_clock(state.is_shut);
    let stops = mover.schedule.stops().into_iter().map(|stop| stop.start);
    let stops = stops
        .filter(|&clock| clock == destination || mover.schedule.repeat.is_some() && !state.is_shut);
    stops
        .map(|clock| {
            mover.displacement(part.joint, [state.clock, clock]).transform_point3(position)
        })
        .collect()
}

fn drop_loot(sim: &mut Sim) {
    for index in 0..sim.report.deaths.len() {
        let Some(dead) = sim.state.fighter_mut(&sim.content, sim.report.deaths[index]) else {
            continue;
        };
        let Some(kind) = dead.identity.drops else { continue };
        let (home, feet) = (dead.identity.home, dead.body.now.position);
        let ground =
            |position: Vec3| sim.collision.ground_below(position + Vec3::Y * 0.3, MAX_DROP_HEIGHT);
        let player = sim.nearest_player(feet);
        let (safe_position, starts) =
            (player.last_safe_position, [sim.position_of(player), player.last_safe_position]);
        // A drop that would be lost appears where its carrier started, or else at the player's feet.
        let mut positions = [feet, home].into_iter().filter_map(ground);
        let position = positions
            .find(|&position| {
                resting_places(sim, position)
                    .into_iter()
                    .any(|place| can_fetch(sim, sim.layout(), kind, place, &starts))
            })
            .or_else(|| ground(starts[0]).filter(|ground| ground.y > sim.level().kill_plane()))
            .unwrap_or(safe_position);
        sim.state.progress.place_pickup(kind, position, Pickup::USUAL_AMOUNT, 0);
    }
}

impl Sim {
    /// Whether a player is alive, and meets a pickup's `if` and `cost`.
    fn may_take(&self, player: &FighterRef, pickup: &Pickup) -> bool {
        let context = RuleContext::of(player.id, None);
        player.vitals.is_alive()
            && self.holds(pickup.block.condition.as_ref(), &context)
            && self
                .quote(&pickup.block.cost, &context)
                .is_some_and(|cost| self.can_pay(player.id, &cost))
    }

    /// A pickup that only adds to what is counted is not taken until there is room for some of it.
    pub(in crate::sim) fn wants(&self, player: &FighterRef, pickup: &Pickup) -> bool {
        let has_room =
            |id| self.holding(Some(player), id).is_some_and(|[count, _, max]| count < max);
        let helps = |action: &Action| match action {
            Action::Add(_, Amount::Constant(..=0.0)) => Some(true),
            Action::Add(id, _) | Action::Set(id, Amount::Constant(MAX_COUNT)) => {
                Some(has_room(*id))
            }
            Action::Heal(_) => Some(player.vitals.health < player.vitals.full_health),
            Action::Sound(_) | Action::Effect(..) | Action::Show(_) => None,
            _ => Some(true),
        };
        let verdicts = pickup.block.actions.iter().filter_map(helps);
        (pickup.block.target.is_some() || verdicts.reduce(|a, b| a || b).unwrap_or(true))
            && self.may_take(player, pickup)
    }

    /// The health that a pickup is sure to restore, in points.
    pub(in crate::sim) fn health_in(&self, pickup: &Pickup) -> i32 {
        let points = pickup.block.actions.iter().map(|action| match *action {
            Action::Add(id, Amount::Constant(points)) if id == self.content.rulebook.ids.health => {
                points as i32
            }
            _ => 0,
        });
        points.sum()
    }
}
