//! `quillon play`: opens the game in a window.

use std::net::SocketAddr;

use super::run::{JoinOptions, RunOptions};
use crate::app::{self, OnlineOptions};
use crate::content::Files;
use crate::session::net::quic::parse_address;
use crate::sim::Extensions;

#[derive(Default, PartialEq, clap::Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    join: JoinOptions,
    /// Where to listen, if you choose Host in the menus [default: 0.0.0.0:47800]
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
    listen: Option<SocketAddr>,
    /// One of data/languages/, or `original`, for this run only [default: the player's setting]
    #[arg(long, value_name = "NAME")]
    language: Option<String>,
}

pub fn run(files: &Files, arguments: Arguments) -> Result<(), String> {
    let Arguments { run, join, listen, language } = arguments;
    let online = OnlineOptions { listen, join: join.invite()?, is_spectator: join.spectate };
    let options = run.start_options();
    if online.join.is_some() && (options.bot || options.player_count.is_some()) {
        return Err("--bot and --players can join only with `quillon sim`".into());
    }
    run.outputs(files).check()?;
    app::play_in_window(
        files,
        options,
        language,
        online,
        Extensions::default(),
        run.open_recorder()?,
    )
}
