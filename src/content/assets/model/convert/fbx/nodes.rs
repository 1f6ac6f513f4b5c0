//! The node tree, its rest pose, and which of its meshes are shown.

use glam::{DAffine3, DVec3};
use serde_json::json;
use ufbx::{Node, Scene};

use super::writer::{GltfWriter, check_range};
use super::{index_of, matrix, rotation, vector};
use crate::math::Transform;

/// The prefixes of Unreal's collision meshes.
const COLLISION_PREFIXES: [&str; 4] = ["UCX_", "UBX_", "USP_", "UCP_"];

/// Each node's transform at rest. A file's nodes are often saved in a frame of some take, so its
/// joints are put back where the skin was bound to them.
pub fn rest_pose(scene: &Scene) -> Vec<Transform> {
    let bound = bind_matrices(scene);
    let (mut pose, mut world) = (Vec::new(), Vec::<DAffine3>::new());
    for (node, bound) in scene.nodes.iter().zip(bound) {
        let parent = node.parent.as_ref().and_then(|parent| world.get(index_of(parent)));
        let parent = parent.copied().unwrap_or(DAffine3::IDENTITY);
        let saved = saved_transform(node);
        let at_bind = bound.map(|bound| {
            let unscaled = parent.inverse() * bound * DAffine3::from_scale(signs(saved));
            let (_, rotation, translation) = unscaled.to_scale_rotation_translation();
            let (rotation, translation) = (rotation.normalize().as_quat(), translation.as_vec3());
            Transform { rotation, translation, scale: saved.scale }
        });
        let local = at_bind.filter(|bind| bind.matrix().is_finite() && !is_alike(*bind, saved));
        let Transform { scale, rotation, translation } = local.unwrap_or(saved);
        pose.push(Transform { scale, rotation, translation });
        let (scale, translation) = (scale.as_dvec3(), translation.as_dvec3());
        let local =
            DAffine3::from_scale_rotation_translation(scale, rotation.as_dquat(), translation);
        world.push(parent * local);
    }
    pose
}

/// The transform that a node has in a take that does not animate it.
pub fn saved_transform(node: &Node) -> Transform {
    let local = &node.local_transform;
    Transform {
        translation: vector(local.translation).as_vec3(),
        rotation: rotation(local.rotation).as_quat(),
        scale: vector(local.scale).as_vec3(),
    }
}

/// Whether two transforms differ only by rounding.
pub fn is_alike(a: Transform, b: Transform) -> bool {
    let same_side = if a.rotation.dot(b.rotation) < 0.0 { -b.rotation } else { b.rotation };
    a.translation.distance(b.translation) <= 1e-4 * a.translation.length() + 1e-7
        && a.rotation.abs_diff_eq(same_side, 1e-4)
        && a.scale.distance(b.scale) <= 1e-4 * a.scale.length()
}

fn signs(transform: Transform) -> DVec3 {
    transform.scale.signum().as_dvec3()
}

/// Each joint's world matrix when it was bound. A rig that has been resized or mirrored since has
/// none, as they would not fit its takes.
fn bind_matrices(scene: &Scene) -> Vec<Option<DAffine3>> {
    let mut bound = vec![None; scene.nodes.len()];
    for cluster in &scene.skin_clusters {
        let Some(joint) = &cluster.bone_node else { continue };
        let at_bind = matrix(&cluster.bind_to_world);
        let growth =
            matrix(&joint.node_to_world).matrix3.determinant() / at_bind.matrix3.determinant();
        if !(0.7..1.4).contains(&growth) {
            return vec![None; scene.nodes.len()];
        }
        // A scale helper only scales, so it is its parent that has moved.
        let (joint, at_bind) = match &joint.parent {
            Some(parent) if joint.is_scale_helper => {
                (parent, at_bind * matrix(&joint.node_to_parent).inverse())
            }
            _ => (joint, at_bind),
        };
        bound[index_of(joint)].get_or_insert(at_bind);
    }
    bound
}

pub fn write_all(scene: &Scene, rest: &[Transform], writer: &mut GltfWriter) -> Result<(), String> {
    for (node, Transform { translation, rotation, scale }) in scene.nodes.iter().zip(rest) {
        let name = if node.is_root { "RootNode" } else { &*node.element.name };
        check_range(
            &[&translation.to_array()[..], &rotation.to_array(), &scale.to_array()].concat(),
        )
        .map_err(|error| format!("node `{name}`: {error}"))?;
        let mut entry = json!({
            "name": name, "translation": translation, "rotation": rotation, "scale": scale,
        });
        if !node.children.is_empty() {
            entry["children"] = node.children.iter().map(|child| index_of(child)).collect();
        }
        writer.push("nodes", entry)?;
    }
    writer.push("scenes", json!({ "nodes": [index_of(&scene.root_node)] }))?;
    writer.json["scene"] = 0.into();
    Ok(())
}

/// The nodes whose meshes are drawn: not hidden ones, lower levels of detail or collision hulls,
/// unless the file has nothing else.
pub fn shown_meshes<'a>(scene: &'a Scene, writer: &mut GltfWriter) -> Vec<&'a Node> {
    let mut is_left_out = vec![false; scene.nodes.len()];
    for node in &scene.nodes {
        let Some(parent) = &node.parent else { continue };
        let name = &*node.element.name;
        let is_in_lod_group = parent.attrib_type == ufbx::ElementType::LodGroup;
        let level = name.rsplit_once("_LOD").and_then(|(_, level)| level.parse::<u8>().ok());
        let is_lower_detail = match level {
            Some(level) => level > 0,
            None => {
                is_in_lod_group
                    && parent
                        .children
                        .first()
                        .is_some_and(|first| index_of(first) != index_of(node))
            }
        };
        // A hidden joint hides only its own drawing, and not the things that it holds.
        let owner: &Node = if node.is_geometry_transform_helper { parent } else { node };
        let is_hidden = !owner.visible && node.mesh.is_some();
        let is_collision = COLLISION_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        is_left_out[index_of(node)] =
            is_left_out[index_of(parent)] || is_lower_detail || is_hidden || is_collision;
    }
    let with_mesh = (&scene.nodes).into_iter().filter(|node| node.mesh.is_some());
    let (left_out, shown): (Vec<_>, Vec<_>) =
        with_mesh.partition(|node| is_left_out[index_of(node)]);
    if shown.is_empty() {
        return left_out;
    }
    if let Some(first) = left_out.first() {
        writer.warn(format!(
            "meshes that are hidden, of lower detail or for collision are left out: {}, starting with `{}`",
            left_out.len(),
            first.element.name
        ));
    }
    shown
}
