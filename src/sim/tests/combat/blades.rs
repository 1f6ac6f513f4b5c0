//! Tracers, windows, and what a hit comes to.

use glam::Vec3;

use crate::math::{self, FloatOps};
use crate::sim::combat::hit::{multiplied, round_up};
use crate::sim::tests::lab::{Game, Lab, assert_near};
use crate::sim::{EventKind, ViewAngles};

const AWAY: [f32; 3] = [20.0, 0.0, 20.0];
const IN_THE_BLADE: [f32; 3] = [0.0, 0.0, 1.0];

fn game(timeline: &str) -> Game {
    Game::new(&format!("[moves.cut]\nclip = 'still'\nface = 'ahead'\ntimeline = [{timeline}]"))
}

fn cut(game: &Game, ticks: u32) -> Lab {
    let mut lab = game.start();
    lab.request_move("cut").run(ticks);
    lab
}

#[test]
fn a_swing_of_150_degrees_in_one_tick_finds_a_thin_post_only_within_reach() {
    for degrees in [0.0f32, 3.0, -41.0] {
        for (distance, hits) in [(1.45, 1), (1.53, 0)] {
            let (x, z) = math::sin_cos(degrees.to_radians());
            let game = Game::new("[moves.cut]\nclip = 'swing'\nface = 'ahead'\ntimeline = [{ from = 3, strike = true }]")
                .with("characters/foe", "zones.body.volumes = [{ from = 'root', to = 'head', radius = 0.025 }]")
                .with_foes(&[[x * distance, z * distance]]);
            assert_eq!(cut(&game, 30).hits().len(), hits, "{degrees} degrees, {distance} m");
        }
    }
}

#[test]
fn a_target_is_hit_on_any_tick_of_the_window_and_on_no_other() {
    let content = game("{ from = 3, to = 9, strike = true }").with_foes(&[[20.0, 20.0]]).load();
    for tick in 0..30 {
        let mut lab = Lab::new(content.clone(), "room");
        lab.request_move("cut").run(tick).place(1, IN_THE_BLADE).run(1).place(1, AWAY).run(40);
        let expected = if (5..20).contains(&tick) { vec![(tick, 1, 25)] } else { vec![] };
        assert_eq!(lab.hits(), expected);
    }
}

#[test]
fn a_motionless_blade_inside_the_target_hits_once_a_swing() {
    let mut lab = cut(&game("{ from = 1, to = 9, strike = true }").with_foes(&[[0.0, 0.31]]), 70);
    assert_eq!(lab.hits().len(), 1);
    assert_eq!(lab.request_move("cut").run(70).hits().len(), 2);
}

#[test]
fn a_window_from_frame_1_to_9_traces_on_ticks_0_to_19() {
    let mut lab =
        Game::new("[moves.cut]\nclip = 'short'\ntimeline = [{ from = 1, to = 9, strike = true }]")
            .start();
    lab.request_move("cut");
    let traced: Vec<u32> = (0..40).filter(|_| !lab.run(1).sim.report().blades.is_empty()).collect();
    assert_eq!(traced, (0..20).collect::<Vec<_>>());
}

#[test]
fn each_rehit_policy_remembers_its_own_victims() {
    let cases = [
        ("last_only", false, vec![1, 2, 1]),
        ("once_per_window", false, vec![1, 2]),
        ("last_only", true, vec![1, 1, 2, 1]),
        ("once_per_window", true, vec![1, 1, 2]),
    ];
    for (policy, starts_again, expected) in cases {
        let window = |from| format!("{{ from = {from}, strike = {{ rehit = '{policy}' }} }},");
        let timeline =
            window(1.0) + if starts_again { window(1.2) } else { String::new() }.as_str();
        let mut lab = game(&timeline).with_foes(&[[20.0, 20.0], [20.0, 25.0]]).start();
        lab.request_move("cut");
        for contact in [1, 1, 2, 1] {
            lab.place(contact, IN_THE_BLADE)
                .run(1)
                .place(contact, [20.0, 0.0, 5.0 * contact as f32]);
        }
        assert_eq!(lab.victims(), expected, "{policy}, starting again: {starts_again}");
    }
}

#[test]
fn the_last_victim_shields_those_behind_only_under_last_only() {
    for (policy, expected) in [("last_only", vec![2]), ("once_per_window", vec![2, 1])] {
        let game = game(&format!("{{ strike = {{ rehit = '{policy}' }} }}"))
            .with_foes(&[[0.0, 1.4], [0.0, 0.6]]);
        assert_eq!(cut(&game, 30).victims(), expected);
    }
}

