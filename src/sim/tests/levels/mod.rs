//! Steps, triggers, gates, pickups, checkpoints and the way from one level to the next.

mod cameras;
mod checkpoints;
mod getting_about;
mod movers;
mod winnable;

use super::lab::{Game, Lab, assert_near};
use crate::content::Names;
use crate::content::damage::Damage;
use crate::content::rulebook::NoticeKind;
use crate::math::FloatOps;
use crate::session::{InputSource, Replay, Session};
use crate::sim::{EventKind, Intent, Outcome, Setup, Sim};

const CUT: &str = "[moves.cut]\nclip = 'swing'\ninput = 'primary'\ntimeline = [{ from = 1, to = 8, strike = true }]\n";

pub fn level(text: &str) -> Game {
    with_level(Game::new(CUT), "room", text)
}

pub fn with_level(game: Game, name: &str, text: &str) -> Game {
    game.write(
        &format!("data/levels/{name}.toml"),
        format!("model = 'room.gltf'\nplayer = {{}}\n{text}"),
    );
    game
}

pub fn with_pickup(game: Game, name: &str, text: &str) -> Game {
    game.write("data/fx/glow.fx", "FxInfo\nEnd\n");
    game.write(&format!("data/pickups/{name}.toml"), format!("fx = 'glow.fx'\n{text}"));
    game
}

pub fn damage_of(amount: f32) -> Damage {
    Damage { amount, ..Damage::default() }
}

pub fn health(lab: &Lab, fighter: u32) -> i32 {
    lab.with_fighter(fighter, |fighter_ref| fighter_ref.vitals.health)
}

fn steps_run(lab: &Lab) -> Vec<(u32, usize)> {
    let step_index =
        |kind: &EventKind| if let EventKind::StepRan(index) = kind { Some(*index) } else { None };
    lab.log.iter().filter_map(|(tick, event)| Some((*tick, step_index(&event.kind)?))).collect()
}

#[test]
fn steps_run_in_order_each_when_its_own_wait_is_over() {
    let mut lab = level(
        "[[steps]]\nwhen.after = 0.5\n
        [[steps]]\nwhen.reach = { position = [0, 0, 10], area = [2, 2] }\nspawn = [{ character = 'foe', position = [5, 0, 5] }]\n
        [[steps]]\nwhen = { health = { of = 'foe', below = 0.5 } }\n
        [[steps]]\nwhen = { foes = 0, after = 1 }\n
        [[steps]]\nwhen = { did = 'parry', or_after = 2 }\n
        [[steps]]\nwhen = { move = 'cut', times = 2 }",
    )
    .start();
    assert_eq!(lab.goal(), None);
    assert_eq!(lab.run_to(100).goal(), Some([0.0, 0.0, 10.0].into()));
    lab.place(0, [0.0, 0.0, 8.9]).run_to(110).place(0, [0.0, 0.0, 9.1]).run_to(120);
    lab.queue_hit(1, damage_of(500.0)).run_to(130).queue_hit(1, damage_of(1.0)).run_to(140);
    lab.queue_hit(1, damage_of(499.0)).run_to(400).request_move("cut").run_to(500);
    assert_eq!(lab.sim.outcome(), Outcome::Running, "a level is not won with steps still to run");
    lab.request_move("cut").run(1);
    assert_eq!(steps_run(&lab), [(29, 0), (110, 1), (130, 2), (190, 3), (310, 4), (500, 5)]);
    assert_eq!(lab.sim.outcome(), Outcome::Won);
}

