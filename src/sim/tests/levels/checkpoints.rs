//! A checkpoint restores the world as it was, and still leads to a win after the level is patched.

use super::{damage_of, health, level, with_level, with_pickup};
use crate::sim::tests::lab::{Game, Lab, assert_near};
use crate::sim::{Outcome, SavePoint, Sim};

const CHECKPOINT: &str = "name = 'camp'\ncheckpoint = { position = [0, 0, 8] }\n";
const NEVER: &str = "[[steps]]\nwhen.after = 999\nend = 'won'\n";

/// Through the text of a save, and a fresh load of the game.
fn resume(saved: &SavePoint, game: &Game) -> Lab {
    let saved: SavePoint = toml::from_str(&toml::to_string(saved).unwrap()).unwrap();
    let mut lab = game.start();
    let content = lab.sim.content.clone();
    lab.sim = Sim::new(content.clone(), saved.setup(&content).unwrap()).unwrap();
    lab
}

/// As `--checkpoint` starts, or with `triggered` as a save of format 1 does.
fn without_history(triggered: &[u32]) -> SavePoint {
    let (level, checkpoint) = ("room".into(), Some("camp".into()));
    SavePoint { level, checkpoint, triggered: triggered.into(), ..SavePoint::default() }
}

fn shut(lab: &Lab) -> Vec<&str> {
    let gates = lab.sim.level().movers.iter().zip(&lab.sim.progress().movers);
    gates.filter(|(_, gate_state)| gate_state.is_shut).map(|(gate, _)| gate.name.as_str()).collect()
}

/// The whole metres of X at which everyone but the player stands.
fn others(lab: &Lab) -> Vec<i32> {
    let fighters = lab.sim.fighters();
    fighters.iter().skip(1).map(|fighter| fighter.body.now.position.x.round() as i32).collect()
}

fn foes(places: &[i32]) -> String {
    let foe = |x| format!("{{ character = 'foe', position = [{x}, 0, -9] }}");
    format!("[{}]", places.iter().map(foe).collect::<Vec<_>>().join(", "))
}

#[test]
fn the_dead_stay_dead_and_the_living_keep_their_places_and_wounds() {
    let game = level(&format!(
        "fighters = {}\n[[steps]]\nspawn = [{{ character = 'foe', position = [12, 0, 0], faction = 'player' }}]
        [[steps]]\nwhen.after = 1\n{CHECKPOINT}{NEVER}",
        foes(&[3, 6, 9])
    ));
    let mut lab = game.start();
    lab.queue_hit(1, damage_of(1e4))
        .queue_hit(2, damage_of(250.0))
        .place(3, [-7.0, 0.0, 2.0])
        .run(70);
    lab.queue_hit(2, damage_of(1e4)).run(5);
    for again in [
        resume(&lab.sim.save_point(), &game),
        resume(&resume(&lab.sim.save_point(), &game).sim.save_point(), &game),
    ] {
        assert_eq!((others(&again), health(&again, 1)), (vec![6, -7, 12], 750));
        assert_near(again.position(0), [0.0, 0.0, 8.0], 0.0);
    }
}

#[test]
fn pickups_lie_where_they_lay_and_only_those_taken_count() {
    let game = level(&format!(
        "locked = 'stick'\n[[steps]]\npickups = [{{ pickup = 'key', position = [9, 0, 0] }}, {{ pickup = 'gem' }}]
        [[steps]]\nwhen.after = 0.5\n{CHECKPOINT}[[steps]]\nwhen.taken = 'gem'\n[[steps]]\nwhen.taken = 'key'\nend = 'won'"
    ));
    let game = with_pickup(with_pickup(game, "key", "unlock = 'stick'"), "gem", "");
    let mut again = resume(&game.start().run(40).sim.save_point(), &game);
    assert_eq!(again.run(9).with_fighter(0, |fighter| fighter.identity.locked.len()), 1);
    assert_eq!((again.sim.progress().steps_run, again.sim.outcome()), (3, Outcome::Running));
    assert_eq!(again.place(0, [9.0, 0.0, 0.0]).run(3).sim.outcome(), Outcome::Won);
}

#[test]
fn gates_are_as_they_were_in_whatever_order_steps_and_triggers_moved_them() {
    let game = level(&format!(
        "gates = {{ a.width = 1, b.width = 1, secret.width = 1 }}
        [[steps]]\nwhen.after = 0.5\nshut = 'a'\nopen = 'b'\n[[steps]]\nwhen.after = 1\n{CHECKPOINT}{NEVER}
        [[triggers]]\nopen = 'a'\n[[triggers]]\nwhen.after = 1\nshut = 'b'
        [[triggers]]\nuntil = 'camp'\nwhen.did = 'parry'\nopen = 'secret'"
    ));
    assert_eq!(shut(&resume(&game.start().run(99).sim.save_point(), &game)), ["a", "b", "secret"]);
}