#[test]
fn windows_carry_their_own_multiplier_and_pain_mode() {
    let timeline = "{ at = 2, pain = 'deny' }, { from = 2, to = 9, strike = true },
        { at = 10, pain = 'force' }, { from = 10, to = 20, strike = { mult = 2 } }";
    let game = game(timeline)
        .with("characters/foe", "zones.body.high_pain_threshold = 1")
        .with_foes(&[[20.0, 20.0]]);
    let content = game.load();
    for tick in 0..60 {
        let mut lab = Lab::new(content.clone(), "room");
        lab.request_move("cut").run(tick).place(1, IN_THE_BLADE).run(1);
        let amounts: Vec<i32> = lab.hits().iter().map(|hit| hit.2).collect();
        let found = (amounts, lab.ticks_of("pain").len(), lab.ticks_of("high_pain").len());
        let expected = match tick {
            3..=19 => (vec![25], 1, 0),
            23..=47 => (vec![50], 0, 1),
            _ => (vec![], 0, 0),
        };
        assert_eq!(found, expected, "tick {tick}");
    }
}

#[test]
fn a_pain_mode_ends_with_its_move() {
    let moves = "moves.rage = { clip = 'short', timeline = [{ at = 2, pain = 'force' }] }
        moves.cut = { clip = 'short', timeline = [{ strike = true }] }";
    let mut lab = Game::new(moves).with_foes(&[[0.0, 1.0]]).start();
    lab.request_move("rage").run(40).request_move("cut").run(5);
    assert_eq!((lab.ticks_of("pain").len(), lab.ticks_of("high_pain").len()), (1, 0));
}

#[test]
fn damage_is_truncated_after_the_multiplier_and_rounded_up_after_the_zone() {
    let amount = |damage, mult, zone, guard| round_up(multiplied(damage, mult), zone, guard);
    assert_eq!([amount(25.0, 1.5, 0.5, 1.0), amount(25.0, 10.0, 2.0, 1.0)], [19, 500]);
    assert_eq!(
        [amount(10.0, 0.7, 1.0, 1.0), amount(10.0, 1.0, 0.1, 1.0), amount(10.0, 1.0, 0.0, 1.0)],
        [7, 1, 0]
    );
    let game = game("{ strike = { mult = 1.5 } }").with("characters/foe", "zones.body.scale = 0.5");
    let lab = cut(&game.with_foes(&[[0.0, 1.0]]), 1);
    assert_eq!((lab.hits(), lab.with_fighter(1, |foe| foe.vitals.health)), (vec![(0, 1, 19)], 981));
}

#[test]
fn a_hit_names_its_joint_and_zone_and_pushes_against_the_normal() {
    let mut lab = cut(&game("{ strike = { push = 3 } }").with_foes(&[[0.0, 1.0]]), 1);
    let hit = lab
        .log
        .iter()
        .find(|(_, event)| event.key() == "hit")
        .unwrap()
        .1
        .to_json(0, &lab.sim.content);
    assert_eq!([&hit["joint"], &hit["zone"]], ["core", "body"]);
    assert_near(serde_json::from_value(hit["point"].clone()).unwrap(), [0.0, 1.0, 0.7], 1e-3);
    assert_near(lab.run(1).position(1), [0.0, 0.0, 1.05], 1e-4);
}

#[test]
fn hit_stop_on_one_victim_does_not_save_the_next() {
    for places in [[[-0.7, 0.7], [0.7, 0.7]], [[0.7, 0.7], [-0.7, 0.7]]] {
        for clip in ["wave", "swing"] {
            let stick = format!(
                "[moves.cut]\nclip = '{clip}'\nface = 'ahead'\ntimeline = [{{ from = 2, strike = {{ hit_stop = 12 }} }}]"
            );
            let mut victims = cut(&Game::new(&stick).with_foes(&places), 90).victims();
            victims.sort();
            assert_eq!(victims, [1, 2]);
        }
    }
}

#[test]
fn a_single_trace_hits_once_and_does_nothing_inside_a_window() {
    let single = cut(&game("{ at = 5, strike = { mult = 3 } }").with_foes(&[[0.0, 1.0]]), 60);
    assert_eq!(single.hits(), [(10, 1, 75)]);
    let inside = cut(
        &game("{ strike = true }, { at = 5, strike = { mult = 3 } }").with_foes(&[[0.0, 1.0]]),
        60,
    );
    assert_eq!(inside.hits(), [(0, 1, 25)]);
}

#[test]
fn a_window_can_trace_from_several_hooks_each_with_its_own_damage() {
    let stick = "tracers.butt = { joint = 'head', length = 1, width = 0.3, damage.amount = 7 }
        tracers.poke = { joint = 'melee', length = 2, width = 0.2, damage.amount = 9 }
        moves.cut = { clip = 'still', face = 'ahead', timeline = [{ strike.tracers = ['butt', 'poke'] }] }";
    let game = Game::new(stick).with(
        "characters/foe",
        "zones.body.volumes = [{ from = 'root', to = 'head', radius = 0.1 }]",
    );
    assert_eq!(cut(&game.with_foes(&[[0.0, 0.8], [0.25, 1.9]]), 5).hits(), [(0, 1, 7), (0, 2, 9)]);
}

