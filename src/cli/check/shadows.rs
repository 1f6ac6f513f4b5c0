//! Plays each combo through the game's own matcher, to find those that another takes the place of.

use crate::anim::time::ticks;
use crate::content::character::Stance;
use crate::content::input::{Pattern, Rank};
use crate::content::moves::{Move, When};
use crate::content::{Content, Id, Problem};
use crate::sim::History;

type Input = (Pattern, Id<Move>);

pub fn combos(content: &Content) -> Vec<Problem> {
    let stances = content.characters.iter().flat_map(|(_, character)| character.stances());
    let shadowed = |stance: &Stance, input: &Input| {
        let message = shadow(content, stance, input)?;
        Some(Problem::warning_at(&stance.moves.get(input.1)?.place, message))
    };
    let mut problems = Vec::new();
    for stance in stances {
        let combos = stance.inputs.iter().filter(|(input, _)| input.rank == Rank::Combo);
        problems.extend(combos.filter_map(|input| shadowed(stance, input)));
    }
    problems
}

fn shadow(content: &Content, stance: &Stance, (own, id): &Input) -> Option<String> {
    let is_sequence = |input: &Pattern| {
        input.rank == Rank::Combo
            || input.rank == Rank::DoubleTap && content.bindings.double_tap_dodge
    };
    let when = |id| stance.moves.get(id).map(|own| own.when);
    let (mut history, mut now, mut breaker) = (History::default(), 0, None);
    for (held, duration) in own.performance() {
        let is_change = history.record(held, now, content.rules.input_history as usize);
        now += duration;
        let timeout = ticks(content.rules.step_timeout.0);
        let fits = |(input, _): &&Input| {
            is_change && is_sequence(input) && history.matches(input, timeout)
        };
        let matched: Vec<&Input> = stance.inputs.iter().filter(fits).collect();
        if let Some(place) = matched.iter().position(|(_, other)| other == id) {
            let is_rival =
                |(_, other): &&&Input| [when(*id), Some(When::Anywhere)].contains(&when(*other));
            let (input, other) = matched[..place].iter().find(is_rival)?;
            let (other, text) = (content.name(*other), &input.text);
            return Some(format!(
                "\"{}\" also plays `{other}` (\"{text}\"), which is tried first and shadows it; list this move before that one, or change an input",
                own.text
            ));
        }
        if let Some(&first) = matched.first() {
            breaker = breaker.or(Some(first));
            history.empty();
        }
    }
    let (input, other) = breaker?;
    Some(format!(
        "\"{}\" is shadowed by `{}` (\"{}\"), which matches part of the way through and uses up those presses; change an input",
        own.text,
        content.name(*other),
        input.text
    ))
}
