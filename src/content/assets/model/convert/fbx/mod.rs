//! Converts an FBX file to glTF, in metres with +Y up. This is the only code that uses ufbx.

mod clips;
mod materials;
mod meshes;
mod nodes;
mod omissions;
mod textures;
mod writer;

use glam::{DAffine3, DQuat, DVec3};
use serde_json::Value;
use ufbx::{AllocatorOpts, ErrorType, LoadOpts, SceneRoot};

use crate::content::model::ModelReader;
use crate::content::model::document::limits;
use materials::MaterialTable;
use writer::GltfWriter;

/// For the parsed scene, and as much again while it is parsed.
const MAX_MEMORY_MB: usize = 800;

/// Returns the JSON and the binary chunk of a `.glb`. Each FBX node keeps its index.
pub fn convert(bytes: &[u8], reader: &mut ModelReader) -> Result<(Value, Vec<u8>), String> {
    let scene = load(bytes)?;
    limits::NODES.check(scene.nodes.len())?;
    let mut writer = GltfWriter::new();
    let rest = nodes::rest_pose(&scene);
    nodes::write_all(&scene, &rest, &mut writer)?;
    let shown = nodes::shown_meshes(&scene, &mut writer);
    meshes::write_all(&shown, &mut MaterialTable::new(&scene, reader), &mut writer)?;
    clips::write_all(&scene, &rest, &shown, &mut writer)?;
    omissions::warn_of_scene(&scene, &mut writer);
    Ok(writer.finish(&mut reader.notes.warnings))
}

fn load(bytes: &[u8]) -> Result<SceneRoot, String> {
    let options = LoadOpts {
        temp_allocator: allocator(),
        result_allocator: allocator(),
        file_format: ufbx::FileFormat::Fbx,
        node_depth_limit: limits::DEPTH.max() as u32,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        space_conversion: ufbx::SpaceConversion::ModifyGeometry,
        handedness_conversion_axis: ufbx::MirrorAxis::X,
        // glTF has neither of these. Where no other way is exact, a node is added for them.
        geometry_transform_handling: ufbx::GeometryTransformHandling::ModifyGeometry,
        geometry_transform_helper_name: "GeometryHelper".into(),
        inherit_mode_handling: ufbx::InheritModeHandling::Compensate,
        scale_helper_name: "ScaleHelper".into(),
        use_blender_pbr_material: true,
        generate_missing_normals: true,
        clean_skin_weights: true,
        ..Default::default()
    };
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    let scene = ufbx::load_memory(bytes, options).map_err(|error| describe(&error))?;
    match scene.nodes.len() > 1 {
        true => Ok(scene),
        false => Err("this FBX file is empty or cut short; export it again".into()),
    }
}

fn allocator() -> AllocatorOpts {
    AllocatorOpts { memory_limit: MAX_MEMORY_MB * 1_000_000, ..Default::default() }
}

fn describe(error: &ufbx::Error) -> String {
    match error.type_ {
        ErrorType::MemoryLimit | ErrorType::OutOfMemory => {
            format!("it unpacks to more than {MAX_MEMORY_MB} MB; simplify it or split it")
        }
        ErrorType::NodeDepthLimit => limits::DEPTH.exceeded(),
        _ => format!(
            "this FBX file is damaged or cut short ({}); export it again",
            error.description.to_lowercase()
        ),
    }
}

fn vector(value: ufbx::Vec3) -> DVec3 {
    DVec3::new(value.x, value.y, value.z)
}

fn rotation(value: ufbx::Quat) -> DQuat {
    DQuat::from_xyzw(value.x, value.y, value.z, value.w)
}

fn matrix(m: &ufbx::Matrix) -> DAffine3 {
    DAffine3::from_cols_array(&[
        m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23,
    ])
}

/// A node's index in the scene and in the glTF file. Parents come before their children.
fn index_of(node: &ufbx::Node) -> usize {
    node.element.typed_id as usize
}
