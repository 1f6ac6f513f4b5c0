//! What a search for limbs has to go on: each joint's name and position, and whether it moves any
//! of the mesh.

use glam::Vec3;

use super::NameWords;
use crate::anim::Skeleton;

/// With fewer joints than this in its meshes, a rig is a bare skeleton with a prop or two.
const MIN_MESH_JOINTS: usize = 5;

pub(super) struct RigClues<'a> {
    pub skeleton: &'a Skeleton,
    pub words: Vec<NameWords>,
    /// Whether a joint or any of its descendants carries vertices. In a bare skeleton, all do.
    pub moves_mesh: Vec<bool>,
}

impl<'a> RigClues<'a> {
    pub fn of(skeleton: &'a Skeleton) -> Self {
        let words = skeleton.names().iter().map(|name| NameWords::of(name)).collect();
        let mut moves_mesh: Vec<bool> =
            (0..skeleton.len()).map(|joint| skeleton.mesh(joint).is_some()).collect();
        if moves_mesh.iter().filter(|moves| **moves).count() < MIN_MESH_JOINTS {
            moves_mesh.fill(true);
        }
        for joint in (0..skeleton.len()).rev() {
            if let Some(parent) = skeleton.parent(joint) {
                moves_mesh[parent] |= moves_mesh[joint];
            }
        }
        Self { skeleton, words, moves_mesh }
    }

    pub fn position(&self, joint: usize) -> Vec3 {
        self.skeleton.bind_position(joint)
    }

    /// The joints that shape the body. Controls and IK targets are left out.
    pub fn body_joints(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.skeleton.len()).filter(|&joint| {
            self.moves_mesh[joint]
                && (self.skeleton.mesh(joint).is_some() || !self.words[joint].is_helper())
        })
    }

    /// The joint most likely to be the limb itself, of several with its name: one that moves the
    /// mesh, then the one with the plainest name, and then the first.
    pub fn plainest(&self, joints: impl Iterator<Item = usize>) -> Option<usize> {
        joints.min_by_key(|&joint| (!self.moves_mesh[joint], self.words[joint].list().len(), joint))
    }
}
