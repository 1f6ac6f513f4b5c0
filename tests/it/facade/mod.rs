//! The Rust interface and its examples, as another crate sees them.

#[path = "../../../examples/headless_fight.rs"]
#[expect(dead_code, reason = "its `main` only prints")]
mod headless_fight;
#[cfg(feature = "client")]
#[path = "../../../examples/own_system.rs"]
#[expect(dead_code, reason = "its `main` opens a window")]
mod own_system;
mod rules;

use quillon::{Commands, Fight, Game, Start, System, World};

#[test]
fn the_headless_example_plays_the_duel_to_its_end() {
    let mut lines = Vec::new();
    headless_fight::run_fight(&mut |line| lines.push(line)).unwrap();
    let log = lines.join("\n");
    assert!(log.contains("slash leaves the revenant") && log.contains("the knight"), "{log}");
    assert!(log.contains("Won after") || log.contains("Lost after"), "{log}");
}

#[cfg(feature = "client")]
#[test]
fn the_example_system_wins_health_back_and_survives_a_snapshot() {
    let mut fight = own_system::game().unwrap().start(Start::new()).unwrap();
    fight.press("lock_on").unwrap();
    fight.press("forward").unwrap();
    let at_stake = |fight: &Fight| fight.system::<own_system::Rally>().unwrap().at_stake;
    while at_stake(&fight) == 0 {
        fight.step();
        assert!(fight.world().tick() < 3000, "the player was never wounded");
    }
    let (mut snapshot, lost_health, mut healed) = (fight.clone(), at_stake(&fight), 0);
    for tick in 0..180 {
        for copy in [&mut fight, &mut snapshot] {
            if tick % 10 == 0 { copy.press("primary") } else { copy.release("primary") }.unwrap();
            copy.step();
        }
        assert_eq!(fight.state_hash(), snapshot.state_hash());
        let heals = snapshot.world().events().filter(|event| event.kind == "healed");
        healed += heals.filter_map(|event| event.amount).sum::<u32>();
    }
    assert!(healed > 0, "none of {lost_health} came back");
}

#[cfg(feature = "client")]
#[test]
fn the_example_saved_system_rewards_each_third_hit() {
    let mut fight = own_system::game().unwrap().start(Start::new().level("duel").bot()).unwrap();
    while !fight.world().events().any(|event| event.text == Some("Second wind")) {
        fight.step();
        assert!(fight.world().tick() < 3000, "there was no reward");
    }
    assert_eq!(fight.system::<own_system::SecondWind>().unwrap().hits, 3);
}

/// Issues each kind of command on the first tick, and counts the hits that it sees.
#[derive(Clone, serde::Serialize)]
struct TestSystem(usize);

impl System for TestSystem {
    fn run(&mut self, world: World, commands: &mut Commands) {
        self.0 += world.events().filter(|event| event.kind == "hit").count();
        if world.tick() == 1 {
            commands.hurt(world.player(), 30);
            commands.spawn("dummy", "enemy", [3.0, 0.0, 0.0], 90.0).unwrap();
            assert!(commands.spawn("dummy", "enemy", [f32::NAN; 3], 0.0).is_err());
            let raider = world.fighters().last().unwrap().id;
            commands.start_move(raider, "chop").unwrap();
            let error = commands.start_move(raider, "chpo").unwrap_err();
            assert!(error.to_string().contains("did you mean `chop`?"));
        }
    }
}

#[test]
fn a_systems_commands_are_applied_and_its_state_is_in_the_hash() {
    let folder = crate::game::Game::starter();
    let game = Game::load(folder.path("")).unwrap();
    let [mut fight, other] =
        [0, 1].map(|count| game.clone().add_system(TestSystem(count)).start(Start::new()).unwrap());
    assert_ne!(fight.state_hash(), other.state_hash());
    fight.step();
    // Pending commands are part of a snapshot too.
    let mut fight: Fight = fight.clone();
    fight.step();
    let [player, raider, dummy] = fight.world().fighters().collect::<Vec<_>>()[..] else {
        panic!()
    };
    assert_eq!((player.full_health - player.health, raider.move_name), (30, Some("chop")));
    assert_eq!((dummy.character, dummy.faction, dummy.position[0]), ("dummy", "enemy", 3.0));
    assert_eq!(fight.system::<TestSystem>().unwrap().0, 1);

    assert!(fight.press("primry").unwrap_err().to_string().contains("did you mean `primary`?"));
    assert!(game.start(Start::new().level("dual")).is_err());
    folder.edit("data/characters/raider.toml", "health =", "helth =");
    assert!(Game::load(folder.path("")).err().unwrap().to_string().contains("raider.toml:"));
}
