//! Reads the instances of `EXT_mesh_gpu_instancing`.

use glam::{Affine3A, Quat, Vec3, Vec4};
use gltf::json::{Accessor, Index, Root};
use serde::Deserialize;
use serde_json::Value;

use super::document::{Document, size};

fn attributes(node: &Value) -> &Value {
    &node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]
}

/// The accessors of a node's instances.
pub(super) fn accessors(node: &Value) -> impl Iterator<Item = Index<Accessor>> {
    let attributes = attributes(node).as_object().into_iter().flatten();
    attributes.filter_map(|(_, index)| Index::deserialize(index).ok())
}

/// How many instances a node has, or `None` if it is an ordinary node.
pub(super) fn count(root: &Root, node: &Value) -> Option<usize> {
    accessors(node).map(|index| root.get(index).map_or(0, |it| size(it.count))).max()
}

/// Each instance's transform in its node's space.
pub(super) fn read(document: &Document, node: &Value) -> Result<Option<Vec<Affine3A>>, String> {
    let Some(count) = count(&document.root, node) else { return Ok(None) };
    let column = |name: &str, default: Vec4| {
        let Ok(index) = Index::deserialize(&attributes(node)[name]) else {
            return Ok(vec![default; count]);
        };
        let rows: Vec<_> = document.floats(index)?.rows(0.0).map(Vec4::from_array).collect();
        match rows.len() == count {
            true => Ok(rows),
            false => Err("its instances' attributes differ in length; export it again".to_owned()),
        }
    };
    let (translations, rotations, scales) = (
        column("TRANSLATION", Vec4::ZERO)?,
        column("ROTATION", Vec4::W)?,
        column("SCALE", Vec4::ONE)?,
    );
    let transform = |index: usize| {
        let rotation = Quat::from_vec4(rotations[index].normalize_or(Vec4::W));
        let [scale, translation]: [Vec3; 2] =
            [&scales, &translations].map(|it| it[index].truncate());
        Affine3A::from_scale_rotation_translation(scale, rotation, translation)
    };
    Ok(Some((0..count).map(transform).collect()))
}
