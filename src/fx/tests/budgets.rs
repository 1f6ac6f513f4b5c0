//! Many effects at once, reloading, and the demo's own scripts.

use glam::Vec3;

use super::{EffectFixture, assert_near, at};
use crate::content::Files;
use crate::fx::Origin;
use crate::fx::interpreter::shared::MAX_NODES;
use crate::fx::system::budget::{MAX_EFFECTS, MAX_PARTICLES};

#[test]
fn five_hundred_bursts_in_a_tick_appear_or_are_counted_and_then_cost_nothing() {
    let mut fixture = EffectFixture::new();
    fixture.save("a.fx", "LifeSpan 1; C{E{Part part{Burst 4000; FadeOutBy 5; DeathFade -1}}}");
    for index in 0..500 {
        fixture.origin = Origin::Fixed(at(0.0, 1.0, (index * 7 % 500) as f32));
        fixture.play_file("a.fx");
    }
    let (counts, particles) = (fixture.effects.counts(), fixture.visuals(1.0).particles);
    assert_eq!(counts.particles + counts.dropped.particles, 500 * 4000);
    assert_eq!(
        (particles.emitters.len() as u32, u64::from(particles.live)),
        (MAX_PARTICLES / 4000, counts.particles)
    );
    assert!(
        particles
            .emitters
            .iter()
            .all(|emitter| emitter.position.z < particles.emitters.len() as f32),
        "the nearest stay"
    );
    let (counts, particles) = (fixture.frames(6).effects.counts(), fixture.visuals(1.0).particles);
    assert_eq!((counts.effects, counts.particles, particles.births.len()), (0, 0, 0));
}

#[test]
fn past_the_limit_an_effect_behind_the_camera_is_dropped() {
    let mut fixture = EffectFixture::new();
    fixture.save("a.fx", "C{E{EName a}}");
    for index in 0..=MAX_EFFECTS {
        fixture.origin = Origin::Fixed(at(0.0, 1.0, if index == 9 { -9.0 } else { 9.0 }));
        fixture.play_file("a.fx");
    }
    assert_eq!(fixture.effects.counts().dropped.effects, 1);
    assert_eq!(fixture.positions_of("a"), vec![Vec3::new(0.0, 1.0, 9.0); MAX_EFFECTS]);
}

#[test]
fn nodes_stop_at_a_limit_for_all_effects_and_make_room_as_they_die() {
    let mut fixture = EffectFixture::new();
    fixture.save("a.fx", "C{Repeat 999; E{LifeSpan 1}}");
    (0..70).for_each(|_| _ = fixture.play_file("a.fx"));
    let counts = fixture.effects.counts();
    assert_eq!((counts.nodes, counts.dropped.nodes as usize), (MAX_NODES, 70_000 - MAX_NODES));
    fixture.frames(2).play_file("a.fx");
    assert_eq!(fixture.effects.counts().nodes, 1000);
}

#[test]
fn a_running_effect_restarts_only_when_a_file_that_it_uses_changes() {
    let mut fixture = EffectFixture::new();
    fixture.write("data/fx/b.bhvr", "InitialVelocity 1 0 0");
    fixture.save("child.fx", "C{E{EName a; Bhvr b.bhvr}}");
    let handle = fixture.play("C{E{ChildFX child.fx}}");
    assert_near(fixture.frames(2).save("other.fx", "").frames(1).position_of("a"), Vec3::X * 3.0);
    fixture.write("data/fx/b.bhvr", "InitialVelocity 0 1 0");
    assert_near(fixture.save("other.fx", "").ticks(3).position_of("a"), Vec3::Y);
    fixture.effects.stop(handle);
    assert_eq!(fixture.frames(1).effects.running_count(), 0);
}

#[test]
fn a_handle_from_before_a_reset_stops_nothing() {
    let mut fixture = EffectFixture::new();
    let old = fixture.play("");
    fixture.effects.reset();
    fixture.play("");
    fixture.effects.stop(old);
    assert_eq!(fixture.frames(2).effects.running_count(), 1);
}

#[test]
fn every_demo_effect_loads_cleanly_and_ends_once_stopped() {
    let mut fixture = EffectFixture::new();
    assert_eq!(fixture.load(&Files::Demo).problems, []);
    for name in fixture.script_names() {
        let handle = fixture.play_file(&name);
        fixture.frames(20).effects.stop(handle);
        assert_eq!(fixture.frames(300).effects.running_count(), 0, "{name}");
    }
    assert_eq!(fixture.effects.warnings(), []);
}
