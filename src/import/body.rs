//! A model brought to metres, facing +Z and standing on the origin, with its flesh on its joints.

use glam::{Affine3A, Quat, Vec3};

use super::props::Prop;
use super::roles::{Role, may_idle};
use super::takes::Take;
use super::{most, quantile};
use crate::anim::retarget::{Humanoid, Words, nearest_axis};
use crate::anim::{Clip, Skeleton};
use crate::content::Model;
use crate::content::model::Part;
use crate::math::{Bounds, FloatOps, yaw_of};

const HUMAN_HEIGHT: f32 = 1.8;
/// The most that a creature of unknown units is made tall, and long.
const CREATURE_SIZE: [f32; 2] = [1.5, 2.4];

pub struct Body<'a> {
    pub model: &'a Model,
    pub humanoid: Option<Humanoid>,
    pub props: Vec<Prop>,
    pub scale: f32,
    pub rotation: Quat,
    pub offset: Vec3,
    /// What told which way it faces, if anything did.
    pub facing_sign: Option<&'static str>,
    /// These three are at rest in the character's space.
    pub rest: Vec<Affine3A>,
    pub bounds: Bounds,
    /// By joint, the vertices that follow it most. Props are left out.
    pub flesh: Vec<Vec<Vec3>>,
}

impl<'a> Body<'a> {
    pub fn measure(model: &'a Model, height: Option<f32>) -> Result<Self, String> {
        let skeleton = &model.skeleton;
        let humanoid = Humanoid::find(skeleton);
        let joints = standing(model, humanoid.is_some());
        let (mut flesh, mut props) = (vec![Vec::new(); skeleton.len()], Vec::new());
        for part in &model.parts {
            let vertices = vertices(model, part, &joints);
            match humanoid.as_ref().and_then(|parts| Prop::of(model, parts, part, &vertices)) {
                Some(prop) => props.push(prop),
                None => vertices.into_iter().for_each(|(joint, at)| flesh[joint].push(at)),
            }
        }
        let whole = Bounds::around(flesh.iter().flatten().copied());
        if whole.is_empty() {
            return Err("it has no mesh to show; to use its clips, give it to --clips".into());
        }
        let (rotation, facing_sign) = match &humanoid {
            Some(parts) => (parts.upright, Some("its limbs")),
            None => creature_facing(skeleton, &joints, whole.centre()),
        };
        let turned = whole.transformed(&Affine3A::from_quat(rotation));
        let scale = rounded(scale_for(turned.size(), humanoid.is_some(), height));
        if !(1e-4..=1e6).contains(&scale) {
            return Err("it is too large or too small to measure; export it in metres".into());
        }

        let middle = humanoid
            .as_ref()
            .map_or(turned.centre(), |parts| rotation * skeleton.rest_position(parts.hips()));
        let unless_slight =
            |shift: f32, slight: f32| if shift.abs() > slight { shift } else { 0.0 };
        let offset = Vec3::new(
            unless_slight(-middle.x * scale, 0.2),
            unless_slight(-turned.min.y * scale, 0.02),
            unless_slight(-middle.z * scale, 0.2),
        );
        let correction =
            Affine3A::from_scale_rotation_translation(Vec3::splat(scale), rotation, offset);
        flesh.iter_mut().flatten().for_each(|at| *at = correction.transform_point3(*at));
        let rest = joints.iter().map(|rest| correction * *rest).collect();
        let bounds = whole.transformed(&correction);
        Ok(Self {
            model,
            humanoid,
            props,
            scale,
            rotation,
            offset,
            facing_sign,
            rest,
            bounds,
            flesh,
        })
    }

    pub fn skeleton(&self) -> &Skeleton {
        &self.model.skeleton
    }

    pub fn correction(&self) -> Affine3A {
        let scale = Vec3::splat(self.scale);
        Affine3A::from_scale_rotation_translation(scale, self.rotation, self.offset)
    }

    pub fn at(&self, joint: usize) -> Vec3 {
        self.rest[joint].translation.into()
    }

    /// How a data file names a joint, which may have no name or share one.
    pub fn name(&self, joint: usize) -> String {
        let name = &self.skeleton().names()[joint];
        if self.skeleton().find(name) == Some(joint) { name.clone() } else { format!("#{joint}") }
    }

    /// The flesh of a joint and of all that hangs from it.
    pub fn flesh_from(&self, joint: usize) -> impl Iterator<Item = Vec3> + Clone {
        self.flesh[self.skeleton().subtree(joint)].iter().flatten().copied()
    }

    pub fn head(&self) -> Option<usize> {
        let head = self.humanoid.as_ref().map(Humanoid::head);
        head.or_else(|| named(self.skeleton(), "head"))
    }

