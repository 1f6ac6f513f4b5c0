//! `quillon import` on generated rigs: it must tell them apart, and each must make a fair enemy.

mod bodies;
mod export;

use std::f32::consts::FRAC_PI_2;

use glam::{EulerRot, Quat, Vec3};
use serde_json::Value;

use crate::game::Game;
use crate::import::bare_game;
use bodies::{Action, Body, Bone, Species};
use export::{Export, PERSON_NAMINGS};

/// Each species, what the report calls it, and the zones that it gets.
const SPECIES: [(Species, &str, &str); 10] = [
    (Species::Person, "a humanoid", "body head legs"),
    (Species::Dog, "a four-legged animal, by its 4 feet", "body head legs tail"),
    (Species::Raptor, "a creature, by its 2 feet", "body head legs tail"),
    (Species::Spider, "a creature, by its 8 feet", "body head legs"),
    (Species::Bird, "a flier", "body head legs tail wings"),
    (Species::Dragon, "a flier", "body head legs tail wings"),
    (Species::Fish, "a flier, by its swimming", "body head"),
    (Species::Slime, "a creature, by its lack of legs", "body"),
    (Species::Snake, "a creature, by its lack of legs", "body head"),
    (Species::Doll, "a creature, by its 2 feet", "body head legs"),
];
const ACTIONS: [Action; 5] =
    [Action::Idle, Action::Travel, Action::Attack, Action::Flinch, Action::Death];
/// Names for [`ACTIONS`]. Those for walkers end with some that say nothing.
const WALKING_CLIPS: [&str; 4] = [
    "AnimalArmature|Idle AnimalArmature|Gallop AnimalArmature|Attack AnimalArmature|Idle_HitReact_Left AnimalArmature|Death",
    "Idle Walk Bite_Front HitRecieve Death",
    "Death_Stalker_idle Death_Stalker_run Death_Stalker_attack01 Death_Stalker_damage Death_Stalker_die",
    "Action Action.001 Action.002 Action.003 Action.004",
];
const FLYING_CLIPS: [&str; 2] = [
    "Flying_Idle Fast_Flying Headbutt HitReact Death",
    "Bat_Idle Bat_Flying Bat_Attack Bat_Hit Bat_Death",
];
const SWIMMING_CLIPS: &str = "Swimming_Normal Swimming_Fast Attack Hit Death";

fn clips(names: &str) -> Vec<(String, Action)> {
    names.split(' ').map(Into::into).zip(ACTIONS).collect()
}

/// A body and a way to export it, both chosen by the seed.
fn generate(species: Species, seed: u64) -> (Body, Export) {
    let mut random = fastrand::Rng::with_seed(seed * 16 + species as u64);
    let mut body =
        Body::new(species, Vec3::from_array([(); 3].map(|()| 0.88 + 0.24 * random.f32())));
    let has_legs = !matches!(species, Species::Fish | Species::Slime | Species::Snake);
    if species != Species::Doll && random.bool() {
        body.add_helpers();
    }
    if random.u32(..3) == 0 {
        body.detach_feet();
    }
    let names = match species {
        Species::Bird | Species::Dragon => FLYING_CLIPS[random.usize(..2)],
        Species::Fish => SWIMMING_CLIPS,
        _ => WALKING_CLIPS[random.usize(..if has_legs { 4 } else { 3 })],
    };
    let tilt = if has_legs && random.u32(..3) == 0 { FRAC_PI_2 } else { 0.0 };
    let export = Export {
        naming: PERSON_NAMINGS.get(random.usize(..11)).copied(),
        rotation: Quat::from_rotation_x(tilt)
            * Quat::from_rotation_y(FRAC_PI_2 * random.u32(..4) as f32),
        units: [1.0, 100.0, 0.01, 39.37][random.usize(..4)],
        twist: [0.0, 0.3][random.usize(..2)],
        is_posed: species != Species::Doll && random.bool(),
        clips: if species == Species::Person && random.bool() { Vec::new() } else { clips(names) },
        ..Export::plain()
    };
    (body, export)
}

struct Imported {
    /// The report's guesses, one on each line.
    guesses: String,
    data: toml::Table,
}

