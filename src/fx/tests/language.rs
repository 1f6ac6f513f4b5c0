//! References, event types, children, state bits, hosts and homing.

use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Quat, Vec3, Vec4};

use super::{EffectFixture, FOE, HAND, HERO, TIP, assert_near, at, play};
use crate::anim::Anchor;
use crate::fx::{Origin, Target};

#[test]
fn each_type_takes_and_refreshes_its_own_channels() {
    let host = |x, turns: f32, scale| {
        let turn = Quat::from_rotation_y(FRAC_PI_2 * turns);
        Some(Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, Vec3::X * x))
    };
    for (kind, at_birth, later) in [
        ("Type Local", [12.0, 0.0, 0.0], [20.0, 0.0, -3.0]),
        ("Type Posit", [12.0, 0.0, 0.0], [22.0, 0.0, 0.0]),
        ("Type PositOnly", [10.0, 0.0, 1.0], [20.0, 0.0, 1.0]),
        ("Type Start", [12.0, 0.0, 0.0], [12.0, 0.0, 0.0]),
        ("Type StartPositOnly", [10.0, 0.0, 1.0], [10.0, 0.0, 1.0]),
        ("Type Create", [10.0, 0.0, 1.0], [10.0, 0.0, 1.0]),
        ("Inherit None; Update Scale", [0.0, 0.0, 2.0], [0.0, 0.0, 3.0]),
        ("Update SuperRotation", [11.0, 0.0, 0.0], [10.0, 0.0, -1.0]),
        ("Inherit All", [12.0, 0.0, 0.0], [12.0, 0.0, 0.0]),
    ] {
        let mut fixture = EffectFixture::on_hero();
        fixture.world.place(HERO, host(10.0, 1.0, 2.0));
        fixture.play(&format!("C{{E{{EName a; {kind}; B{{PositionOffset 0 0 1}}}}}}"));
        assert_near(fixture.position_of("a"), at_birth);
        fixture.world.place(HERO, host(20.0, 2.0, 3.0));
        assert_near(fixture.ticks(1).position_of("a"), later);
    }
}

#[test]
fn references_find_bones_hangers_targets_and_inputs() {
    let far = Vec3::Z * 20.0;
    let found = |fixture: EffectFixture, name: &str| {
        let inputs = "I{InpName first} I{InpName second} I{InpName third} I{InpName hand}";
        let fixture = fixture.playing(&format!("{inputs} C{{E{{EName a; At {name}}}}}"));
        (fixture.positions_of("a").pop(), fixture.effects.warnings().len())
    };
    for (name, on_a_host, on_nothing) in [
        ("HAND", Some(HAND), Some(Vec3::ZERO)),
        ("C_tip", Some(TIP), Some(Vec3::ZERO)),
        ("T_hand", Some(far + HAND), Some(Vec3::Z * 10.0)),
        ("Target", Some(far), Some(Vec3::Z * 10.0)),
        ("Root", Some(Vec3::ZERO), Some(Vec3::ZERO)),
        ("second", Some(far), Some(Vec3::Z * 10.0)),
        ("third", None, None),
        ("Camera", Some(Vec3::new(0.0, 1.0, -5.0)), Some(Vec3::new(0.0, 1.0, -5.0))),
    ] {
        assert_eq!(
            found(EffectFixture { target: None, ..EffectFixture::on_hero() }, name),
            (on_a_host, 0),
            "{name}"
        );
        assert_eq!(found(EffectFixture::new(), name), (on_nothing, 0), "{name}");
    }
    assert_eq!(found(EffectFixture { target: None, ..EffectFixture::new() }, "Target"), (None, 0));
    assert_eq!(
        found(EffectFixture { target: Some(Target::Host(FOE)), ..EffectFixture::new() }, "T_hnd"),
        (Some(far), 1)
    );
}

