//! The corners of glTF and its extensions.

use std::f32::consts::FRAC_1_SQRT_2;

use serde_json::Value;

use super::*;
use crate::anim::{BakedClip, Pose};
use crate::content::model::ModelHeader;

const VISIBLE: &str = "/nodes/0/extensions/KHR_node_visibility/visible";

fn triangle(nodes: Value) -> GltfFixture {
    let mut file = GltfFixture::new(nodes);
    file.mesh(&TRIANGLE);
    file
}

/// The pose that a fight would show.
fn pose_at(model: &Model, time: f32) -> Pose {
    let (mut pose, clip) =
        (Pose::default(), BakedClip::new(&model.clips[0], &model.skeleton, |_, _| {}));
    pose.set_from_sample(&clip.sample(time));
    pose
}

#[track_caller]
fn assert_warns(file: &GltfFixture, expected: &[&str]) {
    let warnings = file.parse().unwrap().warnings;
    let is_given = |text: &&str| warnings.iter().any(|warning| warning.contains(text));
    assert!(warnings.len() == expected.len() && expected.iter().all(is_given), "{warnings:#?}");
}

#[test]
fn an_integer_may_have_a_decimal_point_or_an_exponent() {
    let text = triangle(json!([{ "mesh": 0 }])).json.to_string();
    let text = text.replace("\"count\":3", "\"count\":3.0").replace(":5126", ":5.126e3");
    let text = text.replace("\"mesh\":0", "\"mesh\":0.0");
    let model = Model::parse(text.as_bytes(), &mut |_| unreachable!()).unwrap();
    assert_eq!(vertices(&model, Affine3A::IDENTITY), TRIANGLE.map(Vec3::from));
}

#[test]
fn unknown_chunks_of_a_glb_are_skipped() {
    let chunk =
        |kind: &[u8], body: &[u8]| [&(body.len() as u32).to_le_bytes(), kind, body].concat();
    let mut file = triangle(json!([{ "mesh": 0 }]));
    let (embedded, other) = (chunk(b"JSON", &file.bytes()), chunk(b"XTRA", b"abcd"));
    file.json["buffers"] = json!([{ "byteLength": 36 }]);
    let json = chunk(b"JSON", &file.bytes());
    let binary = chunk(b"BIN\0", bytemuck::cast_slice(&TRIANGLE));
    let orders =
        [vec![&embedded, &other], vec![&json, &binary, &other], vec![&json, &other, &binary]];
    for chunks in orders {
        let body: Vec<u8> = chunks.into_iter().flatten().copied().collect();
        let glb = [&b"glTF\x02\0\0\0"[..], &(body.len() as u32 + 12).to_le_bytes(), &body].concat();
        let parse = |bytes| Model::parse(bytes, &mut |_| unreachable!());
        assert_eq!(vertices(&parse(&glb).unwrap(), Affine3A::IDENTITY), TRIANGLE.map(Vec3::from));
        assert!((4..glb.len()).all(|end| parse(&glb[..end]).unwrap_err().contains("cut short")));
    }
}

#[test]
fn nan_in_weights_and_normals_is_read_as_zero_with_a_warning() {
    let mut file = triangle(json!([{ "mesh": 0, "skin": 0 }, {}, { "translation": [0, 0, 2] }]));
    file.json["skins"] = json!([{ "joints": [1, 2] }]);
    let weights = [[f32::NAN; 4], [f32::NAN, 0.5, 0.0, 0.0], [0.5, 0.5, f32::INFINITY, 0.0]];
    file.add_weights(0, &[[0, 1, 0, 0]; 3], &weights);
    file.attribute("NORMAL", &[[f32::NAN; 3]; 3]);
    assert_warns(&file, &["in its weights", "in its normals", "no weight"]);
    let depths = vertices(&file.parse().unwrap(), Affine3A::IDENTITY).into_iter().map(|at| at.z);
    assert_eq!(depths.collect::<Vec<_>>(), [0.0, 2.0, 1.0]);
}

