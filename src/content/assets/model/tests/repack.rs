//! A repacked model loads as the original does, and holds nothing else.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::TRIANGLE;
use super::fixture::GltfFixture;
use crate::content::Image;
use crate::content::model::document::parse_json;
use crate::content::model::{Material, Model, ModelReader, Primitive, RepackedModel};

const SECRET: &[u8; 12] = b"SECRETSECRET";

fn repack(bytes: &[u8]) -> Result<RepackedModel, String> {
    RepackedModel::new(bytes, &mut |name| panic!("`{name}` was read"))
}

fn load(bytes: &[u8]) -> Model {
    Model::parse(bytes, &mut |name| panic!("`{name}` is not embedded")).unwrap()
}

/// Everything that a game uses from a model, without the indices that repacking renumbers.
fn appearance(model: &Model) -> Vec<String> {
    let mut lines = vec![format!("{:?}", (&model.node_indices, &model.lights))];
    let skeleton = &model.skeleton;
    lines.push(format!(
        "{:?}",
        (skeleton.names(), skeleton.rest_matrices(), &skeleton.rest().morph_weights)
    ));
    lines.extend(model.clips.iter().map(|clip| format!("{clip:?}")));
    for part in &model.parts {
        lines.push(format!(
            "{:?}",
            (part.joint, part.instance, part.skin.map(|skin| &model.skins[skin]))
        ));
        for primitive in &model.meshes[part.mesh].primitives {
            lines.push(format!("{:?}", Primitive { material: 0, ..primitive.clone() }));
            lines.push(describe(model.materials[primitive.material].clone()));
        }
    }
    lines
}

/// Formats a material, with each image's hash in place of its pixels.
fn describe(mut material: Material) -> String {
    let maps = [
        &mut material.base_color_map,
        &mut material.metallic_roughness_map,
        &mut material.normal_map,
        &mut material.occlusion_map,
        &mut material.emissive_map,
    ];
    for map in maps.into_iter().flatten() {
        let pixels = Image::generated(map.image.decode().unwrap().into_rgba8());
        let hash = image::RgbaImage::from_raw(2, 1, pixels.id.to_le_bytes().into());
        map.image = Image::generated(hash.unwrap()).into();
    }
    format!("{material:?}")
}

/// Returns whether the original was minimal.
fn assert_round_trips(file: &Path) -> bool {
    let (mut reader, bytes) = ModelReader::open(file, &[]).unwrap();
    let original = Model::parse(&bytes, &mut |name| reader.read(name)).unwrap();
    let repacked = RepackedModel::new(&bytes, &mut |name| reader.read(name)).unwrap();
    let expected = appearance(&original);
    for copy in [repacked.to_glb().unwrap(), repacked.to_gltf().unwrap()] {
        assert!(appearance(&load(&copy)) == expected, "{} has changed", file.display());
        assert!(repack(&copy).unwrap().was_minimal, "{} keeps unused data", file.display());
    }
    repacked.was_minimal
}

fn models_in(path: &Path) -> Vec<PathBuf> {
    let is_model =
        path.extension().is_some_and(|kind| kind == "glb" || kind == "gltf" || kind == "vrm");
    match path.read_dir() {
        Ok(entries) => entries.flatten().flat_map(|entry| models_in(&entry.path())).collect(),
        Err(_) => Vec::from_iter(is_model.then(|| path.into())),
    }
}

fn triangle() -> GltfFixture {
    let mut file = GltfFixture::new(json!([{ "mesh": 0 }]));
    file.json["scenes"] = json!([{ "nodes": [0] }]);
    file.mesh(&TRIANGLE);
    file
}

fn push(list: &mut Value, item: Value) {
    list.as_array_mut().unwrap().push(item);
}

/// The index of an accessor that holds the secret.
fn secret(file: &mut GltfFixture) -> usize {
    file.floats(&[bytemuck::pod_read_unaligned::<[f32; 3]>(SECRET); 3])
}

