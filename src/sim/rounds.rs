//! The ways for a system to visit fighters: all of them at once, or a few in turn.

use hecs::{Component, Entity};

use super::columns::with_fighters;
use super::crew::{BATCH, Crew, Tray};
use super::fighter::{Actor, Fighter, Parts};
use super::state::State;
use super::{Event, Who};
use crate::content::Content;

/// Buffers that are kept from tick to tick. Nothing in them is state.
#[derive(Default)]
pub struct Rounds {
    crew: Crew<Desk>,
    keys: Vec<u64>,
    picked: Vec<Who>,
}

#[derive(Default)]
struct Desk {
    latest: Vec<Event>,
    events: Tray<Event>,
}

impl State {
    /// Visits everyone, on any thread. Their events come out in the order of spawning.
    pub fn all(
        &mut self,
        content: &Content,
        events: &mut Vec<Event>,
        visit: impl Fn(&mut Actor, &mut Vec<Event>) + Sync,
    ) {
        let batches = self.world.query_mut::<Parts>().into_iter_batched(BATCH as u32);
        let Rounds { crew, keys, .. } = &mut self.rounds;
        crew.share(batches, self.order.len() > 2 * BATCH, |batch, desk| {
            for mut actor in batch.filter_map(|parts| Actor::of(parts, content)) {
                visit(&mut actor, &mut desk.latest);
                if !desk.latest.is_empty() {
                    desk.events.extend(desk.latest.drain(..).map(|own| (actor.who.serial, own)));
                }
            }
        });
        crew.merge(|desk| &desk.events, keys, events);
        crew.desks().for_each(|desk| desk.events.clear());
    }

    /// Visits, in the order of spawning, those who are picked by one of their components.
    pub fn each<C: Component>(
        &mut self,
        content: &Content,
        is_picked: impl Fn(&C) -> bool,
        mut visit: impl FnMut(&mut Actor),
    ) {
        let picked = &mut self.rounds.picked;
        picked.clear();
        for (entity, component, fighter) in self.world.query_mut::<(Entity, &C, &Fighter)>() {
            if is_picked(component) {
                picked.push(Who { serial: fighter.serial, entity });
            }
        }
        if picked.is_empty() {
            return;
        }
        picked.sort_unstable();
        // It finds the columns once, which takes longer than most systems take for one fighter.
        with_fighters(&mut self.world, |view| {
            for who in picked {
                if let Some(mut actor) =
                    view.get_mut(who.entity).and_then(|own| Actor::of(own, content))
                {
                    visit(&mut actor);
                }
            }
        });
    }
}
