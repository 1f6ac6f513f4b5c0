//! What a hit does: areas, resistances and status effects.

use glam::Vec3;

use super::{Range, game};
use crate::content::damage::Damage;
use crate::sim::tests::lab::{Game, Lab, assert_near};

const BLAST: &str = "life = 0\nhits = 'nobody'\napply_on = ['life_expired']\n";

#[test]
fn a_blast_falls_off_to_its_rim() {
    let posts = [0.0, 1.0, 3.0, 4.6].map(|x| [x, 0.0, 0.0]);
    let amounts = |area: &str| {
        Range::new(&format!("{BLAST}{area}"), &posts).fire([0.0, 0.0, 1.0]).run(1).amounts()
    };
    assert_eq!(amounts("radial = { radius = 4, falloff = 'damage' }"), [100, 75, 25]);
    assert_eq!(amounts("radial = { radius = 4, falloff = 'damage', least = 0.5 }"), [100, 75, 50]);
    assert_eq!(amounts("radial = { radius = 4, falloff = 'debuffs' }"), [100; 3]);
    assert!(amounts("radial = { radius = 4, hits = 'allies' }").is_empty());
}

#[test]
fn an_area_hurts_its_launcher_only_if_it_says_so() {
    for (keys, victims) in [
        ("hits = 'everyone'", vec![1]),
        ("hits = 'everyone', hits_launcher = true", vec![0, 1]),
        ("hits_launcher = true", vec![0, 1]),
        ("hits = 'nobody', hits_launcher = true", vec![0]),
    ] {
        for shape in ["radial = {", "beam = { length = 3,"] {
            let shot = format!("{BLAST}{shape} radius = 4, {keys} }}");
            let mut range = Range::new(&shot, &[[0.0, 0.0, 2.0]]);
            range.lab.place(0, [0.0, 0.0, 1.0]);
            let mut hit = range.fire([0.0, 0.0, 1.0]).run(2).lab.victims();
            hit.sort_unstable();
            assert_eq!(hit, victims, "{shot}");
        }
    }
}

#[test]
fn hurting_or_killing_oneself_earns_nothing() {
    let shot =
        format!("{BLAST}radial = {{ radius = 4, hits_launcher = true }}\ndamage.amount = 600");
    let mut range = Range::new(&shot, &[[20.0, 0.0, 20.0]]);
    range.lab.place(0, [0.0; 3]);
    for _ in 0..2 {
        range.fire([0.0, 0.0, 1.0]).lab.run(3);
    }
    let score = range.lab.sim.score();
    assert_eq!((range.lab.victims(), range.lab.ticks_of("death").len()), (vec![0, 0], 1));
    assert_eq!((score.style, score.kills, score.best_combo), (0, 0, 0));
}

#[test]
fn a_beam_strikes_along_its_length_and_may_spare_the_hidden() {
    let posts =
        [[0.0, 0.0, 2.0], [0.5, 0.0, 4.0], [1.6, 0.0, 5.0], [0.0, 0.0, 7.0], [0.0, 0.0, 10.0]];
    for (spares, amounts) in [(false, vec![100, 50, 100]), (true, vec![100, 50])] {
        let beam = format!(
            "{BLAST}beam = {{ length = 8, radius = 1, falloff = 'damage', spares_hidden = {spares} }}"
        );
        let mut range = Range::of(&game(&beam, "", 5), Vec3::NEG_Z * 16.0, &posts);
        assert_eq!(range.fire([0.0, 0.0, 1.0]).run(1).amounts(), amounts);
    }
}

#[test]
fn resistance_percentage_and_a_critical_add_up_and_health_caps_them() {
    let shot = "damage = { amount = 100, percent = 5, type = 'fire', crit_chance = 1 }";
    for (health, left) in [(400, 210), (50, 0)] {
        let mut range =
            Range::of(&game(shot, "health = 400\nresist.fire = 0.25", 1), Vec3::ZERO, &[[0.0; 3]]);
        range.lab.fighter_mut(1).vitals.health = health;
        assert_eq!(range.fire([0.0, 0.0, 1.0]).run(1).amounts(), [190]);
        assert_eq!(range.lab.with_fighter(1, |post| post.vitals.health), left);
    }
}

#[test]
fn slows_multiply_and_knockback_adds() {
    for (resist, pace) in [(0.0, 0.4), (0.5, 0.7)] {
        let shot = format!(
            "{BLAST}radial.radius = 6\ndamage = {{ push = 5, lift = 2, slow.strength = 0.5 }}"
        );
        let mut range = Range::of(
            &game(&shot, &format!("resist.slow = {resist}"), 1)
                .with("weapons/stick", "damage.slow.strength = 0.2"),
            Vec3::ZERO,
            &[[3.0, 0.0, 4.0]],
        );
        let slow = range.lab.sim.content.names.find("slowed by 0.2 for 240 ticks");
        range.lab.queue_hit(1, Damage { slow, ..Damage::default() });
        range.fire([0.0, 0.0, 1.0]).run(1);
        assert_near(
            range.lab.with_fighter(1, |post| post.body.velocity + post.body.knockback),
            [3.0, 2.0, 4.0],
            1e-4,
        );
        let now = |lab: &Lab| lab.with_fighter(1, |post| post.identity.traits.walk_speed);
        assert!((now(range.lab.run(239)) - pace).abs() < 1e-4);
        assert_eq!(now(range.lab.run(1)), 1.0);
    }
}

#[test]
fn a_slowed_fighter_walks_slower() {
    let mut lab = Game::new("damage.slow.strength = 0.6").start();
    let slow = lab.sim.content.names.find("slowed by 0.6 for 240 ticks");
    lab.intent.movement = [0, 127];
    lab.queue_hit(0, Damage { slow, ..Damage::default() }).run(60);
    assert!((lab.with_fighter(0, |hero| hero.body.velocity.length()) - 2.0).abs() < 1e-3);
}

#[test]
fn damage_over_time_comes_in_parts_and_carries_its_fraction() {
    for (post, parts) in [("", [10; 6]), ("resist.normal = 0.25", [8, 7, 8, 7, 8, 7])] {
        let mut range = Range::of(
            &game("damage = { amount = 0, over_time = true }", post, 1),
            Vec3::ZERO,
            &[[0.0; 3]],
        );
        range.fire([0.0, 0.0, 1.0]).lab.run(200);
        assert_eq!(
            (&range.hit_ticks()[1..], &range.amounts()[1..]),
            (&[30, 60, 90, 120, 150, 180][..], &parts[..])
        );
    }
}