impl Imported {
    fn new(game: &Game, name: &str, body: &Body, export: &Export, options: &str) -> Self {
        game.write(&format!("{name}.gltf"), &export.gltf(body));
        let report = game.json(&format!("import {name}.gltf --name {name} {options}"));
        let lines = report["guessed"].as_array().unwrap().iter().filter_map(Value::as_str);
        let data = game.read(&format!("data/characters/{name}.toml")).parse().unwrap();
        Self { guesses: lines.collect::<Vec<_>>().join("\n"), data }
    }

    fn vector(&self, key: &str) -> Vec3 {
        self.data.get(key).map_or(Vec3::ZERO, |value| value.clone().try_into().unwrap())
    }

    fn rotation(&self) -> Quat {
        let Vec3 { x: pitch, y: yaw, z: roll } = self.vector("model_rotation").map(f32::to_radians);
        Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
    }

    #[track_caller]
    fn assert_guessed(&self, lines: &[&str]) {
        for line in lines {
            assert!(self.guesses.contains(line), "no \"{line}\" in:\n{}", self.guesses);
        }
    }
}

/// What is wrong with the import of one generated rig.
fn mistakes((species, kind, zones): (Species, &str, &str), seed: u64) -> Vec<String> {
    let (body, export) = generate(species, seed);
    let imported = Imported::new(&bare_game(), "x", &body, &export, "");
    let mut expected = vec![kind.to_owned()];
    if species == Species::Person {
        let hands = body
            .bones
            .iter()
            .enumerate()
            .filter(|(_, it)| it.part == "hand" && it.suffix.is_empty());
        let hands: Vec<_> =
            hands.map(|(index, _)| format!("`{}`", export.name(&body, index))).collect();
        expected.push(format!("hands {}", hands.join(" and ")));
    } else {
        expected.push(format!(": `{}`, ", export.clips[2].0));
        expected.push(format!("death: `{}`", export.clips[4].0));
    }
    expected.retain(|line| !imported.guesses.contains(line.as_str()));
    if (imported.rotation() * export.rotation).angle_between(Quat::IDENTITY) > 0.01 {
        expected.push(format!("the inverse of the rotation {}", export.rotation));
    }
    let found = imported.data["zones"].as_table().unwrap();
    expected.extend(
        zones
            .split(' ')
            .filter(|zone| !found.contains_key(*zone))
            .map(|it| format!("the zone {it}")),
    );
    let naming = export.naming.map(|naming| &naming[..12]);
    let describe =
        |line| format!("{species:?} {seed} {naming:?} lacks {line}: {:?}", imported.guesses);
    expected.into_iter().map(describe).collect()
}

#[test]
fn generated_rigs_are_told_apart_and_stood_up() {
    let seeds =
        |species: &(Species, _, _)| if species.0 == Species::Person { 0..48 } else { 0..12 };
    let rigs =
        SPECIES.into_iter().flat_map(|species| seeds(&species).map(move |seed| (species, seed)));
    let mistakes: Vec<String> = rigs.flat_map(|(species, seed)| mistakes(species, seed)).collect();
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}

/// The events of a fight between the starter game's player and one enemy.
fn fight(game: &Game, enemy: &str, options: &str) -> (Value, Vec<Value>) {
    let level = format!(
        "extends = '_yard'\nfighters = [{{ character = '{enemy}', marker = 'enemy_start', yaw = 180 }}]"
    );
    game.write("data/levels/case.toml", &level);
    let result = game.json(&format!("sim --level case --events events.txt {options}"));
    let events = game.read("events.txt").lines().map(|line| line.parse().unwrap()).collect();
    std::fs::remove_file(game.path("events.txt")).unwrap();
    (result, events)
}

#[test]
fn every_creature_hits_a_player_who_stands_still_and_loses_to_the_bot() {
    for (species, ..) in &SPECIES[1..] {
        let (game, (body, export)) = (Game::starter(), generate(*species, 0));
        Imported::new(&game, "x", &body, &export, "");
        let (result, events) = fight(&game, "x", "--ticks 1200");
        let attacks =
            events.iter().filter(|it| it["kind"] == "move_ended" && it["fighter"] == 1).count();
        let hits = result["player"]["hits_taken"].as_u64().unwrap() as usize;
        assert!(hits >= 4 && hits * 10 >= attacks * 8, "{species:?}: {hits} of {attacks}");
        let (result, _) = fight(&game, "x", "--bot --ticks 3600");
        assert_eq!(result["outcome"], "won", "{species:?}");
    }
}

