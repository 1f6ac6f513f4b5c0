//! Crowds on rolling ground, at walls and in tight places.

use std::sync::{Arc, LazyLock};

use glam::Vec3;

use crate::content::Content;
use crate::sim::tests::lab::{Game, Lab, on_threads};

/// A wall along z = 0, with a gateway 4 m wide in the middle.
const WALL: &str =
    "{ box = [8, 7, 1], position = [0, -3, 0], grid = { columns = 2, spacing = 12 } }";
const HILLS: &str = "{ terrain = { size = [20, 1.5, 36], hills = 8 }, position = [0, -1.5, 0] }";
const FLOOR: &str = "{ box = [20, 1, 36], position = [0, -1, 0] }";

/// In `gateway`, a crowd hunts the player through the wall. In `hidden`, the wall hides a crowd from a
/// watcher, who can see only a foe that is further away.
static GAME: LazyLock<Arc<Content>> = LazyLock::new(|| {
    let ai = "body.radius = 0.3\nmovement.speed = 6\nai = { sight = 30, leash = 99, spacing = 1 }";
    let game = Game::new("").with("characters/foe", ai).with_rules("most_fighters = 999");
    let crowd = "{ character = 'foe', count = 270, position = [0, 0, -7], area = [18, 10] }";
    let level = |name: &str, text: String| game.write(&format!("data/levels/{name}.toml"), text);
    level(
        "gateway",
        format!(
            "player.position = [4, 0, 14]\npieces = [{HILLS}, {WALL}]\n[[steps]]\nspawn = [{crowd}]"
        ),
    );
    let watcher = "{ character = 'foe', position = [8, 0, -1.5] }";
    let hidden = "{ character = 'hero', faction = 'player', count = 270, position = [6, 0, 9], area = [7, 16] }";
    let seen = "{ character = 'hero', faction = 'player', position = [1, 0, -1] }";
    level(
        "hidden",
        format!(
            "player.position = [8, 0, 17]\npieces = [{FLOOR}, {WALL}]\nfighters = [{watcher}, {seen}, {hidden}]"
        ),
    );
    game.load()
});

fn positions(lab: &Lab) -> Vec<Vec3> {
    lab.sim.fighters().iter().map(|fighter| fighter.body.now.position).collect()
}

#[test]
fn a_crowd_files_through_a_gateway_and_never_through_the_wall_or_the_ground() {
    let mut lab = Lab::new(GAME.clone(), "gateway");
    let mut before = positions(lab.run(1));
    for _ in 0..300 {
        let now = positions(lab.run(1));
        for (before, now) in before.iter().zip(&now) {
            assert!(now.z.abs() > 0.7 || now.x.abs() < 2.0, "{before} to {now}");
            assert!(now.y > -1.5 || now.x.abs() > 10.0, "{now}");
        }
        before = now;
    }
    let through = before.iter().filter(|position| position.z > 0.0).count();
    assert!(before.len() == 271 && through > 60, "{through} of {}", before.len());
}

#[test]
fn a_crowd_finds_the_same_ways_on_any_threads_and_from_snapshots() {
    let fight = |threads, restores: bool| {
        on_threads(threads, || {
            let mut lab = Lab::new(GAME.clone(), "gateway");
            for _ in 0..4 {
                lab.run(15);
                if restores {
                    lab.sim = lab.sim.fork();
                }
            }
            lab.sim.state_hash()
        })
    };
    assert_eq!(fight(1, false), fight(3, true));
}

#[test]
fn foes_behind_a_wall_do_not_hide_one_that_is_in_view() {
    let mut lab = Lab::new(GAME.clone(), "hidden");
    let hunted =
        (0..300).find_map(|_| lab.run(1).with_fighter(1, |watcher| watcher.controls.hunted));
    assert_eq!(hunted.map(|foe| foe.serial), Some(2));
}
