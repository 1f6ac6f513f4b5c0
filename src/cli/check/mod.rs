//! `quillon check`: loads everything and reports every problem.

mod combo_index;
#[cfg(feature = "client")]
mod glyphs;
mod shadows;
#[cfg(test)]
mod tests;
mod unused;

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde_json::json;

use super::print;
use crate::content::lints::unreachable_moves;
use crate::content::{AssetCache, Content, Files, Loaded, Names, Problem, Sources};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the problems as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(files: &Files, arguments: Arguments) -> Result<(), String> {
    let Loaded { content, problems } = load_and_check(files);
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

/// A load, with the warnings that are too slow or too strict for every load to give.
fn load_and_check(files: &Files) -> Loaded {
    let (Loaded { content, mut problems }, sources) =
        Content::load_with_sources(files, Names::default(), &mut AssetCache::default());
    if let Some(content) = &content {
        let mut found = shadows::combos(content, &sources);
        found.extend(unreachable_moves(content, &sources));
        // The load has already warned of the plainest cases.
        let warned: BTreeSet<_> = problems.iter().map(|it| (&it.file, &it.place)).collect();
        found.retain(|problem| !warned.contains(&(&problem.file, &problem.place)));
        problems.extend(found);
        problems.extend(pathless_levels(content, &sources));
        problems.extend(unused::files(files, content));
        #[cfg(feature = "client")]
        problems.extend(glyphs::missing(content, &sources));
        Problem::tidy(&mut problems);
    }
    Loaded { content, problems }
}

/// Only `check` looks, since a navigation mesh is otherwise built when its level is played.
fn pathless_levels(content: &Content, sources: &Sources) -> Vec<Problem> {
    let levels: Vec<_> = content.levels.iter().collect();
    let pathless = levels.into_par_iter().filter(|(_, level)| level.terrain.navmesh().is_none());
    let message = "no paths could be found across this level, so fighters will walk straight at their goals; keep its collision simple and under 1,400 m across";
    pathless
        .filter_map(|(id, _)| sources.outline.document(&format!("levels/{}", content.name(id))))
        .map(|level| sources.warning(level.locate(&["model"]), message))
        .collect()
}

pub fn refusal(problems: &[Problem]) -> String {
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    format!("the game does not load: {}", count(errors, "error"))
}

pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
