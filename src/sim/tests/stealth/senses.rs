//! What raises a fighter's alert, and what it then does.

use super::{game, sentry};
use crate::content::character::AlertState::*;
use crate::sim::tests::lab::{Game, Lab, assert_near};
use crate::sim::{Brain, Command};

const AWARE: &str = "awareness = true";
/// Where nobody senses the hero.
const AWAY: [f32; 3] = [28.0, 0.0, -28.0];

fn with_status(game: Game, modifier: &str) -> Lab {
    game.write("data/statuses/charm.toml", format!("modifiers.{modifier}"));
    let mut lab = game.start();
    lab.add_status(0, "charm");
    lab
}

#[test]
fn the_alert_fills_faster_for_a_nearer_foe_and_not_for_one_that_is_unseen() {
    let game = sentry(AWARE, 180);
    let ticks_to_notice = |position, held| {
        let mut lab = game.start();
        lab.hold(held).run(1).place(0, position);
        (1..200).find(|_| lab.run(1).alert_state(1) == Fighting)
    };
    let [edge, near] = [-2.0, 9.0].map(|z| ticks_to_notice([0.0, 0.0, z], "").unwrap());
    assert!((112..=130).contains(&edge) && (32..=44).contains(&near), "{edge} and {near}");
    assert_eq!(ticks_to_notice([0.0, 0.0, -2.5], ""), None, "it is out of range");
    assert_eq!(ticks_to_notice([3.0, 0.0, 8.0], ""), None, "it is outside the cone");
    assert_eq!(ticks_to_notice([0.0, 0.0, 10.5], ""), None, "it is just behind");
    assert_eq!(ticks_to_notice([0.0, 0.0, 3.5], "crouch"), None);
    assert!(ticks_to_notice([0.0, 0.0, 4.5], "crouch").is_some());
}

#[test]
fn a_low_wall_hides_only_a_foe_who_crouches() {
    let level = "pieces = [{ box = [4, 1.15, 0.3], position = [0, 0, 0.6] }]
        fighters = [{ character = 'foe', position = [0, 0, 4], yaw = 180 }]";
    let game = game(AWARE, level);
    let level_after = |held| game.start().hold(held).run(60).alert_level(1);
    assert_eq!([level_after("crouch"), level_after("")], [0.0, 1.0]);
}

#[test]
fn a_glimpse_fades_without_a_change_of_state() {
    let mut lab = sentry(AWARE, 180).start();
    lab.until(30, |lab| lab.alert_level(1) > 0.05);
    let peak = lab.place(0, AWAY).run(10).alert_level(1);
    let ticks = lab.until(120, |lab| lab.alert_level(1) == 0.0);
    assert!((ticks as f32 - peak * 300.0).abs() < 2.0, "{peak} took {ticks} ticks");
    assert_eq!(lab.alert_states(1), [""; 0]);
}

#[test]
fn footsteps_carry_by_pace_and_posture_and_the_noise_stat() {
    let heard_from = |mut lab: Lab, held, stick| {
        lab.hold(held).intent.movement = [0, stick];
        let gap = |lab: &Lab| lab.position(1).z - lab.position(0).z;
        while lab.run(1).alert_level(1) == 0.0 && gap(&lab) > 0.5 {}
        gap(&lab)
    };
    let game = sentry(AWARE, 0);
    assert!((7.0..8.0).contains(&heard_from(game.start(), "", 127)));
    assert!((2.6..3.1).contains(&heard_from(game.start(), "", 51)));
    assert!(heard_from(game.start(), "crouch", 127) <= 0.5);
    assert!(heard_from(sentry("awareness.hearing = false", 0).start(), "", 127) <= 0.5);
    assert!((3.0..4.0).contains(&heard_from(with_status(game, "noise.multiply = 0.5"), "", 127)));
}

