//! Loads a game for a command that runs for long, and loads it again when its files change.

use std::sync::Arc;

use super::load_failure;
use crate::content::watch::ContentReloader;
use crate::content::{AssetCache, Content, Files, Loaded, Names, Problem};

pub struct LiveContent(Option<ContentReloader>);

impl LiveContent {
    /// Also returns the first load, whether or not it is valid.
    pub fn watch(files: &Files) -> (Self, Loaded) {
        let mut cache = AssetCache::default();
        // Watching starts first, so that a save made during the load is not missed.
        let watch =
            ContentReloader::watch(files).map_err(|error| tracing::warn!("{error}")).ok().flatten();
        let loaded = Content::load(files, Names::default(), &mut cache);
        let names =
            loaded.content.as_ref().map(|content| content.names.clone()).unwrap_or_default();
        (Self(watch.map(|watch| watch.start_reloading(names, cache))), loaded)
    }

    /// Fails if the game does not load. Its problems are printed.
    pub fn open(files: &Files) -> Result<(Self, Arc<Content>), String> {
        let (live, Loaded { content, problems }) = Self::watch(files);
        Problem::report(&problems);
        Ok((live, Arc::new(content.ok_or_else(|| load_failure(&problems))?)))
    }

    #[cfg(feature = "client")]
    pub fn is_watching(&self) -> bool {
        self.0.is_some()
    }

    /// The oldest finished load that has not been returned yet.
    pub fn next_load(&self) -> Option<Loaded> {
        self.0.as_ref()?.poll()
    }

    /// The content of the next load, if it is valid. Its problems are printed.
    pub fn poll(&mut self) -> Option<Arc<Content>> {
        let Loaded { content, problems } = self.next_load()?;
        Problem::report(&problems);
        content.map(Arc::new).inspect(|_| tracing::info!("the game's files have been reloaded"))
    }
}
