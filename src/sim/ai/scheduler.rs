//! Runs every fighter's AI in parallel, and then shares out the resources that they compete for.
//!
//! An AI only requests an attack token or a path search. It gets the result on its next tick.

use std::sync::atomic::{AtomicUsize, Ordering};

use glam::Vec3;
use hecs::Entity;

use super::Brain;
use super::offence::Plan;
use super::route::Route;
use super::watch::requests::WatchRequests;
use crate::physics::navmesh::Agent;
use crate::sim::world::fighter::Identity;
use crate::sim::world::timer::Timer;
use crate::sim::world::workers::{BATCH, Workers};
use crate::sim::{FighterId, Sim};

/// The maximum number of path searches in one tick, for all fighters together.
const MAX_SEARCHES: usize = 16;
/// No more searches start in a tick once this many polygons have been searched.
const MAX_EFFORT: usize = 4_000;

/// Buffers that are kept from tick to tick. Nothing in them is state.
#[derive(Default)]
pub struct AiScheduler {
    workers: Workers<Requests>,
    all: Requests,
    /// Each route that was found, with its place in the queue and its effort.
    searchers: Workers<Vec<(usize, Route, usize)>>,
    found: Vec<(usize, Route, usize)>,
    /// For each of the grid's proxies, the number of fighters that are attacking it.
    tokens: Vec<u32>,
}

#[derive(Default)]
pub struct Requests {
    /// The target of each attack that is under way, as an index into the grid's proxies.
    held: Vec<usize>,
    pub(super) claims: Vec<Claim>,
    pub(super) searches: Vec<Search>,
    pub(super) watch: WatchRequests,
}

pub(super) struct Claim {
    pub id: FighterId,
    pub target: FighterId,
    pub plan: Plan,
}

pub(super) struct Search {
    pub id: FighterId,
    /// The expired timer of its last route, which tells how long it has waited.
    pub since: Timer,
    pub agent: Agent,
    pub ends: [Vec3; 2],
}

pub fn think(sim: &mut Sim) {
    let mut scheduler = std::mem::take(&mut sim.ai_scheduler);
    scheduler.run_brains(sim);
    scheduler.grant_tokens(sim);
    scheduler.grant_searches(sim);
    scheduler.all.watch.grant(sim);
    sim.ai_scheduler = scheduler;
}

impl AiScheduler {
    /// The farthest that any fighter would hear this tick's events, in metres.
    pub(super) fn earshot(&self) -> f32 {
        self.all.watch.earshot
    }

    fn run_brains(&mut self, sim: &Sim) {
        let pause = sim.setup().difficulty_in(&sim.content).pause.0;
        let mut brains = sim.state.world.query::<(Entity, &Identity, &mut Brain)>();
        let is_parallel = sim.state.order.len() > BATCH;
        let may_coast = sim.grid.is_crowded() && !sim.is_held();
        sim.with_fighters(|fighters| {
            self.workers.run(brains.iter_batched(BATCH as u32), is_parallel, |batch, requests| {
                for (entity, identity, brain) in batch {
                    let id = FighterId { serial: identity.serial, entity };
                    let coasting = may_coast.then(|| brain.coast(id, sim, fighters)).flatten();
                    brain.intent = coasting
                        .unwrap_or_else(|| brain.decide(id, sim, fighters, pause, requests));
                    let attacked = brain.target.filter(|_| brain.offence.plan.is_some());
                    requests.held.extend(attacked.and_then(|target| sim.grid.index_of(target)));
                }
            });
        });
        self.tokens.clear();
        self.tokens.resize(sim.grid.proxies.len(), 0);
        self.all.watch.earshot = 0.0;
        for Requests { held, claims, searches, watch } in self.workers.scratches() {
            held.drain(..).for_each(|target| self.tokens[target] += 1);
            self.all.claims.append(claims);
            self.all.searches.append(searches);
            self.all.watch.append(watch);
        }
    }

    fn grant_tokens(&mut self, sim: &mut Sim) {
        let (base, extra) =
            (sim.level().attack_tokens, sim.setup().difficulty_in(&sim.content).attack_tokens);
        let max_tokens = base.saturating_add_signed(extra).max(base.min(1));
        let (grid, tokens, claims) = (&sim.grid, &mut self.tokens, &mut self.all.claims);
        claims.retain(|claim| {
            grid.index_of(claim.target).is_some_and(|index| tokens[index] < max_tokens)
        });
        // A different fighter has priority on each tick.
        let turn = sim.state.tick as usize % sim.state.order.len().max(1);
        let first = sim.state.order.get(turn).map_or(0, |id| id.serial);
        claims.sort_unstable_by_key(|claim| claim.id.serial.wrapping_sub(first));
        for Claim { id, target, plan } in claims.drain(..) {
            let taken = grid
                .index_of(target)
                .map(|index| &mut tokens[index])
                .filter(|count| **count < max_tokens);
            if let Some(taken) = taken
                && let Ok(brain) = sim.state.world.query_one_mut::<&mut Brain>(id.entity)
            {
                brain.offence.plan = Some(plan);
                *taken += 1;
            }
        }
    }

    /// The fighters that have waited longest are served first.
    fn grant_searches(&mut self, sim: &mut Sim) {
        let searches = &mut self.all.searches;
        if searches.len() > MAX_SEARCHES {
            searches.select_nth_unstable_by_key(MAX_SEARCHES, |search| (search.since, search.id));
        }
        searches.truncate(MAX_SEARCHES);
        searches.sort_unstable_by_key(|search| (search.since, search.id));
        // A worker may start a search that an earlier one, still running, leaves no effort for. Its
        // result is dropped below, so the routes do not depend on the number of threads.
        let spent = AtomicUsize::new(0);
        let queue = searches.iter().enumerate();
        let queue = queue.take_while(|_| spent.load(Ordering::Relaxed) < MAX_EFFORT);
        let is_parallel = searches.len() > 2 && sim.grid.is_crowded();
        self.searchers.run(queue, is_parallel, |(place, search), found| {
            let (route, effort) = Route::find(sim, search);
            spent.fetch_add(effort, Ordering::Relaxed);
            found.push((place, route, effort));
        });
        self.searchers.scratches().for_each(|found| self.found.append(found));
        self.found.sort_unstable_by_key(|(place, ..)| *place);
        let mut spent = 0;
        for (place, route, effort) in self.found.drain(..) {
            if spent < MAX_EFFORT
                && let Ok(brain) =
                    sim.state.world.query_one_mut::<&mut Brain>(searches[place].id.entity)
            {
                brain.steering.route = route;
            }
            spent += effort;
        }
        searches.clear();
    }
}

impl Requests {
    /// Grants every request at once. The bot does not compete for tokens or searches.
    pub(super) fn grant_all(self, brain: &mut Brain, sim: &Sim) {
        self.claims.into_iter().for_each(|claim| brain.offence.plan = Some(claim.plan));
        for search in self.searches {
            (brain.steering.route, _) = Route::find(sim, &search);
        }
    }
}
