//! `quillon host`: hosts a match with no window.

use std::io::Write;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Instant;

use serde_json::Value;

use super::run::RunOptions;
use super::sim::summary::{RunStatistics, print_summary};
use super::{crash, print};
use crate::content::Files;
use crate::content::files::{write_atomically, write_error};
use crate::math::time::TICKS_PER_SECOND;
use crate::session::launch::{LiveContent, Ticker, catch_interrupts};
use crate::session::net::quic::{DEFAULT_ADDRESS, QuicListener, parse_address};
use crate::session::net::{Host, HostOptions};
use crate::session::{InputSource, Session};
use crate::sim::{MAX_PLAYERS, Outcome};

/// When the last player has left, the match ends unless someone joins within this many ticks.
const DESERTED_TICKS: u32 = 30 * TICKS_PER_SECOND;

#[derive(clap::Args)]
#[command(mut_arg("players", |it| it.help("The most players who may join [default: 8]")))]
#[command(mut_arg("bot", |it| it.help("Let the bot play each of --players that nobody has taken")))]
#[command(mut_arg("replay", |it| it.hide(true)))]
pub struct Arguments {
    #[command(flatten)]
    run: RunOptions,
    /// Where to listen. Port 0 picks a free port
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address, default_value_t = DEFAULT_ADDRESS)]
    listen: SocketAddr,
    /// Write the invite to this file too
    #[arg(long, value_name = "FILE")]
    invite_file: Option<PathBuf>,
    /// Stop after this many ticks [default: when the fight ends]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// After a loss, try again from the last checkpoint up to this many times
    #[arg(long, value_name = "N", default_value_t = 0)]
    retries: u32,
    /// Print the summary as JSON, and the invite on standard error
    #[arg(long)]
    json: bool,
}

pub fn run(files: &Files, arguments: Arguments) -> Result<(), String> {
    arguments.run.outputs(files).files("--invite-file", &arguments.invite_file).check()?;
    let options = arguments.run.start_options();
    if options.replay.is_some() {
        return Err("a host cannot play a replay; leave out --replay".into());
    }
    let (mut live, content) = LiveContent::open(files)?;
    let mut session = options.start(content.clone())?;
    if !options.bot {
        let (setup, hash_check) = (session.first().clone().with_roster(&[]), session.hash_check);
        session = Session::new(content, setup, InputSource::Person)?;
        session.hash_check = hash_check;
    }
    let listener = QuicListener::open(arguments.listen)?;
    let invite = listener.invite.to_string();
    let capacity = options.player_count.unwrap_or(MAX_PLAYERS);
    if capacity == 1 && session.sim.round().is_some() {
        return Err("this level is a match between teams; give --players 2 or more".into());
    }
    let options = HostOptions { files: files.clone(), capacity };
    let host = Host::new(Box::new(listener), &session, options)?;
    if let Some(path) = &arguments.invite_file {
        write_atomically(path, format!("{invite}\n").as_bytes())
            .map_err(|error| write_error(path, error))?;
    }
    match arguments.json {
        true => _ = writeln!(std::io::stderr(), "{invite}"),
        false => print(&invite),
    }
    tracing::info!("waiting for the first player, who can run `quillon --join INVITE`");
    let summary = crash::guard(&mut session, |it| play(host, it, &mut live, &arguments))?;
    print_summary(&summary, arguments.json);
    Ok(())
}

fn play(
    mut host: Host,
    session: &mut Session,
    live: &mut LiveContent,
    arguments: &Arguments,
) -> Result<Value, String> {
    let (mut recorder, mut statistics) = (arguments.run.open_recorder()?, RunStatistics::default());
    let (mut ticker, is_interrupted) = (Ticker::start(), catch_interrupts());
    let (mut ticks, mut deserted_ticks, mut retries) = (0, 0, arguments.retries);
    while arguments.ticks != Some(ticks) && !is_interrupted.load(Ordering::Relaxed) {
        match session.sim.outcome() {
            Outcome::Running => {}
            Outcome::Lost if retries > 0 => {
                tracing::info!("the fight is lost, and starts again");
                retries = session.retry().map(|()| retries - 1)?;
            }
            Outcome::Lost | Outcome::Won => break,
        }
        ticker.wait();
        if let Some(content) = live.poll() {
            session.reload(content)?;
        }
        let start = Instant::now();
        if ticks == 0 && !host.has_players() {
            host.wait(session);
        } else {
            host.step(session, &[]);
            statistics.ticks.push(start.elapsed());
            statistics.add(&session.sim);
            recorder.tick(&session.sim);
            ticks += 1;
            deserted_ticks = if host.has_players() { 0 } else { deserted_ticks + 1 };
        }
        host.take_notices().iter().for_each(|notice| tracing::info!("{notice}"));
        if deserted_ticks == DESERTED_TICKS {
            tracing::info!("every player has left, so the match is over");
            break;
        }
    }
    drop(host);
    recorder.close(session)?;
    Ok(statistics.summary(&session.sim))
}
