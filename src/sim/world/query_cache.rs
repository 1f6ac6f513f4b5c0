//! Looks up fighters without allocating. A plain hecs view builds a table of columns each time.

use std::cell::{Cell, RefCell};

use hecs::{PreparedQuery, PreparedView};

use super::fighter::{Fighters, Parts, QueryView, ReadQuery};
use super::state::State;
use crate::content::Content;
use crate::sim::Sim;

/// Mutable access to every fighter.
pub type FightersMut<'a> = PreparedView<'a, Parts<'static>>;

// The tables hold pointers, so they cannot live in `Sim`, which threads share. Each is taken out
// while in use, so nested reads have one each. hecs rebuilds one that is used with another world.
thread_local! {
    static READ_QUERIES: RefCell<Vec<PreparedQuery<ReadQuery>>> = RefCell::default();
    static WRITE_QUERY: Cell<PreparedQuery<Parts<'static>>> = Cell::default();
}

impl State {
    pub fn with_fighters<R>(&self, content: &Content, read: impl FnOnce(&Fighters) -> R) -> R {
        let mut table = READ_QUERIES.with_borrow_mut(Vec::pop).unwrap_or_default();
        let mut borrow = table.query(&self.world);
        let result = read(&Fighters::new(QueryView::Cached(borrow.view()), self, content));
        drop(borrow);
        READ_QUERIES.with_borrow_mut(|spare| spare.push(table));
        result
    }
}

impl Sim {
    /// Use this in code that runs on every tick, because [`Sim::fighters`] allocates.
    pub fn with_fighters<R>(&self, read: impl FnOnce(&Fighters) -> R) -> R {
        self.state.with_fighters(&self.content, read)
    }
}

pub fn with_fighters_mut(world: &mut hecs::World, write: impl FnOnce(&mut FightersMut)) {
    let mut table = WRITE_QUERY.take();
    write(&mut table.view_mut(world));
    WRITE_QUERY.set(table);
}
