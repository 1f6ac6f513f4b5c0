//! A body and the models that hang from it, with the named frames that things attach to.

use std::ops::Range;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use super::skeleton::axis_lengths;
use super::{Pose, Skeleton};
use crate::math;
use crate::math::rigid;

/// A frame that follows a joint, or the model's root if it has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hook {
    pub joint: Option<usize>,
    /// Metres along the joint's axes, whatever unit the rig was built in.
    pub offset: Vec3,
    pub rotation: Quat,
    /// Turn with the model as a whole, and not with the joint.
    pub fixed_direction: bool,
}

impl Hook {
    pub fn on(joint: Option<usize>) -> Self {
        Self { joint, offset: Vec3::ZERO, rotation: Quat::IDENTITY, fixed_direction: false }
    }
}

/// A hook on one piece of a figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HookRef {
    pub piece: usize,
    pub hook: Hook,
}

/// How a child model hangs from its parent.
#[derive(Clone, Debug)]
pub struct Hanger {
    pub name: String,
    pub from: HookRef,
    pub local: Affine3A,
    pub inherit_scale: bool,
}

#[derive(Clone, Debug)]
struct Piece {
    skeleton: Arc<Skeleton>,
    hooks: Vec<(String, Hook)>,
    hanger: Option<Hanger>,
    joints: Range<usize>,
}

/// Piece 0 is the body. Every other piece hangs from an earlier one.
#[derive(Clone, Debug)]
pub struct Figure {
    pieces: Vec<Piece>,
    /// Brings the body's file to metres and to facing +Z.
    correction: Affine3A,
}

/// Where every piece and joint of a figure is in the world.
#[derive(Clone, Debug, Default)]
pub struct FigurePose {
    roots: Vec<Affine3A>,
    joints: Vec<Affine3A>,
}

impl Figure {
    pub const BODY: usize = 0;

    pub fn new(skeleton: Arc<Skeleton>, hooks: Vec<(String, Hook)>, correction: Affine3A) -> Self {
        let joints = 0..skeleton.len();
        Self { pieces: vec![Piece { skeleton, hooks, hanger: None, joints }], correction }
    }

    /// Adds a child model and returns its piece.
    pub fn hang(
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
            self.hanger(piece).is_some_and(|own| own.name.eq_ignore_ascii_case(name))
        })
    }

    /// The hooks declared on a piece. Its joints are hooks as well, by their own names.
    pub fn declared_hooks(&self, piece: usize) -> impl Iterator<Item = (&str, HookRef)> {
        let hooks = self.pieces[piece].hooks.iter();
        hooks.map(move |(name, hook)| (name.as_str(), HookRef { piece, hook: *hook }))
    }

    /// Looks on `piece`, and then, if `recursive`, through its children in order, depth first.
    pub fn find_hook(&self, piece: usize, name: &str, recursive: bool) -> Option<HookRef> {
        let declared = self.declared_hooks(piece).find(|(own, _)| own.eq_ignore_ascii_case(name));
        let joint = || {
            let joint = self.skeleton(piece).find(name)?;
            Some(HookRef { piece, hook: Hook::on(Some(joint)) })
        };
        let below = || recursive.then(|| self.find_hook_below(piece, name)).flatten();
        declared.map(|(_, hook)| hook).or_else(joint).or_else(below)
    }

    /// Looks only through the children of `piece`, in order, depth first.
    pub fn find_hook_below(&self, piece: usize, name: &str) -> Option<HookRef> {
        (piece + 1..self.pieces.len())
            .filter(|&child| self.hanger(child).is_some_and(|hanger| hanger.from.piece == piece))
            .find_map(|child| self.find_hook(child, name, true))
    }

    /// Poses the body at `world`, whose scale must be uniform, and then each hanger, at rest.
    pub fn place(&self, body: &Pose, world: &Affine3A, out: &mut FigurePose) {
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
            let root = if hanger.inherit_scale { hook } else { rigid(&hook) } * hanger.local;
            out.roots.push(root);
            for (own, rest) in out.joints[joints.clone()].iter_mut().zip(skeleton.rest_matrices()) {
                *own = math::compose(&root, rest);
            }
        }
    }

    pub fn root(&self, pose: &FigurePose, piece: usize) -> Affine3A {
        pose.roots[piece]
    }

    pub fn joints<'a>(&self, pose: &'a FigurePose, piece: usize) -> &'a [Affine3A] {
        &pose.joints[self.pieces[piece].joints.clone()]
    }

    /// Where a hook is. Most lie on their joints, and then it is far quicker than the whole frame.
    #[inline]
    pub fn hook_position(&self, pose: &FigurePose, at: HookRef) -> Vec3 {
        match at.hook.joint.filter(|_| at.hook.offset == Vec3::ZERO) {
            Some(joint) => self.joints(pose, at.piece)[joint].translation.into(),
            None => self.hook_world(pose, at).translation.into(),
        }
    }

    /// A hook's frame, scaled as its model is. A stretched joint moves it but never shears it.
    pub fn hook_world(&self, pose: &FigurePose, HookRef { piece, hook }: HookRef) -> Affine3A {
        let root = pose.roots[piece];
        let Some(joint) = hook.joint else {
            return root * Affine3A::from_rotation_translation(hook.rotation, hook.offset);
        };
        let bone = self.joints(pose, piece)[joint];
        let unit = if piece == Self::BODY { self.correction.matrix3.y_axis.length() } else { 1.0 };
        let rest_scale = (self.skeleton(piece).rest_scale(joint) * unit).max(Vec3::splat(1e-12));
        let offset = hook.offset * axis_lengths(&bone) / rest_scale;
        let bone = rigid(&bone);
        let turned = if hook.fixed_direction { rigid(&root) } else { bone };
        Affine3A {
            matrix3: turned.matrix3
                * glam::Mat3A::from_quat(hook.rotation)
                * root.matrix3.y_axis.length(),
            translation: bone.transform_point3(offset).into(),
        }
    }
}