#[test]
fn a_quadruped_with_no_clips_and_its_paws_under_the_root_stands_on_four_legs() {
    for naming in [Some(PERSON_NAMINGS[6]), None] {
        let mut dog = Body::new(Species::Dog, Vec3::ONE);
        dog.detach_feet();
        let imported =
            Imported::new(&Game::starter(), "x", &dog, &Export { naming, ..Export::plain() }, "");
        imported.assert_guessed(&[
            "a four-legged animal",
            "the file faces [0, 0, 1]",
            "attack ram",
        ]);
        assert!(!imported.data.contains_key("extends") && imported.rotation() == Quat::IDENTITY);
    }
}

#[test]
fn a_helper_joint_with_skin_and_an_unknown_name_is_not_taken_for_the_hand() {
    let mut person = Body::new(Species::Person, Vec3::ONE);
    person.add_helpers();
    for suffix in [".aim", "_fix"] {
        let helpers = person.bones.iter_mut().filter(|bone| bone.suffix == ".aim");
        helpers.for_each(|bone| bone.suffix = suffix);
        Imported::new(&bare_game(), "x", &person, &Export::plain(), "")
            .assert_guessed(&["hands `mixamorig:LeftHand` and `mixamorig:RightHand`"]);
    }
}

#[test]
fn the_body_plan_can_be_overruled() {
    let game = Game::starter();
    let [person, bird] = [Species::Person, Species::Bird].map(|it| Body::new(it, Vec3::ONE));
    let plain = Export::plain();
    assert!(Imported::new(&game, "a", &bird, &plain, "").data.contains_key("modes"));
    assert!(!Imported::new(&game, "b", &bird, &plain, "--body other").data.contains_key("modes"));
    let ghost = Imported::new(&game, "c", &person, &plain, "--body flier");
    assert!(ghost.data.contains_key("modes") && !ghost.data.contains_key("extends"));
    assert!(game.fails("import a.gltf --name d --body humanoid", 1).contains("three joints"));

    let mut ape = Body::new(Species::Person, Vec3::ONE);
    for bone in ape.bones.iter_mut().filter(|bone| bone.position.y > 1.4 && bone.side != 0.0) {
        for point in [&mut bone.position, &mut bone.tip] {
            point.y -= 2.2 * (point.x.abs() - 0.2).abs();
        }
    }
    Imported::new(&game, "e", &ape, &plain, "").assert_guessed(&["not a humanoid"]);
    Imported::new(&game, "f", &ape, &plain, "--body humanoid")
        .assert_guessed(&["extends `_humanoid`"]);
}

#[test]
fn a_landing_is_no_flinch_and_a_bare_crouch_is_used() {
    let names = ["Idle", "ground_impact", "Jump", "Jump2", "Crouch", "Crouch_Walk"];
    let export =
        Export { clips: names.map(|name| (name.into(), Action::Idle)).into(), ..Export::plain() };
    let imported =
        Imported::new(&Game::starter(), "x", &Body::new(Species::Person, Vec3::ONE), &export, "");
    imported.assert_guessed(&["land: `ground_impact`", "crouch_idle: `Crouch`", "jump: `Jump`"]);
    assert!(!imported.guesses.contains("pain:"), "{}", imported.guesses);
    assert_eq!(
        imported.data["locomotion"]["crouch_gaits"][0]["clip"].as_str(),
        Some("Crouch_Walk")
    );
}