#[test]
fn an_unknown_bone_warns_once_with_the_nearest() {
    let mut fixture =
        EffectFixture::on_hero().playing("C{On Cycle; Time 1; E{At hnad; LifeSpan 1}}");
    let [warning] = fixture.frames(5).effects.warnings() else { panic!() };
    assert_eq!(warning.message, "no bone `hnad`; did you mean `hand`?");
}

#[test]
fn an_effect_plays_at_its_anchor_and_dies_with_its_host() {
    let anchor =
        Anchor { hook: Some("tip".into()), hanger: Some("blade".into()), ..Anchor::default() };
    let mut fixture =
        EffectFixture { origin: Origin::Host(HERO, Some(anchor)), ..EffectFixture::new() };
    fixture.play("C{E{EName a; Type Local}} C{On Death; E{EName z; LifeSpan 2}}");
    assert_near(fixture.position_of("a"), TIP);
    fixture.world.place(HERO, None);
    assert_near(fixture.frames(1).position_of("z"), TIP);
    assert_eq!(fixture.frames(2).effects.running_count(), 0);
}

#[test]
fn a_child_gets_three_inputs_its_own_clock_and_its_nodes_death() {
    let mut fixture = play(
        "C{Time 2; E{EName m; B{PositionOffset 0 7 0}} E{EName n; LifeSpan 4; Magnet m; LookAt Target; B{InitialVelocity 1 0 0}; ChildFX fx{
            I{InpName one} I{InpName two} I{InpName three}
            C{E{EName a; Type Local} E{EName b; At Target} E{EName c; At three} E{EName d; At m}}
            C{Time 1; E{EName late}} C{On Death; E{EName z; LifeSpan 1}}}}}",
    );
    assert_eq!(fixture.count_by_frame(3, ["a", "late"]), ["001", "000"]);
    assert_near(fixture.position_of("a"), Vec3::X);
    assert_near(fixture.position_of("b"), Vec3::Y * 7.0);
    assert_near(fixture.position_of("c"), Vec3::Z * 10.0);
    assert_near(fixture.position_of("d"), Vec3::X * 0.0);
    assert_eq!(fixture.count_by_frame(5, ["late", "z"]), ["11110", "00010"]);
}

#[test]
fn set_state_reaches_a_node_and_its_child_or_the_whole_effect() {
    let mut fixture = play(
        "C{E{EName a; Until X} E{EName b; Until X} E{EName c; ChildFX fx{C{On TriggerBits; TriggerBits X Y; E{EName d}}}; SetState y}}
         C{Time 1; E{Type SetState; EName a; SetState X}} C{Time 2; E{Type SetState; EName c; SetState X}} C{Time 4; E{Type SetState; SetState X}}",
    );
    assert_eq!(fixture.count_by_frame(6, ["a", "b", "d"]), ["110000", "111110", "001111"]);
}

#[test]
fn the_default_surface_is_for_when_no_bits_matched() {
    for (bits, expected) in [(vec!["MUD"], ["11", "00"]), (vec![], ["00", "11"])] {
        let mut fixture = EffectFixture::on_hero();
        fixture.world.bits = bits;
        fixture.play(
            "C{On DefaultSurface; E{EName b}} C{On TriggerBits; TriggerBits mud; E{EName a}}",
        );
        assert_eq!(fixture.count_by_frame(2, ["a", "b"]), expected);
    }
}

#[test]
fn each_prime_hits_once_and_then_rides_its_magnet() {
    for name in ["Prime", "Prime1", "Prime2", "Prime3", "Prime4", "Prime5"] {
        let mut fixture = play(&format!(
            "C{{E{{EName m; B{{PositionOffset 0 0 2; InitialVelocity .01 0 0}}}}}} C{{Repeat 1; E{{EName {name}; Magnet m; B{{Magnetism .5}}}}}}
             C{{On {name}Hit; E{{EName once}}}} C{{On {name}Hit; DoMany; E{{EName each}}}}"
        ));
        assert_eq!(fixture.count_by_frame(6, ["once", "each"]), ["000111", "000222"]);
        assert_near(fixture.positions_of(name)[0], fixture.position_of("m"));
    }
}

