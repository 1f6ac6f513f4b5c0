//! Measures a model: its body plan, scale, facing and origin, and which vertices belong to each
//! joint.

use glam::{Affine3A, Quat, Vec3};

use super::anatomy::{Anatomy, BodyPart, PartKind};
use super::clips::ImportedClip;
use super::facing::Figure;
use super::held_items::HeldItem;
use super::roles::{self, ClipRole};
use super::{BodyPlan, GltfFile, max_by, motions, plan, quantile};
use crate::anim::Skeleton;
use crate::anim::retarget::{Humanoid, NameWords};
use crate::content::Model;
use crate::content::model::ModelPart;
use crate::math::{Bounds, FloatOps};

const HUMAN_HEIGHT: f32 = 1.8;
/// The largest width, height and length given to a creature whose units are unknown.
const MAX_CREATURE_SIZE: Vec3 = Vec3::new(2.4, 1.5, 2.4);
/// Strikes bend down to where a short capsule would stand, and so would pass under a small flier.
const MIN_FLIER_HEIGHT: f32 = 1.6;
/// The most that a flier is drawn above the foot of its capsule, in metres.
const MAX_HOVER: f32 = 0.8;

/// A model in character space: in metres, facing +Z and standing on the origin.
pub struct MeasuredBody<'a> {
    pub model: &'a Model,
    pub clips: Vec<ImportedClip>,
    pub plan: BodyPlan,
    /// What its plan was inferred from.
    pub plan_clue: String,
    pub humanoid: Option<Humanoid>,
    /// It is empty for a humanoid.
    pub anatomy: Anatomy,
    pub held_items: Vec<HeldItem>,
    pub scale: f32,
    pub rotation: Quat,
    pub offset: Vec3,
    /// What its facing was inferred from, if anything.
    pub facing_clue: Option<&'static str>,
    /// This and the next three fields describe the standing pose, in character space.
    pub rest: Vec<Affine3A>,
    pub bounds: Bounds,
    /// The bounds without tail and wings.
    pub core: Bounds,
    /// For each joint, the vertices that it influences most. Held items are left out.
    pub joint_vertices: Vec<Vec<Vec3>>,
}

impl<'a> MeasuredBody<'a> {
    pub fn measure(
        file: &'a GltfFile,
        clip_files: &[GltfFile],
        height: Option<f32>,
        requested: Option<BodyPlan>,
    ) -> Result<Self, String> {
        let (model, clips) = (&file.model, ImportedClip::collect(file, clip_files)?);
        let skeleton = &*model.skeleton;
        let humanoid = plan::humanoid(model, &clips, requested)?;
        let joints = match humanoid {
            Some(_) => skeleton.bind_matrices().into(),
            None => {
                let flies = plan::flight_clue(&clips).is_some();
                standing_pose(skeleton, &clips, requested.map_or(flies, |it| it == BodyPlan::Flier))
            }
        };
        let (vertices, held_items) = gather_vertices(model, humanoid.as_ref(), &joints);
        if vertices.iter().all(Vec::is_empty) {
            return Err("it has no mesh to show; to use its clips, pass it to --clips".into());
        }
        let figure = Figure { skeleton, clips: &clips, rotation: Quat::IDENTITY, joints, vertices };
        let (figure, facing_clue) = match &humanoid {
            Some(humanoid) => (figure.turned(humanoid.upright), Some("its limbs")),
            None => figure.stood_up(),
        };
        let mut anatomy = if humanoid.is_some() { Anatomy::NONE } else { figure.anatomy() };
        let (plan, plan_clue) = match (requested, &humanoid) {
            (Some(plan), _) => (plan, "--body".into()),
            (_, Some(Humanoid { is_named: true, .. })) => {
                (BodyPlan::Humanoid, "the names of its joints".into())
            }
            (_, Some(_)) => (BodyPlan::Humanoid, "its shape".into()),
            (None, None) => plan::of_creature(model, &anatomy, &clips),
        };
        if plan == BodyPlan::Flier {
            anatomy.assume_wings(&figure.vertices);
        }
        let bounds = figure.bounds();
        let scale = round_to_three_figures(scale_for(bounds.size(), humanoid.is_some(), height));
        if !(1e-4..=1e6).contains(&scale) {
            return Err("it is too large or too small to measure; export it in metres".into());
        }
        let Figure { rotation, joints: rest, vertices: joint_vertices, .. } = figure;
        let mut body = Self {
            model,
            clips,
            plan,
            plan_clue,
            humanoid,
            anatomy,
            held_items,
            scale,
            rotation,
            offset: Vec3::ZERO,
            facing_clue,
            rest,
            bounds,
            core: bounds,
            joint_vertices,
        };
        body.settle();
        for (clip, word) in motions::labels(&body) {
            (body.clips[clip].words, body.clips[clip].is_labelled) = (NameWords::of(word), true);
        }
        Ok(body)
    }

