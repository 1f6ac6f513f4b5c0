//! What a fighter holds: its counters, statuses and items, and the stats that follow from them.

mod counters;
pub mod inventory;
mod merging;
mod pickups;
mod resources;
mod reverting;
mod saving;
mod stats;
pub mod statuses;
mod variables;

pub use counters::{CounterState, Counters};
pub use inventory::Inventory;
pub use resources::advance_shared_counters;
pub use saving::{SavedHoldings, SavedParty};
pub use stats::{StatTerm, Traits, refresh, update_varying_modifiers};
pub use statuses::Statuses;
pub use variables::Variables;

use crate::content::{Character, Content};
use crate::sim::world::fighter::FighterMut;
use statuses::Addition;

/// Gives a fighter the statuses and items that its character starts with, less those that `before`
/// did. That is its character as it was before a reload.
pub fn outfit(fighter: &mut FighterMut, before: Option<&Character>, content: &Content, now: u32) {
    let (character, events) = (fighter.character, &mut Vec::new());
    let (old_statuses, old_items) =
        before.map_or((&[][..], &[][..]), |old| (&old.statuses, &old.items));
    for &status in old_statuses.iter().filter(|status| !character.statuses.contains(status)) {
        statuses::remove(fighter, content, status.cast(), u32::MAX, events);
    }
    for &status in character.statuses.iter().filter(|status| !old_statuses.contains(status)) {
        statuses::add(fighter, content, now, Addition::of(status), events);
    }
    let gains = character.items.iter().map(|&(item, count)| (item, i64::from(count)));
    let losses = old_items.iter().map(|&(item, count)| (item, -i64::from(count)));
    for &(item, _) in character.items.iter().chain(
        old_items.iter().filter(|(old, _)| character.items.iter().all(|(new, _)| new != old)),
    ) {
        let change: i64 = gains
            .clone()
            .chain(losses.clone())
            .filter(|(other, _)| *other == item)
            .map(|(_, count)| count)
            .sum();
        let count = i64::from(fighter.inventory.count(item)) + change;
        inventory::set(fighter, content, item, count.max(0) as u32, events);
    }
    refresh(fighter, content, now, events);
}
