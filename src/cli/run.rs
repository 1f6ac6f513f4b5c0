//! The options that say which fight to run, and the files that a run writes.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;

use crate::content::files::{LARGEST_FILE, Outputs, decode_text, read_whole, replace, unwritable};
use crate::content::{Content, Files};
use crate::session::{InputSource, Replay, Session};
use crate::sim::{MAX_PLAYERS, SavePoint, Setup, Sim};

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct Run {
    /// The level to fight in [default: the game's `start`]
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// The character to play [default: the level's or the game's `player`]
    #[arg(long, value_name = "CHARACTER")]
    pub player: Option<String>,
    /// How many players there are, up to 8. With --bot, the bot plays them all [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    pub players: Option<u8>,
    /// Starts the random numbers [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// One of the game's `[difficulties]` [default: its `difficulty`]
    #[arg(long, value_name = "NAME")]
    pub difficulty: Option<String>,
    /// Start from this checkpoint of the level
    #[arg(long, value_name = "NAME", conflicts_with = "replay")]
    checkpoint: Option<String>,
    /// Let the bot play
    #[arg(long)]
    pub bot: bool,
    /// Play back a recording, in its own level and with its own seed
    #[arg(long, value_name = "FILE", conflicts_with = "bot")]
    replay: Option<PathBuf>,
    /// Record the player's input
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write every event, one JSON object a line
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
}

/// Writes what a run was asked to keep.
pub struct Journal {
    record: Option<PathBuf>,
    events: Option<(PathBuf, BufWriter<File>)>,
    failure: Option<String>,
}

impl Run {
    pub fn start(&self, content: Arc<Content>) -> Result<Session, String> {
        let mut session = self.choose_fight(content)?;
        session.hash_check.is_recording = self.record.is_some();
        Ok(session)
    }

    fn choose_fight(&self, content: Arc<Content>) -> Result<Session, String> {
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
            let player_count = self.players.map_or(1, usize::from);
            let setup = Setup { player, player_count, seed: self.seed.unwrap_or(0), ..start };
            return Session::new(
                content,
                setup,
                if self.bot { InputSource::Bot } else { InputSource::Person },
            );
        };
        let about_file = |error: String| format!("{}: {error}", path.display());
        let bytes =
            read_whole(path, LARGEST_FILE).map_err(|error| about_file(error.to_string()))?;
        let replay =
            decode_text(&bytes).and_then(|text| Replay::parse(&text)).map_err(about_file)?;
        let session = Session::playing(content.clone(), &replay).map_err(about_file)?;
        let setup = session.first();
        let asked = Setup {
            level: level.unwrap_or(setup.level),
            seed: self.seed.unwrap_or(setup.seed),
            player_count: self.players.map_or(setup.player_count, usize::from),
            difficulty: start.difficulty.or(setup.difficulty),
            ..setup.clone()
        };
        if asked != *setup || player.is_some_and(|own| own != setup.character_of(0, &content)) {
            return Err(about_file(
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

    /// What the run reads and writes, to be checked before [`Self::journal`] opens anything.
    pub fn outputs(&self, game: &Files) -> Outputs {
        Outputs::for_game(game)
            .inputs(&self.replay)
            .files("--record", &self.record)
            .files("--events", &self.events)
    }

    pub fn journal(&self) -> Result<Journal, String> {
        let create = |path: &PathBuf| {
            let file = File::create(path).map_err(|error| unwritable(path, error))?;
            Ok::<_, String>((path.clone(), BufWriter::new(file)))
        };
        Ok(Journal {
            record: self.record.clone(),
            events: self.events.as_ref().map(create).transpose()?,
            failure: None,
        })
    }
}

impl Journal {
    /// Each tick's events are flushed, so that another program can follow a game as it is played.
    pub fn tick(&mut self, sim: &Sim) {
        let Some((path, file)) = &mut self.events else { return };
        let mut lines =
            sim.report().events.iter().map(|event| event.to_json(sim.tick(), sim.content()));
        if let Err(error) =
            lines.try_for_each(|line| writeln!(file, "{line}")).and_then(|()| file.flush())
        {
            self.failure = Some(unwritable(path, error));
            self.events = None;
        }
    }

    pub fn close(self, session: &Session) -> Result<(), String> {
        if let Some(path) = &self.record {
            replace(path, Replay::of(session).to_json().as_bytes())
                .map_err(|error| unwritable(path, error))?;
        }
        self.failure.map_or(Ok(()), Err)
    }
}