#[test]
fn with_no_melee_joint_the_trace_follows_the_view() {
    let game = game("{ strike = true }").with_foes(&[[1.0, 0.0]]);
    game.write("data/weapons/_base.toml", "tracer.length = 1.5\ndamage.amount = 25");
    for (yaw, pitch, hits) in [(90.0f32, -33.0f32, 1), (90.0, 10.0, 0), (0.0, -33.0, 0)] {
        let mut lab = game.start();
        lab.intent.view = ViewAngles::new(yaw.to_radians(), pitch.to_radians());
        assert_eq!(lab.request_move("cut").run(5).hits().len(), hits);
    }
}

#[test]
fn a_wall_ends_the_trace_and_its_sparks_are_throttled() {
    let mut lab = game("{ strike = true }").with_foes(&[[0.0, -9.5]]).start();
    lab.place(0, [0.0, 0.0, -10.5]).request_move("cut").run(60);
    assert_eq!(lab.hits(), []);
    assert_eq!(lab.ticks_of("scenery"), [6, 24, 42]);
    let sparks = &lab.log.iter().find(|(_, event)| event.key() == "scenery").unwrap().1.kind;
    assert!(
        matches!(sparks, EventKind::Scenery { point, normal } if (point.z + 10.0).abs() < 1e-4 && *normal == Vec3::NEG_Z)
    );

    let mut lab = game("{ strike = true }").with_foes(&[[0.0, -10.5]]).start();
    lab.place(0, [0.0, 0.0, -11.2]).request_move("cut").run(60);
    assert_eq!((lab.victims(), lab.ticks_of("scenery")), (vec![1], vec![30, 48]));
}

#[test]
fn shots_stray_within_a_cone_that_widens_on_the_move_and_narrows_in_a_crouch() {
    let stick = "moves.fire = { clip = 'short', speed = 20, upper_body = true, face = 'ahead', timeline = [{ at = 2, shoot = true }] }";
    let hero = "locomotion.crouch_idle = 'still'\nmovement = { speed = 3.81, acceleration = 1000 }";
    let game = Game::new(stick).with("characters/hero", hero);
    for (held, stick, cone) in [("", 0, 5.0), ("", 127, 10.0), ("crouch", 0, 5.0 / 3.0)] {
        let mut lab = game.start();
        lab.intent.movement = [0, stick];
        lab.hold(held).run(2);
        for _ in 0..120 {
            lab.request_move("fire").run(3);
        }
        let strays = lab.log.iter().filter_map(|(_, event)| match event.kind {
            EventKind::Shot { from, to, .. } => {
                Some((to - from).angle_between(Vec3::Z).to_degrees())
            }
            _ => None,
        });
        let widest = strays.fold(0.0, f32::at_least);
        assert!(widest <= cone * 1.01 && widest > cone * 0.93, "{widest} in a cone of {cone}");
    }
}

#[test]
fn a_shot_stops_at_the_first_body() {
    let game = game("{ at = 1, shoot = true }").with_foes(&[[0.0, 1.4], [0.0, 0.6]]);
    assert_eq!(cut(&game, 5).victims(), [2]);
}

#[test]
fn two_tracers_under_last_only_share_one_nearest_victim_and_the_move_ends() {
    let stick = "tracers.high = { joint = 'head', length = 2 }\ntracers.low = { joint = 'melee', length = 2 }
        moves.cut = { clip = 'still', timeline = [{ strike = { tracers = ['high', 'low'], rehit = 'last_only', hit_stop = 3 } }] }";
    let game = Game::new(stick).with_foes(&[[0.0, 0.8]]);
    game.write(
        "data/characters/tall.toml",
        "extends = 'foe'\nzones.body.volumes = [{ from = 'head', radius = 0.1 }]",
    );
    game.write(
        "data/levels/room.toml",
        game.read("data/levels/room.toml")
            .replace("},]", "}, { character = 'tall', position = [0, 0, 1.5] }]"),
    );
    let lab = cut(&game, 70);
    assert_eq!((lab.victims(), lab.current_move(0)), (vec![1], String::new()));
}

#[test]
fn a_tracer_can_leave_the_scenery_unmarked() {
    let mut lab = game("{ strike = true }")
        .with("weapons/stick", "tracer.scenery = false\nmoves.still.timeline = [{ strike = true }]")
        .start();
    lab.place(0, [0.0, 0.0, -10.5]).request_move("still").run(30);
    assert!(lab.ticks_of("scenery").is_empty() && lab.sim.report().blades[0].length < 0.51);
}
