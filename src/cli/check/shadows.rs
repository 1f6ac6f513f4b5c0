//! Plays each combo through the game's own matcher, to find those that another takes the place of.

use std::collections::HashMap;

use super::combo_index::ComboIndex;
use crate::content::character::Moveset;
use crate::content::input::{Pattern, Rank};
use crate::content::moves::{Move, When};
use crate::content::{Content, Id, Problem, Sources};
use crate::math::time::ticks;
use crate::sim::InputHistory;

/// What an input is looked up by, among those that match.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Filter {
    Any,
    Starts(Id<Move>),
    When(When),
}

/// The inputs of one character and weapon that use up the presses that they match.
struct Sequences<'a> {
    content: &'a Content,
    moveset: &'a Moveset,
    index: ComboIndex,
    /// The position in the stance's inputs of the first that ends at a node and passes a filter.
    first: HashMap<(usize, Filter), usize>,
}

pub fn combos(content: &Content, sources: &Sources) -> Vec<Problem> {
    let mut problems = Vec::new();
    for moveset in content.characters.iter().flat_map(|(_, character)| character.movesets()) {
        let mut sequences = Sequences::new(content, moveset);
        for (input, id) in moveset.inputs.iter().filter(|(input, _)| input.rank == Rank::Combo) {
            if let Some(action) = moveset.moves.get(*id)
                && let Some(message) = sequences.shadow(input, *id, action.when)
            {
                let span = sources.outline.locate(action.span.clone(), &["input", "double_tap"]);
                problems.push(sources.warning(span, message));
            }
        }
    }
    problems
}

impl<'a> Sequences<'a> {
    fn new(content: &'a Content, moveset: &'a Moveset) -> Self {
        let (mut index, mut first) = (ComboIndex::new(), HashMap::new());
        for (position, (input, id)) in moveset.inputs.iter().enumerate() {
            let is_sequence = input.rank == Rank::Combo
                || input.rank == Rank::DoubleTap && content.bindings.double_tap_dodge;
            let Some(action) = moveset.moves.get(*id).filter(|_| is_sequence) else { continue };
            for stages in [&input.stages, &input.rushed].into_iter().filter(|it| !it.is_empty()) {
                let node = index.insert(stages);
                for filter in [Filter::Any, Filter::Starts(*id), Filter::When(action.when)] {
                    first.entry((node, filter)).or_insert(position);
                }
            }
        }
        Self { content, moveset, index, first }
    }

    fn shadow(&mut self, combo: &Pattern, id: Id<Move>, when: When) -> Option<String> {
        let (content, inputs) = (self.content, &self.moveset.inputs);
        let name = content.name(id);
        let (mut history, mut now, mut breaker) = (InputHistory::default(), 0, None);
        for (held, duration) in combo.performance() {
            let is_change = history.record(held, now, content.rules.input_history as usize);
            now += duration;
            if !is_change {
                continue;
            }
            let matched = self.index.matches(&history, ticks(content.rules.step_timeout.0));
            let first = |filter| {
                matched.iter().filter_map(|&node| self.first.get(&(node, filter))).min().copied()
            };
            if let Some(position) = first(Filter::Starts(id)) {
                let rivals = [when, When::Anywhere].map(|when| first(Filter::When(when)));
                let rival = rivals.into_iter().flatten().min().filter(|&rival| rival < position)?;
                let (input, other) = &inputs[rival];
                return Some(format!(
                    "\"{}\" of `moves.{name}` also plays `{}` (\"{}\"), which is tried first and shadows it; list this move before that one, or change an input",
                    combo.text,
                    content.name(*other),
                    input.text
                ));
            }
            if let Some(position) = first(Filter::Any) {
                breaker = breaker.or(Some(position));
                history.empty();
            }
        }
        let (input, other) = &inputs[breaker?];
        Some(format!(
            "\"{}\" of `moves.{name}` is shadowed by `{}` (\"{}\"), which matches part of the way through and uses up those presses; change an input",
            combo.text,
            content.name(*other),
            input.text
        ))
    }
}
