//! `quillon sim`: runs a fight with no window, and sums it up.

mod guest;
pub mod summary;
mod sync_test;

use std::path::PathBuf;
use std::time::Instant;

use serde_json::{Value, json};

use super::run::{JoinOptions, RunOptions};
use super::{crash, load};
use crate::content::Files;
use crate::scene::{CameraAngles, Scene};
use crate::session::Session;
use crate::sim::Outcome;
use summary::{RunStatistics, print_summary};
use sync_test::SyncTest;

/// Twenty minutes, so that a fight which nobody can win still ends.
const DEFAULT_TICK_LIMIT: u32 = 72_000;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    run: RunOptions,
    #[command(flatten)]
    join: JoinOptions,
    /// After a desync, write the host's state and this one's to this folder
    #[arg(long, value_name = "DIR", requires = "join")]
    desyncs: Option<PathBuf>,
    /// Stop after this many ticks [default: the replay's length, or 72000]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Threads to use [default: one a core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Also build each tick's frame, as if to draw it
    #[arg(long, conflicts_with = "join")]
    scene: bool,
    /// On every tick, also go back this many and run them again, as a guest in a match does
    #[arg(long, value_name = "TICKS", conflicts_with = "join", value_parser = clap::value_parser!(u8).range(1..=60))]
    rollback: Option<u8>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(files: &Files, arguments: Arguments) -> Result<(), String> {
    arguments.run.outputs(files).check()?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.unwrap_or(0).into());
    let pool = pool.build().map_err(|error| format!("cannot start threads: {error}"))?;
    let summary = pool.install(|| match arguments.join.invite()? {
        Some(invite) => guest::play(files, &invite, &arguments),
        None => {
            let mut session = arguments.run.start(load(files)?)?;
            crash::guard(&mut session, |session| fight(session, &arguments))
        }
    })?;
    print_summary(&summary, arguments.json);
    Ok(())
}

fn fight(session: &mut Session, arguments: &Arguments) -> Result<Value, String> {
    let mut recorder = arguments.run.open_recorder()?;
    let mut scene = arguments.scene.then(Scene::default);
    scene.iter_mut().for_each(|scene| scene.aspect = Some(16.0 / 9.0));
    let mut statistics = RunStatistics::default();
    let mut sync_test = arguments.rollback.map(|depth| SyncTest::new(depth.into(), session));
    let limit = arguments.ticks.or(session.replay_length()).unwrap_or(DEFAULT_TICK_LIMIT);
    while session.sim.tick() < limit && session.sim.outcome() == Outcome::Running {
        let start = Instant::now();
        session.step([]);
        if let Some(scene) = &mut scene {
            let scene_start = Instant::now();
            scene.tick(&session.sim);
            scene.frame_with(&session.sim, 1.0, |id| {
                CameraAngles::of_fighter(&session.sim, id, 1.0)
            });
            statistics
                .systems
                .entry("scene")
                .or_default()
                .push(scene_start.elapsed().saturating_sub(scene.pose_time));
            statistics.systems.entry("pose").or_default().push(scene.pose_time);
            statistics.poses += scene.pose_count;
        }
        statistics.ticks.push(start.elapsed());
        statistics.add(&session.sim);
        recorder.tick(&session.sim);
        if let Some(sync_test) = &mut sync_test {
            statistics.systems.entry("rollback").or_default().push(sync_test.roll_back(session)?);
        }
    }
    recorder.close(session)?;
    let mut summary = statistics.summary(&session.sim);
    if let Some(expectation) = &session.hash_check.expectation {
        summary["replay"] = json!({
            "hashes": expectation.hashes.len(),
            "matched_until": session.hash_check.matched_until,
            "differs_at": session.hash_check.differs_at,
        });
    }
    Ok(summary)
}