#[test]
fn a_vertex_follows_up_to_eight_joints() {
    let skinned = |sets: &[[f32; 4]]| {
        let joints = (0..12).map(|joint| json!({ "translation": [0, 0, joint] }));
        let mut file =
            triangle([json!({ "mesh": 0, "skin": 0 })].into_iter().chain(joints).collect());
        file.json["skins"] = json!([{ "joints": (1..=12).collect::<Vec<_>>() }]);
        for (set, weights) in sets.iter().enumerate() {
            let joints = [0, 1, 2, 3].map(|joint| joint + 4 * set as u8);
            file.add_weights(set, &[joints; 3], &[*weights; 3]);
        }
        file
    };
    let eight = skinned(&[[0.15; 4], [0.1; 4]]);
    let twelve = skinned(&[[0.15; 4], [0.1; 4], [0.01; 4]]);
    assert_warns(&eight, &[]);
    assert_warns(&twelve, &["more than eight joints"]);
    for model in [eight, twelve].map(|file| file.parse().unwrap()) {
        let depth = vertices(&model, Affine3A::IDENTITY)[0].z;
        assert!((depth - (0.15 * 6.0 + 0.1 * 22.0)).abs() < 1e-5, "{depth}");
        assert_eq!(model.parts[0].loose_bounds(model.skeleton.rest_matrices()).max.z, 7.0);
    }
    let four = skinned(&[[0.5, 0.2, 0.0, 0.0], [0.2, 0.1, 0.0, 0.0]]).parse().unwrap();
    assert!(four.meshes[0].primitives[0].extra_influences.is_empty());
}

#[test]
fn gpu_instances_are_placed_in_their_nodes_space_and_its_children_are_not_copied() {
    let mut file =
        triangle(json!([{ "mesh": 0, "scale": [2, 2, 2], "children": [1] }, { "mesh": 0 }]));
    file.instances(0, "TRANSLATION", &[[0.0, 0.0, 1.0], [5.0, 0.0, 0.0]]);
    file.instances(
        0,
        "ROTATION",
        &[[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2]],
    );
    file.instances(0, "SCALE", &[[1.0; 3], [3.0, 1.0, 1.0]]);
    file.json["extensionsRequired"] = json!(["EXT_mesh_gpu_instancing"]);
    assert_warns(&file, &[]);
    let model = file.parse().unwrap();
    let (joints, primitive) = (model.skeleton.rest_matrices(), &model.meshes[0].primitives[0]);
    assert_eq!(model.parts.len(), 3);
    for (part, expected) in model.parts.iter().zip([[2., 0., 2.], [10., 6., 0.], [2., 0., 0.]]) {
        let corner = model.positions(part, primitive, joints, &[]).nth(1).unwrap();
        assert!(corner.abs_diff_eq(expected.into(), 1e-4), "{corner}");
        assert!(part.loose_bounds(joints).max.cmpge(corner - 1e-4).all());
    }
    file.instances(0, "SCALE", &[[1.0; 3]]);
    assert!(file.parse().unwrap_err().contains("attributes differ in length"));
}

#[test]
fn gpu_instances_count_towards_the_limits_before_they_are_read() {
    let header = |instances: u64, vertices: u64| {
        let mut file = triangle(json!([{ "mesh": 0 }]));
        file.instances(0, "TRANSLATION", &[[0.0; 3]]);
        file.json["accessors"][0]["count"] = vertices.into();
        file.json["accessors"][1]["count"] = instances.into();
        ModelHeader::read(&file.bytes()).map(|header| header.footprint().resident)
    };
    assert!(header(250_000, 3).unwrap() > 250_000 * size_of::<Affine3A>() as u64);
    assert!(header(250_001, 3).unwrap_err().contains("250000 GPU instances"));
    assert!(header(u64::MAX, 3).unwrap_err().contains("250000 GPU instances"));
    assert!(header(1_000, 200_000).unwrap_err().contains("over all copies"));
}

#[test]
fn a_hidden_node_hides_its_descendants_and_their_lights() {
    let visible = |is_on: bool| json!({ "KHR_node_visibility": { "visible": is_on } });
    let mut file = triangle(json!([
        { "mesh": 0, "translation": [10, 0, 0], "children": [1, 2], "extensions": visible(false) },
        { "mesh": 0, "extensions": visible(true) },
        { "extensions": { "KHR_lights_punctual": { "light": 0 } } },
        { "mesh": 0 },
    ]));
    file.json["extensions"]["KHR_lights_punctual"]["lights"] = json!([{ "type": "point" }]);
    let model = file.parse().unwrap();
    assert_eq!((model.parts.len(), model.lights.len(), model.rest_bounds().max.x), (1, 0, 1.0));

    file.animate_pointer(VISIBLE, &[(0.0, [0.0]), (1.0, [1.0]), (2.0, [0.0]), (3.0, [0.0])]);
    assert_warns(&file, &[]);
    let model = file.parse().unwrap();
    assert_eq!((model.lights.len(), model.rest_bounds().max.x), (1, 1.0));
    let shown = |time| model.visible_parts(&pose_at(&model, time).morph_weights).count();
    assert_eq!([0.0, 0.99, 1.0, 1.99, 2.0].map(shown), [1, 1, 3, 3, 1]);
}

