//! Works out from a model's JSON alone how much memory it will take once it is decoded.

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, Root};
use serde_json::Value;

use super::compression;
use crate::content::model::mesh::{ExtraInfluences, MorphDelta, Vertex};
use crate::content::model::{self, Material, ModelPart, instances};

/// Allowances for records whose size does not depend on an accessor.
const NODE_BYTES: u64 = 320;
const TRACK_BYTES: u64 = 160;
const SKIN_JOINT_BYTES: u64 = 72;
const JOINT_BOUNDS_BYTES: u64 = 32;
const INSTANCE_BYTES: u64 = size_of::<ModelPart>() as u64 + JOINT_BOUNDS_BYTES;

/// The bytes in a model's meshes, clips and nodes, and in its decompressed buffer views. An accessor
/// counts in full at each use, however sparse it is. The limits, which have been checked,
/// keep these sums from overflowing.
pub fn decoded_bytes(root: &Root, raw: &Value) -> u64 {
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let meshes: u64 = primitives.map(|primitive| primitive_bytes(root, primitive)).sum();
    let skins: u64 = root.skins.iter().map(|skin| skin.joints.len() as u64).sum();
    let materials = (root.materials.len() * size_of::<Material>()) as u64;
    let views = raw["bufferViews"].as_array().into_iter().flatten();
    let decompressed = views.filter_map(compression::extension).map(compression::decoded_length);
    let plain = meshes + skins * SKIN_JOINT_BYTES + materials + clip_bytes(root) + node_bytes(root);
    let nodes = root.nodes.iter().enumerate().filter(|(_, node)| node.mesh.is_some());
    let copies = nodes.filter_map(|(index, _)| instances::count(root, &raw["nodes"][index]));
    let instances = copies.sum::<usize>() as u64 * INSTANCE_BYTES;
    plain + instances + decompressed.sum::<usize>() as u64
}

fn count(root: &Root, accessor: Option<Index<Accessor>>) -> u64 {
    accessor.and_then(|index| root.get(index)).map_or(0, |accessor| accessor.count.0)
}

fn target_count(primitive: &Primitive) -> u64 {
    primitive.targets.as_ref().map_or(0, Vec::len) as u64
}

fn primitive_bytes(root: &Root, primitive: &Primitive) -> u64 {
    let positions = primitive.attributes.get(&Checked::Valid(Semantic::Positions));
    let vertices = count(root, positions.copied());
    let listed = primitive.indices.map_or(vertices, |indices| count(root, Some(indices)));
    let indices = match primitive.mode {
        Checked::Valid(Mode::TriangleStrip | Mode::TriangleFan) => 3 * listed,
        Checked::Valid(Mode::LineStrip | Mode::LineLoop) => 2 * listed,
        _ => listed,
    };
    let has = |semantic| u64::from(primitive.attributes.contains_key(&Checked::Valid(semantic)));
    let morphs_tangents = primitive.targets.iter().flatten().any(|it| it.tangents.is_some());
    let extras = has(Semantic::Weights(1)) * size_of::<ExtraInfluences>() as u64
        + has(Semantic::TexCoords(2)) * 16
        + has(Semantic::Tangents)
            * (16 + 12 * u64::from(morphs_tangents) * target_count(primitive));
    size_of::<model::Primitive>() as u64
        + vertices * (size_of::<Vertex>() as u64 + extras)
        + vertices * target_count(primitive) * size_of::<MorphDelta>() as u64
        + indices * 4
}

fn clip_bytes(root: &Root) -> u64 {
    let numbers = |index| match root.get(index) {
        Some(Accessor { type_: Checked::Valid(shape), count, .. }) => {
            count.0 * shape.multiplicity() as u64
        }
        _ => 0,
    };
    let samplers = root.animations.iter().flat_map(|clip| {
        clip.channels.iter().filter_map(|channel| clip.samplers.get(channel.sampler.value()))
    });
    samplers.map(|it| TRACK_BYTES + 4 * (numbers(it.input) + numbers(it.output))).sum()
}

/// Instances share their mesh, but each has its own morph weights and joint bounds.
fn node_bytes(root: &Root) -> u64 {
    let most_targets = |primitives: &[Primitive]| primitives.iter().map(target_count).max();
    let targets: Vec<_> = root.meshes.iter().map(|mesh| most_targets(&mesh.primitives)).collect();
    let sizes = root.nodes.iter().map(|node| {
        let weights = node.mesh.and_then(|mesh| *targets.get(mesh.value())?).unwrap_or(0);
        let joints = node.skin.and_then(|skin| root.get(skin)).map_or(0, |skin| skin.joints.len());
        let name = node.name.as_ref().map_or(0, String::len);
        NODE_BYTES + name as u64 + 4 * weights + JOINT_BOUNDS_BYTES * joints as u64
    });
    sizes.sum()
}
