//! `quillon check`: loads everything and reports every problem.

use serde_json::json;

use super::{load_afresh, print, report};
use crate::content::{Files, Loaded, Problem};

#[derive(clap::Args)]
pub struct Arguments {
    /// Print the problems as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(files: &Files, arguments: Arguments) -> Result<(), String> {
    let Loaded { content, problems } = load_afresh(files);
    if arguments.json {
        print(json!({ "ok": content.is_some(), "problems": problems }));
        return content.map(drop).ok_or_else(|| refusal(&problems));
    }
    report(&problems);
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

pub fn refusal(problems: &[Problem]) -> String {
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    format!("the game does not load: {}", count(errors, "error"))
}

fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}
