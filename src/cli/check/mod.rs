//! `quillon check`: loads everything and reports every problem.

mod combo_index;
#[cfg(feature = "client")]
mod glyphs;
#[cfg(test)]
mod navigation_tests;
mod shadowed_combos;
#[cfg(test)]
mod tests;
mod unused;

use std::collections::BTreeSet;

use serde_json::json;

use super::{count, print};
use crate::content::lints::navigation::unreachable_places;
use crate::content::lints::unreachable_moves;
use crate::content::{AssetCache, Content, Files, Loaded, Names, Problem};
use crate::session::launch::load_failure;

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
        return content.map(drop).ok_or_else(|| load_failure(&problems));
    }
    Problem::report(&problems);
    let content = content.ok_or_else(|| load_failure(&problems))?;
    let counts = [
        count(content.files.len(), "file"),
        count(content.characters.len(), "character"),
        count(content.levels.len(), "level"),
        count(problems.len(), "warning"),
    ];
    print(format_args!("{} loads: {}", content.title, counts.join(", ")));
    Ok(())
}

/// Loads the game, and adds the warnings that are too slow or too strict for a normal load.
fn load_and_check(files: &Files) -> Loaded {
    let (Loaded { content, mut problems }, sources) =
        Content::load_with_sources(files, Names::default(), &mut AssetCache::verifying());
    if let Some(content) = &content {
        let mut found = shadowed_combos::combos(content, &sources);
        found.extend(unreachable_moves(content, &sources));
        found.extend(unreachable_places(content, &sources));
        // The load has already warned about the simplest cases.
        let warned: BTreeSet<_> =
            problems.iter().map(|problem| (&problem.file, &problem.location)).collect();
        found.retain(|problem| !warned.contains(&(&problem.file, &problem.location)));
        problems.extend(found);
        problems.extend(unused::files(files, content));
        #[cfg(feature = "client")]
        problems.extend(glyphs::missing(content, &sources));
        Problem::sort_and_merge(&mut problems);
    }
    Loaded { content, problems }
}
