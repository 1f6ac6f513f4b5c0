//! FBX and VRM files, built in code, and read as `import` and `model` read them.

mod fbx;
mod fbx_file;
mod vrm;

use std::path::Path;

use glam::{Affine3A, Vec3};

use crate::content::model::{Model, ModelReader, RepackedModel};

/// Converts and repacks a file, as `import` does.
fn import(file: &Path) -> Result<(Model, ModelReader), String> {
    let (mut reader, gltf) = ModelReader::open(file, &[])?;
    let glb = RepackedModel::new(&gltf, &mut |name| reader.read(name))?.to_glb()?;
    Ok((Model::parse(&glb, &mut |name| Err(format!("no file `{name}`")))?, reader))
}

fn import_bytes(bytes: &[u8]) -> Result<(Model, ModelReader), String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("model"), bytes).unwrap();
    import(&folder.path().join("model"))
}

/// Every vertex, at rest or at a time in the first clip.
fn vertices(model: &Model, time: Option<f32>) -> Vec<Vec3> {
    let (mut pose, mut joints) = (model.skeleton.rest().clone(), Vec::new());
    if let Some((clip, time)) = model.clips.first().zip(time) {
        clip.sample(&model.skeleton, time - clip.start, &mut pose);
    }
    model.skeleton.append_matrices(&pose, &Affine3A::IDENTITY, &mut joints);
    let mut vertices = Vec::new();
    for part in &model.parts {
        for primitive in &model.meshes[part.mesh].primitives {
            vertices.extend(model.positions(part, primitive, &joints, &pose.morph_weights));
        }
    }
    vertices
}

/// The greatest distance from a point of either set to the nearest in the other.
fn gap(a: &[Vec3], b: &[Vec3]) -> f32 {
    let nearest = |point: &Vec3, others: &[Vec3]| {
        others.iter().map(|other| other.distance(*point)).min_by(f32::total_cmp).unwrap()
    };
    let gaps = a.iter().map(|it| nearest(it, b)).chain(b.iter().map(|it| nearest(it, a)));
    gaps.max_by(f32::total_cmp).unwrap()
}

#[track_caller]
fn assert_at(model: &Model, time: Option<f32>, expected: &[[f32; 3]]) {
    let (actual, expected) =
        (vertices(model, time), Vec::from_iter(expected.iter().map(|&it| it.into())));
    assert!(gap(&actual, &expected) < 1e-4, "{actual:?}");
}

/// Returns whether a damaged file was accepted. A refusal must say what to do.
fn is_accepted(bytes: &[u8]) -> bool {
    match import_bytes(bytes) {
        Ok((model, _)) => {
            assert!(vertices(&model, Some(0.5)).iter().all(|vertex| !vertex.is_nan()));
            true
        }
        Err(error) => {
            assert!(error.contains("; "), "{error}");
            false
        }
    }
}
