//! A glTF file from outside the game, rewritten as the one `.glb` that will enter it.

use std::path::{Path, PathBuf};

use super::sheet::slug;
use super::{File, Request};
use crate::content::files::outputs::is_taken;
use crate::content::model::{ModelReader, Repacked};
use crate::content::{Files, Model};

pub struct Source {
    pub model: Model,
    /// Its name on disk, without the ending.
    pub stem: String,
    /// As data files will name it.
    pub path: String,
    /// `None` if the game has it already.
    pub file: Option<File>,
    pub files_read: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

impl Source {
    /// `place` is under `assets/` and has no ending. It is numbered if the game has something else
    /// there.
    pub fn read(
        file: &Path,
        place: &str,
        game: &Files,
        allowed_folders: &[PathBuf],
    ) -> Result<Self, String> {
        let blame = |error| format!("`{}`: {error}", file.display());
        let (mut reader, original) = ModelReader::open(file, allowed_folders).map_err(blame)?;
        let repacked = Repacked::new(&original, &mut |name| reader.read(name));
        // A load would only leave such an image out, and the character would lose it for good.
        if let Some((_, refusal)) = reader.refused.into_iter().next() {
            return Err(blame(refusal));
        }
        let repacked = repacked.map_err(blame)?;
        let glb = repacked.to_glb().map_err(blame)?;
        let model =
            Model::parse(&glb, &mut |name| Err(format!("no file `{name}`"))).map_err(blame)?;

        let is_original_whole = reader.files_read.len() == 1 && repacked.warnings.is_empty();
        let is_same = |bytes: &[u8]| bytes == glb || (is_original_whole && bytes == original);
        let (mut path, mut number) = (format!("{place}.glb"), 1);
        let new_file = loop {
            let inside = format!("assets/{path}");
            if game.read(&inside).is_ok_and(|bytes| is_same(&bytes)) {
                break None;
            }
            if !game.folder().is_some_and(|folder| is_taken(&folder.join(&inside))) {
                break Some((inside, glb));
            }
            number += 1;
            path = format!("{place}_{number}.glb");
        };
        Ok(Self {
            model,
            stem: file.file_stem().unwrap_or_default().to_string_lossy().into(),
            path,
            file: new_file,
            files_read: reader.files_read,
            warnings: repacked.warnings.into_iter().map(blame).collect(),
        })
    }

    pub fn read_clips(request: &Request, game: &Files) -> Result<Vec<Self>, String> {
        let mut places: Vec<String> = Vec::new();
        let read = |file: &PathBuf| {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            let place = format!("clips/{}/{}", request.name, slug(&stem, &mut places));
            Some(Self::read(file, &place, game, &request.allowed_folders)?)
                .filter(|source| !source.model.clips.is_empty())
                .ok_or(format!("`{}` has no clips; export it with its animations", file.display()))
        };
        request.clips.iter().map(read).collect()
    }
}
