//! Takes back what has been added to the profile, and what an absent player cannot keep.

use std::ops::RangeInclusive;

use super::{SavedHoldings, SavedParty, refresh};
use crate::content::rulebook::Keep;
use crate::content::{Character, Content, Id};
use crate::sim::Sim;
use crate::sim::rules::marks::Marks;

impl SavedParty {
    /// Makes the fight's profile this one again. Restoring alone would leave what this does not name.
    pub(in crate::sim) fn revert_profile(&self, sim: &mut Sim) {
        let (content, now, none) = (&*sim.content, sim.state.rules.now, SavedHoldings::default());
        let book = &content.rulebook;
        let unmark = |marks: &mut Marks| marks.0.retain(|mark| mark.keep != Keep::Profile);
        for slot in 0..sim.state.players.len() {
            let (id, saved) =
                (sim.state.players[slot].fighter, self.players.get(slot).unwrap_or(&none));
            let Some(mut player) = sim.state.fighter_mut(content, id) else { continue };
            player.inventory.0.retain(|held| {
                book.items.get(held.item).is_some_and(|item| item.keep != Keep::Profile)
                    || saved.items.iter().any(|it| it.item == content.name(held.item))
            });
            player.statuses.active.retain(|active| {
                active.is_from_item
                    || book.statuses.get(active.status).is_some_and(|it| it.keep != Keep::Profile)
                    || saved.statuses.iter().any(|it| it.status == content.name(active.status))
            });
            unmark(&mut player.statuses.marks);
            refresh(&mut player, content, now, &mut Vec::new());
        }
        unmark(&mut sim.state.rules.marks);
        sim.state.progress.remove_pickups(|kind| {
            content.pickups.get(kind).is_some_and(|it| it.keep == Keep::Profile)
        });
        Self::restore(sim, &[self]);
    }
}

impl SavedHoldings {
    /// Drops what does not last as long as `keeps` asks, from the holdings of a player who is not in
    /// the fight. Whatever the game does not know stays.
    pub(super) fn retain_kept(
        &mut self,
        content: &Content,
        character: Id<Character>,
        keeps: &RangeInclusive<Keep>,
    ) {
        let (names, book, own) =
            (&content.names, &content.rulebook, content.characters.get(character));
        let lasts = |keep: Option<Keep>| keep.is_none_or(|keep| keep >= *keeps.start());
        let counter = |name: &str| {
            let id = names.find(name)?;
            Some(own?.counters.iter().find(|counter| counter.id == id)?.keep)
        };
        let variable = |name: &str| {
            let id = names.find(name)?;
            let declared = own.and_then(|it| it.variables.iter().find(|(other, _)| *other == id));
            Some(declared.map(|(_, variable)| variable).or(book.variables.get(id))?.keep)
        };
        let item = |name: &str| Some(book.items.get(names.find(name)?)?.keep);
        let status = |name: &str| Some(book.statuses.get(names.find(name)?)?.keep);
        self.counters.retain(|name, _| lasts(counter(name)));
        self.variables.retain(|name, _| lasts(variable(name)));
        self.items.retain(|saved| lasts(item(&saved.item)));
        self.statuses.retain(|saved| lasts(status(&saved.status)));
        self.done.retain(|_, keep| lasts(Some(*keep)));
    }
}
