//! Projectiles through pools, snapshots and reloads.

use glam::Vec3;

use super::{Range, SPARK, ZONED, cues, game, with_spark};
use crate::sim::tests::lab::on_threads;

#[test]
fn a_pooled_projectile_is_reused_as_new() {
    for (pool, entities) in [(true, 3), (false, 2)] {
        let shot =
            format!("pool = {pool}\nhealth = 2\nlife = 0.5\ndamage_cooldown = 9\non_birth.{SPARK}");
        let mut range = Range::of(&with_spark(&shot, 1), Vec3::ZERO, &[[0.0; 3]]);
        range.fire([0.0, 0.0, 1.0]).run(6).fire([0.0, 0.0, 1.0]).run(6);
        assert_eq!(range.lab.sim.state.world.len(), entities);
        assert_eq!(
            (range.hit_ticks(), range.lab.ticks_of("projectile_death")),
            (vec![0, 6], vec![4, 10])
        );
        assert_eq!(cues(&range), [(0, "Birth".into()), (6, "Birth".into())]);
    }
}

#[test]
fn a_snapshot_keeps_the_entities_that_spent_projectiles_leave_behind() {
    for pool in [true, false] {
        let mut range = Range::new(&format!("pool = {pool}\nlife = 0.1"), &[[9.0, 0.0, 0.0]]);
        (0..20_000).for_each(|_| _ = range.fire([0.0, 0.0, 1.0]));
        let sim = &range.lab.run(20).sim;
        let spares = |sim: &crate::sim::Sim| {
            let free: Vec<_> = sim.state.world.freelist().collect();
            (free, sim.state.projectiles.pools.concat())
        };
        let (free, pooled) = spares(sim);
        assert_eq!((sim.projectile_count(), free.len() + pooled.len()), (0, 20_000));
        assert_eq!(spares(&sim.fork()), (free, pooled));
    }
}

#[test]
fn an_edit_that_takes_away_its_file_or_mover_ends_a_projectile() {
    let game = game("tracking.speed = 1", "", 0);
    let mut range = Range::of(&game, Vec3::ZERO, &[]);
    range.fire([0.0, 0.0, 20.0]).run(2);
    let game = game.with("projectiles/shot", "straight.speed = 1");
    assert_eq!(range.lab.reload(&game).run(1).sim.projectile_count(), 0);
    range.fire([0.0, 0.0, 20.0]).run(2);
    std::fs::remove_file(game.0.path().join("data/projectiles/shot.toml")).unwrap();
    assert_eq!(range.lab.reload(&game).run(1).sim.projectile_count(), 0);
}

#[test]
fn a_storm_keeps_its_count_and_repeats_on_any_threads_and_from_a_snapshot() {
    let shot = "life = 0.2\npool = true\nstraight.speed = 30\nhealth = 2\ndamage = { amount = 1, crit_chance = 0.5 }";
    let game = game(shot, ZONED, 0);
    game.write(
        "data/levels/room.toml",
        "model = 'room.gltf'\nplayer = {}\nfighters = [{ character = 'foe', count = 300, area = [50, 50] }]
        storms = [{ projectile = 'shot', count = 7000, position = [0, 1, 0], size = [50, 2, 50], faction = 'player' }]",
    );
    let fight = |threads, restores: bool| {
        on_threads(threads, || {
            let mut lab = game.start();
            for _ in 0..4 {
                assert_eq!(lab.run(6).sim.projectile_count(), 7000);
                if restores {
                    lab.sim = lab.sim.fork();
                }
            }
            (lab.sim.state_hash(), lab.hits())
        })
    };
    let first = fight(1, false);
    assert!(first.1.len() > 1000 && first == fight(3, true));
}
