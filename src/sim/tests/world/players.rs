//! Several player slots in one fight.

use glam::Vec3;

use crate::content::input::Buttons;
use crate::content::model::fixture::GltfFixture;
use crate::sim::tests::lab::{Game, Lab, assert_near};
use crate::sim::tests::levels::{damage_of, health, level, with_level, with_pickup};
use crate::sim::{ButtonEdge, Intent, MAX_PLAYERS, Outcome, Setup, Sim};

const FOE: &str = "fighters = [{ character = 'foe', position = [20, 0, 20] }]\n";

pub fn party(game: &Game, player_count: usize) -> Lab {
    let mut lab = game.start();
    let setup = Setup { player_count, ..lab.sim.setup().clone() };
    lab.sim = Sim::new(lab.sim.content().clone(), setup).unwrap();
    lab
}

/// One slot presses `primary`, and the others are idle.
pub fn attack_with(lab: &mut Lab, slot: usize) {
    let button = lab.sim.content().bindings.names.find("primary").unwrap();
    press(lab, slot, button);
    lab.run(40);
}

fn press(lab: &mut Lab, slot: usize, button: Buttons) {
    let mut intents = vec![Intent::default(); slot + 1];
    intents[slot].edges.extend([ButtonEdge::Down(button), ButtonEdge::Up(button)]);
    lab.sim.step(intents);
    let tick = lab.sim.tick() - 1;
    lab.log.extend(lab.sim.report().events.iter().map(|event| (tick, event.clone())));
}

pub fn fighters_of(lab: &Lab, kind: &str) -> Vec<u32> {
    let events = lab.log.iter().filter(|(_, event)| event.key() == kind);
    events.map(|(_, event)| event.fighter.serial).collect()
}

#[test]
fn a_full_party_starts_apart_and_on_its_own_side_of_a_wall() {
    let game = level("");
    game.write("data/levels/room.toml", "model = 'room.gltf'\nplayer.position = [0, 0, -9.2]");
    let mut lab = party(&game, MAX_PLAYERS);
    lab.run(60);
    let places: Vec<Vec3> = (0..8).map(|slot| lab.position(slot)).collect();
    for (slot, place) in places.iter().enumerate() {
        assert!(place.z > -10.0 && place.y.abs() < 0.1, "{place}");
        assert!(places[..slot].iter().all(|other| other.distance(*place) > 0.29), "{places:?}");
    }
    for count in [0, MAX_PLAYERS + 1] {
        let setup = Setup { player_count: count, ..lab.sim.setup().clone() };
        assert!(Sim::new(lab.sim.content().clone(), setup).is_err());
    }
}

#[test]
fn each_slot_takes_its_own_intent_and_keeps_its_own_score() {
    let mut lab = party(&level(FOE), 3);
    lab.place(1, [20.0, 0.0, 19.0]).queue_hit(2, damage_of(7.0));
    lab.fighter_mut(3).vitals.health = 10;
    attack_with(&mut lab, 1);
    let scores = lab.sim.players().iter().map(|player| (player.score.kills, player.score.damage));
    assert_eq!(scores.collect::<Vec<_>>(), [(0, 0), (1, 0), (0, 7)]);
    assert_eq!((lab.sim.score().kills, lab.sim.score().damage), (1, 7));
    let combos = [0, 1].map(|slot| lab.sim.style_display(lab.id_of(slot)).combo);
    assert_eq!(combos, [0, 1]);
    assert_eq!(fighters_of(&lab, "won"), [0, 1, 2]);
}

#[test]
fn a_fight_is_lost_only_when_every_player_is_dead() {
    let mut lab = party(&level(&format!("corpse_time = 0.1\n{FOE}")), 2);
    assert_eq!(lab.queue_hit(0, damage_of(1e4)).run(60).sim.outcome(), Outcome::Running);
    assert_eq!(health(&lab, 0), 0, "a player's corpse stays");
    assert_eq!(lab.queue_hit(1, damage_of(1e4)).run(1).sim.outcome(), Outcome::Lost);
    assert_eq!((lab.sim.winner(), fighters_of(&lab, "lost")), (None, vec![0, 1]));
}

