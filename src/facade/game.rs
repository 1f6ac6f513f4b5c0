//! Loads a game and starts its fights.

use std::path::Path;
use std::sync::Arc;

use super::system::SystemExtension;
use super::{Error, Fight, System};
use crate::content::{Content, Files, Loaded};
use crate::session::launch::{self, StartOptions};
use crate::sim::Extensions;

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
        Self::from_files(launch::open_game_folder(folder.as_ref()).map_err(Error)?)
    }

    /// Loads the demo that is embedded in the library.
    pub fn demo() -> Result<Self, Error> {
        Self::from_files(Files::Demo)
    }

    fn from_files(files: Files) -> Result<Self, Error> {
        let Loaded { content, problems } = launch::load_uncached(&files);
        let messages: Vec<String> = problems.iter().map(ToString::to_string).collect();
        let failure =
            || Error(format!("{}\n{}", launch::load_failure(&problems), messages.join("\n")));
        let content = Arc::new(content.ok_or_else(failure)?);
        Ok(Self { files, content, warnings: messages, extensions: Extensions::default() })
    }

    /// Problems that did not stop the game from loading, but that keep it from working as intended.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// Each fight started from now on gets a clone of `system`. Systems run in the order added.
    pub fn add_system(&mut self, system: impl System) -> &mut Self {
        self.extensions.add(Box::new(SystemExtension(system)));
        self
    }

    /// Starts a fight with no window, for the caller to step.
    pub fn start(&self, start: Start) -> Result<Fight, Error> {
        let mut session = start.0.start(self.content.clone()).map_err(Error)?;
        session.sim.extend(&self.extensions);
        Ok(Fight::new(session))
    }

    /// Plays the game in a window until the window is closed, as `quillon play` does, with menus,
    /// the debugger and hot reloading. If no level is chosen, it opens at the title screen.
    ///
    /// Call it on the main thread, and at most once in a process.
    #[cfg(feature = "client")]
    pub fn play(&self, start: Start) -> Result<(), Error> {
        let (extensions, recorder) = (self.extensions.clone(), launch::Recorder::default());
        crate::app::play_in_window(&self.files, start.0, None, extensions, recorder).map_err(Error)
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

    /// Lets the bot play. All other input is ignored.
    pub fn bot(mut self) -> Self {
        self.0.bot = true;
        self
    }
}
