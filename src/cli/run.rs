//! The options shared by the commands that run a fight: which fight, and which files to write.

use std::path::PathBuf;
use std::sync::Arc;

use crate::content::files::OutputGuard;
use crate::content::{Content, Files};
use crate::session::Session;
use crate::session::launch::{Recorder, StartOptions};
use crate::session::net::Invite;
use crate::sim::MAX_PLAYERS;

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct RunOptions {
    /// The level to fight in [default: the game's `start`]
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// The character to play [default: the level's or the game's `player`]
    #[arg(long, value_name = "CHARACTER")]
    player: Option<String>,
    /// The number of players, up to 8. With --bot, the bot plays them all [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=MAX_PLAYERS as i64))]
    players: Option<u8>,
    /// The seed of the random numbers [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// One of the game's `[difficulties]` [default: its `difficulty`]
    #[arg(long, value_name = "NAME")]
    difficulty: Option<String>,
    /// Start from this checkpoint of the level
    #[arg(long, value_name = "NAME", conflicts_with = "replay")]
    checkpoint: Option<String>,
    /// Let the bot play
    #[arg(long)]
    bot: bool,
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

#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
pub struct JoinOptions {
    /// Join the match that this invite is for. Its host chooses the fight
    #[arg(long, value_name = "INVITE", conflicts_with_all = HOST_CHOICES)]
    join: Option<String>,
    /// With --join, watch and do not play
    #[arg(long, requires = "join", conflicts_with_all = ["bot", "player", "players"])]
    pub spectate: bool,
}

const HOST_CHOICES: [&str; 6] = ["level", "seed", "difficulty", "checkpoint", "replay", "record"];

impl JoinOptions {
    pub fn invite(&self) -> Result<Option<Invite>, String> {
        self.join.as_deref().map(str::parse).transpose()
    }
}

impl RunOptions {
    pub fn start_options(&self) -> StartOptions {
        let Self { level, player, seed, difficulty, checkpoint, bot, replay, .. } = self.clone();
        let records_hashes = self.record.is_some();
        let player_count = self.players.map(usize::from);
        StartOptions {
            level,
            player,
            player_count,
            seed,
            difficulty,
            checkpoint,
            bot,
            replay,
            records_hashes,
        }
    }

    pub fn start(&self, content: Arc<Content>) -> Result<Session, String> {
        self.start_options().start(content)
    }

    /// The files that the run reads and writes. Check them before opening the recorder.
    pub fn outputs(&self, game: &Files) -> OutputGuard {
        OutputGuard::for_game(game)
            .inputs(&self.replay)
            .files("--record", &self.record)
            .files("--events", &self.events)
    }

    pub fn open_recorder(&self) -> Result<Recorder, String> {
        Recorder::open(self.record.clone(), self.events.clone())
    }
}
