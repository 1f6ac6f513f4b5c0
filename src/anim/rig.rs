//! A body and the models attached to it (hangers), with the sockets (hooks) that things attach to.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use super::skeleton::axis_lengths;
use super::{Pose, Skeleton};
use crate::math;
use crate::math::without_scale;

/// A socket: a transform that follows a joint, or the model's root if it has no joint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hook {
    pub joint: Option<usize>,
    /// In metres along the joint's axes, whatever unit the model was built in.
    pub offset: Vec3,
    pub rotation: Quat,
    /// Whether it rotates with the model as a whole rather than with the joint.
    pub fixed_direction: bool,
}

impl Hook {
    pub fn on(joint: Option<usize>) -> Self {
        Self { joint, offset: Vec3::ZERO, rotation: Quat::IDENTITY, fixed_direction: false }
    }
}

/// A hook on one piece of a rig.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HookRef {
    pub piece: usize,
    pub hook: Hook,
}

/// An attachment: how a child model is attached to its parent.
#[derive(Clone, Debug)]
pub struct Hanger {
    pub name: String,
    pub from: HookRef,
    pub local: Affine3A,
    pub inherit_scale: bool,
}

/// One model of a rig.
#[derive(Clone, Debug)]
struct Piece {
    skeleton: Arc<Skeleton>,
    hooks: Vec<(String, Hook)>,
    hanger: Option<Hanger>,
    joints: Range<usize>,
}

/// Piece 0 is the body. Every other piece is attached to an earlier one.
#[derive(Clone, Debug)]
pub struct RigHierarchy {
    pieces: Vec<Piece>,
    /// Converts the body's model to metres, facing +Z.
    correction: Affine3A,
}

/// The world transform of every piece and joint of a rig.
#[derive(Clone, Debug, Default)]
pub struct RigPose {
    roots: Vec<Affine3A>,
    joints: Vec<Affine3A>,
}

impl RigHierarchy {
    pub const BODY: usize = 0;

    pub fn new(skeleton: Arc<Skeleton>, hooks: Vec<(String, Hook)>, correction: Affine3A) -> Self {
        let joints = 0..skeleton.len();
        Self { pieces: vec![Piece { skeleton, hooks, hanger: None, joints }], correction }
    }

    /// Attaches a child model, and returns the index of its piece.
    pub fn attach(
        &mut self,
        hanger: Hanger,
        skeleton: Arc<Skeleton>,
        hooks: Vec<(String, Hook)>,
    ) -> usize {
        let first = self.pieces.last().map_or(0, |piece| piece.joints.end);
        let joints = first..first + skeleton.len();
        self.pieces.push(Piece { skeleton, hooks, hanger: Some(hanger), joints });
        self.pieces.len() - 1
    }

    pub fn piece_count(&self) -> usize {
        self.pieces.len()
    }

    pub fn skeleton(&self, piece: usize) -> &Skeleton {
        &self.pieces[piece].skeleton
    }

    pub fn correction(&self) -> &Affine3A {
        &self.correction
    }

    pub fn hanger(&self, piece: usize) -> Option<&Hanger> {
        self.pieces[piece].hanger.as_ref()
    }

    pub fn find_hanger(&self, name: &str) -> Option<usize> {
        (0..self.pieces.len()).find(|&piece| {
            self.hanger(piece).is_some_and(|hanger| hanger.name.eq_ignore_ascii_case(name))
        })
    }

    /// The hooks declared on a piece. Each of its joints can also be used as a hook, by name.
    pub fn declared_hooks(&self, piece: usize) -> impl Iterator<Item = (&str, HookRef)> {
        let hooks = self.pieces[piece].hooks.iter();
        hooks.map(move |(name, hook)| (name.as_str(), HookRef { piece, hook: *hook }))
    }

