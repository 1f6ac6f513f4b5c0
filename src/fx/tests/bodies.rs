//! Rigid bodies, their contacts, their joints and the forces on them.

use glam::Vec3;

use super::{EffectFixture, HERO, assert_near, at, play};

#[test]
fn a_body_falls_by_the_worlds_gravity_and_rests_on_its_shape() {
    let mut fixture = play(
        "C{E{EName ball; B{Physics; physRadius .5; PositionOffset 0 9 0; Gravity 5}} E{EName box; Geom box; B{Physics; Scale 2; PositionOffset 5 2 0}} E{EName low; B{Physics}}}",
    );
    assert!((fixture.frames(30).position_of("ball").y - (9.0 - 9.81 / 2.0)).abs() < 0.05);
    fixture.frames(150);
    for (name, height) in [("ball", 0.5), ("box", 1.0), ("low", 0.1)] {
        assert!(
            (fixture.position_of(name).y - height).abs() < 0.02,
            "{name} {}",
            fixture.position_of(name)
        );
    }
}

#[test]
fn without_physics_a_body_is_a_plain_node() {
    let mut fixture = EffectFixture::new();
    fixture.write_settings("fx_physics = false");
    fixture.play("C{E{EName a; B{Physics; Gravity 2}}}");
    assert_near(fixture.frames(2).position_of("a"), Vec3::Y * -4.0);
}

#[test]
fn a_hard_contact_plays_an_effect_on_the_ground_and_spares_the_particles() {
    let mut fixture = play(
        "C{E{EName a; CThresh .2; CDestroy; CEvent fx{C{E{EName z; Type Start; B{PositionOffset 0 1 0}}}}; Part part{Burst 1; FadeOutBy 99; DeathFade 0}
            B{Physics; PositionOffset 3 2 0; InitialVelocity 0 -1 0}}
           E{EName soft; CThresh .2; CDestroy; B{Physics; PositionOffset 0 .5 0}}}",
    );
    assert_eq!(fixture.frames(4).positions_of("a"), []);
    assert!(
        fixture.position_of("z").distance(Vec3::new(3.0, 1.0, 0.0)) < 0.1,
        "{}",
        fixture.position_of("z")
    );
    assert_eq!(fixture.frames(30).visuals(1.0).particles.emitters[0].tint.w, 1.0);
    assert_eq!(fixture.positions_of("soft").len(), 1);
}

#[test]
fn a_body_at_rest_makes_no_new_contacts() {
    let mut fixture = play(
        "C{E{Geom box; CEvent fx{C{E{EName z}}}; B{Physics; physRestitution 0; PositionOffset 0 1 0}}}",
    );
    assert_eq!(fixture.frames(120).positions_of("z").len(), 1);
}

#[test]
fn a_joint_breaks_under_more_than_its_force() {
    for (newtons, breaks) in [(9.0, true), (11.0, false)] {
        let mut fixture = play(&format!(
            "C{{E{{EName a; JEvent fx{{C{{E{{EName z}}}}}}; B{{Physics; PositionOffset 0 3 0; physJoint Ball; physJointAnchor 0 1 0; physJointBreakForce {newtons}}}}}}}"
        ));
        assert_eq!(fixture.frames(20).position_of("a").y < 2.5, breaks);
        assert_eq!(
            fixture.positions_of("z").iter().filter(|z| z.distance(Vec3::Y * 4.0) < 0.05).count(),
            usize::from(breaks)
        );
    }
}

#[test]
fn a_sudden_push_breaks_a_joint_that_bears_the_weight() {
    let mut fixture = play(
        "C{E{EName a; JDestroy; B{Physics; PositionOffset 0 1 0; physJoint Fixed; physJointBreakForce 60}}}
         C{Time 3; E{B{physForceType Up; physForcePower 3}}}",
    );
    assert_eq!(fixture.count_by_frame(6, ["a"]), ["111100"]);
}

#[test]
fn joints_free_their_own_axes_and_go_with_their_parent() {
    let swings = |kind: &str, anchor: &str| {
        let mut fixture = play(&format!(
            "C{{E{{EName a; B{{Physics; physRadius .5; PositionOffset 0 5 0; physJoint {kind}; physJointAnchor {anchor}}}}}}}"
        ));
        fixture.frames(10).position_of("a").y < 4.8
    };
    let swung =
        ["Ball", "Hinge", "Fixed"].map(|kind| [swings(kind, "1 0 0"), swings(kind, "0 0 1")]);
    assert_eq!(swung, [[true, true], [false, true], [false, false]]);

    let mut fixture = EffectFixture::on_hero().playing(
        "C{E{EName a; At hand; B{Physics; physJoint Fixed}} E{EName b; At a; B{Physics; physJoint Fixed; PositionOffset 0 .3 0}}}",
    );
    for tick in 1..=60 {
        fixture.world.place(HERO, Some(at(0.0, 0.0, tick.min(40) as f32 * 0.05)));
        fixture.ticks(1);
    }
    assert!(
        fixture.position_of("b").distance(Vec3::new(0.5, 1.3, 2.0)) < 0.03,
        "{}",
        fixture.position_of("b")
    );
}

#[test]
fn a_force_pushes_once_and_less_from_afar() {
    for (way, gain) in
        [("Out", Vec3::X), ("In", Vec3::NEG_X), ("Up", Vec3::Y), ("Forward", Vec3::Z)]
    {
        let mut fixture = play(&format!(
            "C{{E{{B{{PositionOffset 0 50 0; physForceType {way}; physForcePower 8; physForceRadius 4}}}}
               E{{EName near; B{{Physics; PositionOffset 3 50 0}}}} E{{EName far; B{{Physics; PositionOffset 5 50 0}}}}}}"
        ));
        assert_near(
            fixture.frames(15).position_of("near") - fixture.position_of("far"),
            gain - Vec3::X * 2.0,
        );
    }
}
