//! Which rules hear of which events, in what order, and what their actions do.

use super::{CUT, game};
use crate::sim::tests::lab::assert_near;
use crate::sim::tests::levels::damage_of;
use crate::sim::{Outcome, Verdict};

#[test]
fn a_backstab_multiplies_a_hit_and_the_debugger_can_say_why_not() {
    let hero =
        "[[rules]]\non = 'before_hit_dealt'\nif = 'hit.from_behind && !other.alert'\nmultiply = 3";
    let mut lab = game(&[("characters/hero", hero)]).start();
    let rule = lab.with_fighter(0, |hero| hero.character.rules.rules[0].limits.id);
    lab.sim.watch_rule(Some(rule));
    lab.tap("primary");
    while lab.hits().is_empty() {
        lab.run(1);
    }
    let verdict = &lab.sim.report().rules.firings[0].verdict;
    assert_eq!(*verdict, Verdict::ConditionFalse(vec!["hit.from_behind = false".into()]));

    let level = "fighters = [{ character = 'foe', position = [0, 0, 1] }]";
    assert_eq!(
        game(&[("characters/hero", hero), ("levels/room", level)]).start().cut().amounts(),
        [75]
    );
}

#[test]
fn each_hit_of_a_tick_sees_what_the_last_one_did() {
    let hero = "counters.shield = 30\ncounters.lives = 1
        [[rules]]\non = 'before_hit_taken'\nrun = 'let taken = min(shield, hit.amount); self.shield -= taken; bonus(-taken)'
        [[rules]]\non = 'before_hit_taken'\nif = 'hit.lethal'\ncost.lives = 1\ncancel = true";
    let mut lab = game(&[("characters/hero", hero)]).start();
    [20.0, 20.0, 2000.0, 5.0]
        .into_iter()
        .for_each(|amount| _ = lab.queue_hit(0, damage_of(amount)));
    assert_eq!(
        (lab.run(1).amounts(), lab.count(0, "lives")),
        (vec![0, 10, 5], 0.0),
        "{:?}",
        lab.failures()
    );
}

#[test]
fn rules_from_every_place_add_up_in_a_stated_order() {
    let rule =
        |digit| format!("rules = [{{ on = 'hit_dealt', set.order = 'order * 10 + {digit}' }}]\n");
    let stick = format!("{}{CUT}{}", rule(2), rule(1));
    let mut lab = game(&[
        ("weapons/stick", &stick),
        ("characters/hero", &format!("statuses = 's'\nitems.charm = 1\n{}", rule(3))),
        ("statuses/s", &rule(4)),
        ("items/charm", &rule(5)),
        ("levels/room", &rule(6)),
        ("rules/a", &format!("counters.order = 0\n{}", rule(7))),
    ])
    .start();
    assert_eq!(lab.cut().count(0, "order"), 1_234_567.0);
}

#[test]
fn a_kill_is_credited_through_a_burn_but_a_burn_is_not_a_hit_dealt() {
    let hero = "counters.souls = 0\nrules = [{ on = 'kill', add.souls = 'other.souls' }, { on = 'hit_dealt', target = 'other', add_status = 'burning' }]";
    let files = [
        ("characters/hero", hero),
        ("characters/foe", "health = 45\ncounters.souls = 70"),
        ("statuses/burning", "duration = 1\nover_time = { amount = 5, type = 'fire' }"),
    ];
    let mut lab = game(&files).start();
    assert_eq!(lab.cut().run(200).amounts(), [25, 5, 5]);
    assert_eq!(lab.add_status(1, "burning").run(1).count(0, "souls"), 0.0);
    let mut lab =
        game(&[files[0], ("characters/foe", "health = 30\ncounters.souls = 70"), files[2]]).start();
    assert_eq!(lab.cut().run(30).count(0, "souls"), 70.0);
}

#[test]
fn a_chain_is_cut_with_a_message_that_names_its_rules() {
    let rules = "counters.n = 0\n[[rules]]\nname = 'ping'\non = ['level_started']\nsignal = 'a'
        [[rules]]\nname = 'there'\non = 'signal'\nof = 'a'\nsignal = 'b'\nadd.n = 1\n[[rules]]\non = 'signal'\nof = 'b'\nsignal = 'a'";
    let mut lab = game(&[("rules/a", rules)]).start();
    let failures = lab.run(5).failures();
    assert!(
        failures.len() == 1
            && failures[0].contains("there")
            && failures[0].contains("data/rules/a.toml:12"),
        "{failures:?}"
    );
    assert_eq!(lab.count(0, "n"), 4.0);
}

