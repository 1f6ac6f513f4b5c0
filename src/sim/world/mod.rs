//! The state of a fight: its entities, and the ways to query, hash and copy them.

pub mod clock;
pub mod fighter;
pub mod grid;
pub mod iteration;
pub mod optional;
pub mod players;
pub mod prefetch;
pub mod query_cache;
pub mod reconcile;
pub mod registry;
mod rollback;
pub mod snapshot;
pub mod spatial;
pub mod state;
pub mod state_hash;
pub mod timer;
pub mod workers;
