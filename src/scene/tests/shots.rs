//! Scheduled shots are shown wherever the camera is, however far away the viewer stands.

use std::f32::consts::PI;

use glam::Vec3;

use crate::scene::{Camera, Scene, is_crowded};
use crate::sim::ViewAngles;
use crate::sim::tests::lab::{Game, Lab};

const CASTER: u32 = 1;
const SPELL: &str = "target = 'aim'
range = 20
cast_time = 0.5
[[sections]]
damage.amount = 1
composer = { flight_time = 0.5, fly_fx = 'fly.fx', hit_fx = 'hit.fx' }";

/// An enemy starts to cast at the ground ahead of it, and a free camera watches from the far side.
/// The viewer is 76 m from the caster, which is too far for cast messages, and looks the other way.
fn start_distant_cast(bystanders: &[[f32; 2]]) -> (Lab, Scene) {
    let moves = "moves.spell = { clip = 'still', input = 'skill_1', skill = 'spell' }";
    let game = Game::new("")
        .with("characters/foe", &format!("mana = {{ max = 50, regen = 0 }}\n{moves}"))
        .with_foes(&[&[[25.0, 25.0]], bystanders].concat());
    game.write("data/skills/spell.toml", SPELL);
    for name in ["fly", "hit"] {
        let script = format!("FxInfo\nLifeSpan 30\nCondition\nEvent\nEName {name}\nEnd\nEnd\nEnd");
        game.write(&format!("data/fx/{name}.fx"), script);
    }
    let mut lab = game.start();
    lab.intent.view = ViewAngles::new(PI, 0.0);
    lab.place(0, [-29.0, 0.0, -29.0]).run(1).force_move(CASTER, "spell");
    let camera = Camera { position: Vec3::new(25.0, 2.0, -3.0), ..Camera::default() };
    (lab, Scene { free_camera: Some(camera), ..Scene::default() })
}

#[track_caller]
fn assert_shot_flies_and_lands(lab: &mut Lab, scene: &mut Scene) {
    let mut shown = Vec::new();
    for _ in 0..90 {
        scene.tick(&lab.run(1).sim);
        assert_eq!(lab.sim.inbox(lab.id_of(0)).count(), 0, "the viewer is out of earshot");
        for name in scene.effects().nodes().into_iter().filter_map(|(name, _)| name) {
            if !shown.iter().any(|earlier| earlier == name) {
                shown.push(name.to_owned());
            }
        }
    }
    assert_eq!(lab.ticks_of("attack_released").len(), 1);
    assert_eq!(shown, ["fly", "hit"]);
}

#[test]
fn a_shot_is_shown_although_the_viewer_gets_no_message_about_it() {
    let (mut lab, mut scene) = start_distant_cast(&[]);
    assert_shot_flies_and_lands(&mut lab, &mut scene);
}

#[test]
fn in_a_crowd_a_shot_that_lands_near_the_free_camera_is_shown() {
    let position = |index: u8| [14.0 + f32::from(index % 15) / 2.0, f32::from(index / 15) / 2.0];
    let (mut lab, mut scene) = start_distant_cast(&(0..210).map(position).collect::<Vec<_>>());
    assert_shot_flies_and_lands(&mut lab, &mut scene);
    assert!(is_crowded(&lab.sim) && !scene.significant.contains(lab.id_of(CASTER)));
}