#[test]
fn a_magnet_never_rebinds() {
    let mut fixture = play(
        "C{E{EName m; LifeSpan 2; At Target} E{EName m; At Target} E{EName a; Magnet m; B{TrackRate 1}}}",
    );
    assert_near(fixture.frames(9).position_of("a"), Vec3::Z * 2.0);
}

#[test]
fn destroying_all_finishes_an_effect_without_its_death() {
    let mut fixture = play(
        "C{E{}} C{Time 1; E{Type Destroy; EName All} E{EName a; LifeSpan 2}} C{On Death; E{EName z; LifeSpan 9}}",
    );
    assert_eq!(fixture.count_by_frame(5, ["a", "z"]), ["01100", "00000"]);
    assert_eq!(fixture.effects.running_count(), 0);
}

#[test]
fn drag_spin_and_scale_follow_their_rules() {
    let mut fixture = play("C{E{EName a; B{InitialVelocity 1 0 0; Drag .75}} E{EName p; Bhvr bhvr{PyrRotate -90 0 0; Spin 45 45 0; ScaleRate 1; EndScale 2.25}}
        E{EName b; Type Local; At p; B{PositionOffset 0 0 1}}}");
    assert_near(fixture.position_of("b"), Vec3::Y);
    assert_near(fixture.frames(2).position_of("a"), Vec3::X * (0.5 + 0.25 + 0.125 + 0.0625));
    assert_near(fixture.position_of("b"), Vec3::X * 2.25);
}

#[test]
fn a_chance_is_rolled_once_a_firing() {
    let count = play("C{On Cycle; Time 1; Chance .25; Repeat 1; E{EName a; LifeSpan 999}}")
        .frames(400)
        .positions_of("a")
        .len();
    assert!(count.is_multiple_of(2) && (160..240).contains(&count), "{count}");
}

#[test]
fn armor_hides_the_body_but_not_its_hangers_or_other_effects() {
    let mut fixture =
        EffectFixture::on_hero().playing("Flags AdoptParentEntity IsArmor; C{E{B{Alpha 0}}}");
    fixture.play("C{E{AdoptParentEntity; B{Alpha 51; StartColor 255 0 0}}}");
    fixture.play("InheritAlpha; C{E{Geom box}}");
    let visuals = fixture.visuals(1.0);
    assert_eq!(visuals.host_tints[0].body, Vec4::new(1.0, 0.0, 0.0, 0.0));
    assert_eq!(visuals.host_tints[0].hangers, Vec4::new(1.0, 0.0, 0.0, 0.2));
    assert_eq!(visuals.models[0].tint, Vec4::new(1.0, 1.0, 1.0, 0.2));
}

#[test]
fn between_ticks_a_node_stays_on_the_hand_and_the_camera_as_they_are_drawn() {
    let mut fixture = EffectFixture::on_hero().playing("C{E{Type Local; At hand; Geom box} E{CameraSpace; Geom box; B{PositionOffset 0 0 2}} E{Geom box; B{InitialVelocity 2 0 0}}}");
    fixture.world.place(HERO, Some(Affine3A::from_rotation_y(2.0)));
    fixture.ticks(1);
    let drawn = Affine3A::from_rotation_y(1.0);
    fixture.world.place(HERO, Some(drawn));
    fixture.world.camera = at(3.0, 0.0, 0.0) * Affine3A::from_rotation_y(FRAC_PI_2);
    let joints = fixture.visuals(0.5).model_joints;
    assert_near(joints[0].translation.into(), drawn.transform_point3(HAND));
    assert_near(joints[1].translation.into(), Vec3::X * 5.0);
    assert_near(joints[2].translation.into(), Vec3::X * 0.5);
}