    /// Scales the body, and moves it onto the origin.
    fn settle(&mut self) {
        let is_core = |part: &&BodyPart| !matches!(part.kind, PartKind::Tail | PartKind::Wing);
        let core = self.bounds_of(self.anatomy.parts.iter().filter(is_core));
        self.core = if core.is_empty() { self.bounds } else { core };
        self.transform(Affine3A::from_scale(Vec3::splat(self.scale)));

        let hips = self.humanoid.as_ref().map(|humanoid| self.position(humanoid.hips()));
        let middle = hips.unwrap_or(self.core.centre());
        let floor = match self.plan {
            BodyPlan::Flier => self.floor_under_flier(),
            _ => self.bounds.min.y,
        };
        let unless_small =
            |shift: f32, threshold: f32| if shift.abs() > threshold { shift } else { 0.0 };
        self.offset = Vec3::new(
            unless_small(-middle.x, 0.2),
            unless_small(-floor, 0.02),
            unless_small(-middle.z, 0.2),
        );
        self.transform(Affine3A::from_translation(self.offset));
    }

    /// A flier may be animated in the air, and fall to the ground in its death clip.
    fn floor_under_flier(&self) -> f32 {
        let fallen = ClipRole::Death.find_clip(&self.clips).map(|death| {
            let joints = self.skeleton().matrices_at(&death.clip, death.clip.duration);
            let heights = self.joint_vertices.iter().enumerate().flat_map(|(joint, vertices)| {
                let fall = self.correction() * joints[joint] * self.rest[joint].inverse();
                vertices.iter().map(move |vertex| fall.transform_point3(*vertex).y)
            });
            quantile(heights.filter(|height| height.is_finite()), 0.05)
        });
        let belly = self.core.min.y;
        fallen.flatten().unwrap_or(belly).clamp(belly - MAX_HOVER, belly)
    }

    fn transform(&mut self, matrix: Affine3A) {
        self.joint_vertices.iter_mut().flatten().for_each(|it| *it = matrix.transform_point3(*it));
        self.rest.iter_mut().for_each(|joint| *joint = matrix * *joint);
        (self.bounds, self.core) =
            (self.bounds.transformed(&matrix), self.core.transformed(&matrix));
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

    pub fn bounds_of<'p>(&self, parts: impl IntoIterator<Item = &'p BodyPart>) -> Bounds {
        let joints = parts.into_iter().flat_map(|part| &part.joints);
        Bounds::from_points(joints.flat_map(|&joint| &self.joint_vertices[joint]).copied())
    }

    pub fn head(&self) -> Option<usize> {
        self.humanoid.as_ref().map(Humanoid::head).or(self.anatomy.head)
    }

    pub fn idle(&self) -> Option<&ImportedClip> {
        roles::idle(&self.clips, self.plan == BodyPlan::Flier)
    }

    pub fn height(&self) -> f32 {
        let least = if self.plan == BodyPlan::Flier { MIN_FLIER_HEIGHT } else { 0.0 };
        self.core.max.y.at_least(2.0 * self.radius()).at_least(least)
    }

