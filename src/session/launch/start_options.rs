//! Chooses a fight by name, or from a replay file, and starts it.

use std::path::PathBuf;
use std::sync::Arc;

use crate::content::Content;
use crate::content::files::{MAX_FILE_BYTES, decode_text, read_limited};
use crate::session::{InputSource, Replay, Session};
use crate::sim::{SavePoint, Setup};

/// Anything that is `None` comes from the replay, if there is one, or else from the game's files.
#[derive(Clone, Debug, Default)]
pub struct StartOptions {
    pub level: Option<String>,
    pub player: Option<String>,
    pub player_count: Option<usize>,
    pub seed: Option<u64>,
    pub difficulty: Option<String>,
    pub checkpoint: Option<String>,
    pub bot: bool,
    pub replay: Option<PathBuf>,
    /// Whether to keep the state hashes that a saved replay is later checked against.
    pub records_hashes: bool,
}

impl StartOptions {
    pub fn start(&self, content: Arc<Content>) -> Result<Session, String> {
        let mut session = self.create_session(content)?;
        session.hash_check.is_recording = self.records_hashes;
        Ok(session)
    }

    fn create_session(&self, content: Arc<Content>) -> Result<Session, String> {
        let level = self
            .level
            .as_ref()
            .map(|name| content.find("level", &content.levels, name))
            .transpose()?;
        let player = self
            .player
            .as_ref()
            .map(|name| content.find("character", &content.characters, name))
            .transpose()?;
        let start = SavePoint {
            level: content.name(level.unwrap_or(content.start)).into(),
            checkpoint: self.checkpoint.clone(),
            difficulty: self.difficulty.clone(),
            ..SavePoint::default()
        };
        let start = start.setup(&content)?;
        let Some(path) = &self.replay else {
            let player_count = self.player_count.unwrap_or(1);
            let setup = Setup { player, player_count, seed: self.seed.unwrap_or(0), ..start };
            return Session::new(
                content,
                setup,
                if self.bot { InputSource::Bot } else { InputSource::Person },
            );
        };
        let with_path = |error: String| format!("{}: {error}", path.display());
        let bytes =
            read_limited(path, MAX_FILE_BYTES).map_err(|error| with_path(error.to_string()))?;
        let replay =
            decode_text(&bytes).and_then(|text| Replay::parse(&text)).map_err(with_path)?;
        let session = Session::playing(content.clone(), &replay).map_err(with_path)?;
        let setup = session.first();
        let requested = Setup {
            level: level.unwrap_or(setup.level),
            seed: self.seed.unwrap_or(setup.seed),
            player_count: self.player_count.unwrap_or(setup.player_count),
            difficulty: start.difficulty.or(setup.difficulty),
            ..setup.clone()
        };
        if requested != *setup
            || player.is_some_and(|player| player != setup.character_of(0, &content))
        {
            return Err(with_path(
                "it was recorded with another level, player, seed, difficulty or number of players; leave those options out"
                    .into(),
            ));
        }
        if !replay.was_made_with(&content) {
            tracing::warn!(
                "the game's files have changed since this replay was made, so the fight may differ"
            );
        }
        Ok(session)
    }
}