fn add_texture(file: &mut GltfFixture, image: &[u8]) {
    file.json["images"] = json!([{ "bufferView": file.view(image) }]);
    file.json["textures"] = json!([{ "source": 0 }]);
    file.json["materials"] = json!([{ "emissiveTexture": { "index": 0 } }]);
}

fn png() -> Vec<u8> {
    let mut file = std::io::Cursor::new(Vec::new());
    image::RgbImage::new(2, 2).write_to(&mut file, image::ImageFormat::Png).unwrap();
    file.into_inner()
}

#[test]
fn unused_data_is_left_out_wherever_it_hides() {
    let hiding_places: [fn(&mut GltfFixture); 12] = [
        |file| push(&mut file.json["buffers"], json!({ "uri": "secret.txt", "byteLength": 1 })),
        |file| file.json["images"] = json!([{ "uri": "secret.png" }]),
        |file| _ = file.view(SECRET),
        |file| _ = secret(file),
        |file| file.json["meshes"][0]["primitives"][0]["attributes"]["_X"] = secret(file).into(),
        |file| file.json["extensions"] = json!({ "X_y": { "bufferView": file.view(SECRET) } }),
        |file| file.json["skins"] = json!([{ "joints": [0], "inverseBindMatrices": secret(file) }]),
        |file| {
            let mesh = json!({ "primitives": [{ "attributes": { "POSITION": secret(file) } }] });
            push(&mut file.json["meshes"], mesh);
            push(&mut file.json["nodes"], json!({ "mesh": 1 }));
        },
        |file| {
            let samplers = json!([{ "input": 0, "output": secret(file) }]);
            file.json["animations"] = json!([{ "channels": [], "samplers": samplers }]);
        },
        |file| {
            let rows = TRIANGLE.map(|row| [SECRET, bytemuck::bytes_of(&row)].concat());
            let view = file.view(&[&rows.concat()[..], SECRET].concat());
            file.json["bufferViews"][view]["byteStride"] = 24.into();
            file.json["accessors"][0]["bufferView"] = view.into();
            file.json["accessors"][0]["byteOffset"] = 12.into();
        },
        |file| {
            add_texture(file, SECRET);
            file.json["meshes"][0]["primitives"][0]["material"] = 0.into();
        },
        |file| {
            add_texture(file, &[&png()[..], SECRET].concat());
            file.json["meshes"][0]["primitives"][0]["material"] = 0.into();
        },
    ];
    let plain = triangle().parse().unwrap();
    assert!(repack(&triangle().bytes()).unwrap().was_minimal);
    for (index, hide) in hiding_places.iter().enumerate() {
        let mut file = triangle();
        hide(&mut file);
        let repacked = repack(&file.bytes()).unwrap();
        let glb = repacked.to_glb().unwrap();
        let leaks = glb.windows(6).any(|bytes| bytes.eq_ignore_ascii_case(b"secret"));
        assert!(!leaks && !repacked.was_minimal, "hiding place {index}");
        assert_eq!(
            format!("{:?}", load(&glb).meshes[0].primitives[0].vertices),
            format!("{:?}", plain.meshes[0].primitives[0].vertices)
        );
    }
}

#[test]
fn bytes_after_a_glbs_chunks_are_unused_data() {
    let glb = repack(&triangle().bytes()).unwrap().to_glb().unwrap();
    assert!(repack(&glb).unwrap().was_minimal);
    assert!(!repack(&[&glb[..], SECRET].concat()).is_ok_and(|model| model.was_minimal));
}