    /// The radius of the collision capsule. Arms, wings and tails are allowed to stick out.
    pub fn radius(&self) -> f32 {
        let size = self.core.size();
        let Some(humanoid) = &self.humanoid else {
            let widest = (size.y / 2.0).at_least(0.17 * size.x.at_least(size.z));
            return ((size.x + size.z) / 4.0).at_most(widest).at_least(0.1);
        };
        let arms = humanoid.arms.map(|arm| self.skeleton().subtree(arm[0]));
        let trunk = (0..self.rest.len()).filter(|joint| !arms.iter().any(|it| it.contains(joint)));
        let spread = trunk
            .flat_map(|joint| &self.joint_vertices[joint])
            .map(|position| position.with_y(0.0).length());
        (quantile(spread, 0.9).unwrap_or(0.0) + 0.05 * size.y).clamp(0.2 * size.y, 0.3 * size.y)
    }
}

/// A creature is measured in its idle clip, because its bind pose may not be standing.
fn standing_pose(skeleton: &Skeleton, clips: &[ImportedClip], flies: bool) -> Vec<Affine3A> {
    let idle = roles::idle(clips, flies).or(ClipRole::Walk.find_clip(clips));
    let idle = idle.or(clips.iter().find(|imported| roles::may_idle(imported)));
    let joints = idle.map(|idle| skeleton.matrices_at(&idle.clip, 0.0));
    // Some clips grow the model from nothing.
    let is_invertible = |joints: &Vec<Affine3A>| joints.iter().all(|it| it.inverse().is_finite());
    joints.filter(is_invertible).unwrap_or_else(|| skeleton.rest_matrices().into())
}

/// The vertices of each joint, and the parts that are held items.
fn gather_vertices(
    model: &Model,
    humanoid: Option<&Humanoid>,
    joints: &[Affine3A],
) -> (Vec<Vec<Vec3>>, Vec<HeldItem>) {
    let (mut joint_vertices, mut held_items) = (vec![Vec::new(); joints.len()], Vec::new());
    for part in model.visible_parts(&model.skeleton.rest().morph_weights) {
        let vertices = part_vertices(model, part, joints);
        match humanoid.and_then(|humanoid| HeldItem::of(model, humanoid, part, &vertices)) {
            Some(item) => held_items.push(item),
            None => vertices.into_iter().for_each(|(joint, it)| joint_vertices[joint].push(it)),
        }
    }
    (joint_vertices, held_items)
}

fn part_vertices(model: &Model, part: &ModelPart, joints: &[Affine3A]) -> Vec<(usize, Vec3)> {
    let morphs = &model.skeleton.rest().morph_weights;
    let all = model.meshes[part.mesh].primitives.iter().flat_map(|primitive| {
        let strongest = move |index| max_by(primitive.influences(index), |&(_, weight)| weight);
        (0..primitive.vertices.len())
            .map(strongest)
            .zip(model.positions(part, primitive, joints, morphs))
    });
    let with_joints =
        all.filter(|(_, position)| position.is_finite()).map(|(strongest, position)| {
            let strongest = part.skin.zip(strongest);
            (
                strongest.map_or(part.joint, |(skin, (slot, _))| model.skins[skin].joints[slot]),
                position,
            )
        });
    with_joints.collect()
}

/// A model of a plausible size is assumed to be in metres already.
fn scale_for(size: Vec3, is_humanoid: bool, height: Option<f32>) -> f32 {
    match height {
        Some(height) => height / size.y,
        None if is_humanoid && (1.4..2.2).contains(&size.y) => 1.0,
        None if is_humanoid => HUMAN_HEIGHT / size.y,
        None if (1.0..2.5).contains(&size.y) && size.max_element() < 3.5 => 1.0,
        None => (MAX_CREATURE_SIZE / size).min_element(),
    }
}

/// Rounds to three significant figures.
fn round_to_three_figures(value: f32) -> f32 {
    format!("{value:.2e}").parse().unwrap_or(value)
}
