//! Warns about moves and keys that load, but cannot do what their author intended.

use std::collections::{HashMap, HashSet};

use super::CharacterData;
use super::modes::{ModeKind, Modes};
use super::reactions::REACTION_MOVE_NAMES;
use crate::content::input::InputPattern;
use crate::content::moves::{CancelTarget, Move};
use crate::content::weapon::Ability;
use crate::content::{Id, Loader, Names, Table};
use crate::math::FloatOps;

struct MoveWarning {
    /// The keys of the move that cause the problem.
    keys: &'static [&'static str],
    message: String,
}

pub(super) fn check(
    loader: &mut Loader,
    switched: &[Id<Ability>],
    character: &CharacterData,
    moves: &Table<Move>,
    inputs: &[(InputPattern, Id<Move>)],
) {
    let shadowed_by = find_shadowed_moves(moves, inputs, |id, action| {
        switched.iter().any(|&name| action.is_named_by(id, name))
    });
    let sections = moves.iter().flat_map(|(_, action)| &action.skill);
    let sections = sections.flat_map(|skill| &skill.sections);
    let section_moves: HashSet<Id<Move>> = sections.filter_map(|section| section.action).collect();
    for (id, action) in moves.iter() {
        let name = loader.names.text(id);
        let shadow = shadowed_by.get(&id).map(|&other| {
            let other = loader.names.text(other);
            let message = format!(
                "`{other}` has the same input and is tried first, so that input never starts this move; change one of the two"
            );
            MoveWarning { keys: &["input", "double_tap"], message }
        });
        let warnings = [
            shadow,
            check_skill_is_cast(name, action, section_moves.contains(&id)),
            check_ineffective_keys(name, action, character),
            check_grabs(action, moves, &loader.names),
        ];
        for MoveWarning { keys, message } in warnings.into_iter().flatten() {
            loader.warn(loader.locate(action.span.clone(), keys), message);
        }
    }
}

/// For a character that has `body.fixed`. It may well extend one that gets about, so what it had
/// before it was fixed is no mistake.
pub(super) fn check_fixed(loader: &mut Loader, name: &str, modes: &Modes, follows: bool) {
    let modes = ModeKind::ALL.into_iter().filter(|&kind| modes.has(kind));
    for keys in modes.map(|kind| ["modes", kind.name()]).chain(follows.then_some(["ai", "follow"]))
    {
        if !loader.inherits_before("characters", name, [&keys, &["body", "fixed"]]) {
            let key = keys.join(".");
            let message = format!(
                "a fixed body never moves, so `{key}` does nothing; remove it, or set `body.fixed = false`"
            );
            loader.warn_at_keys("characters", name, &keys, &message);
        }
    }
}

/// Maps each shadowed move to the move that shadows it: an earlier one with the same input, which
/// can always start when the later one could.
fn find_shadowed_moves(
    moves: &Table<Move>,
    inputs: &[(InputPattern, Id<Move>)],
    is_switched: impl Fn(Id<Move>, &Move) -> bool,
) -> HashMap<Id<Move>, Id<Move>> {
    // For each input and `when`, the cost and id of the cheapest move so far.
    let mut cheapest: HashMap<_, (f32, Id<Move>)> = HashMap::new();
    let mut shadowed_by = HashMap::new();
    for (input, id) in inputs {
        let Some(action) = moves.get(*id) else { continue };
        let key = (&input.stages[..], action.when);
        let rival = cheapest.get(&key).copied().filter(|&(cost, _)| cost <= action.cost);
        if let Some((_, other)) = rival.filter(|(_, other)| other != id) {
            shadowed_by.entry(*id).or_insert(other);
        } else if rival.is_none()
            && action.cooldown == 0
            && action.skill.is_none()
            && !action.is_conditional()
            && !is_switched(*id, action)
        {
            cheapest.insert(key, (action.cost, *id));
        }
    }
    shadowed_by
}