#[test]
fn a_rest_pose_far_from_the_keys_does_not_move_the_body_from_its_capsule() {
    let person = Body::new(Species::Person, Vec3::ONE);
    let (far, idle) = (Vec3::Z * 3.0, || clips("Idle"));
    let cases = [
        (Vec3::ZERO, Vec::new(), Some((far, PERSON_NAMINGS[0]))),
        (Vec3::ZERO, Vec::new(), Some((far, PERSON_NAMINGS[1]))),
        (far, Vec::new(), Some((Vec3::ZERO, PERSON_NAMINGS[0]))),
        (far, idle(), None),
    ];
    for (index, (rest_offset, clips, clip_file)) in cases.into_iter().enumerate() {
        let game = Game::starter();
        let options = clip_file.map_or("", |(rest_offset, naming)| {
            let export = Export {
                rest_offset,
                naming: Some(naming),
                has_mesh: false,
                clips: idle(),
                ..Export::plain()
            };
            game.write("idle.gltf", &export.gltf(&person));
            "--clips idle.gltf"
        });
        Imported::new(
            &game,
            "x",
            &person,
            &Export { rest_offset, clips, ..Export::plain() },
            options,
        );
        // Hurt volumes are where the body is drawn, so a sword finds it only if it is at its capsule.
        game.edit("data/characters/x.toml", "[ai]\n", "[ai]\nenabled = false\n");
        let (result, _) = fight(&game, "x", "--bot --ticks 500");
        assert!(result["player"]["hits_dealt"].as_u64() > Some(2), "case {index}: {result}");
    }
}

#[test]
fn a_humanoid_with_another_axis_up_and_a_posed_rest_fights_as_a_plain_one_does() {
    let (game, mut person) = (Game::starter(), Body::new(Species::Person, Vec3::ONE));
    person.add_helpers();
    let rotation = Quat::from_rotation_x(FRAC_PI_2) * Quat::from_rotation_y(FRAC_PI_2);
    let odd = Export { rotation, units: 100.0, twist: 0.3, is_posed: true, ..Export::plain() };
    let [plain, odd] = [("plain", Export::plain()), ("odd", odd)].map(|(name, export)| {
        Imported::new(&game, name, &person, &export, "--height 1.8")
            .assert_guessed(&["extends `_humanoid`"]);
        // A move's reach includes its root motion.
        let frames = game.json(&format!("frames longsword --character {name}"));
        let reach = |entry: &Value| entry["reach"].as_f64().unwrap();
        frames["moves"].as_array().unwrap().iter().map(reach).collect::<Vec<_>>()
    });
    assert!(plain.iter().zip(&odd).all(|(a, b)| (a - b).abs() < 0.03), "{plain:?} and {odd:?}");
    let fight = game.json("sim --level duel --player odd --bot --ticks 900");
    assert!(fight["player"]["hits_dealt"].as_u64() > Some(2), "{fight}");
}

#[test]
fn a_humanoid_that_was_saved_mid_stride_is_measured_as_it_was_skinned() {
    let (game, person) = (Game::starter(), Body::new(Species::Person, Vec3::ONE));
    let [neutral, posed] = [("a", false), ("b", true)].map(|(name, is_posed)| {
        Imported::new(&game, name, &person, &Export { is_posed, ..Export::plain() }, "").data
    });
    for key in ["model_scale", "model_offset", "body", "zones"] {
        assert_eq!(neutral.get(key), posed.get(key), "{key}");
    }
    assert_eq!(neutral["hooks"]["foot_l"], posed["hooks"]["foot_l"]);
}

#[test]
fn ears_that_hang_from_the_neck_are_no_part_of_the_trunk() {
    let mut dog = Body::new(Species::Dog, Vec3::ONE);
    let plain = Imported::new(&bare_game(), "x", &dog, &Export::plain(), "").data;
    let head = dog.bones.iter().find(|bone| bone.part == "head").unwrap().clone();
    for side in [1.0, -1.0] {
        let [position, tip] = [1.04, 1.1].map(|y| Vec3::new(0.1 * side, y, 0.85));
        let part = "ear".into();
        dog.bones.push(Bone { part, side, position, tip, radius: 0.02, ..head.clone() });
    }
    let eared = Imported::new(&bare_game(), "x", &dog, &Export::plain(), "").data;
    assert_eq!(plain["hooks"]["part_1_trunk_4"], eared["hooks"]["part_1_trunk_4"]);
}

#[test]
fn an_inherited_hook_on_the_centre_line_stays_on_it() {
    let person = Body::new(Species::Person, Vec3::ONE);
    let data = Imported::new(&Game::starter(), "x", &person, &Export::plain(), "").data;
    for hook in ["collar", "nape"] {
        let offset: Vec3 = data["hooks"][hook]["offset"].clone().try_into().unwrap();
        assert!(offset.x.abs() < 0.01, "{hook}: {offset}");
    }
}
