//! A moveset: the rig and the moves of a character that is holding one weapon.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::data::{CharacterData, DEFAULT_FPS};
use super::lints;
use super::reactions::Reactions;
use crate::content::context::{Feedback, LoadContext};
use crate::content::data::Name;
use crate::content::defs::rig::{Clips, Motion, Rig};
use crate::content::input::{InputPattern, InputPriority};
use crate::content::moves::{Move, MoveCompiler, MoveData, MoveRequirement};
use crate::content::rulebook::{RuleSet, Scope};
use crate::content::weapon::{ShotKind, Spread, Weapon, WeaponData};
use crate::content::{Id, Skill, Table};

pub struct Moveset {
    pub weapon: Option<Id<Weapon>>,
    /// The weapon's name as shown to players.
    pub title: String,
    pub rig: Rig,
    /// Plays on the upper body whenever no move is playing.
    pub carry: Option<Arc<Motion>>,
    pub moves: Table<Move>,
    /// Every input of every move, in the order in which they are tried.
    pub inputs: Vec<(InputPattern, Id<Move>)>,
    pub reactions: Reactions,
    /// The rules of its moves, and then those of its weapon.
    pub rules: RuleSet,
    /// The moves that are [conditional](Move::is_conditional).
    pub conditional: Vec<Id<Move>>,
    /// Whether any move has a conditional entry on its first frame.
    pub has_conditional_opening: bool,
    pub scenery: Feedback,
    pub shot_kind: Option<ShotKind>,
    /// Whether the weapon is aimed over the shoulder, with a reticle.
    pub has_sights: bool,
    pub spread: Spread,
    pub firing_walk_speed: f32,
}

impl Moveset {
    /// The first ground move that leaps and is not an attack.
    pub fn jump(&self) -> Option<(Id<Move>, &Move)> {
        let leaps =
            |action: &Move| action.timeline.entries.iter().any(|entry| entry.leap > Some(0.0));
        self.moves.iter().find(|(_, action)| {
            action.when == MoveRequirement::Ground && leaps(action) && !action.is_attack()
        })
    }
}

/// The weapon of one moveset. An unarmed character has no `id`, and default `data`.
#[derive(Clone, Copy)]
pub(super) struct HeldWeapon<'a> {
    pub id: Option<Id<Weapon>>,
    pub data: &'a WeaponData,
}

/// The inputs that all the movesets of one character share.
pub(super) struct MovesetCompiler<'a> {
    pub character: &'a CharacterData,
    pub unarmed_rig: &'a Rig,
    pub clips: &'a mut Clips,
    pub skills: &'a Table<Arc<Skill>>,
    /// The names of the moves that the character has with any weapon.
    pub all_moves: &'a BTreeSet<&'a str>,
}

