//! Loading a game, and starting its fights.

use std::path::Path;
use std::sync::Arc;

use super::system::Added;
use super::{Error, Fight, System};
use crate::cli::{self, run::Run};
use crate::content::{Content, Files, Loaded};
use crate::sim::Extensions;

/// A game's files, loaded and checked, and the [`System`]s added to it.
#[derive(Clone)]
pub struct Game {
    files: Files,
    content: Arc<Content>,
    warnings: Vec<String>,
    extensions: Extensions,
}

/// Which fight to run. What is not chosen is as the game's files have it.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Start(Run);

impl Game {
    /// Loads the game in a folder. The error lists all that is wrong with its files.
    pub fn load(folder: impl AsRef<Path>) -> Result<Self, Error> {
        Self::of(cli::game_files(Some(folder.as_ref().into())).map_err(Error)?)
    }

    /// Loads the demo that is inside the library.
    pub fn demo() -> Result<Self, Error> {
        Self::of(Files::Demo)
    }

    fn of(files: Files) -> Result<Self, Error> {
        let Loaded { content, problems } = cli::load_afresh(&files);
        let told: Vec<String> = problems.iter().map(ToString::to_string).collect();
        let refusal = || Error(format!("{}\n{}", cli::check::refusal(&problems), told.join("\n")));
        let content = Arc::new(content.ok_or_else(refusal)?);
        Ok(Self { files, content, warnings: told, extensions: Extensions::default() })
    }

    /// What loaded, but cannot work as it was meant to.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    /// Each fight started from now on gets a clone of `system`. Systems run in the order added.
    pub fn add_system(&mut self, system: impl System) -> &mut Self {
        self.extensions.add(Box::new(Added(system)));
        self
    }

    /// Starts a fight with no window, for the caller to step.
    pub fn start(&self, start: Start) -> Result<Fight, Error> {
        let mut session = start.0.start(self.content.clone()).map_err(Error)?;
        session.sim.extend(&self.extensions);
        Ok(Fight::new(session))
    }

    /// Plays the game in a window until that is closed, as `quillon play` does: with its menus,
    /// debugger and live reloading. With no level chosen it opens at the title screen.
    ///
    /// Call it on the main thread, and at most once in a process.
    #[cfg(feature = "client")]
    pub fn play(&self, start: Start) -> Result<(), Error> {
        cli::play::open(&self.files, start.0, self.extensions.clone()).map_err(Error)
    }
}

impl Start {
    /// The game's own first level and player, with a seed of 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// In this level.
    pub fn level(mut self, name: &str) -> Self {
        self.0.level = Some(name.into());
        self
    }

    /// With this character as the player.
    pub fn player(mut self, character: &str) -> Self {
        self.0.player = Some(character.into());
        self
    }

    /// At one of the game's difficulties.
    pub fn difficulty(mut self, name: &str) -> Self {
        self.0.difficulty = Some(name.into());
        self
    }

    /// The same game, seed and input give the same fight.
    pub fn seed(mut self, seed: u64) -> Self {
        self.0.seed = Some(seed);
        self
    }

    /// The bot plays, and all other input is ignored.
    pub fn bot(mut self) -> Self {
        self.0.bot = true;
        self
    }
}