#[test]
fn the_last_faction_of_rival_players_wins() {
    let rival = "other_players = [{ character = 'foe', position = [0, 0, 5], faction = 'blue' }]";
    for (loser, winner, faction) in [(0, 1, "blue"), (1, 0, "player")] {
        let mut lab = party(&level(rival), 2);
        assert_eq!(lab.run(30).sim.outcome(), Outcome::Running);
        assert_eq!(lab.queue_hit(loser, damage_of(1e4)).run(1).sim.outcome(), Outcome::Won);
        assert_eq!(lab.sim.content().name(lab.sim.winner().unwrap().name), faction);
        assert_eq!(lab.sim.outcome_for(lab.id_of(loser)), Outcome::Lost);
        assert_eq!([fighters_of(&lab, "won"), fighters_of(&lab, "lost")], [[winner], [loser]]);
    }
}

#[test]
fn a_race_is_won_by_the_faction_of_whoever_arrives() {
    let race = "other_players = [{ position = [3, 0, 0], faction = 'blue' }]
        [[steps]]\nwhen.reach = { position = [0, 0, 20] }\nend = 'won'";
    let mut lab = party(&level(race), 2);
    lab.run(5).place(1, [0.0, 0.0, 20.0]).run(2);
    assert_eq!(lab.sim.content().name(lab.sim.winner().unwrap().name), "blue");
}

#[test]
fn a_pickup_heals_whoever_takes_it_and_unlocks_for_all() {
    let plot = "locked = 'stick'\n[[steps]]\npickups = [{ pickup = 'cure', position = [0, 0, 9] }]";
    let game = with_pickup(level(plot), "cure", "health = 50\nunlock = 'stick'");
    let mut lab = party(&game, 2);
    lab.queue_hit(0, damage_of(100.0))
        .queue_hit(1, damage_of(100.0))
        .run(2)
        .place(1, [0.0, 0.0, 9.0])
        .run(2);
    assert_eq!([health(&lab, 0), health(&lab, 1)], [900, 950]);
    assert_eq!([fighters_of(&lab, "pickup"), fighters_of(&lab, "unlocked")], [vec![1], vec![0, 1]]);
}

#[test]
fn each_player_who_falls_is_put_back_where_it_last_stood() {
    let mut lab = party(&level("falls = { below = -2, damage = 10 }"), 2);
    lab.place(0, [5.0, 0.0, 5.0]).place(1, [-8.0, 0.0, 3.0]).run(2);
    lab.place(0, [40.0, -5.0, 0.0]).place(1, [40.0, -5.0, 9.0]).run(2);
    assert_near(lab.position(0), [5.0, 0.0, 5.0], 0.1);
    assert_near(lab.position(1), [-8.0, 0.0, 3.0], 0.1);
    assert_eq!([health(&lab, 0), health(&lab, 1)], [990, 990]);
}

#[test]
fn a_gate_that_one_player_shuts_brings_the_others_through() {
    let plot = "gates.door = { position = [0, 0, 10], width = 60, open = true }
        [[steps]]\nwhen.reach = { position = [0, 0, 20] }\nshut = 'door'";
    let mut lab = party(&level(plot), 3);
    lab.place(2, [9.0, 0.0, 14.0]).place(1, [0.0, 0.0, 20.0]).run(2);
    assert_near(lab.position(0), [0.0, 0.0, 20.0], 2.0);
    assert_near(lab.position(2), [9.0, 0.0, 14.0], 0.1);
    assert_eq!(fighters_of(&lab, "gate"), [1]);
}

#[test]
fn a_dead_player_is_back_in_the_next_level_with_its_score() {
    let game = with_level(level(&format!("next = 'hall'\n{FOE}")), "hall", FOE);
    let mut lab = party(&game, 2);
    lab.queue_hit(0, damage_of(1e3)).queue_hit(2, damage_of(1e4)).run(60);
    assert_eq!(lab.sim.content().name(lab.sim.setup().level), "hall");
    assert_eq!((health(&lab, 0), lab.sim.players()[0].score.damage), (1000, 1000));
}

