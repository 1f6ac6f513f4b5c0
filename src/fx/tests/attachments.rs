//! What is attached to nodes: emitters, ribbons, decals, models, cloth, lights and sounds.

use glam::{Affine3A, Vec3, Vec3Swizzles};

use super::{EffectFixture, HAND, HERO, TIP, assert_near, at, play};

#[test]
fn a_hand_effects_first_particles_are_at_the_hand_of_a_host_just_spawned() {
    let mut fixture = EffectFixture::on_hero();
    fixture.world.place(HERO, Some(at(100.0, 0.0, 0.0)));
    fixture.play("C{E{Type Local; At hand; Part part{Burst 1; NewPerFrame 4}}}");
    let births = fixture.ticks(1).visuals(0.0).particles.births;
    assert_eq!(births.len(), 2);
    for birth in births.iter().flat_map(|births| &births.list) {
        assert_near(birth.from, HAND + Vec3::X * 100.0);
        assert_near(birth.to, HAND + Vec3::X * 100.0);
    }
}

#[test]
fn an_emitter_carries_its_fraction_scales_with_power_and_stops_on_time() {
    let mut fixture = EffectFixture { power: 5.0, ..EffectFixture::new() };
    fixture
        .play("C{E{Part part{Burst 2 6; NewPerFrame .2 .4; EmissionLifeSpan 20; FadeOutBy 99}}}");
    let counts = [0, 3, 1, 16, 20].map(|frames| fixture.frames(frames).effects.counts().particles);
    assert_eq!(counts, [4, 4, 5, 10, 10]);
}

#[test]
fn a_dead_node_lingers_for_its_fades() {
    let mut fixture = play(
        "LifeSpan 2; C{E{Light 255 255 255 2 3; Bhvr bhvr{FadeIn 2; FadeOut 4; Scale 2}} E{Part part{Burst 1; DeathFade 8}}}",
    );
    let brightness = [1, 1, 2].map(|frames| fixture.frames(frames).visuals(1.0).lights[0]);
    assert_eq!(
        brightness.map(|light| (light.color.x, light.range)),
        [(1.0, 6.0), (2.0, 6.0), (1.0, 6.0)]
    );
    assert_eq!(fixture.visuals(1.0).particles.emitters[0].tint.w, 0.75);
    assert_eq!(fixture.effects.counts().nodes, 0);
    assert_eq!([5, 1].map(|frames| fixture.frames(frames).effects.running_count()), [1, 0]);
}

const TRAIL: &str = "C{E{Type Local; At hand; Ribbon part{FadeOutBy 4; DeathFade -1} C_tip}}";

#[test]
fn a_ribbon_is_round_at_forty_degrees_a_tick() {
    let mut fixture = EffectFixture::on_hero().playing(TRAIL);
    for tick in 1..=6 {
        fixture
            .world
            .place(HERO, Some(Affine3A::from_rotation_y((tick as f32 * 40.0).to_radians())));
        fixture.ticks(1);
    }
    let tips: Vec<_> = fixture
        .visuals(0.5)
        .quad_grid_vertices
        .iter()
        .skip(1)
        .step_by(2)
        .map(|point| point.position)
        .collect();
    for pair in tips.windows(2) {
        assert!((pair[0].xz().length() - TIP.xz().length()).abs() < 0.02);
        assert!(pair[0].distance(pair[1]) < 0.1);
    }
    let head = Affine3A::from_rotation_y(220.0_f32.to_radians()).transform_point3(TIP);
    assert!(tips[tips.len() - 1].distance(head) < 0.05);
}

#[test]
fn a_ribbon_bridges_neither_a_new_swing_nor_a_teleport_and_keeps_its_length() {
    let mut fixture = EffectFixture::on_hero();
    let mut swing = fixture.play(TRAIL);
    let mut x = 0.0;
    for tick in 0..40 {
        x += match tick {
            10 => 3.0,
            14 => 50.0,
            _ => 0.1,
        };
        if tick == 8 {
            fixture.effects.stop(swing);
        }
        fixture.world.place(HERO, Some(at(x, 0.0, 0.0)));
        fixture.ticks(1);
        if tick == 10 {
            swing = fixture.play(TRAIL);
        }
        for alpha in [0.0, 0.21, 0.99] {
            let visuals = fixture.visuals(alpha);
            for grid in &visuals.quad_grids {
                let xs: Vec<_> = visuals.quad_grid_vertices[grid.vertices.clone()]
                    .iter()
                    .map(|point| point.position.x)
                    .collect();
                assert!(xs.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.11), "tick {tick}");
                assert!(tick < 30 || (xs[xs.len() - 1] - xs[0] - 0.8).abs() < 1e-3);
            }
            assert!(tick < 30 || visuals.quad_grids.len() == 1);
        }
    }
}

#[test]
fn a_ribbon_with_one_edge_faces_the_camera() {
    let mut fixture =
        play("C{E{Ribbon part{StartSize .5}; B{PositionOffset 0 1 0; InitialVelocity .1 0 0}}}");
    let points = fixture.frames(2).visuals(1.0).quad_grid_vertices;
    assert_near((points[1].position - points[0].position).abs(), Vec3::Y * 0.5);
}

