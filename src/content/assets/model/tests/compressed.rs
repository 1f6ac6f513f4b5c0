//! Draco meshes and KTX2 textures in a model.

use std::path::Path;

use draco_core::{
    DataType, EncoderBuffer, EncoderOptions, GeometryAttributeType, Mesh, MeshEncoder,
    PointAttribute,
};
use glam::Vec3;
use serde_json::json;

use super::fixture::GltfFixture;
use crate::content::assets::image::tests::plain_ktx;
use crate::content::model::{Model, ModelReader, RepackedModel};
use crate::content::tests::corruption::try_seeds;
use crate::content::tests::mutation::{corrupt_bytes, corrupt_json};

const SIDE: u32 = 8;

/// The triangles of a bumpy grid, and the grid as a Draco stream. The speed chooses the method.
fn grid(speed: i32) -> (Vec<[Vec3; 3]>, Vec<u8>) {
    let point = |index: u32| {
        Vec3::new((index % SIDE) as f32, (index * index % 5) as f32, (index / SIDE) as f32)
    };
    let points = Vec::from_iter((0..SIDE * SIDE).map(point));
    let cells = (0..SIDE * (SIDE - 1)).filter(|cell| cell % SIDE < SIDE - 1);
    let faces =
        Vec::from_iter(cells.flat_map(|a| [[a, a + SIDE, a + 1], [a + 1, a + SIDE, a + SIDE + 1]]));
    let (mut mesh, mut positions) = (Mesh::new(), PointAttribute::new());
    positions.init(GeometryAttributeType::Position, 3, DataType::Float32, false, points.len());
    positions.buffer_mut().write(0, bytemuck::cast_slice(&points));
    mesh.add_attribute(positions);
    mesh.set_num_faces(faces.len());
    mesh.set_faces_from_flat_indices(faces.as_flattened());
    let (mut encoder, mut options, mut stream) =
        (MeshEncoder::new(), EncoderOptions::new(), EncoderBuffer::new());
    options.set_compression_level(10 - speed);
    options.set_attribute_int(0, "quantization_bits", 14);
    encoder.set_mesh(mesh);
    encoder.encode(&options, &mut stream).unwrap();
    (faces.iter().map(|face| face.map(point)).collect(), stream.data().to_vec())
}

fn draco_model(stream: &[u8]) -> GltfFixture {
    let mut file = GltfFixture::new(json!([{ "mesh": 0 }]));
    let draco = json!({ "bufferView": file.view(stream), "attributes": { "POSITION": 0 } });
    file.json["extensionsRequired"] = json!(["KHR_draco_mesh_compression"]);
    file.json["accessors"] = json!([
        { "componentType": 5126, "count": SIDE * SIDE, "type": "VEC3" },
        { "componentType": 5123, "count": 6 * (SIDE - 1) * (SIDE - 1), "type": "SCALAR" },
    ]);
    file.json["meshes"] = json!([{ "primitives": [{
        "attributes": { "POSITION": 0 }, "indices": 1, "extensions": { "KHR_draco_mesh_compression": draco },
    }] }]);
    file
}

fn repack(bytes: &[u8]) -> Result<(RepackedModel, Model), String> {
    let repacked = RepackedModel::new(bytes, &mut |name| Err(format!("no file `{name}`")))?;
    let model = Model::parse(&repacked.to_glb()?, &mut |name| Err(format!("no file `{name}`")))?;
    Ok((repacked, model))
}

/// The first mesh's triangles, at a time in the first clip if there is one.
fn triangles(model: &Model, time: f32) -> Vec<[Vec3; 3]> {
    let (mut pose, mut joints) = (model.skeleton.rest().clone(), Vec::new());
    model.clips.iter().take(1).for_each(|clip| clip.sample(&model.skeleton, time, &mut pose));
    model.skeleton.append_matrices(&pose, &glam::Affine3A::IDENTITY, &mut joints);
    let (part, primitive) = (&model.parts[0], &model.meshes[0].primitives[0]);
    let points = Vec::from_iter(model.positions(part, primitive, &joints, &pose.morph_weights));
    primitive
        .indices
        .as_chunks()
        .0
        .iter()
        .map(|face| face.map(|index| points[index as usize]))
        .collect()
}

