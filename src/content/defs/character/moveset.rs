//! A character holding one weapon: the figure that they make and every move that they have.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use super::reactions::Reactions;
use super::{CharacterData, Clips, Motion, Rig};
use crate::content::context::{Library, Show};
use crate::content::data::Name;
use crate::content::input::{Pattern, Rank};
use crate::content::moves::{Move, MoveData, When, Workshop};
use crate::content::weapon::{Missile, Spread, WeaponData};
use crate::content::{Id, Table};

#[derive(Debug)]
pub enum Weapon {}

pub struct Moveset {
    pub weapon: Option<Id<Weapon>>,
    /// The weapon's name as players read it.
    pub title: String,
    pub rig: Rig,
    /// Played on the upper body whenever no move is.
    pub carry: Option<Arc<Motion>>,
    pub moves: Table<Move>,
    /// Every input of every move, in the order in which they are tried.
    pub inputs: Vec<(Pattern, Id<Move>)>,
    pub reactions: Reactions,
    pub scenery: Show,
    pub missile: Option<Missile>,
    /// It is aimed over the shoulder, with a reticle.
    pub has_sights: bool,
    pub spread: Spread,
    pub firing_walk_speed: f32,
}

impl Moveset {
    /// The first move that leaps and does not strike.
    pub fn jump(&self) -> Option<(Id<Move>, &Move)> {
        let leaps = |own: &Move| own.timeline.entries.iter().any(|entry| entry.leap > Some(0.0));
        self.moves
            .iter()
            .find(|(_, own)| own.when == When::Ground && leaps(own) && !own.is_attack())
    }

    pub(super) fn compile(
        library: &mut Library,
        character: &CharacterData,
        (rig, clips): (&Rig, &mut Clips),
        weapon: Option<Id<Weapon>>,
        (held, all_moves): (&WeaponData, &BTreeSet<&str>),
    ) -> Option<Self> {
        let mut rig = rig.clone();
        held.arm(library, &mut rig)?;
        let carry = held.carry.as_ref().and_then(|name| {
            if rig.upper_body.is_none() {
                let remedy = "name the joint where it starts in the character's `upper_body`";
                library
                    .loader
                    .error(name.span(), format!("`carry` plays on the upper body; {remedy}"));
            }
            clips.find(library, name)
        });
        let written = written_moves(character, held);
        let moves = compile_moves(library, character, (&rig, clips), (held, &written), all_moves)?;
        let inputs = ordered_inputs(&moves);
        super::lints::check(&mut library.loader, character, &moves, &inputs);
        let names = &library.loader.names;
        let zones: Vec<&str> = character.zones.names().collect();
        let reactions =
            Reactions::new(&zones, |name| names.find(name).filter(|&id| moves.get(id).is_some()));
        let name = weapon.map_or("", |weapon| names.text(weapon));
        Some(Self {
            weapon,
            title: held.title.as_deref().unwrap_or(name).into(),
            rig,
            carry,
            inputs,
            moves,
            reactions,
            scenery: held.scenery.resolve(library),
            missile: held.missile(library),
            has_sights: held.sights,
            spread: held.spread,
            firing_walk_speed: held.firing_walk_speed.map_or(1.0, |share| share.0),
        })
    }
}

/// The weapon's, then those of the character that it does not replace.
fn written_moves<'a>(
    character: &'a CharacterData,
    held: &'a WeaponData,
) -> Vec<&'a (Name, MoveData)> {
    let replaced: HashSet<&str> = held.moves.names().collect();
    let kept = character.moves.0.iter().filter(|(name, _)| !replaced.contains(&**name.get_ref()));
    held.moves.0.iter().chain(kept).collect()
}

fn compile_moves(
    library: &mut Library,
    character: &CharacterData,
    (rig, clips): (&Rig, &mut Clips),
    (held, written): (&WeaponData, &[&(Name, MoveData)]),
    all_moves: &BTreeSet<&str>,
) -> Option<Table<Move>> {
    let damage = held.damage(library);
    let tracers = held.tracers.0.iter().chain(&character.tracers.0);
    let tracers = tracers
        .map(|(name, data)| (name.get_ref().as_str(), data.compile(library, &rig.figure, damage)));
    let mut workshop = Workshop {
        tracers: tracers.collect(),
        main_tracer: held.main_tracer(library, &rig.figure),
        moves: written.iter().map(|(name, _)| name.get_ref().as_str()).collect(),
        groups: written.iter().filter_map(|(_, data)| data.group.as_deref()).collect(),
        all_moves,
        rehit: held.rehit,
        aim: held.aim,
        fps: character.fps.map_or(super::DEFAULT_FPS, |fps| fps.0),
        library,
        rig,
        clips,
    };
    let mut moves = Table::default();
    for (name, data) in written {
        if let Some(compiled) = data.compile(name, &mut workshop) {
            moves.insert(workshop.library.loader.names.intern(name.get_ref()), compiled);
        }
    }
    for action in endless_moves(&moves) {
        let span = workshop.library.loader.locate(action.span.clone(), &["then"]);
        workshop.error(span, "`then` leads back to this move, so it would never end; remove one");
    }
    (moves.len() == written.len()).then_some(moves)
}

/// The moves that lie on a cycle of `then`.
fn endless_moves(moves: &Table<Move>) -> Vec<&Move> {
    let sequels = |start| std::iter::successors(Some(start), |&id| moves.get(id)?.then);
    let (mut reached_from, mut endless) = (HashMap::new(), Vec::new());
    for (start, _) in moves.iter() {
        for id in sequels(start) {
            if let Some(&earlier) = reached_from.get(&id) {
                if earlier == start {
                    let rest = sequels(id).skip(1).take_while(|&next| next != id);
                    endless.extend(rest.chain([id]).filter_map(|id| moves.get(id)));
                }
                break;
            }
            reached_from.insert(id, start);
        }
    }
    endless
}

/// The longest charge, then combos as they are listed; then ripostes, and presses from the most particular to the least.
fn ordered_inputs(moves: &Table<Move>) -> Vec<(Pattern, Id<Move>)> {
    let mut inputs: Vec<_> = moves
        .iter()
        .flat_map(|(id, own)| own.inputs.iter().map(move |input| (input.clone(), id, own.when)))
        .collect();
    inputs.sort_by_key(|(input, _, when)| {
        let buttons = if input.rank == Rank::Combo { 0 } else { input.last_buttons().count() };
        (input.rank, *when != When::Riposte, Reverse((input.wait(), buttons)))
    });
    inputs.into_iter().map(|(input, id, _)| (input, id)).collect()
}
