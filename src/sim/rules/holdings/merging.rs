//! A three-way merge of saved holdings, name by name.

use std::collections::BTreeMap;

use super::{SavedHoldings, SavedParty};

#[cfg_attr(not(feature = "client"), allow(dead_code))]
impl SavedParty {
    /// Makes the changes that lead from `base` to `ours`, and leaves all else as it is.
    pub fn apply_changes(&mut self, base: &Self, ours: &Self) {
        if base == ours {
            return;
        }
        self.shared.apply_changes(&base.shared, &ours.shared);
        let none = SavedHoldings::default();
        self.players.resize(self.players.len().max(ours.players.len()), none.clone());
        for (slot, player) in self.players.iter_mut().enumerate() {
            let [base, ours] = [base, ours].map(|party| party.players.get(slot).unwrap_or(&none));
            player.apply_changes(base, ours);
        }
        while self.players.pop_if(|last| last.is_empty()).is_some() {}
    }
}

impl SavedHoldings {
    fn apply_changes(&mut self, base: &Self, ours: &Self) {
        merge_map(&mut self.counters, &base.counters, &ours.counters);
        merge_map(&mut self.variables, &base.variables, &ours.variables);
        merge_map(&mut self.done, &base.done, &ours.done);
        merge_list(&mut self.pickups, &base.pickups, &ours.pickups, |saved| &saved.pickup);
        merge_list(&mut self.items, &base.items, &ours.items, |saved| &saved.item);
        merge_list(&mut self.statuses, &base.statuses, &ours.statuses, |saved| &saved.status);
    }
}

type Map<T> = BTreeMap<String, T>;

fn merge_map<T: Clone + PartialEq>(theirs: &mut Map<T>, base: &Map<T>, ours: &Map<T>) {
    theirs.retain(|name, _| ours.contains_key(name) || !base.contains_key(name));
    let changed = ours.iter().filter(|&(name, value)| base.get(name) != Some(value));
    theirs.extend(changed.map(|(name, value)| (name.clone(), value.clone())));
}

/// Several entries may have one name, and they change together.
fn merge_list<T: Clone + PartialEq>(
    theirs: &mut Vec<T>,
    base: &[T],
    ours: &[T],
    name: fn(&T) -> &String,
) {
    // This keeps the order in which items were gained.
    if theirs == base {
        return ours.clone_into(theirs);
    }
    let mut by_name: BTreeMap<&String, [Vec<&T>; 2]> = BTreeMap::new();
    for (side, entries) in [base, ours].into_iter().enumerate() {
        entries.iter().for_each(|entry| by_name.entry(name(entry)).or_default()[side].push(entry));
    }
    let is_changed = |entry: &T| by_name.get(name(entry)).is_some_and(|[old, new]| old != new);
    theirs.retain(|entry| !is_changed(entry));
    theirs.extend(ours.iter().filter(|entry| is_changed(entry)).cloned());
}
