//! What survives a snapshot, a retry, a save, a change of level and a new run.

use super::{Game, Lab, game};
use crate::sim::tests::levels::damage_of;
use crate::sim::{SavePoint, Setup, Sim};

const KEEPS: [&str; 4] = ["life", "level", "run", "profile"];

/// The player gets one of everything, for each `keep`, on entering the area around the start.
fn keeper(room: &str) -> Game {
    let each = |write: &dyn Fn(&str) -> String| KEEPS.map(write).concat();
    let shared = each(&|keep| format!("counters.shared_{keep}.keep = '{keep}'\n"));
    let gifts = each(&|keep| {
        format!(
            "{{ add = {{ own_{keep} = 1, shared_{keep} = 1, item_{keep} = 1 }}, add_status = 'status_{keep}' }},"
        )
    });
    let rules =
        format!("signals = ['gift']\n{shared}rules = [{{ on = 'signal', do = [{gifts}] }}]");
    let hero = each(&|keep| format!("counters.own_{keep}.keep = '{keep}'\n"));
    let game = game(&[
        ("rules/a", &rules),
        ("characters/hero", &hero),
        ("levels/room", room),
        ("levels/cellar", ""),
    ]);
    for keep in KEEPS {
        game.write(&format!("data/items/item_{keep}.toml"), format!("keep = '{keep}'"));
        game.write(
            &format!("data/statuses/status_{keep}.toml"),
            format!("keep = '{keep}'\nstacks = 9\nduration = 99"),
        );
    }
    game
}

/// For each `keep`, how many of each kind the player has. It fails if the kinds disagree.
fn kept(lab: &Lab) -> [u32; 4] {
    KEEPS.map(|keep| {
        let counts =
            ["own", "shared", "item"].map(|kind| lab.count(0, &format!("{kind}_{keep}")) as u32);
        assert_eq!(counts, [lab.stacks(0, &format!("status_{keep}")); 3], "{keep}");
        counts[0]
    })
}

fn gift(lab: &mut Lab) -> &mut Lab {
    lab.command(crate::sim::Command::Signal { name: lab.id("gift"), amount: 0.0, from: 0 })
}

/// Starts again from the save point, as it would be read from a file by a new run of the program.
pub fn resumed(lab: &Lab, game: &Game) -> Lab {
    let saved: SavePoint =
        toml::from_str(&toml::to_string(&lab.sim.save_point()).unwrap()).unwrap();
    let mut again = game.start();
    again.sim =
        Sim::new(again.sim.content.clone(), saved.setup(&again.sim.content).unwrap()).unwrap();
    again
}

#[test]
fn each_keep_lasts_as_long_as_it_says() {
    let game = keeper("next = 'cellar'\n[[steps]]\nname = 'a'\nwhen.after = 1\ncheckpoint = {}");
    let mut lab = game.start();
    gift(&mut lab).run(70);
    assert_eq!(kept(gift(&mut lab)), [2; 4]);
    assert_eq!(kept(&resumed(&lab, &game)), [0, 1, 1, 2]);
    lab.queue_hit(1, damage_of(1e4)).run(60);
    assert_eq!(kept(&lab), [0, 0, 2, 2]);
    assert_eq!(kept(&resumed(gift(&mut lab), &game)), [0, 0, 2, 3]);

    let mut setup = Setup::of(lab.sim.content.start);
    std::sync::Arc::make_mut(&mut setup.world).profile = lab.sim.profile();
    lab.sim = Sim::new(lab.sim.content.clone(), setup).unwrap();
    assert_eq!(kept(&lab), [0, 0, 0, 3]);
}

#[test]
fn a_shrine_saves_the_world_where_the_player_stands() {
    let level = "counters = { starts = 0, resumes = 0 }\nsteps = [{ add.starts = 10 }, { when.after = 99 }]
        things.chest = { once = true, give = 'coin', spawn = { character = 'foe', position = [9, 0, 9], status = 'angry' } }
        things.shrine = { position = [5, 0, 0], checkpoint = true, take = 'potion' }
        rules = [{ on = 'level_started', add.starts = 1 }, { on = 'level_resumed', add.resumes = 1 }]";
    let game = game(&[
        ("levels/room", level),
        ("characters/hero", "items.potion = 1"),
        ("items/coin", "max = 9"),
        ("items/potion", "max = 9"),
        ("statuses/angry", "stacks = 1"),
    ]);
    let mut lab = game.start();
    lab.run(2).tap("interact").run(2).place(0, [5.0, 0.0, 0.0]).tap("interact").run(2);
    let mut again = resumed(&lab, &game);
    assert_eq!(again.run(2).position(0).x, 5.0);
    again.place(0, [0.0; 3]).tap("interact").run(2);
    assert_eq!(
        ["coin", "potion", "starts", "resumes"].map(|name| again.count(0, name)),
        [1.0, 0.0, 11.0, 1.0]
    );
    assert_eq!((again.sim.state.order.len(), again.stacks(2, "angry")), (3, 1));
}