#[test]
fn a_trigger_repeats_only_between_its_steps_and_its_waves_grow() {
    let mut lab = level(
        "endless = true\n[[steps]]\nname = 'go'\nwhen.after = 1\n[[steps]]\nname = 'stop'\nwhen.after = 3.5\n
        [[triggers]]\nfrom = 'go'\nuntil = 'stop'\nrepeat = true\nwhen.after = 1\nwave = true
        spawn = [{ character = 'foe', position = [0, 0, 15], area = [9, 9], count = 2, grow = 2 }, { character = 'foe', position = [9, 0, 0], from_wave = 3 }]",
    )
    .start();
    let foes = [100, 130, 190, 250, 600].map(|tick| lab.run_to(tick).sim.foes_left());
    assert_eq!((foes, lab.sim.score().wave), ([0, 2, 6, 15, 15], 3));
    for foe in 1..=15 {
        lab.queue_hit(foe, damage_of(1e4));
    }
    assert_eq!(lab.run(5).sim.outcome(), Outcome::Running);
}

#[test]
fn waves_stop_at_the_limit_of_fighters() {
    let game = level(
        "[[triggers]]\nrepeat = true\nwave = true\nspawn = [{ character = 'foe', position = [0, 0, 15], grow = 1000 }]",
    );
    let mut lab = game.with_rules("most_fighters = 10").start();
    assert_eq!(lab.run(200).sim.fighters().iter().count(), 10);
}

#[test]
fn waves_stop_without_a_word_at_the_levels_capacity() {
    let game = level(
        "capacity = 7\n[[triggers]]\nrepeat = true\nspawn = [{ character = 'foe', position = [0, 0, 15], count = 50 }]",
    );
    let mut lab = game.start();
    assert_eq!(lab.run(200).sim.fighters().iter().count(), 7);
    assert!(lab.log.iter().all(|(_, event)| event.key() != "limit_reached"));
}

#[test]
fn a_shut_gate_stops_walking_and_knockback_until_it_opens() {
    let mut lab = level("gates.door = { position = [0, 0, 3], width = 8 }\n[[steps]]\nwhen.after = 3\nopen = 'door'").start();
    lab.intent.movement = [0, 127];
    lab.run(100).fighter_mut(0).body.knockback.z = 60.0;
    assert_near(lab.run_to(179).position(0), [0.0, 0.0, 2.85], 0.02);
    assert!(lab.run(60).position(0).z > 5.0);
}

#[test]
fn a_cure_waits_until_it_is_needed_and_the_dead_drop_theirs() {
    let game = level(
        "fighters = [{ character = 'foe', position = [6, 0, 0], drops = 'cure' }, { character = 'foe', position = [9, 0, 9] }]\n[[steps]]\npickups = [{ pickup = 'cure' }]",
    );
    let mut lab = with_pickup(game, "cure", "health = 30\nlife = 5").start();
    assert_eq!(lab.run(10).sim.progress().pickups.len(), 1);
    assert_eq!(health(lab.queue_hit(0, damage_of(100.0)).run(1), 0), 930);
    lab.queue_hit(1, damage_of(1e4)).run(299);
    assert_near(lab.sim.progress().pickups[0].position, [6.0, 0.0, 0.0], 0.01);
    assert!(lab.run(2).sim.progress().pickups.is_empty());
}

#[test]
fn a_locked_weapon_is_passed_over_until_it_is_picked_up() {
    let game = level("locked = 'club'\n[[steps]]\npickups = [{ pickup = 'club', position = [9, 0, 0] }]")
        .with("weapons/club", "")
        .with("characters/hero", "weapons = ['club', 'stick']\n[moves.swap]\nclip = 'short'\ninput = 'switch_weapon'\ntimeline = [{ at = 1, switch_weapon = true }]");
    let mut lab = with_pickup(game, "club", "unlock = 'club'").start();
    let held = |lab: &Lab| {
        lab.sim
            .content
            .name(lab.with_fighter(0, |fighter| fighter.identity.weapon.unwrap()))
            .to_owned()
    };
    assert_eq!([held(&lab), held(lab.request_move("swap").run(60))], ["stick", "stick"]);
    assert_eq!(held(lab.place(0, [9.0, 0.0, 0.0]).run(1).request_move("swap").run(60)), "club");
}

