//! What a player's character can do, and which weapons and skills that takes.

use std::collections::{HashMap, HashSet};

use crate::content::level::{Ability, PlayerAction};
use crate::content::moves::{Entry, Move};
use crate::content::{Character, Id};

/// The weapon and the skill that must be unlocked for one way of doing something.
pub type Requirement = [Option<Id<Ability>>; 2];

#[derive(Default)]
pub struct Repertoire {
    /// Its weapons, and the skills that its moves cast.
    pub abilities: HashSet<Id<Ability>>,
    pub moves: HashMap<Id<Move>, HashSet<Requirement>>,
    /// Only the deeds that take a particular kind of move. The set is empty if it has none.
    pub deeds: Vec<(PlayerAction, HashSet<Requirement>)>,
}

impl Repertoire {
    pub fn of(character: &Character) -> Self {
        let deeds = [
            PlayerAction::Parry,
            PlayerAction::Block,
            PlayerAction::Cast,
            PlayerAction::Combo,
            PlayerAction::SwitchWeapon,
        ];
        let mut repertoire =
            Self { deeds: deeds.map(|deed| (deed, HashSet::new())).into(), ..Self::default() };
        let weapons: Vec<Id<Ability>> =
            character.movesets().filter_map(|moveset| Some(moveset.weapon?.cast())).collect();
        repertoire.abilities.extend(&weapons);
        for moveset in character.movesets() {
            for (id, action) in moveset.moves.iter() {
                let skill = action.skill.as_ref().map(|skill| skill.id.cast());
                let requirement = [moveset.weapon.map(Id::cast), skill];
                repertoire.abilities.extend(skill);
                repertoire.moves.entry(id).or_default().insert(requirement);
                for (deed, ways) in &mut repertoire.deeds {
                    match deed {
                        _ if !performs(action, *deed) => {}
                        PlayerAction::SwitchWeapon => {
                            let others = weapons.iter().map(|&weapon| Some(weapon));
                            let others = others.filter(|&other| other != requirement[0]);
                            ways.extend(others.map(|other| [requirement[0], other]));
                        }
                        _ => _ = ways.insert(requirement),
                    }
                }
            }
        }
        repertoire
    }
}

fn performs(action: &Move, deed: PlayerAction) -> bool {
    let has = |test: fn(&Entry) -> bool| action.timeline.entries.iter().any(test);
    let chained = action.chain.iter().map(|(input, _)| input);
    match deed {
        PlayerAction::Parry => has(|entry| entry.parry),
        PlayerAction::Block => has(|entry| entry.guard || entry.parry),
        PlayerAction::Cast => action.skill.is_some(),
        PlayerAction::Combo => {
            action.inputs.iter().chain(chained).any(|input| action.is_combo(input.rank))
        }
        PlayerAction::SwitchWeapon => action.switches_weapon(),
        _ => true,
    }
}