#[test]
fn rules_that_multiply_without_end_cost_a_bounded_amount() {
    let signals = format!("[{}]", ["'a'"; 30].join(", "));
    let rules = format!(
        "[[rules]]\non = ['signal']\nsignal = {signals}\n[[rules]]\nafter = 0\nsignal = 'a'"
    );
    let mut lab = game(&[("rules/a", &rules)]).start();
    assert!(lab.run(3).failures()[0].contains("things in one tick"));
    assert!(lab.log.len() < 110_000);
}

#[test]
fn timers_delays_cooldowns_and_once() {
    let rules = "counters = { a = 0, b = 0, c = 0, d = 0, e = 0 }
        rules = [{ every = 0.5, add.a = 1 }, { after = 1, add.b = 1 }, { every = 0.1, cooldown = 1, add.c = 1 },
          { every = 0.1, once = true, delay = 1, add.d = 1 }, { every = 1, for = ['foe', 'player'], add.e = 1 }]";
    let mut lab = game(&[("rules/a", rules)]).start();
    let counts = |lab: &super::Lab| ["a", "b", "c", "d", "e"].map(|name| lab.count(0, name));
    assert_eq!(counts(lab.run(59)), [1.0, 0.0, 1.0, 0.0, 0.0]);
    assert_eq!(counts(lab.run(121)), [6.0, 1.0, 3.0, 1.0, 6.0]);
}

#[test]
fn a_watched_condition_runs_as_it_becomes_true_and_its_else_as_it_stops() {
    let hero = "counters = { n = 0, runs = 0 }\nrules = [{ if = 'n > 0', add_status = 's', add.runs = 1, else.remove_status = 's' }]";
    let mut lab = game(&[("characters/hero", hero), ("statuses/s", "stacks = 9")]).start();
    assert_eq!(lab.add(0, "n", 1.0).run(9).stacks(0, "s"), 1);
    assert_eq!(lab.add(0, "n", -1.0).run(9).stacks(0, "s"), 0);
    assert_eq!(lab.add(0, "n", 1.0).run(9).count(0, "runs"), 2.0);
}

#[test]
fn a_move_counts_only_where_it_is_made() {
    let level = "areas.altar = { position = [9, 0, 0] }\ncounters.visits = 0
        [[steps]]\nwhen = { on = 'move_started', of = 'cut' }\nif = 'in_area(\"altar\")'\nend = 'won'
        [[rules]]\non = ['area_entered', 'area_left']\nadd.visits = 1";
    let mut lab = game(&[("levels/room", level)]).start();
    assert_eq!(lab.cut().place(0, [9.0, 0.0, 0.0]).run(30).sim.outcome(), Outcome::Running);
    assert_eq!(lab.cut().sim.outcome(), Outcome::Won);
    assert_eq!(lab.place(0, [0.0; 3]).run(2).count(0, "visits"), 2.0);
}

#[test]
fn a_teleport_and_a_summons_stop_short_of_a_wall() {
    let hero = "moves.blink = { clip = 'short', input = 'secondary', timeline = [
        { at = 2, teleport.position = [0, 0, -15] }, { at = 6, spawn = { character = 'foe', count = 3, position = [0, 0, -8] } }] }";
    let mut lab = game(&[("characters/hero", hero)]).start();
    lab.tap("secondary").run(30);
    assert_near(lab.position(0), [0.0, 0.0, -9.0], 1.0);
    let fighters = lab.sim.fighters();
    let allies: Vec<_> = fighters.iter().skip(2).collect();
    let hero = fighters.get(lab.id_of(0)).unwrap();
    assert!(
        allies.len() == 3
            && allies
                .iter()
                .all(|ally| ally.body.now.position.z > -10.0 && !ally.is_hostile_to(&hero))
    );
}

#[test]
fn a_projectile_has_rules_of_its_own() {
    let dart = "straight.speed = 30\ndamage = { amount = 10, crit_chance = 0 }\nrules = [{ on = 'hit_dealt', target = 'other', add_status = 's' }, { on = 'before_hit_dealt', bonus = 2 }]";
    let hero = "rules = [{ after = 0.1, launch = 'dart' }]";
    let level = "fighters = [{ character = 'foe', position = [5, 0, 5] }]";
    let mut lab = game(&[
        ("projectiles/dart", dart),
        ("characters/hero", hero),
        ("statuses/s", "stacks = 1"),
        ("levels/room", level),
    ])
    .start();
    assert_eq!((lab.run(60).amounts(), lab.stacks(1, "s")), (vec![12], 1));
}

