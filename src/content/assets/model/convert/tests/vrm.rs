use glam::Vec3;
use serde_json::json;

use super::{assert_at, import_bytes, is_accepted};
use crate::content::model::fixture::GltfFixture;
use crate::content::model::{AlphaMode, Model};
use crate::content::tests::corruption::try_seeds;
use crate::content::tests::mutation::{corrupt_bytes, corrupt_json};

const TRIANGLE: [[f32; 3]; 3] = [[0.0, 0.0, 1.0], [1.0, 0.0, 1.0], [0.0, 1.0, 1.0]];

/// Hips, an arm, a sleeve beside the arm, a lock of hair and a mesh, with names that say nothing.
fn body() -> GltfFixture {
    let mut file = GltfFixture::new(json!([
        { "name": "a", "children": [1, 3, 4] },
        { "name": "b", "translation": [1, 0, 0], "children": [2] },
        { "name": "LowerArm.L", "translation": [1, 0, 0] },
        { "name": "sleeve", "translation": [1, 0, 0] },
        { "name": "hair", "children": [5] },
        { "name": "hips", "translation": [0, 0.1, 0] },
        { "mesh": 0 },
    ]));
    file.mesh(&TRIANGLE);
    file.json["meshes"][0]["primitives"][0]["material"] = 0.into();
    file.json["materials"] = json!([{ "extensions": { "KHR_materials_unlit": {} } }]);
    file
}

fn version_0() -> GltfFixture {
    let mut file = body();
    file.json["nodes"][6]["skin"] = (-1).into();
    file.json["extensions"] = json!({ "VRM": {
        "meta": { "author": "An\u{1b}artist", "licenseName": "CC_BY", "violentUssageName": "Disallow" },
        "humanoid": { "humanBones": [{ "bone": "hips", "node": 0 }, { "bone": "leftUpperArm", "node": 1 }] },
        "secondaryAnimation": { "boneGroups": [{ "stiffiness": 1, "dragForce": 0.4, "bones": [4, 0, -1] }] },
        "materialProperties": [{
            "shader": "VRM/MToon",
            "floatProperties": { "_BlendMode": 1, "_CullMode": 0 },
            "vectorProperties": { "_ShadeColor": [1, 0, 0, 1] },
        }],
    } });
    file
}

fn version_1() -> GltfFixture {
    let mut file = body();
    file.json["extensionsRequired"] = json!(["VRMC_vrm"]);
    file.json["extensions"] = json!({
        "VRMC_vrm": {
            "meta": { "authors": ["A", "B"], "allowRedistribution": true },
            "humanoid": { "humanBones": { "hips": { "node": 0 }, "leftUpperArm": { "node": 1 } } },
        },
        "VRMC_springBone": { "springs": [{ "joints": [{ "node": 4, "dragForce": 0.4 }, { "node": 5 }] }] },
    });
    file.json["nodes"][3]["extensions"] = json!({ "VRMC_node_constraint": { "constraint": { "aim": { "source": 2, "weight": 0.5 } } } });
    file.json["materials"][0]["extensions"]["VRMC_materials_mtoon"] =
        json!({ "shadeColorFactor": [1, 0, 0] });
    file
}

fn joint_of(model: &Model, node: usize) -> usize {
    model.node_indices.iter().position(|&index| index == node).unwrap()
}

#[test]
fn both_versions_give_standard_names_springs_and_lit_materials() {
    for file in [version_0(), version_1()] {
        let (model, reader) = import_bytes(&file.bytes()).unwrap();
        let names = [0, 1, 2, 5].map(|node| &model.skeleton.names()[joint_of(&model, node)]);
        assert_eq!(names, ["Hips", "LeftUpperArm", "LowerArm.L_helper", "hips_helper"]);
        let [hair] = reader.notes.springs[..] else { panic!("{:?}", reader.notes.springs) };
        assert!(
            hair.node == 4
                && (hair.frequency - 3.9).abs() < 0.01
                && (hair.damping - 0.49).abs() < 0.01
        );
        let material = &model.materials[0];
        assert!(!material.unlit && material.metallic == 0.0);
        assert_eq!(material.emissive, Vec3::new(0.3, 0.0, 0.0));
    }
    let (model, _) = import_bytes(&version_0().bytes()).unwrap();
    assert_eq!(
        (model.materials[0].alpha, model.materials[0].double_sided),
        (AlphaMode::Mask(0.5), true)
    );
}

#[test]
fn only_version_0_is_turned_around() {
    assert_at(
        &import_bytes(&version_0().bytes()).unwrap().0,
        None,
        &TRIANGLE.map(|[x, y, z]| [-x, y, -z]),
    );
    assert_at(&import_bytes(&version_1().bytes()).unwrap().0, None, &TRIANGLE);
}

#[test]
fn a_sleeve_that_aims_at_the_elbow_follows_the_upper_arm() {
    let (model, _) = import_bytes(&version_1().bytes()).unwrap();
    assert_eq!(model.skeleton.parent(joint_of(&model, 3)), Some(joint_of(&model, 1)));
    assert_eq!(model.skeleton.rest_position(joint_of(&model, 3)), Vec3::X);
}

#[test]
fn the_licence_is_shown_with_what_it_forbids_by_default() {
    let licence = |file: GltfFixture| import_bytes(&file.bytes()).unwrap().1.notes.licence;
    assert_eq!(
        licence(version_0()),
        ["author: An artist", "terms: CC_BY", "violent use: not allowed"]
    );
    let mut file = version_1();
    file.json["asset"]["copyright"] = "A studio".into();
    let lines = licence(file);
    for line in [
        "author: A, B",
        "redistribution: allowed",
        "excessively violent use: not allowed",
        "antisocial or hateful use: not allowed",
        "A studio",
    ] {
        assert!(lines.iter().any(|it| it == line), "{lines:?}");
    }
}

#[test]
fn a_corrupted_vrm_file_is_rejected_or_can_be_posed() {
    try_seeds(1000, |random| {
        let mut file = if random.bool() { version_0() } else { version_1() };
        let part = if random.bool() { &mut file.json["extensions"] } else { &mut file.json };
        corrupt_json(part, random);
        let mut bytes = file.bytes();
        if random.u8(..8) == 0 {
            corrupt_bytes(&mut bytes, random);
        }
        is_accepted(&bytes)
    });
}