#[test]
fn a_prop_breaks_under_a_blade_but_is_no_foe() {
    let mut lab = level("fighters = [{ character = 'pot', position = [0, 0, 1] }, { character = 'foe', position = [20, 0, -20] }]")
        .with("characters/pot", "role = 'prop'\nhealth = 5")
        .start();
    assert_eq!(lab.tap("lock_on").run(2).with_fighter(0, |fighter| fighter.lock.target), None);
    assert_eq!((lab.sim.foes_left(), lab.request_move("cut").run(40).victims()), (1, vec![1]));
    assert_eq!((lab.sim.score().kills, lab.sim.score().style), (0, 0));
}

#[test]
fn a_fall_costs_its_toll_at_any_difficulty_and_puts_the_player_back_on_firm_ground() {
    let game = level("falls = { below = -3, damage = 70 }")
        .with_rules("[difficulties.soft]\ndamage_taken = 0.1");
    let mut lab = game.start();
    lab.place(0, [0.0, 0.0, 27.0]).intent.movement = [0, 127];
    while lab.ticks_of("fell").is_empty() {
        assert!(lab.run(1).sim.tick() < 300);
    }
    assert_near(lab.position(0), [0.0, 0.0, 28.8], 0.15);
    assert_eq!(health(&lab, 0), 930);
}

#[test]
fn a_hazard_hurts_either_side() {
    let game = level(
        "fighters = [{ character = 'foe', position = [1, 0, 0] }]\n[[steps]]\nlaunch = [{ projectile = 'blast', position = [0.5, 1, 0] }]",
    );
    game.write("data/projectiles/blast.toml", "life = 0\nhits = 'nobody'\napply_on = ['life_expired']\nradial.radius = 3\ndamage = { amount = 10, crit_chance = 0 }");
    let mut lab = game.start();
    assert_eq!(lab.run(5).victims(), [0, 1]);
}

#[test]
fn a_cutscene_holds_the_player_and_the_clock_until_it_is_skipped() {
    let mut lab = level("[[steps]]\nshot = { from = [0, 9, 0], look = [0, 0, 5], time = 9 }\n[[steps]]\nprompt = 'Press {primary}!'").start();
    lab.run(1).intent.movement = [0, 127];
    lab.tap("primary").queue_hit(0, damage_of(10.0)).run_to(100);
    assert_eq!((lab.position(0).z, health(&lab, 0), lab.sim.score().ticks), (0.0, 1000, 1));
    assert!(lab.sim.notice(NoticeKind::Prompt).is_none());
    assert!(lab.tap("primary").run(5).sim.cutscene().is_none() && lab.moves(0).is_empty());
    assert_eq!(lab.sim.notice(NoticeKind::Prompt).unwrap().item.text, "Press {primary}!");
}

#[test]
fn a_retry_goes_on_from_the_checkpoint_with_what_was_opened_and_found() {
    let game = level(
        "locked = 'stick'\ngates.door = { position = [0, 0, 3], width = 8 }\n
        [[steps]]\nopen = 'door'\npickups = [{ pickup = 'key' }]\nspawn = [{ character = 'foe', position = [9, 0, 0] }]\n
        [[steps]]\nwhen.foes = 0\nname = 'inside'\ncheckpoint = { position = [0, 0, 8] }\nspawn = [{ character = 'foe', position = [9, 0, 9], count = 2 }]",
    );
    let mut lab = with_pickup(game, "key", "unlock = 'stick'").start();
    lab.run(5).queue_hit(1, damage_of(1e4)).run(20).queue_hit(0, damage_of(1000.0)).run(1);
    let saved = serde_json::to_string(&lab.sim.save_point()).unwrap();
    let setup =
        serde_json::from_str::<crate::sim::SavePoint>(&saved).unwrap().setup(&lab.sim.content);
    lab.sim = Sim::new(lab.sim.content.clone(), setup.unwrap()).unwrap();
    assert_near(lab.position(0), [0.0, 0.0, 8.0], 0.0);
    assert!(
        lab.with_fighter(0, |fighter| fighter.identity.locked.is_empty())
            && !lab.sim.progress().movers[0].is_shut
    );
    let score = lab.sim.score();
    assert_eq!((lab.sim.foes_left(), score.ticks, score.damage, score.deaths), (2, 26, 1000, 1));
}

