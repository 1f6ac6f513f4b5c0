//! Counters, statuses, items, choices, signals and saved systems, from Rust.

use std::collections::BTreeMap;

use quillon::{Commands, Error, ErrorKind, Fight, Game, Outcome, Start, System, Variable, World};
use serde::{Deserialize, Serialize};

use crate::frozen::frozen_game_with;

/// Answers the signal `ping` with a `pong` of twice its amount.
const ECHO: &str = "signals = ['ping']\n[[rules]]\non = 'signal'\nof = 'ping'
    run = 'signal(\"pong\", event.amount * 2)'";

fn game() -> (Game, crate::game::Game) {
    let folder = frozen_game_with("3");
    folder.write("data/rules/echo.toml", ECHO);
    folder.write("data/rules/memory.toml", "variables.home.point = [0, 0, 0]");
    folder.write("data/statuses/blessed.toml", "tags = ['holy']");
    folder
        .append("data/levels/duel.toml", "gates.door = { position = [0, 0, -14.3], width = 4.4 }");
    (Game::load(folder.path("")).unwrap(), folder)
}

fn run(fight: &mut Fight, ticks: u32) -> World<'_> {
    (0..ticks).for_each(|_| fight.step());
    fight.world()
}

/// The name and the value of each event of this kind.
fn events<'a>(world: World<'a>, kind: &str) -> Vec<(&'a str, f32)> {
    let all = world.events().filter(|event| event.kind == kind);
    all.map(|event| (event.name.unwrap_or_default(), event.value.unwrap_or_default())).collect()
}

#[test]
fn holdings_are_read_and_changed_by_name() -> Result<(), Error> {
    let mut fight = game().0.start(Start::new())?;
    let (player, mut commands) = (fight.world().player(), fight.commands());
    commands.add_shared("gold", 12.0)?;
    commands.set_shared("fame", 1.0)?;
    commands.add(player, "oaths", 99.0)?;
    commands.set(player, "potion", 3.0)?;
    commands.add(player, "ring", 1.0)?;
    commands.use_item(player, "potion")?;
    commands.add_status(player, "hardy", 1, Some(200.0))?;
    commands.add_status(player, "blessed", 1, None)?;
    commands.signal("ping", 4.0)?;
    let world = run(&mut fight, 1);
    assert_eq!(events(world, "signal"), [("ping", 4.0), ("pong", 8.0)]);
    assert_eq!(events(world, "item_gained"), [("potion", 3.0), ("ring", 1.0)]);
    assert_eq!((world.shared_count("gold")?, world.count(player, "gold")?), (42.0, 42.0));
    let shared: Vec<_> = world.shared_counters().map(|it| (it.name, it.value)).collect();
    assert_eq!(shared, [("gold", 42.0), ("fame", 1.0)]);
    let oaths = world.counters(player).find(|counter| counter.name == "oaths").unwrap();
    assert_eq!((oaths.value, oaths.min, oaths.max), (9.0, 0.0, 9.0));
    let items: Vec<_> = world.items(player).map(|it| (it.name, it.count, it.is_worn)).collect();
    assert_eq!(items, [("potion", 2, false), ("ring", 1, true)]);
    let statuses = world.statuses(player).map(|it| (it.name, it.stacks, it.ticks_left));
    assert_eq!(statuses.collect::<Vec<_>>(), [("hardy", 2, Some(12_000)), ("blessed", 1, None)]);
    assert!((world.stat(player, "damage_dealt")? - 1.1025).abs() < 1e-5);
    assert!(world.has_tag(player, "holy")? && !world.has_tag(player, "raider")?);

    fight.wear("ring", false)?;
    fight.commands().remove_status(player, "holy", u32::MAX)?;
    let world = run(&mut fight, 1);
    assert_eq!((world.stat(player, "damage_dealt")?, world.stacks(player, "blessed")?), (1.0, 0));
    Ok(())
}

