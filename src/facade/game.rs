//! Loads a game and starts its fights.

use std::path::Path;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::error::unknown;
use super::system::SystemExtension;
use super::{Error, ErrorKind, Fight, System};
use crate::content::{Content, Files, Loaded};
use crate::session::launch::{self, StartOptions};
use crate::sim::{Extension, Extensions};

/// A game's files, loaded and checked, and the [`System`]s added to it.
#[derive(Clone)]
pub struct Game {
    #[cfg_attr(not(feature = "client"), allow(dead_code))]
    files: Files,
    content: Arc<Content>,
    warnings: Vec<String>,
    extensions: Extensions,
}

/// Selects the fight to run. Anything left unset comes from the game's files.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Start(StartOptions);

impl Game {
    /// Loads the game in a folder. The error lists every problem in its files.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let files = launch::open_game_folder(folder.as_ref());
        Self::from_files(files.map_err(|message| ErrorKind::Load.because(message))?)
    }

    /// Loads the demo that is embedded in the library.
    pub fn demo() -> Result<Self, Error> {
        Self::from_files(Files::Demo)
    }

    fn from_files(files: Files) -> Result<Self, Error> {
        let Loaded { content, problems } = launch::load_uncached(&files);
        let messages: Vec<String> = problems.iter().map(ToString::to_string).collect();
        let failure = || {
            ErrorKind::Load.because(format!(
                "{}\n{}",
                launch::load_failure(&problems),
                messages.join("\n")
            ))
        };
        let content = Arc::new(content.ok_or_else(failure)?);
        Ok(Self { files, content, warnings: messages, extensions: Extensions::default() })
    }

    /// Problems that did not stop the game from loading, but that keep it from working as intended.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// Each fight started from now on gets a clone of `system`. Systems run in the order added.
    pub fn add_system(&mut self, system: impl System) -> &mut Self {
        self.extensions.add(Box::new(SystemExtension::unsaved(system)));
        self
    }

    /// As [`Self::add_system`], but its state is also kept under `name` in checkpoints, saves and the
    /// start of a replay. It is kept as JSON, so it must hold no NaN and no map with compound keys.
    pub fn add_saved_system(
        &mut self,
        name: &str,
        system: impl System + DeserializeOwned,
    ) -> Result<&mut Self, Error> {
        let extension = SystemExtension::saved(name, system);
        let message = match extension.save() {
            _ if self.extensions.has(name) => {
                format!("another system is named `{name}`; rename one")
            }
            Err(error) => format!("the system `{name}` cannot be saved as JSON ({error})"),
            Ok(_) => {
                self.extensions.add(Box::new(extension));
                return Ok(self);
            }
        };
        Err(ErrorKind::SavedSystem.because(message))
    }

    /// Starts a fight with no window, for the caller to step.
    pub fn start(&self, start: Start) -> Result<Fight, Error> {
        self.check_names(&start)?;
        let session = start.0.start(self.content.clone());
        let mut session = session.map_err(|message| ErrorKind::Replay.because(message))?;
        session.sim.extend(&self.extensions);
        match session.sim.take_extension_problems().pop() {
            Some(message) => Err(ErrorKind::SavedSystem.because(message)),
            None => Ok(Fight::new(session)),
        }
    }

    /// Plays the game in a window until the window is closed, as `quillon play` does, with menus,
    /// the debugger and hot reloading. If no level is chosen, it opens at the title screen.
    ///
    /// Call it on the main thread, and at most once in a process.
    #[cfg(feature = "client")]
    pub fn play(&self, start: Start) -> Result<(), Error> {
        self.check_names(&start)?;
        let (extensions, recorder) = (self.extensions.clone(), launch::Recorder::default());
        crate::app::play_in_window(
            &self.files,
            start.0,
            None,
            Default::default(),
            extensions,
            recorder,
        )
        .map_err(|message| ErrorKind::Play.because(message))
    }

    fn check_names(&self, Start(options): &Start) -> Result<(), Error> {
        let content = &self.content;
        if let Some(name) = &options.level {
            content.find("level", &content.levels, name).map_err(unknown)?;
        }
        if let Some(name) = &options.player {
            content.find("character", &content.characters, name).map_err(unknown)?;
        }
        if let Some(name) = &options.difficulty {
            content.find("difficulty", &content.difficulties, name).map_err(unknown)?;
        }
        Ok(())
    }
}

impl Start {
    /// The game's own first level and player, with a seed of 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts in this level.
    pub fn level(mut self, name: &str) -> Self {
        self.0.level = Some(name.into());
        self
    }

    /// Uses this character as the player.
    pub fn player(mut self, character: &str) -> Self {
        self.0.player = Some(character.into());
        self
    }

    /// Uses one of the game's difficulties.
    pub fn difficulty(mut self, name: &str) -> Self {
        self.0.difficulty = Some(name.into());
        self
    }

    /// Sets the random seed. The same game, seed and input give the same fight.
    pub fn seed(mut self, seed: u64) -> Self {
        self.0.seed = Some(seed);
        self
    }

    /// Plays a replay file, which says what fight it is. Other input is ignored until it ends.
    pub fn replay(mut self, file: impl AsRef<Path>) -> Self {
        self.0.replay = Some(file.as_ref().into());
        self
    }

    /// Lets the bot play. All other input is ignored.
    pub fn bot(mut self) -> Self {
        self.0.bot = true;
        self
    }
}