fn check_skill_is_cast(name: &str, action: &Move, is_section_move: bool) -> Option<MoveWarning> {
    let is_reaction = name.split('_').any(|word| word == "pain")
        || REACTION_MOVE_NAMES.iter().any(|names| names.contains(&name));
    let message = "a reaction, or a section's `move`, cannot cast a `skill`; use `then` to follow it with a move that does";
    (action.skill.is_some() && (is_reaction || is_section_move))
        .then(|| MoveWarning { keys: &["skill"], message: message.into() })
}

fn check_grabs(action: &Move, moves: &Table<Move>, names: &Names) -> Option<MoveWarning> {
    let entries = action.timeline.entries.iter();
    let strikes = entries.flat_map(|entry| entry.strike.iter().chain(&entry.shoot));
    let mut grabs =
        strikes.flat_map(|strike| &strike.tracers).filter_map(|tracer| tracer.damage.grab);
    let name =
        names.text(grabs.find(|&id| moves.get(id).is_none_or(|found| found.pair.is_none()))?);
    let message = format!(
        "its `grab` seizes nobody, because `{name}` is not a paired move of this fighter; give that move a `pair`"
    );
    Some(MoveWarning { keys: &["timeline"], message })
}

fn check_ineffective_keys(
    name: &str,
    action: &Move,
    character: &CharacterData,
) -> Option<MoveWarning> {
    let entries = &action.timeline.entries;
    let mut cancel_targets =
        entries.iter().flat_map(|entry| &entry.cancel).flat_map(|cancel| &cancel.into);
    let strikes = entries.iter().flat_map(|entry| entry.strike.iter().chain(&entry.shoot));
    let mut damages = strikes.flat_map(|strike| &strike.tracers).map(|tracer| tracer.damage);
    let (stamina, mana) = (character.stamina.max.0, character.mana.max.0);
    let (keys, message): (&[&str], String) = if action.cost > stamina {
        let fix = "lower `cost`, or raise `stamina.max`";
        (&["cost"], format!("this move costs more than the maximum stamina of {stamina}; {fix}"))
    } else if action.skill.as_ref().is_some_and(|skill| skill.mana > mana) {
        let fix = "lower its `mana`, or raise `mana.max`";
        (&["skill"], format!("its skill costs more than the maximum mana of {mana}; {fix}"))
    } else if action.held_input().is_none()
        && action.skill.as_ref().is_some_and(|skill| skill.upkeep.is_some())
    {
        let message =
            "its skill has an `upkeep`, so it lasts as long as the move; give it a `hold` input";
        (&["skill", "input"], message.into())
    } else if !action.chain.is_empty()
        && !cancel_targets.any(|target| {
            matches!(
                target,
                CancelTarget::Chain
                    | CancelTarget::Any
                    | CancelTarget::Attack
                    | CancelTarget::Move(_)
            )
        })
    {
        let message = "its `chain` can only start once this move has ended; add a window with `cancel = [\"chain\"]`";
        (&["chain", "timeline"], message.into())
    } else if damages
        .any(|damage| damage.amount == 0.0 && damage.push == 0.0 && damage.grab.is_none())
    {
        let message =
            "this move strikes for no damage; give it, its tracer or its weapon an `amount`";
        (&["timeline"], message.into())
    } else if name == "death" && action.then.is_some() {
        (&["then"], "nothing follows death; remove `then`".into())
    } else if name.starts_with("high_pain_from_") {
        let message = "a fighter is turned to face high pain, so this move never plays; name it `high_pain`, or remove it";
        (&[], message.into())
    } else if action.blend_in > action.timeline.seconds_between(0, action.duration()).at_least(0.5)
    {
        let message = "`blend_in` is in seconds, and this one is longer than the move; shorten it";
        (&["blend_in"], message.into())
    } else {
        return None;
    };
    Some(MoveWarning { keys, message })
}
