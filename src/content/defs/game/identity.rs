//! What marks a game out on the player's machine: its icon, and the folder that it saves in.

use std::sync::Arc;

use xxhash_rust::xxh3::xxh3_64;

use crate::content::data::Name;
use crate::content::{Image, Loader};

const LONGEST_FOLDER: usize = 64;
/// Without it, a game could name the folder of another program and write there.
const PREFIX: &str = "quillon-";

#[derive(Default)]
pub struct Identity {
    pub icon: Option<Arc<Image>>,
    /// One plain name, which is safe to join to a path.
    pub save_folder: String,
}

impl Identity {
    pub fn load(
        loader: &mut Loader,
        title: &str,
        icon: Option<&Name>,
        save_folder: Option<&Name>,
    ) -> Self {
        let named = save_folder.and_then(|name| loader.report(name, checked(name.get_ref())));
        Self {
            icon: icon.and_then(|file| loader.named_image(file)),
            save_folder: named.unwrap_or_else(|| folder_for(title)),
        }
    }
}

fn checked(name: &str) -> Result<String, String> {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    match is_plain && (1..=LONGEST_FOLDER).contains(&name.len()) {
        true => Ok(format!("{PREFIX}{}", name.strip_prefix(PREFIX).unwrap_or(name))),
        false => Err(format!("a save folder is 1 to {LONGEST_FOLDER} letters, digits, - and _")),
    }
}

/// The hash tells apart titles that differ only in what a folder's name leaves out.
pub fn folder_for(title: &str) -> String {
    let letters = title.chars().filter(char::is_ascii_alphanumeric).take(LONGEST_FOLDER / 2);
    let stem = letters.collect::<String>().to_lowercase();
    format!("{PREFIX}{stem}-{:08x}", xxh3_64(title.as_bytes()) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::tests::lab::DEMO;

    #[test]
    fn a_game_that_names_no_folder_shares_none() {
        assert_ne!(folder_for(&DEMO.title), DEMO.identity.save_folder);
        assert_ne!(folder_for("剣"), folder_for("盾"));
        assert!(checked(&folder_for(&"../ a".repeat(99))).is_ok());
    }

    #[test]
    fn a_game_cannot_name_another_programs_folder() {
        assert_eq!(checked("git").as_deref(), Ok("quillon-git"));
        assert_eq!(checked("quillon-demo").as_deref(), Ok("quillon-demo"));
    }

    #[test]
    fn a_folder_cannot_be_a_path() {
        for name in ["", "..", "a/b", "a\\b", "c:", &"a".repeat(65)] {
            assert!(checked(name).is_err(), "{name}");
        }
    }
}
