//! A glTF file from outside the game, with the files that it names and where they will go.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::File;
use super::sheet::slug;
use crate::content::files::normalise;
use crate::content::{Files, Model};

pub struct Source {
    pub model: Model,
    /// Its name on disk, without the ending.
    pub stem: String,
    /// As data files will name it.
    pub path: String,
    /// Those that the game does not have yet.
    pub files: Vec<File>,
}

impl Source {
    /// `place` is under `assets/` and has no ending. It becomes a folder if there are several files,
    /// and is numbered if the game has something else there.
    pub fn read(file: &Path, place: &str, game: &Files) -> Result<Self, String> {
        let blame = |error| format!("`{}`: {error}", file.display());
        let mut beside = BTreeMap::new();
        let (model, bytes) = Model::open(file, &mut |name, bytes| {
            beside.insert(name.replace('\\', "/"), bytes.to_vec());
        })
        .map_err(blame)?;
        let ending = if bytes.starts_with(b"glTF") { "glb" } else { "gltf" };
        // Files that lie above the model must stay inside its folder.
        let climbs = beside.keys().map(|name| name.split('/').filter(|part| *part == "..").count());
        let depth = climbs.max();
        let stem = file.file_stem().unwrap_or_default().to_string_lossy().into();
        let (mut free, mut number) = (place.to_owned(), 1);
        loop {
            let path = match depth {
                Some(depth) => format!("{free}/{}model.{ending}", "model/".repeat(depth)),
                None => format!("{free}.{ending}"),
            };
            let mut files = BTreeMap::from([(format!("assets/{path}"), bytes.clone())]);
            for (name, bytes) in &beside {
                let path = normalise(&format!("assets/{path}/../{name}")).map_err(blame)?;
                files.insert(path, bytes.clone());
            }
            files.retain(|path, bytes| !game.read(path).is_ok_and(|own| *own == **bytes));
            if files.keys().all(|path| game.read(path).is_err()) {
                return Ok(Self { model, stem, path, files: files.into_iter().collect() });
            }
            number += 1;
            free = format!("{place}_{number}");
        }
    }

    pub fn read_clips(files: &[PathBuf], name: &str, game: &Files) -> Result<Vec<Self>, String> {
        let mut places: Vec<String> = Vec::new();
        let read = |file: &PathBuf| {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            let place = format!("clips/{name}/{}", slug(&stem, &mut places));
            Some(Self::read(file, &place, game)?)
                .filter(|source| !source.model.clips.is_empty())
                .ok_or(format!("`{}` has no clips; export it with its animations", file.display()))
        };
        files.iter().map(read).collect()
    }
}
