//! Reads the node hierarchy: the skeleton, its skins, and the mesh instances in the scene.

use std::collections::HashMap;

use glam::{Affine3A, Mat4, Quat, Vec3, Vec4};
use gltf::json::{self, Index};

use super::document::accessor::MAX_MAGNITUDE;
use super::document::support::label;
use super::document::{Document, limits};
use super::{Mesh, ModelPart, Skin, instances, visibility};
use crate::anim::{Joint, Skeleton};
use crate::math::{Bounds, Transform};

const TOO_LARGE: &str = "a node's transform is too large; fix the model and export it again";

pub(super) struct NodeTree {
    pub skeleton: Skeleton,
    pub node_indices: Vec<usize>,
    /// False for each joint that is hidden, and that no clip shows.
    pub can_be_seen: Vec<bool>,
    joint_of_node: Vec<usize>,
}

impl NodeTree {
    pub fn read(
        document: &Document,
        meshes: &[Mesh],
        warnings: &mut Vec<String>,
    ) -> Result<Self, String> {
        let nodes = &document.root.nodes;
        let not_a_tree = || "its nodes do not form a tree; export it again".to_owned();
        let mut has_parent = vec![false; nodes.len()];
        for &child in nodes.iter().flat_map(|node| node.children.iter().flatten()) {
            document.get(child)?;
            if std::mem::replace(&mut has_parent[child.value()], true) {
                return Err(not_a_tree());
            }
        }
        let mut stack: Vec<_> = (0..nodes.len())
            .rev()
            .filter(|&node| !has_parent[node])
            .map(|node| (node, None, 1))
            .collect();
        let (mut joints, mut node_indices, mut joint_of_node) =
            (Vec::new(), Vec::new(), vec![0; nodes.len()]);
        while let Some((index, parent, depth)) = stack.pop() {
            limits::DEPTH.check(depth)?;
            let node = &nodes[index];
            stack.extend(
                node.children
                    .iter()
                    .flatten()
                    .rev()
                    .map(|child| (child.value(), Some(joints.len()), depth + 1)),
            );
            joint_of_node[index] = joints.len();
            node_indices.push(index);
            let morph_weights = morph_weights(document, node, meshes)?;
            let rest = transform(node);
            if is_sheared(node, rest) {
                let name = label("nodes", index, &document.raw["nodes"][index]);
                warnings.push(format!("{name} has a shear in its matrix, which is ignored; apply its transform before exporting"));
            }
            joints.push(Joint {
                name: node.name.clone().unwrap_or_default(),
                parent,
                rest,
                morph_weights,
            });
        }
        // Nodes in a cycle cannot be reached from any root.
        if joints.len() < nodes.len() {
            return Err(not_a_tree());
        }
        let (skeleton, can_be_seen) =
            visibility::read(document, Skeleton::new(joints), &node_indices);
        let matrices = skeleton.rest_matrices().iter().flat_map(Affine3A::to_cols_array);
        let mut numbers = matrices.chain(skeleton.rest().morph_weights.iter().copied());
        if !numbers.all(|number| number.abs() <= MAX_MAGNITUDE) {
            return Err(TOO_LARGE.into());
        }
        Ok(Self { skeleton, node_indices, can_be_seen, joint_of_node })
    }

    pub fn joint(&self, document: &Document, node: Index<json::Node>) -> Result<usize, String> {
        document.get(node).map(|_| self.joint_of_node[node.value()])
    }

    pub fn skins(&self, document: &Document) -> Result<Vec<Skin>, String> {
        let read = |skin: &json::Skin| {
            let joints = skin
                .joints
                .iter()
                .map(|&node| self.joint(document, node))
                .collect::<Result<Vec<_>, _>>()?;
            let mut inverse_binds = Vec::new();
            if let Some(accessor) = skin.inverse_bind_matrices {
                let matrix = |columns| Affine3A::from_mat4(Mat4::from_cols_array(&columns));
                inverse_binds.extend(document.floats(accessor)?.rows(0.0).map(matrix));
            }
            inverse_binds.resize(joints.len(), Affine3A::IDENTITY);
            Ok(Skin { joints, inverse_binds })
        };
        document.root.skins.iter().map(read).collect()
    }

    /// Each joint in the file's scene, with its node's index.
    pub fn scene_nodes(
        &self,
        document: &Document,
    ) -> Result<impl Iterator<Item = (usize, usize)>, String> {
        let root = &document.root;
        let scene = root.scene.and_then(|scene| root.get(scene)).or(root.scenes.first());
        let mut is_in_scene = vec![scene.is_none(); self.skeleton.len()];
        for &node in scene.iter().flat_map(|scene| &scene.nodes) {
            is_in_scene[self.skeleton.subtree(self.joint(document, node)?)].fill(true);
        }
        Ok(self
            .node_indices
            .iter()
            .copied()
            .enumerate()
            .filter(move |(joint, _)| is_in_scene[*joint]))
    }

