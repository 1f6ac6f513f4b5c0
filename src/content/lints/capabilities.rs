//! What a player's character can do, and which weapons and skills each action needs.

use std::collections::{HashMap, HashSet};

use crate::content::level::{Ability, PlayerAction};
use crate::content::moves::{Move, TimelineEntry};
use crate::content::{Character, Id};

/// The weapon and the skill that must be unlocked for one way of doing something.
pub type Requirement = [Option<Id<Ability>>; 2];

#[derive(Default)]
pub struct PlayerCapabilities {
    /// Its weapons, and the skills that its moves cast.
    pub abilities: HashSet<Id<Ability>>,
    pub moves: HashMap<Id<Move>, HashSet<Requirement>>,
    /// The actions that need a particular kind of move. A set is empty if the character has no such
    /// move.
    pub actions: Vec<(PlayerAction, HashSet<Requirement>)>,
}

impl PlayerCapabilities {
    pub fn of(character: &Character) -> Self {
        let actions = [
            PlayerAction::Parry,
            PlayerAction::Block,
            PlayerAction::Cast,
            PlayerAction::Combo,
            PlayerAction::SwitchWeapon,
        ];
        let mut capabilities = Self {
            actions: actions.map(|player_action| (player_action, HashSet::new())).into(),
            ..Self::default()
        };
        let weapons: Vec<Id<Ability>> =
            character.movesets().filter_map(|moveset| Some(moveset.weapon?.cast())).collect();
        capabilities.abilities.extend(&weapons);
        for moveset in character.movesets() {
            for (id, action) in moveset.moves.iter() {
                let skill = action.skill.as_ref().map(|skill| skill.id.cast());
                let requirement = [moveset.weapon.map(Id::cast), skill];
                capabilities.abilities.extend(skill);
                capabilities.moves.entry(id).or_default().insert(requirement);
                for (player_action, requirements) in &mut capabilities.actions {
                    match player_action {
                        _ if !performs(action, *player_action) => {}
                        PlayerAction::SwitchWeapon => {
                            let others = weapons.iter().map(|&weapon| Some(weapon));
                            let others = others.filter(|&other| other != requirement[0]);
                            requirements.extend(others.map(|other| [requirement[0], other]));
                        }
                        _ => _ = requirements.insert(requirement),
                    }
                }
            }
        }
        capabilities
    }
}

fn performs(action: &Move, player_action: PlayerAction) -> bool {
    let has = |test: fn(&TimelineEntry) -> bool| action.timeline.entries.iter().any(test);
    let chained = action.chain.iter().map(|(input, _)| input);
    match player_action {
        PlayerAction::Parry => has(|entry| entry.parry),
        PlayerAction::Block => has(|entry| entry.guard || entry.parry),
        PlayerAction::Cast => action.skill.is_some(),
        PlayerAction::Combo => {
            action.inputs.iter().chain(chained).any(|input| action.is_combo(input.priority))
        }
        PlayerAction::SwitchWeapon => action.switches_weapon(),
        _ => true,
    }
}
