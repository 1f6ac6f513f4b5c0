//! Reads a model from anywhere on disk, with the external files that it may refer to.

mod nearby;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use super::convert::{self, ModelNotes};
use super::document::parse_json;
use crate::content::Files;
use crate::content::files::{MAX_FILE_BYTES, read_limited};
use nearby::NearbyImages;

/// Reads one model's files. A downloaded model can refer to any path, so URIs are followed only
/// within the model's folder and the folders that the user has allowed.
pub struct ModelReader {
    folder: PathBuf,
    allowed: Vec<PathBuf>,
    /// The canonical path of each file that was read, starting with the model.
    pub files_read: Vec<PathBuf>,
    /// Each file that was not read because it is outside the allowed folders, with its error
    /// message.
    pub refused: Vec<(PathBuf, String)>,
    pub notes: ModelNotes,
    /// Listed when it is first needed.
    nearby: Option<NearbyImages>,
}

impl ModelReader {
    /// Returns the reader and the model as a glTF file, to which an FBX or VRM file is converted.
    pub fn open(file: &Path, allowed_folders: &[PathBuf]) -> Result<(Self, Vec<u8>), String> {
        let unreadable =
            |error| format!("it cannot be read ({error}); name a .glb, .gltf, .fbx or .vrm file");
        let bytes = read_limited(file, MAX_FILE_BYTES).map_err(unreadable)?;
        let folder = file.with_file_name(".").canonicalize().map_err(unreadable)?;
        let mut allowed = vec![folder.clone()];
        for extra in allowed_folders {
            let canonical = extra.canonicalize().ok().filter(|canonical| canonical.is_dir());
            allowed.push(
                canonical.ok_or_else(|| format!("there is no folder `{}`", extra.display()))?,
            );
        }
        let files_read = vec![file.canonicalize().map_err(unreadable)?];
        let (refused, notes) = Default::default();
        let mut reader = Self { folder, allowed, files_read, refused, notes, nearby: None };
        let gltf = convert::to_gltf(bytes, &mut reader)?;
        // A damaged file of a format that is read gets a more exact error later.
        let extension = file.extension().unwrap_or_default();
        let is_known = ["glb", "gltf", "vrm"].iter().any(|it| extension.eq_ignore_ascii_case(it));
        if !is_known && !gltf.starts_with(b"glTF") && parse_json(&gltf).is_err() {
            return Err("this is not a valid glTF, FBX or VRM file, and no other format is read; export it as .glb, .gltf, .fbx or .vrm from a tool such as Blender".into());
        }
        Ok((reader, gltf))
    }

    /// Reads an image by the paths that it had on its author's computer. It is looked for at each
    /// relative path, and then by its name in the allowed folders.
    pub(super) fn read_nearby(&mut self, paths: &[&str]) -> Result<Vec<u8>, String> {
        let is_relative = |path: &&&str| !path.starts_with(['/', '\\']) && !path.contains(':');
        let relative = paths.iter().filter(is_relative);
        let existing = relative.filter_map(|&path| Some((path, self.locate(path).ok()?)));
        let existing = Vec::from_iter(existing.filter(|(_, file)| file.is_file()));
        // A file in a format such as PSD often has a copy beside it that can be read.
        let is_usable =
            |(path, file): &&(&str, PathBuf)| self.is_allowed(file) && nearby::is_readable(path);
        let exact = existing.iter().find(is_usable).map(|(path, _)| path.to_string());
        let nearby = self.nearby.get_or_insert_with(|| {
            let own_folder = self.files_read[0].with_extension("fbm");
            NearbyImages::list(
                &self.allowed,
                &own_folder.file_name().unwrap_or_default().to_string_lossy(),
            )
        });
        let by_name = paths.iter().find_map(|path| nearby.find(path)).map(Path::to_path_buf);
        match (exact, by_name, existing.first()) {
            (Some(path), ..) => self.read(&path),
            (None, Some(file), _) => {
                let name = file.file_name().unwrap_or_default().to_string_lossy();
                self.read_located(&name, file.canonicalize())
            }
            (None, None, Some((path, _))) => self.read(path),
            (None, None, None) => Err("it is neither in the file nor near it; put it beside the model, or name its folder with --allow-folder".into()),
        }
        .map(Cow::into_owned)
    }

    /// Reads the file that a percent-decoded URI names.
    pub fn read(&mut self, name: &str) -> Result<Cow<'static, [u8]>, String> {
        self.read_located(name, self.locate(name))
    }

    fn is_allowed(&self, canonical: &Path) -> bool {
        self.allowed.iter().any(|folder| canonical.starts_with(folder))
    }

    fn read_located(
        &mut self,
        name: &str,
        canonical: std::io::Result<PathBuf>,
    ) -> Result<Cow<'static, [u8]>, String> {
        let unreadable = |error| {
            format!("`{name}` cannot be read ({error}); keep it beside the model, or export a .glb")
        };
        let canonical = canonical.map_err(unreadable)?;
        if !self.is_allowed(&canonical) {
            let message = format!(
                "`{name}` leads outside the model's folder, to `{}`; if the model should use that file, add `--allow-folder {}`",
                canonical.display(),
                canonical.parent().unwrap_or(&canonical).display()
            );
            self.refused.push((canonical, message.clone()));
            return Err(message);
        }
        let bytes = read_limited(&canonical, MAX_FILE_BYTES).map_err(unreadable)?;
        if !self.files_read.contains(&canonical) {
            self.files_read.push(canonical);
        }
        Ok(bytes.into())
    }

    /// Resolves a URI to a canonical path, which has no symlinks or `..`.
    fn locate(&self, name: &str) -> std::io::Result<PathBuf> {
        let name = name.replace('\\', "/");
        let path = match name.strip_prefix("file:///") {
            Some(path) if cfg!(windows) => path,
            Some(_) => &name["file://".len()..],
            None => &name,
        };
        // On Windows, even looking such a path up would contact the host.
        if path.starts_with("//") {
            return Err(std::io::Error::other("it is a network path"));
        }
        self.folder.join(path).canonicalize().or_else(|error| {
            // A model made on Windows may not match its files' letter case.
            let ignoring_case = |root: &PathBuf| {
                let inside = self.folder.strip_prefix(root).ok()?.join(path);
                Files::Folder(root.clone()).on_disk(inside.to_str()?)?.canonicalize().ok()
            };
            self.allowed.iter().find_map(ignoring_case).ok_or(error)
        })
    }
}
