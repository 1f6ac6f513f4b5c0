//! `quillon test`: runs the game's scenarios.

use std::path::PathBuf;

use rayon::prelude::*;
use serde_json::json;

use super::{count, print};
use crate::content::files::OutputGuard;
use crate::content::scenario::{FOLDER, ScenarioEntry};
use crate::content::{Files, Loaded, Problem, unknown_name};
use crate::session::launch::{Recorder, load_failure, load_uncached};
use crate::session::scenario::{failures, observed_failures};

#[derive(clap::Args)]
pub struct Arguments {
    /// Run only the scenarios whose names contain this
    #[arg(value_name = "NAME")]
    filter: Option<String>,
    /// Write every event, one JSON object a line, with its scenario's name
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(files: &Files, Arguments { filter, events, json }: Arguments) -> Result<(), String> {
    OutputGuard::for_game(files).files("--events", &events).check()?;
    let Loaded { content, mut problems } = load_uncached(files);
    // A scenario's warnings are reported as its failures. Other warnings are left to `check`.
    problems.retain(Problem::is_error);
    Problem::report(&problems);
    let content = std::sync::Arc::new(content.ok_or_else(|| load_failure(&problems))?);
    let all = &content.scenarios.0;
    let is_chosen =
        |entry: &&ScenarioEntry| filter.as_ref().is_none_or(|part| entry.name.contains(part));
    let chosen: Vec<&ScenarioEntry> = all.iter().filter(is_chosen).collect();
    if chosen.is_empty() {
        return Err(match &filter {
            Some(name) => unknown_name("scenario", name, all.iter().map(|entry| &entry.name)),
            None => format!("the game has no scenarios; write one in {FOLDER}"),
        });
    }
    let outcomes: Vec<Vec<Problem>> = if events.is_some() {
        // One at a time, so that the log is always the same and need not be held in memory.
        let mut recorder = Recorder::open(None, events)?;
        let play = |entry: &&ScenarioEntry| {
            observed_failures(&content, entry, &mut |sim| {
                recorder.tick_of_scenario(sim, &entry.name)
            })
        };
        let outcomes = chosen.iter().map(play).collect();
        recorder.close_event_log()?;
        outcomes
    } else {
        chosen.par_iter().map(|entry| failures(&content, entry)).collect()
    };
    let results: Vec<_> = chosen.iter().map(|entry| &entry.name).zip(outcomes).collect();
    let failed = results.iter().filter(|(_, failures)| !failures.is_empty()).count();
    let passed = results.len() - failed;
    if json {
        let scenarios = results.iter().map(|(name, failures)| {
            json!({ "name": name, "ok": failures.is_empty(), "failures": failures })
        });
        let scenarios: Vec<_> = scenarios.collect();
        print(
            json!({ "ok": failed == 0, "passed": passed, "failed": failed, "scenarios": scenarios }),
        );
    } else {
        for (name, failures) in &results {
            print(format_args!("{:<7}{name}", if failures.is_empty() { "ok" } else { "FAILED" }));
            Problem::report(failures);
        }
        print(format_args!("{} passed", count(passed, "scenario")));
    }
    match failed {
        0 => Ok(()),
        _ => Err(format!("{} failed", count(failed, "scenario"))),
    }
}
