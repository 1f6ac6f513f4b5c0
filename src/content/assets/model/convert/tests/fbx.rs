use std::io::Cursor;
use std::path::{Path, PathBuf};

use glam::{Vec3, Vec4};
use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};

use super::fbx_file::FbxFile;
use super::{assert_at, gap, import, import_bytes, is_accepted, vertices};
use crate::content::model::{AlphaMode, Material, Model};
use crate::content::tests::corruption::try_seeds;
use crate::content::tests::mutation::{corrupt_bytes, corrupt_json};
use crate::math::Bounds;

const SQUARE: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];

/// Adds a quad of 100 units a side, and returns its node and its geometry.
fn add_square(file: &mut FbxFile, name: &str, parent: i64, values: Value) -> (i64, i64) {
    let geometry = json!([
        ["Vertices", [{ "d": [0, 0, 0, 100, 0, 0, 100, 100, 0, 0, 100, 0] }], []],
        ["PolygonVertexIndex", [{ "i": [0, 1, 2, -4] }], []],
        ["LayerElementUV", [0], [
            ["MappingInformationType", ["ByPolygonVertex"], []],
            ["ReferenceInformationType", ["Direct"], []],
            ["UV", [{ "d": [0, 0, 1, 0, 1, 1, 0, 1] }], []],
        ]],
    ]);
    let geometry = file.add(["Geometry", name, "Mesh"], json!({}), geometry);
    let node = file.node(name, parent, values);
    file.connect(geometry, node, "");
    (node, geometry)
}

/// Loads both forms of a file, which must agree.
fn load(file: &FbxFile) -> Model {
    let [ascii, binary] =
        [file.ascii(), file.binary()].map(|bytes| import_bytes(&bytes).unwrap().0);
    assert_eq!(vertices(&ascii, Some(0.5)), vertices(&binary, Some(0.5)));
    binary
}

/// A square whose top edge is bound to a joint at its middle. The joint is saved bent by 30 degrees,
/// and a take bends it from 0 to 90.
fn bending_square() -> FbxFile {
    let mut file = FbxFile::new();
    let (_, geometry) = add_square(&mut file, "Body", 0, json!({}));
    let bent = json!({ "Lcl Translation": [0.0, 50.0, 0.0], "Lcl Rotation": [30.0, 0.0, 0.0] });
    let joint = file.node("mixamorig:Hips", 0, bent);
    let at_height = |y: i32| json!([{ "d": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, y, 0, 1] }]);
    let cluster = json!([
        ["Indexes", [{ "i": [2, 3] }], []],
        ["Weights", [{ "d": [1, 1] }], []],
        ["Transform", at_height(-50), []],
        ["TransformLink", at_height(50), []],
    ]);
    let skin = file.add(["Deformer", "Skin", "Skin"], json!({}), json!([]));
    let cluster = file.add(["Deformer", "Hips", "Cluster"], json!({}), cluster);
    for (child, parent) in [(skin, geometry), (cluster, skin), (joint, cluster)] {
        file.connect(child, parent, "");
    }
    file.add(["AnimationStack", "Take 001", ""], json!({}), json!([]));
    file.take("mixamo.com", joint, ["Lcl Rotation", "d|X"], [0.0, 90.0]);
    file.take("T-pose", joint, ["Lcl Rotation", "d|X"], [0.0, 0.0]);
    file
}