#[test]
fn knockback_into_a_wall_is_reported_once() {
    let foe = "rules = [{ on = 'wall_struck', damage = 9 }, { on = 'signal', knock_back = 20 }]";
    let level =
        "fighters = [{ character = 'foe', position = [0, 0, -9] }]\n[[steps]]\nsignal = 'gust'";
    assert_eq!(
        game(&[("characters/foe", foe), ("levels/room", level)]).start().run(90).amounts(),
        [9]
    );
}

#[test]
fn a_game_with_no_rules_has_no_interpreter_and_listens_to_nothing() {
    let content = game(&[]).load();
    assert!(content.rulebook.interpreter.is_none() && content.rulebook.needs.triggers.is_empty());
}

#[test]
fn a_shrine_brings_back_the_fighters_but_not_the_boss() {
    let level = "fighters = [{ character = 'foe', count = 2, position = [9, 0, 9] }, { character = 'king', position = [-9, 0, 9] }]
        endless = true\nthings.shrine.respawn = 'fighter'";
    let mut lab = game(&[("levels/room", level), ("characters/king", "role = 'boss'")]).start();
    lab.queue_hit(1, damage_of(1e4))
        .queue_hit(2, damage_of(9.0))
        .queue_hit(3, damage_of(1e4))
        .run(9)
        .tap("interact")
        .run(1);
    let health: Vec<i32> =
        lab.sim.fighters().iter().map(|fighter| fighter.vitals.health.max(0)).collect();
    assert_eq!(health, [1000, 0, 1000, 1000]);
}

#[test]
fn a_taunt_turns_foes_that_had_noticed_nobody() {
    let hero = "rules = [{ after = 1, target = 'foes_within(30)', hunt = 'self' }]";
    let level = "fighters = [{ character = 'foe', position = [0, 0, 15] }]";
    let mut lab = game(&[
        ("characters/hero", hero),
        ("characters/foe", "ai.leash = 99"),
        ("levels/room", level),
    ])
    .start();
    assert_eq!(lab.run(59).position(1).z, 15.0);
    assert!(lab.run(200).position(1).z < 5.0);
}

#[test]
fn a_landing_tells_its_speed() {
    let hero = "rules = [{ after = 0, leap = 11 }, { on = 'land', damage = 'event.amount' }]";
    let amounts = game(&[("characters/hero", hero)]).start().run(90).amounts();
    // Damage drops the fraction of a speed that is within one tick's gravity of 11.
    assert!(matches!(amounts[..], [10 | 11]), "{amounts:?}");
}

#[test]
fn rules_before_a_hit_know_whether_it_is_critical() {
    let hero = "counters.shield = 1000\ncounters.criticals = 0
        rules = [{ on = 'before_hit_taken', absorb = 'shield', do = [{ if = 'hit.critical', add.criticals = 1 }] }]";
    let mut lab = game(&[("characters/hero", hero)]).start();
    let mut damage = damage_of(10.0);
    (damage.crit_chance, damage.crit_mult) = (0.5, 2.0);
    (0..40).for_each(|_| _ = lab.queue_hit(0, damage));
    assert_eq!(lab.run(1).amounts(), [0; 40]);
    let criticals = lab.count(0, "criticals");
    assert!((8.0..32.0).contains(&criticals), "{criticals}");
    assert_eq!(lab.count(0, "shield"), 600.0 - 10.0 * criticals);

    let left = lab.count(0, "shield");
    assert_eq!(lab.queue_hit(0, damage_of(left + 7.0)).run(1).amounts().last(), Some(&7));
    assert_eq!(lab.count(0, "shield"), 0.0);
}

#[test]
fn a_step_that_waits_for_a_fighters_health_runs_once_it_is_despawned() {
    let level =
        "counters.done = 0\nsteps = [{ when.health = { of = 'foe', below = 0.5 }, add.done = 1 }]";
    let foe = "rules = [{ after = 0.1, despawn = true }]";
    let mut lab = game(&[("levels/room", level), ("characters/foe", foe)]).start();
    assert_eq!(lab.run(20).count(0, "done"), 1.0);
}

