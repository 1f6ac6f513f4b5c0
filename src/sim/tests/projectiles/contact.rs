//! What a projectile touches, and how often.

use glam::Vec3;

use super::{Range, SPARK, ZONED, cues, game, with_spark};
use crate::sim::tests::lab::assert_near;
use crate::sim::{EventKind, projectiles};

#[test]
fn a_shot_stops_where_it_first_touches_and_hits_before_it_is_removed() {
    let game = with_spark(&format!("straight.speed = 80\non_hit.{SPARK}\non_removal.{SPARK}"), 1);
    let mut range = Range::of(&game, Vec3::ZERO, &[[0.0, 0.0, 5.0]]);
    assert_near(range.fire([0.0, 0.0, 10.0]).run(3).path[1], [0.0, 0.0, 4.25], 1e-4);
    assert_eq!(cues(&range), [(1, "Hit".into()), (1, "Removal".into())]);
    assert_eq!(range.lab.hits(), [(1, 1, 100)]);
}

#[test]
fn the_nearer_of_a_wall_and_a_fighter_wins() {
    // The room's wall is at z = -10.
    for (extra, wall, end, hits) in [
        ("", 3.0, 3.0, 0),
        ("", 4.5, 4.25, 1),
        ("obstacle_radius = 0.5", 4.5, 4.0, 0),
        ("obstacles = 'none'", 3.0, 4.25, 1),
    ] {
        let game = game(&format!("straight.speed = 80\n{extra}"), "", 1);
        let mut range = Range::of(&game, Vec3::NEG_Z * (10.0 + wall), &[[0.0, 0.0, 5.0]]);
        assert_near(range.fire([0.0, 0.0, 10.0]).run(3).path[1], [0.0, 0.0, end], 1e-4);
        assert_eq!(
            (range.lab.hits().len(), range.lab.ticks_of("projectile_death")),
            (hits, vec![1])
        );
    }
}

#[test]
fn no_speed_or_start_takes_a_shot_through_a_thin_wall() {
    let game = game("straight.speed = 600\nradius = 0.05", "", 1);
    let mut range = Range::of(&game, Vec3::NEG_Z * 10.6, &[[0.0; 3]]);
    for offset in 0..100 {
        range.origin = Vec3::new(0.0, 1.0, 0.01 + offset as f32 * 0.1);
        range.fire([0.0, 0.0, -1.0]).lab.run(4);
    }
    let ends = range.lab.log.iter().filter_map(|(_, event)| match event.kind {
        EventKind::ProjectileDeath(entry, _) => Some(entry.point.z),
        _ => None,
    });
    assert_eq!((ends.filter(|z| (z + 10.0).abs() < 1e-3).count(), range.lab.hits()), (100, vec![]));
}

#[test]
fn a_piercing_shot_spends_one_health_on_each() {
    let mut range =
        Range::new("health = 2\ninterpolated.speed = 16", &[3.0, 6.0, 9.0].map(|z| [0.0, 0.0, z]));
    range.fire([0.0, 0.0, 20.0]).run(8);
    assert_eq!(range.lab.hits(), [(2, 1, 100), (3, 2, 100)]);
    assert_eq!((range.path[2].z, range.path[3].z, range.path.len()), (2.25, 5.25, 4));
}

#[test]
fn repetition_decides_how_often_a_field_hurts() {
    for (repetition, ticks) in
        [("periodic", vec![0, 4, 8, 12, 16]), ("once_forever", vec![0]), ("none", vec![])]
    {
        let shot = format!(
            "repetition = '{repetition}'\ndamage_cooldown = 0.5\nlife = 2\nhealth = 100\npool = true"
        );
        let mut range = Range::new(&shot, &[[0.0; 3]]);
        range.fire([0.0, 0.0, 1.0]).run(20);
        assert_eq!((range.hit_ticks(), range.lab.ticks_of("projectile_death")), (ticks, vec![16]));
        if repetition == "periodic" {
            let spent = range.lab.sim.state.world.query_mut::<&projectiles::components::Flight>();
            assert_eq!(
                spent.into_iter().map(|entry| 100 - entry.contacts).collect::<Vec<_>>(),
                [95]
            );
        }
    }
}

#[test]
fn an_overlap_ends_only_beyond_its_margin() {
    let mut range = Range::new("repetition = 'once_per_overlap'\nhealth = 100", &[[0.0; 3]]);
    range.fire([0.0, 0.0, 1.0]);
    for distance in [0.5, 0.8, 0.5, 0.9, 0.5] {
        range.lab.place(1, [distance, 0.0, 0.0]);
        range.run(1);
    }
    assert_eq!(range.hit_ticks(), [0, 4]);
}

#[test]
fn a_shell_may_trace_only_on_arrival_and_bursts_once_on_nobody() {
    let shell = "interpolated.speed = 16\ntrace_only_on_arrival = true";
    assert_eq!(
        Range::new(shell, &[[0.0, 0.0, 4.0], [0.0, 0.0, 10.0]])
            .fire([0.0, 0.0, 10.0])
            .run(8)
            .lab
            .victims(),
        [2]
    );
    let mut range = Range::new("apply_on = ['every_tick']\nradial.radius = 1", &[]);
    assert_eq!(range.fire([0.0, 0.0, 1.0]).run(5).lab.ticks_of("projectile_hit"), [0]);
    let mut quiet = Range::new("events = []", &[[0.0; 3]]);
    let kinds: Vec<_> =
        quiet.fire([0.0, 0.0, 1.0]).run(1).lab.log.iter().map(|entry| entry.1.key()).collect();
    assert_eq!(kinds, ["hit", "cry"]);
}

#[test]
fn within_the_capsule_only_posed_volumes_are_hit() {
    let game = game("radius = 0.02\nstraight.speed = 8", ZONED, 1);
    for (height, amounts) in [(0.6, vec![200]), (0.3, vec![]), (0.0, vec![100])] {
        let mut range = Range::of(&game, Vec3::ZERO, &[[0.0, 0.0, 3.0]]);
        range.origin.y += height;
        assert_eq!(range.fire([0.0, 0.0, 1.0]).run(6).amounts(), amounts);
    }
}

#[test]
fn a_parry_sends_a_shot_back_a_guard_stops_it_and_a_dodge_lets_it_by() {
    let outcome = |window: &str, extra: &str| {
        let foe = format!("moves.still.timeline = [{{ {window} = true }}]");
        let mut range = Range::of(
            &game(&format!("straight.speed = 20\ndamage.amount = 9\n{extra}"), &foe, 1),
            Vec3::ZERO,
            &[[0.0, 0.0, 5.0]],
        );
        range.lab.place(0, [0.0, 0.0, -1.0]).force_move(1, "still");
        range.fire([0.0, 0.0, 1.0]).lab.run(50);
        let kinds =
            range.lab.log.iter().filter(|entry| ["hit", "parry", "block"].contains(&entry.1.key()));
        kinds.map(|(_, event)| (event.key(), event.fighter.serial)).collect::<Vec<_>>()
    };
    assert_eq!(outcome("parry", "radius = 0.4"), [("parry", 1), ("hit", 0)]);
    assert_eq!(outcome("parry", "reflects = false"), [("block", 1)]);
    assert_eq!(outcome("parry", "damage.unblockable = true"), [("hit", 1)]);
    assert_eq!(outcome("guard", ""), [("block", 1)]);
    assert_eq!(outcome("invulnerable", ""), []);
}
