//! Tests of what a load decodes and keeps, and of the limit on a game's decoded size.

use std::io::Cursor;

use base64::prelude::*;
use image::{ImageFormat, RgbaImage};
use serde_json::json;

use super::{media, problem_lines, small_game, textured};
use crate::content::model::fixture::GltfFixture;
use crate::content::model::{ModelHeader, RepackedModel};
use crate::content::{AssetCache, Content, Footprint, Loaded, Names};
use crate::sim::tests::lab::Game;

fn load(game: &Game, cache: &mut AssetCache) -> Loaded {
    Content::load(&game.files(), Names::default(), cache)
}

fn add_level(game: &Game, name: &str, file: &str, model: impl AsRef<[u8]>) {
    game.write(&format!("assets/{file}"), model);
    game.write(&format!("data/levels/{name}.toml"), format!("model = '{file}'\nplayer = {{}}"));
}

fn add_icons(game: &Game, count: usize) {
    for index in 0..count {
        game.write(&format!("assets/i{index}.png"), media::header_only_png(8192));
        let skill = format!("icon = 'i{index}.png'\n[[sections]]\ndamage.amount = 1");
        game.write(&format!("data/skills/s{index}.toml"), skill);
    }
}

/// A file of a few hundred bytes with a mesh of this many vertices, all at the origin.
fn hollow_model(vertices: u64) -> GltfFixture {
    let mut file = GltfFixture::new(json!([]));
    file.json["accessors"] = json!([{ "componentType": 5126, "count": vertices, "type": "VEC3" }]);
    file.json["meshes"] = json!([{ "primitives": [{ "attributes": { "POSITION": 0 } }] }]);
    file
}

#[test]
fn only_a_verifying_load_decodes_pixels_and_samples() {
    let game = small_game();
    game.write("assets/fx/glow.png", media::header_only_png(64));
    game.write("assets/bruits d'épée/tap.wav", media::undecodable_flac());
    game.write("assets/skin.png", media::header_only_png(32));
    game.write("assets/rig.gltf", textured(&game.read("assets/rig.gltf"), "skin.png"));
    let content = game.load();
    assert_eq!(content.identity.icon.as_ref().unwrap().icon(), None);

    let mut cache = AssetCache::verifying();
    for _ in 0..2 {
        let Loaded { content, problems } = load(&game, &mut cache);
        let found: Vec<_> = problems.iter().map(|it| (it.is_error(), it.file.as_str())).collect();
        let expected = [
            (true, "assets/bruits d'épée/tap.wav"),
            (true, "assets/fx/glow.png"),
            (false, "assets/rig.gltf"),
        ];
        assert_eq!((content.is_none(), found), (true, expected.into()));
        assert!(problems[2].message.starts_with("`assets/skin.png` is left out: "));
    }
}

#[test]
fn a_large_image_stays_on_disk_wherever_a_model_keeps_it() {
    let (game, mut random) = (small_game(), fastrand::Rng::with_seed(1));
    let noise = RgbaImage::from_fn(200, 200, |_, _| random.u32(..).to_le_bytes().into());
    let mut png = Cursor::new(Vec::new());
    noise.write_to(&mut png, ImageFormat::Png).unwrap();
    let png = png.into_inner();
    game.write("assets/a b.png", &png);
    let beside = textured(&game.read("assets/room.gltf"), "A%20b.png");
    let mut json: serde_json::Value = serde_json::from_str(&beside).unwrap();
    json["meshes"][0]["primitives"][0]["material"] = 0.into();
    let glb = RepackedModel::new(json.to_string().as_bytes(), &mut |_| Ok(png.clone().into()));
    let mut append = |list: &str, item| {
        let list = json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    };
    let buffer = append("buffers", json!({ "uri": "data.bin", "byteLength": png.len() + 4 }));
    let view = append(
        "bufferViews",
        json!({ "buffer": buffer, "byteOffset": 4, "byteLength": png.len() }),
    );
    json["images"] = json!([{ "bufferView": view }]);
    game.write("assets/data.bin", [&[0; 4], &png[..]].concat());
    game.write("assets/beside.gltf", beside);
    game.write("assets/buffer.gltf", json.to_string());
    game.write("assets/chunk.glb", glb.unwrap().to_glb().unwrap());

    let (files, mut cache) = (game.files(), AssetCache::default());
    let mut loader = crate::content::Loader::new(&files, Names::default(), &mut cache);
    let holders = ["a b.png", "data.bin", "chunk.glb"];
    for (model, holder) in ["beside.gltf", "buffer.gltf", "chunk.glb"].into_iter().zip(holders) {
        let image = loader.model(model).unwrap().images().next().unwrap();
        assert_eq!(image.footprint(), Footprint { resident: 0, on_demand: 160_000 }, "{model}");
        assert!(image.decode().unwrap().into_rgba8() == noise, "{model}");
        game.write(&format!("assets/{holder}"), vec![0; 400_000]);
        assert!(image.decode().unwrap_err().contains("it has changed"), "{model}");
    }
}

