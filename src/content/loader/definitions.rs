//! Finds and reads definitions, which are the TOML files in `data/`, and follows their `extends`.

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use toml::de::DeTable;

use super::Loader;
use crate::content::data::{Name, TomlTree, inheritance};
use crate::content::files::fold_name;
use crate::content::{Id, Problem, unknown_name};

const MAX_EXTENDS_DEPTH: usize = 32;
/// The lists that a file adds to when it extends another, by folder. Any other list is replaced.
pub const ADDITIVE_LISTS: [(&str, &str); 13] = [
    ("levels", "pieces"),
    ("levels", "lights"),
    ("levels", "ladders"),
    ("levels", "rules"),
    ("levels", "hud"),
    ("characters", "rules"),
    ("weapons", "rules"),
    ("projectiles", "rules"),
    ("statuses", "rules"),
    ("items", "rules"),
    ("characters", "hud"),
    ("statuses", "hud"),
    ("items", "hud"),
];

impl Loader<'_> {
    /// The names of the definitions in a folder of `data/`: its TOML files, without their
    /// extension.
    pub fn definition_names(&self, folder: &str) -> Vec<String> {
        let stem = |file: &String| {
            let (stem, extension) = file.rsplit_once('.')?;
            extension.eq_ignore_ascii_case("toml").then(|| stem.to_owned())
        };
        self.files.list(&format!("data/{folder}")).iter().filter_map(stem).collect()
    }

    /// The same, without the names that start with `_`. Those files exist only to be extended.
    pub fn concrete_definition_names(&self, folder: &str) -> Vec<String> {
        self.definition_names(folder).into_iter().filter(|name| !name.starts_with('_')).collect()
    }

    /// The id of `name`, if a folder of `data/` has a definition of that name.
    pub fn resolve_in_folder<T>(&mut self, folder: &str, kind: &str, name: &Name) -> Option<Id<T>> {
        let found = self.find_definition(folder, kind, name, |file| !file.starts_with('_'))?;
        Some(self.names.intern(&found))
    }

    /// Finds a definition by name. As with file names, letter case and accent encoding are ignored.
    pub fn find_definition(
        &mut self,
        folder: &str,
        kind: &str,
        name: &Name,
        is_allowed: fn(&&String) -> bool,
    ) -> Option<String> {
        let definitions = self.definitions_in(folder);
        let found = definitions.get(&fold_name(name.get_ref())).filter(is_allowed).cloned();
        let unknown =
            || unknown_name(kind, name.get_ref(), definitions.values().filter(is_allowed));
        let found = found.ok_or_else(unknown);
        self.report(name, found)
    }

    /// The definitions in a folder of `data/`, by their folded names.
    pub fn definitions_in(&mut self, folder: &str) -> &BTreeMap<String, String> {
        if !self.definitions.contains_key(folder) {
            let definitions = self
                .definition_names(folder)
                .into_iter()
                .map(|definition| (fold_name(&definition), definition));
            self.definitions.insert(folder.into(), definitions.collect());
        }
        &self.definitions[folder]
    }

    /// Whether the optional file `data/NAME.toml` exists.
    pub fn has_toml(&self, name: &str) -> bool {
        let (folder, stem) = name.rsplit_once('/').unwrap_or(("", name));
        self.definition_names(folder).iter().any(|name| name.eq_ignore_ascii_case(stem))
    }

    /// Reads `data/NAME.toml`.
    pub fn read_toml<T: DeserializeOwned>(&mut self, name: &str) -> Option<T> {
        let path = format!("data/{name}.toml");
        let text = self.toml_text(&path)?;
        let tree = self.sources.parse(&path, &text, &mut self.problems)?;
        self.sources.outline.add_document(name, &tree);
        self.sources.read(tree, &mut self.problems)
    }

    /// Reads `data/FOLDER/NAME.toml`, merged with the files that it `extends`.
    pub fn read_definition<T: DeserializeOwned>(&mut self, folder: &str, name: &str) -> Option<T> {
        self.read_extending(folder, vec![name.to_owned()], Vec::new())
    }

    /// The name of a definition that has been read, and then those of the files that it extends.
    pub fn ancestry(&self, folder: &str, name: &str) -> &[String] {
        self.ancestry.get(&format!("{folder}/{name}")).map_or(&[], Vec::as_slice)
    }

    /// `derived` holds the files of `chain` that have been parsed, which is all but the last.
    fn read_extending<T: DeserializeOwned>(
        &mut self,
        folder: &str,
        mut chain: Vec<String>,
        derived: Vec<TomlTree>,
    ) -> Option<T> {
        let path = format!("data/{folder}/{}.toml", chain.last()?);
        let text = self.toml_text(&path)?;
        let mut tree = self.sources.parse(&path, &text, &mut self.problems)?;
        let parent = tree.get_mut().remove("extends");
        let Some(parent) = parent else {
            if let Some(unset) = tree.get_mut().remove("unset") {
                self.error(
                    unset.span(),
                    "this file inherits nothing; add `extends`, or remove `unset`",
                );
            }
            for child in derived.into_iter().rev() {
                tree = self.extend(folder, tree.into_inner(), child);
            }
            let document = format!("{folder}/{}", chain.first()?);
            self.sources.outline.add_document(&document, &tree);
            self.ancestry.insert(document, chain);
            return self.sources.read(tree, &mut self.problems);
        };
        let Some(name) =
            parent.get_ref().as_str().map(|name| Name::new(parent.span(), name.into()))
        else {
            self.error(parent.span(), "`extends` takes one name in quotes");
            return None;
        };
        let name = self.find_definition(folder, "file to extend", &name, |_| true)?;
        let is_cycle = chain.contains(&name);
        chain.push(name);
        if chain.len() > MAX_EXTENDS_DEPTH {
            let message = format!("`extends` is over {MAX_EXTENDS_DEPTH} files deep; merge some");
            self.error(parent.span(), message);
            return None;
        }
        if is_cycle {
            self.error(
                parent.span(),
                format!("`extends` forms a cycle ({}); remove one", chain.join(" -> ")),
            );
            return None;
        }
        self.read_extending(folder, chain, derived.into_iter().chain([tree]).collect())
    }

    fn extend<'text>(
        &mut self,
        folder: &str,
        mut inherited: DeTable<'text>,
        child: TomlTree<'text>,
    ) -> TomlTree<'text> {
        let (span, mut own) = (child.span(), child.into_inner());
        if let Some(keys) = own.remove("unset") {
            for (span, message) in inheritance::unset(&mut inherited, &keys) {
                self.error(span, message);
            }
        }
        for (span, message) in inheritance::split_locations(&inherited, &own) {
            self.warn(span, message);
        }
        for (_, key) in ADDITIVE_LISTS.iter().filter(|(owner, _)| *owner == folder) {
            inheritance::inherit_items(&inherited, &mut own, key);
        }
        if folder == "languages" {
            inheritance::inherit_blanks(&inherited, &mut own, "text");
        }
        inheritance::merge(&mut inherited, own);
        TomlTree::new(span, inherited)
    }

    fn toml_text(&mut self, path: &str) -> Option<String> {
        // An editor that truncates before it writes shows us an empty file for a moment.
        let require_not_empty = |text: String| match text.trim().is_empty() {
            true => Err("the file is empty; finish it or delete it".to_owned()),
            false => Ok(text),
        };
        self.text(path)
            .and_then(require_not_empty)
            .map_err(|error| self.problems.push(Problem::error(path, error)))
            .ok()
    }
}
