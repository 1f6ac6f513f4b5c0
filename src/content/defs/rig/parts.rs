//! The parts of a rig that statuses show and hide. They change only how a fighter is drawn.

use std::ops::Range;

use super::Rig;
use crate::anim::RigHierarchy;
use crate::content::Id;
use crate::content::rulebook::Status;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// A hanger, by its piece of the rig. Whatever hangs on it goes with it.
    Hanger(usize),
    /// A node of the body's model, by its joint. Its children go with it.
    Node(usize),
}

/// A part, and the statuses that decide whether it is drawn.
#[derive(Clone)]
pub struct SwitchedPart {
    pub part: Part,
    shown_by: Vec<Id<Status>>,
    hidden_by: Vec<Id<Status>>,
}

impl SwitchedPart {
    /// Whether it is drawn on a fighter with some statuses, or `None` if they leave it as it is.
    pub fn is_shown(&self, has: impl Fn(Id<Status>) -> bool) -> Option<bool> {
        match self.hidden_by.iter().any(|&status| has(status)) {
            true => Some(false),
            false if self.shown_by.is_empty() => None,
            false => Some(self.shown_by.iter().any(|&status| has(status))),
        }
    }
}

impl Rig {
    /// Lets a status show or hide the part with this name. Returns whether the rig has one.
    pub fn switch_part(&mut self, name: &str, status: Id<Status>, shows: bool) -> bool {
        let node = || self.hierarchy.skeleton(RigHierarchy::BODY).find(name).map(Part::Node);
        let Some(part) = self.hierarchy.find_hanger(name).map(Part::Hanger).or_else(node) else {
            return false;
        };
        let index = self.switched_parts.partition_point(|earlier| earlier.part < part);
        if self.switched_parts.get(index).is_none_or(|found| found.part != part) {
            let unswitched = SwitchedPart { part, shown_by: Vec::new(), hidden_by: Vec::new() };
            self.switched_parts.insert(index, unswitched);
        }
        let SwitchedPart { shown_by, hidden_by, .. } = &mut self.switched_parts[index];
        if shows { shown_by } else { hidden_by }.push(status);
        true
    }

    pub fn part_names(&self) -> impl Iterator<Item = &str> {
        let hangers = (0..self.models.len()).filter_map(|piece| self.hierarchy.hanger(piece));
        let nodes = self.hierarchy.skeleton(RigHierarchy::BODY).names();
        hangers.map(|hanger| &hanger.name).chain(nodes).map(String::as_str)
    }

    /// Whether a piece is drawn on a fighter with some statuses.
    pub fn shows_piece(&self, piece: usize, has: impl Fn(Id<Status>) -> bool + Copy) -> bool {
        let parent = |&piece: &usize| Some(self.hierarchy.hanger(piece)?.from.piece);
        self.switched_parts.iter().all(|switched| {
            let Part::Hanger(hanger) = switched.part else { return true };
            std::iter::successors(Some(piece), parent).all(|above| above != hanger)
                || switched.is_shown(has) != Some(false)
        })
    }

    /// The runs of the body's joints that statuses show or hide. A later run overrides an earlier.
    pub fn switched_joints(
        &self,
        has: impl Fn(Id<Status>) -> bool + Copy,
    ) -> impl Iterator<Item = (Range<usize>, bool)> {
        let skeleton = self.hierarchy.skeleton(RigHierarchy::BODY);
        let runs = self.switched_parts.iter().filter_map(move |switched| {
            let Part::Node(joint) = switched.part else { return None };
            Some((skeleton.subtree(joint), switched.is_shown(has)?))
        });
        // A hidden node takes its children with it, even those that a status shows.
        runs.clone().filter(|(_, is_shown)| *is_shown).chain(runs.filter(|(_, is_shown)| !is_shown))
    }
}
