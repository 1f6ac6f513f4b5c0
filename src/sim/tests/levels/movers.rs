//! Movers carry, push, hurt and crush, stop what they are told to, and rewind.

use glam::Vec3;
use serde_json::json;

use super::{health, level};
use crate::content::Names;
use crate::content::model::fixture::GltfFixture;
use crate::physics::Layers;
use crate::sim::tests::lab::{Lab, assert_near};

fn with_mover(keys: &str, rest: &str) -> Lab {
    level(&format!("movers.it = {{ {keys} }}\n{rest}")).start()
}

const OPEN_AT_ONCE: &str = "steps = [{ open = 'it' }]";

#[test]
fn a_platform_carries_and_turns_whatever_stands_on_it_and_brings_it_back() {
    let keys = "box = [6, 0.2, 6], position = [0, -0.2, -2], time = 1, path = [{ position = [5, 4, 0], rotation = [0, 90, 0] }]";
    let plot = "steps = [{ open = 'it', pickups = [{ pickup = 'coin', position = [0, 0, -4] }] }, { when.after = 2, shut = 'it' }]";
    let mut lab =
        super::with_pickup(level(&format!("movers.it = {{ {keys} }}\n{plot}")), "coin", "").start();
    while lab.sim.tick() < 100 {
        assert!(lab.run(1).with_fighter(0, |fighter| fighter.body.is_grounded));
    }
    assert_near(lab.position(0), [7.0, 4.0, -2.0], 0.01);
    assert_near(lab.sim.progress().pickups[0].position, [3.0, 4.0, -2.0], 0.01);
    assert!((lab.with_fighter(0, |fighter| fighter.body.now.yaw).to_degrees() - 90.0).abs() < 0.1);
    assert_near(lab.run_to(200).position(0), [0.0; 3], 0.02);
}

#[test]
fn a_wall_pushes_a_fighter_until_it_is_pinned_and_then_waits_or_crushes() {
    let keys = "box = [4, 3, 1], position = [0, 0, 2], path = [{ position = [0, 0, -14] }]";
    let mut lab = with_mover(keys, OPEN_AT_ONCE);
    assert_near(lab.run(300).position(0), [0.0, 0.0, -9.8], 0.15);
    assert!(health(&lab, 0) == 1000 && lab.sim.progress().movers[0].clock < 120.0);
    assert_eq!(lab.place(0, [8.0, 0.0, 0.0]).run(60).sim.progress().movers[0].clock, 120.0);

    let mut lab = with_mover(&format!("{keys}, crush = 400"), OPEN_AT_ONCE);
    let hits = lab.run(300).hits();
    assert!(hits.len() == 3 && hits[1].0 - hits[0].0 == 30 && health(&lab, 0) <= 0, "{hits:?}");
    assert_eq!(lab.sim.progress().movers[0].clock, 120.0);
}

#[test]
fn a_lift_stops_short_of_a_head_below_it_and_of_a_ceiling_above_its_rider() {
    let mut lab = with_mover(
        "box = [4, 0.2, 4], position = [0, 4, 0], path = [{ position = [0, -4, 0] }]",
        OPEN_AT_ONCE,
    );
    let underside = lab.run(200).sim.collision().movers().all()[0].bounds.min.y;
    assert!((1.7..1.9).contains(&underside), "{underside}");
    assert_near(lab.position(0), [0.0; 3], 0.01);

    let ceiling =
        format!("pieces = [{{ box = [8, 0.1, 8], position = [0, 4, 0] }}]\n{OPEN_AT_ONCE}");
    let mut lab = with_mover(
        "box = [4, 0.2, 4], position = [0, -0.2, 0], path = [{ position = [0, 8, 0] }]",
        &ceiling,
    );
    assert_near(lab.run(200).position(0), [0.0, 2.2, 0.0], 0.12);
}

#[test]
fn an_idle_enemy_does_not_hold_a_lift_for_ever() {
    let keys = "box = [4, 0.2, 4], position = [9, 4, 0], path = [{ position = [0, -4, 0] }]";
    let mut lab = with_mover(
        keys,
        &format!("{OPEN_AT_ONCE}\nfighters = [{{ character = 'foe', position = [9, 0, 0] }}]"),
    );
    assert_eq!((lab.run(300).sim.progress().movers[0].clock, health(&lab, 1)), (120.0, 1000));
}

#[test]
fn a_fast_dart_hurts_and_a_fast_lift_takes_its_rider_below_the_rest_of_the_level() {
    let dart = "box = [0.1, 0.1, 0.1], position = [-9.3, 1, 0], path = [{ position = [20, 0, 0] }], time = 0.1, blocks = [], damage.amount = 10";
    assert_eq!(health(with_mover(dart, OPEN_AT_ONCE).run(20), 0), 990);
    let lift = "movers.it = { box = [4, 0.2, 4], position = [40, -0.2, 0], path = [{ position = [0, -40, 0] }], time = 0.4 }";
    let mut lab = level(&format!("{lift}\n{OPEN_AT_ONCE}")).start();
    assert_near(lab.place(0, [40.0, 0.0, 0.0]).run(60).position(0), [40.0, -40.0, 0.0], 0.01);
}

