//! The player's settings, progress, kept holdings and debugger layout, and the files that hold them.

use std::path::PathBuf;

use super::backend;
use super::kept::Kept;
use super::progress::SavedProgress;
use super::save_file::{SaveData, SaveFile};
use super::settings::Settings;
use crate::content::Content;
use crate::content::languages::Language;
use crate::overlay::DebuggerLayout;
use crate::ui::KeyLabels;

pub struct SaveFolders {
    pub settings: PathBuf,
    pub progress: PathBuf,
}

/// What the HUD and the menus need to know of the player's devices. It is not saved.
#[derive(Default)]
pub struct Hardware {
    pub key_labels: KeyLabels,
    pub lacks_rumble: bool,
}

/// The default profile has no files, so it saves nothing.
#[derive(Default)]
pub struct Profile {
    pub settings: Settings,
    pub progress: SavedProgress,
    pub kept: Kept,
    pub layout: DebuggerLayout,
    /// Given by `--language`. It is not saved, and holds until the player chooses a language.
    pub launch_language: Option<String>,
    pub hardware: Hardware,
    /// Problems with the files that have not yet been shown to the player.
    pub messages: Vec<String>,
    /// The folder of the progress file.
    pub folder: Option<PathBuf>,
    settings_file: SaveFile<Settings>,
    progress_file: SaveFile<SavedProgress>,
    layout_file: SaveFile<DebuggerLayout>,
}

impl SaveData for DebuggerLayout {
    const FORMAT: u32 = 1;
}

impl SaveFolders {
    /// The platform's standard folders for a game's `save_folder`.
    pub fn standard(name: &str) -> Option<Self> {
        backend::folders(name).map(|[settings, progress]| Self { settings, progress })
    }
}

impl Profile {
    pub fn open(folders: Option<SaveFolders>) -> Self {
        let Some(folders) = folders else {
            let messages = vec!["There is no home folder, so nothing will be saved.".into()];
            return Self { messages, ..Self::default() };
        };
        let mut messages = Vec::new();
        let (settings_file, settings) =
            SaveFile::open(folders.settings.join("settings.toml"), &mut messages);
        let (progress_file, progress) =
            SaveFile::open(folders.progress.join("progress.toml"), &mut messages);
        let (layout_file, layout) =
            SaveFile::open(folders.settings.join("overlay.toml"), &mut messages);
        Self {
            settings,
            progress,
            kept: Kept::open(folders.progress.join("profile.toml"), &mut messages),
            layout,
            launch_language: None,
            hardware: Hardware::default(),
            messages,
            folder: Some(folders.progress),
            settings_file,
            progress_file,
            layout_file,
        }
    }

    pub fn language<'a>(&self, content: &'a Content) -> &'a Language {
        content
            .languages
            .chosen(self.launch_language.as_deref().or(self.settings.language.as_deref()))
    }

    /// Writes the files whose values have changed, except that of [`Kept`], which has its own pace.
    pub fn save(&mut self) {
        // Settings saved by another running copy stay in the file, but do not affect this one.
        self.settings_file.save(&self.settings, &mut self.messages);
        self.layout_file.save(&self.layout, &mut self.messages);
        self.progress_file.synchronise(&mut self.progress, &mut self.messages);
    }
}