#[test]
fn go_to_leaves_for_any_level_and_once_for_a_run_stays_done() {
    let rules = "counters.rooms.keep = 'run'\ncounters.gifts.keep = 'run'
        rules = [{ on = 'level_started', add.rooms = 1 }, { on = 'level_started', once = 'run', add.gifts = 1 }]";
    let mut lab = game(&[
        ("rules/a", rules),
        ("levels/room", "steps = [{ if = 'rooms < 3', go_to = 'room' }]"),
    ])
    .start();
    assert_eq!((lab.run(300).count(0, "rooms"), lab.count(0, "gifts")), (3.0, 1.0));
}

#[test]
fn a_snapshot_from_any_tick_goes_on_the_same() {
    let level = "counters.n = 0\nareas.a = {}\nchoices.c = { pick = 1, options = [{ text = 'a', add.n = 5 }, { text = 'b' }] }
        triggers = [{ repeat = true, when.after = 0.2, damage = 3, add_status = 's' }, { when.after = 1.2, offer = 'c' }]
        rules = [{ on = 'hit', delay = 'random(0, 0.3)', add.n = 'random_int(1, 9)' }, { on = 'area_entered', signal = 'x' }]";
    let status = "duration = 0.5\nstacks = 3\nover_time = { amount = 1.4, interval = 0.1 }\nmodifiers.walk_speed.multiply = 'n / 99'";
    let mut lab = game(&[("levels/room", level), ("statuses/s", status)]).start();
    let mut history = Vec::new();
    for _ in 0..90 {
        history.push((lab.sim.snapshot(), lab.sim.state_hash()));
        lab.sim.step([]);
    }
    assert!(lab.sim.is_choosing() && lab.count(0, "n") > 20.0);
    for (tick, (snapshot, _)) in history.iter().enumerate() {
        lab.sim.restore(snapshot);
        for (_, hash) in history[tick..].iter().take(15) {
            assert_eq!(lab.sim.state_hash(), *hash, "from tick {tick}");
            lab.sim.step([]);
        }
    }
}

#[test]
fn a_retry_neither_repeats_nor_loses_what_rules_did_before_the_checkpoint() {
    let level = "counters = { gold = 0, keys = 0 }
        steps = [{ when.after = 1, signal = 'found' }, { name = 'a', when.after = 1, checkpoint = {} }]
        triggers = [{ when.after = 2, signal = 'found' }]
        rules = [{ on = 'signal', add.keys = 1 }]";
    let game = game(&[
        ("levels/room", level),
        ("characters/hero", "statuses = ['ward']"),
        ("characters/foe", "rules = [{ after = 0.5, add.gold = 5, faction = 'neutral' }]"),
        ("statuses/ward", "duration = 1\nkeep = 'life'"),
    ]);
    let mut lab = game.start();
    let mut again = resumed(lab.run(125), &game);
    assert_eq!(["gold", "keys"].map(|name| again.run(20).count(0, name)), [5.0, 2.0]);
    assert_eq!((lab.stacks(0, "ward"), again.stacks(0, "ward")), (0, 1));
    let faction = again.with_fighter(1, |foe| foe.identity.faction.name);
    assert_eq!(again.sim.content.name(faction), "neutral");
}

#[test]
fn a_retry_does_not_give_the_profile_a_checkpoints_rewards_again() {
    let rules = "counters = { fame.keep = 'profile', gold.keep = 'run' }
        rules = [{ on = 'signal', give = 'relic' }]";
    let level = "[[steps]]\nname = 'a'\nwhen.after = 0.1\ncheckpoint = {}\nsignal = 'reached'
        add = { fame = 1, gold = 1 }\nadd_status = 'blessed'
        drop = { pickup = 'mark', position = [9, 0, 9] }
        do = [{ delay = 0.1, do = [{ delay = 0.1, add = { fame = 10, gold = 10 } }] }]";
    let game = game(&[
        ("rules/a", rules),
        ("levels/room", level),
        ("items/relic", "keep = 'profile'"),
        ("statuses/blessed", "keep = 'profile'\nstacks = 9"),
        ("pickups/mark", "fx = 'glow.fx'\nkeep = 'profile'"),
    ]);
    let held = |lab: &Lab| {
        let counts = ["fame", "gold", "relic"].map(|name| lab.count(0, name));
        (counts, lab.stacks(0, "blessed"), lab.sim.progress().pickups.len())
    };
    let mut lab = game.start();
    assert_eq!(held(lab.run(40)), ([11.0, 11.0, 1.0], 1, 1));
    let mut again = resumed(&lab, &game);
    assert_eq!(held(again.run(40)), ([11.0, 11.0, 1.0], 1, 1));

    again.add(0, "relic", -1.0).add(0, "fame", -11.0);
    again.command(crate::sim::Command::RemoveStatus {
        fighter: 0,
        name: again.id("blessed"),
        stacks: 1,
    });
    again.command(crate::sim::Command::RemovePickups { kind: again.id("mark"), near: None });
    assert_eq!(held(resumed(&again, &game).run(40)), ([0.0, 11.0, 0.0], 0, 0));
}