#[test]
fn a_mover_starts_to_repeat_as_soon_as_that_is_saved() {
    let keys = "box = [1, 1, 1], position = [9, 0, 0], path = [{ position = [0, 4, 0] }]";
    let mut lab = with_mover(keys, "");
    lab.run(10).reload(&level(&format!("movers.it = {{ {keys}, repeat = 'back_and_forth' }}")));
    assert_eq!(lab.run(30).sim.progress().movers[0].clock, 30.0);
}

#[test]
fn a_trap_hurts_once_a_pass_even_if_it_is_not_solid() {
    let keys = "box = [1, 1, 0.1], position = [-3, 0.5, 0], path = [{ position = [6, 0, 0] }], time = 1.5, repeat = 'back_and_forth', blocks = [], damage.amount = 10";
    let mut lab = with_mover(keys, "");
    assert_eq!((health(lab.run(360), 0), lab.position(0)), (960, Vec3::ZERO));
}

#[test]
fn a_mover_follows_a_clip_of_its_model() {
    let mut model = GltfFixture::new(json!([{ "name": "deck", "mesh": 0 }]));
    model.mesh(&[[-9.0, 0.0, -3.0], [0.0, 0.0, 9.0], [9.0, 0.0, -3.0]]);
    model.animate("rise", 0, "translation", &[(0.0, [0.0; 3]), (1.0, [1.0, 3.0, 0.0])]);
    let game =
        level("movers.it = { model = 'deck.gltf', clip = 'rise', repeat = 'back_and_forth' }");
    game.write("assets/deck.gltf", model.bytes());
    let mut lab = game.start();
    assert_near(lab.run(60).position(0), [1.0, 3.0, 0.0], 0.01);
    assert_near(lab.run(30).position(0), [0.5, 1.5, 0.0], 0.01);
}

#[test]
fn a_repeating_mover_that_is_shut_finishes_its_cycle() {
    let keys = "box = [1, 1, 1], position = [9, 0, 0], path = [{ rotation = [0, 360, 0] }], time = 1, repeat = 'loop', phase = 0.5";
    let mut lab = with_mover(keys, "steps = [{ when.after = 1, shut = 'it' }]");
    let clocks = [0, 20, 40, 80, 200].map(|tick| lab.run_to(tick).sim.progress().movers[0].clock);
    assert_eq!(clocks, [30.0, 50.0, 10.0, 50.0, 0.0]);
}

#[test]
fn a_gate_stops_attacks_and_sight_unless_its_file_says_otherwise() {
    for (blocks, expected) in
        [("", [true, true, true, false]), (", blocks = ['fighters']", [true, false, false, false])]
    {
        let mut lab = level(&format!("gates.it = {{ position = [0, 0, 3], width = 4{blocks} }}\nsteps = [{{ when.after = 1, open = 'it' }}]")).start();
        let blocked = |lab: &Lab| {
            let layers = [Layers::BODIES, Layers::ATTACKS, Layers::SIGHT, Layers::CAMERA];
            layers.map(|layer| {
                lab.sim.collision().blocks_line(layer, Vec3::Y, Vec3::new(0.0, 1.0, 6.0))
            })
        };
        assert_eq!([blocked(&lab), blocked(lab.run(62))], [expected, [false; 4]]);
    }
}

#[test]
fn a_blade_does_not_reach_through_a_shut_gate() {
    for (open, victims) in [(false, 0), (true, 1)] {
        let text = format!(
            "gates.it = {{ position = [0, 0, 0.5], width = 4, open = {open} }}\nfighters = [{{ character = 'foe', position = [0, 0, 1.2] }}]"
        );
        assert_eq!(level(&text).start().request_move("cut").run(30).victims().len(), victims);
    }
}

#[test]
fn a_snapshot_puts_movers_and_their_collision_back() {
    let keys = "box = [4, 0.2, 4], position = [0, -3.9, 0], path = [{ position = [0, 3.7, 0] }, { position = [1.3, 7, 0] }], repeat = 'back_and_forth', time = 0.5, wait = 0.3";
    let (mut lab, mut rewound, mut bytes) =
        (with_mover(keys, ""), with_mover(keys, ""), Vec::new());
    for tick in 0..130 {
        lab.sim.write_state(&mut bytes);
        rewound.run(7).sim.read_state(&bytes).unwrap();
        assert_eq!(lab.run(1).sim.state_hash(), rewound.run(1).sim.state_hash(), "{tick}");
    }
    assert!(lab.position(0).y > 1.0);
}

#[test]
fn mistakes_in_a_mover_are_named() {
    for (keys, message) in [
        ("", "this does not move"),
        (", path = [{ position = [0, 1, 0] }], repeat = 'loop'", "must end where it starts"),
        (", clip = 'swing'", "clip"),
        (", path = [{}], phase = 0.5", "only a mover that repeats"),
        (", path = [{}], wait = 1", "remove `wait`"),
        (", path = [{}], time = 90000", "24 hours"),
    ] {
        let loaded = level(&format!("movers.it = {{ box = [1, 1, 1]{keys} }}\n{OPEN_AT_ONCE}"))
            .try_load(Names::default());
        let problems: Vec<String> = loaded.problems.iter().map(ToString::to_string).collect();
        assert!(
            loaded.content.is_none() && problems.iter().any(|problem| problem.contains(message)),
            "{keys}: {problems:?}"
        );
    }
}