#[test]
fn a_count_of_player_actions_goes_on_from_where_it_was() {
    let game = level(&format!(
        "fighters = [{{ character = 'foe', position = [0, 0, 1] }}, {{ character = 'foe', position = [9, 0, 9] }}]
        [[steps]]\nwhen.after = 1\n{CHECKPOINT}[[triggers]]\nwhen = {{ did = 'kill', times = 2 }}\nend = 'won'"
    ))
    .with("characters/foe", "health = 1");
    let mut again = resume(&game.start().request_move("cut").run(70).sim.save_point(), &game);
    again.place(1, [0.0, 0.0, 9.0]).request_move("cut").run(40);
    assert_eq!(again.sim.outcome(), Outcome::Won);
}

#[test]
fn with_no_history_the_steps_say_who_has_died() {
    let alive = |first: &str, rest: &str| {
        let text = format!(
            "gates.door = {{ position = [0, 0, 4], width = 80, open = true }}
            fighters = [{{ character = 'foe', position = [3, 0, 0], drops = 'key' }}, {{ character = 'foe', position = [6, 0, 12] }}]
            [[steps]]\n{first}\n[[steps]]\n{CHECKPOINT}{rest}\n[[steps]]\nwhen.foes = 0\nopen = 'door'\nend = 'won'"
        );
        others(&resume(&without_history(&[]), &with_pickup(level(&text), "key", "")))
    };
    assert_eq!(alive("", ""), [3, 6]);
    assert_eq!(
        alive("when.foes = 0", "spawn = [{ character = 'foe', position = [9, 0, 9] }]"),
        [9]
    );
    assert_eq!(alive("", "when.foes = 1"), [6]);
    assert_eq!(alive("when.taken = 'key'", ""), [6]);
    assert_eq!(alive("", "shut = 'door'"), [6], "one behind a shut gate could never be beaten");
}

#[test]
fn a_save_knows_triggers_gates_and_fighters_however_a_patch_orders_or_retunes_them() {
    let lever = |seconds: f32| {
        format!("[[triggers]]\nuntil = 'camp'\nwhen.after = {seconds}\nopen = 'door'\n")
    };
    let trap = "[[triggers]]\nwhen.did = 'parry'\nshut = 'door'\n";
    let secret = "[[triggers]]\nuntil = 'camp'\nwhen.did = 'block'\nopen = 'vault'\n";
    let version = |gates: &str, fighters: &[i32], steps: &str, triggers: &[&str]| {
        level(&format!(
            "gates = {{ {gates} }}\nfighters = {}\n{steps}[[steps]]\nwhen.after = 1\n{CHECKPOINT}{NEVER}{}",
            foes(fighters),
            triggers.concat()
        ))
    };
    let gates = "door.width = 1, vault.width = 1";
    let mut lab = version(gates, &[3, 6], "", &[&lever(0.1), secret]).start();
    let saved = lab.queue_hit(1, damage_of(1e4)).run(70).sim.save_point();

    let inserted = version(
        "vault.width = 1, door.width = 1",
        &[9, 6, 3],
        "[[steps]]\n",
        &[trap, secret, &lever(0.1)],
    );
    let again = resume(&saved, &inserted);
    assert_eq!((shut(&again), others(&again)), (vec!["vault"], vec![9, 6]));

    let again = resume(&saved, &version(gates, &[4, 7], "", &[secret, &lever(0.3)]));
    assert_eq!((shut(&again), others(&again)), (vec!["vault"], vec![7]));

    let new_lever = lever(0.2).replace("door", "wicket");
    let more_gates = format!("{gates}, wicket.width = 1");
    let extended = version(
        &more_gates,
        &[3, 6],
        "[[steps]]\nopen = 'vault'\n",
        &[&new_lever, &lever(0.1), secret],
    );
    assert_eq!(shut(&resume(&saved, &extended)), [""; 0]);
}

#[test]
fn a_save_of_format_1_is_won_although_its_triggers_have_been_renumbered() {
    for inserted in ["prompt = 'Find a flask'", "shut = 'door'", "end = 'lost'"] {
        let game = level(&format!(
            "gates.door.width = 1\n[[steps]]\n{CHECKPOINT}{NEVER}[[triggers]]\nwhen.health.below = 0.3\n{inserted}
            [[triggers]]\nuntil = 'camp'\nwhen.reach = {{}}\nopen = 'door'"
        ));
        assert_eq!(shut(&resume(&without_history(&[0]), &game)), [""; 0], "{inserted}");
    }
}

