//! The parts that statuses show and hide, and where their effects play.

use glam::Vec3;

use super::CrowdFixture;
use crate::content::Names;
use crate::scene::{CameraAngles, Frame, Scene};
use crate::sim::Command;
use crate::sim::tests::lab::{Game, Lab};
use crate::sim::tests::rules::game;

const DRESSED: &str = "hangers.hat = { model = 'room.gltf', hook = 'arm', hooks.brim = {} }
    hangers.plume = { model = 'room.gltf', hook = 'brim' }";

fn frame(lab: &Lab) -> Frame {
    Scene::default().frame(&lab.sim, 1.0, CameraAngles::default())
}

#[test]
fn a_hanger_is_drawn_with_what_hangs_on_it_only_while_a_status_shows_it_and_none_hides_it() {
    let mut lab = game(&[
        ("characters/hero", DRESSED),
        ("statuses/crowned", "show = 'hat'\nduration = 1"),
        ("statuses/plucked", "hide = 'plume'\nduration = 0.2"),
        ("statuses/bare", "hide = ['hat']\nduration = 0.2"),
    ])
    .start();
    let hangers = |lab: &mut Lab| frame(lab).instances.len() - 2;
    assert_eq!(hangers(&mut lab), 0);
    assert_eq!(hangers(lab.add_status(0, "crowned")), 2);
    assert_eq!(hangers(lab.add_status(0, "plucked")), 1);
    assert_eq!(hangers(lab.add_status(0, "bare")), 0);
    assert_eq!(hangers(lab.run(20)), 2);
    assert_eq!(hangers(lab.run(60)), 0);
}

#[test]
fn a_status_shows_a_node_that_the_character_hides_and_changes_nothing_in_the_fight() {
    let start = |status: &str| {
        game(&[("characters/hero", "hide = ['arm']"), ("statuses/armed", status)]).start()
    };
    let is_hidden = |lab: &Lab, fighter: usize| {
        let body = &frame(lab).instances[fighter];
        body.hidden[body.model.skeleton.find("arm").unwrap()]
    };
    let (mut lab, mut plain) = (start("show = 'arm'"), start("tags = []"));
    assert!(is_hidden(&lab, 0) && is_hidden(&lab, 1) && !is_hidden(&plain, 1));
    lab.add_status(0, "armed").cut();
    plain.add_status(0, "armed").cut();
    assert!(!is_hidden(&lab, 0) && is_hidden(&lab, 1) && is_hidden(&plain, 0));
    assert_eq!((lab.hits(), lab.hits().len()), (plain.hits(), 1));
}

#[test]
fn a_distant_fighter_loses_its_weapon_on_the_next_frame() {
    let game = Game::copy_of_demo();
    game.write("data/statuses/disarmed.toml", "hide = 'weapon'");
    let mut fixture = CrowdFixture::in_game(&game, &[(400, [0.0, 150.0], [60.0, 40.0])], "");
    let unarmed = |frame: Frame| frame.crowd.iter().filter(|it| it.instances.len() == 1).count();
    assert_eq!(unarmed(fixture.step()), 0);
    let status = fixture.lab.id("disarmed");
    for fighter in 1..=50 {
        let (stacks, duration, by) = (1, None, None);
        fixture.lab.sim.enqueue(Command::AddStatus { fighter, status, stacks, duration, by });
    }
    assert_eq!(unarmed(fixture.step()), 50);
}

#[test]
fn a_status_plays_its_effect_on_its_hook() {
    let lamp = "FxInfo\nCondition\nEvent\nType PositOnly\nLight 255 255 255 1 3\nEnd\nEnd\nEnd\n";
    let game = game(&[
        ("characters/hero", "hooks.finger = { joint = 'arm', offset = [0, 0, 1] }"),
        ("statuses/low", "fx = 'glow.fx'"),
        ("statuses/high", "fx = 'glow.fx'\nhook = 'finger'"),
    ]);
    game.write("data/fx/glow.fx", lamp);
    let (mut lab, mut scene) = (game.start(), Scene::default());
    lab.add_status(0, "low").add_status(0, "high");
    (0..5).for_each(|_| scene.tick(&lab.run(1).sim));
    let frame = scene.frame(&lab.sim, 1.0, CameraAngles::default());
    let finger: Vec3 = lab.with_fighter(0, |hero| {
        let rig = &hero.moveset.rig.hierarchy;
        let hook = rig.find_hook(0, "finger", false).unwrap();
        rig.hook_world(&hero.pose(1.0).world, hook).translation.into()
    });
    for place in [finger, lab.position(0)] {
        let lights = frame.effects.lights.iter();
        assert_eq!(lights.filter(|light| light.position.distance(place) < 0.05).count(), 1);
    }
}

#[test]
fn a_part_or_a_hook_that_no_character_has_is_reported_with_its_line() {
    for (lines, message) in [
        ("duration = 1\nshow = ['hat', 'plum']", "did you mean `plume`?"),
        ("duration = 1\nhide = 'armm'", "did you mean `arm`?"),
        ("fx = 'glow.fx'\nhook = 'armm'", "did you mean `arm`?"),
        ("fx = 'glow.fx'\nhook = 'brim'", "set `hanger = \"hat\"`"),
        ("fx = 'glow.fx'\nhook = 'brim'\nhanger = 'hatt'", "did you mean `hat`?"),
        ("fx = 'glow.fx'\nhanger = 'hat'\nhook = 'brimm'", "did you mean `brim`?"),
        ("fx = 'glow.fx'\nhanger = 'hat'", "needs a `hook`"),
        ("duration = 1\nhook = 'arm'", "add `fx`"),
    ] {
        let game = game(&[("characters/hero", DRESSED), ("statuses/odd", lines)]);
        let problems = game.try_load(Names::default()).problems;
        let problems: Vec<_> = problems.iter().map(ToString::to_string).collect();
        let place = format!("data/statuses/odd.toml:{}:", lines.lines().count());
        let is_right = |problem: &String| problem.contains(&place) && problem.contains(message);
        assert!(problems.len() == 1 && is_right(&problems[0]), "{lines}\n{problems:?}");
    }
}
