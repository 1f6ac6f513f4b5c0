//! Works out how a model's meshes are bound to its skeleton.
//!
//! Many exporters leave the nodes in whichever frame was on screen, so the rest pose may be
//! mid-stride. The pose in which the mesh was skinned is the neutral one.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::{ModelPart, Skin};
use crate::anim::retarget::nearest_axis;
use crate::anim::{Binding, Clip, JointMesh, Pose, Skeleton};
use crate::math::{Bounds, without_scale};

/// The number of clips whose first frames say where the body stands.
const SAMPLED_CLIPS: usize = 8;
/// In radians. Hips that are turned by less than this are posed, and not on other axes.
const MAX_POSED_TURN: f32 = 1.15;

pub(super) fn binding(
    skeleton: &Skeleton,
    parts: &[ModelPart],
    skins: &[Skin],
    clips: &[Clip],
) -> Binding {
    let mut meshes = vec![None; skeleton.len()];
    for part in parts {
        for (joint, bounds) in &part.joint_bounds {
            let mesh = JointMesh { centre: bounds.centre(), is_skinned: part.skin.is_some() };
            meshes[*joint].get_or_insert(mesh).is_skinned |= mesh.is_skinned;
        }
    }
    let pose = bind_pose(skeleton, &meshes, skins, clips);
    Binding::new(skeleton, meshes, pose)
}

/// `None` if it is the rest pose, or if the skins do not say.
fn bind_pose(
    skeleton: &Skeleton,
    meshes: &[Option<JointMesh>],
    skins: &[Skin],
    clips: &[Clip],
) -> Option<Pose> {
    let (bound, rest) = (in_skin_space(meshes, skins), skeleton.rest_matrices());
    let joints: Vec<_> =
        bound.iter().enumerate().filter_map(|(joint, matrix)| Some((joint, (*matrix)?))).collect();
    let &(hips, bound_hips) =
        joints.iter().rev().max_by_key(|(joint, _)| skeleton.subtree(*joint).len())?;
    // A skin that covers only the hands, say, does not show how the body stood.
    if bound[skeleton.subtree(hips)].iter().flatten().count() * 2 < meshes.iter().flatten().count()
    {
        return None;
    }
    let to_model = rest[hips] * bound_hips.inverse();
    let position = |matrix: Affine3A| Vec3::from(matrix.translation);
    let positions = joints.iter().map(|(_, matrix)| position(to_model * *matrix));
    let size = Bounds::from_points(positions).size().max_element();
    let is_at_rest = joints.iter().all(|&(joint, matrix)| {
        position(to_model * matrix).distance(position(rest[joint])) <= 0.01 * size
    });
    let shift = shift_to_clips(skeleton, hips, clips, size);
    let to_model = match is_at_rest {
        true if shift == Vec3::ZERO => return None,
        true => Affine3A::from_translation(shift) * to_model,
        false => {
            let axes = unposed_axes(to_model)?;
            let offset = position(rest[hips]) + shift - axes * position(bound_hips);
            // A skin's origin is usually the model's, and the hips have only bobbed.
            let offset = if offset.length() < 0.2 * size { Vec3::ZERO } else { offset };
            Affine3A::from_mat3_translation(axes, offset)
        }
    };
    let targets: Vec<_> = bound.iter().map(|matrix| Some(to_model * (*matrix)?)).collect();
    Some(skeleton.pose_from_world(skeleton.rest(), Affine3A::IDENTITY, &targets))
}

/// Each weighted joint's transform when it was skinned, in the space of the largest skin. The
/// inverse bind matrix of a joint with no weights may be anything.
fn in_skin_space(meshes: &[Option<JointMesh>], skins: &[Skin]) -> Vec<Option<Affine3A>> {
    let weighted = |skin: &Skin| -> Vec<(usize, Affine3A)> {
        let slots = skin.joints.iter().copied().zip(skin.inverse_binds.iter().copied());
        let is_weighted = |joint: usize| meshes[joint].is_some_and(|mesh| mesh.is_skinned);
        slots
            .filter(|(joint, matrix)| is_weighted(*joint) && matrix.inverse().is_finite())
            .collect()
    };
    let mut skins: Vec<_> = skins.iter().map(weighted).collect();
    skins.sort_by_key(|slots| std::cmp::Reverse(slots.len()));
    let mut bound = vec![None::<Affine3A>; meshes.len()];
    for (index, slots) in skins.iter().enumerate() {
        let shared = slots.iter().find_map(|&(joint, matrix)| Some(bound[joint]? * matrix));
        let Some(to_first) = shared.or((index == 0).then_some(Affine3A::IDENTITY)) else {
            continue;
        };
        for &(joint, matrix) in slots {
            bound[joint].get_or_insert(to_first * matrix.inverse());
        }
    }
    bound
}

/// The change of units and axes in a transform, without the turn that a pose has added.
fn unposed_axes(to_model: Affine3A) -> Option<Mat3> {
    let (axes, scale) = (Mat3::from(to_model.matrix3), to_model.matrix3.x_axis.length());
    let turn = Quat::from_affine3a(&without_scale(&to_model)).angle_between(Quat::IDENTITY);
    let [x, y, z] = match axes.determinant() > 0.0 && turn < MAX_POSED_TURN {
        true => Vec3::AXES,
        false => [axes.x_axis, axes.y_axis, axes.z_axis].map(nearest_axis),
    };
    let unposed = Mat3::from_cols(x, y, z);
    (unposed.determinant() * axes.determinant() > 0.0).then(|| unposed * scale)
}

/// The offset from the resting hips to where the model's clips have them, if that is elsewhere.
fn shift_to_clips(skeleton: &Skeleton, hips: usize, clips: &[Clip], size: f32) -> Vec3 {
    let rest = skeleton.rest_position(hips);
    // Hips that rest at the origin are not at their standing height.
    let axes = Vec3::new(1.0, (rest.y.abs() < 0.1 * size).into(), 1.0);
    let shifts =
        clips.iter().filter(|clip| clip.duration > 0.1).take(SAMPLED_CLIPS).map(|clip| {
            (Vec3::from(skeleton.matrices_at(clip, 0.0)[hips].translation) - rest) * axes
        });
    let least = shifts.min_by(|a, b| a.length().total_cmp(&b.length()));
    least.filter(|shift| shift.length() > 0.4 * size).unwrap_or_default()
}
