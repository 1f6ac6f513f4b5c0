//! Finds combos that can never trigger because another input matches first, by playing each one
//! through the game's matcher.

use std::collections::HashMap;

use super::combo_index::ComboIndex;
use crate::content::character::Moveset;
use crate::content::input::{InputPattern, InputPriority};
use crate::content::moves::{Move, MoveRequirement};
use crate::content::{Content, Id, Problem, SourceMap};
use crate::math::time::ticks;
use crate::sim::InputHistory;

/// Selects among the inputs that match.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum InputFilter {
    Any,
    Starts(Id<Move>),
    When(MoveRequirement),
}

/// The inputs of one moveset that consume the presses that they match.
struct ComboSet<'a> {
    content: &'a Content,
    moveset: &'a Moveset,
    index: ComboIndex,
    /// For each node and filter, the index of the first of the moveset's inputs that ends there.
    first: HashMap<(usize, InputFilter), usize>,
}

pub fn combos(content: &Content, sources: &SourceMap) -> Vec<Problem> {
    let mut problems = Vec::new();
    for moveset in content.characters.iter().flat_map(|(_, character)| character.movesets()) {
        let mut combo_set = ComboSet::new(content, moveset);
        for (input, id) in
            moveset.inputs.iter().filter(|(input, _)| input.priority == InputPriority::Combo)
        {
            if let Some(action) = moveset.moves.get(*id)
                && let Some(message) = combo_set.find_shadowing(input, *id, action.when)
            {
                let span = sources.outline.locate(action.span.clone(), &["input", "double_tap"]);
                problems.push(sources.warning(span, message));
            }
        }
    }
    problems
}

impl<'a> ComboSet<'a> {
    fn new(content: &'a Content, moveset: &'a Moveset) -> Self {
        let (mut index, mut first) = (ComboIndex::new(), HashMap::new());
        for (position, (input, id)) in moveset.inputs.iter().enumerate() {
            let is_sequence = input.priority == InputPriority::Combo
                || input.priority == InputPriority::DoubleTap && content.bindings.double_tap_dodge;
            let Some(action) = moveset.moves.get(*id).filter(|_| is_sequence) else { continue };
            for stages in [&input.stages, &input.merged_stages]
                .into_iter()
                .filter(|stages| !stages.is_empty())
            {
                let node = index.insert(stages);
                for filter in
                    [InputFilter::Any, InputFilter::Starts(*id), InputFilter::When(action.when)]
                {
                    first.entry((node, filter)).or_insert(position);
                }
            }
        }
        Self { content, moveset, index, first }
    }

    fn find_shadowing(
        &mut self,
        combo: &InputPattern,
        id: Id<Move>,
        when: MoveRequirement,
    ) -> Option<String> {
        let (content, inputs) = (self.content, &self.moveset.inputs);
        let name = content.name(id);
        let (mut history, mut now, mut interrupter) = (InputHistory::default(), 0, None);
        for (held, duration) in combo.ideal_inputs() {
            let is_change = history.record(held, now, content.rules.input_history as usize);
            now += duration;
            if !is_change {
                continue;
            }
            let matched = self.index.matches(&history, ticks(content.rules.step_timeout.0));
            let first = |filter| {
                matched.iter().filter_map(|&node| self.first.get(&(node, filter))).min().copied()
            };
            if let Some(position) = first(InputFilter::Starts(id)) {
                let rivals =
                    [when, MoveRequirement::Anywhere].map(|when| first(InputFilter::When(when)));
                let rival = rivals.into_iter().flatten().min().filter(|&rival| rival < position)?;
                let (input, other) = &inputs[rival];
                return Some(format!(
                    "\"{}\" of `moves.{name}` also plays `{}` (\"{}\"), which is tried first and shadows it; list this move before that one, or change an input",
                    combo.text,
                    content.name(*other),
                    input.text
                ));
            }
            if let Some(position) = first(InputFilter::Any) {
                interrupter = interrupter.or(Some(position));
                history.clear_entries();
            }
        }
        let (input, other) = &inputs[interrupter?];
        Some(format!(
            "\"{}\" of `moves.{name}` is shadowed by `{}` (\"{}\"), which matches part of the way through and uses up those presses; change an input",
            combo.text,
            content.name(*other),
            input.text
        ))
    }
}
