//! Hot reloading. The game runs on the last content that loaded, and keeps the problems of the
//! latest attempt.

use std::sync::Arc;

use super::Gameplay;
use super::network::Network;
use crate::content::{Content, Files, Loaded, Problem};
use crate::platform::IS_BROWSER;
use crate::session::Session;
use crate::session::launch::{BUILD_MARKER, LiveContent};

/// A notice shows for this long, plus a little for each character.
const NOTICE_SECONDS: f32 = 2.0;
const NOTICE_SECONDS_PER_CHARACTER: f32 = 0.05;
/// How many files a reload notice lists by name.
const MAX_NAMED: usize = 3;

pub type StartSession = Box<dyn Fn(Arc<Content>) -> Result<Session, String>>;

struct Notice {
    text: String,
    seconds_left: f32,
}

/// A running game that reloads its files when they change.
pub struct LiveGame {
    /// `None` until the files have loaded once.
    pub play: Option<Gameplay>,
    pub errors: Vec<Problem>,
    pub warnings: Vec<Problem>,
    pub files: Files,
    start: StartSession,
    reloader: LiveContent,
    /// A queue. Only the first is shown.
    notices: Vec<Notice>,
}

impl LiveGame {
    pub fn open(files: &Files, start: StartSession) -> Result<Self, String> {
        // The linker would drop the marker from a runtime that never read it.
        std::hint::black_box(BUILD_MARKER);
        let (reloader, loaded) = LiveContent::watch(files);
        let mut live = Self {
            play: None,
            errors: Vec::new(),
            warnings: Vec::new(),
            files: files.clone(),
            start,
            reloader,
            notices: Vec::new(),
        };
        live.apply(loaded)?;
        Ok(live)
    }

    /// Applies any content that has loaded since the last call. Call this between ticks.
    pub fn poll(&mut self) -> Result<(), String> {
        let was_partial = self.is_partial();
        while let Some(loaded) = self.reloader.next_load() {
            // The whole game numbers its names afresh, so the title's fight cannot go on in it.
            self.play.take_if(|_| was_partial);
            self.apply(loaded)?;
        }
        Ok(())
    }

    /// Whether only the title screen has been loaded so far, so that nobody can start a fight.
    pub fn is_partial(&self) -> bool {
        self.reloader.is_partial()
    }

    pub fn is_watching(&self) -> bool {
        self.reloader.is_watching()
    }

    pub fn notice(&self) -> Option<&str> {
        self.notices.first().map(|notice| notice.text.as_str())
    }

    pub fn show_notice(&mut self, text: String) {
        let seconds_left = NOTICE_SECONDS + NOTICE_SECONDS_PER_CHARACTER * text.len() as f32;
        self.notices.push(Notice { text, seconds_left });
    }

    pub fn replace_notices(&mut self, text: String) {
        self.notices.clear();
        self.show_notice(text);
    }

    pub fn age_notice(&mut self, seconds: f32) {
        if let Some(notice) = self.notices.first_mut() {
            notice.seconds_left -= seconds;
        }
        self.notices.retain(|notice| notice.seconds_left > 0.0);
    }

    fn apply(&mut self, Loaded { content, problems }: Loaded) -> Result<(), String> {
        Problem::report(&problems);
        (self.errors, self.warnings) = problems.into_iter().partition(Problem::is_error);
        // A page has no standard error.
        self.errors.iter().filter(|_| IS_BROWSER).for_each(|error| tracing::error!("{error}"));
        let Some(content) = content.map(Arc::new) else { return Ok(()) };
        let Some(play) = &mut self.play else {
            self.play = Some(Gameplay::new((self.start)(content)?));
            return Ok(());
        };
        // A guest plays by the host's files, and takes up its own when it leaves.
        if let Network::Guest(visit) = &mut play.network {
            visit.own_content = content;
            return Ok(());
        }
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
        // The user has just saved and is waiting for this notice, so it skips the queue.
        self.replace_notices(text);
        Ok(())
    }
}

fn changed_files(before: &Content, after: &Content) -> Vec<String> {
    let changed = after.files.iter().filter(|(path, hash)| before.files.get(*path) != Some(hash));
    let removed = before.files.iter().filter(|(path, _)| !after.files.contains_key(*path));
    changed.chain(removed).map(|(path, _)| path.clone()).collect()
}