/// Draco reorders triangles, and may start each at another corner.
#[track_caller]
fn assert_same(actual: &[[Vec3; 3]], expected: &[[Vec3; 3]], tolerance: f32) {
    let is_same = |a: &[Vec3; 3], b: &[Vec3; 3]| {
        (0..3).any(|shift| {
            (0..3).all(|corner| a[corner].distance(b[(corner + shift) % 3]) < tolerance)
        })
    };
    assert_eq!(actual.len(), expected.len());
    assert!(expected.iter().all(|wanted| actual.iter().any(|face| is_same(face, wanted))));
}

#[test]
fn a_draco_mesh_loads_and_repacks_as_the_plain_one() {
    for speed in [0, 5, 10] {
        let (expected, stream) = grid(speed);
        let file = draco_model(&stream);
        assert_same(&triangles(&file.parse().unwrap(), 0.0), &expected, 1e-3);
        let (repacked, model) = repack(&file.bytes()).unwrap();
        assert_same(&triangles(&model, 0.0), &expected, 1e-3);
        assert!(repacked.was_minimal, "`pack` should ship it compressed");
        assert!(!repacked.to_glb().unwrap().windows(5).any(|bytes| bytes == b"draco"));
    }
}

#[test]
fn a_draco_stream_may_not_hold_more_than_the_file_declares() {
    for (speed, accessor) in [(5, 0), (5, 1), (10, 0), (10, 1)] {
        let mut file = draco_model(&grid(speed).1);
        file.json["accessors"][accessor]["count"] = 3.into();
        assert!(file.parse().unwrap_err().contains("more than the file declares"));
    }
}

#[test]
fn a_corrupted_draco_mesh_is_rejected_or_loads() {
    let streams = [0, 5, 10].map(|speed| grid(speed).1);
    try_seeds(1500, |random| {
        let (mut stream, kind) = (random.choice(&streams).unwrap().clone(), random.u8(..3));
        let at = random.usize(..stream.len());
        match kind {
            0 => corrupt_bytes(&mut stream, random),
            1 => stream[at] = random.u8(..),
            _ => {}
        }
        let mut file = draco_model(&stream);
        if kind == 2 {
            corrupt_json(&mut file.json, random);
        }
        let outcomes = [file.parse().map(drop), repack(&file.bytes()).map(drop)];
        assert!(outcomes.iter().all(|it| {
            it.as_ref().err().is_none_or(|error| error.contains("; ") || error.contains("no file"))
        }));
        outcomes[0].is_ok()
    });
}

#[test]
fn a_ktx2_texture_loads_and_is_kept() {
    let mut file = GltfFixture::new(json!([{ "mesh": 0 }]));
    file.mesh(&super::TRIANGLE);
    let view = file.view(&[&plain_ktx([1, 2, 3, 4])[..], b"secret"].concat());
    file.json["extensionsRequired"] = json!(["KHR_texture_basisu"]);
    file.json["images"] = json!([{ "bufferView": view, "mimeType": "image/ktx2" }]);
    file.json["textures"] = json!([{ "extensions": { "KHR_texture_basisu": { "source": 0 } } }]);
    file.json["materials"] = json!([{ "emissiveTexture": { "index": 0 } }]);
    file.json["meshes"][0]["primitives"][0]["material"] = 0.into();
    let (repacked, copy) = repack(&file.bytes()).unwrap();
    for model in [file.parse().unwrap(), copy] {
        assert_eq!(
            model.images().next().unwrap().decode().unwrap().into_rgba8()[(1, 1)].0,
            [1, 2, 3, 4]
        );
    }
    assert!(!repacked.to_glb().unwrap().windows(6).any(|bytes| bytes == b"secret"));
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn the_draco_figure_moves_as_the_plain_one() {
    let [packed, plain] =
        ["imports/draco/RiggedFigure.gltf", "models/RiggedFigure.glb"].map(|name| {
            let path = Path::new(&std::env::var_os("QUILLON_CORPUS").unwrap()).join(name);
            let (mut reader, bytes) = ModelReader::open(&path, &[]).unwrap();
            Model::parse(&bytes, &mut |name| reader.read(name)).unwrap()
        });
    for time in [0.0, 0.6, 1.2] {
        assert_same(
            &triangles(&packed, time),
            &triangles(&plain, time),
            0.002 * plain.rest_bounds().size().max_element(),
        );
    }
}
