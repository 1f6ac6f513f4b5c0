//! `quillon check`: loads everything and reports every problem.

mod combo_index;
#[cfg(feature = "client")]
mod glyphs;
#[cfg(test)]
mod language_tests;
#[cfg(test)]
mod navigation_tests;
mod shadowed_combos;
#[cfg(test)]
mod tests;
mod unused;

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::json;

use super::{count, print};
use crate::content::lints::navigation::unreachable_places;
use crate::content::lints::unreachable_moves;
use crate::content::{
    AssetCache, Content, Files, Loaded, Names, Problem, source_texts, texts_to_translate,
};
use crate::session::launch::load_failure;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the problems as JSON
    #[arg(long)]
    json: bool,
}

struct Checked {
    content: Option<Content>,
    problems: Vec<Problem>,
    languages: Vec<LanguageProgress>,
}

/// A game may ship with a language that is not finished, so this is a count and not a warning.
#[derive(Serialize)]
struct LanguageProgress {
    name: String,
    texts: usize,
    missing: usize,
}

pub fn run(files: &Files, arguments: Arguments) -> Result<(), String> {
    let Checked { content, problems, languages } = load_and_check(files);
    if arguments.json {
        print(json!({ "ok": content.is_some(), "problems": problems, "languages": languages }));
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
    for LanguageProgress { name, texts, missing } in languages {
        print(match missing {
            0 => format!("`{name}` translates all {texts} texts"),
            _ => format!(
                "`{name}` lacks {missing} of {texts} texts; `quillon language {name}` lists them in its file"
            ),
        });
    }
    Ok(())
}

/// Loads the game, and adds the warnings that are too slow or too strict for a normal load.
fn load_and_check(files: &Files) -> Checked {
    let (Loaded { content, mut problems }, sources) =
        Content::load_with_sources(files, Names::default(), &mut AssetCache::verifying());
    let mut languages = Vec::new();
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
        let texts = source_texts(content, &sources);
        #[cfg(feature = "client")]
        problems.extend(glyphs::missing(content, &sources, &texts));
        let needed = texts_to_translate(&texts);
        languages.extend(content.languages.translated.iter().map(|language| LanguageProgress {
            name: language.name.clone(),
            texts: needed.len(),
            missing: language.lacks(&needed).len(),
        }));
        Problem::sort_and_merge(&mut problems);
    }
    Checked { content, problems, languages }
}
