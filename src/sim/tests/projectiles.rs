//! Projectiles, stepped by eighths of a second so that the numbers are round.

use glam::{Quat, Vec3};

use super::lab::{Game, Lab, assert_near};
use crate::content::damage::Damage;
use crate::sim::projectiles::{self, Launch, Source, launch};
use crate::sim::{Sight, Sim, What, damage};

/// Flights are a metre above the floor, level with the middle of the posts.
const UP: Vec3 = Vec3::Y;
const POST: &str = "model = 'rig.gltf'\nhealth = 10000\nbody = { radius = 0.5, height = 2 }\nai.enabled = false\npain.enabled = false\n";

/// The hero, who stands aside, launches `shot` among posts.
struct Range {
    lab: Lab,
    origin: Vec3,
    /// Where the newest projectile was on each tick.
    path: Vec<Vec3>,
}

fn game(shot: &str, post: &str, posts: usize) -> Game {
    let game = Game::new("").with_foes(&vec![[20.0, 20.0]; posts]);
    game.write("data/projectiles/_base.toml", "radius = 0.25\nlife = 100\ndamage.crit_chance = 0");
    game.write("data/characters/_post.toml", POST);
    game.write("data/characters/foe.toml", format!("extends = '_post'\n{post}"));
    game.with("projectiles/shot", shot)
}

impl Range {
    fn new(shot: &str, posts: &[[f32; 3]]) -> Self {
        Self::of(&game(shot, "", posts.len()), Vec3::ZERO, posts)
    }

    fn of(game: &Game, origin: Vec3, posts: &[[f32; 3]]) -> Self {
        let mut lab = game.start();
        lab.place(0, [-25.0, 0.0, 25.0]);
        for (post, place) in (1..).zip(posts) {
            lab.place(post, (origin + Vec3::from(*place)).into());
        }
        Self { lab, origin: origin + UP, path: Vec::new() }
    }

    fn launch_at(&mut self, sight: Sight, turn: f32) -> bool {
        let (kind, hero) = (self.lab.sim.content.names.find("shot").unwrap(), self.lab.who(0));
        let source = Source { instigator: Some(hero), ..Source::default() };
        let own = Launch::new(
            kind,
            self.lab.see(0, |hero| hero.fighter.faction),
            self.origin,
            sight,
            source,
        );
        launch(&mut self.lab.sim, Launch { turn: glam::Vec2::X * turn.to_radians(), ..own })
    }

    fn fire(&mut self, to: [f32; 3]) -> &mut Self {
        assert!(self.launch_at(Sight::at(self.origin + Vec3::from(to)), 0.0));
        self
    }

    fn run(&mut self, ticks: u32) -> &mut Self {
        for _ in 0..ticks {
            let Lab { sim, log, .. } = &mut self.lab;
            sim.report.clear();
            sim.state.tick += 1;
            projectiles::advance(sim, 0.125);
            let mut flights = sim.state.world.query::<&projectiles::parts::Flight>();
            self.path.extend(
                flights.iter().max_by_key(|own| own.serial).map(|own| own.position - self.origin),
            );
            drop(flights);
            damage::run(sim);
            projectiles::spawns::run(sim);
            log.extend(sim.report.events.iter().map(|event| (sim.tick() - 1, event.clone())));
        }
        self
    }

    fn rotation(&self) -> Quat {
        let mut rotation = Quat::NAN;
        self.lab.sim.each_projectile(|own| rotation = own.rotations[1]);
        rotation
    }

    fn hit_ticks(&self) -> Vec<u32> {
        self.lab.ticks_of("hit")
    }

    fn amounts(&self) -> Vec<i32> {
        self.lab.hits().iter().map(|hit| hit.2).collect()
    }
}

fn directions(sim: &Sim) -> Vec<Vec3> {
    let mut all = Vec::new();
    sim.each_projectile(|own| all.push((own.which.serial, own.rotations[1] * Vec3::Z)));
    all.sort_by_key(|own| own.0);
    all.into_iter().map(|own| own.1).collect()
}

const SPARK: &str = "fx = 'spark.fx'";

fn with_spark(shot: &str, posts: usize) -> Game {
    let game = game(shot, "", posts);
    game.write("data/fx/spark.fx", "FxInfo\nLifeSpan 1\nEnd\n");
    game
}

fn cues(range: &Range) -> Vec<(u32, String)> {
    let cue = |(tick, event): &(u32, crate::sim::Event)| match &event.what {
        What::ProjectileCue(cue) => Some((*tick, format!("{:?}", cue.moment))),
        _ => None,
    };
    range.lab.log.iter().filter_map(cue).collect()
}

#[test]
fn an_interpolated_shot_waits_a_tick_and_ends_on_arrival() {
    let game = with_spark(&format!("interpolated.speed = 16\non_birth.{SPARK}"), 0);
    let mut range = Range::of(&game, Vec3::ZERO, &[]);
    range.fire([0.0, 0.0, 10.0]).run(8);
    assert_eq!(range.path, [0.0, 2.0, 4.0, 6.0, 8.0, 10.0].map(|z| Vec3::Z * z));
    assert_eq!(cues(&range), [(0, "Birth".into())]);
    assert_eq!(
        (range.lab.ticks_of("projectile_death"), range.lab.ticks_of("projectile_hit")),
        (vec![5], vec![])
    );
}