#[test]
fn a_key_that_a_patch_puts_behind_the_player_counts_as_taken() {
    let version = |first: &str, last: &str| {
        let text =
            format!("[[steps]]\n{first}\n[[steps]]\n{CHECKPOINT}[[steps]]\n{last}\nend = 'won'");
        with_pickup(level(&text), "key", "")
    };
    let saved = version("", "when.after = 9").start().run(5).sim.save_point();
    let patched =
        version("pickups = [{ pickup = 'key', position = [9, 0, 0] }]", "when.taken = 'key'");
    assert_eq!(resume(&saved, &patched).run(2).sim.outcome(), Outcome::Won);
}

#[test]
fn what_is_unlocked_stays_so_in_later_levels_and_their_saves() {
    let game = level(
        "locked = ['stick', 'club']\nnext = 'cellar'\n[[steps]]\nunlock = 'stick'\nend = 'won'",
    )
    .with("weapons/club", "")
    .with("characters/hero", "weapons = ['stick', 'club']");
    let game = with_level(game, "cellar", &format!("locked = ['stick', 'club']\n{NEVER}"));
    let locked = |lab: &Lab| {
        let locked = lab.with_fighter(0, |fighter| fighter.identity.locked.clone());
        locked.iter().map(|&id| lab.sim.content.name(id).to_owned()).collect::<Vec<_>>()
    };
    let mut lab = game.start();
    let saved = lab.run(90).sim.save_point();
    assert_eq!((saved.level.as_str(), locked(&lab)), ("cellar", vec!["club".into()]));
    assert_eq!(locked(&resume(&saved, &game)), ["club"]);

    let mut format_1 = SavePoint { level: "cellar".into(), ..SavePoint::default() };
    assert_eq!(locked(&resume(&format_1, &game)), ["stick", "club"]);
    let content = &lab.sim.content;
    format_1.world.add_certain_earnings(content, content.start, lab.sim.setup().level);
    assert_eq!(locked(&resume(&format_1, &game)), ["club"]);
}

#[test]
fn a_trigger_that_runs_on_the_tick_of_a_checkpoint_is_saved_with_it() {
    for until in ["", "until = 'camp'"] {
        let game = level(&format!(
            "gates.door.width = 1\nfighters = [{{ character = 'foe', position = [0, 0, 1] }}]
            [[steps]]\nwhen.foes = 0\n{CHECKPOINT}{NEVER}[[triggers]]\n{until}\nwhen.did = 'kill'\nopen = 'door'"
        ))
        .with("characters/foe", "health = 1");
        let saved = game.start().request_move("cut").run(40).sim.save_point();
        assert!(saved.checkpoint.is_some());
        assert_eq!(shut(&resume(&saved, &game)), [""; 0]);
    }
}

#[test]
fn a_trigger_that_a_patch_starts_after_the_checkpoint_runs_again() {
    let version = |from: &str, shuts: &str| {
        level(&format!(
            "gates.door.width = 1\n[[steps]]\nwhen.after = 0.5\n{CHECKPOINT}[[steps]]\nname = 'trap'\n{shuts}\n{NEVER}
            [[triggers]]\n{from}\nopen = 'door'"
        ))
    };
    let saved = version("", "").start().run(40).sim.save_point();
    assert_eq!(shut(resume(&saved, &version("from = 'trap'", "shut = 'door'")).run(5)), [""; 0]);
}

#[test]
fn nothing_that_the_plot_waits_for_is_restored_behind_a_shut_gate() {
    let version = |gates: &str, fighter: &str, first: &str, wait: &str| {
        let text = format!(
            "{gates}\nfighters = [{fighter}]\n[[steps]]\n{first}\n[[steps]]\n{CHECKPOINT}{wait}\nend = 'won'"
        );
        with_pickup(level(&text), "key", "").with("characters/pot", "role = 'prop'")
    };
    let (foe, pot) = ("{ character = 'foe' }", "{ character = 'pot', drops = 'key' }");
    for (fighter, first, wait) in [
        (foe, "", "[[triggers]]\nwhen.foes = 0"),
        (foe, "", "[[steps]]\nwhen.health = { of = 'foe', below = 0.5 }"),
        (pot, "", "[[steps]]\nwhen.taken = 'key'"),
        (
            "",
            "pickups = [{ pickup = 'key', position = [9, 0, 0] }]",
            "[[steps]]\nwhen.taken = 'key'",
        ),
    ] {
        let saved = version("", fighter, first, wait).start().run(5).sim.save_point();
        let door = "gates.door = { position = [0, 0, 4], width = 80 }";
        let mut again = resume(&saved, &version(door, fighter, first, wait));
        assert_eq!(again.run(5).sim.outcome(), Outcome::Won, "{wait}");
    }
}

