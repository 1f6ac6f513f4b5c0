//! Shapes, grids, markers, lights, collision roles and `extends`.

use super::*;
use crate::content::model::LightKind;
use crate::content::{AssetCache, Content};

#[test]
fn a_piece_is_scaled_then_rotated_then_turned_and_moved() {
    let level = level(&game_with(
        "{ box = [2, 3, 4], position = [10, 1, 0] },
         { box = [2, 3, 4], marker = 'gate', position = [0, 1, 0], scale = [-2, 1, 1] },
         { box = [2, 3, 4], rotation = [90, 0, 0], yaw = 90, scale = 2, position = [0, 9, 0] }",
        "markers.gate = { position = [0, 0, 20], yaw = 90 }",
    ));
    assert_fills(&level.pieces[1], [9.0, 1.0, -2.0], [11.0, 4.0, 2.0]);
    assert_fills(&level.pieces[2], [-2.0, 1.0, 18.0], [2.0, 4.0, 22.0]);
    assert_fills(&level.pieces[3], [0.0, 5.0, -2.0], [6.0, 13.0, 2.0]);
    assert!(level.pieces.iter().all(|piece| Arc::ptr_eq(&piece.model, &level.pieces[0].model)));
}

#[test]
fn stairs_have_steps_of_about_18_cm_unless_they_say_otherwise() {
    for (keys, steps, rise) in [("", 10, 1.8), (", scale = 2", 20, 3.6), (", steps = 3", 3, 1.8)] {
        let level = level(&game_with(&format!("{{ stairs = [2, 1.8, 3]{keys} }}"), ""));
        let mut heights: Vec<_> =
            corners(&level.pieces[1]).map(|at| (at.y * 1000.0).round() as u32).collect();
        heights.sort_unstable();
        heights.dedup();
        let riser = (rise * 1000.0_f32).round() as u32 / steps;
        assert_eq!(heights, (0..=steps).map(|step| step * riser).collect::<Vec<_>>());
        assert!(corners(&level.pieces[1]).all(|at| at.y < rise - 0.01 || at.z > 0.0));
    }
}

#[test]
fn a_fighter_walks_up_a_ramp_onto_a_box_and_is_stopped_by_a_wall() {
    let pieces = |solid| {
        format!(
            "{{ ramp = [3, 1, 4], position = [0, 0, 3] }},
             {{ box = [3, 1, 90], position = [0, 0, 50] }},
             {{ box = [3, 3, 1], position = [0, 1, 8.5], scale = [-1, 1, 1], solid = {solid} }}"
        )
    };
    let [stopped, passed] = [true, false].map(|solid| {
        let mut lab = game_with(&pieces(solid), "").start();
        lab.intent.movement = [0, 127];
        lab.run(300).with_fighter(0, |hero| hero.body.now.position)
    });
    assert!((7.5..8.0).contains(&stopped.z) && (stopped.y - 1.0).abs() < 0.05, "{stopped}");
    assert!(passed.z > 10.0, "{passed}");
}

#[test]
fn every_gpu_instance_is_solid_and_a_hidden_node_only_if_it_is_for_collision() {
    let stop = |name: &str, is_visible: bool| {
        let mut wall = model_of(&[name]);
        wall.instances(0, "TRANSLATION", &[[30.0, 0.0, 2.0], [-1.0, 0.0, 6.0], [-30.0, 0.0, 2.0]]);
        wall.instances(0, "SCALE", &[[4.0; 3]; 3]);
        wall.json["nodes"][0]["extensions"]["KHR_node_visibility"]["visible"] = is_visible.into();
        let game = game_with("{ model = 'wall.gltf' }", "");
        game.write("assets/wall.gltf", wall.bytes());
        let mut lab = game.start();
        lab.intent.movement = [0, 127];
        lab.run(300).with_fighter(0, |hero| hero.body.now.position.z)
    };
    for z in [stop("wall", true), stop("collision", false)] {
        assert!((5.0..6.0).contains(&z), "{z}");
    }
    assert!(stop("wall", false) > 10.0);
}

#[test]
fn a_grid_is_centred_turns_with_its_piece_and_touches_by_default() {
    let level = level(&game_with(
        "{ box = [2, 3, 1], position = [0, 0, 10], yaw = 90, scale = 2, grid = { columns = 3, layers = 2 } },
         { box = [1, 1, 1], position = [9, 0, 0], grid = { rows = 2, spacing = [0, 0, 5] } }",
        "",
    ));
    let expected = [14.0, 10.0, 6.0].map(|z| [[0.0, 0.0, z], [0.0, 6.0, z]]);
    let expected = [0, 1].into_iter().flat_map(|layer| expected.map(|column| column[layer]));
    let expected: Vec<_> = expected.chain([[9.0, 0.0, -2.5], [9.0, 0.0, 2.5]]).collect();
    assert_eq!(level.pieces.len(), 1 + expected.len());
    for (piece, position) in level.pieces[1..].iter().zip(expected) {
        assert_near(piece.transform.translation, position);
    }
    let entries: Vec<_> = level.pieces.iter().map(|piece| piece.origin.index).collect();
    assert_eq!(entries, [0, 1, 1, 1, 1, 1, 1, 2, 2]);
}