#[test]
fn both_sides_of_one_hit_hear_of_it_in_a_quiet_crowd() {
    let level = "counters.n = 0\nfighters = [
        { character = 'foe', position = [0, 0, 1] },
        { character = 'extra', position = [0, 0, 20], count = 80, area = [30, 9] },
    ]";
    let mut lab = game(&[
        ("levels/room", level),
        ("characters/hero", "rules = [{ on = 'hit_dealt', add.n = 1, signal = 'a' }]"),
        ("characters/foe", "rules = [{ on = 'hit_taken', add.n = 100 }]"),
        ("characters/extra", "rules = [{ on = 'signal', add.n = 1000 }]"),
    ])
    .start();
    assert_eq!(lab.cut().count(0, "n"), 80_101.0);
}

#[test]
fn no_rule_hears_of_a_hit_that_is_cancelled_or_whose_victim_is_invulnerable() {
    let count = "counters.heard = 0\n[[rules]]\non = 'before_hit_taken'\nadd.heard = 1";
    let hurt = "[[rules]]\nafter = 0.1\ndamage = 5";
    for (protection, heard) in [
        ("", 1.0),
        ("status.invulnerable = true", 0.0),
        ("[[rules]]\non = 'before_hit_taken'\ncancel = true", 0.0),
    ] {
        let hero = format!("{protection}\n{hurt}");
        let mut lab = game(&[("characters/hero", &hero), ("rules/count", count)]).start();
        assert_eq!((lab.run(20).count(0, "heard"), lab.hits().len() as f32), (heard, heard));
    }
}

#[test]
fn a_hit_on_an_empty_shield_starts_its_delay_again() {
    let hero = "counters.shield = { max = 5, rate = 60, delay = 1 }\nrules = [{ on = 'before_hit_taken', absorb = 'shield' }]";
    let mut lab = game(&[("characters/hero", hero)]).start();
    lab.queue_hit(0, damage_of(9.0)).run(40).queue_hit(0, damage_of(9.0)).run(40);
    assert_eq!((lab.amounts(), lab.count(0, "shield")), (vec![4, 9], 0.0));
}

#[test]
fn by_names_who_deals_an_action() {
    let foe = "[[rules]]\non = 'hit_taken'\nif = \"hit.direct && move == '' && style_rank == 0\"\nby = 'other'\ndamage = 5000";
    let hero = "counters.kills = 0\nrules = [{ on = 'kill', add.kills = 1 }]";
    let mut lab = game(&[("characters/hero", hero), ("characters/foe", foe)]).start();
    let killer = lab.cut().log.iter().rev().find_map(|(_, event)| event.attacker());
    assert_eq!((killer.map(|id| id.serial), lab.count(0, "kills")), (Some(0), 1.0));
}

#[test]
fn before_death_is_heard_once_every_other_rule_has_changed_the_hit() {
    let hero = "health = 30\nrules = [{ on = 'before_death', once = true, cancel = true }]";
    let double = "counters.lost = 0\nrules = [{ on = 'before_hit_taken', multiply = 2 }, { on = 'hit', add.lost = 'hit.lost' }]";
    let mut lab = game(&[("characters/hero", hero), ("rules/double", double)]).start();
    for amount in [5.0, 12.0, 12.0] {
        lab.queue_hit(0, damage_of(amount)).run(2);
    }
    assert_eq!((lab.amounts(), lab.count(0, "lost")), (vec![10, 24], 30.0));
}

#[test]
fn a_status_knows_who_added_it_when_its_fighter_dies() {
    let plague = "duration = 9\nrules = [{ on = 'death', target = \"source_of('plague')\", add.stamina = -70 }]";
    let weapon = format!("damage.status = 'plague'\n{CUT}");
    let mut lab = game(&[("statuses/plague", plague), ("weapons/stick", &weapon)]).start();
    let stamina = lab.cut().count(0, "stamina");
    assert_eq!(lab.queue_hit(1, damage_of(5000.0)).run(1).count(0, "stamina"), stamina - 70.0);
}

#[test]
fn a_level_is_cleared_when_its_last_foe_dies_and_a_pickup_waits_to_be_ready() {
    let mut lab = game(&[
        (
            "rules/reward",
            "rules = [{ on = 'cleared', drop = { pickup = 'coin', position = 'ahead(2)' } }]",
        ),
        ("characters/hero", "stats.pickup_radius = 2"),
        ("pickups/coin", "fx = 'glow.fx'\nready_after = 0.5\nsignal = 'paid'"),
    ])
    .start();
    lab.run(10).queue_hit(1, damage_of(5000.0)).run(60);
    assert_eq!((lab.ticks_of("cleared"), lab.ticks_of("pickup")), (vec![10], vec![39]));
}
