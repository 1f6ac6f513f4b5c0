//! Measures a model: its scale, facing and origin, and which vertices belong to each joint.

use glam::{Affine3A, Quat, Vec3};

use super::clips::ImportedClip;
use super::held_items::HeldItem;
use super::roles::{ClipRole, may_idle};
use super::{max_by, quantile};
use crate::anim::retarget::{Humanoid, NameWords, nearest_axis};
use crate::anim::{Clip, Skeleton};
use crate::content::Model;
use crate::content::model::ModelPart;
use crate::math::{Bounds, FloatOps, yaw_of};

const HUMAN_HEIGHT: f32 = 1.8;
/// The largest height and length given to a creature whose units are unknown.
const MAX_CREATURE_HEIGHT: f32 = 1.5;
const MAX_CREATURE_LENGTH: f32 = 2.4;

/// A model in character space: in metres, facing +Z and standing on the origin.
pub struct MeasuredBody<'a> {
    pub model: &'a Model,
    pub humanoid: Option<Humanoid>,
    pub held_items: Vec<HeldItem>,
    pub scale: f32,
    pub rotation: Quat,
    pub offset: Vec3,
    /// What its facing was inferred from, if anything.
    pub facing_clue: Option<&'static str>,
    /// This and the next two fields describe the rest pose, in character space.
    pub rest: Vec<Affine3A>,
    pub bounds: Bounds,
    /// For each joint, the vertices that it influences most. Held items are left out.
    pub joint_vertices: Vec<Vec<Vec3>>,
}

impl<'a> MeasuredBody<'a> {
    pub fn measure(model: &'a Model, height: Option<f32>) -> Result<Self, String> {
        let skeleton = &model.skeleton;
        let humanoid = Humanoid::find(skeleton);
        let joints = standing_pose(model, humanoid.is_some());
        let (mut joint_vertices, mut held_items) = (vec![Vec::new(); skeleton.len()], Vec::new());
        for part in &model.parts {
            let vertices = part_vertices(model, part, &joints);
            match humanoid
                .as_ref()
                .and_then(|humanoid| HeldItem::of(model, humanoid, part, &vertices))
            {
                Some(item) => held_items.push(item),
                None => vertices
                    .into_iter()
                    .for_each(|(joint, position)| joint_vertices[joint].push(position)),
            }
        }
        let model_bounds = Bounds::from_points(joint_vertices.iter().flatten().copied());
        if model_bounds.is_empty() {
            return Err("it has no mesh to show; to use its clips, pass it to --clips".into());
        }
        let (rotation, facing_clue) = match &humanoid {
            Some(humanoid) => (humanoid.upright, Some("its limbs")),
            None => creature_facing(skeleton, &joints, model_bounds.centre()),
        };
        let rotated_bounds = model_bounds.transformed(&Affine3A::from_quat(rotation));
        let scale =
            round_to_three_figures(scale_for(rotated_bounds.size(), humanoid.is_some(), height));
        if !(1e-4..=1e6).contains(&scale) {
            return Err("it is too large or too small to measure; export it in metres".into());
        }

        let middle = humanoid.as_ref().map_or(rotated_bounds.centre(), |humanoid| {
            rotation * skeleton.rest_position(humanoid.hips())
        });
        let unless_small =
            |shift: f32, threshold: f32| if shift.abs() > threshold { shift } else { 0.0 };
        let offset = Vec3::new(
            unless_small(-middle.x * scale, 0.2),
            unless_small(-rotated_bounds.min.y * scale, 0.02),
            unless_small(-middle.z * scale, 0.2),
        );
        let correction =
            Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, offset);
        joint_vertices
            .iter_mut()
            .flatten()
            .for_each(|position| *position = correction.transform_point3(*position));
        let rest = joints.iter().map(|rest| correction * *rest).collect();
        let bounds = model_bounds.transformed(&correction);
        Ok(Self {
            model,
            humanoid,
            held_items,
            scale,
            rotation,
            offset,
            facing_clue,
            rest,
            bounds,
            joint_vertices,
        })
    }

    pub fn skeleton(&self) -> &Skeleton {
        &self.model.skeleton
    }

    pub fn correction(&self) -> Affine3A {
        let scale = Vec3::splat(self.scale);
        Affine3A::from_scale_rotation_translation(scale, self.rotation, self.offset)
    }

    pub fn position(&self, joint: usize) -> Vec3 {
        self.rest[joint].translation.into()
    }

    /// The name that a data file uses for a joint, which may be unnamed or have a duplicate name.
    pub fn joint_name(&self, joint: usize) -> String {
        let name = &self.skeleton().names()[joint];
        if self.skeleton().find(name) == Some(joint) { name.clone() } else { format!("#{joint}") }
    }

    /// The vertices of a joint and of all its descendants.
    pub fn subtree_vertices(&self, joint: usize) -> impl Iterator<Item = Vec3> + Clone {
        self.joint_vertices[self.skeleton().subtree(joint)].iter().flatten().copied()
    }

    pub fn head(&self) -> Option<usize> {
        let head = self.humanoid.as_ref().map(Humanoid::head);
        head.or_else(|| find_named_joint(self.skeleton(), "head"))
    }

    pub fn height(&self) -> f32 {
        self.bounds.max.y.at_least(2.0 * self.radius())
    }

    /// The radius of the collision capsule. Arms and tails are allowed to stick out.
    pub fn radius(&self) -> f32 {
        let size = self.bounds.size();
        let Some(humanoid) = &self.humanoid else {
            return ((size.x + size.z) / 5.0).clamp(0.1, (size.y / 2.0).at_least(0.2));
        };
        let is_arm = |joint| {
            humanoid.arms.iter().any(|arm| self.skeleton().subtree(arm[0]).contains(&joint))
        };
        let trunk = (0..self.joint_vertices.len()).filter(|&joint| !is_arm(joint));
        let spread = trunk
            .flat_map(|joint| &self.joint_vertices[joint])
            .map(|position| position.with_y(0.0).length());
        (quantile(spread, 0.9).unwrap_or(0.0) + 0.05 * size.y).clamp(0.2 * size.y, 0.3 * size.y)
    }
}