#[test]
fn a_partly_used_compressed_view_is_decoded_and_a_whole_one_is_kept() {
    for (rows, stays_compressed) in [(3, true), (4, false)] {
        let positions = [TRIANGLE[0], TRIANGLE[1], TRIANGLE[2], [7.0; 3]];
        let packed = meshopt::encode_vertex_buffer(&positions[..rows]).unwrap();
        let mut file = triangle();
        file.view(&packed);
        file.json["bufferViews"][0]["extensions"] = json!({ "EXT_meshopt_compression": {
            "buffer": 1, "byteLength": packed.len(), "byteStride": 12, "count": rows, "mode": "ATTRIBUTES"
        } });
        let glb = repack(&file.bytes()).unwrap().to_glb().unwrap();
        let (json, binary) = parse_json(&glb).unwrap();
        assert_eq!(json["extensionsRequired"][0] == "EXT_meshopt_compression", stays_compressed);
        assert!(stays_compressed || binary.unwrap().bytes == bytemuck::bytes_of(&TRIANGLE));
        assert_eq!(appearance(&load(&glb)), appearance(&file.parse().unwrap()));
    }
}

/// A model with a sparse morph target, a clip, a texture in an extension and an unused material.
fn complex_model() -> GltfFixture {
    let mut file = triangle();
    add_texture(&mut file, &png());
    let clearcoat = json!({ "KHR_materials_clearcoat": { "clearcoatTexture": { "index": 1 } } });
    push(&mut file.json["textures"], json!({ "source": 0 }));
    push(&mut file.json["materials"], json!({ "extensions": clearcoat, "extras": { "wind": 2 } }));
    let (indices, values) = (file.view(&[9, 2]), file.view(bytemuck::bytes_of(&TRIANGLE)));
    let sparse = json!({
        "count": 1,
        "indices": { "bufferView": indices, "byteOffset": 1, "componentType": 5121 },
        "values": { "bufferView": values, "byteOffset": 12 },
    });
    let target = json!({ "componentType": 5126, "count": 3, "type": "VEC3", "sparse": sparse });
    push(&mut file.json["accessors"], target);
    file.json["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": 1 }]);
    file.json["meshes"][0]["primitives"][0]["material"] = 1.into();
    file.animate("smile", 0, "weights", &[(0.0, [0.0]), (1.0, [1.0])]);
    file
}

#[test]
fn data_that_only_an_unknown_key_refers_to_is_left_out() {
    let mut file = triangle();
    add_texture(&mut file, &png());
    let map = file.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"].take();
    file.json["materials"][0] = json!({
        "clearcoatTexture": map,
        "extensions": { "KHR_materials_nothing": { "xTexture": map } },
    });
    let view = file.view(b"private!");
    let bytes = json!({ "bufferView": view, "componentType": 5121, "count": 8, "type": "SCALAR" });
    push(&mut file.json["accessors"], bytes);
    file.json["nodes"][0]["extensions"] =
        json!({ "EXT_mesh_gpu_instancing": { "attributes": { "_X": 1 } } });
    let glb = repack(&file.bytes()).unwrap().to_glb().unwrap();
    assert!(!glb.windows(8).any(|bytes| bytes == b"private!"));
    assert!(parse_json(&glb).unwrap().0["images"].as_array().is_none_or(Vec::is_empty));
}

#[test]
fn sparse_morph_and_extension_data_is_kept() {
    let glb = repack(&complex_model().bytes()).unwrap().to_glb().unwrap();
    assert_eq!(appearance(&load(&glb)), appearance(&complex_model().parse().unwrap()));
    let (json, _) = parse_json(&glb).unwrap();
    let clearcoat = &json["materials"][0]["extensions"]["KHR_materials_clearcoat"];
    assert_eq!(clearcoat["clearcoatTexture"]["index"], 0);
    assert_eq!(json["textures"], json!([{ "source": 0 }]));
    assert_eq!(json["images"][0]["mimeType"], "image/png");
}

