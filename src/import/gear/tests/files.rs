//! Imports files into a game, and loads the result.

use std::path::Path;

use base64::Engine;
use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3};
use serde_json::json;

use super::smithy::{self, Design, any_placement, cuboid, file_of, moved};
use crate::content::{Files, Model};
use crate::import::gear::GearOptions;
use crate::import::naming::default_name;
use crate::import::{AssetKind, ImportReport, ImportRequest, import};
use crate::sim::tests::lab::Game;

const CLUB: &str = "
model = 'room.gltf'
hook = 'arm'
scale = 0.01
aim = { distance = 1, stop = 0.8 }
[moves]
cut = { clip = 'still', input = 'primary', chain.primary = 'smash', timeline = [{ from = 3, strike = true, cancel = ['chain'] }] }
smash = { clip = 'still', chain.primary = 'stab', timeline = [{ from = 9, strike.mult = 2, cancel = ['chain'] }] }
stab = { clip = 'still', speed = 2, chain.primary = 'smash', timeline = [{ from = 5, strike = true, cancel = ['chain'] }] }";

fn game() -> Game {
    Game::new(CLUB).with("characters/hero", "hooks.grip_l.joint = 'arm'")
}

fn request(game: &Game, file: &str) -> ImportRequest {
    let file = game.0.path().join(file);
    ImportRequest { name: default_name(&file), file, ..ImportRequest::default() }
}

fn import_file(game: &Game, file: &str) -> ImportReport {
    import(game.0.path(), &request(game, file)).unwrap()
}

fn model(game: &Game, path: &str) -> Model {
    let (files, path) = (game.files(), format!("assets/{path}"));
    Model::parse(&files.read(&path).unwrap(), &mut |name| files.read(&format!("{path}/../{name}")))
        .unwrap()
}

fn table(game: &Game, path: &str) -> toml::Table {
    game.read(path).parse().unwrap()
}

fn says(lines: &[String], text: &str) -> bool {
    lines.iter().any(|line| line.contains(text))
}

#[test]
fn each_style_changes_the_speed_the_damage_the_reach_and_the_first_attack() {
    let cases = [
        (Design::Dagger, "cut", Some(2.6), 18),
        (Design::Hammer, "smash", Some(1.6), 39),
        (Design::Spear, "stab", Some(1.9), 26),
    ];
    let (game, mut rng, mut distances) = (game(), Rng::with_seed(3), Vec::new());
    for (index, (design, opener, stab_speed, damage)) in cases.into_iter().enumerate() {
        let triangles =
            moved(&design.make(&mut rng).triangles, Affine3A::from_scale(Vec3::splat(0.02)));
        game.write(&format!("in/thing{index}.gltf"), file_of(&[("", triangles)]).bytes());
        let report = import_file(&game, &format!("in/thing{index}.gltf"));
        assert_eq!(report.kind, AssetKind::Weapon);
        let weapon = table(&game, &format!("data/weapons/thing{index}.toml"));
        assert_eq!(weapon["moves"]["stab"]["speed"].as_float(), stab_speed);
        assert_eq!(weapon["damage"]["amount"].as_integer(), Some(damage));
        distances.push(weapon["aim"]["distance"].as_float().unwrap());

        let content = game.load();
        let holder = content.find("", &content.characters, &report.trial.player.unwrap()).unwrap();
        let moveset = content.characters.get(holder).unwrap().moveset(None);
        let inputs: Vec<_> = moveset.inputs.iter().map(|(_, id)| content.name(*id)).collect();
        assert_eq!(inputs, [opener]);
        // The old model's scale is not inherited.
        assert_eq!(moveset.rig.hierarchy.hanger(1).unwrap().local, Affine3A::IDENTITY);
    }
    assert!(distances.is_sorted_by(|shorter, longer| shorter < longer), "{distances:?}");
}