#[test]
fn sways_bend_a_flight_by_their_gains() {
    let sways = "[interpolated]\nspeed = 40\nside.curve = [0, 1, 0]\nlift.curve = [0, 2, 0]\n";
    assert_near(
        Range::new(sways, &[]).fire([0.0, 0.0, 10.0]).run(2).path[1],
        [-1.0, 2.0, 5.0],
        1e-4,
    );
    let mapped = format!(
        "{sways}along = {{ curve = [0, 1, 0], by_distance = {{ distance = [0, 20], gain = [1, 3] }} }}"
    );
    assert_near(
        Range::new(&mapped, &[]).fire([0.0, 0.0, 10.0]).run(2).path[1],
        [-1.0, 2.0, 7.0],
        1e-4,
    );
}

#[test]
fn a_throw_of_given_pitch_finds_its_speed() {
    let mut range = Range::new("ballistic.pitch = 45\nobstacles = 'none'", &[]);
    range.fire([0.0, 0.0, 10.0]).run(14);
    assert_near(range.path[8], [0.0, 2.07107, 7.07107], 1e-4);
    assert_eq!(range.lab.ticks_of("projectile_death"), [12]);
}

#[test]
fn a_throw_of_given_speed_finds_its_pitch_or_is_not_made() {
    for (high_arc, degrees) in [(false, 15.0_f32), (true, 75.0)] {
        let mut range =
            Range::new(&format!("ballistic = {{ speed = 20, high_arc = {high_arc} }}"), &[]);
        let direction = range.fire([0.0, 0.0, 20.0]).rotation() * Vec3::Z;
        assert!((direction.y.asin() - degrees.to_radians()).abs() < 1e-4);
        assert!(!range.launch_at(Sight::at(UP + Vec3::Z * 41.0), 0.0));
        assert!(!range.launch_at(Sight::at(UP * 3.0), 0.0));
    }
    assert!(
        !Range::new("ballistic = { pitch = 45, max_speed = 9.9 }", &[])
            .launch_at(Sight::at(UP + Vec3::Z * 10.0), 0.0)
    );
}

#[test]
fn lead_and_prediction_meet_a_runner() {
    let lands = |mover: &str| {
        let mut range = Range::new(mover, &[[0.0, 0.0, 15.0]]);
        let walk = |range: &mut Range, tick: u32| {
            let place = Vec3::new(0.5 * tick as f32, 0.0, 15.0);
            range.lab.place(1, place.into()).actor(1).body.last.position =
                place - Vec3::X * 4.0 / 60.0;
            range.lab.sim.index();
        };
        walk(&mut range, 0);
        let sight = Sight::on(range.lab.sim.grid.with_serial(1).unwrap());
        range.launch_at(sight, 0.0);
        (0..40).for_each(|tick| {
            walk(&mut range, tick);
            range.run(1);
        });
        (range.hit_ticks().first().copied(), range.path[1].x)
    };
    assert_eq!(lands("ballistic = { speed = 15, lead = 0 }").0, None);
    assert!(lands("ballistic = { speed = 15, lead = 3 }").0.is_some());
    let [chasing, predicting] =
        [0, 1].map(|own| lands(&format!("tracking = {{ speed = 6, prediction = {own} }}")));
    assert!(predicting.0.unwrap() < chasing.0.unwrap_or(99) && predicting.1 > chasing.1);
}

#[test]
fn a_tracking_shot_turns_no_tighter_than_its_radius() {
    let mut range = Range::new("tracking = { speed = 10, lateral_acceleration = 40 }", &[]);
    range.launch_at(Sight::at(UP + Vec3::X * 100.0), -90.0);
    assert_near(range.run(2).path[1], [0.59928, 0.0, 1.09698], 1e-4);
    assert!((1.25 / range.rotation().angle_between(Quat::IDENTITY) - 2.5).abs() < 1e-3);
}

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
    let ends = range.lab.log.iter().filter_map(|(_, event)| match event.what {
        What::ProjectileDeath(own, _) => Some(own.point.z),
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
            let spent = range.lab.sim.state.world.query_mut::<&projectiles::parts::Flight>();
            assert_eq!(spent.into_iter().map(|own| 100 - own.contacts).collect::<Vec<_>>(), [95]);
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
fn a_turn_rate_closes_a_share_of_the_angle_each_tick() {
    let mut range = Range::new("turn_rate = 4\ntracking.speed = 1", &[]);
    range.launch_at(Sight::at(UP + Vec3::X * 100.0), -90.0);
    range.run(1);
    for degrees in [45.0_f32, 67.5] {
        assert!(
            range.run(1).rotation().abs_diff_eq(Quat::from_rotation_y(degrees.to_radians()), 1e-4)
        );
    }
}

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
        range.lab.actor(1).vitals.health = health;
        assert_eq!(range.fire([0.0, 0.0, 1.0]).run(1).amounts(), [190]);
        assert_eq!(range.lab.see(1, |post| post.vitals.health), left);
    }
}

