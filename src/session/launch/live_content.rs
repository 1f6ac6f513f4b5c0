//! Loads a game for a command that runs for long, and loads it again when its files change.

use std::sync::Arc;

use super::load_failure;
use crate::content::watch::{ContentReloader, Reloads};
use crate::content::{Content, Files, Loaded, Problem};

pub enum LiveContent {
    /// The files cannot change, or cannot be watched.
    Fixed,
    Folder(ContentReloader),
    /// It is loaded on the caller's thread, because a page has no other.
    Memory {
        reloads: Box<Reloads>,
        /// That of the last whole load.
        revision: Option<u64>,
    },
}

impl LiveContent {
    /// Also returns the first load, whether or not it is valid. While the files are still arriving,
    /// that holds only what the title screen needs.
    pub fn watch(files: &Files) -> (Self, Loaded) {
        let mut reloads = Reloads::of(files);
        if let Some(memory) = files.memory() {
            let revision = (!memory.is_arriving()).then(|| memory.revision());
            let loaded = match revision {
                Some(_) => reloads.load(),
                None => {
                    let content = Content::load_title(files, &mut reloads.cache);
                    Loaded { content, problems: Vec::new() }
                }
            };
            return (Self::Memory { reloads: reloads.into(), revision }, loaded);
        }
        // Watching starts first, so that a save made during the load is not missed.
        let watch =
            ContentReloader::watch(files).map_err(|error| tracing::warn!("{error}")).ok().flatten();
        let loaded = reloads.load();
        (watch.map_or(Self::Fixed, |watch| Self::Folder(watch.start_reloading(reloads))), loaded)
    }

    /// Fails if the game does not load. Its problems are printed.
    pub fn open(files: &Files) -> Result<(Self, Arc<Content>), String> {
        let (live, Loaded { content, problems }) = Self::watch(files);
        Problem::report(&problems);
        Ok((live, Arc::new(content.ok_or_else(|| load_failure(&problems))?)))
    }

    #[cfg(feature = "client")]
    pub fn is_watching(&self) -> bool {
        !matches!(self, Self::Fixed)
    }

    /// Whether only the title screen has been loaded so far.
    #[cfg(feature = "client")]
    pub fn is_partial(&self) -> bool {
        matches!(self, Self::Memory { revision: None, .. })
    }

    /// The oldest finished load that has not been returned yet.
    pub fn next_load(&mut self) -> Option<Loaded> {
        match self {
            Self::Fixed => None,
            Self::Folder(reloader) => reloader.poll(),
            Self::Memory { reloads, revision } => {
                let now = reloads.files.memory().filter(|it| !it.is_arriving())?.revision();
                (revision.replace(now) != Some(now)).then(|| reloads.load())
            }
        }
    }

    /// The content of the next load, if it is valid. Its problems are printed.
    pub fn poll(&mut self) -> Option<Arc<Content>> {
        let Loaded { content, problems } = self.next_load()?;
        Problem::report(&problems);
        content.map(Arc::new).inspect(|_| tracing::info!("the game's files have been reloaded"))
    }
}