#[test]
fn the_other_commands_do_what_the_actions_do() -> Result<(), Error> {
    let mut fight = game().0.start(Start::new())?;
    let [player, raider] = [0, 1].map(|index| fight.world().fighters().nth(index).unwrap().id);
    let mut commands = fight.commands();
    commands.add_status(raider, "hardy", 1, None)?;
    commands.damage(raider, 50, "fire", Some(player))?;
    commands.teleport(raider, [3.0, 0.0, 4.0], 90.0)?;
    commands.set_faction(raider, "player")?;
    commands.spawn("dummy", "enemy", [-3.0, 0.0, 0.0], 0.0)?;
    commands.leap(player, 6.0)?;
    commands.launch("spark", [0.0, 9.0, 0.0], [0.0, 9.0, 0.0], None)?;
    commands.open("door")?;
    commands.sound("victory", None)?;
    commands.effect("slam.fx", [0.0; 3])?;
    commands.say("Yield", "Raider");
    let world = run(&mut fight, 1);
    let found = world.fighter(raider).unwrap();
    assert_eq!((found.health, found.faction, found.position[0].round()), (360, "player", 3.0));
    let count = |kind| world.events().filter(|event| event.kind == kind).count();
    assert_eq!(["gate", "played"].map(count), [1, 2]);
    assert_eq!(world.events().find_map(|event| event.text), Some("Yield"));
    assert!(run(&mut fight, 10).fighter(player).unwrap().position[1] > 0.3);

    fight.commands().despawn(raider);
    let world = run(&mut fight, 1);
    assert_eq!((world.fighter(raider), world.count(raider, "health")?), (None, 0.0));
    fight.commands().go_to("training")?;
    assert_eq!(run(&mut fight, 45).level(), "training");
    fight.commands().lose();
    assert_eq!(run(&mut fight, 1).outcome(), Outcome::Lost);
    Ok(())
}

#[test]
fn an_offer_is_read_and_answered_and_the_answers_are_in_a_replay() -> Result<(), Error> {
    let (game, folder) = game();
    let mut fight = game.start(Start::new().level("market"))?;
    assert_eq!(fight.choose(None).unwrap_err().kind(), ErrorKind::NotOffered);
    let offer = run(&mut fight, 1).offer().unwrap();
    let first = &offer.options[0];
    assert_eq!((offer.name, offer.options.len(), offer.can_leave), ("stall", 3, true));
    assert_eq!((first.item, &first.cost[..]), (Some("ring"), &[("gold", 10.0)][..]));
    assert_eq!(fight.choose(Some(3)).unwrap_err().kind(), ErrorKind::NotOffered);
    [Some(1), Some(2), None].into_iter().try_for_each(|option| fight.choose(option))?;
    fight.use_item("potion")?;
    assert_eq!(events(run(&mut fight, 1), "chosen"), [("stall", 2.0)]);
    assert_eq!(run(&mut fight, 20).shared_count("gold")?, 24.0);

    folder.write("run.json", &fight.to_replay()?);
    let mut again = game.start(Start::new().replay(folder.path("run.json")))?;
    run(&mut again, 22);
    assert_eq!(again.state_hash(), fight.state_hash());
    let summary = folder.json("sim --replay run.json");
    let player = &summary["players"][0];
    assert_eq!(summary["counters"], serde_json::json!({ "gold": 24, "fame": 1 }));
    assert_eq!(player["items"], serde_json::json!({ "relic": 1 }));
    assert_eq!(player["statuses"], serde_json::json!({ "hardy": 1 }));
    assert_eq!(player["counters"]["oaths"], 2);

    fight.commands().offer("stall")?;
    assert!(run(&mut fight, 1).offer().is_some());
    assert_eq!(fight.to_replay().unwrap_err().kind(), ErrorKind::Replay);
    Ok(())
}