    /// Searches `piece` and then, if `recursive`, its descendants, depth first.
    pub fn find_hook(&self, piece: usize, name: &str, recursive: bool) -> Option<HookRef> {
        let declared =
            self.declared_hooks(piece).find(|(hook_name, _)| hook_name.eq_ignore_ascii_case(name));
        let joint = || {
            let joint = self.skeleton(piece).find(name)?;
            Some(HookRef { piece, hook: Hook::on(Some(joint)) })
        };
        let in_descendants = || recursive.then(|| self.find_hook_below(piece, name)).flatten();
        declared.map(|(_, hook)| hook).or_else(joint).or_else(in_descendants)
    }

    /// Searches only the descendants of `piece`, depth first.
    pub fn find_hook_below(&self, piece: usize, name: &str) -> Option<HookRef> {
        (piece + 1..self.pieces.len())
            .filter(|&child| self.hanger(child).is_some_and(|hanger| hanger.from.piece == piece))
            .find_map(|child| self.find_hook(child, name, true))
    }

    /// Computes world transforms for the body, and then for each hanger in its rest pose. The scale
    /// of `world` must be uniform.
    pub fn write_world_pose(&self, body: &Pose, world: &Affine3A, out: &mut RigPose) {
        out.roots.clear();
        out.joints.resize(self.pieces.last().map_or(0, |last| last.joints.end), Affine3A::IDENTITY);
        for Piece { skeleton, hanger, joints, .. } in &self.pieces {
            let Some(hanger) = hanger else {
                out.roots.push(*world);
                skeleton.write_matrices(
                    body,
                    &math::compose(world, &self.correction),
                    &mut out.joints,
                );
                continue;
            };
            let hook = self.hook_world(out, hanger.from);
            let root =
                if hanger.inherit_scale { hook } else { without_scale(&hook) } * hanger.local;
            out.roots.push(root);
            for (matrix, rest) in
                out.joints[joints.clone()].iter_mut().zip(skeleton.rest_matrices())
            {
                *matrix = math::compose(&root, rest);
            }
        }
    }

    pub fn root(&self, pose: &RigPose, piece: usize) -> Affine3A {
        pose.roots[piece]
    }

    pub fn joints<'a>(&self, pose: &'a RigPose, piece: usize) -> &'a [Affine3A] {
        &pose.joints[self.pieces[piece].joints.clone()]
    }

    /// A hook's world position. Most hooks have no offset, and for those this is far faster than
    /// computing the whole transform.
    #[inline]
    pub fn hook_position(&self, pose: &RigPose, hook_ref: HookRef) -> Vec3 {
        match hook_ref.hook.joint.filter(|_| hook_ref.hook.offset == Vec3::ZERO) {
            Some(joint) => self.joints(pose, hook_ref.piece)[joint].translation.into(),
            None => self.hook_world(pose, hook_ref).translation.into(),
        }
    }

    /// A hook's world transform, with its model's scale. A stretched joint moves the hook but never
    /// shears it.
    pub fn hook_world(&self, pose: &RigPose, HookRef { piece, hook }: HookRef) -> Affine3A {
        let root = pose.roots[piece];
        let Some(joint) = hook.joint else {
            return root * Affine3A::from_rotation_translation(hook.rotation, hook.offset);
        };
        let bone = self.joints(pose, piece)[joint];
        let unit_scale =
            if piece == Self::BODY { self.correction.matrix3.y_axis.length() } else { 1.0 };
        let rest_scale =
            (self.skeleton(piece).rest_scale(joint) * unit_scale).max(Vec3::splat(1e-12));
        let offset = hook.offset * axis_lengths(&bone) / rest_scale;
        let bone = without_scale(&bone);
        let orientation = if hook.fixed_direction { without_scale(&root) } else { bone };
        Affine3A {
            matrix3: orientation.matrix3
                * glam::Mat3A::from_quat(hook.rotation)
                * root.matrix3.y_axis.length(),
            translation: bone.transform_point3(offset).into(),
        }
    }
}
