//! Chooses which of a game's files are shipped, and writes them.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::content::files::{FileFinder, find_notices, write_error, write_new};
use crate::content::model::{ModelNotes, RepackedModel};
use crate::content::{AssetCache, Content, Files, Loaded, Model, Names, Problem};
use crate::session::launch::load_failure;

pub struct Shipped {
    /// A line that describes each file.
    pub listing: Vec<String>,
    /// The paths of the game's own notices.
    pub notices: Vec<String>,
    /// The licence of each model that states one, by its path.
    pub licences: BTreeMap<String, Vec<String>>,
}

/// Writes the game into the new folder `target`.
///
/// Loading also reads files that a model refers to but does not use. So the game is first staged
/// with its models pruned, and only the files that loading the staged copy reads are shipped.
pub fn write(files: &Files, content: &Content, target: &Path) -> Result<Shipped, String> {
    let (finder, staging) = (FileFinder::new(files), target.with_extension("staging"));
    let write = |path: &Path, bytes: &[u8]| {
        write_new(path, bytes).map_err(|error| write_error(path, error))
    };
    let (mut notes, mut licences) = (BTreeMap::new(), BTreeMap::new());
    for path in content.files.keys() {
        let (_, bytes) = finder.read(path)?;
        let pruned =
            prune_model(&finder, path, &bytes).map_err(|error| format!("`{path}`: {error}"))?;
        write(&staging.join(path), pruned.as_deref().unwrap_or(&bytes))?;
        licences.insert(path.clone(), ModelNotes::full_licence(&bytes));
        notes.insert(path.clone(), pruned.map_or("", |_| " (without its unused data)"));
    }
    let staged = Files::Folder(staging.clone());
    let Loaded { content, mut problems } =
        Content::load(&staged, Names::default(), &mut AssetCache::verifying());
    problems.retain(Problem::is_error);
    Problem::report(&problems);
    let content = content.ok_or_else(|| load_failure(&problems))?;
    notes.retain(|path, _| content.files.contains_key(path));
    licences.retain(|path, lines| notes.contains_key(path) && !lines.is_empty());
    if notes.values().any(|note| !note.is_empty()) {
        tracing::warn!(
            "some models are shipped without their unused data, so this copy can join a match only \
            if the host runs a packed copy too"
        );
    }
    for path in notes.keys() {
        write(&target.join(path), &staged.read(path)?)?;
    }
    fs::remove_dir_all(&staging).map_err(|error| write_error(&staging, error))?;

    for (path, evidence) in find_notices(files) {
        if content.files.contains_key(&path) {
            continue;
        }
        match finder.read(&path).and_then(|(_, bytes)| evidence.check(&bytes).map(|()| bytes)) {
            Ok(bytes) => {
                write(&target.join(&path), &bytes)?;
                notes.insert(path, " (notice)");
            }
            Err(error) => tracing::warn!("`{path}` is not shipped as a notice: {error}"),
        }
    }
    let notices = notes.keys().filter(|path| !content.files.contains_key(*path)).cloned().collect();
    let listing = notes.into_iter().map(|(path, note)| path + note).collect();
    Ok(Shipped { listing, notices, licences })
}

/// Returns `None` unless the file is a model with unused data. Other files are shipped unchanged,
/// so that shared textures stay shared and replays still match.
fn prune_model(finder: &FileFinder, path: &str, bytes: &[u8]) -> Result<Option<Vec<u8>>, String> {
    let mut read = |name: &str| finder.read(&format!("{path}/../{name}")).map(|(_, bytes)| bytes);
    match RepackedModel::new(bytes, &mut read) {
        Ok(model) if model.was_minimal => Ok(None),
        Ok(model) if bytes.starts_with(b"glTF") => model.to_glb().map(Some),
        Ok(model) => model.to_gltf().map(Some),
        Err(error) if Model::parse(bytes, &mut read).is_ok() => Err(error),
        Err(_) => Ok(None),
    }
}