/// The joint transforms to measure. A creature is measured in its idle clip, because its rest pose
/// may not be standing.
fn standing_pose(model: &Model, is_humanoid: bool) -> Vec<Affine3A> {
    let wrap = |clip: &Clip| ImportedClip::new(String::new(), &clip.name, clip.clone(), false);
    let clips: Vec<ImportedClip> = model.clips.iter().filter(|_| !is_humanoid).map(wrap).collect();
    let (mut pose, mut joints) = (model.skeleton.rest().clone(), Vec::new());
    if let Some(idle) =
        ClipRole::Idle.find_clip(&clips).or(clips.iter().find(|imported| may_idle(imported)))
    {
        idle.clip.sample(&model.skeleton, 0.0, &mut pose);
    }
    model.skeleton.append_matrices(&pose, &Affine3A::IDENTITY, &mut joints);
    // Some clips grow the model from nothing.
    let is_invertible = joints.iter().all(|joint| joint.inverse().is_finite());
    if is_invertible { joints } else { model.skeleton.rest_matrices().into() }
}

fn part_vertices(model: &Model, part: &ModelPart, joints: &[Affine3A]) -> Vec<(usize, Vec3)> {
    let morphs = &model.skeleton.rest().morph_weights;
    let all = model.meshes[part.mesh].primitives.iter().flat_map(|primitive| {
        primitive.vertices.iter().zip(model.positions(part, primitive, joints, morphs))
    });
    let with_joints = all.filter(|(_, position)| position.is_finite()).map(|(vertex, position)| {
        let strongest = part.skin.zip(max_by(vertex.influences(), |&(_, weight)| weight));
        (strongest.map_or(part.joint, |(skin, (slot, _))| model.skins[skin].joints[slot]), position)
    });
    with_joints.collect()
}

fn find_named_joint(skeleton: &Skeleton, terms: &str) -> Option<usize> {
    skeleton
        .names()
        .iter()
        .map(|name| NameWords::of(name))
        .position(|words| words.has(terms) && !words.is_helper())
}

fn creature_facing(
    skeleton: &Skeleton,
    joints: &[Affine3A],
    centre: Vec3,
) -> (Quat, Option<&'static str>) {
    let position = |joint: usize| Vec3::from(joints[joint].translation);
    let side = |wanted| {
        let joints = (0..skeleton.len())
            .filter(|&joint| NameWords::of(&skeleton.names()[joint]).side() == Some(wanted));
        Some(Bounds::from_points(joints.map(position)))
            .filter(|bounds| !bounds.is_empty())
            .map(|bounds| bounds.centre())
    };
    let clues = [
        (
            side(0).zip(side(1)).map(|(left, right)| (left - right).cross(Vec3::Y)),
            "its left and right",
        ),
        (find_named_joint(skeleton, "head").map(|head| position(head) - centre), "its head"),
        (find_named_joint(skeleton, "tail").map(|tail| centre - position(tail)), "its tail"),
    ];
    let inferred = clues.into_iter().find_map(|(forward, clue)| {
        let forward =
            forward.filter(|forward| forward.with_y(0.0).length() > 0.5 * forward.length())?;
        Some((Quat::from_rotation_y(-yaw_of(nearest_axis(forward.with_y(0.0)))), Some(clue)))
    });
    inferred.unwrap_or_default()
}

/// A model of a plausible size is assumed to be in metres already.
fn scale_for(size: Vec3, is_humanoid: bool, height: Option<f32>) -> f32 {
    let length = size.x.at_least(size.z);
    match height {
        Some(height) => height / size.y,
        None if is_humanoid && (1.4..2.2).contains(&size.y) => 1.0,
        None if is_humanoid => HUMAN_HEIGHT / size.y,
        None if (1.0..2.5).contains(&size.y) && length < 3.5 => 1.0,
        None => (MAX_CREATURE_HEIGHT / size.y).at_most(MAX_CREATURE_LENGTH / length),
    }
}

/// Rounds to three significant figures.
fn round_to_three_figures(value: f32) -> f32 {
    format!("{value:.2e}").parse().unwrap_or(value)
}
