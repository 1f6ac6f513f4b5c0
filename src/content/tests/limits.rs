//! Tests each limit in `docs/limits.md`, mostly with small files that declare large sizes.

use base64::Engine;
use serde_json::{Value, json};

use super::{assert_reports, media, small_game};
use crate::content::Samples;
use crate::content::model::fixture::GltfFixture;

/// A model with one accessor of zeros, and the top-level JSON fields in `parts`.
fn model_with(count: u64, parts: Value) -> GltfFixture {
    let mut file = GltfFixture::new(json!([]));
    file.json["accessors"] = json!([{ "componentType": 5126, "count": count, "type": "VEC3" }]);
    parts.as_object().unwrap().iter().for_each(|(key, value)| file.json[key] = value.clone());
    file
}

fn chain(nodes: usize) -> Value {
    (1..nodes).map(|next| json!({ "children": [next] })).chain([json!({})]).collect()
}

#[test]
fn a_model_that_declares_more_than_any_limit_is_rejected() {
    let meshes = |copies, extra: Value| {
        let mut primitive = json!({ "attributes": { "POSITION": 0 } });
        extra.as_object().unwrap().iter().for_each(|(key, value)| primitive[key] = value.clone());
        json!([{ "primitives": vec![primitive; copies] }])
    };
    let morphed =
        |targets| json!({ "meshes": meshes(1, json!({ "targets": vec![json!({}); targets] })) });
    let png = base64::engine::general_purpose::STANDARD.encode(media::header_only_png(8192));
    let image = json!({ "uri": format!("data:image/png;base64,{png}") });
    let packed = json!({ "buffer": 0, "byteLength": 0, "byteStride": 4, "count": 1u64 << 40, "mode": "INDICES" });
    let view = json!({ "buffer": 0, "byteLength": 0, "extensions": { "EXT_meshopt_compression": packed } });
    let cases = [
        (u64::MAX, json!({ "meshes": meshes(1, json!({})) }), "4000000 vertices"),
        (1_000_000, json!({ "meshes": meshes(5, json!({})) }), "4000000 vertices"),
        (
            1 << 30,
            json!({ "meshes": meshes(1, json!({ "attributes": {}, "indices": 0 })) }),
            "indices",
        ),
        (1_000_000, morphed(20), "numbers in its accessors"),
        (1 << 30, json!({ "skins": [{ "joints": [], "inverseBindMatrices": 0 }] }), "numbers in"),
        (3, morphed(1025), "1024 morph targets"),
        (3, json!({ "skins": [{ "joints": vec![0; 2049] }] }), "2048 joints"),
        (3, json!({ "nodes": chain(513) }), "512 levels of nested nodes"),
        (3, json!({ "nodes": vec![json!({}); 65_537] }), "65536 nodes"),
        (
            1_000_000,
            json!({ "meshes": meshes(1, json!({})), "nodes": vec![json!({ "mesh": 0 }); 101] }),
            "copies",
        ),
        (3, json!({ "images": vec![image; 9] }), "pixels in its images"),
        (3, json!({ "buffers": [{ "byteLength": 0 }], "bufferViews": [view] }), "512000000 bytes"),
        (3, json!({ "extras": "{".repeat(500_001) }), "objects in its JSON"),
        (3, json!({ "extras": ",".repeat(4_000_001) }), "values in its JSON"),
    ];
    for (count, parts, limit) in cases {
        let error = model_with(count, parts).parse().map(drop).expect_err(limit);
        assert!(error.starts_with("it has more than") && error.contains(limit), "{error}");
    }
    assert_eq!(GltfFixture::new(chain(512)).parse().unwrap().skeleton.len(), 512);
}

#[test]
fn no_number_in_a_model_may_make_a_pose_or_a_colour_infinite() {
    let mut files = [(); 5].map(|()| GltfFixture::new(chain(6)));
    files[0].mesh(&[[f32::NAN; 3]; 3]);
    files[1].mesh(&[[1e30; 3]; 3]);
    files[2].json["nodes"][0]["translation"] = json!([1e30, 0, 0]);
    files[3].json["materials"] = json!([{ "emissiveFactor": [1e99, 0, 0] }]);
    (0..6).for_each(|node| files[4].animate("swell", node, "scale", &[(0.0, [1e8; 3])]));
    for file in files {
        assert!(file.parse().map(drop).unwrap_err().contains("; fix "));
    }
}

