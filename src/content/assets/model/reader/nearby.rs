//! Lists the images near a model, for a file whose paths are those of its author's computer.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::content::files::fold_name;

/// A download often lies beside unrelated ones, so only subfolders with such a name are searched.
const FOLDER_WORDS: [&str; 5] = ["tex", "material", "map", "image", ".fbm"];
/// An image may have been saved in another format since. The earlier ones are preferred.
const EXTENSIONS: [&str; 7] = ["png", "tga", "jpg", "jpeg", "bmp", "webp", "ktx2"];
const MAX_DEPTH: usize = 3;
const MAX_ENTRIES: usize = 50_000;

/// Files by their folded names. Of several with one name, the nearest to the model is kept.
pub struct NearbyImages(BTreeMap<String, PathBuf>);

impl NearbyImages {
    /// `own_folder` is the name of the `.fbm` folder that belongs to the model.
    pub fn list(roots: &[PathBuf], own_folder: &str) -> Self {
        let (mut files, mut entries_left) = (BTreeMap::new(), MAX_ENTRIES);
        let mut folders = roots.to_vec();
        for depth in 0..=MAX_DEPTH {
            let mut deeper = Vec::new();
            for folder in folders {
                let entries = folder.read_dir().into_iter().flatten().flatten().take(entries_left);
                let mut paths = Vec::from_iter(entries.map(|entry| entry.path()));
                entries_left -= paths.len();
                paths.sort_by_cached_key(|path| {
                    (name_of(path) != fold_name(own_folder), path.clone())
                });
                for path in paths {
                    let name = name_of(&path);
                    if !path.is_dir() {
                        files.entry(name).or_insert(path);
                    } else if depth > 0 || FOLDER_WORDS.iter().any(|word| name.contains(word)) {
                        deeper.push(path);
                    }
                }
            }
            folders = deeper;
        }
        Self(files)
    }

    /// Finds the image with the name that ends `path`, in any letter case and any known format.
    pub fn find(&self, path: &str) -> Option<&Path> {
        let name = fold_name(path.rsplit(['/', '\\']).next()?);
        let (stem, extension) = name.rsplit_once('.').unwrap_or((&name, ""));
        let same = EXTENSIONS.iter().filter(|known| **known == extension);
        same.chain(&EXTENSIONS)
            .find_map(|it| self.0.get(&format!("{stem}.{it}")))
            .map(PathBuf::as_path)
    }
}

/// Whether a path's extension is that of an image format that can be read.
pub fn is_readable(path: &str) -> bool {
    path.rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&&*fold_name(extension)))
}

fn name_of(path: &Path) -> String {
    fold_name(&path.file_name().unwrap_or_default().to_string_lossy())
}
