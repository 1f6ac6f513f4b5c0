//! The ways for a system to visit fighters: all of them in parallel, or a few in order.

use hecs::{Component, Entity};

use super::fighter::{FighterMut, Identity, Parts};
use super::query_cache::with_fighters_mut;
use super::state::State;
use super::workers::{BATCH, OutputBuffer, Workers};
use crate::content::Content;
use crate::sim::{Event, FighterId};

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

impl State {
    /// Visits every fighter in parallel. Their events come out in spawn order. `hot` selects the
    /// components that the system reads most, which are prefetched for the fighters that come next.
    pub fn par_for_each(
        &mut self,
        content: &Content,
        events: &mut Vec<Event>,
        visit: impl Fn(&mut FighterMut, &mut Vec<Event>) + Sync,
    ) {
        let batches = self.world.query_mut::<Parts>().into_iter_batched(BATCH as u32);
        let IterationScratch { workers, keys, .. } = &mut self.scratch;
        workers.run(batches, self.order.len() > 2 * BATCH, |batch, scratch| {
            for mut actor in batch.filter_map(|parts| FighterMut::of(parts, content)) {
                visit(&mut actor, &mut scratch.latest);
                if !scratch.latest.is_empty() {
                    scratch
                        .events
                        .extend(scratch.latest.drain(..).map(|own| (actor.id.serial, own)));
                }
            }
        });
        workers.merge(|scratch| &scratch.events, keys, events);
        workers.scratches().for_each(|scratch| scratch.events.clear());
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
        for (entity, component, fighter) in self.world.query_mut::<(Entity, &C, &Identity)>() {
            if is_picked(component) {
                picked.push(FighterId { serial: fighter.serial, entity });
            }
        }
        if picked.is_empty() {
            return;
        }
        picked.sort_unstable();
        // The view finds the columns only once. That takes longer than most systems take for one
        // fighter.
        with_fighters_mut(&mut self.world, |view| {
            for who in picked {
                if let Some(mut actor) =
                    view.get_mut(who.entity).and_then(|own| FighterMut::of(own, content))
                {
                    visit(&mut actor);
                }
            }
        });
    }
}
