//! Looks up fighters without allocating. A plain hecs view builds a table of columns each time.

use std::cell::Cell;

use hecs::{PreparedQuery, PreparedView};

use super::fighter::{Fighters, Parts, QueryView, ReadQuery};
use super::state::State;
use crate::content::Content;
use crate::sim::Sim;

/// Every fighter, to change.
pub type FightersMut<'a> = PreparedView<'a, Parts<'static>>;

// The tables hold pointers, so `Sim`, which threads share, cannot keep them. Each is taken out
// while in use: a nested call builds its own, and hecs rebuilds one that meets another world.
thread_local! {
    static TO_SEE: Cell<PreparedQuery<ReadQuery>> = Cell::default();
    static TO_CHANGE: Cell<PreparedQuery<Parts<'static>>> = Cell::default();
}

impl State {
    pub fn with_fighters<R>(&self, content: &Content, look: impl FnOnce(&Fighters) -> R) -> R {
        let mut table = TO_SEE.take();
        let mut borrow = table.query(&self.world);
        let seen = look(&Fighters::over(QueryView::Kept(borrow.view()), self, content));
        drop(borrow);
        TO_SEE.set(table);
        seen
    }
}

impl Sim {
    /// For what runs in every tick, since [`Sim::roster`] allocates.
    pub fn with_fighters<R>(&self, look: impl FnOnce(&Fighters) -> R) -> R {
        self.state.with_fighters(&self.content, look)
    }
}

pub fn with_fighters_mut(world: &mut hecs::World, change: impl FnOnce(&mut FightersMut)) {
    let mut table = TO_CHANGE.take();
    change(&mut table.view_mut(world));
    TO_CHANGE.set(table);
}