#[test]
fn a_new_trigger_behind_the_player_neither_withholds_the_way_on_nor_shuts_it() {
    let state = |step: &str, trigger: &str| {
        let game = level(&format!(
            "gates = {{ back = {{ position = [0, 0, 4], width = 80 }}, exit.width = 1 }}
            [[steps]]\n{step}\n[[steps]]\n{CHECKPOINT}{NEVER}[[triggers]]\n{trigger}"
        ));
        let mut lab = resume(&without_history(&[]), &with_pickup(game, "key", ""));
        (shut(lab.run(5)).contains(&"exit"), lab.sim.progress().taken.len())
    };
    let gifts = "open = 'exit'\npickups = [{ pickup = 'key' }]";
    assert_eq!(state("", &format!("when.reach = {{}}\n{gifts}")), (false, 1));
    assert_eq!(state("", &format!("when.reach.position = [9, 0, 18]\n{gifts}")), (true, 0));
    let reopens = "when.taken = 'key'\npickups = [{ pickup = 'key' }]\nopen = 'exit'";
    assert_eq!(state(reopens, "when.taken = 'key'\nshut = 'exit'"), (false, 1));
}

#[test]
fn a_boss_stays_behind_the_gate_that_a_key_will_open() {
    let game = level(&format!(
        "gates.door = {{ position = [0, 0, 4], width = 80 }}\nfighters = {}\n[[steps]]\n{CHECKPOINT}
        pickups = [{{ pickup = 'key', position = [9, 0, 9] }}]\n[[steps]]\nwhen.taken = 'key'\nopen = 'door'",
        foes(&[3])
    ));
    assert_eq!(others(&resume(&without_history(&[]), &with_pickup(game, "key", ""))), [3]);
}

#[test]
fn a_key_from_an_earlier_level_is_assumed_only_where_the_run_cannot_know_or_go_on() {
    let game = level(
        "next = 'cellar'\n[[steps]]\npickups = [{ pickup = 'key', position = [9, 0, 0] }]\nend = 'won'",
    );
    let game = with_level(game, "cellar", "[[steps]]\nwhen.taken = 'key'\nend = 'won'");
    let game = with_pickup(game, "key", "");
    let no_history = SavePoint { level: "cellar".into(), ..SavePoint::default() };
    assert_eq!(resume(&no_history, &game).run(2).sim.outcome(), Outcome::Won);

    let mut lab = game.start();
    let mut saved = lab.run(90).sim.save_point();
    assert_eq!(resume(&saved, &game).run(2).sim.outcome(), Outcome::Running);
    let content = &lab.sim.content;
    saved.world.add_certain_earnings(content, content.start, lab.sim.setup().level);
    assert_eq!(resume(&saved, &game).run(2).sim.outcome(), Outcome::Won);
}

#[test]
fn wild_numbers_in_a_saved_world_do_no_harm() {
    let game = with_pickup(level(&format!(
        "fighters = {}\n[[steps]]\npickups = [{{ pickup = 'key', position = [9, 0, 0] }}]\n[[steps]]\n{CHECKPOINT}{NEVER}
        [[triggers]]\nrepeat = true\nwhen.after = 0.1",
        foes(&[3])
    )), "key", "");
    let expect_valid = serde_json::to_value(game.start().run(5).sim.save_point()).unwrap();
    let whole = [
        "triggers/0/runs",
        "triggers/0/waited",
        "triggers/0/deeds",
        "groups/0/waiting",
        "pickups/0/age",
    ];
    let fractional =
        ["position/1", "home/0", "yaw", "health"].map(|key| format!("groups/0/alive/0/{key}"));
    let mut changes: Vec<(&str, serde_json::Value)> =
        whole.map(|path| (path, u32::MAX.into())).into();
    for path in fractional.iter().map(String::as_str).chain(["pickups/0/position/2"]) {
        changes.extend([(path, 3e38.into()), (path, (-3e38).into())]);
    }
    for (path, value) in changes {
        let mut tree = expect_valid.clone();
        *tree.pointer_mut(&format!("/world/{path}")).unwrap() = value;
        let mut lab = resume(&serde_json::from_value(tree).unwrap(), &game);
        let fighters = lab.run(10).sim.fighters();
        assert!(fighters.iter().all(|fighter| fighter.body.now.position.length() < 99.0), "{path}");
    }
}