#[test]
fn a_models_header_gives_what_it_decodes_to() {
    let mut file = hollow_model(30_000);
    let primitive = &mut file.json["meshes"][0]["primitives"][0];
    (primitive["mode"], primitive["targets"]) = (5.into(), json!([{}, {}]));
    file.json["nodes"] = json!(vec![json!({ "mesh": 0 }); 10]);
    let declared = ModelHeader::read(&file.bytes()).unwrap().footprint().resident as usize;
    let model = file.parse().unwrap();
    let primitive = &model.meshes[0].primitives[0];
    let morphs: usize = primitive.morphs.iter().map(|deltas| size_of_val(&deltas[..])).sum();
    let actual =
        size_of_val(&primitive.vertices[..]) + size_of_val(&primitive.indices[..]) + morphs;
    assert!((actual..actual + 5_000).contains(&declared), "{declared} for {actual}");
}

#[test]
fn a_game_over_the_total_is_refused_with_its_largest_files_even_from_a_cache() {
    let (game, mut cache) = (small_game(), AssetCache::default());
    add_icons(&game, 59);
    // An image counts once, however many models and data files use it.
    game.write("assets/rig.gltf", textured(&game.read("assets/rig.gltf"), "i0.png"));
    assert_eq!(load(&game, &mut cache).problems, []);

    game.write("assets/bruits d'épée/tap.wav", media::flac(1_750));
    cache.verifies = true;
    let Loaded { content, problems } = load(&game, &mut cache);
    assert!(content.is_none() && problems.len() == 1, "{problems:?}");
    let expected = "at least 16.07 GB, which is over the limit of 16 GB; shrink or remove the largest files: `assets/i0.png` (269 MB), `assets/i1.png` (269 MB)";
    assert!(problems[0].message.contains(expected), "{problems:?}");

    // A level loads after the limit has been passed, and its images are still counted.
    let png = BASE64_STANDARD.encode(media::header_only_png(8192));
    let mut file = hollow_model(3);
    file.json["images"] = json!(vec![json!({ "uri": format!("data:image/png;base64,{png}") }); 2]);
    add_level(&game, "late", "late.gltf", file.bytes());
    assert!(problem_lines(&game).contains("largest files: `assets/late.gltf` (537 MB)"));
}

#[test]
fn meshes_over_the_limit_are_counted_but_not_decoded() {
    let game = small_game();
    // Its buffer is missing, so decoding stops before it allocates anything.
    let expanding = |vertices, count: u64| {
        let mut file = hollow_model(vertices);
        let packed = json!({ "buffer": 0, "byteLength": 9, "byteStride": 4, "count": count, "mode": "INDICES" });
        file.json["bufferViews"] = json!([{ "buffer": 0, "byteLength": 0, "extensions": { "EXT_meshopt_compression": packed } }]);
        file.bytes()
    };
    add_level(&game, "a", "a.gltf", expanding(3_000_000, 100_000_000));
    add_level(&game, "b", "b.gltf", expanding(4_000_000, 100_000_000));
    add_level(&game, "c", "c.gltf", hollow_model(4_000_000).bytes());
    let mut reported = String::new();
    let allocated = allocation_counter::measure(|| reported = problem_lines(&game)).bytes_max;
    let files = "`assets/b.gltf` (737 MB), `assets/a.gltf` (653 MB), `assets/c.gltf` (337 MB)";
    assert!(reported.contains("over the limit of 1 GB") && reported.contains(files), "{reported}");
    assert!(reported.lines().count() == 1 && allocated < 50_000_000, "{allocated}: {reported}");
}
