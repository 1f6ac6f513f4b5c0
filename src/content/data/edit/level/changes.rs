//! Turns edits of a level's entries into changes to the files that hold them.

use toml::{Table, Value};

use super::{LevelEntry, LevelSheet, Source, is_additive, merged, outside_lists};
use crate::content::data::edit::history::FileChange;
use crate::content::data::edit::patch::{Patch, is_same, value_at};
use crate::content::data::edit::toml_file::{
    KeyPath, PathSegment, child_path, find, is_within, unset_keys,
};

/// Each edit goes to the file that holds what it changes. A new entry goes to the level's own file,
/// unless starting a list there would replace an inherited one. Then it joins that list.
pub enum LevelEdit {
    /// An edited copy of one of the sheet's entries. Only the keys that differ are written.
    Change(LevelEntry),
    /// An entry from [`LevelSheet::assign_paths`].
    Add(LevelEntry),
    Remove(KeyPath),
    /// Copies an inherited entry to the level's own file, with the rest of its list if it is in one.
    Override(KeyPath),
}

impl LevelSheet {
    pub(in crate::content::data::edit) fn changes(
        &self,
        edits: &[LevelEdit],
    ) -> Result<Vec<FileChange>, String> {
        let mut patches: Vec<Patch> = self.sources.iter().map(|_| Patch::default()).collect();
        for edit in edits {
            self.plan(edit, &mut patches).ok_or("The level no longer has what was edited")?;
        }
        self.remove_stale_unsets(&mut patches);
        let mut changes = Vec::new();
        for (index, (Source { file, .. }, patch)) in self.sources.iter().zip(patches).enumerate() {
            let text = patch.apply(file.document.raw());
            let text =
                text.and_then(|text| self.keep_lists_empty(index, text)).ok_or_else(|| {
                    format!(
                        "This cannot be put into `{}` because of its layout; edit the file by hand",
                        file.path
                    )
                })?;
            let (path, before, after) =
                (file.path.clone(), file.bytes.clone(), file.file.encode(&text));
            changes.extend((before != after).then_some(FileChange { path, before, after }));
        }
        Ok(changes)
    }

    fn plan(&self, edit: &LevelEdit, patches: &mut [Patch]) -> Option<()> {
        match edit {
            LevelEdit::Change(entry) => {
                let (old, home) = (self.entry(&entry.path)?, self.locate(&entry.path)?.0);
                for_each_difference(&entry.path, &old.value, &entry.value, &mut |path, value| {
                    // A new key would have no effect in a file from which it is not inherited.
                    let home =
                        (0..home).find(|&at| self.sources[at].file.unsets(&path)).unwrap_or(home);
                    let (holder, path) = self.locate(&path).unwrap_or((home, path));
                    let patch = &mut patches[holder];
                    patch
                        .set
                        .extend(value.and_then(|_| self.inherited_partner(holder, &path, entry)));
                    match value {
                        Some(value) => patch.set.push((path, value.clone())),
                        None => drop(patch.remove.insert(path)),
                    }
                });
            }
            LevelEdit::Add(LevelEntry { path, value, .. }) => match path.split_last()? {
                (PathSegment::Index(_), list) => {
                    let holder = self.locate(list).filter(|_| !is_additive(list));
                    let patch = &mut patches[holder.map_or(0, |(holder, _)| holder)];
                    patch.append.entry(list.into()).or_default().push(value.clone());
                }
                (PathSegment::Name(_), _) => patches[0].set.push((path.clone(), value.clone())),
            },
            LevelEdit::Remove(path) => {
                let (holder, path) = self.locate(path)?;
                patches[holder].remove.insert(path);
            }
            LevelEdit::Override(path) => {
                let (path, all) = (outside_lists(path), merged(&self.sources));
                match (value_at(&all, path)?, value_at(&self.sources[0].data, path)) {
                    (whole, None) => patches[0].set.push((path.into(), whole.clone())),
                    (whole, Some(own)) => {
                        for_each_difference(path, own, whole, &mut |path, value| {
                            patches[0].set.extend(value.map(|value| (path, value.clone())));
                        })
                    }
                }
            }
        }
        Some(())
    }

    /// The `marker` to repeat beside a `position` that is written to `holder`, or the reverse.
    /// Loading warns if the two come from different files.
    fn inherited_partner(
        &self,
        holder: usize,
        path: &[PathSegment],
        entry: &LevelEntry,
    ) -> Option<(KeyPath, Value)> {
        let (key, table) = path.split_last().filter(|_| outside_lists(path) == path)?;
        let partner = match key.name()? {
            "position" => "marker",
            "marker" => "position",
            _ => return None,
        };
        let (path, value) = (child_path(table, partner), entry.get(partner)?);
        let source = self.locate(&path)?.0;
        let is_unchanged = value_at(&self.sources[source].data, &path) == Some(value);
        (source > holder && is_unchanged).then(|| (path, value.clone()))
    }

    /// Unsetting a part of something that has been removed would be an error.
    fn remove_stale_unsets(&self, patches: &mut [Patch]) {
        for (index, source) in self.sources.iter().enumerate() {
            for (place, key) in unset_keys(&source.file.document) {
                let mut holders = (index + 1..self.sources.len())
                    .filter(|&base| find(&self.sources[base].file.document, &key).is_some())
                    .peekable();
                if holders.peek().is_some()
                    && holders.all(|base| is_within(&key, &patches[base].remove))
                {
                    patches[index].remove.insert(place);
                }
            }
        }
    }

    /// Removing the last `[[item]]` removes its list, which would reveal an inherited one.
    fn keep_lists_empty(&self, source: usize, text: String) -> Option<String> {
        let (before, after) = (self.sources[source].data.as_table()?, text.parse::<Table>().ok()?);
        let is_inherited =
            |key| self.sources[source + 1..].iter().any(|base| base.data.get(key).is_some());
        let emptied = before.iter().filter(|(key, value)| {
            value.is_array()
                && !after.contains_key(*key)
                && is_inherited(*key)
                && !is_additive(&[key.as_str().into()])
        });
        let set: Vec<_> =
            emptied.map(|(key, _)| (vec![key.as_str().into()], Value::Array(Vec::new()))).collect();
        if set.is_empty() { Some(text) } else { Patch { set, ..Patch::default() }.apply(&text) }
    }
}

/// Reports each key that differs, with its new value or with `None` if it is gone.
fn for_each_difference(
    path: &[PathSegment],
    old: &Value,
    new: &Value,
    report: &mut impl FnMut(KeyPath, Option<&Value>),
) {
    let (Value::Table(old), Value::Table(new)) = (old, new) else {
        return if !is_same(old, new) {
            report(path.into(), Some(new))
        };
    };
    for (key, value) in new {
        let path = child_path(path, key.as_str());
        match old.get(key) {
            Some(old) => for_each_difference(&path, old, value, report),
            None => report(path, Some(value)),
        }
    }
    for key in old.keys().filter(|key| !new.contains_key(*key)) {
        report(child_path(path, key.as_str()), None);
    }
}
