//! `quillon sim --join`: plays or watches a host's match with no window.

use std::sync::atomic::Ordering;
use std::time::Instant;

use serde_json::{Value, json};

use super::Arguments;
use super::summary::RunStatistics;
use crate::cli::load;
use crate::content::{Files, unknown_name};
use crate::math::time::TICKS_PER_SECOND;
use crate::session::launch::{Ticker, catch_interrupts};
use crate::session::net::{
    self, Client, ClientOptions, Invite, MAX_SEATS, Milestone, SeatRequest, quic,
};
use crate::sim::{Brain, Intent, Outcome, Setup, Sim};

/// A host in a window goes on after the fight has ended. This is how long it has to start another.
const TICKS_AFTER_OUTCOME: u32 = 5 * TICKS_PER_SECOND;

pub fn play(files: &Files, invite: &Invite, arguments: &Arguments) -> Result<Value, String> {
    let (content, options) = (load(files)?, arguments.run.start_options());
    let people = if arguments.join.spectate { 0 } else { options.player_count.unwrap_or(1) };
    if people > MAX_SEATS {
        return Err(format!("at most {MAX_SEATS} players can join from one machine"));
    }
    let request = SeatRequest { character: options.player.clone(), team: None };
    let mut sim = Sim::new(content.clone(), Setup::of(content.start))?;
    let (first_seats, identity) = (vec![request; people], net::own_identity(invite));
    let mut client = Client::new(
        quic::connect(invite)?,
        ClientOptions {
            files: files.clone(),
            content,
            identity,
            is_spectator: people == 0,
            first_seats,
        },
    );
    let (mut recorder, mut statistics) = (arguments.run.open_recorder()?, RunStatistics::default());
    let (mut ticker, is_interrupted) = (Ticker::start(), catch_interrupts());
    let (mut brains, mut summary, mut ticks_since_outcome) = (vec![Brain::bot(); people], None, 0);
    while summary.is_none() && !client.has_ended() && ticks_since_outcome < TICKS_AFTER_OUTCOME {
        if is_interrupted.load(Ordering::Relaxed) {
            break;
        }
        ticker.wait();
        let had_joined = client.has_joined();
        let intents = intents(&client, &sim, &mut brains, options.bot);
        let start = Instant::now();
        client.tick(&mut sim, &intents, |milestone, sim| match milestone {
            Milestone::Confirmed if summary.is_none() => {
                statistics.add(sim);
                recorder.tick(sim);
                let is_done = arguments.ticks.is_some_and(|limit| sim.tick() >= limit);
                summary = is_done.then(|| statistics.summary(sim));
            }
            Milestone::Replaced => brains.fill(Brain::bot()),
            _ => {}
        })?;
        statistics.ticks.push(start.elapsed());
        if let Some(name) = options.player.as_ref().filter(|_| client.has_joined() && !had_joined) {
            warn_unless_playable(name, &sim);
        }
        if let Some(desync) = client.take_desync() {
            tracing::warn!("{}", desync.summary());
            arguments.desyncs.iter().try_for_each(|folder| desync.save(folder))?;
        }
        ticks_since_outcome =
            if sim.outcome() == Outcome::Running { 0 } else { ticks_since_outcome + 1 };
    }
    if client.has_ended() && sim.outcome() == Outcome::Running {
        tracing::info!("the host has ended the match");
    }
    recorder.close_event_log()?;
    client.has_joined().then_some(()).ok_or("it was stopped before it had joined")?;
    client.settle(&mut sim);
    Ok(with_network(summary.unwrap_or_else(|| statistics.summary(&sim)), &client))
}

/// Only the host's game and level can say, so it is known only after joining.
fn warn_unless_playable(name: &str, sim: &Sim) {
    let (content, level) = (sim.content(), sim.setup().level);
    let offered = content.playable(level).iter().map(|&id| content.name(id));
    if !offered.clone().any(|it| it == name) {
        let problem = unknown_name("playable character", name, offered);
        tracing::warn!("the level's default character is used: {problem}");
    }
}

/// By seat, for those who are in the fight.
fn intents(client: &Client, sim: &Sim, brains: &mut [Brain], is_bot: bool) -> Vec<(usize, Intent)> {
    let decide = |(seat, brain): (usize, &mut Brain)| {
        let fighter = sim.players().get(client.slot(seat)?).filter(|it| it.is_present())?.fighter;
        Some((seat, if is_bot { brain.play(sim, fighter) } else { sim.idle_intent(fighter) }))
    };
    brains.iter_mut().enumerate().filter(|_| client.has_joined()).filter_map(decide).collect()
}

fn with_network(mut summary: Value, client: &Client) -> Value {
    let statistics = client.statistics();
    if let Some(own) = client.slot(0).and_then(|slot| summary["players"].get(slot)).cloned() {
        summary["player"] = own;
    }
    summary["net"] = json!({
        "slot": client.slot(0),
        "rollbacks": statistics.rollbacks,
        "desyncs": statistics.desyncs,
        "round_trip_ms": statistics.traffic.round_trip.as_micros() as f64 / 1e3,
        "bytes_sent": statistics.traffic.bytes_sent,
        "bytes_received": statistics.traffic.bytes_received,
    });
    summary
}
