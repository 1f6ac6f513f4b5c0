//! Warnings that need the whole game: of what loads, but cannot work as its author meant.

mod factions;
mod levels;
mod player;
mod plot;
mod reachability;

use std::ops::Range;

use super::data::Sources;
use super::{Content, Problem};
pub use reachability::unreachable_moves;

/// Those that every load reports.
pub(super) fn check(content: &Content, sources: &Sources) -> Vec<Problem> {
    [
        factions::check(sources),
        levels::check(content, sources),
        reachability::misspelt_reactions(content, sources),
    ]
    .concat()
}

/// The warnings about one level.
struct LevelWarnings<'a> {
    sources: &'a Sources,
    name: &'a str,
    problems: &'a mut Vec<Problem>,
}

impl LevelWarnings<'_> {
    fn add(&mut self, span: Range<usize>, message: impl Into<String>) {
        let mut problem = self.sources.warning(span, message);
        if problem.file != format!("data/levels/{}.toml", self.name) {
            problem.users.push(format!("level `{}`", self.name));
        }
        self.problems.push(problem);
    }
}