#[test]
fn pointers_animate_transforms_and_weights() {
    let mut file = triangle(json!([{ "mesh": 0 }, { "mesh": 0, "weights": [0.25, 0] }]));
    file.json["meshes"][0]["primitives"][0]["targets"] = json!([{}, {}]);
    file.animate_pointer("/nodes/1/translation", &[(0.0, [0.0; 3]), (2.0, [4.0, 0.0, 0.0])]);
    file.animate_pointer("/nodes/1/scale", &[(0.0, [3.0; 3])]);
    file.animate_pointer("/nodes/1/rotation", &[(0.0, [0.0, 1.0, 0.0, 0.0])]);
    file.animate_pointer("/nodes/0/weights", &[(0.0, [0.0, 0.0]), (2.0, [1.0, 0.5])]);
    file.animate_pointer("/nodes/1/weights/1", &[(0.0, [0.0]), (2.0, [2.0])]);
    file.json["extensionsRequired"] = json!(["KHR_animation_pointer"]);
    assert_warns(&file, &[]);
    let model = file.parse().unwrap();
    let (pose, duration) = (pose_at(&model, 1.0), model.clips[0].duration);
    let moved = pose.local(1);
    assert_eq!((duration, moved.translation.x, moved.scale.x), (2.0, 2.0, 3.0));
    assert!(moved.rotation.y.abs() > 0.999);
    assert_eq!(pose.morph_weights, [0.5, 0.25, 0.25, 1.0]);

    file.animate_pointer("/nodes/9/scale", &[(0.0, [3.0; 3])]);
    assert!(file.parse().unwrap_err().contains("node 9, which it does not have"));
}

#[test]
fn whatever_is_not_honoured_is_named_once() {
    let mut file = triangle(json!([
        { "mesh": 0, "name": "Lamp", "extensions": { "ACME_glow": {} } },
        { "matrix": [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] },
        { "matrix": [0, -2, 0, 0, -3, 0, 0, 0, 0, 0, 1, 0, 4, 0, 0, 1] },
    ]));
    let glass = json!({ "KHR_materials_transmission": { "transmissionFactor": 1 } });
    file.texture(&[[0; 4]]);
    file.material(json!({ "name": "Glass", "extensions": glass, "emissiveTexture": { "index": 0, "texCoord": 3 } }));
    file.json["materials"].as_array_mut().unwrap().extend([
        json!({ "extensions": glass }),
        json!({ "extensions": { "KHR_materials_sheen": { "sheenColorFactor": [0, 0.5, 0] } } }),
        json!({ "extensions": { "KHR_materials_specular": { "specularTexture": { "index": 0 } } } }),
        // These change nothing.
        json!({ "extensions": { "KHR_materials_clearcoat": { "clearcoatFactor": 0 }, "KHR_xmp_json_ld": {} } }),
        json!({ "extensions": { "KHR_materials_volume": {} }, "extras": { "extensions": { "mine": 1 } } }),
    ]);
    file.json["extensions"] = json!({ "EXT_lights_image_based": {} });
    file.json["meshes"][0]["primitives"][0]["targets"] = json!([{ "COLOR_0": 0 }]);
    file.instances(0, "_COLOR_0", &[[1.0; 3]]);
    for pointer in [
        "/materials/0/alphaCutoff",
        "/materials/1/alphaCutoff",
        "/nodes/0/weights/7",
        "/nodes/0/extras/x",
    ] {
        file.animate_pointer(pointer, &[(0.0, [0.0])]);
    }
    assert_warns(
        &file,
        &[
            "node `Lamp` uses ACME_glow, which is ignored",
            "node `Lamp` uses _COLOR_0 for each instance",
            "node 1 has a shear",
            "material `Glass` (and 1 more) uses KHR_materials_transmission",
            "material 2 uses KHR_materials_sheen",
            "material 3 uses the specularTexture of KHR_materials_specular",
            "it uses EXT_lights_image_based",
            "mesh 0 uses a morph target for COLOR_0",
            "mesh 0 has no TEXCOORD_3",
            "(and 1 more) uses KHR_animation_pointer for `/materials/*/alphaCutoff`",
            "uses KHR_animation_pointer for `/nodes/*/extras/x`",
            "clip `pointers` animates `weights/7`",
        ],
    );
}

#[test]
fn a_fifth_uv_set_in_one_material_gets_a_warning() {
    let (mut file, map) =
        (GltfFixture::new(json!([])), |set: u8| json!({ "index": 0, "texCoord": set }));
    file.texture(&[[0; 4]]);
    file.json["materials"] = json!([{
        "pbrMetallicRoughness": { "baseColorTexture": map(4), "metallicRoughnessTexture": map(3) },
        "normalTexture": map(2), "occlusionTexture": map(1), "emissiveTexture": map(0),
    }]);
    assert_warns(&file, &["five UV sets"]);
    assert_eq!(file.parse().unwrap().materials[0].uv_sets, [4, 3, 2, 1]);
}
