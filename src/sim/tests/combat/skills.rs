//! Casts, from the button to the impact.

use glam::Vec3;

use crate::content::damage::{Damage, PainMode};
use crate::math;
use crate::sim::skills::message::{CastForm, Recipients, Request};
use crate::sim::tests::lab::{Game, Lab};
use crate::sim::{EventKind, Message, Refusal, Release, ViewAngles};

const CASTER: &str = "
mana = { max = 50, regen = 0 }
moves.spell = { clip = 'still', input = 'skill_1', skill = 'spell', timeline = [{ cancel = ['dash'] }] }
moves.dash.input = 'dodge'
moves.short = {}
moves.pain.clip = 'still'
moves.throw = { clip = 'still', fps = 10, timeline = [{ at = 5, fire = true }] }
";
const HURTS: &str = "[[sections]]\ndamage.amount = 100\n";

fn game(spell: &str, foes: &[[f32; 2]]) -> Game {
    let game = Game::new("").with("characters/hero", CASTER).with("characters/foe", CASTER);
    game.write("data/skills/spell.toml", spell);
    game.with_foes(foes)
}

fn messages(lab: &Lab) -> impl Iterator<Item = (u32, &Message)> {
    lab.log.iter().filter_map(|(tick, event)| match &event.kind {
        EventKind::Message(addressed) => Some((tick + 1, &addressed.message)),
        _ => None,
    })
}

fn releases(lab: &Lab) -> Vec<(u32, &Release)> {
    messages(lab)
        .filter_map(|(tick, message)| match message {
            Message::AttackReleased(release) => Some((tick, release)),
            _ => None,
        })
        .collect()
}

/// The authority's tick, the victim and the amount.
fn impacts(lab: &Lab) -> Vec<(u32, u32, i32)> {
    lab.hits().into_iter().map(|(tick, victim, amount)| (tick + 1, victim, amount)).collect()
}

/// The cast starts on the authority's tick 100.
fn cast(spell: &str, foes: &[[f32; 2]]) -> Lab {
    let mut lab = game(spell, foes).start();
    lab.run(99).tap("skill_1");
    lab
}

fn refusals(lab: &Lab) -> Vec<(&'static str, Refusal)> {
    let refusal = |(_, event): &(u32, crate::sim::Event)| match &event.kind {
        EventKind::Refused { reason, .. } => Some(("local", *reason)),
        EventKind::Message(addressed) => match addressed.message {
            Message::CastRejected { reason, .. } => Some(("authority", reason)),
            _ => None,
        },
        _ => None,
    };
    lab.log.iter().filter_map(refusal).collect()
}

fn mana(lab: &Lab) -> f32 {
    lab.with_fighter(0, |hero| hero.counters.mana().value)
}

fn validate(lab: &Lab, caster: u32, target: u32, pvp_mask: u8) -> Option<Refusal> {
    let skill = lab.sim.content.names.find("spell").unwrap();
    let request = Request { caster, skill, pvp_mask, targets: vec![target], point: None };
    lab.with_fighter(caster, |fighter| {
        lab.sim.aim_context().validate(&fighter, &request, false).err()
    })
}

#[test]
fn range_is_inclusive_and_only_an_accepted_cast_costs() {
    let spell = format!("mana = 20\nrange = 10\n{HURTS}");
    let near = cast(&spell, &[[6.0, 8.0]]);
    assert_eq!((mana(&near), refusals(&near)), (30.0, vec![]));
    let far = cast(&spell, &[[6.0, 8.1]]);
    assert_eq!((mana(&far), refusals(&far)), (50.0, vec![("local", Refusal::OutOfRange)]));
    assert_eq!((messages(&far).count(), far.moves(0)), (0, vec![]));
    assert_eq!(validate(&far, 0, 1, 0), Some(Refusal::OutOfRange));
}

