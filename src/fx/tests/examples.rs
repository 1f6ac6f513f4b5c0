//! Small scripts that pin down the language's timing and geometry, frame by frame.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec3};

use super::{EffectFixture, assert_near, at, play};
use crate::fx::Origin;

#[test]
fn a_node_lives_its_lifespan_and_an_empty_effect_stays_until_stopped() {
    let mut fixture = EffectFixture::new();
    let handle = fixture.play("C{Time 6; E{EName a; LifeSpan 4}}");
    assert_eq!(fixture.count_by_frame(12, ["a"]), ["000000111100"]);
    assert_eq!(fixture.frames(100).effects.running_count(), 1);
    fixture.effects.stop(handle);
    assert_eq!(fixture.frames(1).effects.running_count(), 0);
}

#[test]
fn an_effects_lifespan_ends_its_nodes_and_its_conditions() {
    let mut fixture = play("LifeSpan 12; C{E{EName a; LifeSpan 99}}; C{Time 12; E{EName b}}");
    assert_eq!(fixture.count_by_frame(14, ["a", "b"]), ["11111111111100", "00000000000000"]);
}

#[test]
fn a_cycle_fires_on_multiples_of_its_time() {
    let mut fixture = play("LifeSpan 17; C{On Cycle; Time 5; E{EName a; LifeSpan 7}}");
    assert_eq!(fixture.count_by_frame(21, ["a"]), ["000001111122111220000"]);
}

#[test]
fn repeat_adds_passes_and_its_jitter_varies_them() {
    let mut fixture = play("C{Time 2; Repeat 3; E{EName a; LifeSpan 5}}");
    assert_eq!(fixture.count_by_frame(8, ["a"]), ["00444440"]);
    fixture.save("j.fx", "C{Time 2; Repeat 3; RepeatJitter 2; E{EName a; LifeSpan 5}}");
    let count = |seed| {
        fixture.effects.reset();
        fixture.seed = seed;
        fixture.play_file("j.fx");
        fixture.frames(2).positions_of("a").len()
    };
    assert!((0..60).map(count).collect::<std::collections::BTreeSet<_>>().into_iter().eq(2..=6));
}

#[test]
fn destroy_takes_the_oldest_whatever_the_letter_case() {
    let mut fixture =
        play("C{Repeat 2; E{EName a; B{StartJitter 9 9 9}}}; C{Time 8; E{Type Destroy; EName A}}");
    let before = fixture.positions_of("a");
    assert_eq!(fixture.count_by_frame(10, ["a"]), ["3333333322"]);
    assert_eq!(fixture.positions_of("a"), before[1..]);
}

#[test]
fn only_attached_nodes_die_with_their_parent() {
    let mut fixture = play(
        "C{E{EName a; LifeSpan 10}; E{EName b; Type Local; At a}; E{EName c; Type Start; At a}}; C{Time 11; E{EName d; At a}}",
    );
    let expected = ["1111111111000", "1111111111000", "1111111111111", "0000000000000"];
    assert_eq!(fixture.count_by_frame(13, ["a", "b", "c", "d"]), expected);
}

#[test]
fn only_cycles_outlast_destroying_all() {
    let mut fixture = play(
        "C{E{EName a}}; C{On Cycle; Time 8; E{EName b; LifeSpan 6}}; C{Time 10; E{Type Destroy; EName All}}; C{Time 12; E{EName c}}",
    );
    let [a, b, c] = fixture.count_by_frame(31, ["a", "b", "c"]);
    assert_eq!(a, "1111111111000000000000000000000");
    assert_eq!(b, "0000000011000000111111001111110");
    assert!(!c.contains('1'));
}

#[test]
fn a_death_made_node_holds_the_effect_open() {
    let mut fixture = play(
        "LifeSpan 20; C{E{EName a}}; C{Time 22; E{EName b}}; C{On Death; E{EName z; LifeSpan 5}}",
    );
    let [a, b, z] = fixture.count_by_frame(26, ["a", "b", "z"]);
    assert_eq!(a, "11111111111111111111111110");
    assert_eq!(z, "00000000000000000000111110");
    assert!(!b.contains('1'));
    assert_eq!(fixture.effects.running_count(), 0);
}

#[test]
fn power_ranges_are_inclusive() {
    for (power, expected) in [(10.0, ["0", "1"]), (4.0, ["1", "1"]), (3.0, ["1", "0"])] {
        let mut fixture = EffectFixture { power, ..EffectFixture::new() }
            .playing("C{E{EName a; Power 0 4}; E{EName b; Power 4 10}}");
        assert_eq!(fixture.count_by_frame(1, ["a", "b"]), expected);
    }
}

#[test]
fn offsets_add_up_in_the_games_unit() {
    let script = "C{E{EName a; Type Start; B{PositionOffset 0 1 2}}; E{EName b; Type Local; At a; B{PositionOffset 3 0 0}}}";
    let fixture = play(script);
    assert_near(fixture.position_of("a"), [0.0, 1.0, 2.0]);
    assert_near(fixture.position_of("b"), [3.0, 1.0, 2.0]);
    let feet = EffectFixture::new();
    feet.write_settings("fx_unit = 0.3048");
    assert_near(feet.playing(script).position_of("a"), [0.0, 0.3048, 0.6096]);
}

