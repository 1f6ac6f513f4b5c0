//! The items that a fighter carries and wears.
//!
//! After [`set`] or [`wear`], the caller must [`refresh`](super::refresh) the fighter.

use serde::{Deserialize, Serialize};

use crate::content::rulebook::{Item, Rulebook, Trigger};
use crate::content::{Content, Id};
use crate::sim::Event;
use crate::sim::world::fighter::FighterMut;

/// In the order in which they were gained.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Inventory(pub(super) Vec<HeldItem>);

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct HeldItem {
    pub item: Id<Item>,
    /// At least one.
    pub count: u32,
    pub is_worn: bool,
}

impl Inventory {
    pub fn all(&self) -> &[HeldItem] {
        &self.0
    }

    pub fn get(&self, item: Id<Item>) -> Option<&HeldItem> {
        self.0.iter().find(|held| held.item == item)
    }

    pub fn count(&self, item: Id<Item>) -> u32 {
        self.get(item).map_or(0, |held| held.count)
    }

    /// The items whose statuses and rules hold: those that are worn, and those that have no slot.
    pub fn working<'a>(&self, book: &'a Rulebook) -> impl Iterator<Item = (HeldItem, &'a Item)> {
        let all = self.0.iter().filter_map(|held| Some((*held, book.items.get(held.item)?)));
        all.filter(|(held, item)| held.is_worn || item.slot.is_none())
    }

    fn worn_in<'a>(
        &'a mut self,
        book: &'a Rulebook,
        slot: &'a str,
    ) -> impl Iterator<Item = &'a mut HeldItem> {
        let is_in_slot = move |held: &HeldItem| {
            book.items.get(held.item).is_some_and(|item| item.slot.as_deref() == Some(slot))
        };
        self.0.iter_mut().filter(move |held| held.is_worn && is_in_slot(held))
    }

    /// Drops what a reload has removed.
    pub fn reconcile(&mut self, book: &Rulebook) {
        self.0.retain_mut(|held| {
            let Some(item) = book.items.get(held.item) else { return false };
            (held.count, held.is_worn) =
                (held.count.min(item.max), held.is_worn && item.slot.is_some());
            true
        });
    }
}

fn room_in(book: &Rulebook, slot: &str) -> usize {
    book.slots.get(slot).map_or(1, |&size| size as usize)
}

pub fn set(
    fighter: &mut FighterMut,
    content: &Content,
    id: Id<Item>,
    count: u32,
    events: &mut Vec<Event>,
) {
    let (book, inventory) = (&content.rulebook, &mut *fighter.inventory);
    let Some(item) = book.items.get(id) else { return };
    let (before, count) = (inventory.count(id), count.min(item.max));
    if before == 0 {
        let is_worn = item
            .slot
            .as_ref()
            .is_some_and(|slot| inventory.worn_in(book, slot).count() < room_in(book, slot));
        inventory.0.push(HeldItem { item: id, count, is_worn });
    }
    inventory.0.retain_mut(|held| {
        held.count = if held.item == id { count } else { held.count };
        held.count > 0
    });
    if count != before {
        let trigger = if count > before { Trigger::ItemGained } else { Trigger::ItemLost };
        events.push(Event::of_rule(fighter.id, trigger, id, count.abs_diff(before) as f32));
    }
}

/// Putting an item into a full slot takes off the one that was gained first.
pub fn wear(
    fighter: &mut FighterMut,
    content: &Content,
    id: Id<Item>,
    is_worn: bool,
) -> Option<()> {
    let (book, inventory) = (&content.rulebook, &mut *fighter.inventory);
    let slot = book.items.get(id)?.slot.as_ref()?;
    let index = inventory.0.iter().position(|held| held.item == id && held.is_worn != is_worn)?;
    if is_worn {
        let excess =
            (inventory.worn_in(book, slot).count() + 1).saturating_sub(room_in(book, slot));
        inventory.worn_in(book, slot).take(excess).for_each(|held| held.is_worn = false);
    }
    inventory.0[index].is_worn = is_worn;
    Some(())
}
