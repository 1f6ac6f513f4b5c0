//! Enemy AI: what enemies notice, where they go, and how they take turns.

use super::lab::{DEMO, Game, Lab};
use crate::content::damage::Damage;
use crate::math;

const MOVES: &str = "
    moves.jab = { clip = 'short', timeline = [{ from = 8, to = 10, strike.amount = 1 }] }
    moves.smash = { clip = 'short', timeline = [{ from = 8, to = 10, strike.amount = 1 }] }
    moves.shout.clip = 'short'
    moves.pain = { clip = 'dash', root_motion = false }
    moves.high_pain = { clip = 'dash', root_motion = false }
    moves.block = { clip = 'still', input = 'hold guard', timeline = [{ guard = true }] }
    moves.hop = { clip = 'short', timeline = [{ invulnerable = true }] }";

fn against(ai: &str, places: &[[f32; 2]]) -> Game {
    let game = Game::new(MOVES).with_foes(places);
    let base = game.read("data/characters/_base.toml");
    game.write(
        "data/characters/_base.toml",
        base.replace(
            "sight = 0, leash = 0, attacks = []",
            "pause = [0.1, 0.1], attacks = [{ move = 'jab' }]",
        ),
    );
    game.with("characters/foe", &format!("[ai]\n{ai}"))
}

fn count(lab: &Lab, name: &str) -> usize {
    lab.moves(1).into_iter().filter(|started| *started == name).count()
}

#[test]
fn a_foe_is_noticed_by_sight_or_by_its_blow() {
    let wakes = |ai, hero: [f32; 3], foe| {
        let mut lab = against(ai, &[foe]).start();
        lab.place(0, hero).run(60).position(1).z != foe[1]
    };
    assert!(wakes("sight = 12", [0.0; 3], [0.0, 10.0]));
    assert!(!wakes("sight = 8", [0.0; 3], [0.0, 10.0]));
    assert!(!wakes("", [0.0, 0.0, 20.0], [0.0, 10.0]));
    assert!(wakes("field_of_view = 360", [0.0, 0.0, 20.0], [0.0, 10.0]));
    assert!(!wakes("", [0.0, 0.0, -12.0], [0.0, -6.0]));

    let mut lab = against("sight = 0", &[[0.0, 1.0]]).start();
    assert_eq!(lab.run(60).moves(1).len(), 0);
    assert!(lab.request_move("jab").run(120).moves(1).contains(&"jab"));
}

#[test]
fn an_enemy_goes_round_a_wall_and_up_the_stairs() {
    let mut lab = against("", &[[0.0, 1.0]]).start();
    lab.run(15).place(0, [0.0, 0.0, -11.0]).place(1, [1.0, 0.0, -9.0]).run(400);
    assert!(lab.victims().contains(&0), "it got to {}", lab.position(1));

    for (hero, foe) in [
        ([-6.0, 1.2, 14.0], [-6.0, 0.0, 9.0]),
        ([7.0, 1.2, 14.0], [8.0, 0.0, 6.0]),
        ([0.0, 0.0, 0.0], [-7.0, 1.2, 14.0]),
    ] {
        let mut lab = Lab::new(DEMO.clone(), "duel");
        lab.run(15).place(0, hero).place(1, foe).run(600);
        assert!(lab.victims().contains(&0), "from {foe:?} it got to {}", lab.position(1));
    }
}

#[test]
fn between_attacks_it_keeps_its_spacing_and_circles() {
    let mut lab = against("attacks = []\nspacing = 3", &[[0.0, 9.0]]).start();
    lab.run(240);
    let mut travelled = 0.0;
    for _ in 0..300 {
        let (before, after) = (lab.position(1), lab.run(1).position(1));
        assert!((after.length() - 3.15).abs() < 0.65, "{after}");
        travelled += before.distance(after);
    }
    assert!(travelled > 4.0);
}

#[test]
fn attacks_follow_their_weights_ranges_and_cooldowns() {
    let run = |smash: &str| {
        let mut lab = against(
            &format!("spacing = 1\nattacks = [{{ move = 'jab' }}, {{ move = 'smash', {smash} }}]"),
            &[[0.0, 1.0]],
        )
        .start();
        lab.run(6000);
        (count(&lab, "jab"), count(&lab, "smash"))
    };
    let (jabs, smashes) = run("weight = 4");
    assert!(
        jabs > 10 && (2.5..6.5).contains(&(smashes as f32 / jabs as f32)),
        "{jabs} and {smashes}"
    );
    assert_eq!(run("range = [5, 9]").1, 0);
    assert_eq!(run("weight = 1000, cooldown = 20").1, 5);
}

#[test]
fn a_group_takes_turns() {
    let ring = [[2.0, 2.0], [-2.0, 2.0], [0.0, 3.0], [1.0, 3.5], [-1.0, 3.5], [3.0, 1.0]];
    for tokens in [1, 2] {
        let mut lab = against("", &ring).with_rules(&format!("attack_tokens = {tokens}")).start();
        let at_once = (0..1500).map(|_| {
            lab.run(1);
            (1..=6).filter(|&foe| lab.current_move(foe) == "jab").count()
        });
        assert_eq!(at_once.max(), Some(tokens));
        assert!((1..=6).all(|foe| lab.moves(foe).contains(&"jab")));
    }
}

#[test]
fn it_guards_or_dodges_a_blow_that_it_sees_coming() {
    for (defence, blocks) in [("block", 1), ("hop", 0)] {
        let ai =
            format!("attacks = []\nleash = 0\ndefences = [{{ move = '{defence}', chance = 1 }}]");
        let mut lab = against(&ai, &[[0.0, 1.0]]).start();
        lab.run(20).request_move("jab").run(90);
        assert_eq!(
            (lab.moves(1), lab.hits(), lab.ticks_of("block").len(), lab.current_move(1)),
            (vec![defence], vec![], blocks, String::new())
        );
    }
}