#[test]
fn unknown_names_and_wild_numbers_give_errors_of_their_kind() {
    let (game, folder) = game();
    let mut fight = game.start(Start::new()).unwrap();
    let (world, player) = (fight.world(), fight.world().player());
    let misread = [
        (world.count(player, "glod").err(), "`gold`"),
        (world.stat(player, "damage_delt").err(), "`damage_dealt`"),
        (world.stacks(player, "hardi").err(), "`hardy`"),
        (world.has_tag(player, "holi").err(), "`holy`"),
        (world.shared_count("oaths").err(), "shared counter"),
        (game.start(Start::new().level("dual")).err(), "`duel`"),
    ];
    let mut commands = fight.commands();
    let misspelt = [
        (commands.add(player, "potoin", 1.0).err(), "`potion`"),
        (commands.signal("pnig", 0.0).err(), "`ping`"),
        (commands.offer("stal").err(), "`stall`"),
        (commands.shut("dor").err(), "`door`"),
        (commands.wear(player, "gold", true).err(), "item"),
    ];
    for (error, hint) in misread.into_iter().chain(misspelt) {
        let error = error.expect(hint);
        assert!(
            error.kind() == ErrorKind::UnknownName && error.to_string().contains(hint),
            "{error}"
        );
    }
    for number in [f32::NAN, f32::INFINITY, -1e30] {
        let results = [
            commands.add(player, "gold", number),
            commands.set(player, "health", number),
            commands.add_shared("gold", number),
            commands.set_shared("gold", number),
            commands.add_status(player, "hardy", 1, Some(number)),
            commands.signal("ping", number),
            commands.leap(player, number),
            commands.knock_back(player, [0.0, 0.0, number]),
            commands.teleport(player, [0.0; 3], number),
            commands.launch("spark", [0.0; 3], [number; 3], None),
        ];
        let kinds = results.map(|result| result.map_err(|error| error.kind()));
        assert_eq!(kinds, [Err(ErrorKind::InvalidValue); 10]);
    }
    let missing = folder.path("nowhere");
    assert_eq!(Game::load(&missing).err().unwrap().kind(), ErrorKind::Load);
    assert_eq!(game.start(Start::new().replay(missing)).err().unwrap().kind(), ErrorKind::Replay);
}

/// Counts ticks, and saves a checkpoint at the count of 10.
#[derive(Clone, Serialize, Deserialize)]
struct Clock<T = ()>(u32, T);

impl<T: Clone + Serialize + Send + Sync + 'static> System for Clock<T> {
    fn run(&mut self, _: World, commands: &mut Commands) {
        self.0 += 1;
        if self.0 == 10 {
            commands.checkpoint();
        }
    }
}

#[test]
fn a_saved_system_is_in_checkpoints_and_replays_and_any_other_starts_afresh() -> Result<(), Error> {
    let (plain, folder) = game();
    let with_clocks = |start| {
        let mut game = plain.clone();
        game.add_saved_system("clock", Clock(start, ())).unwrap().add_system(Clock(100, true));
        game
    };
    let counts = |fight: &Fight| {
        (fight.system::<Clock>().unwrap().0, fight.system::<Clock<bool>>().unwrap().0)
    };
    let replayed = |fight: &Fight| {
        folder.write("run.json", &fight.to_replay()?);
        let mut again = with_clocks(50).start(Start::new().replay(folder.path("run.json")))?;
        run(&mut again, fight.world().tick());
        Ok::<_, Error>(again.state_hash())
    };
    let mut fight = with_clocks(2).start(Start::new())?;
    run(&mut fight, 5);
    fight.retry()?;
    assert_eq!(counts(&fight), (2, 100));
    run(&mut fight, 30);
    assert_eq!(replayed(&fight)?, fight.state_hash());
    fight.retry()?;
    assert_eq!(counts(&fight), (11, 100));
    run(&mut fight, 5);
    assert_eq!(replayed(&fight)?, fight.state_hash());

    fight.commands().go_to("training")?;
    while run(&mut fight, 1).level() != "training" {}
    let on_arrival = counts(&fight).0 - 1;
    run(&mut fight, 9);
    fight.retry()?;
    assert_eq!(counts(&fight), (on_arrival, 100));

    folder.edit("run.json", "[11,null]", "[-1,null]");
    let errors = [
        with_clocks(0).start(Start::new().replay(folder.path("run.json"))).err(),
        with_clocks(0).add_saved_system("clock", Clock(0, ())).err(),
        plain.clone().add_saved_system("nan", Clock(0, f32::NAN)).err(),
        plain.clone().add_saved_system("map", Clock(0, BTreeMap::from([((1, 2), 3)]))).err(),
    ];
    assert_eq!(errors.map(|error| error.map(|it| it.kind())), [Some(ErrorKind::SavedSystem); 4]);
    Ok(())
}

#[test]
fn a_variable_takes_only_its_own_kind_of_value() -> Result<(), Error> {
    let mut fight = game().0.start(Start::new())?;
    let refused = fight.commands().set_variable("home", Variable::Text("here"));
    assert_eq!(refused.map_err(|error| error.kind()), Err(ErrorKind::InvalidValue));
    fight.commands().set_variable("home", Variable::Point([1.0, 2.0, 3.0]))?;
    assert_eq!(run(&mut fight, 1).variable("home")?, Variable::Point([1.0, 2.0, 3.0]));
    Ok(())
}
