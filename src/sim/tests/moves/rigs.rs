//! Hooks and clips on rigs as they come out of different tools.

use glam::{Quat, Vec3};

use crate::anim::RigHierarchy;
use crate::content::Names;
use crate::scene::{CameraAngles, Scene};
use crate::sim::hurt_capsules;
use crate::sim::tests::lab::{Game, Lab, assert_near, stick_figure};

const HOOKED: &str = "hooks.finger = { joint = 'arm', offset = [0, 0, 1] }
    hangers.ring = { model = 'room.gltf', hook = 'finger' }";

#[test]
fn a_hanger_is_drawn_on_its_joints_vertex_between_ticks() {
    let mut lab = Game::new("moves.wave.upper_body = true").with("characters/hero", HOOKED).start();
    lab.intent.movement = [60, 100];
    lab.request_move("wave").run(9);
    let mut places = Vec::new();
    for alpha in [0.0, 0.5, 0.99] {
        let frame = Scene::default().frame(&lab.sim, alpha, CameraAngles::default());
        let [body, ring] = &frame.instances[..] else { panic!() };
        let (model, joints) = (&body.model, &frame.joints[body.joints.clone()]);
        let vertex = model
            .positions(&model.parts[0], &model.meshes[0].primitives[0], joints, &[])
            .next()
            .unwrap();
        assert_near(frame.joints[ring.joints.start].translation.into(), vertex.into(), 1e-4);
        places.push(vertex);
    }
    assert!(places.windows(2).all(|pair| pair[0].distance(pair[1]) > 0.01));
}

fn measures(lab: &mut Lab) -> [Vec3; 5] {
    lab.request_move("quarter").run(20).with_fighter(0, |hero| {
        let (hierarchy, posed) = (&hero.moveset.rig.hierarchy, hero.pose(1.0));
        let finger = hierarchy.hook_world(
            &posed.world,
            hierarchy.find_hook(RigHierarchy::BODY, "finger", false).unwrap(),
        );
        let capsule = hurt_capsules(&hero, &posed)[0];
        // Effects are sized by their hook's axes.
        [
            finger.translation.into(),
            finger.transform_vector3(Vec3::ONE),
            capsule.segment.a,
            Vec3::X * capsule.radius,
            hero.body.now.position,
        ]
    })
}

#[test]
fn a_rig_in_centimetres_under_a_turned_parent_acts_as_one_in_metres() {
    let game = Game::new("[moves.quarter]").with("characters/hero", HOOKED);
    let metres = measures(&mut game.start());
    game.write("assets/rig.gltf", stick_figure(0.01, Quat::from_rotation_x(1.570_796_4)).bytes());
    for (found, expected) in measures(&mut game.start()).into_iter().zip(metres) {
        assert_near(found, expected.into(), 1e-3);
    }
    let giant = game.with("characters/hero", &format!("scale = 2\n{HOOKED}"));
    for (found, expected) in measures(&mut giant.start()).into_iter().zip(metres) {
        assert_near(found, (expected * 2.0).into(), 2e-3);
    }
}

fn prefixed(prefix: &str, clips: bool) -> Vec<u8> {
    let mut rig = stick_figure(1.0, Quat::IDENTITY);
    for node in rig.json["nodes"].as_array_mut().unwrap() {
        node["name"] = format!("{prefix}{}", node["name"].as_str().unwrap()).into();
    }
    if !clips {
        rig.json["animations"] = serde_json::json!([]);
    }
    rig.bytes()
}

#[test]
fn shared_clips_and_hooks_bind_across_rig_prefixes() {
    let game = Game::new("[moves.quarter]").with("characters/hero", HOOKED);
    let expected = measures(&mut game.start());
    let game = game
        .with("characters/hero", &format!("model = 'body.gltf'\nclips = ['rig.gltf']\n{HOOKED}"));
    let prefixes = ["mixamorig:", "mixamorig1:", "mixamorig_"];
    for (body, clips) in prefixes.into_iter().zip(prefixes.into_iter().cycle().skip(1)) {
        game.write("assets/body.gltf", prefixed(body, false));
        game.write("assets/rig.gltf", prefixed(clips, true));
        assert_eq!(measures(&mut game.start()), expected);
    }
    game.write("assets/body.gltf", prefixed("", false));
    game.write("assets/rig.gltf", prefixed("b", true));
    let problems = game.try_load(Names::default()).problems;
    assert!(problems.iter().any(|problem| problem.is_error()
        && problem.message.ends_with("no joint `broot`; did you mean `root`?")));
}

#[test]
fn an_upper_body_move_is_masked_and_fades_in() {
    let moves = "moves.wave = { upper_body = true, blend_in = 0.1 }\nmoves.masked = { clip = 'quarter', upper_body = true }";
    let game = Game::new(moves);
    game.write(
        "data/characters/_base.toml",
        game.read("data/characters/_base.toml").replace("root_joint = \"root\"", ""),
    );
    let yaw = |lab: &mut Lab, joint: usize| {
        lab.with_fighter(0, |hero| {
            crate::math::yaw_of(hero.pose(1.0).body.local(joint).rotation * Vec3::Z).to_degrees()
        })
    };
    let (root, arm) = (1, 2);
    assert_eq!(yaw(game.start().request_move("masked").run(20), root), 0.0);
    let mut lab = game.start();
    assert!((yaw(lab.request_move("wave").run(3), arm) + 32.5).abs() < 0.1);
    assert!((yaw(lab.run(3), arm) + 50.0).abs() < 0.1);
}