#[test]
fn one_item_is_taken_from_a_file_of_several_and_nothing_else_is_kept() {
    let (game, mut rng) = (game(), Rng::with_seed(5));
    let [sword, axe] = [Design::Sword, Design::Axe].map(|it| it.make(&mut rng).triangles);
    let beside = |x: f32| Affine3A::from_translation(Vec3::X * x);
    let nodes = [
        ("Scabbard", cuboid([-0.1, -0.1, 0.3], [0.1, 0.1, 1.1])),
        ("Buckler", moved(&smithy::shield(&mut rng, false, true), beside(-3.0))),
        ("OldSword", sword.clone()),
        ("Chopper", moved(&axe, beside(3.0))),
    ];
    game.write("in/set.gltf", file_of(&nodes).bytes());
    let cases = [
        ("a", AssetKind::Weapon, None, "OldSword"),
        ("b", AssetKind::Weapon, Some("Chopper"), "Chopper"),
        ("c", AssetKind::Shield, None, "Buckler"),
    ];
    for (name, kind, node, expected) in cases {
        let gear = GearOptions { node: node.map(Into::into), ..GearOptions::default() };
        let (name, kind) = (name.to_owned(), Some(kind));
        let path = format!("models/{name}.glb");
        import(game.0.path(), &ImportRequest { name, kind, gear, ..request(&game, "in/set.gltf") })
            .unwrap();
        let model = model(&game, &path);
        assert_eq!(
            (model.skeleton.names(), model.meshes.len()),
            (&["".into(), expected.into()][..], 1)
        );
        assert!(model.rest_bounds().centre().truncate().length() < 0.3, "{expected}");
    }
    assert_eq!(
        table(&game, "data/characters/hero_with_c.toml")["guard"]["arc"].as_integer(),
        Some(200)
    );
}

#[test]
fn a_refused_import_writes_nothing() {
    let (game, mut rng) = (game(), Rng::with_seed(2));
    let sword = moved(&Design::Sword.make(&mut rng).triangles, any_placement(&mut rng));
    game.write("in/sword.gltf", file_of(&[("blade", sword)]).bytes());
    game.write("in/flat.gltf", file_of(&[("line", vec![[Vec3::ZERO, Vec3::X, Vec3::X]])]).bytes());
    let before = [game.files().walk("data"), game.files().walk("assets")];
    let sword = || request(&game, "in/sword.gltf");
    let with = |kind, gear| ImportRequest { kind: Some(kind), gear, ..sword() };
    let none = GearOptions::default;
    let cases = [
        (ImportRequest { name: "stick".into(), ..sword() }, "already exists"),
        (
            ImportRequest { kind: Some(AssetKind::Weapon), ..request(&game, "in/flat.gltf") },
            "no surface",
        ),
        (ImportRequest { kind: Some(AssetKind::Weapon), ..request(&game, "in") }, "several models"),
        (with(AssetKind::Weapon, GearOptions { node: Some("blad".into()), ..none() }), "`blade`"),
        (
            with(AssetKind::Weapon, GearOptions { scale: Some(2.0), ..none() }),
            "--scale does nothing",
        ),
        (with(AssetKind::Shield, GearOptions { holder: Some("foe".into()), ..none() }), "`grip_l`"),
        (request(&game, "data"), "no glTF or FBX"),
    ];
    for (request, reason) in cases {
        let error = import(game.0.path(), &request).err().unwrap();
        assert!(error.contains(reason), "{error}");
        assert_eq!([game.files().walk("data"), game.files().walk("assets")], before);
    }
}

/// A box of this size in metres, in a file of another unit and axis, with the texture at `uri`.
fn piece(size: [f32; 3], in_file: Affine3A, uri: &str) -> Vec<u8> {
    let mut file = file_of(&[("piece", moved(&cuboid([0.0; 3], size), in_file))]);
    let count = file.json["accessors"][0]["count"].as_u64().unwrap();
    let uvs = file.floats(&vec![[0.5; 2]; count as usize]);
    let primitive = &mut file.json["meshes"][0]["primitives"][0];
    (primitive["material"], primitive["attributes"]["TEXCOORD_0"]) = (0.into(), uvs.into());
    file.json["materials"] =
        json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
    file.json["textures"] = json!([{ "source": 0 }]);
    file.json["images"] = json!([{ "uri": uri, "name": "Stone Atlas" }]);
    file.bytes()
}

