//! The pieces and lights of a level.

use super::*;
use crate::scene::{Camera, Scene};
use crate::sim::tests::lab::Game;

/// A black frame with the scenery of a level. The player stands on a floor far below the view.
fn frame_of(game: &Game, pieces: &str, rest: &str) -> Frame {
    let floor = "{ box = [1, 1, 1], position = [0, -901, 0] }";
    let level = format!("player.position = [0, -900, 0]\npieces = [{floor}, {pieces}]\n{rest}");
    game.write("data/levels/room.toml", level);
    let scenery = Scene::default().frame(&game.start().sim, 1.0, Default::default()).scenery;
    Frame { scenery, ..black_frame() }
}

#[test]
fn twenty_thousand_pieces_are_uploaded_once_and_add_no_draws() {
    let (game, mut offscreen) = (Game::new(""), offscreen(Quality::LOW));
    let [few, many] = [3, 141].map(|side| {
        let grid = format!("grid = {{ columns = {side}, layers = {side}, spacing = 4 }}");
        let pieces = format!("{{ box = [1, 1, 1], solid = false, {grid} }}, {{ box = [0.5, 2, 0.7], position = [1, 0, 0] }}");
        let frame = frame_of(&game, &pieces, "");
        offscreen.draw(&frame, None).unwrap();
        offscreen.draw(&frame, None).unwrap();
        offscreen.stats()
    });
    assert_eq!((few.draws, few.instances), (many.draws, many.instances));
    assert!(few.draws == 2 && few.instances >= 2, "{few:?}");
    assert!(many.uploaded_bytes < few.uploaded_bytes + 20_000, "{few:?} {many:?}");
}

#[test]
fn culling_in_groups_keeps_every_piece_that_is_in_view() {
    let grid = "grid = { columns = 30, rows = 30, spacing = 5 }";
    let mut frame = frame_of(&Game::new(""), &format!("{{ ramp = [1, 1, 1], {grid} }}"), "");
    let mut offscreen = offscreen(Quality::LOW);
    for turn in 0..6_u8 {
        let rotation = Quat::from_rotation_y(turn.into());
        frame.camera = Camera { rotation, ..frame.camera };
        let mut one_by_one = Frame { camera: frame.camera, ..black_frame() };
        let poses = &frame.scenery.poses;
        for instance in &poses.instances {
            one_by_one.add(&instance.model, &poses.joints[instance.joints.clone()], &[]);
        }
        let [grouped, alone] = [&frame, &one_by_one].map(|frame| {
            offscreen.draw(frame, None).unwrap();
            offscreen.stats().instances
        });
        assert!(grouped == alone && (50..450).contains(&alone), "{grouped} {alone}");
    }
}

#[test]
fn a_mirrored_and_stretched_piece_is_lit_like_one_that_was_made_that_way() {
    let (game, mut offscreen) = (Game::new(""), offscreen(Quality::LOW));
    let light = "lights = [{ position = [0, 3, -3] }]";
    let [plain, mirrored] = ["[3, 1, 2]", "[1, 1, 1], yaw = 180, scale = [3, 1, -2]"].map(|size| {
        let frame = frame_of(&game, &format!("{{ ramp = {size} }}"), light);
        offscreen.draw(&frame, None).unwrap()
    });
    assert!(count_bright_pixels(&plain) > 100);
    let pixels = plain.pixels().zip(mirrored.pixels());
    assert_eq!(pixels.filter(|(a, b)| a[0].abs_diff(b[0]) > 40).count(), 0);
}

#[test]
fn a_light_inside_a_piece_shines_from_each_copy() {
    let lit = json!({ "KHR_lights_punctual": { "light": 0 } });
    let mut lamp = GltfFixture::new(
        json!([{ "name": "bulb", "extensions": lit, "translation": [0, 0, -0.5] }]),
    );
    lamp.json["extensions"]["KHR_lights_punctual"]["lights"] =
        json!([{ "type": "point", "intensity": 2000, "range": 1.2 }]);
    let game = Game::new("");
    game.write("assets/lamp.gltf", lamp.bytes());
    let wall = "{ box = [9, 9, 1], position = [0, -4.5, 0.5] }";
    let lamps = "{ model = 'lamp.gltf', grid = { columns = 2, spacing = 3 } }";
    let frame = frame_of(
        &game,
        &format!("{wall}, {lamps}, {{ model = 'lamp.gltf', without = 'bulb' }}"),
        "",
    );
    let image = offscreen(Quality::HIGH).draw(&frame, None).unwrap();
    let is_lit = |x: f32| pixel_at(&image, &frame, Vec3::X * x)[0] > 60;
    assert_eq!([-1.5, 0.0, 1.5].map(is_lit), [true, false, true]);
}

#[test]
fn scenery_is_kept_from_frame_to_frame_until_its_level_is_reloaded() {
    let (game, mut scene) = (Game::new(""), Scene::default());
    let mut scenery = |sim| scene.frame(sim, 1.0, Default::default()).scenery;
    let before = game.start().sim;
    let room = game.read("data/levels/room.toml");
    game.write("data/levels/room.toml", room + "\npieces = [{ box = [1, 1, 1] }]\nlights = [{}]");
    let after = game.start().sim;
    let [first, second, reloaded] = [&before, &before, &after].map(&mut scenery);
    assert!(Arc::ptr_eq(&first, &second) && first.poses.id != reloaded.poses.id);
    assert_eq!((reloaded.poses.instances.len(), reloaded.lights.len()), (2, 1));
}

#[test]
fn a_movers_clip_shows_and_hides_its_nodes() {
    let (game, mut door) = (Game::new(""), GltfFixture::new(json!([{ "mesh": 0 }])));
    door.mesh(&SQUARE);
    let keys = [(0.0, [0.0]), (1.0, [1.0])];
    door.animate_pointer("/nodes/0/extensions/KHR_node_visibility/visible", &keys);
    game.write("assets/door.gltf", door.bytes());
    let floor = "player = {}\npieces = [{ box = [9, 1, 9], position = [0, -1, 0] }]";
    let mover = "movers.door = { model = 'door.gltf', clip = 'pointers', position = [0, 9, 0] }";
    game.write("data/levels/room.toml", format!("{floor}\n{mover}"));
    let frame = Scene::default().frame(&game.start().sim, 1.0, Default::default());
    let door = frame.instances.iter().find(|it| it.fades_as_occluder && !it.has_rim).unwrap();
    assert!(door.model.visible_parts(&door.model.skeleton.rest().morph_weights).count() == 1);
    assert!(!door.shows_joint(0, &frame.morph_weights));
}
