//! A model's node tree. Every glTF node is a joint, so props, markers and bones are treated alike.

use std::ops::Range;

use glam::{Affine3A, Vec3};

use super::soa_transform::SoaTransform;
use super::{Binding, Pose};
use crate::math;
use crate::math::Transform;

/// One joint, as handed to [`Skeleton::new`].
#[derive(Clone, Debug)]
pub struct Joint {
    pub name: String,
    pub parent: Option<usize>,
    pub rest: Transform,
    /// The resting weight of each morph target of the joint's mesh.
    pub morph_weights: Vec<f32>,
}

/// Immutable parallel arrays in depth-first order, so a parent always precedes its children.
#[derive(Debug)]
pub struct Skeleton {
    names: Vec<String>,
    parents: Vec<Option<usize>>,
    morphs: Vec<Range<usize>>,
    /// The joints that can be hidden, in order. Each has a weight after all the morph weights.
    switched: Vec<usize>,
    rest: Pose,
    rest_matrices: Vec<Affine3A>,
    pub binding: Binding,
}

impl Skeleton {
    /// `joints` must be in depth-first order.
    pub fn new(joints: Vec<Joint>) -> Self {
        let (mut names, mut parents, mut morphs) = (Vec::new(), Vec::new(), Vec::new());
        let (mut locals, mut weights) = (Vec::new(), Vec::new());
        for joint in joints {
            let first = weights.len();
            weights.extend(joint.morph_weights);
            morphs.push(first..weights.len());
            locals.push(joint.rest);
            names.push(joint.name);
            parents.push(joint.parent);
        }
        let rest = Pose::new(&locals, weights);
        let (switched, rest_matrices, binding) = Default::default();
        let mut skeleton = Self { names, parents, morphs, switched, rest, rest_matrices, binding };
        let mut matrices = Vec::new();
        skeleton.append_matrices(&skeleton.rest, &Affine3A::IDENTITY, &mut matrices);
        skeleton.rest_matrices = matrices;
        skeleton
    }