#[test]
fn a_player_who_is_not_hostile_needs_force_and_permission() {
    for (faction, expected) in [("neutral", 3), ("enemy", 5)] {
        let game = game(HURTS, &[[6.0, 8.0]]);
        let level = game
            .read("data/levels/room.toml")
            .replace("player = {}", &format!("player.faction = '{faction}'"));
        game.write("data/levels/room.toml", level);
        let refusing = game.start();
        let rules = "\n[rules.pvp]\nneutral = true\nallies = true\n";
        game.write("data/game.toml", game.read("data/game.toml") + rules);
        let lab = game.start();
        for mask in 0..8 {
            assert_eq!(validate(&refusing, 1, 0, mask), Some(Refusal::Forbidden), "claimed {mask}");
            let refusal = (mask & expected != expected).then_some(Refusal::Forbidden);
            assert_eq!(validate(&lab, 1, 0, mask), refusal, "{faction} {mask}");
        }
    }
}

#[test]
fn a_cast_that_was_accepted_cannot_be_turned_on_a_player_whom_the_rules_protect() {
    for (rules, is_hurt) in [("", false), ("\n[rules.pvp]\nallies = true\n", true)] {
        let game = game(&format!("target = 'aim'\ncast_time = 0.5\n{HURTS}"), &[[20.0, 20.0]]);
        game.write("data/game.toml", game.read("data/game.toml") + rules);
        let mut lab = game.start();
        lab.sim.execute(crate::sim::Command::Join { slot: 1, character: None, team: None });
        lab.place(2, [0.0, 0.0, 5.0]).tap("skill_1").run(5).hold("force_attack").run(150);
        assert_eq!(lab.victims().contains(&2), is_hurt);
    }
}

#[test]
fn the_force_button_turns_a_skill_on_a_friend() {
    let game = game(HURTS, &[[0.0, 5.0]]);
    game.write(
        "data/levels/room.toml",
        game.read("data/levels/room.toml").replace("yaw", "faction = 'player', yaw"),
    );
    let mut lab = game.start();
    lab.tap("skill_1").run(5).hold("force_attack").run(1).tap("force_attack + skill_1").run(90);
    assert_eq!((refusals(&lab), lab.victims()), (vec![("authority", Refusal::BadTarget)], vec![1]));
}

#[test]
fn each_refusal_has_its_reason() {
    let mut lab =
        game(&format!("mana = 30\ncooldown = 2\ncast_time = 0.5\n{HURTS}"), &[[0.0, 5.0]]).start();
    lab.tap("skill_1").run(2);
    assert_eq!(validate(&lab, 0, 1, 0), Some(Refusal::Busy));
    lab.tap("skill_1").run_to(70).tap("skill_1").run_to(121).tap("skill_1");
    assert_eq!(
        refusals(&lab),
        [("local", Refusal::Busy), ("local", Refusal::Cooldown), ("authority", Refusal::NoMana)]
    );
    assert_eq!([validate(&lab, 0, 9, 0), validate(&lab, 0, 0, 7)], [Some(Refusal::BadTarget); 2]);
    let stranger = game(HURTS, &[[0.0, 5.0]]).with("characters/foe", "").start();
    assert_eq!(validate(&stranger, 1, 0, 0), Some(Refusal::UnknownSkill));
}

#[test]
fn a_timed_cast_keeps_to_its_schedule() {
    for (composer, impact) in [("", 262), ("composer.speed = 20", 232)] {
        let mut lab = cast(&format!("cast_time = 1.5\n{HURTS}{composer}"), &[[0.0, 10.0]]);
        assert!(messages(&lab).any(|entry| matches!(
            entry,
            (100, Message::CastStarted { form: CastForm::Timed { duration: 90 }, .. })
        )));
        assert_eq!(lab.run_to(145).with_fighter(0, |hero| hero.caster.progress(145)), Some(0.5));
        assert_eq!(lab.run_to(189).current_move(0), "spell");
        let (tick, release) = releases(lab.run_to(300))[0];
        assert_eq!((tick, release.fire_tick, release.signalled), (190, 202, false));
        assert_eq!(impacts(&lab), [(impact, 1, 100)]);
    }
}

