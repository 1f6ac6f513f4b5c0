//! The ways for a system to visit fighters, hits and events. These helpers do the prefetching, so
//! that game rules do not have to.

use hecs::{Component, Entity};
use smallvec::SmallVec;

use super::fighter::{FighterMut, Identity, Parts};
use super::prefetch::{AHEAD, prefetch, prefetch_beyond, prefetch_room};
use super::query_cache::{FightersMut, with_fighters_mut};
use super::state::State;
use super::workers::{BATCH, OutputBuffer, Workers};
use crate::content::Content;
use crate::sim::combat::hit::Hit;
use crate::sim::input::controls::Controls;
use crate::sim::moves::animation::Animation;
use crate::sim::moves::state::MoveState;
use crate::sim::{Event, FighterId, Report, Sim};

/// Buffers that are kept from tick to tick. Nothing in them is state.
#[derive(Default)]
pub struct IterationScratch {
    workers: Workers<WorkerScratch>,
    keys: Vec<u64>,
    picked: Vec<FighterId>,
}

#[derive(Default)]
struct WorkerScratch {
    latest: Vec<Event>,
    events: OutputBuffer<Event>,
}

/// A component, or a pair of them, for [`State::par_for_each`] to prefetch. `()` prefetches nothing.
/// Name a component only where a measurement shows that it pays.
pub trait HotComponents {
    fn prefetch_next(fighter: &FighterMut);
}

impl HotComponents for () {
    #[inline(always)]
    fn prefetch_next(_: &FighterMut) {}
}

impl HotComponents for Animation {
    #[inline(always)]
    fn prefetch_next(fighter: &FighterMut) {
        prefetch_beyond::<Self>(&*fighter.animation);
    }
}

impl HotComponents for Controls {
    #[inline(always)]
    fn prefetch_next(fighter: &FighterMut) {
        prefetch_beyond::<Self>(&*fighter.controls);
    }
}

impl HotComponents for MoveState {
    #[inline(always)]
    fn prefetch_next(fighter: &FighterMut) {
        prefetch_beyond::<Self>(&*fighter.move_state);
    }
}

impl<A: HotComponents, B: HotComponents> HotComponents for (A, B) {
    #[inline(always)]
    fn prefetch_next(fighter: &FighterMut) {
        A::prefetch_next(fighter);
        B::prefetch_next(fighter);
    }
}

impl State {
    /// Visits every fighter in parallel. Their events come out in spawn order. `Hot` selects the
    /// components that the system reads most, which are prefetched for the fighters that come next.
    pub fn par_for_each<Hot: HotComponents>(
        &mut self,
        content: &Content,
        events: &mut Vec<Event>,
        visit: impl Fn(&mut FighterMut, &mut Vec<Event>) + Sync,
    ) {
        let batches = self.world.query_mut::<Parts>().into_iter_batched(BATCH as u32);
        let IterationScratch { workers, keys, .. } = &mut self.scratch;
        workers.run(batches, self.order.len() > 2 * BATCH, |batch, scratch| {
            for mut fighter in batch.filter_map(|parts| FighterMut::of(parts, content)) {
                Hot::prefetch_next(&fighter);
                visit(&mut fighter, &mut scratch.latest);
                if !scratch.latest.is_empty() {
                    scratch
                        .events
                        .extend(scratch.latest.drain(..).map(|event| (fighter.id.serial, event)));
                }
            }
        });
        workers.merge(|scratch| &scratch.events, keys, events);
        workers.scratches().for_each(|scratch| scratch.events.clear());
    }

    /// The fighters whose identities pass a test, in spawn order. It reads nothing else of them.
    pub fn pick(&mut self, is_picked: impl Fn(&Identity) -> bool) -> SmallVec<[FighterId; 8]> {
        let all = self.world.query_mut::<(Entity, &Identity)>().into_iter();
        let picked = all.filter(|(_, identity)| is_picked(identity));
        let mut picked: SmallVec<_> = picked
            .map(|(entity, identity)| FighterId { serial: identity.serial, entity })
            .collect();
        picked.sort_unstable();
        picked
    }

    /// Visits, in spawn order, the fighters whose component `C` passes a test.
    pub fn for_each_where<C: Component>(
        &mut self,
        content: &Content,
        is_picked: impl Fn(&C) -> bool,
        mut visit: impl FnMut(&mut FighterMut),
    ) {
        let picked = &mut self.scratch.picked;
        picked.clear();
        for (entity, component, identity) in self.world.query_mut::<(Entity, &C, &Identity)>() {
            if is_picked(component) {
                picked.push(FighterId { serial: identity.serial, entity });
            }
        }
        if picked.is_empty() {
            return;
        }
        picked.sort_unstable();
        // One view finds the columns only once, which costs more than visiting one fighter does.
        with_fighters_mut(&mut self.world, |view| {
            for id in picked {
                if let Some(mut fighter) =
                    view.get_mut(id.entity).and_then(|parts| FighterMut::of(parts, content))
                {
                    visit(&mut fighter);
                }
            }
        });
    }
}

impl Sim {
    /// Calls `visit` with the index of each event that this tick has reported so far.
    #[inline]
    pub(in crate::sim) fn for_each_event(&mut self, mut visit: impl FnMut(&mut Self, usize)) {
        for index in 0..self.report.events.len() {
            prefetch_beyond(&self.report.events[index]);
            visit(self, index);
        }
    }
}

/// What [`for_each_hit`] gives the hits to.
pub trait HitVisitor {
    fn visit(&mut self, fighters: &mut FightersMut, hit: &mut Hit);

    /// The report that it appends events and damage breakdowns to.
    fn report(&self) -> &Report;
}

/// Visits the hits in order, and prefetches the victims and the output of those that come next.
pub fn for_each_hit(world: &mut hecs::World, hits: &mut [Hit], visitor: &mut impl HitVisitor) {
    with_fighters_mut(world, |fighters| {
        for index in 0..hits.len() {
            if let Some(coming) = hits.get(index + AHEAD) {
                prefetch_beyond(coming);
                prefetch_victim(fighters, coming.victim);
                prefetch_room(&visitor.report().events);
                prefetch_room(&visitor.report().breakdowns);
            }
            visitor.visit(fighters, &mut hits[index]);
        }
    });
}

/// Prefetches what a hit will change, because a volley's victims are scattered in memory.
fn prefetch_victim(fighters: &mut FightersMut, id: FighterId) {
    if let Some((_, identity, _, clock, body, action, _, vitals, pain, ..)) =
        fighters.get_mut(id.entity)
    {
        prefetch(identity);
        prefetch(clock);
        prefetch(body);
        prefetch(action);
        prefetch(vitals);
        prefetch(pain);
    }
}
