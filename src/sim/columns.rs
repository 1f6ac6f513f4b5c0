//! Looks up fighters without allocating. A plain hecs view builds a table of columns each time.

use std::cell::Cell;

use hecs::{PreparedQuery, PreparedView};

use super::Sim;
use super::fighter::{Columns, Parts, Roster, SeenParts};
use super::state::State;
use crate::content::Content;

/// Every fighter, to change.
pub type Fighters<'a> = PreparedView<'a, Parts<'static>>;

// The tables hold pointers, so `Sim`, which threads share, cannot keep them. Each is taken out
// while in use: a nested call builds its own, and hecs rebuilds one that meets another world.
thread_local! {
    static TO_SEE: Cell<PreparedQuery<SeenParts>> = Cell::default();
    static TO_CHANGE: Cell<PreparedQuery<Parts<'static>>> = Cell::default();
}

impl State {
    pub fn with_roster<R>(&self, content: &Content, look: impl FnOnce(&Roster) -> R) -> R {
        let mut table = TO_SEE.take();
        let mut borrow = table.query(&self.world);
        let seen = look(&Roster::over(Columns::Kept(borrow.view()), self, content));
        drop(borrow);
        TO_SEE.set(table);
        seen
    }
}

impl Sim {
    /// For what runs in every tick, since [`Sim::roster`] allocates.
    pub(super) fn with_roster<R>(&self, look: impl FnOnce(&Roster) -> R) -> R {
        self.state.with_roster(&self.content, look)
    }
}

pub fn with_fighters(world: &mut hecs::World, change: impl FnOnce(&mut Fighters)) {
    let mut table = TO_CHANGE.take();
    change(&mut table.view_mut(world));
    TO_CHANGE.set(table);
}