    /// Lets poses show and hide these joints, which must be in order. Each comes with whether it is
    /// visible at rest.
    pub fn with_visibility(mut self, switches: &[(usize, bool)]) -> Self {
        self.switched.extend(switches.iter().map(|(joint, _)| joint));
        self.rest.morph_weights.extend(switches.iter().map(|(_, is_on)| f32::from(*is_on)));
        self
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Empty for a joint that the file left unnamed.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    pub fn parent(&self, joint: usize) -> Option<usize> {
        self.parents[joint]
    }

    /// A joint's ancestors, from its parent up to the root.
    pub fn ancestors(&self, joint: usize) -> impl Iterator<Item = usize> + Clone {
        std::iter::successors(self.parents[joint], |&ancestor| self.parents[ancestor])
    }

    pub fn rest_position(&self, joint: usize) -> Vec3 {
        self.rest_matrices[joint].translation.into()
    }

    pub fn rest(&self) -> &Pose {
        &self.rest
    }

    /// Each joint's resting transform in the model's space.
    pub fn rest_matrices(&self) -> &[Affine3A] {
        &self.rest_matrices
    }

    /// The scale that the file gives a joint at rest, such as an armature's 1/100.
    pub fn rest_scale(&self, joint: usize) -> Vec3 {
        axis_lengths(&self.rest_matrices[joint])
    }

    /// Where a joint's morph weights lie in [`Pose::morph_weights`].
    pub fn morphs(&self, joint: usize) -> Range<usize> {
        self.morphs[joint].clone()
    }

    /// Where a joint's visibility lies in [`Pose::morph_weights`], if it can be hidden.
    pub(super) fn visibility_slot(&self, joint: usize) -> Option<usize> {
        let first = self.rest.morph_weights.len() - self.switched.len();
        self.switched.binary_search(&joint).ok().map(|index| first + index)
    }

    /// Whether a pose with these weights shows a joint and all its ancestors.
    pub fn is_visible(&self, joint: usize, morph_weights: &[f32]) -> bool {
        let weight = |joint| morph_weights.get(self.visibility_slot(joint)?);
        self.switched.is_empty()
            || self.ancestors(joint).chain([joint]).filter_map(weight).all(|&weight| weight >= 0.5)
    }

    /// The joint that each of [`Pose::morph_weights`] belongs to.
    pub(super) fn weight_owners(&self) -> impl Iterator<Item = usize> {
        let morphs = self.morphs.iter().enumerate();
        let morphs = morphs.flat_map(|(joint, range)| std::iter::repeat_n(joint, range.len()));
        morphs.chain(self.switched.iter().copied())
    }

    /// A joint and all its descendants.
    pub fn subtree(&self, joint: usize) -> Range<usize> {
        let inside = |other: &usize| self.parents[*other].is_some_and(|parent| parent >= joint);
        joint..(joint + 1..self.len()).find(|other| !inside(other)).unwrap_or(self.len())
    }

    /// Finds the joint with exactly this name, or else the first whose name differs only in case or
    /// rig prefix. A name such as `#3` selects a joint by index, for joints that have no unique
    /// name.
    pub fn find(&self, name: &str) -> Option<usize> {
        if name.is_empty() {
            return None;
        }
        let bare = without_rig_prefix(name);
        let by_index = || name.strip_prefix('#')?.parse().ok().filter(|&joint| joint < self.len());
        self.names.iter().position(|candidate| candidate == name).or_else(by_index).or_else(|| {
            self.names
                .iter()
                .position(|candidate| without_rig_prefix(candidate).eq_ignore_ascii_case(bare))
        })
    }

    /// Appends every joint's transform under `root`.
    pub fn append_matrices(&self, pose: &Pose, root: &Affine3A, matrices: &mut Vec<Affine3A>) {
        let first = matrices.len();
        matrices.resize(first + self.len(), Affine3A::IDENTITY);
        self.write_matrices(pose, root, &mut matrices[first..]);
    }

    /// Writes the joints' transforms under `root`, for as many joints as `matrices` has room for.
    pub fn write_matrices(&self, pose: &Pose, root: &Affine3A, matrices: &mut [Affine3A]) {
        let count = matrices.len().min(self.len());
        let (matrices, parents) = (&mut matrices[..count], &self.parents[..count]);
        // Most joints follow their parents, whose matrices then need not go through memory.
        let (mut last_joint, mut matrix) = (None, *root);
        for (transforms, first) in
            pose.transforms.iter().zip((0..count).step_by(SoaTransform::JOINTS))
        {
            for (local, joint) in transforms.matrices().iter().zip(first..count) {
                if parents[joint] != last_joint {
                    matrix = parents[joint].map_or(*root, |parent| matrices[parent]);
                }
                (last_joint, matrix) = (Some(joint), math::compose(&matrix, local));
                matrices[joint] = matrix;
            }
        }
    }
}

pub(super) fn axis_lengths(matrix: &Affine3A) -> Vec3 {
    let axes = matrix.matrix3;
    Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length())
}

/// Removes a namespace such as `Armature|` or `mixamorig1:`, including the forms that Mixamo's
/// prefix takes in tools that forbid colons.
fn without_rig_prefix(name: &str) -> &str {
    let name = name.rsplit([':', '|']).next().unwrap_or(name);
    name.strip_prefix("mixamorig")
        .map_or(name, |rest| rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '_'))
}

#[cfg(test)]
impl Skeleton {
    /// Joints at the origin, from (name, parent) pairs.
    pub fn of(joints: &[(&str, Option<usize>)]) -> Self {
        let joint = |&(name, parent): &(&str, _)| Joint {
            name: name.into(),
            parent,
            rest: Transform::IDENTITY,
            morph_weights: Vec::new(),
        };
        Self::new(joints.iter().map(joint).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joints_are_found_across_rig_prefixes() {
        let spellings =
            ["mixamorig:Hips", "mixamorig1:Hips", "mixamorig_Hips", "mixamorigHips", "hips"];
        for actual in spellings {
            let skeleton = Skeleton::of(&[("", None), (actual, Some(0))]);
            for wanted in spellings {
                assert_eq!(skeleton.find(wanted), Some(1), "{wanted} in {actual}");
            }
            assert_eq!(skeleton.find("mixamorig:Hip"), None);
            assert_eq!(skeleton.find(""), None);
        }
    }

    #[test]
    fn a_subtree_ends_at_the_next_sibling_or_root() {
        let joints = [("a", None), ("b", Some(0)), ("c", Some(1)), ("d", Some(0)), ("e", None)];
        let skeleton = Skeleton::of(&joints);
        assert_eq!([0, 1, 2, 4].map(|joint| skeleton.subtree(joint)), [0..4, 1..3, 2..3, 4..5]);
    }
}
