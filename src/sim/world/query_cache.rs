//! Looks up fighters without allocating. A plain hecs view builds a table of columns each time.

use std::cell::Cell;

use hecs::{PreparedQuery, PreparedView};

use super::fighter::{Fighters, Parts, QueryView, ReadQuery};
use super::state::State;
use crate::content::Content;
use crate::sim::Sim;

/// Mutable access to every fighter.
pub type FightersMut<'a> = PreparedView<'a, Parts<'static>>;

// The tables hold pointers, so they cannot live in `Sim`, which threads share. Each is taken out
// while in use: a nested call builds its own, and hecs rebuilds one that is used with another
// world.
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
    /// Use this in code that runs on every tick, because [`Sim::fighters`] allocates.
    pub fn with_fighters<R>(&self, look: impl FnOnce(&Fighters) -> R) -> R {
        self.state.with_fighters(&self.content, look)
    }
}

pub fn with_fighters_mut(world: &mut hecs::World, change: impl FnOnce(&mut FightersMut)) {
    let mut table = TO_CHANGE.take();
    change(&mut table.view_mut(world));
    TO_CHANGE.set(table);
}
