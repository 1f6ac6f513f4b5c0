//! Finds the models in a folder.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::source::SourceModel;
use crate::import::naming::{MODEL_EXTENSIONS, extension_of, piece_name};

const MAX_MODELS: usize = 2_000;
/// The search gives up after this many files and folders, so that a home folder is refused quickly.
const MAX_ENTRIES: usize = 20_000;
/// Models that cannot be read, and are worth a word.
const FOREIGN_EXTENSIONS: [&str; 7] = ["obj", "dae", "blend", "stl", "3ds", "ply", "usdz"];

pub struct ModelFiles {
    /// Sorted by path. Of the files that share a name, only those of the best format are listed.
    pub models: Vec<PathBuf>,
    /// How many files were passed over for another of the same name.
    pub duplicates: usize,
    /// Each file that may be a piece but is not listed, and why.
    pub skipped: Vec<String>,
}

impl ModelFiles {
    /// The one model that the folder is about, if it is not a kit: its only model, or a character
    /// whose other files are all clips. Returns those files too.
    pub fn main_model(
        &self,
        allowed_folders: &[PathBuf],
        may_be_character: bool,
    ) -> Result<Option<(PathBuf, Vec<PathBuf>)>, String> {
        if let [only] = &self.models[..] {
            return Ok(Some((only.clone(), Vec::new())));
        }
        let (mut body, mut clips): (Option<&PathBuf>, _) = (None, Vec::new());
        for file in self.models.iter().filter(|_| may_be_character) {
            let Ok(source) = SourceModel::read(file, allowed_folders) else { return Ok(None) };
            if source.model.parts.is_empty() && !source.model.clips.is_empty() {
                clips.push(file.clone());
            } else if !source.is_character() {
                return Ok(None);
            } else if let Some(first) = body.replace(file) {
                let [first, second] = [first, file].map(|file| file.display());
                return Err(format!(
                    "`{first}` and `{second}` are both characters; import one file and name the files of its clips with --clips, or give --as piece"
                ));
            }
        }
        Ok(body.map(|body| (body.clone(), clips)))
    }

    pub fn find(folder: &Path) -> Result<Self, String> {
        let (mut pending, mut found, mut skipped) =
            (vec![folder.to_owned()], Vec::new(), Vec::new());
        let too_many = |what: String| {
            format!("`{}` holds over {what}; import its folders one by one", folder.display())
        };
        let mut entry_count = 0;
        while let Some(current) = pending.pop() {
            let entries = current.read_dir().inspect_err(|error| {
                skipped.push(format!("`{}` cannot be read ({error})", current.display()));
            });
            for entry in entries.into_iter().flatten().flatten() {
                entry_count += 1;
                if entry_count > MAX_ENTRIES {
                    return Err(too_many(format!("{MAX_ENTRIES} files")));
                }
                let (path, name) = (entry.path(), entry.file_name());
                let extension = extension_of(&path);
                let mut known = MODEL_EXTENSIONS.iter().chain(&FOREIGN_EXTENSIONS);
                let rank = known.position(|known| *known == extension);
                match entry.file_type() {
                    _ if name.to_string_lossy().starts_with('.') || name == "__MACOSX" => {}
                    Ok(kind) if kind.is_dir() => pending.push(path),
                    // A link in a download could lead anywhere.
                    Ok(kind) if kind.is_symlink() && (rank.is_some() || path.is_dir()) => {
                        skipped.push(format!("`{}` is a link, so it is left out", path.display()));
                    }
                    _ => found.extend(rank.map(|rank| (piece_name(folder, &path), rank, path))),
                }
            }
        }
        let mut best_ranks = BTreeMap::new();
        for (name, rank, _) in &found {
            let best = best_ranks.entry(name.clone()).or_insert(*rank);
            *best = (*best).min(*rank);
        }
        let (count, mut models) = (found.len(), Vec::new());
        found.retain(|(name, rank, _)| best_ranks[name] == *rank);
        let duplicates = count - found.len();
        for (_, rank, path) in found {
            match rank < MODEL_EXTENSIONS.len() {
                true => models.push(path),
                false => skipped.push(format!(
                    "`{}` is in a format that is not read; export it as glTF or FBX",
                    path.display()
                )),
            }
        }
        models.sort();
        skipped.sort();
        match models.len() {
            0 => Err(format!("`{}` holds no glTF or FBX files", folder.display())),
            1..=MAX_MODELS => Ok(Self { models, duplicates, skipped }),
            _ => Err(too_many(format!("{MAX_MODELS} models"))),
        }
    }
}
