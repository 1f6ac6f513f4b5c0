//! The timing and placement of a scheduled shot's effects.

use glam::Vec3;

use super::*;
use crate::content::Feedback;
use crate::fx::tests::{EffectFixture, FOE, HERO, assert_near, at};

/// The hero, at the origin, shoots a foe at (0, 0, 10). The shot flies from tick 192 to 232.
struct ShotFixture {
    fixture: EffectFixture,
    shots: ShotEffects,
    tick: u32,
}

fn above(height: f32) -> Anchor {
    Anchor {
        hook: Some("hand".into()),
        offset: Vec3::new(-0.5, height - 1.0, 0.0),
        ..Anchor::default()
    }
}

fn compile(fixture: &mut EffectFixture, name: &str, shorthand: &str) -> crate::content::Id<Script> {
    fixture.save(name, shorthand).names.find(name).unwrap()
}

impl ShotFixture {
    fn new(change: impl FnOnce(&mut Composer)) -> Self {
        let mut fixture = EffectFixture::new();
        fixture.world.place(FOE, Some(at(0.0, 0.0, 10.0)));
        let script = compile(
            &mut fixture,
            "fly.fx",
            "C{E{EName fly; Type Local; Light 255 255 255 1 5} E{EName end; Type Local; At Target}}",
        );
        let hit = compile(
            &mut fixture,
            "hit.fx",
            "C{E{EName hit; Type Local} E{EName ahead; Type Local; B{PositionOffset 0 0 1}}}",
        );
        let plain = Composer::straight(Some(script), Feedback { fx: Some(hit), sound: None }, 0.0);
        let mut composer =
            Composer { fly_start: above(1.0), fly_end: above(1.0), hit: above(1.0), ..plain };
        change(&mut composer);
        let (mut shots, target) = (ShotEffects::default(), Target::Host(FOE));
        let (caster, launch_tick, impact_tick) = (HERO, 192, 232);
        shots.play(ShotRequest {
            composer,
            caster,
            attack: 1,
            by_companion: false,
            target,
            launch_tick,
            impact_tick,
            power: 10.0,
            seed: 0,
        });
        Self { fixture, shots, tick: 189 }
    }

    fn run_to(&mut self, tick: u32) -> &mut Self {
        let EffectFixture { effects, world, scripts, .. } = &mut self.fixture;
        while self.tick < tick {
            self.tick += 1;
            self.shots.update_transforms(self.tick, effects, world);
            effects.tick(&scripts.table, world);
            self.shots.start_and_stop(self.tick, effects, &scripts.table, world);
        }
        self
    }

    fn node(&self, name: &str) -> Option<Vec3> {
        self.fixture
            .effects
            .nodes()
            .into_iter()
            .find(|node| node.0 == Some(name))
            .map(|node| node.1)
    }

    fn light(&self) -> Option<f32> {
        let mut visuals = Default::default();
        self.fixture.effects.extract(1.0, &self.fixture.world, &mut visuals);
        visuals.lights.first().map(|light| light.color.x)
    }
}

#[test]
fn effects_wait_for_their_ticks() {
    let mut shot = ShotFixture::new(|_| {});
    assert_eq!(shot.run_to(191).fixture.effects.running_count(), 0);
    assert_near(shot.run_to(192).node("fly").unwrap(), [0.0, 1.0, 0.0]);
    assert_near(shot.run_to(202).node("fly").unwrap(), [0.0, 1.0, 2.5]);
    assert_eq!(shot.run_to(231).node("hit"), None);
    assert_near(shot.run_to(232).node("hit").unwrap(), [0.0, 1.0, 10.0]);
    assert_eq!(shot.run_to(234).node("fly"), None);
}

#[test]
fn a_beam_spans_its_live_ends_and_holds() {
    let mut shot = ShotFixture::new(|composer| composer.path = FlightPath::Beam { hold: 20 });
    shot.run_to(201).fixture.world.place(FOE, Some(at(4.0, 0.0, 10.0)));
    shot.run_to(202);
    assert!(
        (shot.node("fly").unwrap().distance(shot.node("end").unwrap()) - 10.77033).abs() < 1e-4
    );
    assert!(shot.run_to(251).node("fly").is_some() && shot.run_to(254).node("fly").is_none());
}

#[test]
fn a_reversed_shot_flies_back_and_still_hits_the_target() {
    let mut shot =
        ShotFixture::new(|composer| (composer.reverse, composer.fly_start) = (true, above(1.5)));
    assert_near(shot.run_to(202).node("fly").unwrap(), [0.0, 1.375, 7.5]);
    assert_near(shot.run_to(232).node("hit").unwrap(), [0.0, 1.0, 10.0]);
}

#[test]
fn a_hit_faces_away_from_the_caster_until_it_is_traced() {
    let forward = |caster, hit: [f32; 3]| hit_facing(caster, hit.into()) * Vec3::Z;
    assert_near(forward(Some(Vec3::Y), [3.0, 5.0, 4.0]), [0.6, 0.0, 0.8]);
    assert_near(forward(Some(Vec3::Y), [0.0, 5.0, 0.0005]), Vec3::Z);
    assert_near(forward(None, [3.0, 5.0, 4.0]), Vec3::Z);

    let mut shot = ShotFixture::new(|composer| composer.trace_target = true);
    shot.fixture.world.place(FOE, Some(at(3.0, 4.0, 4.0)));
    let forward = |shot: &ShotFixture| shot.node("ahead").unwrap() - shot.node("hit").unwrap();
    assert_near(forward(shot.run_to(232)), [0.6, 0.0, 0.8]);
    shot.fixture.world.place(FOE, Some(at(5.0, 0.0, 0.0)));
    assert_near(forward(shot.run_to(233)), Vec3::Z);
    assert_near(shot.node("hit").unwrap(), [5.0, 1.0, 0.0]);
}

#[test]
fn an_endless_hit_is_capped_and_ends_with_its_target() {
    let mut shot = ShotFixture::new(|_| {});
    assert_eq!([413, 414].map(|tick| shot.run_to(tick).shots.0.len()), [1, 0]);
    assert_eq!(shot.run_to(420).fixture.effects.running_count(), 0);

    let mut shot = ShotFixture::new(|_| {});
    assert_eq!(shot.run_to(239).shots.0.len(), 1);
    shot.fixture.world.place(FOE, None);
    assert_eq!(shot.run_to(240).shots.0.len(), 0);
}

#[test]
fn a_fading_fly_effect_outlives_its_shot_by_a_second() {
    let mut shot = ShotFixture::new(|composer| {
        (composer.fade_out, composer.on_hit) = (true, Feedback::default())
    });
    let full = shot.run_to(231).light().unwrap();
    assert!((shot.run_to(262).light().unwrap() / full - 0.5).abs() < 1e-4);
    assert_eq!([291, 292].map(|tick| shot.run_to(tick).fixture.effects.running_count()), [1, 0]);
}

#[test]
fn only_shots_not_yet_launched_are_cancelled() {
    for (tick, left) in [(192, 0), (193, 1)] {
        let mut shot = ShotFixture::new(|_| {});
        shot.run_to(tick - 1).shots.cancel(HERO, 1, tick);
        assert_eq!(shot.shots.0.len(), left);
    }
}