    pub fn parts(
        &self,
        document: &Document,
        meshes: &[Mesh],
        skins: &[Skin],
        warnings: &mut Vec<String>,
    ) -> Result<Vec<ModelPart>, String> {
        // Instances of a mesh share the work of finding its bounds.
        let (mut parts, mut known_bounds) = (Vec::new(), HashMap::new());
        let is_collision = visibility::collision_joints(&self.skeleton);
        let is_needed =
            |(joint, _): &(usize, usize)| self.can_be_seen[*joint] || is_collision[*joint];
        for (joint, index) in self.scene_nodes(document)?.filter(is_needed) {
            let (node, raw) = (&document.root.nodes[index], &document.raw["nodes"][index]);
            let Some(mesh) = node.mesh.map(|mesh| mesh.value()) else { continue };
            let name = label("nodes", index, raw);
            let skin =
                node.skin.map(|skin| document.get(skin).map(|_| skin.value())).transpose()?;
            match (meshes[mesh].has_weights, skin) {
                (true, None) => warnings.push(format!("{name} has joint weights but no skin, so it is rigid; export it with its armature")),
                (false, Some(_)) => warnings.push(format!("{name} has a skin but no joint weights, so it is rigid; give it weights")),
                _ => {}
            }
            let skin = skin.filter(|_| meshes[mesh].has_weights);
            let skin_data = skin.map(|skin| &skins[skin]);
            let boxes = known_bounds
                .entry((mesh, skin))
                .or_insert_with(|| slot_bounds(&meshes[mesh], skin_data))
                .as_ref()
                .ok_or_else(|| {
                    format!("{name} is weighted to a joint that its skin lacks; export it again")
                })?;
            let joint_of = |slot: usize| skin_data.map_or(joint, |skin| skin.joints[slot]);
            let part = |instance: Option<Affine3A>| {
                let placed = |bounds: Bounds| instance.map_or(bounds, |it| bounds.transformed(&it));
                let joint_bounds = boxes.iter().map(|&(slot, it)| (joint_of(slot), placed(it)));
                ModelPart { joint, mesh, skin, instance, joint_bounds: joint_bounds.collect() }
            };
            match instances::read(document, raw).map_err(|error| format!("{name}: {error}"))? {
                Some(instances) if skin.is_none() => {
                    let at_rest = self.skeleton.rest_matrices()[joint];
                    let mut numbers =
                        instances.iter().flat_map(|it| (at_rest * *it).to_cols_array());
                    if !numbers.all(|number| number.abs() <= MAX_MAGNITUDE) {
                        return Err(TOO_LARGE.into());
                    }
                    parts.extend(instances.into_iter().map(Some).map(part));
                }
                Some(_) => {
                    warnings.push(format!("{name} is skinned, so its GPU instances are ignored and it is drawn once; give each copy a node and a skin"));
                    parts.push(part(None));
                }
                None => parts.push(part(None)),
            }
        }
        Ok(parts)
    }
}

fn transform(node: &json::Node) -> Transform {
    let (scale, rotation, translation) = match node.matrix {
        Some(matrix) => {
            Affine3A::from_mat4(Mat4::from_cols_array(&matrix)).to_scale_rotation_translation()
        }
        None => (
            node.scale.map_or(Vec3::ONE, Vec3::from),
            node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0)),
            node.translation.map_or(Vec3::ZERO, Vec3::from),
        ),
    };
    Transform {
        translation,
        rotation: Quat::from_vec4(Vec4::from(rotation).normalize_or(Vec4::W)),
        scale,
    }
}

/// glTF forbids a shear, but some exporters write one.
fn is_sheared(node: &json::Node, rest: Transform) -> bool {
    let kept = Mat4::from_scale_rotation_translation(rest.scale, rest.rotation, rest.translation);
    let tolerance = 0.01 * rest.scale.abs().max_element();
    node.matrix.is_some_and(|matrix| {
        let matrix = Mat4::from_cols_array(&matrix);
        (0..3).any(|axis| matrix.col(axis).distance(kept.col(axis)) > tolerance)
    })
}

fn morph_weights(
    document: &Document,
    node: &json::Node,
    meshes: &[Mesh],
) -> Result<Vec<f32>, String> {
    let Some(mesh) = node.mesh else { return Ok(Vec::new()) };
    let defaults = &document.get(mesh)?.weights;
    let mut weights = node.weights.clone().or_else(|| defaults.clone()).unwrap_or_default();
    let targets = meshes[mesh.value()].primitives.iter().map(|primitive| primitive.morphs.len());
    weights.resize(targets.max().unwrap_or(0), 0.0);
    Ok(weights)
}

/// The bounds that each slot of the skin influences. A rigid mesh has one slot. Returns `None` if a
/// vertex uses a slot that the skin lacks.
fn slot_bounds(mesh: &Mesh, skin: Option<&Skin>) -> Option<Vec<(usize, Bounds)>> {
    let mut boxes = vec![Bounds::EMPTY; skin.map_or(1, |skin| skin.joints.len())];
    for primitive in &mesh.primitives {
        for (index, vertex) in primitive.vertices.iter().enumerate() {
            let vertex_bounds = Bounds::from_points([vertex.position.into()])
                .expanded(primitive.max_morph_offset(index));
            let Some(skin) = skin else {
                boxes[0] = boxes[0].union(vertex_bounds);
                continue;
            };
            for (slot, _) in primitive.influences(index) {
                let in_joint_space = vertex_bounds.transformed(skin.inverse_binds.get(slot)?);
                boxes[slot] = boxes[slot].union(in_joint_space);
            }
        }
    }
    Some(boxes.into_iter().enumerate().filter(|(_, bounds)| !bounds.is_empty()).collect())
}
