//! Names what is imported after its file.

use std::collections::BTreeSet;
use std::path::Path;

use crate::anim::retarget::NameWords;
use crate::content::Files;

/// The formats of models, from the most preferred.
pub const MODEL_EXTENSIONS: [&str; 4] = ["glb", "gltf", "vrm", "fbx"];
const IMAGE_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "tga", "webp"];
/// Stores give every download one of these names, and put it in a folder of its own.
const GENERIC_NAMES: [&str; 7] = ["scene", "model", "source", "untitled", "gltf", "glb", "fbx"];
/// In letters. A file's name cannot be much longer on any system.
const MAX_LENGTH: usize = 60;

/// In lower case.
pub fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A file's name in lower-case words, without its extensions: `Wall Corner.gltf.glb` is
/// `wall_corner`. It may be empty.
pub fn tidy_name(path: &Path) -> String {
    let mut name = Path::new(path.file_name().unwrap_or_default());
    while MODEL_EXTENSIONS.iter().chain(&IMAGE_EXTENSIONS).any(|it| *it == extension_of(name)) {
        name = Path::new(name.file_stem().unwrap_or_default());
    }
    let name = name.to_string_lossy();
    // A name that is already tidy is kept, so that `2handed` is not split.
    let words = name.split(|letter: char| !letter.is_alphanumeric()).flat_map(|word| {
        match word.chars().any(char::is_lowercase) && word.chars().skip(1).any(char::is_uppercase) {
            true => NameWords::of(word).list().to_vec(),
            false => vec![word.to_lowercase().chars().filter(|it| it.is_alphanumeric()).collect()],
        }
    });
    let words: Vec<String> = words.filter(|word| !word.is_empty()).collect();
    words.join("_").chars().take(MAX_LENGTH).collect()
}

/// The name for a file or a folder that the user has not named.
pub fn default_name(path: &Path) -> String {
    let path = path.canonicalize().unwrap_or(path.into());
    telling_name(&path).unwrap_or("model".into())
}

/// The name for a file in a kit, to which only the folders inside the kit can lend theirs. It may be
/// empty.
pub fn piece_name(kit: &Path, file: &Path) -> String {
    telling_name(file.strip_prefix(kit).unwrap_or(file)).unwrap_or_else(|| tidy_name(file))
}

/// The file's name or, if that is generic, a folder's.
fn telling_name(path: &Path) -> Option<String> {
    let is_telling = |name: &String| !name.is_empty() && !GENERIC_NAMES.contains(&name.as_str());
    path.ancestors().take(3).map(tidy_name).find(is_telling)
}

/// The same, with a number if the game already has anything of that name.
#[cfg_attr(not(feature = "client"), allow(dead_code))]
pub fn free_name(game: &Files, path: &Path) -> String {
    let folders = ["data/characters", "data/weapons", "data/levels", "assets", "assets/pieces"];
    let mut taken = BTreeSet::new();
    for file in folders.into_iter().flat_map(|folder| game.list(folder)) {
        let file = file.to_lowercase();
        let stem = file.split('.').next().unwrap_or_default();
        let item = stem.split_once("_with_").map_or(stem, |(_, item)| item);
        taken.extend([stem, item, stem.trim_end_matches("_preview")].map(String::from));
    }
    unique_name(&default_name(path), &mut taken)
}

/// Numbers a name until it is not in `taken`, and adds it there.
pub fn unique_name(name: &str, taken: &mut BTreeSet<String>) -> String {
    let mut names =
        [name.to_owned()].into_iter().chain((2..).map(|it: u32| format!("{name}_{it}")));
    names.find(|name| taken.insert(name.clone())).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_tidied_and_a_generic_one_gives_way_to_its_folder() {
        let cases = [
            ("kit/wall.gltf.glb", "wall"),
            ("kit/Wall Corner (2).GLB", "wall_corner_2"),
            ("kit/SM_StoneArch01.fbx", "sm_stone_arch_01"),
            ("kit/sword_2handed.fbx", "sword_2handed"),
            ("kit/Épée.v2.glb", "épée_v2"),
            ("downloads/Viking Axe/source/scene.gltf", "viking_axe"),
            ("/+++.glb", "model"),
        ];
        for (path, name) in cases {
            assert_eq!(default_name(Path::new(path)), name);
        }
        assert_eq!(free_name(&Files::Demo, Path::new("kit/Longsword.glb")), "longsword_2");
    }
}
