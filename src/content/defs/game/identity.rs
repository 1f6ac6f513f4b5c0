//! What identifies a game on the player's machine: its icon and its save folder.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use crate::content::data::Name;
use crate::content::{Image, Loader};

const MAX_FOLDER_LENGTH: usize = 64;
/// Without this prefix, a game could name another program's folder and write to it.
const PREFIX: &str = "quillon-";

#[derive(Default)]
pub struct GameIdentity {
    pub icon: Option<Arc<Image>>,
    /// A single path component, which is safe to join to a path.
    pub save_folder: String,
}

impl GameIdentity {
    pub fn load(
        loader: &mut Loader,
        title: &str,
        icon: Option<&Name>,
        save_folder: Option<&Name>,
    ) -> Self {
        let configured =
            save_folder.and_then(|name| loader.report(name, validate_folder(name.get_ref())));
        Self {
            icon: icon.and_then(|file| loader.named_image(file)),
            save_folder: configured.unwrap_or_else(|| folder_for(title)),
        }
    }
}

fn validate_folder(name: &str) -> Result<String, String> {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    match is_plain && (1..=MAX_FOLDER_LENGTH).contains(&name.len()) {
        true => Ok(format!("{PREFIX}{}", name.strip_prefix(PREFIX).unwrap_or(name))),
        false => Err(format!("a save folder is 1 to {MAX_FOLDER_LENGTH} letters, digits, - and _")),
    }
}

/// The hash distinguishes titles that differ only in characters that the folder's name omits.
pub fn folder_for(title: &str) -> String {
    let letters = title.chars().filter(char::is_ascii_alphanumeric).take(MAX_FOLDER_LENGTH / 2);
    let stem = letters.collect::<String>().to_lowercase();
    format!("{PREFIX}{stem}-{:08x}", xxh3_64(title.as_bytes()) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::tests::lab::DEMO;

    #[test]
    fn default_save_folders_are_distinct() {
        assert_ne!(folder_for(&DEMO.title), DEMO.identity.save_folder);
        assert_ne!(folder_for("剣"), folder_for("盾"));
        assert!(validate_folder(&folder_for(&"../ a".repeat(99))).is_ok());
    }

    #[test]
    fn a_game_cannot_name_another_programs_folder() {
        assert_eq!(validate_folder("git").as_deref(), Ok("quillon-git"));
        assert_eq!(validate_folder("quillon-demo").as_deref(), Ok("quillon-demo"));
    }

    #[test]
    fn a_folder_cannot_be_a_path() {
        for name in ["", "..", "a/b", "a\\b", "c:", &"a".repeat(65)] {
            assert!(validate_folder(name).is_err(), "{name}");
        }
    }
}