#[test]
fn a_placed_barrier_is_drawn_and_collision_nodes_replace_what_is_drawn() {
    use Blocks::{Bodies, Everything, Nothing};
    let game = game_with(
        "{ model = 'rail.gltf' }, { model = 'statue.gltf' }, { model = 'statue.gltf', solid = false }",
        "model = 'rail.gltf'\ndecor = [{ model = 'rail.gltf' }]",
    );
    game.write("assets/rail.gltf", model_of(&["Barrier_column.001"]).bytes());
    game.write("assets/statue.gltf", model_of(&["statue", "collision_box"]).bytes());
    let level = level(&game);
    let roles = level.pieces.iter().map(|piece| (&piece.roles.hidden[..], &piece.roles.blocks[..]));
    let expected: [(&[bool], &[Blocks]); 6] = [
        (&[true], &[Bodies]),
        (&[false], &[Everything]),
        (&[false], &[Everything]),
        (&[false, true], &[Nothing, Everything]),
        (&[false, true], &[Nothing, Nothing]),
        (&[false], &[Nothing]),
    ];
    assert_eq!(roles.collect::<Vec<_>>(), expected);
    assert_eq!(problems(&game), [""; 0]);
}

#[test]
fn a_piece_can_be_a_part_of_its_model() {
    let mut doorway = model_of(&["frame", "door", "handle", "step"]);
    doorway.json["nodes"][0]["children"] = json!([1]);
    doorway.json["nodes"][1]["children"] = json!([2]);
    for (keys, expected) in [
        ("without = 'door'", [true, false, false, true]),
        ("only = 'door'", [false, true, true, false]),
        ("only = ['frame', 'handle'], without = 'door'", [true, false, true, false]),
    ] {
        let game = game_with(&format!("{{ model = 'doorway.gltf', {keys} }}"), "");
        game.write("assets/doorway.gltf", doorway.bytes());
        let roles = level(&game).pieces[1].roles.clone();
        assert_eq!(*roles.hidden, expected.map(|is_placed| !is_placed));
        assert!(roles.blocks.iter().map(|blocks| *blocks == Blocks::Everything).eq(expected));
    }
}

#[test]
fn a_barrier_with_a_material_is_questioned_only_in_a_levels_own_model() {
    let mut rail = model_of(&["barrier_column.001", "barrier_column.002"]);
    rail.json["materials"] = json!([{}]);
    rail.json["meshes"][0]["primitives"][0]["material"] = 0.into();
    let [own, placed] =
        [game_with("", "model = 'rail.gltf'"), game_with("{ model = 'rail.gltf' }", "")];
    [&own, &placed].iter().for_each(|game| game.write("assets/rail.gltf", rail.bytes()));
    let question = "`barrier_column.001` (and 1 more) has a material, but is not drawn";
    assert_only_problem(&own, "warning: data/levels/room.toml:3", question);
    assert_eq!(problems(&placed), [""; 0]);
}

#[test]
fn markers_place_starts_and_lights() {
    let level = level(&game_with(
        "",
        "markers.post = { position = [3, 0, 4], yaw = -90 }
         fighters = [{ character = 'foe', marker = 'post' }]
         lights = [{ marker = 'post', position = [0, 2, 0], cone = 90, direction = [5, 0, 0] }]",
    ));
    assert_near(level.fighters[0].spawn.position, [3.0, 0.0, 4.0]);
    assert!((level.fighters[0].spawn.yaw.to_degrees() + 90.0).abs() < 1e-3);
    let light = &level.lights[0];
    assert_near(light.transform.translation, [3.0, 2.0, 4.0]);
    assert_near(light.transform.transform_vector3(Vec3::NEG_Z), [1.0, 0.0, 0.0]);
    assert!(matches!(light.source.kind, LightKind::Spot(_, outer) if outer == 45_f32.to_radians()));
}

#[test]
fn a_level_adds_to_the_pieces_and_lights_that_it_extends() {
    let game = Game::new("");
    let markers = "markers = { a.yaw = 1, b.yaw = 2 }";
    write(&game, "_base", &format!("pieces = [{FLOOR}, {FLOOR}]\nlights = [{{}}]\n{markers}"));
    write(&game, "_middle", "extends = '_base'\nplayer = {}");
    let own = "markers.b.yaw = 3\n[[pieces]]\nramp = [1, 1, 1]\n[[lights]]\n[[lights]]";
    write(&game, "room", &format!("extends = '_middle'\n{own}"));
    let level = level(&game);
    let pieces = level.pieces.iter().map(|piece| &piece.origin);
    let lights = level.lights.iter().map(|light| &light.origin);
    let markers = level.markers.named.values().map(|marker| &marker.origin);
    let origins = pieces.chain(lights).chain(markers);
    let origins: Vec<_> =
        origins.map(|at| format!("{} {} {}", &at.file[12..], at.key, at.index)).collect();
    let expected = [
        "_base.toml pieces 0",
        "_base.toml pieces 1",
        "room.toml pieces 0",
        "_base.toml lights 0",
        "room.toml lights 0",
        "room.toml lights 1",
        "_base.toml markers 0",
        "room.toml markers 0",
    ];
    assert_eq!(origins, expected);
}

#[test]
fn a_reload_rebuilds_the_collision_only_if_something_solid_changed() {
    let (game, mut cache) = (game_with("{ prefab = '_hut' }", ""), AssetCache::default());
    let mut load = |hut: &str| {
        write(&game, "_hut", &format!("pieces = [{{ box = [1, 1, 1], {hut} }}]"));
        let content = Content::load(&game.files(), Names::default(), &mut cache).content.unwrap();
        content.level(content.start).clone()
    };
    let [first, moved, ghost, moved_ghost] =
        ["yaw = 1", "yaw = 2", "solid = false", "solid = false, yaw = 2"].map(&mut load);
    assert!(first.collision_id != moved.collision_id && moved.collision_id != ghost.collision_id);
    assert!(!Arc::ptr_eq(&first.terrain, &moved.terrain));
    assert!(Arc::ptr_eq(&ghost.terrain, &moved_ghost.terrain));
}
