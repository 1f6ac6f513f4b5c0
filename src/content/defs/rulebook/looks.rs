//! Finds the parts and hooks that statuses name, among those of the game's characters.

use std::collections::BTreeSet;

use super::Status;
use crate::anim::{Anchor, RigHierarchy};
use crate::content::context::LoadContext;
use crate::content::data::Name;
use crate::content::{Character, Id, Table, unknown_name};

/// What statuses say of models. It waits here until the characters have loaded.
#[derive(Default)]
pub(super) struct StatusLooks {
    /// Each name in a `show` or a `hide`, and whether it is in `show`.
    pub parts: Vec<(Id<Status>, Name, bool)>,
    /// Each `hook`, and its `hanger`.
    pub hooks: Vec<(Name, Option<Name>)>,
}

pub(super) fn anchor(hook: &Name, hanger: Option<&Name>) -> Anchor {
    let hanger = hanger.map(|name| name.get_ref().clone());
    Anchor { hook: Some(hook.get_ref().clone()), hanger, ..Anchor::default() }
}

impl LoadContext<'_> {
    /// A name is a mistake only if no character has it, since any fighter may get any status.
    pub(super) fn apply_status_looks(&mut self, characters: &mut Table<Character>) {
        let StatusLooks { parts, hooks } = std::mem::take(&mut self.rulebook.looks);
        let mut missing = Vec::new();
        for (status, name, shows) in parts {
            let rigs = characters.values_mut().flat_map(Character::rigs_mut);
            if !rigs.fold(false, |has, rig| rig.switch_part(name.get_ref(), status, shows) | has) {
                missing.push(name);
            }
        }
        let movesets = || characters.iter().flat_map(|(_, character)| character.movesets());
        for name in missing {
            let known: BTreeSet<_> = movesets().flat_map(|it| it.rig.part_names()).collect();
            let message = unknown_name("hanger or node of any character", name.get_ref(), known);
            self.loader.error(name.span(), message);
        }
        let rigs: Vec<_> = movesets().map(|moveset| &moveset.rig.hierarchy).collect();
        for (hook, hanger) in hooks {
            let anchor = anchor(&hook, hanger.as_ref());
            if rigs.iter().all(|rig| anchor.find(rig).is_none()) {
                let (name, message) = missing_hook(&rigs, &hook, hanger.as_ref());
                self.loader.error(name.span(), message);
            }
        }
    }
}

/// The name that is at fault, and what to do about it.
fn missing_hook<'a>(
    rigs: &[&RigHierarchy],
    hook: &'a Name,
    hanger: Option<&'a Name>,
) -> (&'a Name, String) {
    let text = hook.get_ref();
    let piece = |rig: &RigHierarchy| match hanger {
        Some(name) => rig.find_hanger(name.get_ref()),
        None => Some(RigHierarchy::BODY),
    };
    if let Some(name) = hanger.filter(|_| rigs.iter().all(|rig| piece(rig).is_none())) {
        let all =
            rigs.iter().flat_map(|rig| (0..rig.piece_count()).filter_map(|it| rig.hanger(it)));
        let known: BTreeSet<_> = all.map(|hanger| hanger.name.as_str()).collect();
        return (name, unknown_name("hanger of any character", name.get_ref(), known));
    }
    let mut elsewhere = rigs
        .iter()
        .filter_map(|rig| rig.hanger(rig.find_hook_below(RigHierarchy::BODY, text)?.piece));
    if let Some(holder) = elsewhere.next() {
        return (hook, format!("this hook is on a hanger; set `hanger = \"{}\"`", holder.name));
    }
    let pieces = rigs.iter().filter_map(|rig| Some((rig, piece(rig)?)));
    let known = pieces.flat_map(|(rig, piece)| {
        let joints = rig.skeleton(piece).names().iter().map(String::as_str);
        rig.declared_hooks(piece).map(|(name, _)| name).chain(joints)
    });
    (hook, unknown_name("hook or joint of any character", text, known.collect::<BTreeSet<_>>()))
}
