//! All that is kept of a player between runs, and where it is kept.

use std::path::PathBuf;

use super::progress::Progress;
use super::settings::Settings;
use super::store::Store;
use crate::overlay::Layout;

pub struct Folders {
    pub settings: PathBuf,
    pub progress: PathBuf,
}

/// The default one is kept nowhere.
#[derive(Default)]
pub struct Profile {
    pub settings: Settings,
    pub progress: Progress,
    pub layout: Layout,
    /// What the player has yet to be told about the files.
    pub messages: Vec<String>,
    /// Each file, and what it was last asked to hold.
    settings_file: (Store, Settings),
    progress_file: (Store, Progress),
    layout_file: (Store, Layout),
}

impl Folders {
    /// The platform's own, for a game's `save_folder`.
    pub fn usual(name: &str) -> Option<Self> {
        let folders = directories::ProjectDirs::from_path(name.into())?;
        Some(Self { settings: folders.config_dir().into(), progress: folders.data_dir().into() })
    }
}

impl Profile {
    pub fn open(folders: Option<Folders>) -> Self {
        let Some(folders) = folders else {
            let messages = vec!["There is no home folder, so nothing will be saved.".into()];
            return Self { messages, ..Self::default() };
        };
        let mut messages = Vec::new();
        let settings_file: (_, Settings) =
            Store::open(folders.settings.join("settings.toml"), &mut messages);
        let progress_file: (_, Progress) =
            Store::open(folders.progress.join("progress.toml"), &mut messages);
        let (settings, progress) = (settings_file.1.clone(), progress_file.1.clone());
        let layout_file: (_, Layout) =
            Store::open(folders.settings.join("overlay.toml"), &mut messages);
        let layout = layout_file.1.clone();
        Self { settings, progress, layout, messages, settings_file, progress_file, layout_file }
    }

    /// Writes whatever has changed.
    pub fn save(&mut self) {
        fn keep<T: Clone + PartialEq + serde::Serialize>(
            value: &T,
            (store, kept): &mut (Store, T),
            messages: &mut Vec<String>,
        ) {
            if value != kept {
                kept.clone_from(value);
                store.save(value, messages);
            }
        }
        keep(&self.settings, &mut self.settings_file, &mut self.messages);
        keep(&self.progress, &mut self.progress_file, &mut self.messages);
        keep(&self.layout, &mut self.layout_file, &mut self.messages);
    }
}