#[test]
fn a_long_sound_or_a_large_image_is_rejected() {
    assert_eq!(Samples::decode(&media::flac(2)).unwrap().frames(), 65_536);
    assert!(Samples::decode(&media::flac(1_760)).unwrap_err().contains("limit of 20 minutes"));
    assert!(
        media::decode_image(&media::header_only_png(8193))
            .unwrap_err()
            .contains("size exceeds limit")
    );
}

#[test]
fn data_over_any_limit_is_rejected() {
    let (room, stick) = ("data/levels/room.toml", "data/weapons/stick.toml");
    let level = |rest: &str| format!("model = 'room.gltf'\nplayer = {{}}\n{rest}");
    let grid = "[[effects]]\nfx = 'coups/sec.fx'\ngrid = { columns = 255, rows = 255 }\n";
    let cases = [
        (stick, "#".repeat(1_000_001), "the limit of 1 MB"),
        (stick, format!("a = {}", "[".repeat(100_000)), "recurs"),
        (stick, format!("a = {}", "{ a = ".repeat(100_000)), "recurs"),
        (stick, format!("{}a = 1", "a.".repeat(100_000)), "recurs"),
        (stick, format!("[{}a]", "a.".repeat(100_000)), "recurs"),
        (stick, format!("extends = '{}'", "a".repeat(900_000)), "no file to extend"),
        (stick, "extends = 'stick'".into(), "forms a cycle (stick -> stick)"),
        ("data/weapons/_base.toml", "extends = 'Stick'".into(), "(stick -> _base -> stick)"),
        (
            room,
            level(&"[[fighters]]\ncharacter = 'foe'\ncount = 20000\n".repeat(2)),
            "30000 fighters",
        ),
        (room, level(&grid.repeat(2)), "at most 100000 effects"),
        ("data/game.toml", "format = 1\nrules.most_fighters = 30001".into(), "at most 30000"),
    ];
    for (path, text, limit) in cases {
        let game = small_game();
        game.write(path, text);
        assert_reports(&game, limit);
    }
    for number in ["nan", "inf", "-inf", "1e39", "1000001", "-99999999999999999999"] {
        assert_reports(
            &small_game().with("characters/foe", &format!("fps = {number}")),
            "out of range",
        );
    }
}

#[test]
fn a_file_that_is_too_large_or_too_deep_in_extends_is_rejected() {
    let game = small_game();
    let rig = std::fs::File::create(game.0.path().join("assets/rig.gltf"));
    rig.unwrap().set_len(256_000_001).unwrap();
    assert_reports(&game, "over the limit of 256 MB");
    for depth in 0..40 {
        game.write(&format!("data/weapons/_{depth}.toml"), format!("extends = '_{}'", depth + 1));
    }
    game.write("data/weapons/stick.toml", "extends = '_0'");
    assert_reports(&game, "over 32 files deep");
}

#[test]
fn an_image_that_makes_its_decoder_panic_is_rejected() {
    let error = media::decode_image(include_bytes!("narrow_frame.webp")).unwrap_err();
    assert!(error.contains("save it again as PNG"), "{error}");
}

#[test]
fn a_sound_of_unknown_length_decodes_and_a_truncated_one_is_rejected() {
    let with_length = |length: u32| {
        let mut wav = [super::media::wav(), vec![0; 40_000]].concat();
        wav[4..8].copy_from_slice(&(length + 36).to_le_bytes());
        wav[40..44].copy_from_slice(&length.to_le_bytes());
        crate::content::Samples::decode(&wav).map(|samples| samples.frames())
    };
    assert_eq!([40_512, 0x7FFF_F000].map(with_length), [Ok(10_128), Ok(10_128)]);
    assert!(with_length(80_000).unwrap_err().contains("cut short"));
}