#[test]
fn a_run_follows_its_levels_to_the_end_and_replays_exactly() {
    let game = level("next = 'cellar'\n[[steps]]\nwhen.after = 1\nend = 'won'");
    let cellar = "grades = { time = [1, 9], damage = [0, 9], style = [9, 0] }\n[[steps]]\nwhen.after = 1\nend = 'won'";
    let content = with_level(game, "cellar", cellar).load();
    let mut session =
        Session::new(content.clone(), Setup::of(content.start), InputSource::Person).unwrap();
    let mut darkest: f32 = 0.0;
    while session.sim.outcome() == Outcome::Running {
        session.step([Intent { movement: [50, 0], ..Intent::default() }]);
        session.sim = session.sim.fork();
        darkest = darkest.at_least(session.sim.fade());
    }
    assert_eq!(
        (content.name(session.sim.setup().level), session.sim.tick(), darkest),
        ("cellar", 160, 1.0)
    );
    let grades = session.sim.grades().unwrap();
    assert_eq!([grades.time, grades.damage, grades.style, grades.overall], ["A", "S", "D", "B"]);

    let (setup, inputs) =
        Replay::parse(&Replay::of(&session).to_json()).unwrap().resolve(&content).unwrap();
    let mut again =
        Session::new(content, setup, InputSource::Replay(inputs[0].as_slice().into())).unwrap();
    (0..160).for_each(|_| again.step([Intent::default()]));
    assert_eq!(again.sim.state_hash(), session.sim.state_hash());
}

#[test]
fn difficulty_scales_the_players_blows_and_wounds_and_a_cap_holds_any_one() {
    let game = Game::new(CUT)
        .with_foes(&[[0.0, 1.0]])
        .with_rules("[difficulties.hard]\ndamage_taken = 2\ndamage_dealt = 0.4")
        .with("characters/foe", "resist.cap = 0.1");
    let mut lab = game.start();
    lab.request_move("cut")
        .run(40)
        .queue_hit(0, damage_of(10.0))
        .queue_hit(1, damage_of(1e5))
        .run(1);
    assert_eq!([health(&lab, 0), health(&lab, 1)], [980, 890]);
}

#[test]
fn variety_outscores_repetition_and_a_wound_ends_the_combo() {
    let moves = ["a", "b", "c"].map(|name| CUT.replace("cut", name)).concat();
    let game = Game::new(&moves)
        .with_foes(&[[0.0, 1.0]])
        .with_rules("[style]\nranks = ['low', 'high']\nrank_size = 50\ndrain = 0");
    let play = |names: [&str; 3]| {
        let mut lab = game.start();
        for name in names {
            lab.request_move(name).run(45);
        }
        lab
    };
    let (same, mut varied) = (play(["a"; 3]), play(["a", "b", "c"]));
    assert_eq!((same.sim.score().style, same.style().rank), (20 + 10 + 5, Some((0, "low"))));
    assert_eq!((varied.sim.score().style, varied.style().rank), (20 + 20 + 40, Some((1, "high"))));
    assert_eq!(varied.style().combo, 3);
    let style = varied.queue_hit(0, damage_of(1.0)).run(1).style();
    assert_eq!((style.combo, style.rank), (0, Some((0, "low"))));
}

#[test]
fn an_edit_may_take_away_the_steps_and_gates_in_use() {
    let game = level(
        "gates.a = { width = 1 }\n[[steps]]\nopen = 'a'\nprompt = 'x'\nshot = { from = [0, 9, 0], look = [0, 0, 5], time = 9 }\n[[steps]]\n[[steps]]",
    );
    let mut lab = game.start();
    lab.run(5).reload(&with_level(game, "room", "")).run(5);
    assert!(
        lab.sim.notice(NoticeKind::Prompt).is_none()
            && lab.sim.cutscene().is_none()
            && lab.goal().is_none()
    );
}