#[test]
fn a_landing_is_heard_and_a_wall_halves_the_range() {
    let hears = |foe_z: f32| {
        let foe = format!("{{ character = 'foe', position = [0, 0, {foe_z}], yaw = 90 }}");
        let mut lab = game(AWARE, &format!("fighters = [{foe}]")).start();
        lab.place(0, [0.0, 0.0, -9.0]).tap("jump").run(90).alert_states(1).contains(&"suspicious")
    };
    assert_eq!([-2.0, -0.5, -12.5, -14.0].map(hears), [true, false, true, false]);
}

#[test]
fn a_fight_is_heard_but_not_the_death_of_one_who_never_knew() {
    let level = "fighters = [
        { character = 'foe', position = [0, 0, 1] }, { character = 'foe', position = [9, 0, 0], yaw = 90 }]";
    let game = game("awareness.call = 0", level);
    let state_after = |button| game.start().run(1).tap(button).run(30).alert_state(2);
    assert_eq!([state_after("primary"), state_after("secondary")], [Suspicious, Unaware]);
}

#[test]
fn a_cloak_hides_from_any_enemy_and_shakes_off_only_one_with_awareness() {
    for (ai, after) in [("", Fighting), (AWARE, Searching)] {
        let mut lab = with_status(sentry(ai, 180), "visibility.multiply = 0");
        assert_eq!(lab.run(200).alert_states(1), [""; 0]);
        assert_eq!(lab.command(Command::Hunt { fighter: 1, quarry: 0 }).alert_state(1), Fighting);
        assert_eq!(lab.run(260).alert_state(1), after);
    }
}

#[test]
fn it_looks_into_a_noise_searches_and_goes_back_to_its_post() {
    let level = "fighters = [{ character = 'foe', position = [0, 0, -7], yaw = 30 }]
        counters.changes = 0
        rules = [
            { after = 0.1, noise = { radius = 20, position = [0, 0, -13] } },
            { on = 'alert_changed', of = 'searching', if = 'alert_level > 0.3 && !alert', add.changes = 1 },
        ]";
    let mut lab = game("awareness.look_move = 'peer'", level).start();
    lab.place(0, AWAY).until(900, |lab| lab.alert_state(1) == Searching);
    assert_near(lab.position(1), [0.0, 0.0, -13.0], 1.1);
    lab.until(1800, |lab| lab.alert_state(1) == Unaware);
    assert_near(lab.run(120).position(1), [0.0, 0.0, -7.0], 0.3);
    assert!((lab.with_fighter(1, |foe| foe.body.now.yaw.to_degrees()) - 30.0).abs() < 1.0);
    assert_eq!(lab.alert_states(1), ["suspicious", "searching", "returning", "unaware"]);
    assert!(lab.moves(1).len() >= 2 && lab.moves(1).iter().all(|name| *name == "peer"));
    assert_eq!((lab.count(0, "changes"), lab.alert_level(1)), (1.0, 0.0));
}

#[test]
fn a_lost_foe_is_sought_where_it_was_last_seen() {
    let mut lab = sentry("awareness.memory = 0.2", 180).start();
    lab.until(200, |lab| lab.alert_state(1) == Fighting);
    lab.place(0, AWAY).until(40, |lab| lab.alert_state(1) == Searching);
    lab.until(200, |lab| lab.position(1).length() < 1.1);
    lab.until(1800, |lab| lab.alert_state(1) == Unaware);
    assert_eq!(
        lab.alert_states(1),
        ["suspicious", "fighting", "searching", "returning", "unaware"]
    );
}

#[test]
fn a_call_brings_the_faction_in_range_unless_the_caller_dies_first() {
    let level = "fighters = [
        { character = 'foe', position = [0, 0, 5], yaw = 180 },
        { character = 'grunt', position = [8, 0, 5] },
        { character = 'foe', position = [0, 0, 16] },
        { character = 'grunt', position = [0, 0, 24] },
        { character = 'grunt', position = [-8, 0, 5], faction = 'rats' }]";
    let game = game("awareness.call_move = 'shout'", level);
    for is_killed in [false, true] {
        let mut lab = game.start();
        lab.until(200, |lab| lab.current_move(1) == "shout");
        if is_killed {
            lab.run(20).command(Command::Hurt { fighter: 1, amount: 9999 });
        }
        lab.run(100);
        let answers = [2, 3, 4, 5].map(|ally| lab.alert_state(ally) == Fighting);
        assert_eq!(answers, [!is_killed, !is_killed, false, false]);
        assert_eq!(lab.ticks_of("called_out").len(), usize::from(!is_killed));
    }
}

