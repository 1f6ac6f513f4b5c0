//! All that is kept of a player between runs, and where it is kept.

use std::path::PathBuf;

use super::progress::Progress;
use super::settings::Settings;
use super::store::{Store, Stored};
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
    settings_file: Store<Settings>,
    progress_file: Store<Progress>,
    layout_file: Store<Layout>,
}

impl Stored for Layout {
    const FORMAT: u32 = 1;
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
        let (settings_file, settings) =
            Store::open(folders.settings.join("settings.toml"), &mut messages);
        let (progress_file, progress) =
            Store::open(folders.progress.join("progress.toml"), &mut messages);
        let (layout_file, layout) =
            Store::open(folders.settings.join("overlay.toml"), &mut messages);
        Self { settings, progress, layout, messages, settings_file, progress_file, layout_file }
    }

    /// Writes whatever has changed.
    pub fn save(&mut self) {
        // Another window's settings are kept in the file, but must not change this window.
        self.settings_file.save(&self.settings, &mut self.messages);
        self.layout_file.save(&self.layout, &mut self.messages);
        self.progress_file.synchronise(&mut self.progress, &mut self.messages);
    }
}
