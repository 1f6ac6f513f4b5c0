//! Every kind of attack obeys the same timeline keys.

use crate::session::{InputSource, Session};
use crate::sim::Setup;
use crate::sim::tests::lab::{Game, Lab};

/// Each is a weapon's own keys, a move's own keys, and the timeline entry that attacks.
const KINDS: [(&str, [&str; 3]); 7] = [
    ("blade", ["", "", "{ at = 3, strike = true }"]),
    ("instant shot", ["", "", "{ at = 3, shoot = true }"]),
    ("scheduled shot", ["projectile = { damage_delay = 0.1 }", "", "{ at = 3, shoot = true }"]),
    ("projectile", ["projectile = 'dart'", "", "{ at = 3, shoot = true }"]),
    ("scheduled skill", ["", "skill = 'zap'", "{ at = 3, fire = true }"]),
    ("projectile skill", ["", "skill = 'volley'", "{ at = 3, fire = true }"]),
    ("projectile's child", ["", "skill = 'shell'", "{ at = 3, fire = true }"]),
];

/// The hero attacks a foe, and presses for a follow-up once the attack has landed.
fn attack([weapon, keys, entry]: [&str; 3], more_entries: &str, foe: &str) -> Lab {
    let game = Game::new(&format!(
        "spread.degrees = 0\n{weapon}
        [moves.attack]\nclip = 'still'\nfps = 60\ninput = 'primary'\n{keys}\ntimeline = [{more_entries}, {entry}]
        [moves.follow]\nclip = 'still'\ninput = 'secondary'"
    ));
    let dart = "straight.speed = 30\ndamage = { amount = 10, crit_chance = 0 }";
    game.write("data/projectiles/dart.toml", dart);
    game.write(
        "data/projectiles/shell.toml",
        "straight.speed = 30\nhits = 'nobody'\nlife = 0.02\non_removal.projectiles = [{ projectile = 'dart' }]",
    );
    game.write("data/skills/zap.toml", "[[sections]]\ndamage_delay = 0.1\ndamage.amount = 10");
    game.write("data/skills/volley.toml", "[[sections]]\nlaunch.projectile = 'dart'");
    game.write("data/skills/shell.toml", "[[sections]]\nlaunch.projectile = 'shell'");
    let mut lab = game.with("characters/foe", foe).with_foes(&[[0.0, 1.4]]).start();
    lab.run(20).tap("primary").run(30).tap("secondary").run(5);
    lab
}

#[test]
fn a_cancel_window_knows_whether_any_kind_of_attack_has_hit() {
    for (name, kind) in KINDS {
        for (on, expected) in [("hit", &["attack", "follow"][..]), ("miss", &["attack"])] {
            let lab =
                attack(kind, &format!("{{ from = 20, cancel = ['follow'], on = '{on}' }}"), "");
            assert_eq!(
                (lab.victims(), lab.moves(0)),
                (vec![1], expected.to_vec()),
                "{name} on {on}"
            );
        }
    }
}

#[test]
fn the_timelines_pain_mode_reaches_any_kind_of_attack() {
    for (name, kind) in KINDS {
        // The window has closed by the time that anything with a flight lands.
        for (mode, high_pains) in [("force", 1), ("allow", 0)] {
            let window = format!("{{ from = 1, to = 7, pain = '{mode}' }}");
            let lab = attack(kind, &window, "moves.pain.clip = 'still'");
            assert_eq!(lab.ticks_of("high_pain").len(), high_pains, "{name} with {mode}");
        }
    }
}

#[test]
fn a_late_hit_opens_no_window_in_the_next_move() {
    let game = Game::new(
        "projectile = 'dart'
        [moves.fire]\nclip = 'dash'\nroot_motion = false\ninput = 'primary'\ntimeline = [{ at = 2, shoot = true }]\nthen = 'rest'
        [moves.rest]\nclip = 'still'\ntimeline = [{ cancel = ['follow'], on = 'hit' }]
        [moves.follow]\nclip = 'still'\ninput = 'secondary'",
    );
    game.write("data/projectiles/dart.toml", "straight.speed = 3");
    let mut lab = game.with_foes(&[[0.0, 2.0]]).start();
    lab.tap("primary").run(55).tap("secondary").run(5);
    assert_eq!((lab.victims(), lab.moves(0)), (vec![1], vec!["fire", "rest"]));
}

#[test]
fn the_bot_defends_only_against_projectiles_that_can_hit_it() {
    let defences = |faction: &str, hits: &str| {
        let game = Game::copy_of_demo();
        game.write(
            "data/projectiles/mote.toml",
            format!("life = 2\nstraight.speed = 8\nhits = '{hits}'\ndamage.amount = 1"),
        );
        game.write(
            "data/levels/duel.toml",
            format!(
                "extends = '_courtyard'\nendless = true
                storms = [{{ projectile = 'mote', count = 60, position = [0, 1, 0], size = [20, 0.5, 20], pitch = 0, faction = '{faction}' }}]"
            ),
        );
        let content = game.load();
        let level = content.find("level", &content.levels, "duel").unwrap();
        let mut session = Session::new(content, Setup::of(level), InputSource::Bot).unwrap();
        let presses = (0..900).map(|_| {
            session.step([]);
            session.recorded().last().unwrap().edges.len()
        });
        presses.sum::<usize>()
    };
    assert_eq!([defences("player", "foes"), defences("enemy", "allies")], [0, 0]);
    assert!(defences("enemy", "foes") > 0 && defences("player", "everyone") > 0);
}
