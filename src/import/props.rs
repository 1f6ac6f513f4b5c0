//! The weapons and shields that come in a model's own hands.

use glam::Vec3;

use super::most;
use crate::anim::retarget::{Humanoid, Words};
use crate::content::Model;
use crate::content::model::Part;

const BLADES: &str = "sword longsword greatsword axe dagger knife mace hammer club spear katana \
    blade scythe staff weapon";
const OTHERS: &str = "bow crossbow gun pistol rifle wand mug spellbook throwable";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Blade,
    Shield,
    Other,
}

pub struct Prop {
    pub node: usize,
    pub kind: Kind,
    /// The joint that moves it.
    pub joint: usize,
    /// The hand that holds it: 0 for left and 1 for right.
    pub side: usize,
    /// Its vertex farthest from that joint at rest, in the file's space.
    pub tip: Vec3,
}

impl Prop {
    /// `vertices` are the part's, each with the joint that moves it most.
    pub fn of(
        model: &Model,
        parts: &Humanoid,
        part: &Part,
        vertices: &[(usize, Vec3)],
    ) -> Option<Self> {
        let skeleton = &model.skeleton;
        let holder = |[_, elbow, _]: [usize; 3]| {
            vertices.iter().all(|(joint, _)| skeleton.subtree(elbow).contains(joint))
        };
        let side = parts.arms.into_iter().position(holder)?;
        let joint = vertices.first()?.0;
        let tip = most(vertices, |(_, at)| at.distance(skeleton.rest_position(joint)))?.1;
        let words = Words::of(&skeleton.names()[part.joint]);
        let is_slotted =
            slot(model, parts, side).is_some_and(|slot| skeleton.subtree(slot).contains(&joint));
        let kind = match () {
            _ if words.has("shield buckler") => Kind::Shield,
            _ if words.has(BLADES) => Kind::Blade,
            _ if words.has(OTHERS) || is_slotted => Kind::Other,
            _ => return None,
        };
        Some(Self { node: part.joint, kind, joint, side, tip })
    }
}

/// The joint that a rig provides for holding things.
pub fn slot(model: &Model, parts: &Humanoid, side: usize) -> Option<usize> {
    model.skeleton.subtree(parts.arms[side][1]).find(|&joint| {
        Words::of(&model.skeleton.names()[joint]).has("handslot slot socket grip weapon prop")
    })
}
