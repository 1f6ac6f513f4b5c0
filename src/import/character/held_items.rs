//! Finds the weapons and shields that a model comes with in its hands.

use glam::Vec3;

use super::max_by;
use crate::anim::retarget::{Humanoid, NameWords};
use crate::content::Model;
use crate::content::model::ModelPart;

const BLADE_TERMS: &str = "sword longsword greatsword axe dagger knife mace hammer club spear katana \
    blade scythe staff weapon";
const OTHER_TERMS: &str = "bow crossbow gun pistol rifle wand mug spellbook throwable";

#[derive(Clone, Copy, PartialEq)]
pub enum HeldItemKind {
    Blade,
    Shield,
    Other,
}

pub struct HeldItem {
    pub node: usize,
    pub kind: HeldItemKind,
    /// The joint that moves it.
    pub joint: usize,
    /// The hand that holds it: 0 for left and 1 for right.
    pub side: usize,
    /// Its farthest vertex from that joint at rest, in model space.
    pub tip: Vec3,
}

impl HeldItem {
    /// `None` if the part is not a held item. `vertices` are the part's, each with the joint that
    /// influences it most.
    pub fn of(
        model: &Model,
        humanoid: &Humanoid,
        part: &ModelPart,
        vertices: &[(usize, Vec3)],
    ) -> Option<Self> {
        let skeleton = &model.skeleton;
        let holds_part = |[_, elbow, _]: [usize; 3]| {
            vertices.iter().all(|(joint, _)| skeleton.subtree(elbow).contains(joint))
        };
        let side = humanoid.arms.into_iter().position(holds_part)?;
        let joint = vertices.first()?.0;
        let tip =
            max_by(vertices, |(_, position)| position.distance(skeleton.bind_position(joint)))?.1;
        let words = NameWords::of(&skeleton.names()[part.joint]);
        let is_in_socket = hand_socket(model, humanoid, side)
            .is_some_and(|socket| skeleton.subtree(socket).contains(&joint));
        let kind = match () {
            _ if words.has("shield buckler") => HeldItemKind::Shield,
            _ if words.has(BLADE_TERMS) => HeldItemKind::Blade,
            _ if words.has(OTHER_TERMS) || is_in_socket => HeldItemKind::Other,
            _ => return None,
        };
        Some(Self { node: part.joint, kind, joint, side, tip })
    }
}

/// The socket joint that a rig provides for holding items, if any.
pub fn hand_socket(model: &Model, humanoid: &Humanoid, side: usize) -> Option<usize> {
    model.skeleton.subtree(humanoid.arms[side][1]).find(|&joint| {
        NameWords::of(&model.skeleton.names()[joint]).has("handslot slot socket grip weapon prop")
    })
}
