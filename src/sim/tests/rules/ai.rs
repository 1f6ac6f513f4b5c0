//! How enemies and the bot deal with items, things to use and the moves of `ai.uses`.

use super::game;
use crate::content::damage::Damage;
use crate::sim::tests::lab::Lab;
use crate::sim::{Brain, Outcome};

const POTION: (&str, &str) = ("items/potion", "max = 2");
const DRINKER: &str = "ai.uses = [{ move = 'sip', if = 'health_fraction < 0.5', cooldown = 2 }]
    moves.sip = { clip = 'short', input = 'jump', cost = { potion = 1 }, timeline = [{ at = 2, add.health = 1 }] }";

fn play(lab: &mut Lab, ticks: u32) -> &mut Lab {
    let (mut bot, end) = (Brain::bot(), lab.sim.tick() + ticks);
    while lab.sim.outcome() == Outcome::Running && lab.sim.tick() < end {
        lab.intent = bot.play(&lab.sim, lab.sim.first_player());
        lab.run(1);
    }
    lab
}

fn wound(lab: &mut Lab, fighter: u32) -> &mut Lab {
    let amount = lab.count(fighter, "health") * 0.8;
    lab.queue_hit(fighter, Damage { amount, crit_chance: 0.0, ..Damage::default() })
}

#[test]
fn an_enemy_with_no_target_uses_a_move_while_its_if_holds_and_it_can_pay() {
    let foe = format!("items.potion = 2\n{DRINKER}");
    let mut lab = game(&[POTION, ("characters/foe", &foe)]).start();
    assert!(lab.run(60).moves(1).is_empty());
    let starts = wound(&mut lab, 1).run(600).starts(1);
    let sips: Vec<u32> = starts.iter().filter(|it| it.1 == "sip").map(|it| it.0).collect();
    assert!(sips.len() == 2 && (120..=130).contains(&(sips[1] - sips[0])), "{sips:?}");
    assert_eq!(lab.count(1, "potion"), 0.0);
}

#[test]
fn a_wounded_bot_leaves_a_fight_for_what_its_drink_costs_and_drinks_it() {
    let sips = |is_wounded: bool| {
        let level = "steps = [{ pickups = [{ pickup = 'potion', position = [0, 0, -6] }] }]";
        let pickup = ("pickups/potion", "fx = 'glow.fx'\ngive = 'potion'");
        let game = game(&[POTION, pickup, ("characters/hero", DRINKER), ("levels/room", level)]);
        let mut lab = game.start();
        if is_wounded {
            wound(&mut lab, 0);
        }
        let sips = play(&mut lab, 400).moves(0).into_iter().filter(|name| *name == "sip").count();
        (lab.ticks_of("pickup").len(), sips)
    };
    assert_eq!([sips(false), sips(true)], [(0, 0), (1, 1)]);
}

/// A wall divides the floor at z = 4, and has a shut gate. A screen hides the corner at [-7, -7].
fn yard(rest: &str) -> Lab {
    let level = format!(
        "player = {{}}
        pieces = [
            {{ box = [20, 1, 20], position = [0, -1, 0] }},
            {{ box = [8, 4, 1], position = [-6, 0, 4] }},
            {{ box = [8, 4, 1], position = [6, 0, 4] }},
            {{ box = [7, 4, 1], position = [-6.5, 0, -4] }},
        ]
        gates.door = {{ position = [0, 0, 4], width = 4.4 }}
        {rest}"
    );
    let game = game(&[
        ("items/key", "max = 1"),
        ("pickups/key", "fx = 'glow.fx'\ngive = 'key'"),
        ("characters/porter", "use.open = 'door'"),
    ]);
    game.write("data/levels/room.toml", level);
    game.start()
}

#[test]
fn the_bot_uses_what_opens_the_way() {
    let leave = "{ when.reach.position = [0, 0, 8], end = 'won' }";
    let key = "{ pickups = [{ pickup = 'key', position = [-7, 0, -7] }] }";
    let sign = "things.sign = { position = [3, 0, 0], prompt = 'Keep out' }";
    let lever = "things.lever = { position = [7, 1, -7], open = 'door' }";
    let lock = "things.lock = { position = [0, 0, 4], cost = { key = 1 }, open = 'door' }";
    let porter =
        "fighters = [{ character = 'porter', position = [6, 0, -6], faction = 'neutral' }]";
    for rest in [
        format!("{sign}\n{lever}\nsteps = [{leave}]"),
        format!("{sign}\n{lock}\nsteps = [{key}, {leave}]"),
        format!("{porter}\nsteps = [{leave}]"),
        format!(
            "{sign}\n{lever}\nsteps = [{{ when = {{ on = 'used', of = 'lever' }}, end = 'won' }}]"
        ),
    ] {
        let mut lab = yard(&rest);
        assert_eq!(play(&mut lab, 2400).sim.outcome(), Outcome::Won, "{rest}");
    }
}

#[test]
fn the_bot_leaves_things_alone_while_the_way_is_open() {
    let mut lab = yard(
        "things.lever = { position = [1, 0, 0], open = 'door' }
        steps = [{ when.after = 6 }, { when.reach.position = [7, 0, -7], end = 'won' }]",
    );
    assert_eq!(play(&mut lab, 900).sim.outcome(), Outcome::Won);
    assert!(lab.ticks_of("used").is_empty());
}