    pub fn height(&self) -> f32 {
        self.bounds.max.y.at_least(2.0 * self.radius())
    }

    /// Of the capsule that collides. Arms and tails are left to stick out.
    pub fn radius(&self) -> f32 {
        let size = self.bounds.size();
        let Some(parts) = &self.humanoid else {
            return ((size.x + size.z) / 5.0).clamp(0.1, (size.y / 2.0).at_least(0.2));
        };
        let is_arm =
            |joint| parts.arms.iter().any(|arm| self.skeleton().subtree(arm[0]).contains(&joint));
        let trunk = (0..self.flesh.len()).filter(|&joint| !is_arm(joint));
        let spread = trunk.flat_map(|joint| &self.flesh[joint]).map(|at| at.with_y(0.0).length());
        (quantile(spread, 0.9).unwrap_or(0.0) + 0.05 * size.y).clamp(0.2 * size.y, 0.3 * size.y)
    }
}

/// A creature is measured as it idles, since nothing says that its rest pose stands.
fn standing(model: &Model, is_humanoid: bool) -> Vec<Affine3A> {
    let take = |clip: &Clip| Take::new(String::new(), &clip.name, clip.clone(), false);
    let takes: Vec<Take> = model.clips.iter().filter(|_| !is_humanoid).map(take).collect();
    let (mut pose, mut joints) = (model.skeleton.rest().clone(), Vec::new());
    if let Some(idle) = Role::Idle.cast(&takes).or(takes.iter().find(|take| may_idle(take))) {
        idle.clip.sample(&model.skeleton, 0.0, &mut pose);
    }
    model.skeleton.append_matrices(&pose, &Affine3A::IDENTITY, &mut joints);
    // Some clips grow the model from nothing.
    let is_whole = joints.iter().all(|joint| joint.inverse().is_finite());
    if is_whole { joints } else { model.skeleton.rest_matrices().into() }
}

fn vertices(model: &Model, part: &Part, joints: &[Affine3A]) -> Vec<(usize, Vec3)> {
    let morphs = &model.skeleton.rest().morph_weights;
    let all = model.meshes[part.mesh].primitives.iter().flat_map(|primitive| {
        primitive.vertices.iter().zip(model.positions(part, primitive, joints, morphs))
    });
    let owned = all.filter(|(_, at)| at.is_finite()).map(|(vertex, at)| {
        let strongest = part.skin.zip(most(vertex.influences(), |&(_, weight)| weight));
        (strongest.map_or(part.joint, |(skin, (slot, _))| model.skins[skin].joints[slot]), at)
    });
    owned.collect()
}

fn named(skeleton: &Skeleton, terms: &str) -> Option<usize> {
    skeleton
        .names()
        .iter()
        .map(|name| Words::of(name))
        .position(|own| own.has(terms) && !own.is_helper())
}

fn creature_facing(
    skeleton: &Skeleton,
    joints: &[Affine3A],
    centre: Vec3,
) -> (Quat, Option<&'static str>) {
    let at = |joint: usize| Vec3::from(joints[joint].translation);
    let side = |wanted| {
        let joints = (0..skeleton.len())
            .filter(|&joint| Words::of(&skeleton.names()[joint]).side() == Some(wanted));
        Some(Bounds::around(joints.map(at))).filter(|all| !all.is_empty()).map(|all| all.centre())
    };
    let signs = [
        (
            side(0).zip(side(1)).map(|(left, right)| (left - right).cross(Vec3::Y)),
            "its left and right",
        ),
        (named(skeleton, "head").map(|head| at(head) - centre), "its head"),
        (named(skeleton, "tail").map(|tail| centre - at(tail)), "its tail"),
    ];
    let told = signs.into_iter().find_map(|(ahead, sign)| {
        let ahead = ahead.filter(|ahead| ahead.with_y(0.0).length() > 0.5 * ahead.length())?;
        Some((Quat::from_rotation_y(-yaw_of(nearest_axis(ahead.with_y(0.0)))), Some(sign)))
    });
    told.unwrap_or_default()
}

/// A model of a likely size is taken to be in metres already.
fn scale_for(size: Vec3, is_humanoid: bool, height: Option<f32>) -> f32 {
    let ([tallest, longest], length) = (CREATURE_SIZE, size.x.at_least(size.z));
    match height {
        Some(height) => height / size.y,
        None if is_humanoid && (1.4..2.2).contains(&size.y) => 1.0,
        None if is_humanoid => HUMAN_HEIGHT / size.y,
        None if (1.0..2.5).contains(&size.y) && length < 3.5 => 1.0,
        None => (tallest / size.y).at_most(longest / length),
    }
}

/// To three figures.
fn rounded(value: f32) -> f32 {
    format!("{value:.2e}").parse().unwrap_or(value)
}