#[test]
fn only_super_rotation_turns_offsets() {
    let origin = Origin::Fixed(Affine3A::from_rotation_y(FRAC_PI_2));
    let fixture = EffectFixture { origin, ..EffectFixture::new() }.playing(
        "C{E{EName a; Type Start; Geom box; B{PositionOffset 0 0 2}}; E{EName b; Inherit Position Rotation; Geom box; B{PositionOffset 0 0 2}}}",
    );
    assert_near(fixture.position_of("a"), [2.0, 0.0, 0.0]);
    assert_near(fixture.position_of("b"), [0.0, 0.0, 2.0]);
    let joints = fixture.visuals(1.0).model_joints;
    (0..2).for_each(|node| assert_near(joints[node].transform_vector3(Vec3::Z), Vec3::X));
}

#[test]
fn a_hit_is_met_on_the_first_whole_frame_after_arrival() {
    let script = "C{E{EName Prime; Type Start; Magnet Target; B{TrackRate .8}}}; C{On PrimeHit; E{EName z; Type Start; At Prime; LifeSpan 3}; E{Type Destroy; EName Prime}}";
    assert_eq!(
        play(script).count_by_frame(17, ["Prime", "z"]),
        ["11111111111110000", "00000000000001110"]
    );
    let mut fixture = play(script);
    assert_near(fixture.frames(5).position_of("Prime"), [0.0, 0.0, 4.0]);
    assert_near(fixture.ticks(15).position_of("Prime"), [0.0, 0.0, 10.0]);
    assert_near(fixture.ticks(1).position_of("z"), [0.0, 0.0, 10.0]);
}

#[test]
fn a_thrown_node_follows_a_parabola() {
    let mut fixture = play("C{E{EName a; Type Start; B{InitialVelocity 0 1 .5; Gravity .1}}}");
    assert_near(fixture.frames(10).position_of("a"), [0.0, 5.0, 5.0]);
    assert_near(fixture.frames(10).position_of("a"), [0.0, 0.0, 10.0]);
}

#[test]
fn a_beam_stretches_from_where_it_stands() {
    let script = "C{E{EName Prime; Geom beam; LookAt Target; B{Stretch 2.5}}}; C{On PrimeBeamHit; E{EName z; At Target}}";
    assert_eq!(play(script).count_by_frame(6, ["z"]), ["000011"]);
    let mut fixture = play(script);
    let end =
        |fixture: &EffectFixture| fixture.visuals(1.0).model_joints[0].transform_point3(Vec3::Z);
    assert_near(end(fixture.frames(2)), [0.0, 0.0, 5.0]);
    assert_near(end(fixture.frames(9)), [0.0, 0.0, 10.0]);
    assert_near(fixture.position_of("Prime"), Vec3::ZERO);
}

#[test]
fn a_node_lives_while_its_bit_is_set() {
    for (many, expected) in [("DoMany", "0001111000110"), ("", "0001111000000")] {
        let script = format!(
            "C{{On TriggerBits; TriggerBits MUD; {many}; E{{EName a; While MUD; Flag OneAtATime}}}}"
        );
        let mut fixture = EffectFixture::on_hero().playing(&script);
        let mut alive = String::new();
        for next in 1..=13 {
            fixture.world.bits = if matches!(next, 3..=6 | 10..=11) { vec!["MUD"] } else { vec![] };
            alive += &fixture.count_by_frame(1, ["a"])[0];
        }
        assert_eq!(alive, expected);
    }
}

#[test]
fn a_time_of_day_wraps_past_midnight() {
    for (hour, expected) in [(22.5, 1), (0.0, 1), (3.99, 1), (4.0, 0), (12.0, 0)] {
        let mut fixture = EffectFixture::new();
        fixture.world.hour = hour;
        fixture.play("C{On TimeOfDay; DayStart 22.5; DayEnd 4; E{EName a}}");
        assert_eq!(fixture.positions_of("a").len(), expected, "at {hour}");
        fixture.world.hour = 22.5;
        assert_eq!(fixture.frames(2).positions_of("a").len(), 1);
    }
}

#[test]
fn random_picks_one_event_a_pass_by_the_effects_own_stream() {
    let split = |seed| {
        let fixture = EffectFixture { seed, ..EffectFixture::new() }
            .playing("C{Random 1; Repeat 4; Chance 0; E{EName a}; E{EName b}}");
        assert_eq!(fixture.positions_of("a").len() + fixture.positions_of("b").len(), 5);
        fixture.positions_of("a").len()
    };
    let splits = [1, 2, 3, 4, 5, 6].map(split);
    assert_eq!(splits, [1, 2, 3, 4, 5, 6].map(split));
    assert!(splits.iter().any(|split| *split != splits[0]));
}

#[test]
fn a_pulse_rises_and_falls_over_its_lifespan() {
    let mut fixture = EffectFixture::on_hero();
    fixture.write("data/fx/flash.bhvr", "PulseBrightness 5\nPulsePeakTime 4");
    fixture.play("C{E{Type SetLight; Bhvr :flash.bhvr; LifeSpan 12}}");
    let brightness = [0, 2, 2, 4, 4].map(|frames| {
        fixture.frames(frames).visuals(1.0).host_tints.first().map_or(1.0, |tint| tint.body.x)
    });
    assert_eq!(brightness, [1.0, 3.0, 5.0, 3.0, 1.0]);
}

#[test]
fn a_force_weakens_with_distance_and_its_condition_rests() {
    for (distance, expected) in [(2.0, "000111111111122"), (3.0, "000000000000000")] {
        let mut fixture = play("C{On Force; ForceThreshold 6; Time 10; E{EName a}}");
        fixture.origin = Origin::Fixed(at(distance, 0.0, 0.0));
        let push = |time| {
            format!(
                "C{{Time {time}; E{{B{{physForceType Out; physForcePower 12; physForceRadius 4}}}}}}"
            )
        };
        fixture.play(&[2, 7, 12].map(push).concat());
        assert_eq!(fixture.count_by_frame(15, ["a"]), [expected]);
    }
}
