//! Tests of model loading, on small generated glTF files.

mod compressed;
mod corruption;
pub mod fixture;
mod repack;
mod specification;

use glam::{Affine3A, Vec3};
use serde_json::json;

use super::Model;
use fixture::GltfFixture;

const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];

fn vertices(model: &Model, root: Affine3A) -> Vec<Vec3> {
    let mut joints = Vec::new();
    model.skeleton.append_matrices(model.skeleton.rest(), &root, &mut joints);
    let part = &model.parts[0];
    model.positions(part, &model.meshes[part.mesh].primitives[0], &joints, &[]).collect()
}

/// A triangle skinned to eight joints: one vertex has eight weights, one sums to 0.7, one to 0.
fn badly_weighted() -> GltfFixture {
    let mut nodes = vec![json!({ "mesh": 0, "skin": 0 })];
    nodes.extend((0..8).map(|_| json!({})));
    let mut file = GltfFixture::new(nodes.into());
    file.json["skins"] = json!([{ "joints": [1, 2, 3, 4, 5, 6, 7, 8] }]);
    file.mesh(&TRIANGLE);
    file.add_weights(0, &[[0, 1, 2, 3]; 3], &[[0.125; 4], [0.5, 0.2, 0.0, 0.0], [0.0; 4]]);
    file.add_weights(1, &[[4, 5, 6, 7]; 3], &[[0.125; 4], [0.0; 4], [0.0; 4]]);
    file
}

#[test]
fn every_vertex_follows_the_root_whatever_its_weights() {
    let model = badly_weighted().parse().unwrap();
    let moved = vertices(&model, Affine3A::from_translation(Vec3::X * 100.0));
    for (moved, rest) in moved.iter().zip(TRIANGLE) {
        assert!(moved.abs_diff_eq(Vec3::from(rest) + Vec3::X * 100.0, 1e-4), "{moved}");
    }
    assert!(
        matches!(&model.warnings[..], [only] if only.contains("no weight")),
        "{:?}",
        model.warnings
    );
}

#[test]
fn weights_without_a_skin_load_as_rigid_with_a_warning() {
    let mut file = badly_weighted();
    file.json["nodes"][0] = json!({ "name": "cloak", "mesh": 0, "translation": [0, 0, 5] });
    let model = file.parse().unwrap();
    assert_eq!(vertices(&model, Affine3A::IDENTITY)[1], Vec3::new(1.0, 0.0, 5.0));
    assert!(
        model
            .warnings
            .iter()
            .any(|warning| warning.contains("`cloak` has joint weights but no skin"))
    );
}

#[test]
fn the_transform_of_a_skinned_node_is_ignored() {
    let mut file = badly_weighted();
    let before = vertices(&file.parse().unwrap(), Affine3A::IDENTITY);
    file.json["nodes"][0] =
        json!({ "mesh": 0, "skin": 0, "translation": [3, 4, 5], "scale": [2, 2, 2] });
    assert_eq!(vertices(&file.parse().unwrap(), Affine3A::IDENTITY), before);
}

#[test]
fn a_clip_keyed_from_frame_one_is_shifted_to_start_at_zero() {
    let mut file = GltfFixture::new(json!([{}]));
    file.animate(
        "cycle",
        0,
        "translation",
        &[(1.0 / 24.0, [0.0; 3]), (25.0 / 24.0, [1.0, 0.0, 0.0])],
    );
    let model = file.parse().unwrap();
    let (clip, mut pose) = (&model.clips[0], model.skeleton.rest().clone());
    assert!((clip.duration - 1.0).abs() < 1e-6);
    for time in [0.0, 0.02, 0.5, 0.99] {
        clip.sample(&model.skeleton, time, &mut pose);
        assert!((pose.local(0).translation.x - time).abs() < 1e-5);
    }
}

#[test]
fn an_unsupported_file_is_reported_with_a_fix() {
    let error_of = |bytes: &[u8]| Model::parse(bytes, &mut |_| Err(String::new())).unwrap_err();
    let mut avif = GltfFixture::new(json!([]));
    avif.json["extensionsRequired"] = json!(["EXT_texture_avif"]);
    let cases = [
        (avif.bytes(), "EXT_texture_avif, which is not supported; export it with PNG"),
        (
            br#"{"asset":{"version":"1.0"}}"#.to_vec(),
            "this is glTF 1.0; export it again as glTF 2.0",
        ),
        (b"Kaydara FBX Binary".to_vec(), "convert it with `quillon import FILE"),
        (b"version https://git-lfs".to_vec(), "git lfs pull"),
        (b"glTF\x02\0\0\0\x04\0\0\0".to_vec(), "cut short"),
        (
            GltfFixture::new(json!([{ "children": [1] }, { "children": [0] }])).bytes(),
            "do not form a tree",
        ),
    ];
    for (bytes, expected) in cases {
        assert!(error_of(&bytes).contains(expected), "{}", error_of(&bytes));
    }
}

#[test]
fn a_missing_texture_leaves_a_plain_material_and_a_warning() {
    let mut file = GltfFixture::new(json!([]));
    file.json["images"] = json!([{ "uri": "lost%20skin.png" }]);
    file.json["textures"] = json!([{ "source": 0 }]);
    file.json["materials"] =
        json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
    let model = file.parse().unwrap();
    assert!(model.materials[0].base_color_map.is_none());
    assert_eq!(model.warnings, ["image 0 is left out: no file `lost skin.png`"]);
}

#[test]
fn any_number_in_a_file_may_be_wrong_without_a_panic() {
    fn numbers(value: &serde_json::Value, path: String, found: &mut Vec<String>) {
        match value {
            serde_json::Value::Number(_) => found.push(path),
            serde_json::Value::Array(items) => items
                .iter()
                .enumerate()
                .for_each(|(i, item)| numbers(item, format!("{path}/{i}"), found)),
            serde_json::Value::Object(map) => {
                map.iter().for_each(|(key, item)| numbers(item, format!("{path}/{key}"), found))
            }
            _ => {}
        }
    }
    let mut valid = badly_weighted();
    valid.animate(
        "wave",
        1,
        "rotation",
        &[(0.0, [0.0, 0.0, 0.0, 1.0]), (1.0, [0.0, 1.0, 0.0, 0.0])],
    );
    let (mut paths, mut rejected) = (Vec::new(), 0);
    numbers(&valid.json, String::new(), &mut paths);
    for path in &paths {
        for wrong in
            [json!(0), json!(1), json!(7), json!(-1), json!(5120), json!(u32::MAX), json!(u64::MAX)]
        {
            let mut file = GltfFixture { json: valid.json.clone() };
            *file.json.pointer_mut(path).unwrap() = wrong;
            match file.parse() {
                Ok(model) => assert!(model.parts.is_empty() || !model.rest_bounds().min.is_nan()),
                Err(_) => rejected += 1,
            }
        }
    }
    assert!(rejected > paths.len());
}