#[test]
fn a_call_tells_only_where_the_caller_last_saw_its_foe() {
    let level = "fighters = [
        { character = 'foe', position = [0, 0, 5], yaw = 180 }, { character = 'foe', position = [0, 0, 10] }]";
    let mut lab = game(AWARE, level).start();
    lab.until(200, |lab| lab.alert_state(1) == Fighting);
    lab.place(0, AWAY).until(60, |lab| lab.alert_state(2) == Fighting);
    let watch = lab.with_fighter(2, |ally| lab.sim.watch_debug_info(&ally).unwrap());
    assert_near(watch.last_known_place.unwrap(), [0.0; 3], 0.01);
}

#[test]
fn one_who_is_seized_notices_nothing_until_it_is_let_go() {
    let hold = "moves.held.clip = 'still'
        moves.hold = { clip = 'still', input = 'guard', pair = { victim = 'held', hook = 'melee' } }";
    let game = sentry("awareness.near = 0.7", 0);
    game.write("data/weapons/stick.toml", game.read("data/weapons/stick.toml") + "\n" + hold);
    let mut lab = game.start();
    lab.place(0, [0.0, 0.0, 9.0]).run(1).tap("guard").run(50);
    assert_eq!((lab.current_move(1).as_str(), lab.alert_level(1)), ("held", 0.0));
    lab.until(20, |lab| lab.alert_state(1) == Fighting);
}

#[test]
fn an_enemy_without_awareness_is_simply_unaware_or_fighting() {
    let mut lab = sentry("", 180).start();
    assert!(lab.hold("crouch").until(11, |lab| lab.alert_level(1) == 1.0) <= 10);
    assert!(!lab.has_watch());
    assert_eq!(lab.place(0, AWAY).run(600).alert_states(1), ["fighting"]);
    assert!(sentry(AWARE, 0).start().run(1).has_watch());
}

#[test]
fn a_reload_gives_and_takes_awareness() {
    let mut lab = sentry(AWARE, 180).start();
    lab.until(200, |lab| lab.alert_state(1) == Suspicious);
    lab.place(0, AWAY).reload(&sentry("", 180)).run(2);
    assert_eq!((lab.alert_state(1), lab.alert_level(1), lab.has_watch()), (Unaware, 0.0, false));
    assert!(lab.reload(&sentry(AWARE, 180)).run(1).has_watch());
}

#[test]
fn the_bot_creeps_round_and_strikes_from_behind_whichever_way_the_foe_faces() {
    for yaw in [0, 70, 180, -120] {
        let hero = "locomotion.crouch_idle = 'still'\nai.ambush = 'stab'";
        let mut lab = sentry(AWARE, yaw).with("characters/hero", hero).start();
        let (mut bot, mut has_crouched) = (Brain::bot(), false);
        lab.place(0, [0.0, 0.0, -4.0]);
        while lab.hits().is_empty() {
            lab.intent = bot.play(&lab.sim, lab.id_of(0));
            has_crouched |= lab.run(1).with_fighter(0, |hero| hero.body.is_crouching);
            assert!(lab.sim.tick() < 1500, "at {yaw} it got to {}", lab.position(0));
        }
        assert!(has_crouched && lab.moves(0) == ["stab"], "{yaw}: {:?}", lab.moves(0));
        assert_eq!(lab.alert_states(1), [""; 0], "{yaw}");
    }
}

impl Lab {
    fn has_watch(&self) -> bool {
        self.with_fighter(1, |foe| self.sim.watch_debug_info(&foe).is_some())
    }
}