#[test]
fn a_checkpoint_keeps_what_triggers_had_done() {
    let mut lab = level(
        "gates = { a.width = 1, b.width = 1 }\n[[steps]]\nwhen.after = 1\nname = 'in'\ncheckpoint = {}\n
        [[triggers]]\nwhen.did = 'kill'\nopen = 'a'\n[[triggers]]\nuntil = 'in'\nopen = 'b'",
    )
    .start();
    let setup = lab.run(90).sim.save_point().setup(&lab.sim.content).unwrap();
    let again = Sim::new(lab.sim.content.clone(), setup).unwrap();
    assert_eq!([0, 1].map(|gate| again.progress().movers[gate].is_shut), [true, false]);
}

#[test]
fn no_wait_hangs_on_a_cleared_corpse_or_on_a_cure_that_is_not_needed() {
    let game = level(
        "corpse_time = 0\nfighters = [{ character = 'foe', position = [5, 0, 0], drops = 'cure' }]\n
        [[steps]]\nwhen.after = 1\n[[steps]]\nwhen = { health = { of = 'foe', below = 0.5 }, taken = 'cure' }",
    );
    let mut lab = with_pickup(game, "cure", "health = 30").start();
    assert_eq!(lab.queue_hit(1, damage_of(1e4)).run(90).sim.outcome(), Outcome::Running);
    assert_eq!(lab.place(0, [5.0, 0.0, 0.0]).run(2).sim.outcome(), Outcome::Won);
}

#[test]
fn plots_that_cannot_run_as_meant_are_warned_of() {
    for (text, expected) in [
        ("[[steps]]\nwhen.or_after = 5", "step 1 has nothing to wait for"),
        ("[[triggers]]\nrepeat = true\nwhen.reach = {}", "trigger 1 runs again on every tick"),
        ("[[steps]]\nwhen.reach.position = [0, 40, 5]", "no ground"),
        ("[[steps]]\nspawn = [{ character = 'foe', from_wave = 2 }]", "there are no waves"),
        ("next = 'room'", "nothing wins this level"),
        ("falls.below = 1", "falls for ever"),
        ("grades = { time = [9, 1], damage = [0, 9], style = [9, 0] }", "reward a worse run"),
    ] {
        let problems = level(text).try_load(Names::default()).problems;
        assert!(
            problems.iter().any(|problem| problem.message.contains(expected)),
            "{text}: {problems:?}"
        );
    }
}

#[test]
fn mistakes_in_a_levels_plot_are_named() {
    for (text, expected) in [
        ("gates.door.width = 1\n[[steps]]\nopen = 'dor'", "did you mean `door`"),
        ("[[steps]]\nprompt = 'Press {primry}'", "did you mean `primary`"),
        ("[[steps]]\nprompt = 'Press {primary'", "never closed"),
        ("[[steps]]\ncheckpoint = {}", "give this step a `name`"),
        ("[[steps]]\nname = 'a'\n[[steps]]\nname = 'a'", "an earlier step has this name"),
        ("[[steps]]\nrepeat = true", "for [[triggers]]"),
        ("[[steps]]\nname = 'a'\n[[triggers]]\nfrom = 'a'\nuntil = 'a'", "can never run"),
        ("[[steps]]\nwhen.times = 2", "nothing to count"),
        ("[[steps]]\nwhen.move = 'cutt'", "did you mean `cut`"),
        ("[[steps]]\nspawn = [{ character = 'foe', position = [99, 0, 0] }]", "no ground"),
        ("fighters = [{ character = 'foe', grow = 2 }]", "move this to a `spawn`"),
        ("locked = 'stik'", "did you mean `stick`"),
        ("next = 'nowhere'", "no level `nowhere`"),
    ] {
        let problems = level(text).try_load(Names::default()).problems;
        let is_named =
            problems.iter().any(|problem| problem.is_error() && problem.message.contains(expected));
        assert!(is_named, "{text}: {problems:?}");
    }
}