#[test]
fn the_stretched_fire_marker_replaces_the_delay() {
    let mut lab = cast(
        &format!("cast_time = 1.5\n{HURTS}move = 'throw'\nattack_duration = 0.75"),
        &[[0.0, 10.0]],
    );
    assert!(
        (lab.run_to(208).with_fighter(0, |hero| hero.playing().unwrap().frame()) - 5.0).abs()
            < 1e-3
    );
    let (_, release) = releases(&lab)[0];
    assert!(
        (release.fire_delay - 0.3).abs() < 1e-4 && release.signalled && release.fire_tick == 208
    );
}

#[test]
fn a_volley_splits_its_damage_and_each_target_gets_every_shot() {
    let spell = format!(
        "cast_time = 1.5\n{HURTS}area = 3\ncomposer = {{ count = 3, interval = 0.1, flight_time = 0.5 }}"
    );
    let mut lab = cast(&spell, &[[0.0, 10.0], [2.0, 11.0], [0.0, 15.0]]);
    let shots = &releases(lab.run_to(300))[0].1.shots;
    assert_eq!(
        shots.iter().map(|shot| shot.launch_tick).collect::<Vec<_>>(),
        [202, 208, 214, 202, 208, 214]
    );
    assert_eq!(
        impacts(&lab),
        [(232, 1, 33), (232, 2, 33), (238, 1, 33), (238, 2, 33), (244, 1, 34), (244, 2, 34)]
    );
}

fn stun(lab: &mut Lab) -> &mut Lab {
    lab.queue_hit(0, Damage { amount: 1.0, pain: PainMode::Deny, ..Damage::default() })
}

#[test]
fn a_stun_or_a_dodge_interrupts_a_cast_with_no_refund() {
    for is_stunned in [true, false] {
        let mut lab = cast(&format!("mana = 20\ncast_time = 1\n{HURTS}"), &[[0.0, 10.0]]);
        if is_stunned { stun(lab.run(20)) } else { lab.run(20).tap("dodge") }.run(200);
        assert_eq!(
            (lab.ticks_of("cast_interrupted").len(), releases(&lab).len(), mana(&lab)),
            (1, 0, 30.0)
        );
    }
}

#[test]
fn a_stun_cancels_only_the_shots_that_are_not_yet_launched() {
    let mut lab =
        cast(&format!("{HURTS}composer = {{ count = 2, interval = 0.5 }}"), &[[0.0, 10.0]]);
    stun(lab.run(20)).run(200);
    assert_eq!((lab.victims(), lab.ticks_of("cast_interrupted").len()), (vec![0, 1], 1));
}

#[test]
fn a_wall_at_release_and_a_dodge_or_death_at_impact_spare_the_target() {
    let victims = |section: &str, happens: fn(&mut Lab)| {
        let game = game(&format!("cast_time = 0.5\n{HURTS}{section}"), &[[0.0, -5.0]]);
        let mut lab =
            game.with("characters/foe", "moves.still.timeline = [{ invulnerable = true }]").start();
        lab.intent.view = ViewAngles::new(std::f32::consts::PI, 0.0);
        happens(lab.tap("skill_1").run(2));
        lab.run(150).ticks_of("hit_dealt").len()
    };
    let hide: fn(&mut Lab) = |lab| _ = lab.place(1, [0.0, 0.0, -12.0]);
    assert_eq!(
        [victims("", |_| {}), victims("", hide), victims("line_of_sight = false", hide)],
        [1, 0, 1]
    );
    assert_eq!(victims("", |lab| _ = lab.run(70).force_move(1, "still")), 0);
    assert_eq!(victims("", |lab| lab.run(70).despawn(1)), 0);
}