pub fn winner(lab: &Lab) -> Option<&str> {
    lab.sim.winner().map(|faction| lab.sim.content().name(faction.name))
}

const RIVAL: &str = "other_players = [{ position = [3, 0, 0], faction = 'blue' }]\n";

#[test]
fn a_timer_after_a_step_belongs_to_the_player_who_set_that_step_off() {
    let plot = "gates.door = { position = [0, 0, 10], width = 60, open = true }
        [[steps]]\nwhen.reach = { position = [0, 0, 20] }
        [[steps]]\nwhen.after = 0.1\nshut = 'door'\nend = 'won'";
    let mut lab = party(&level(&format!("{RIVAL}{plot}")), 2);
    lab.place(1, [0.0, 0.0, 20.0]).run(20);
    assert!(lab.position(0).z > 10.0 && lab.position(1).z > 10.0);
    assert_eq!(winner(&lab), Some("blue"));

    let mut lab = party(&level(&format!("{RIVAL}{plot}")), 2);
    lab.place(1, [0.0, 0.0, 20.0]).run(2).queue_hit(1, damage_of(1e4)).run(20);
    assert_eq!((winner(&lab), lab.position(0).z), (Some("player"), 0.0), "the dead lead nobody");
}

#[test]
fn a_duel_to_half_health_is_won_by_the_healthier_player() {
    let game = level(&format!("{RIVAL}[[steps]]\nwhen.health.below = 0.5\nend = 'won'"));
    for (hurt, faction) in [(0, "blue"), (1, "player")] {
        assert_eq!(winner(party(&game, 2).queue_hit(hurt, damage_of(600.0)).run(2)), Some(faction));
    }
}

#[test]
fn a_level_has_the_same_room_for_foes_however_many_play() {
    let waves = "capacity = 4\nendless = true
        [[triggers]]\nrepeat = true\nwhen.after = 0.1\nspawn = [{ character = 'foe', position = [9, 0, 9], area = [5, 5] }]";
    for count in [1, MAX_PLAYERS] {
        assert_eq!(party(&level(waves), count).run(120).sim.foes_left(), 3);
    }
}

#[test]
fn other_players_join_the_first_ones_faction_and_rivals_count_as_foes_in_warnings() {
    let game = level("");
    game.write(
        "data/levels/room.toml",
        "model = 'room.gltf'\nplayer.faction = 'red'
        other_players = [{ position = [2, 0, 0] }, { position = [4, 0, 0], faction = 'blue' }]
        [[steps]]\nwhen = { foes = 0, did = 'kill' }\nend = 'won'",
    );
    assert_eq!(game.try_load(Default::default()).problems.len(), 0);
    let lab = party(&game, 4);
    let names = lab.sim.players().iter().map(|player| lab.sim.content().name(player.faction.name));
    assert_eq!(names.collect::<Vec<_>>(), ["red", "red", "blue", "red"]);
}

#[test]
fn a_full_party_stands_in_single_file_on_a_walkway() {
    let corners = [[-0.7, 0.0, -6.0], [-0.7, 0.0, 6.0], [0.7, 0.0, 6.0], [0.7, 0.0, -6.0]];
    let mut walkway = GltfFixture::new(serde_json::json!([{ "name": "walkway", "mesh": 0 }]));
    walkway.mesh(&[0, 1, 2, 0, 2, 3].map(|corner| corners[corner]));
    let game = level("");
    game.write("assets/room.gltf", walkway.bytes());
    let mut lab = party(&game, MAX_PLAYERS);
    lab.run(120);
    let mut places: Vec<Vec3> = (0..8).map(|slot| lab.position(slot)).collect();
    places.sort_by(|a, b| a.z.total_cmp(&b.z));
    assert!(places.iter().all(|place| place.x.abs() < 0.01 && place.y.abs() < 0.1), "{places:?}");
    assert!(places.windows(2).all(|pair| pair[1].z - pair[0].z > 1.0), "{places:?}");
}
