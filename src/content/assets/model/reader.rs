//! A model anywhere on disk, and the files that it is allowed to name.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use crate::content::Files;
use crate::content::files::{LARGEST_FILE, read_whole};

/// Reads one model's files. A downloaded model can name any path, so its URIs are followed only
/// within its own folder and the folders that the user has allowed.
pub struct ModelReader {
    folder: PathBuf,
    allowed: Vec<PathBuf>,
    /// The real path of each file read, the model first.
    pub files_read: Vec<PathBuf>,
    /// Each file that was left unread because it is outside, with the message that says so.
    pub refused: Vec<(PathBuf, String)>,
}

impl ModelReader {
    /// Also returns the bytes of the model's own file.
    pub fn open(file: &Path, allowed_folders: &[PathBuf]) -> Result<(Self, Vec<u8>), String> {
        let unreadable = |error| format!("it cannot be read ({error}); name a .glb or .gltf file");
        let bytes = read_whole(file, LARGEST_FILE).map_err(unreadable)?;
        let folder = file.with_file_name(".").canonicalize().map_err(unreadable)?;
        let mut allowed = vec![folder.clone()];
        for extra in allowed_folders {
            let real = extra.canonicalize().ok().filter(|real| real.is_dir());
            allowed.push(real.ok_or_else(|| format!("there is no folder `{}`", extra.display()))?);
        }
        let files_read = vec![file.canonicalize().map_err(unreadable)?];
        Ok((Self { folder, allowed, files_read, refused: Vec::new() }, bytes))
    }

    /// Reads the file that a percent-decoded URI names.
    pub fn read(&mut self, name: &str) -> Result<Cow<'static, [u8]>, String> {
        let unreadable = |error| {
            format!("`{name}` cannot be read ({error}); keep it beside the model, or export a .glb")
        };
        let real = self.locate(name).map_err(unreadable)?;
        if !self.allowed.iter().any(|folder| real.starts_with(folder)) {
            let message = format!(
                "`{name}` leads outside the model's folder, to `{}`; if the model should use that file, add `--allow-folder {}`",
                real.display(),
                real.parent().unwrap_or(&real).display()
            );
            self.refused.push((real, message.clone()));
            return Err(message);
        }
        let bytes = read_whole(&real, LARGEST_FILE).map_err(unreadable)?;
        if !self.files_read.contains(&real) {
            self.files_read.push(real);
        }
        Ok(bytes.into())
    }

    /// The real path, with no links or `..` left in it.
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