#[test]
fn slows_multiply_and_knockback_adds() {
    for (resist, pace) in [(0.0, 0.4), (0.5, 0.7)] {
        let shot = format!(
            "{BLAST}radial.radius = 6\ndamage = {{ push = 5, lift = 2, slow.strength = 0.5 }}"
        );
        let mut range = Range::of(
            &game(&shot, &format!("resist.slow = {resist}"), 1),
            Vec3::ZERO,
            &[[3.0, 0.0, 4.0]],
        );
        let slow = range.lab.sim.content.projectiles.iter().next().unwrap().1.damage.slow.unwrap();
        range.lab.wound(
            1,
            Damage {
                slow: Some(crate::content::damage::Slow { strength: 0.2, ..slow }),
                ..Damage::default()
            },
        );
        range.fire([0.0, 0.0, 1.0]).run(1);
        assert_near(
            range.lab.see(1, |post| post.body.velocity + post.body.shove),
            [3.0, 2.0, 4.0],
            1e-4,
        );
        let now = |lab: &Lab| lab.see(1, |post| post.afflictions.pace(&post.character.resist));
        assert!((now(range.lab.run(239)) - pace).abs() < 1e-4);
        assert_eq!(now(range.lab.run(1)), 1.0);
    }
}

#[test]
fn a_slowed_fighter_walks_slower() {
    let mut lab = Game::new("").start();
    let slow = crate::content::damage::Slow { strength: 0.6, ticks: 100, fx: None };
    lab.intent.movement = [0, 127];
    lab.wound(0, Damage { slow: Some(slow), ..Damage::default() }).run(60);
    assert!((lab.see(0, |hero| hero.body.velocity.length()) - 2.0).abs() < 1e-3);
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
fn rewinding_counts_what_spent_projectiles_leave_behind() {
    for pool in [true, false] {
        let mut range = Range::new(&format!("pool = {pool}\nlife = 0.1"), &[[9.0, 0.0, 0.0]]);
        (0..20_000).for_each(|_| _ = range.fire([0.0, 0.0, 1.0]));
        let sim = &range.lab.run(20).sim;
        assert_eq!(sim.projectile_count(), 0);
        let snapshot = sim.snapshot();
        let real = -allocation_counter::measure(|| drop(snapshot)).bytes_current;
        let claimed = crate::sim::rewind::bytes(sim) as i64;
        assert!(real <= claimed && claimed < 3 * real, "pool = {pool}: {real} of {claimed}");
    }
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
        quiet.fire([0.0, 0.0, 1.0]).run(1).lab.log.iter().map(|own| own.1.kind()).collect();
    assert_eq!(kinds, ["hit", "cry"]);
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
        all.iter().map(|way| way.x.atan2(way.z).to_degrees().round() as i32).collect::<Vec<_>>()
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
            (range.lab.sim.roster().iter().count(), range.lab.victims()),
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
        let told = range.lab.log.iter().find(|own| own.1.kind() == "limit_reached").unwrap();
        assert!(
            told.1.to_json(0, &range.lab.sim.content)["message"]
                .as_str()
                .unwrap()
                .contains(message)
        );
        assert_eq!(range.lab.sim.projectile_count(), 0);
    }
}

const ZONED: &str = "zones.head = { scale = 2, volumes = [{ from = 'head', radius = 0.15 }] }\nzones.body.volumes = [{ from = 'core', radius = 0.2 }]\n";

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
        range.lab.place(0, [0.0, 0.0, -1.0]).command(1, "still");
        range.fire([0.0, 0.0, 1.0]).lab.run(50);
        let kinds =
            range.lab.log.iter().filter(|own| ["hit", "parry", "block"].contains(&own.1.kind()));
        kinds.map(|(_, event)| (event.kind(), event.who.serial)).collect::<Vec<_>>()
    };
    assert_eq!(outcome("parry", "radius = 0.4"), [("parry", 1), ("hit", 0)]);
    assert_eq!(outcome("parry", "reflects = false"), [("block", 1)]);
    assert_eq!(outcome("parry", "damage.unblockable = true"), [("hit", 1)]);
    assert_eq!(outcome("guard", ""), [("block", 1)]);
    assert_eq!(outcome("invulnerable", ""), []);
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
        super::lab::on_threads(threads, || {
            let mut lab = game.start();
            for _ in 0..4 {
                assert_eq!(lab.run(6).sim.projectile_count(), 7000);
                if restores {
                    lab.sim = lab.sim.snapshot();
                }
            }
            (lab.sim.state_hash(), lab.hits())
        })
    };
    let first = fight(1, false);
    assert!(first.1.len() > 1000 && first == fight(3, true));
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
