//! Lints that need the whole game. They warn about data that loads, but cannot work as its author
//! intended.

mod capabilities;
mod factions;
mod languages;
mod levels;
pub mod navigation;
mod plot;
mod reachability;

use super::data::SourceMap;
use super::{Content, Problem};
pub use reachability::unreachable_moves;

/// Runs the lints that every load reports.
pub(super) fn check(content: &Content, sources: &SourceMap) -> Vec<Problem> {
    [
        factions::check(sources),
        languages::check(content, sources),
        levels::check(content, sources),
        reachability::misspelt_reactions(content, sources),
    ]
    .concat()
}