#[test]
fn a_result_reaches_caster_target_and_bystanders_as_plain_data() {
    let mut lab = cast(HURTS, &[[0.0, 5.0], [20.0, 20.0], [-29.0, -29.0]]);
    lab.place(1, [25.0, 0.0, 25.0]).run_to(172);
    let heard = |id| lab.sim.inbox(lab.id_of(id)).map(Message::kind).collect::<Vec<_>>();
    assert_eq!(
        [0, 1, 2, 3].map(heard),
        [vec!["hit_dealt"], vec!["hit_taken"], vec!["hit_seen"], vec![]]
    );
    assert_eq!(messages(&lab).count(), 6);
    for (_, message) in messages(&lab) {
        assert_eq!(
            &serde_json::from_str::<Message>(&serde_json::to_string(message).unwrap()).unwrap(),
            message
        );
    }
    let EventKind::Message(first) = &lab.log[0].1.kind else { panic!() };
    assert_eq!((first.to, first.message.kind()), (Recipients::Authority, "cast_request"));
    let logged = lab.log.iter().rfind(|entry| entry.1.key() == "hit_dealt").unwrap();
    assert_eq!(logged.1.to_json(0, &lab.sim.content)["recipe"]["skill"], "spell");
}

#[test]
fn sections_come_at_their_offsets_and_are_paid_for_once() {
    let spell = format!(
        "mana = 10\n{HURTS}[[sections]]\nat = 0.5\nmove = 'short'\ndamage = {{ amount = 7, drain = 1 }}\ndamage_delay = 0"
    );
    let mut lab = cast(&spell, &[[0.0, 5.0]]);
    lab.fighter_mut(0).vitals.health = 500;
    assert_eq!(impacts(lab.run(100)), [(142, 1, 7), (172, 1, 100)]);
    assert_eq!(
        (lab.moves(0), mana(&lab), lab.with_fighter(0, |hero| hero.vitals.health)),
        (vec!["spell", "short"], 40.0, 507)
    );
}

#[test]
fn a_ground_cast_lands_where_the_view_meets_the_floor_or_at_its_range() {
    for (pitch, distance) in [(-0.2_f32, 1.45 / math::tan(0.2_f32)), (0.3, 10.0)] {
        let mut lab = game(
            "target = 'ground'\nrange = 10\n[[sections]]\narea = 1\ndamage.amount = 5",
            &[[-0.55, 7.0]],
        )
        .start();
        lab.intent.view = ViewAngles::new(0.0, pitch);
        let point = releases(lab.tap("skill_1").run(80))[0].1.point;
        assert!((point.z - distance).abs() < 0.6 && point.y.abs() < 1e-3, "{point}");
        assert!(messages(&lab).any(|entry| matches!(
            entry.1,
            Message::CastStarted { form: CastForm::AtPosition { duration: None, .. }, .. }
        )));
        assert_eq!(lab.victims().len(), usize::from(pitch < 0.0));
    }
}

#[test]
fn a_held_beam_lasts_until_the_button_or_the_mana_gives_out() {
    let game = game(
        "target = 'aim'\nupkeep = 25\n[[sections]]\nfire_delay = 0\nlaunch.projectile = 'ray'",
        &[[0.0, 5.0]],
    );
    let game = game.with("characters/hero", &CASTER.replace("'skill_1'", "'hold skill_1'"));
    game.write(
        "data/projectiles/ray.toml",
        "carried = true\nhits = 'nobody'\nrepetition = 'periodic'\ndamage_cooldown = 0.5\napply_on = ['every_tick']
        beam = { length = 9, radius = 0.1 }\ndamage.amount = 1",
    );
    let mut lab = game.start();
    lab.hold("skill_1").run(70).hold("").run(30);
    assert_eq!((lab.ticks_of("hit"), lab.sim.projectile_count()), (vec![0, 30, 60], 0));
    lab.hold("skill_1").run(60);
    assert_eq!((refusals(&lab)[0], lab.sim.projectile_count()), (("local", Refusal::NoMana), 0));
}