impl MovesetCompiler<'_> {
    pub fn compile(&mut self, context: &mut LoadContext, held: HeldWeapon) -> Option<Moveset> {
        let (character, weapon) = (self.character, held.data);
        let mut rig = self.unarmed_rig.clone();
        weapon.attach_to(context, &mut rig)?;
        let carry = weapon.carry.as_ref().and_then(|name| {
            if rig.upper_body.is_none() {
                let fix = "name the joint where it starts in the character's `upper_body`";
                let message = format!("`carry` plays on the upper body; {fix}");
                context.loader.error(name.span(), message);
            }
            self.clips.find(context, name)
        });
        let moves = self.compile_moves(context, &rig, weapon)?;
        let inputs = ordered_inputs(&moves);
        lints::check(&mut context.loader, &context.rulebook.switched, character, &moves, &inputs);
        let mut rules = RuleSet::default();
        moves.iter().for_each(|(_, action)| rules.extend(action.rules.clone()));
        rules.extend(context.rule_set(&weapon.rules, Scope::Fighter));
        let conditional: Vec<_> =
            moves.iter().filter(|(_, action)| action.is_conditional()).map(|(id, _)| id).collect();
        context.rulebook.needs.conditional_moves |= !conditional.is_empty();
        let mut entries = moves.iter().flat_map(|(_, action)| &action.timeline.entries);
        let has_conditional_opening =
            entries.any(|entry| entry.from == 0 && entry.condition.is_some());
        drop(entries);
        let names = &context.loader.names;
        let zones: Vec<&str> = character.zones.names().collect();
        let reactions =
            Reactions::new(&zones, |name| names.find(name).filter(|&id| moves.get(id).is_some()));
        let name = held.id.map_or("", |id| names.text(id));
        Some(Moveset {
            weapon: held.id,
            title: weapon.title.as_deref().unwrap_or(name).into(),
            rig,
            carry,
            inputs,
            moves,
            reactions,
            rules,
            conditional,
            has_conditional_opening,
            scenery: weapon.scenery.resolve(context),
            shot_kind: weapon.shot_kind(context),
            has_sights: weapon.sights,
            spread: weapon.spread,
            firing_walk_speed: weapon.firing_walk_speed.map_or(1.0, |multiplier| multiplier.0),
        })
    }

    fn compile_moves(
        &mut self,
        context: &mut LoadContext,
        rig: &Rig,
        weapon: &WeaponData,
    ) -> Option<Table<Move>> {
        let move_data = merged_moves(self.character, weapon);
        let damage = weapon.damage(context);
        let tracers = weapon.tracers.0.iter().chain(&self.character.tracers.0);
        let tracers = tracers.map(|(name, data)| {
            (name.get_ref().as_str(), data.compile(context, &rig.hierarchy, damage))
        });
        let mut compiler = MoveCompiler {
            tracers: tracers.collect(),
            main_tracer: weapon.main_tracer(context, &rig.hierarchy),
            moves: move_data.iter().map(|(name, _)| name.get_ref().as_str()).collect(),
            groups: move_data.iter().filter_map(|(_, data)| data.group.as_deref()).collect(),
            all_moves: self.all_moves,
            rehit: weapon.rehit,
            aim: weapon.aim,
            fps: self.character.fps.map_or(DEFAULT_FPS, |fps| fps.0),
            scale: self.character.scale(),
            context,
            skills: self.skills,
            rig,
            clips: self.clips,
        };
        let mut moves = Table::default();
        for (name, data) in &move_data {
            if let Some(compiled) = data.compile(name, &mut compiler) {
                moves.insert(compiler.context.loader.names.intern(name.get_ref()), compiled);
            }
        }
        for action in endless_moves(&moves) {
            let span = compiler.context.loader.locate(action.span.clone(), &["then"]);
            let message = "`then` leads back to this move, so it would never end; remove one";
            compiler.error(span, message);
        }
        (moves.len() == move_data.len()).then_some(moves)
    }
}

/// The weapon's moves, followed by the character's moves that the weapon does not replace.
fn merged_moves<'a>(
    character: &'a CharacterData,
    weapon: &'a WeaponData,
) -> Vec<&'a (Name, MoveData)> {
    let replaced: HashSet<&str> = weapon.moves.names().collect();
    let kept = character.moves.0.iter().filter(|(name, _)| !replaced.contains(&**name.get_ref()));
    weapon.moves.0.iter().chain(kept).collect()
}

/// The moves that are part of a cycle of `then` keys.
fn endless_moves(moves: &Table<Move>) -> Vec<&Move> {
    let successors = |start| std::iter::successors(Some(start), |&id| moves.get(id)?.then);
    let (mut reached_from, mut endless) = (HashMap::new(), Vec::new());
    for (start, _) in moves.iter() {
        for id in successors(start) {
            if let Some(&earlier) = reached_from.get(&id) {
                if earlier == start {
                    let rest = successors(id).skip(1).take_while(|&next| next != id);
                    endless.extend(rest.chain([id]).filter_map(|id| moves.get(id)));
                }
                break;
            }
            reached_from.insert(id, start);
        }
    }
    endless
}

/// Sorts inputs into matching order: the longest charge first, then combos in file order, then
/// paired moves, then ripostes, and then presses from the most specific to the least.
fn ordered_inputs(moves: &Table<Move>) -> Vec<(InputPattern, Id<Move>)> {
    let mut inputs: Vec<_> = moves
        .iter()
        .flat_map(|(id, action)| action.inputs.iter().map(move |input| (input.clone(), id, action)))
        .collect();
    inputs.sort_by_key(|(input, _, action)| {
        let buttons =
            if input.priority == InputPriority::Combo { 0 } else { input.last_buttons().count() };
        let rank = (!action.needs_opening(), action.pair.is_none());
        (input.priority, rank, Reverse((input.hold_ticks(), buttons)))
    });
    inputs.into_iter().map(|(input, id, _)| (input, id)).collect()
}
