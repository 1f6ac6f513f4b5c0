//! Statuses, and the stats that they change.

use super::{CUT, game};
use crate::sim::tests::levels::damage_of;

#[test]
fn each_way_of_stacking_keeps_its_own_time() {
    // It is added on ticks 1 and 31, and lasts 60.
    for (stacking, expected) in [
        ("refresh", [2, 2, 0, 0]),
        ("extend", [2, 2, 2, 0]),
        ("keep", [2, 0, 0, 0]),
        ("decay", [2, 2, 1, 1]),
        ("separate", [2, 1, 0, 0]),
    ] {
        let status = format!("duration = 1\nstacks = 3\nstacking = '{stacking}'");
        let mut lab = game(&[("statuses/s", &status)]).start();
        lab.add_status(0, "s").run_to(30).add_status(0, "s");
        assert_eq!(
            [60, 61, 91, 121].map(|tick| lab.run_to(tick).stacks(0, "s")),
            expected,
            "{stacking}"
        );
    }
}

#[test]
fn bleeding_builds_up_and_bursts() {
    let status = "duration = 6\nstacks = 3\n[[rules]]\non = 'full'\ndamage = { percent = 15, pain = 'force' }\nremove_status = 'bleeding'";
    let stick = format!("damage.status = 'bleeding'\n{CUT}");
    let mut lab = game(&[("statuses/bleeding", status), ("weapons/stick", &stick)]).start();
    assert_eq!(lab.cut().cut().stacks(1, "bleeding"), 2);
    assert_eq!((lab.cut().amounts(), lab.stacks(1, "bleeding")), (vec![25, 25, 25, 150], 0));
    assert_eq!(lab.ticks_of("high_pain"), [lab.hits()[2].0]);
}

#[test]
fn modifiers_add_and_then_multiply_by_damage_type() {
    let stick = format!("damage.type = 'holy'\n{CUT}");
    let mut lab = game(&[
        ("rules/a", "damage_types = ['holy']\nstats.faith = 2"),
        ("weapons/stick", &stick),
        ("characters/foe", "resist.holy = 0.2\nstats.holy_taken = 2"),
        (
            "statuses/a",
            "stacks = 2\nmodifiers.damage_dealt = { add = 0.5 }\nmodifiers.fire_dealt.multiply = 9",
        ),
        ("statuses/b", "modifiers.faith.add = 1\nmodifiers.holy_dealt.multiply = 'faith / 2'"),
    ])
    .start();
    lab.cut().add_status(0, "a").add_status(0, "a").cut().add_status(0, "b").run(1).cut();
    assert_eq!(lab.amounts(), [40, 80, 120]);
}

#[test]
fn action_speed_shortens_a_move() {
    let mut lab = game(&[("statuses/haste", "modifiers.action_speed.multiply = 2")]).start();
    lab.cut().add_status(0, "haste").cut();
    let lengths = lab
        .ticks_of("move_ended")
        .into_iter()
        .zip(lab.starts(0))
        .map(|(end, (start, _))| end - start);
    assert_eq!(lengths.collect::<Vec<_>>(), [31, 16]);
}

#[test]
fn a_timer_outlasts_a_flinch_and_its_last_tick_is_not_lost() {
    let status = "duration = 1.5\nover_time.amount = 4\n[[rules]]\nevery = 0.5\nadd.ticks = 'stacks(\"s\")'\n[[rules]]\non = 'status_expired'\nadd.ticks = 10";
    let mut lab = game(&[("statuses/s", status), ("rules/a", "counters.ticks = 0")]).start();
    lab.add_status(1, "s").run(10).cut().run(100);
    assert_eq!((lab.count(0, "ticks"), lab.count(1, "health")), (13.0, 963.0));
}

#[test]
fn a_status_grants_and_forbids_moves_and_lends_a_weapon() {
    let hero = "weapons = ['stick', 'claws']\nmoves.roar = { clip = 'short', input = 'secondary' }";
    let mut lab = game(&[
        ("characters/hero", hero),
        ("weapons/claws", &format!("damage.amount = 70\n{CUT}")),
        ("statuses/beast", "duration = 3\ngrants = 'roar'\nweapon = 'claws'"),
        ("statuses/stunned", "duration = 1\nforbids = 'any'"),
    ])
    .start();
    lab.tap("secondary")
        .run(50)
        .cut()
        .add_status(0, "beast")
        .tap("secondary")
        .run(50)
        .cut()
        .run(100);
    lab.cut().tap("secondary").run(50);
    assert_eq!(
        (lab.moves(0), lab.amounts()),
        (vec!["cut", "roar", "cut", "cut"], vec![25, 70, 25])
    );
    assert_eq!(lab.tap("primary").add_status(0, "stunned").current_move(0), "");
    assert_eq!(lab.cut().moves(0).len(), 5);
}

#[test]
fn immunity_and_removal_go_by_name_or_tag() {
    let mut lab = game(&[
        ("statuses/poisoned", "tags = ['ailment']"),
        (
            "statuses/warded",
            "immune = 'ailment'\n[[rules]]\non = 'status_added'\nremove_status = 'ailment'",
        ),
        ("characters/foe", "immune = 'poisoned'"),
    ])
    .start();
    lab.add_status(0, "poisoned").add_status(1, "poisoned");
    assert_eq!([0, 1].map(|fighter| lab.stacks(fighter, "poisoned")), [1, 0]);
    assert_eq!(lab.add_status(0, "warded").add_status(0, "poisoned").stacks(0, "poisoned"), 0);
}

