//! Reads a model from anywhere on disk, with the external files that it may refer to.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::content::Files;
use crate::content::files::{MAX_FILE_BYTES, read_limited};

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
}

impl ModelReader {
    /// Returns the reader and the bytes of the model file.
    pub fn open(file: &Path, allowed_folders: &[PathBuf]) -> Result<(Self, Vec<u8>), String> {
        let unreadable = |error| format!("it cannot be read ({error}); name a .glb or .gltf file");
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
        Ok((Self { folder, allowed, files_read, refused: Vec::new() }, bytes))
    }

    /// Reads the file that a percent-decoded URI names.
    pub fn read(&mut self, name: &str) -> Result<Cow<'static, [u8]>, String> {
        let unreadable = |error| {
            format!("`{name}` cannot be read ({error}); keep it beside the model, or export a .glb")
        };
        let canonical = self.locate(name).map_err(unreadable)?;
        if !self.allowed.iter().any(|folder| canonical.starts_with(folder)) {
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