fn image_file(color: [u8; 4], format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    RgbaImage::from_pixel(2, 2, Rgba(color)).write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// A square with a Phong material. Each texture is a property, a path and any embedded bytes.
fn painted_square(values: Value, textures: &[(&str, &str, &[u8])]) -> FbxFile {
    let mut file = FbxFile::new();
    let (node, _) = add_square(&mut file, "Body", 0, json!({}));
    let material =
        file.add(["Material", "Paint", ""], values, json!([["ShadingModel", ["phong"], []]]));
    file.connect(material, node, "");
    for &(property, path, content) in textures {
        let name = json!(["RelativeFilename", [path], []]);
        let texture = file.add(["Texture", property, ""], json!({}), json!([name]));
        file.connect(texture, material, property);
        if !content.is_empty() {
            let children = json!([name, ["Content", [{ "R": content }], []]]);
            let video = file.add(["Video", property, "Clip"], json!({}), children);
            file.connect(video, texture, "");
        }
    }
    file
}

fn paint(model: &Model) -> &Material {
    &model.materials[model.meshes[0].primitives[0].material]
}

fn first_pixel(material: &Material) -> Option<[u8; 4]> {
    Some(material.base_color_map.as_ref()?.image.decode().unwrap().into_rgba8()[(0, 0)].0)
}

#[test]
fn units_and_axes_become_metres_with_y_up() {
    let mut file = FbxFile::new();
    add_square(&mut file, "Body", 0, json!({}));
    let model = load(&file);
    assert_at(&model, None, &SQUARE);
    let primitive = &model.meshes[0].primitives[0];
    assert_eq!((primitive.vertices.len(), primitive.indices.len()), (4, 6));
    assert!(primitive.vertices.iter().all(|it| it.uvs[0][1] == 1.0 - it.position[1].round()));

    file.set_settings(json!({
        "UnitScaleFactor": [2.0], "UpAxis": [2], "UpAxisSign": [1], "FrontAxis": [1],
        "FrontAxisSign": [-1], "CoordAxis": [0], "CoordAxisSign": [1],
    }));
    assert_at(&load(&file), None, &SQUARE.map(|[x, y, _]| [2.0 * x, 0.0, -2.0 * y]));
}

#[test]
fn pivots_pre_rotations_geometry_transforms_and_inherit_modes_place_a_mesh() {
    type Place = fn([f32; 3]) -> [f32; 3];
    let quarter = json!([0.0, 0.0, 90.0]);
    let cases: [(Value, Place); 5] = [
        (json!({ "InheritType": [1] }), |[x, y, _]| [2.0 * x, 2.0 * y, 0.0]),
        (json!({ "InheritType": [2] }), |point| point),
        (json!({ "PreRotation": quarter, "RotationActive": [1] }), |[x, y, _]| {
            [-2.0 * y, 2.0 * x, 0.0]
        }),
        (json!({ "Lcl Rotation": quarter, "RotationPivot": [100.0, 0.0, 0.0] }), |[x, y, _]| {
            [2.0 - 2.0 * y, 2.0 * x - 2.0, 0.0]
        }),
        (json!({ "GeometricTranslation": [0.0, 0.0, 50.0] }), |[x, y, _]| [2.0 * x, 2.0 * y, 1.0]),
    ];
    for (values, place) in cases {
        let mut file = FbxFile::new();
        let group = file.node("Group", 0, json!({ "Lcl Scaling": [2.0, 2.0, 2.0] }));
        add_square(&mut file, "Body", group, values);
        assert_at(&load(&file), None, &SQUARE.map(place));
    }
}

#[test]
fn a_skin_rests_as_it_was_bound_and_only_takes_that_move_are_clips() {
    let model = load(&bending_square());
    assert_at(&model, None, &SQUARE);
    assert_at(&model, Some(1.0), &[SQUARE[0], SQUARE[1], [1.0, 0.5, 0.5], [0.0, 0.5, 0.5]]);
    let clips = Vec::from_iter(model.clips.iter().map(|clip| (&*clip.name, clip.duration)));
    assert_eq!(clips, [("mixamo.com", 1.0)]);
}

#[test]
fn a_blend_shape_is_an_animated_morph_target() {
    let mut file = FbxFile::new();
    let (_, geometry) = add_square(&mut file, "Body", 0, json!({}));
    let offsets =
        json!([["Indexes", [{ "i": [3] }], []], ["Vertices", [{ "d": [0, 0, 100] }], []]]);
    let shape = file.add(["Geometry", "Smile", "Shape"], json!({}), offsets);
    let deformer = file.add(["Deformer", "Face", "BlendShape"], json!({}), json!([]));
    let percent = json!({ "DeformPercent": [0.0] });
    let channel = file.add(["Deformer", "Smile", "BlendShapeChannel"], percent, json!([]));
    for (child, parent) in [(shape, channel), (channel, deformer), (deformer, geometry)] {
        file.connect(child, parent, "");
    }
    file.take("Smile", channel, ["DeformPercent", "d|DeformPercent"], [0.0, 100.0]);
    assert_at(&load(&file), Some(0.5), &[SQUARE[0], SQUARE[1], SQUARE[2], [0.0, 1.0, 0.5]]);
}

#[test]
fn hidden_meshes_lower_detail_and_collision_hulls_are_left_out_with_a_warning() {
    let mut file = FbxFile::new();
    for (name, visibility) in [("Body_LOD0", 1), ("Body_LOD1", 1), ("UCX_Body", 1), ("Hat", 0)] {
        add_square(&mut file, name, 0, json!({ "Visibility": [visibility] }));
    }
    let (model, reader) = import_bytes(&file.binary()).unwrap();
    assert_eq!(
        Vec::from_iter(model.parts.iter().map(|it| &model.skeleton.names()[it.joint])),
        ["Body_LOD0"]
    );
    assert!(reader.notes.warnings[0].contains("left out: 3"));
}

#[test]
fn unused_maps_constraints_and_animated_visibility_are_left_out_with_a_warning() {
    let warnings = |file: &FbxFile| import_bytes(&file.binary()).unwrap().1.notes.warnings;
    let png = image_file([1, 2, 3, 255], ImageFormat::Png);
    let maps = [("DiffuseColor", "a.png", &png[..]), ("SpecularColor", "b.png", &png[..])];
    let mut plain = painted_square(json!({}), &maps[..1]);
    let joint = plain.node("Joint", 0, json!({ "Visibility": [1.0] }));
    plain.take("Baked", joint, ["Visibility", "d|Visibility"], [1.0, 1.0]);
    assert_eq!(warnings(&plain), Vec::<String>::new());

    let mut file = painted_square(json!({}), &maps);
    let (hat, _) = add_square(&mut file, "Hat", 0, json!({ "Visibility": [1.0] }));
    file.take("Vanish", hat, ["Visibility", "d|Visibility"], [1.0, 0.0]);
    file.add(["Constraint", "Look", "Aim"], json!({}), json!([["Type", ["Aim"], []]]));
    let found = warnings(&file);
    for text in ["in `SpecularColor`;", "its constraints", "animated visibility"] {
        assert!(found.iter().any(|warning| warning.contains(text)), "{found:?}");
    }
}

#[test]
fn a_phong_material_is_neither_metal_nor_invisible() {
    let white = json!([1.0, 1.0, 1.0]);
    let cases = [
        (
            json!({ "ReflectionFactor": [1.0], "TransparencyFactor": [1.0], "TransparentColor": [0.0, 0.0, 0.0] }),
            1.0,
        ),
        (json!({ "TransparencyFactor": [1.0], "TransparentColor": white }), 1.0),
        (json!({ "TransparencyFactor": [0.75], "TransparentColor": white }), 0.25),
        (json!({ "TransparencyFactor": [0.75], "TransparentColor": white, "Opacity": [1.0] }), 1.0),
        (json!({ "EmissiveColor": white, "EmissiveFactor": [0.0] }), 1.0),
    ];
    for (mut values, opacity) in cases {
        values["DiffuseColor"] = json!([1.0, 0.0, 0.0]);
        let model = load(&painted_square(values, &[]));
        let Material { base_color, metallic, emissive, alpha, .. } = *paint(&model);
        assert_eq!(
            (base_color, metallic, emissive),
            (Vec4::new(1.0, 0.0, 0.0, opacity), 0.0, Vec3::ZERO)
        );
        assert_eq!(alpha == AlphaMode::Opaque, opacity == 1.0);
    }
}

#[test]
fn embedded_maps_replace_the_colour_and_a_height_map_is_not_a_normal_map() {
    let (red, grey) = (
        image_file([255, 0, 0, 255], ImageFormat::Tga),
        image_file([9, 9, 9, 255], ImageFormat::Bmp),
    );
    let flat = image_file([128, 128, 255, 255], ImageFormat::Png);
    for (bump, is_normal_map) in [(&grey, false), (&flat, true)] {
        let maps = [
            ("DiffuseColor", "a.tga", &red[..]),
            ("TransparentColor", "b.bmp", &grey),
            ("Bump", "c", bump),
        ];
        let model = load(&painted_square(json!({ "DiffuseColor": [0.0, 0.0, 0.0] }), &maps));
        let material = paint(&model);
        assert_eq!((material.base_color, first_pixel(material)), (Vec4::ONE, Some([255, 0, 0, 9])));
        assert_eq!(
            (material.alpha, material.normal_map.is_some()),
            (AlphaMode::Mask(0.5), is_normal_map)
        );
    }
}

#[test]
fn a_texture_is_found_near_the_model_and_never_outside_its_folder() {
    let cases = [
        (r"C:\Users\artist\Skin.TGA", "pack/skin.tga", true),
        (r"..\..\sourceimages\skin.psd", "pack/Textures/Body/SKIN.png", true),
        ("/home/artist/skin.bmp", "pack/hero.fbm/skin.bmp", true),
        (r"art\skin.png", "pack/art/skin.png", true),
        ("skin.png", "pack/another download/skin.png", false),
        (r"..\Textures\skin.png", "Textures/skin.png", false),
    ];
    for (stated, actual, is_found) in cases {
        let folder = tempfile::tempdir().unwrap();
        let write = |path: &str, bytes: &[u8]| {
            crate::content::files::write_new(&folder.path().join(path), bytes)
        };
        write(actual, &image_file([0, 255, 0, 255], ImageFormat::from_path(actual).unwrap()))
            .unwrap();
        let black = json!({ "DiffuseColor": [0.0, 0.0, 0.0] });
        write("pack/hero.fbx", &painted_square(black, &[("DiffuseColor", stated, &[])]).binary())
            .unwrap();
        let (model, reader) = import(&folder.path().join("pack/hero.fbx")).unwrap();
        assert_eq!(first_pixel(paint(&model)), is_found.then_some([0, 255, 0, 255]), "{stated}");
        assert_eq!(reader.refused.is_empty(), actual.starts_with("pack"));
        assert!(is_found || reader.notes.warnings[0].contains("--allow-folder"));
        assert!(paint(&model).base_color.min_element() > 0.5);
    }
}

#[test]
fn a_file_that_claims_too_much_is_refused() {
    let error_with = |key: usize, array: Value| {
        let mut file = FbxFile::new();
        add_square(&mut file, "Body", 0, json!({}));
        file.tree[1][2][0][2][key][1][0] = array;
        import_bytes(&file.binary()).map(drop).unwrap_err()
    };
    let bomb = error_with(0, json!({ "d": [0, 0, 0], "stated_count": 300_000_000 }));
    assert!(bomb.contains("more than 800 MB"), "{bomb}");
    let corners = Vec::from_iter((0..5000).map(|corner| corner % 4).chain([-1]));
    assert!(error_with(1, json!({ "i": corners })).contains("4096 corners"));

    let (mut file, mut parent) = (FbxFile::new(), 0);
    (0..600).for_each(|_| parent = file.node("Link", parent, json!({})));
    assert!(import_bytes(&file.binary()).map(drop).unwrap_err().contains("512 levels"));
}

#[test]
fn a_corrupted_fbx_file_is_rejected_or_can_be_posed() {
    let png = image_file([1, 2, 3, 4], ImageFormat::Png);
    let files = [bending_square(), painted_square(json!({}), &[("DiffuseColor", "a.png", &png)])];
    try_seeds(600, |random| {
        let (mut file, is_tree_corrupted) =
            (FbxFile { tree: random.choice(&files).unwrap().tree.clone() }, random.bool());
        if is_tree_corrupted {
            corrupt_json(&mut file.tree, random);
        }
        let mut bytes = if random.bool() { file.ascii() } else { file.binary() };
        if !is_tree_corrupted {
            corrupt_bytes(&mut bytes, random);
        }
        is_accepted(&bytes)
    });
}

fn corpus_file(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("QUILLON_CORPUS").unwrap()).join("imports/fbx").join(name)
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn a_character_is_posed_as_its_own_tool_poses_it() {
    let (model, _) = import(&corpus_file("maya_kenney_character_7700_binary.fbx")).unwrap();
    for frame in [4, 9] {
        let text =
            std::fs::read_to_string(corpus_file(&format!("maya_kenney_character_{frame}.obj")))
                .unwrap();
        let point = |line: &str| {
            let numbers = line.strip_prefix("v ")?.split_whitespace().map(|it| it.parse().unwrap());
            Some(Vec3::from_slice(&Vec::from_iter(numbers)) / 100.0)
        };
        let expected = Vec::from_iter(text.lines().filter_map(point));
        let size = Bounds::from_points(expected.iter().copied()).size().max_element();
        let error = gap(&vertices(&model, Some(frame as f32 / 24.0)), &expected) / size;
        println!("frame {frame}: {:.4}% of its size", 100.0 * error);
        assert!(error < 0.002);
    }
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn a_corrupted_corpus_fbx_file_is_rejected_or_can_be_posed() {
    let names = ["sword_2handed.fbx", "maya_game_sausage_7500_binary_combined.fbx"];
    let files = names.map(|name| std::fs::read(corpus_file(name)).unwrap());
    try_seeds(200, |random| {
        let mut bytes = random.choice(&files).unwrap().clone();
        let at = random.usize(..bytes.len());
        bytes[at] = random.u8(..);
        is_accepted(&bytes)
    });
}