#[test]
fn it_waits_out_its_recovery_after_a_flinch() {
    let force = crate::content::damage::PainMode::Force;
    let blows = [(false, Default::default(), 6), (true, Default::default(), 18), (true, force, 60)];
    for (melee, pain, wait) in blows {
        let mut lab = against("spacing = 0.8\npause = [0, 0]\nleash = 0", &[[0.0, 1.0]]).start();
        lab.run(12).queue_hit(1, Damage { amount: 1.0, melee, pain, ..Damage::default() }).run(120);
        let again =
            lab.starts(1).into_iter().find(|(tick, name)| *tick > 12 && *name == "jab").unwrap().0;
        let waited = again - 31;
        assert!(
            if melee { waited.abs_diff(wait) <= 1 } else { waited < wait },
            "{waited}, not {wait}"
        );
    }
}

#[test]
fn a_phase_opens_once_and_changes_the_attacks() {
    let phases = "phases = [{ below = 0.5, opens_with = 'shout', attacks = [{ move = 'smash' }] }]";
    let mut lab = against(phases, &[[0.0, 1.0]]).start();
    assert_eq!(count(lab.run(300), "smash"), 0);
    lab.log.clear();
    lab.queue_hit(1, Damage { amount: 501.0, ..Damage::default() }).run(400);
    assert_eq!((count(&lab, "shout"), count(&lab, "jab")), (1, 0));
    assert!(count(&lab, "smash") > 2);
}

#[test]
fn factions_fight_each_other_and_never_their_own() {
    let game = against("", &[]);
    let fighters = "{ character = 'foe', position = [20, 0, 22], faction = 'player', yaw = 180 },
        { character = 'foe', position = [20, 0, 20] }, { character = 'foe', position = [20, 0, 20.5] }";
    game.write(
        "data/levels/room.toml",
        format!("model = 'room.gltf'\nplayer.position = [-20, 0, -20]\nfighters = [{fighters}]"),
    );
    let mut lab = game.start();
    let pairs: Vec<(u32, u32)> = lab
        .run(900)
        .log
        .iter()
        .filter_map(|(_, event)| match &event.kind {
            crate::sim::EventKind::Hit(impact) => {
                Some((impact.attacker?.serial, event.fighter.serial))
            }
            _ => None,
        })
        .collect();
    assert!(pairs.iter().all(|&(attacker, victim)| (attacker == 1) != (victim == 1)), "{pairs:?}");
    assert!(pairs.iter().any(|pair| pair.0 == 1) && pairs.iter().any(|pair| pair.1 == 1));
}

#[test]
fn under_six_attackers_the_hero_can_dodge_out_within_a_second() {
    let game = Game::copy_of_demo();
    let grab = "  { move = \"seize\", weight = 2, range = [0, 1.8], cooldown = 12 },\n";
    let revenant = game.read("data/characters/revenant.toml");
    game.write("data/characters/revenant.toml", revenant.replace(grab, ""));
    assert_dodges_out(&game, 1);
}

/// A hold lasts for two seconds unless its victim struggles free early on.
#[test]
fn under_six_attackers_that_grab_the_hero_can_dodge_out_within_three_seconds() {
    assert_dodges_out(&Game::copy_of_demo(), 3);
}

#[track_caller]
fn assert_dodges_out(game: &Game, seconds: u32) {
    let foe = |index: i32| {
        let (x, z) = math::sin_cos(index as f32);
        format!("{{ character = 'revenant', position = [{}, 0, {}] }},", x * 1.6, z * 1.6 - 4.5)
    };
    let foes: String = (0..6).map(foe).collect();
    game.write(
        "data/levels/duel.toml",
        format!("extends = '_courtyard'\npractice = true\nfighters = [{foes}]"),
    );
    game.write(
        "data/game.toml",
        game.read("data/game.toml").replace("[rules]", "[rules]\nattack_tokens = 6"),
    );
    let mut beset = game.start();
    for _ in 0..25 {
        beset.run(23);
        let mut lab = Lab::new(beset.sim.content.clone(), "duel");
        lab.sim = beset.sim.fork();
        for _ in 0..10 * seconds {
            lab.tap("left + dodge").run(5);
        }
        assert!(
            lab.moves(0).contains(&"roll"),
            "from tick {}: {:?}",
            beset.sim.tick(),
            lab.moves(0)
        );
    }
    assert!(beset.victims().len() > 15);
}

#[test]
fn no_place_in_the_courtyard_is_safe_for_an_idle_hero() {
    for hero in [
        [-12.0, 0.8, 4.0],
        [-13.2, 0.8, 2.0],
        [0.0, 1.2, 16.0],
        [12.3, 0.0, -6.0],
        [-12.5, 0.0, -11.5],
    ] {
        let mut lab = Lab::new(DEMO.clone(), "duel");
        assert_eq!(
            lab.run(15).place(0, hero).run(2500).ticks_of("lost").len(),
            1,
            "{hero:?}: it got to {}",
            lab.position(1)
        );
    }
}

#[test]
fn it_backs_off_to_use_an_attack_with_a_least_range() {
    let mut lab =
        against("spacing = 1\nattacks = [{ move = 'jab', range = [3, 3.6] }]", &[[0.0, 1.0]])
            .start();
    assert!(count(lab.run(1200), "jab") > 10);
}

#[test]
fn a_resting_move_does_not_keep_it_from_the_fight() {
    let mut lab = against("rest = 'shout'", &[[0.0, 12.0]]).start();
    assert!(lab.run(600).victims().contains(&0) && count(&lab, "shout") > 0);
}