#[test]
fn an_invulnerable_status_evades_and_death_ends_timed_statuses() {
    let mut lab = game(&[
        ("statuses/ghost", "duration = 1\ninvulnerable = true"),
        ("statuses/s", "duration = 9"),
    ])
    .start();
    lab.add_status(1, "ghost").add_status(1, "s").cut();
    assert_eq!((lab.hits().len(), lab.ticks_of("evaded").len()), (0, 1));
    assert_eq!(lab.run(30).queue_hit(1, damage_of(1e4)).run(2).stacks(1, "s"), 0);
}

#[test]
fn a_fighter_with_poise_only_staggers() {
    let foe = "pain.flinches = false\nzones.body.high_pain_threshold = 60\nmoves.pain.clip = 'short'\nmoves.high_pain.clip = 'short'";
    let mut lab = game(&[("characters/foe", foe)]).start();
    lab.cut().cut().cut();
    assert_eq!((lab.moves(1), lab.ticks_of("zone_broken").len()), (vec!["high_pain"], 1));
}

#[test]
fn edits_reach_a_running_fight() {
    let files = |scale, statuses| {
        let status = format!("modifiers.damage_dealt.multiply = {scale}");
        let hero = format!(
            "statuses = {statuses}\ncounters.rage = {{ start = 0, max = {scale} }}\nrules = [{{ on = 'hit_dealt', add.rage = {scale} }}]"
        );
        game(&[("statuses/s", &status), ("statuses/t", "stacks = 1"), ("characters/hero", &hero)])
    };
    let mut lab = files(2, "['s']").start();
    lab.cut().reload(&files(3, "['s', 't']")).cut();
    assert_eq!((lab.amounts(), lab.count(0, "rage"), lab.stacks(0, "t")), (vec![50, 75], 3.0, 1));
    assert_eq!(lab.reload(&game(&[])).cut().amounts()[2], 25);
}

#[test]
fn a_status_replaces_a_move_with_another_and_its_cost() {
    let hero = "[moves.hew]\nclip = 'still'\ncost = 60";
    let game = game(&[("characters/hero", hero), ("statuses/laden", "replaces = { cut = 'hew' }")]);
    let mut lab = game.start();
    lab.cut().add_status(0, "laden").tap("primary").run(61).cut();
    assert_eq!(lab.moves(0), ["cut", "hew"]);
}

#[test]
fn a_stat_or_a_rule_changes_how_long_a_status_lasts() {
    let game = game(&[
        (
            "statuses/stunned",
            "duration = 2\nrules = [{ on = 'status_added', add_status = 'wary' }]",
        ),
        ("statuses/wary", "stacks = 3\nmodifiers.stunned_duration.multiply = 0.5"),
        ("rules/cure", "rules = [{ after = 3.5, for = 'player', set_time_left.stunned = 1 }]"),
    ]);
    let mut lab = game.start();
    for tick in [0, 130, 200] {
        lab.run_to(tick).add_status(0, "stunned");
    }
    assert_eq!(lab.run(100).ticks_of("status_expired"), [120, 190, 269]);
}

#[test]
fn a_rule_shortens_one_cooldown_and_leaves_the_rest() {
    let hero = "moves.dash = { clip = 'short', cooldown = 5 }\nmoves.roar = { clip = 'short', cooldown = 5 }
        rules = [{ on = 'hit_dealt', set_cooldown.dash = \"cooldown_left('dash') - 2\" }]";
    let mut lab = game(&[("characters/hero", hero)]).start();
    lab.request_move("dash").run(40).request_move("roar").run(40).cut();
    let left = ["dash", "roar"].map(|name| lab.with_fighter(0, |it| it.cooldown_of(lab.id(name))));
    assert_eq!(left[1] - left[0], 40 + 120);
}

#[test]
fn a_cooldown_that_is_changed_during_its_move_stays_changed() {
    for (action, ticks) in
        [("set_cooldown.dash = \"cooldown_left('dash') - 2\"", 180), ("reset_cooldowns = true", 0)]
    {
        let hero = format!(
            "moves.dash = {{ clip = 'short', cooldown = 5 }}\nrules = [{{ on = 'move_started', {action} }}]"
        );
        let mut lab = game(&[("characters/hero", &hero)]).start();
        let ended = lab.request_move("dash").run(60).ticks_of("move_ended")[0];
        let left = lab.with_fighter(0, |hero| hero.cooldown_of(lab.id("dash")));
        assert!(left.abs_diff(u32::saturating_sub(ticks, 60 - ended)) <= 1, "{action}: {left}");
    }
}

#[test]
fn forbidding_a_fighters_only_weapon_stops_its_attacks() {
    let mut lab = game(&[("statuses/disarmed", "duration = 1\nforbids = 'stick'")]).start();
    assert_eq!(lab.add_status(0, "disarmed").tap("primary").run(70).moves(0), [""; 0]);
    assert_eq!(lab.cut().moves(0), ["cut"]);
}

#[test]
fn stats_add_life_steal_and_critical_damage() {
    let hero = "stats = { life_steal = 0.2, crit_chance = 1, crit_damage = 2 }";
    let mut lab = game(&[("characters/hero", hero)]).start();
    lab.add(0, "health", -500.0).cut();
    assert_eq!((lab.amounts(), lab.count(0, "health")), (vec![100], 520.0));
}
