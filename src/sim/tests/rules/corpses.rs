//! Rules that find, remove and revive the dead.

use super::game;
use crate::sim::Outcome;
use crate::sim::tests::levels::damage_of;

const LEVEL: &str = "fighters = [
    { character = 'foe', position = [0, 0, 6] },
    { character = 'foe', position = [0, 0, 3], drops = 'key' },
    { character = 'foe', position = [0, 0, 2] },
]";
const KEY: (&str, &str) = ("pickups/key", "fx = 'glow.fx'");

#[test]
fn corpses_are_found_nearest_first_and_each_is_used_once() {
    let hero = "[[rules]]\nevery = 0.5\ntarget = 'first(corpses_near(self, 9))'
        spawn = 'ghoul'\ndespawn = true";
    let files = [("levels/room", LEVEL), ("characters/hero", hero), ("characters/ghoul", ""), KEY];
    let mut lab = game(&files).start();
    lab.queue_hit(1, damage_of(1e4)).queue_hit(2, damage_of(1e4));
    let mut serials =
        |ticks| lab.run(ticks).sim.state.order.iter().map(|id| id.serial).collect::<Vec<_>>();
    assert_eq!([serials(35), serials(30), serials(60)], [[0, 1, 3, 4], [0, 3, 4, 5], [0, 3, 4, 5]]);
    assert_eq!(lab.failures(), [""; 0]);
}

#[test]
fn a_fighter_that_is_removed_as_it_dies_still_leaves_its_drop() {
    let foe = "rules = [{ on = 'death', despawn = true }]";
    let mut lab = game(&[("levels/room", LEVEL), ("characters/foe", foe), KEY]).start();
    lab.queue_hit(2, damage_of(1e4)).run(1);
    assert_eq!((lab.sim.state.order.len(), lab.sim.progress().pickups.len()), (3, 1));
}

#[test]
fn the_revived_fight_on_and_drop_only_once() {
    let hero = "rules = [{ on = 'death', once = true, revive = 0.5 }]";
    let foe = "rules = [{ on = 'death', delay = 0.2, revive = 0.1 }]";
    let files = [("levels/room", LEVEL), ("characters/hero", hero), ("characters/foe", foe), KEY];
    let mut lab = game(&files).start();
    lab.queue_hit(0, damage_of(1e4)).queue_hit(2, damage_of(1e4)).run(20);
    assert_eq!([0, 2].map(|fighter| lab.count(fighter, "health")), [500.0, 100.0]);
    assert_eq!(lab.cut().sim.outcome(), Outcome::Running);
    assert!(lab.moves(0).contains(&"cut"));
    lab.queue_hit(2, damage_of(1e4)).run(20);
    assert_eq!((lab.ticks_of("revived").len(), lab.sim.progress().pickups.len()), (3, 1));
    assert_eq!(lab.queue_hit(0, damage_of(1e4)).run(2).sim.outcome(), Outcome::Lost);
}