#[test]
fn a_kit_has_one_scale_and_one_copy_of_its_texture_and_survives_a_bad_file() {
    let png = Files::Demo.read("assets/fx/flare.png").unwrap();
    let embedded =
        format!("data:image/png;base64,{}", base64::engine::general_purpose::STANDARD.encode(&png));
    let z_up = Quat::from_rotation_arc(Vec3::Y, Vec3::Z);
    for (unit, turn) in [(1.0, Quat::IDENTITY), (100.0, z_up), (1.0 / 3.0, Quat::IDENTITY)] {
        let game = game();
        let in_file =
            Affine3A::from_scale_rotation_translation(Vec3::splat(unit), turn, Vec3::ZERO);
        let far = in_file * Affine3A::from_translation(Vec3::X * 50.0);
        game.write("My Kit/Textures/atlas.png", &png);
        game.write("My Kit/glTF/Wall Low.gltf.gltf", piece([3.0, 3.0, 0.3], in_file, &embedded));
        game.write(
            "My Kit/glTF/floor.gltf",
            piece([3.0, 0.1, 3.0], in_file, "../Textures/atlas.png"),
        );
        game.write("My Kit/glTF/mug.gltf", piece([0.1; 3], far, &embedded));
        game.write("My Kit/glTF/broken.glb", "glTF and no more");
        game.write("My Kit/FBX/floor.fbx", "never read");
        game.write("My Kit/arch.obj", "never read");
        let report = import_file(&game, "My Kit");

        let written = ["floor.glb", "mug.glb", "textures/stone_atlas.png", "wall_low.glb"];
        let mut found = game.files().walk("assets/my_kit");
        found.sort();
        assert_eq!(found, written.map(|file| format!("assets/my_kit/{file}")));
        assert!(says(&report.missing, "broken.glb") && says(&report.missing, "arch.obj"));
        assert!(says(&report.guessed, "3 of its 4 models") && report.missing.len() == 2);
        for (name, min, max) in [
            ("wall_low", [0.0; 3], [3.0, 3.0, 0.3]),
            ("floor", [0.0; 3], [3.0, 0.1, 3.0]),
            ("mug", [-0.05, 0.0, -0.05], [0.05, 0.1, 0.05]),
        ] {
            let model = model(&game, &format!("my_kit/{name}.glb"));
            let bounds = model.rest_bounds();
            let is_right = bounds.min.abs_diff_eq(min.into(), 1e-3)
                && bounds.max.abs_diff_eq(max.into(), 1e-3);
            assert!(is_right && model.images().count() == 1, "{name} at {unit}: {bounds:?}");
            // Otherwise `pack` would put the texture back into each piece.
            let (files, path) = (game.files(), format!("assets/my_kit/{name}.glb"));
            let read = &mut |name: &str| files.read(&format!("assets/my_kit/{name}"));
            let repacked =
                crate::content::model::RepackedModel::new(&files.read(&path).unwrap(), read);
            assert!(repacked.unwrap().was_minimal);
        }
        let content = game.load();
        content.find("", &content.levels, &report.trial.level.unwrap()).unwrap();
    }
}

#[test]
fn what_repacking_removes_is_reported_and_a_shared_licence_is_shown_once() {
    let game = game();
    let mut file = file_of(&[("piece", cuboid([0.0; 3], [1.0; 3]))]);
    file.json["asset"]["copyright"] = "CC0".into();
    game.write("kit/plain.gltf", file.bytes());
    file.json["nodes"][0]["extensions"] = json!({ "ACME_fur": { "texture": 0 }, "ACME_glow": {} });
    game.write("kit/furry.gltf", file.bytes());
    let report = import_file(&game, "kit");
    for extension in ["ACME_fur", "ACME_glow"] {
        let lines = report.missing.iter().filter(|line| line.contains(extension));
        assert_eq!(lines.count(), 1, "{:?}", report.missing);
    }
    assert_eq!(report.licence, ["CC0"]);
}

#[test]
fn the_demos_own_weapons_are_held_as_their_maker_meant() {
    let models = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/models");
    let game = game();
    for name in ["longsword", "cleaver", "mace", "staff"] {
        let file = models.join(format!("{name}.glb"));
        let request = ImportRequest { file, name: name.into(), ..ImportRequest::default() };
        let report = import(game.0.path(), &request).unwrap();
        let skeleton = model(&game, &format!("models/{name}.glb")).skeleton;
        let [origin, tip] =
            [name, "tip"].map(|joint| skeleton.rest_position(skeleton.find(joint).unwrap()));
        assert!(origin.length() < 0.2 && tip.normalize().z > 0.99, "{:#?}", report.guessed);
    }
}
