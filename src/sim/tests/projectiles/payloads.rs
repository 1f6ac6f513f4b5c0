//! What projectiles spawn, and the limits on it.

use glam::Vec3;

use super::{Range, game};
use crate::math;
use crate::sim::Sim;

fn directions(sim: &Sim) -> Vec<Vec3> {
    let mut all = Vec::new();
    sim.for_each_projectile(|entry| all.push((entry.id.serial, entry.rotations[1] * Vec3::Z)));
    all.sort_by_key(|entry| entry.0);
    all.into_iter().map(|entry| entry.1).collect()
}

#[test]
fn patterns_spread_children_on_the_next_tick() {
    let yaws = |pattern: &str, ticks| {
        let game = game(
            &format!("life = 0\non_removal.projectiles = [{{ projectile = 'child', {pattern} }}]"),
            "",
            0,
        );
        let mut range =
            Range::of(&game.with("projectiles/child", "straight.speed = 1"), Vec3::ZERO, &[]);
        let all = directions(&range.fire([0.0, 0.0, 1.0]).run(ticks).lab.sim);
        all.iter()
            .map(|way| math::atan2(way.x, way.z).to_degrees().round() as i32)
            .collect::<Vec<_>>()
    };
    assert_eq!(yaws("count = 3, angle = 40", 1), [-20, 0, 20]);
    assert_eq!(yaws("pattern = 'ring', count = 3", 1), [0, 120, -120]);
    let spiral = "pattern = 'spiral', count = 3, angle = 50, interval = 0.05";
    assert_eq!(
        [1, 4, 7].map(|ticks| yaws(spiral, ticks)),
        [vec![0], vec![0, 50], vec![0, 50, 100]]
    );
    let burst = yaws("pattern = 'burst', count = 50, angle = 10", 1);
    assert!(
        burst.iter().all(|yaw| yaw.abs() <= 10)
            && burst.iter().min() < Some(&-5)
            && burst.iter().max() > Some(&5)
    );
}

#[test]
fn a_payload_spawns_fighters_and_spares_its_victim_unless_it_is_disabled() {
    for (enabled, fighters) in [(true, 3), (false, 2)] {
        let shot = format!(
            "on_hit = {{ enabled = {enabled}, actors = ['hero'], projectiles = [{{ projectile = 'child' }}] }}"
        );
        let mut range =
            Range::of(&game(&shot, "", 1).with("projectiles/child", ""), Vec3::ZERO, &[[0.0; 3]]);
        range.fire([0.0, 0.0, 1.0]).run(3);
        assert_eq!(
            (range.lab.sim.fighters().iter().count(), range.lab.victims()),
            (fighters, vec![1])
        );
        assert_eq!(range.lab.sim.projectile_count(), u32::from(enabled));
    }
}

#[test]
fn a_projectile_that_spawns_itself_is_warned_of_and_capped() {
    for (count, message) in [(1, "8 generations"), (1000, "raise `most_projectiles`")] {
        let shot = format!(
            "life = 0\non_removal.projectiles = [{{ projectile = 'shot', count = {count} }}]"
        );
        let game = game(&shot, "", 0).with_rules("most_projectiles = 2000");
        assert!(
            game.try_load(Default::default()).problems[0]
                .message
                .contains("spawns itself without end")
        );
        let mut range = Range::of(&game, Vec3::ZERO, &[]);
        range.fire([0.0, 0.0, 1.0]);
        assert!((0..12).all(|_| range.run(1).lab.sim.projectile_count() <= 2000));
        let told = range.lab.log.iter().find(|entry| entry.1.key() == "limit_reached").unwrap();
        assert!(
            told.1.to_json(0, &range.lab.sim.content)["message"]
                .as_str()
                .unwrap()
                .contains(message)
        );
        assert_eq!(range.lab.sim.projectile_count(), 0);
    }
}

#[test]
fn launches_that_come_to_nothing_count_towards_the_cap() {
    let game = game("on_birth.projectiles = [{ projectile = 'dud', count = 60000 }]", "", 0);
    let game =
        game.with("projectiles/dud", "ballistic.speed = 1").with_rules("most_projectiles = 100");
    let mut range = Range::of(&game, Vec3::ZERO, &[]);
    let report = &range.fire([0.0, 0.0, 1.0]).run(1).lab.sim.report;
    assert!(report.launches == 100 && report.limits.contains(&crate::sim::Limit::Projectiles));
}

#[test]
fn fragments_spare_whoever_ended_their_parent() {
    let game = game("on_removal.projectiles = [{ projectile = 'child' }]", "", 1)
        .with("projectiles/child", "");
    assert_eq!(
        Range::of(&game, Vec3::ZERO, &[[0.0; 3]]).fire([0.0, 0.0, 1.0]).run(3).lab.victims(),
        [1]
    );
}

#[test]
fn a_seeking_child_jumps_to_each_new_foe_in_range() {
    let chain = "tracking.speed = 30\non_hit.projectiles = [{ projectile = 'shot', seek = 4 }]";
    let posts = [[0.0, 0.0, 3.0], [2.0, 0.0, 3.0], [2.0, 0.0, 6.5], [12.0, 0.0, 6.0]];
    assert_eq!(Range::new(chain, &posts).fire([0.0, 0.0, 3.0]).run(20).lab.victims(), [1, 2, 3]);
}
