//! A model from outside the game, repacked as the single `.glb` that will be added to it.

use std::path::{Path, PathBuf};

use super::toml_writer::slug;
use super::{ImportRequest, NewFile};
use crate::content::files::outputs::is_taken;
use crate::content::model::{ModelNotes, ModelReader, RepackedModel};
use crate::content::{Files, Model};

pub struct GltfFile {
    pub model: Model,
    /// Its name on disk, without the extension.
    pub stem: String,
    /// The path by which data files will refer to it.
    pub path: String,
    /// `None` if the game has it already.
    pub file: Option<NewFile>,
    pub files_read: Vec<PathBuf>,
    pub warnings: Vec<String>,
    pub notes: ModelNotes,
}

impl GltfFile {
    /// `destination` is under `assets/` and has no extension. A number is added if the game has a
    /// different file there.
    pub fn read(
        file: &Path,
        destination: &str,
        game: &Files,
        allowed_folders: &[PathBuf],
    ) -> Result<Self, String> {
        let with_file_name = |error| format!("`{}`: {error}", file.display());
        let (mut reader, original) =
            ModelReader::open(file, allowed_folders).map_err(with_file_name)?;
        let repacked = RepackedModel::new(&original, &mut |name| reader.read(name));
        // Loading would merely skip a refused image, and the character would lose it permanently.
        if let Some((_, refusal)) = reader.refused.into_iter().next() {
            return Err(with_file_name(refusal));
        }
        let repacked = repacked.map_err(with_file_name)?;
        let glb = repacked.to_glb().map_err(with_file_name)?;
        let model = Model::parse(&glb, &mut |name| Err(format!("no file `{name}`")))
            .map_err(with_file_name)?;

        let is_self_contained = reader.files_read.len() == 1 && repacked.warnings.is_empty();
        let is_same = |bytes: &[u8]| bytes == glb || (is_self_contained && bytes == original);
        let (mut path, mut number) = (format!("{destination}.glb"), 1);
        let new_file = loop {
            let asset_path = format!("assets/{path}");
            if game.read(&asset_path).is_ok_and(|bytes| is_same(&bytes)) {
                break None;
            }
            if !game.folder().is_some_and(|folder| is_taken(&folder.join(&asset_path))) {
                break Some(NewFile { path: asset_path, bytes: glb });
            }
            number += 1;
            path = format!("{destination}_{number}.glb");
        };
        let warnings =
            std::mem::take(&mut reader.notes.warnings).into_iter().chain(repacked.warnings);
        Ok(Self {
            model,
            stem: file.file_stem().unwrap_or_default().to_string_lossy().into(),
            path,
            file: new_file,
            files_read: reader.files_read,
            warnings: warnings.map(with_file_name).collect(),
            notes: reader.notes,
        })
    }

    pub fn read_clips(request: &ImportRequest, game: &Files) -> Result<Vec<Self>, String> {
        let mut taken_names: Vec<String> = Vec::new();
        let read = |file: &PathBuf| {
            let stem = file.file_stem().unwrap_or_default().to_string_lossy();
            let destination = format!("clips/{}/{}", request.name, slug(&stem, &mut taken_names));
            Some(Self::read(file, &destination, game, &request.allowed_folders)?)
                .filter(|source| !source.model.clips.is_empty())
                .ok_or(format!("`{}` has no clips; export it with its animations", file.display()))
        };
        request.clips.iter().map(read).collect()
    }
}