#[test]
fn a_decal_lies_on_near_ground_and_outlives_its_node() {
    let decal = |height| {
        play(&format!(
            "LifeSpan 1; C{{E{{Decal part{{StartSize 2; FadeOutBy 20}}; B{{PositionOffset 5 {height} 0}}}}}}"
        ))
    };
    assert!(decal(2.1).visuals(1.0).quad_grids.is_empty());
    let mut fixture = decal(1.9);
    let points = fixture.frames(19).visuals(1.0).quad_grid_vertices;
    assert_near(points[0].position, [4.0, 0.025, -1.0]);
    assert_near(points[0].uv.extend(0.0), [1.0, 1.0, 0.0]);
    assert_eq!(fixture.frames(1).effects.running_count(), 0);
}

#[test]
fn nodes_sit_on_pivots_and_bits_choose_a_models_clip() {
    let mut fixture = EffectFixture::new().with_assets().playing(
        "C{E{EName g; Geom pet; Anim pet; B{Scale 2}} E{EName a; At g; AltPiv 1} E{EName b; At g; AltPiv 2} E{EName c; Type Local; At g; AnimPiv paw}}
         C{Time 10; E{Type SetState; EName g; SetState wave}}",
    );
    assert_near(fixture.position_of("a"), Vec3::Y * 4.0);
    assert_near(fixture.position_of("b"), Vec3::ZERO);
    assert!(fixture.effects.warnings()[0].message.contains("altpivot_02"));
    assert_near(fixture.frames(10).position_of("c"), Vec3::X * 2.0);
    assert_near(fixture.ticks(11).position_of("c"), Vec3::Y);
}

#[test]
fn an_external_group_is_what_the_game_supplies() {
    let mut fixture = EffectFixture::on_hero().playing("C{E{Geom ring}}");
    let ring = fixture.visuals(1.0).models[0].model.clone();
    fixture.world.prefab = Some(ring.clone());
    fixture.play("C{E{WorldGroup External}}");
    assert_eq!(fixture.visuals(1.0).models[1].model.id, ring.id);
}

#[test]
fn cloth_trails_its_host_keeps_its_length_stays_out_of_it_and_resets_on_a_jump() {
    let mut fixture = EffectFixture::on_hero()
        .playing("C{E{Type Local; Cape cape{Size .6 1}; B{PositionOffset 0 1.5 -.2}}}");
    let mut walk = |speed: f32, from: f32| {
        for tick in 0..400 {
            fixture.world.place(HERO, Some(at(0.0, 0.0, from + speed * tick as f32)));
            fixture.ticks(1);
        }
        let host = Vec3::Z * (from + speed * 399.0);
        let joints = fixture.visuals(1.0).model_joints;
        joints[4..]
            .iter()
            .step_by(7)
            .map(|joint| Vec3::from(joint.translation) - host)
            .collect::<Vec<_>>()
    };
    let ahead = walk(0.08, 0.0);
    assert_near(ahead[0], [0.0, 1.5, -0.2]);
    assert!(ahead[10].z < -0.5);
    let length: f32 = ahead.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
    assert!((0.95..1.1).contains(&length), "{length}");
    assert!(walk(-0.03, 31.9)[1..].iter().all(|point| point.z < -0.15));
    fixture.world.place(HERO, Some(at(50.0, 0.0, 0.0)));
    assert!(
        fixture
            .ticks(1)
            .visuals(0.5)
            .model_joints
            .iter()
            .all(|joint| (joint.translation.x - 50.0).abs() < 1.0)
    );
}

#[test]
fn a_sound_starts_once_and_a_loop_follows_its_node_while_it_lives() {
    let mut fixture = EffectFixture::new().with_assets().playing(
        "C{E{At Target; Sound tap 3 4 .5} E{Sound hum; LifeSpan 3; B{InitialVelocity 1 0 0}}}",
    );
    let [sound] = &fixture.effects.take_sounds()[..] else { panic!() };
    assert_eq!(
        (sound.position, sound.falloff, sound.volume),
        (Some(Vec3::Z * 10.0), Some((3.0, 4.0)), 0.5)
    );
    let [first, second, third] = [0, 2, 1].map(|frames| fixture.frames(frames).visuals(1.0).loops);
    assert_eq!(first[0].0, second[0].0);
    assert_eq!(
        (second[0].1.position, second[0].1.falloff),
        (Some(Vec3::X * 2.0), Some((30.0, 10.0)))
    );
    assert!(third.is_empty() && fixture.effects.take_sounds().is_empty());
}

#[test]
fn shakes_are_capped_and_die_with_age_and_distance() {
    let mut fixture = play("C{E{LifeSpan 1; B{Shake 99 6 20}}}");
    assert!((fixture.frames(3).visuals(1.0).shake.length() - 0.5).abs() < 1e-4);
    fixture.world.camera = at(0.0, 0.0, 20.0);
    assert_eq!(fixture.visuals(1.0).shake, Vec3::ZERO);
    fixture.world.camera = Affine3A::IDENTITY;
    assert_eq!(fixture.frames(3).visuals(1.0).shake, Vec3::ZERO);
}
