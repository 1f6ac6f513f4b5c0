//! Finds misspelt factions. Any name creates a faction, so a typo shows only by its similarity to
//! another name.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::content::Problem;
use crate::content::data::suggestion::{differing_words, misspelling_of};
use crate::content::data::{OutlineNode, SourceMap};

const BUILT_IN: [&str; 4] = ["player", "enemy", "neutral", "hazard"];
/// Each name is compared with at most this many of the most common other names.
const MAX_COMPARED: usize = 64;

type Uses<'a> = BTreeMap<&'a str, Vec<Range<usize>>>;

pub fn check(sources: &SourceMap) -> Vec<Problem> {
    let outline = &sources.outline;
    let declared = outline.document("game").into_iter().flat_map(|game| game.strings("factions"));
    let declared: BTreeSet<&str> = declared.map(|(name, _)| name).collect();
    let mut uses = Uses::new();
    for (_, document) in outline.documents_in("levels").chain(outline.documents_in("scenarios")) {
        collect_uses(document, &mut uses);
    }
    let mut uses: Vec<_> = uses.into_iter().collect();
    uses.sort_by_key(|(_, spans)| (Reverse(spans.len()), spans.first().map(|span| span.start)));

    let mut accepted: Vec<&str> = declared.iter().copied().collect();
    let mut problems = Vec::new();
    for (name, spans) in uses {
        if BUILT_IN.contains(&name) || declared.contains(name) {
            continue;
        }
        // A game's own factions often rhyme, like `cats` and `rats`, so the first letters must
        // match.
        let initial = |name: &str| name.chars().next().map(|letter| letter.to_ascii_lowercase());
        let others = accepted.iter().take(MAX_COMPARED).copied();
        let others = others.filter(|other| initial(other) == initial(name));
        let candidates = BUILT_IN.into_iter().chain(others);
        let candidates = candidates.filter(|other| !are_numbered_alike(name, other));
        let plural = name.eq_ignore_ascii_case("enemies").then_some("enemy");
        match plural.or_else(|| misspelling_of(name, candidates)) {
            None => accepted.push(name),
            Some(meant) => {
                let message = format!(
                    "`{name}` is a separate faction from `{meant}`; did you mean `{meant}`? If not, list `{name}` in `factions` in game.toml"
                );
                problems.extend(spans.into_iter().map(|span| sources.warning(span, &message)));
            }
        }
    }
    problems
}

fn collect_uses<'a>(node: OutlineNode<'a>, uses: &mut Uses<'a>) {
    if let Some(name) = node.text().filter(|_| node.key() == "faction") {
        uses.entry(name).or_default().push(node.span());
    }
    node.children().for_each(|child| collect_uses(child, uses));
}

/// Whether two names differ only by a number or letter, like `enemy` and `enemy2`, `team_a` and
/// `team_b`, or `teamA` and `teamB`.
fn are_numbered_alike(a: &str, b: &str) -> bool {
    fn unnumbered(name: &str) -> &str {
        let is_number = |last: char| last.is_numeric() || last.is_uppercase();
        name.trim_end_matches(is_number).trim_end_matches(['_', '-', ' '])
    }
    let (a_words, b_words) = differing_words(a, b);
    let is_lettered = [a_words, b_words].iter().all(|word| word.chars().count() == 1);
    let is_numbered = unnumbered(a) == unnumbered(b) && a.ends_with(char::is_alphanumeric);
    !a.eq_ignore_ascii_case(b) && (is_lettered || is_numbered)
}
