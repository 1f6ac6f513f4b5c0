//! Bounces, bodies that hit others, and zones that break.

use crate::sim::Command;
use crate::sim::tests::lab::Lab;
use crate::sim::tests::rules::{CUT, game};

const FOE: &str = "
ai.enabled = false
moves.pain = { clip = 'still' }
moves.knockdown = { clip = 'still' }
moves.launched = { clip = 'still', until_landing = true }
moves.wall_bounce = { clip = 'still', until_landing = true }
";

fn with_damage(keys: &str, foes: &[[f32; 2]]) -> Lab {
    let weapon = format!("damage = {{ {keys} }}\n{CUT}");
    game(&[("weapons/stick", &weapon), ("characters/foe", FOE)]).with_foes(foes).start()
}

#[test]
fn a_fighter_bounces_off_a_wall_only_if_the_hit_says_so() {
    for (keys, bounces) in [("push = 12", 0), ("push = 12, wall_bounce = 0.8", 1)] {
        let mut lab = with_damage(keys, &[[0.0, -9.0]]);
        lab.place(0, [0.0, 0.0, -8.0]).fighter_mut(0).body.now.yaw = std::f32::consts::PI;
        lab.cut().run(60);
        assert_eq!(lab.ticks_of("wall_bounce").len(), bounces);
        assert_eq!(lab.moves(1).contains(&"wall_bounce"), bounces == 1);
        assert_eq!(lab.position(1).z > -9.5, bounces == 1, "{}", lab.position(1));
    }
}

#[test]
fn a_launched_fighter_bounces_off_the_ground_once() {
    let mut lab = with_damage("launch = 4, ground_bounce = 6", &[[0.0, 1.0]]);
    lab.cut().run(200);
    assert_eq!(lab.ticks_of("ground_bounce").len(), 1);
    assert_eq!(lab.moves(1), ["launched", "launched"]);
    assert!(lab.sim.state.flung.is_empty() && lab.position(1).y == 0.0);
}

#[test]
fn a_flying_body_hurts_each_foe_in_its_way_once() {
    let foes = [[0.0, 1.0], [0.0, 2.4], [2.5, 2.4]];
    let mut lab = with_damage("push = 12, launch = 3, collision = 9", &foes);
    lab.cut().run(100);
    assert_eq!((lab.victims(), lab.amounts()), (vec![1, 2], vec![25, 9]));
    assert_eq!(lab.moves(2), ["knockdown"]);
    assert_eq!(lab.with_fighter(2, |foe| foe.pain.attacker.unwrap().0.serial), 0);
}

#[test]
fn a_broken_zone_has_no_hurtbox_until_its_status_is_removed() {
    let foe = "zones.body.breaks = { health = 40, status = 'broken' }";
    let game = game(&[("characters/foe", foe), ("statuses/broken", "forbids = 'cut'")]);
    let mut lab = game.start();
    assert_eq!(lab.cut().count(1, "body_health"), 15.0);
    assert_eq!(lab.cut().stacks(1, "broken"), 1);
    assert_eq!((lab.cut().hits().len(), lab.ticks_of("severed").len()), (2, 1));
    lab.command(Command::RemoveStatus { fighter: 1, name: lab.id("broken"), stacks: 1 });
    assert_eq!(lab.cut().count(1, "body_health"), 15.0);
}

#[test]
fn nothing_sends_a_fixed_or_an_unyielding_fighter_into_the_air() {
    for keys in ["body.fixed = true", "pain.unyielding = true"] {
        let weapon = format!("damage = {{ launch = 4, ground_bounce = 6 }}\n{CUT}");
        let foe = format!("{keys}{FOE}");
        let mut lab = game(&[("weapons/stick", &weapon), ("characters/foe", &foe)]).start();
        assert_eq!(lab.cut().moves(1), ["pain"], "{keys}");
    }
}
