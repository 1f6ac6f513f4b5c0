//! Finds the moves that nothing in a game's files can start.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::content::character::reaction_names;
use crate::content::data::SourceMap;
use crate::content::data::suggestion::misspelling_of;
use crate::content::moves::Move;
use crate::content::rulebook::NameKind;
use crate::content::scenario::InputAction;
use crate::content::{Character, Content, Id, Problem};

#[derive(Clone)]
enum Reachability {
    Reachable,
    /// The move's name looks like a typo of this reaction's name.
    Misspelt(String),
    Unreachable,
}

/// Warns about moves that never play and whose names look like a typo of a reaction's name.
pub(super) fn misspelt_reactions(content: &Content, sources: &SourceMap) -> Vec<Problem> {
    let warn = |(id, action, status): (Id<Move>, &Move, Reachability)| {
        let Reachability::Misspelt(meant) = status else { return None };
        let message = format!(
            "nothing starts `{}`, but the game looks for a move named `{meant}`; rename it if that was meant",
            content.name(id)
        );
        Some(sources.warning(action.span.clone(), message))
    };
    statuses(content, sources).filter_map(warn).collect()
}

/// Warns about the other moves that never play. A normal load does not report them, because a Rust
/// system can start any move.
pub fn unreachable_moves(content: &Content, sources: &SourceMap) -> Vec<Problem> {
    let warn = |(id, action, status): (Id<Move>, &Move, Reachability)| {
        let name = content.name(id);
        let fix = match name.split('_').any(|word| word == "pain") {
            true => {
                "name a reaction after one of the character's zones, as in `pain_ZONE`, or after a side, as in `pain_from_left`"
            }
            false => "give it an `input`, name it in a `chain`, a `then` or `[ai]`, or remove it",
        };
        matches!(status, Reachability::Unreachable).then(|| {
            sources.warning(action.span.clone(), format!("nothing can start `{name}`; {fix}"))
        })
    };
    statuses(content, sources).filter_map(warn).collect()
}

/// The reachability of each move in the files. A move in a shared file is reachable if any
/// character that has it can start it.
fn statuses<'a>(
    content: &'a Content,
    sources: &SourceMap,
) -> impl Iterator<Item = (Id<Move>, &'a Move, Reachability)> + use<'a> {
    let scenarios = content.scenarios.0.iter().filter_map(|listed| listed.scenario.as_ref().ok());
    let levels = content.levels.iter().map(|(_, level)| level);
    let levels = levels.chain(scenarios.clone().map(|scenario| &scenario.level));
    let mut entrances: HashMap<Id<Character>, Vec<Id<Move>>> = HashMap::new();
    for group in levels.flat_map(|level| level.spawn_groups()) {
        let points = group.patrol.iter().flat_map(|patrol| &patrol.points);
        let moves = points.filter_map(|point| point.action).chain(group.enters);
        entrances.entry(group.character).or_default().extend(moves);
    }
    let requested =
        scenarios.flat_map(|scenario| &scenario.inputs).filter_map(|cue| match cue.action {
            Some(InputAction::RequestMove(action)) => Some(action),
            _ => None,
        });
    let requested: HashSet<Id<Move>> =
        requested.chain(content.rulebook.acted_on(NameKind::Move)).collect();

    let mut by_origin = BTreeMap::new();
    for (id, character) in content.characters.iter() {
        let reactions = reaction_names(character.zones.iter().map(|zone| content.name(zone.name)));
        let moves = character.movesets().flat_map(|moveset| moveset.moves.iter());
        let mut reached = HashSet::new();
        let started = moves.clone().filter(|(id, action)| {
            // A victim's move only says that the character can be seized.
            !action.inputs.is_empty()
                || action.held_at.is_some()
                || requested.contains(id)
                || reactions.contains(content.name(*id))
        });
        let started = started.map(|(id, _)| id).chain(character.behaviour.moves());
        mark_reachable(
            character,
            started.chain(entrances.remove(&id).unwrap_or_default()),
            &mut reached,
        );

        let unreached = moves.clone().map(|(id, _)| id).filter(|id| !reached.contains(id));
        let misspelt = unreached.filter_map(|id| {
            Some((id, misspelling_of(content.name(id), reactions.iter().map(String::as_str))?))
        });
        let misspelt: HashMap<Id<Move>, &str> = misspelt.collect();
        // Fixing those names will also make their follow-ups reachable.
        mark_reachable(character, misspelt.keys().copied(), &mut reached);

        for (id, action) in moves {
            let status = match misspelt.get(&id) {
                Some(meant) => Reachability::Misspelt((*meant).into()),
                None if reached.contains(&id) => Reachability::Reachable,
                None => Reachability::Unreachable,
            };
            let origin = sources.origin(&action.span);
            let (_, _, known) =
                by_origin.entry(origin).or_insert((id, action, Reachability::Unreachable));
            if matches!(status, Reachability::Reachable)
                || matches!(known, Reachability::Unreachable)
            {
                *known = status;
            }
        }
    }
    by_origin.into_values().collect::<Vec<_>>().into_iter()
}

/// Adds `started` to `reached`, along with every move that can follow one of them.
fn mark_reachable(
    character: &Character,
    started: impl Iterator<Item = Id<Move>>,
    reached: &mut HashSet<Id<Move>>,
) {
    let mut pending: Vec<Id<Move>> = started.collect();
    while let Some(id) = pending.pop() {
        if !reached.insert(id) {
            continue;
        }
        for action in character.movesets().filter_map(|moveset| moveset.moves.get(id)) {
            let sections = action.skill.iter().flat_map(|skill| &skill.sections);
            pending.extend(sections.filter_map(|section| section.action));
            pending.extend(action.chain.iter().map(|(_, next)| *next).chain(action.then));
        }
    }
}