#[test]
fn a_companion_casts_from_its_own_place_at_its_owners_cost() {
    let game = game(
        "target = 'self'\n[[sections]]\ndamage_delay = 0\ncompanion = { fx = 'pet.fx', life = 2.5, offset = [3, 1, 0], casts = ['dart'] }",
        &[[0.0, 8.0]],
    );
    game.write("data/fx/pet.fx", "FxInfo\nEnd\n");
    game.write(
        "data/skills/dart.toml",
        "mana = 5\n[[sections]]\nby_companion = true\nlaunch.projectile = 'dart'",
    );
    game.write("data/projectiles/dart.toml", "radius = 0.3\nstraight.speed = 30");
    let mut lab = game.start();
    lab.tap("skill_1").run_to(85);
    let mut start = Vec3::NAN;
    lab.sim.for_each_projectile(|entry| start = entry.positions[0]);
    assert!(start.distance(Vec3::new(3.0, 1.0, 0.0)) < 0.05, "{start}");
    lab.run(300);
    let dealt = messages(&lab)
        .filter(|entry| matches!(entry.1, Message::HitDealt(entry) if entry.caster == 0));
    assert_eq!(
        (dealt.count(), mana(&lab), lab.with_fighter(0, |hero| hero.caster.companion.is_some())),
        (2, 40.0, false)
    );
}

#[test]
fn a_delayed_hit_lands_as_its_script_arrives() {
    let game = game(
        &format!("{HURTS}fire_delay = 0\ndelayed_hit = true\ncomposer.fly_fx = 'seeker.fx'"),
        &[[0.0, 10.0]],
    );
    game.write("data/fx/seeker.fx", "FxInfo\nCondition\nEvent\nEName Prime\nMagnet Target\nBhvrOverride\nTrackRate 0.8\nEnd\nEnd\nEnd\nEnd\n");
    assert_eq!(game.start().tap("skill_1").run(60).ticks_of("hit"), [26]);
}

#[test]
fn a_weapons_shot_is_a_projectile_or_a_scheduled_attack_with_the_weapons_damage() {
    let fire = "spread.degrees = 0\naim.range = 20\nmoves.short = { input = 'primary', timeline = [{ at = 1, shoot = { mult = 2 } }] }\n";
    for (projectile, tick) in [("'bolt'", 10), ("{ damage_delay = 0.5 }", 30)] {
        let game = Game::new(&format!("{fire}projectile = {projectile}")).with_foes(&[[0.0, 10.0]]);
        game.write("data/projectiles/bolt.toml", "straight.speed = 60");
        let mut lab = game.start();
        assert_eq!(lab.tap("primary").run(60).hits(), [(tick, 1, 50)]);
        assert_eq!(lab.ticks_of("hit_dealt"), [tick]);
    }
}

#[test]
fn bolts_converge_on_the_reticle_and_a_pad_draws_it_to_a_foe() {
    let shoots = |foe: [f32; 2], pitch: f32, assist: bool| {
        let weapon = "projectile = 'bolt'\nsights = true\nspread.degrees = 0\nmoves.short.timeline = [{ at = 1, shoot = true }]";
        let zones = "zones.head = { scale = 2, volumes = [{ from = 'head', radius = 0.12 }] }\nbody.radius = 0.4";
        let game = Game::new(weapon).with("characters/foe", zones).with_foes(&[foe]);
        game.write("data/projectiles/bolt.toml", "radius = 0.01\nstraight.speed = 60");
        let mut lab = game.start();
        (lab.intent.view, lab.intent.assist) = (ViewAngles::new(0.0, pitch), assist);
        lab.request_move("short").run(40).hits().first().map(|hit| hit.2)
    };
    // The camera looks along x = -0.8, from a height of 1.68, and the muzzle is at (0, 1, 0).
    for distance in [3.0_f32, 20.0] {
        assert_eq!(shoots([-0.8, distance], math::atan2(-0.08, distance), false), Some(50));
        assert_eq!(shoots([-0.8, distance], math::atan2(-0.68, distance), false), Some(25));
    }
    assert_eq!([false, true].map(|assist| shoots([-1.7, 12.0], 0.0, assist)), [None, Some(25)]);
}