#[test]
fn tangents_used_uv_sets_eight_joints_instances_and_visibility_are_kept() {
    let mut file = complex_model();
    file.add_weights(0, &[[0; 4]; 3], &[[0.125; 4]; 3]);
    file.add_weights(1, &[[0; 4]; 3], &[[0.125; 4]; 3]);
    let (tangents, uvs) = (file.floats(&[[1.0, 0.0, 0.0, -1.0]; 3]), file.floats(&[[0.5; 2]; 3]));
    let primitive = &mut file.json["meshes"][0]["primitives"][0];
    primitive["targets"][0]["TANGENT"] = 0.into();
    for (name, accessor) in [("TANGENT", tangents), ("TEXCOORD_2", uvs), ("TEXCOORD_3", uvs)] {
        primitive["attributes"][name] = accessor.into();
    }
    file.json["materials"][1]["extensions"]["KHR_materials_pbrSpecularGlossiness"] =
        json!({ "specularGlossinessTexture": { "index": 0, "texCoord": 3 } });
    let extensions = json!({
        "KHR_node_visibility": { "visible": false },
        "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 0 } },
    });
    file.json["nodes"][0]["extensions"] = extensions.clone();
    file.animate("appear", 0, "scale", &[(0.0, [0.0]), (1.0, [1.0])]);
    let pointer = json!({ "pointer": "/nodes/0/extensions/KHR_node_visibility/visible" });
    let target = json!({ "path": "pointer", "extensions": { "KHR_animation_pointer": pointer } });
    file.json["animations"][1]["channels"][0]["target"] = target.clone();

    let glb = repack(&file.bytes()).unwrap().to_glb().unwrap();
    assert_eq!(appearance(&load(&glb)), appearance(&file.parse().unwrap()));
    let (json, _) = parse_json(&glb).unwrap();
    let primitive = &json["meshes"][0]["primitives"][0];
    let has = |name: &str| !primitive["attributes"][name].is_null();
    assert!(["TANGENT", "JOINTS_1", "WEIGHTS_1", "TEXCOORD_3"].into_iter().all(has));
    assert!(!has("TEXCOORD_2") && !primitive["targets"][0]["TANGENT"].is_null());
    assert_eq!(json["nodes"][0]["extensions"], extensions);
    assert_eq!(json["animations"][1]["channels"][0]["target"], target);
}

#[test]
fn any_value_in_a_file_may_be_wrong_without_a_panic() {
    fn pointers(value: &Value, path: String) -> Vec<String> {
        let children: Vec<(String, &Value)> = match value {
            Value::Array(items) => (0..).map(|index: u32| index.to_string()).zip(items).collect(),
            Value::Object(fields) => {
                fields.iter().map(|(key, field)| (key.clone(), field)).collect()
            }
            _ => Vec::new(),
        };
        let below =
            children.iter().flat_map(|(key, child)| pointers(child, format!("{path}/{key}")));
        below.chain([path.clone()]).collect()
    }
    let (valid, mut rejected) = (complex_model().json, 0);
    let paths = pointers(&valid, String::new());
    for path in &paths {
        for wrong in
            [json!(0), json!(7), json!(u64::MAX), json!(null), json!([]), json!([0]), json!({})]
        {
            let mut json = valid.clone();
            *json.pointer_mut(path).unwrap() = wrong;
            let glb = repack(json.to_string().as_bytes()).and_then(|model| model.to_glb());
            rejected += usize::from(glb.is_err());
        }
    }
    assert!(rejected > paths.len());
}

#[test]
fn the_demos_models_round_trip() {
    let models = models_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets"));
    assert!(models.len() > 40);
    let wasteful: Vec<_> = models.iter().filter(|model| !assert_round_trips(model)).collect();
    assert!(wasteful.is_empty(), "a pack would rewrite {wasteful:?}");
}

#[test]
#[ignore = "needs QUILLON_CORPUS"]
fn every_corpus_model_round_trips() {
    let corpus = PathBuf::from(std::env::var_os("QUILLON_CORPUS").unwrap());
    let models = models_in(&corpus);
    assert!(models.len() >= 44);
    let minimal = models.iter().filter(|model| assert_round_trips(model)).count();
    println!("{} models survive, of which {minimal} had no unused data", models.len());
}
