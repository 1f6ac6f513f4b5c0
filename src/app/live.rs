//! A game that follows its files: it plays the last good load, and knows what is wrong with the latest.

use std::sync::Arc;

use super::play::Play;
use crate::content::watch::Watcher;
use crate::content::{AssetCache, Content, Files, Loaded, Names, Problem};
use crate::session::Session;

/// Seconds for which a notice shows, and more for each of its letters.
const NOTICE_TIME: (f32, f32) = (2.0, 0.05);
const MAX_NAMED: usize = 3;

pub type Start = Box<dyn Fn(Arc<Content>) -> Result<Session, String>>;

pub struct Live {
    /// `None` until the files have loaded once.
    pub play: Option<Play>,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    pub files: Files,
    start: Start,
    watcher: Option<Watcher>,
    /// Each with the seconds that it has left. They show in turn.
    notices: Vec<(String, f32)>,
}

impl Live {
    pub fn open(files: &Files, start: Start) -> Result<Self, String> {
        let mut cache = AssetCache::default();
        // Watching starts first, so that a save made during the load is not missed.
        let watch = Watcher::watch(files).map_err(|error| tracing::warn!("{error}")).ok().flatten();
        let loaded = Content::load(files, Names::default(), &mut cache);
        let names =
            loaded.content.as_ref().map(|content| content.names.clone()).unwrap_or_default();
        let watcher = watch.map(|watch| watch.load_after(names, cache));
        let mut live = Self {
            play: None,
            errors: Vec::new(),
            warnings: Vec::new(),
            files: files.clone(),
            start,
            watcher,
            notices: Vec::new(),
        };
        live.apply(loaded)?;
        Ok(live)
    }

    /// Swaps in whatever has loaded since the last call. Call it between ticks.
    pub fn poll(&mut self) -> Result<(), String> {
        while let Some(loaded) = self.watcher.as_ref().and_then(Watcher::poll) {
            self.apply(loaded)?;
        }
        Ok(())
    }

    pub fn is_watching(&self) -> bool {
        self.watcher.is_some()
    }

    pub fn notice(&self) -> Option<&str> {
        self.notices.first().map(|(text, _)| text.as_str())
    }

    pub fn tell(&mut self, text: String) {
        let seconds = NOTICE_TIME.0 + NOTICE_TIME.1 * text.len() as f32;
        self.notices.push((text, seconds));
    }

    pub fn age_notice(&mut self, seconds: f32) {
        self.notices.iter_mut().take(1).for_each(|(_, left)| *left -= seconds);
        self.notices.retain(|(_, left)| *left > 0.0);
    }

    fn apply(&mut self, Loaded { content, problems }: Loaded) -> Result<(), String> {
        Problem::report(&problems);
        (self.errors, self.warnings) = problems.into_iter().partition(Problem::is_error);
        let Some(content) = content.map(Arc::new) else { return Ok(()) };
        let Some(play) = &mut self.play else {
            self.play = Some(Play::new((self.start)(content)?));
            return Ok(());
        };
        let changed = changed_files(play.session.sim.content(), &content);
        if changed.is_empty() {
            return Ok(());
        }
        let mut text = format!("Reloaded {}", changed[..changed.len().min(MAX_NAMED)].join(", "));
        if changed.len() > MAX_NAMED {
            text += &format!(" and {} more", changed.len() - MAX_NAMED);
        }
        if play.reload(content)? {
            text += "; the fight starts again";
        }
        if !self.warnings.is_empty() {
            text += "; `quillon check` has warnings";
        }
        tracing::info!("{text}");
        // Whoever has just saved is waiting for this one.
        self.notices.clear();
        self.tell(text);
        Ok(())
    }
}

fn changed_files(before: &Content, after: &Content) -> Vec<String> {
    let changed = after.files.iter().filter(|(path, hash)| before.files.get(*path) != Some(hash));
    let gone = before.files.iter().filter(|(path, _)| !after.files.contains_key(*path));
    changed.chain(gone).map(|(path, _)| path.clone()).collect()
}