#[test]
fn mistakes_in_skills_and_projectiles_are_named() {
    let cases = [
        ("skills/spell", "sections = []", "from 1 to 255"),
        ("skills/spell", "[[sections]]\nmove = 'thorw'", "did you mean `throw`"),
        ("skills/spell", "[[sections]]\ncomposer.kick = [1, 0, 0]", "needs the `path` `homing`"),
        ("skills/spell", "[[sections]]\ncomposer.fly_start = 'tip'", "needs a hook `tip`"),
        ("skills/spell", "[[sections]]\ndelayed_hit = true", "named `Prime`"),
        (
            "skills/spell",
            "[[sections]]\nlaunch.projectile = 'none'\ndamage.amount = 1",
            "remove `damage`",
        ),
        ("skills/spell", "upkeep = 1\n[[sections]]", "`hold` input"),
        ("skills/spell", "target = 'ground'\n[[sections]]\ndamage.amount = 1", "needs an `area`"),
        ("skills/spell", "[[sections]]\ndamage_delay = 1\ncomposer.speed = 1", "keep one"),
        ("skills/spell", "[[sections]]\ncomposer.hit.offset = [0, 1, 0]", "need a `hook`"),
        ("skills/spell", "[[sections]]\nmove = 'spell'", "cannot cast a `skill`"),
        ("projectiles/odd", "straight.speed = 1\ntracking.speed = 1", "only one mover"),
        ("projectiles/odd", "ballistic.gravity = 1", "either `pitch` or `speed`"),
        ("projectiles/odd", "health = 0", "a whole number, 1 or more"),
        ("projectiles/odd", "beam.radius = 1", "needs a `length`"),
        ("projectiles/odd", "remove_on = []", "may last for ever"),
    ];
    for (file, text, expected) in cases {
        let game = game(HURTS, &[]);
        game.write(&format!("data/{file}.toml"), text);
        let problems = game.try_load(Default::default()).problems;
        assert!(
            problems
                .iter()
                .any(|entry| entry.message.contains(expected) && entry.location.is_some()),
            "{text}: {problems:?}"
        );
    }
}

#[test]
fn a_move_that_follows_another_casts_its_skill() {
    let hero = CASTER.replace("moves.short = {}", "moves.short.then = 'spell'");
    assert_eq!(
        game(HURTS, &[[0.0, 5.0]])
            .with("characters/hero", &hero)
            .start()
            .request_move("short")
            .run(150)
            .victims(),
        [1]
    );
}

#[test]
fn a_volley_shares_its_damage_over_time() {
    let spell = "[[sections]]\ndamage = { amount = 30, over_time = { total = 12, parts = 1 } }\ncomposer.count = 3";
    assert_eq!(cast(spell, &[[0.0, 5.0]]).run(150).hits().iter().map(|hit| hit.2).sum::<i32>(), 42);
}

#[test]
fn a_blast_outlives_its_caster_but_does_not_follow_a_target_behind_a_wall() {
    let victims = |happens: fn(&mut Lab)| {
        let game = game(
            "cast_time = 0.5\n[[sections]]\non_impact = [{ projectile = 'blast' }]",
            &[[0.0, 5.0]],
        );
        game.write(
            "data/projectiles/blast.toml",
            "life = 0\nhits = 'nobody'\napply_on = ['life_expired']\nradial.radius = 1",
        );
        let mut lab = game.start();
        happens(lab.force_move(1, "spell"));
        lab.run(150).victims()
    };
    assert_eq!(victims(|lab| lab.run(60).despawn(1)), [0]);
    assert!(victims(|lab| _ = lab.place(0, [0.0, 0.0, -12.0])).is_empty());
}

#[test]
fn scheduled_shots_are_capped() {
    let mut lab = cast(&"[[sections]]\ncomposer.count = 255\n".repeat(200), &[[0.0, 5.0]]);
    assert!(
        lab.run(1).sim.scheduled_shots().len() < 21_000 && lab.ticks_of("limit_reached") == [99]
    );
}
