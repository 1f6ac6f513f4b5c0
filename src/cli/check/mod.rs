//! `quillon check`: loads everything and reports every problem.

mod shadows;
mod unused;

use rayon::prelude::*;
use serde_json::json;

use super::{load_afresh, print};
use crate::content::{Content, Files, Loaded, Problem};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the problems as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(files: &Files, arguments: Arguments) -> Result<(), String> {
    let Loaded { content, mut problems } = load_afresh(files);
    if let Some(content) = &content {
        let mut shadowed = shadows::combos(content);
        // The load has already warned of the plainest cases.
        shadowed.retain(|own| {
            !problems.iter().any(|other| (&own.file, &own.place) == (&other.file, &other.place))
        });
        problems
            .extend([shadowed, pathless_levels(content), unused::files(files, content)].concat());
        Problem::tidy(&mut problems);
    }
    if arguments.json {
        print(json!({ "ok": content.is_some(), "problems": problems }));
        return content.map(drop).ok_or_else(|| refusal(&problems));
    }
    Problem::report(&problems);
    let content = content.ok_or_else(|| refusal(&problems))?;
    let counts = [
        count(content.files.len(), "file"),
        count(content.characters.len(), "character"),
        count(content.levels.len(), "level"),
        count(problems.len(), "warning"),
    ];
    print(format_args!("{} loads: {}", content.title, counts.join(", ")));
    Ok(())
}

/// Only `check` looks, since a navigation mesh is otherwise built when its level is played.
fn pathless_levels(content: &Content) -> Vec<Problem> {
    let levels: Vec<_> = content.levels.iter().collect();
    let pathless = levels.into_par_iter().filter(|(_, level)| level.terrain.navmesh().is_none());
    let message = "no paths could be found across this level, so fighters will walk straight at their goals; keep its collision simple and under 1,400 m across";
    pathless
        .map(|(id, _)| Problem::warning(&format!("data/levels/{}.toml", content.name(id)), message))
        .collect()
}

pub fn refusal(problems: &[Problem]) -> String {
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    format!("the game does not load: {}", count(errors, "error"))
}

pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
