//! Warns of moves that load, but cannot do what their author meant.

use super::CharacterData;
use super::reactions::SITUATIONS;
use crate::content::data::Name;
use crate::content::input::Pattern;
use crate::content::moves::{Exit, Move};
use crate::content::{Id, Loader, Table};
use crate::math::FloatOps;

pub(super) fn check(
    loader: &mut Loader,
    character: &CharacterData,
    (names, moves): (&[&Name], &Table<Move>),
    inputs: &[(Pattern, Id<Move>)],
) {
    for (name, (id, own)) in names.iter().zip(moves.iter()) {
        let shadow = shadow_of(id, own, moves, inputs).map(|other| {
            format!(
                "`{}` has the same input and is tried first, so that input never starts this move",
                loader.names.text(other)
            )
        });
        let warnings = [
            shadow,
            uncast_skill(name.get_ref(), (id, own), moves),
            misspelt_reaction(name.get_ref(), own, names),
            idle_key(name.get_ref(), own, character),
        ];
        for warning in warnings.into_iter().flatten() {
            loader.warn(name.span(), warning);
        }
    }
}

/// An earlier move with one of the same inputs, which nothing ever keeps from starting.
fn shadow_of(
    id: Id<Move>,
    own: &Move,
    moves: &Table<Move>,
    inputs: &[(Pattern, Id<Move>)],
) -> Option<Id<Move>> {
    let mut earlier = inputs.iter().take_while(|(_, other)| *other != id);
    let shadows = |(input, other): &&(Pattern, Id<Move>)| {
        own.inputs.iter().any(|same| same.stages == input.stages)
            && moves.get(*other).is_some_and(|other| {
                other.when == own.when
                    && other.cost <= own.cost
                    && other.cooldown == 0
                    && other.skill.is_none()
            })
    };
    earlier.find(shadows).map(|(_, other)| *other)
}

fn uncast_skill(name: &str, (id, own): (Id<Move>, &Move), moves: &Table<Move>) -> Option<String> {
    let mut sections =
        moves.iter().flat_map(|(_, own)| &own.skill).flat_map(|skill| &skill.sections);
    let is_reaction = name.split('_').any(|word| word == "pain")
        || SITUATIONS.iter().any(|names| names.contains(&name));
    (own.skill.is_some() && (is_reaction || sections.any(|section| section.action == Some(id))))
        .then(|| "a reaction, or a section's `move`, casts no `skill`; let it lead to the cast with `then`".into())
}

fn misspelt_reaction(name: &str, own: &Move, names: &[&Name]) -> Option<String> {
    let is_missing = |reaction: &&str| names.iter().all(|name| name.get_ref() != reaction);
    let mut reactions = SITUATIONS.into_iter().flatten().copied().filter(is_missing);
    let meant = reactions.find(|reaction| {
        own.inputs.is_empty() && strsim::damerau_levenshtein(reaction, name) == 1
    })?;
    Some(format!("the game looks for a move named `{meant}`; is this it?"))
}

fn idle_key(name: &str, own: &Move, character: &CharacterData) -> Option<String> {
    let entries = &own.timeline.entries;
    let mut exits = entries.iter().flat_map(|entry| &entry.cancel).flat_map(|cancel| &cancel.into);
    let blows = entries.iter().flat_map(|entry| entry.strike.iter().chain(&entry.shoot));
    let mut damages = blows.flat_map(|blow| &blow.tracers).map(|tracer| tracer.damage);
    Some(if own.cost > character.stamina.max.0 {
        format!("this move costs more than the whole stamina of {}", character.stamina.max.0)
    } else if own.skill.as_ref().is_some_and(|skill| skill.mana > character.mana.max.0) {
        format!("its skill costs more than the whole mana of {}", character.mana.max.0)
    } else if own.held_input().is_none()
        && own.skill.as_ref().is_some_and(|skill| skill.upkeep.is_some())
    {
        "its skill has an `upkeep`, so it lasts as long as the move; give it a `hold` input".into()
    } else if !own.chain.is_empty()
        && !exits.any(|exit| matches!(exit, Exit::Chain | Exit::Any | Exit::Attack | Exit::Move(_)))
    {
        "its `chain` can only follow its very end; add a window with `cancel = [\"chain\"]`".into()
    } else if damages.any(|damage| damage.amount == 0.0 && damage.push == 0.0) {
        "this move strikes for no damage; give it, its tracer or its weapon an `amount`".into()
    } else if name == "death" && own.then.is_some() {
        "nothing follows death; remove `then`".into()
    } else if name.starts_with("high_pain_from_") {
        "a fighter is turned to face high pain, so this move never plays".into()
    } else if own.blend_in > own.timeline.seconds_between(0, own.duration()).at_least(0.5) {
        "`blend_in` is in seconds, and this one is longer than the move".into()
    } else {
        return None;
    })
}
