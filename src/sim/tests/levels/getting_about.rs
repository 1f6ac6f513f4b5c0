//! The demo's fighters find their way round levels that are made of boxes.

use std::sync::{Arc, LazyLock};

use glam::Vec3;

use crate::content::Content;
use crate::sim::tests::lab::{Game, Lab};
use crate::sim::{Brain, Outcome, Setup, Sim};

const FLOOR: &str = "{ box = [40, 1, 40], position = [0, -1, 0] }";
/// Two floors with a gap that can be jumped, and two with one that cannot.
const GAP: &str =
    "{ box = [8, 1, 10], position = [0, -1, -6.1] }, { box = [8, 1, 10], position = [0, -1, 6.1] }";
const CHASM: &str =
    "{ box = [8, 1, 10], position = [0, -1, -11] }, { box = [8, 1, 10], position = [0, -1, 11] }";
const TOWER: &str = "{ box = [8, 5, 8], position = [0, 0, 9] }";
/// A dead end 2 m wide, which is open at z = 0.
const CELL: &str = "{ box = [1, 4, 6], position = [-1.5, 0, -3] }, { box = [1, 4, 6], position = [1.5, 0, -3] }, { box = [4, 4, 1], position = [0, 0, -6] }";
/// A wall along z = 0, with a door 1 m wide in the middle and a wide one at x = 9.
const WALL: &str = "{ box = [19.5, 4, 0.3], position = [-10.25, 0, 0] }, { box = [7, 4, 0.3], position = [4, 0, 0] }, { box = [9.5, 4, 0.3], position = [15.25, 0, 0] }";

/// A name, the level's pieces, the start, the goal, and the rest of the level's file.
type Journey = (&'static str, String, [f32; 3], [f32; 3], &'static str);

fn journeys() -> Vec<Journey> {
    let on_floor = |pieces: &str| format!("{FLOOR}, {pieces}");
    let (south, north, top) = ([2.0, 0.0, -8.0], [-2.0, 0.0, 8.0], [2.0, 5.0, 10.0]);
    vec![
        (
            "stairs",
            on_floor(&format!(
                "{TOWER}, {{ stairs = [1.5, 5, 4], steps = 15, position = [-2, 0, 3] }}"
            )),
            [9.0, 0.0, 9.0],
            top,
            "",
        ),
        ("door", on_floor(WALL), south, north, ""),
        ("gate", on_floor(WALL), south, north, "gates.door = { width = 2 }"),
        ("drop", on_floor(TOWER), top, south, ""),
        (
            "ledge",
            on_floor("{ box = [8, 1.2, 8], position = [0, 0, 9], yaw = 30 }"),
            south,
            [0.0, 1.2, 10.0],
            "",
        ),
        ("gap", GAP.into(), south, north, ""),
        (
            "lift",
            on_floor(TOWER),
            south,
            top,
            "movers.lift = { box = [3, 0.2, 3], position = [0, 0, 3.5], path = [{ position = [0, 4.8, 0] }], repeat = 'back_and_forth', wait = 1.5, phase = 0.3, crush = 999 }",
        ),
        (
            "railings",
            on_floor(TOWER),
            [-7.0, 0.0, 3.5],
            top,
            "movers.lift = { model = 'props/lift.glb', position = [0, 0, 3.5], path = [{ position = [0, 4.82, 0] }], repeat = 'back_and_forth', wait = 2 }",
        ),
        (
            "under_lift",
            on_floor(TOWER),
            [0.2, 0.0, 3.0],
            top,
            "movers.lift = { box = [3, 0.2, 3], position = [0, 0, 3.5], path = [{ position = [0, 4.8, 0] }], repeat = 'back_and_forth', wait = 1.5, phase = 0.6 }",
        ),
        (
            "bobbing_wall",
            FLOOR.into(),
            south,
            north,
            "movers.wall = { box = [12, 3, 2], path = [{ position = [0.5, 0, 0] }], repeat = 'back_and_forth' }",
        ),
        (
            "far_hinge",
            CHASM.into(),
            south,
            north,
            "movers.bridge = { box = [3, 0.2, 14], position = [0, -0.1, 0], pivot = [0, 0, 7], time = 3, path = [{ rotation = [80, 0, 0] }, {}] }\ntriggers = [{ when.after = 3, open = 'bridge' }]",
        ),
        (
            "inward_door",
            on_floor(CELL),
            [0.0, 0.0, -3.0],
            north,
            "movers.door = { box = [2, 3, 0.2], pivot = [-1, 0, 0], path = [{ rotation = [0, 90, 0] }] }\ntriggers = [{ when.after = 2, open = 'door' }]",
        ),
        (
            "ferry",
            CHASM.into(),
            south,
            north,
            "movers.ferry = { box = [3, 0.3, 3], position = [0, -0.3, -4.5], path = [{ position = [0, 0, 9] }], time = 3, repeat = 'back_and_forth', wait = 1.5, phase = 0.5 }",
        ),
        (
            "drawbridge",
            CHASM.into(),
            south,
            north,
            "movers.bridge = { box = [3, 0.2, 12.4], position = [0, -0.1, 0], pivot = [0, 0, 6.2], path = [{ rotation = [80, 0, 0] }, {}] }\ntriggers = [{ when.after = 3, open = 'bridge' }]",
        ),
    ]
}

static GAME: LazyLock<Arc<Content>> = LazyLock::new(|| {
    let game = Game::copy_of_demo();
    let level = |name: &str, pieces: &str, rest: String| {
        game.write(&format!("data/levels/{name}.toml"), format!("pieces = [{pieces}]\n{rest}"))
    };
    for (name, pieces, from, to, rest) in journeys() {
        level(
            &format!("bot_{name}"),
            &pieces,
            format!(
                "{rest}\nplayer.position = {from:?}\nsteps = [{{ when.reach = {{ position = {to:?}, area = [1, 1] }}, end = 'won' }}]"
            ),
        );
        level(
            &format!("foe_{name}"),
            &pieces,
            format!(
                "{rest}\nplayer.position = {to:?}\nsteps = [{{ spawn = [{{ character = 'revenant', position = {from:?} }}] }}]"
            ),
        );
    }
    game.write("data/characters/brute.toml", "extends = 'revenant'\nscale = 1.4");
    level("brute", &format!("{FLOOR}, {WALL}"), "player.position = [0, 0, -5]\nsteps = [{ spawn = [{ character = 'brute', position = [0, 0, 5] }] }]".into());
    level("chasm", CHASM, "player.position = [0, 0, -8]\nsteps = [{ spawn = [{ character = 'revenant', position = [0, 0, 12] }] }]".into());
    game.write("data/characters/lunger.toml", "extends = 'knight'\nai.attacks = [{ move = 'lunge', range = [2, 6] }]\nmoves.jump.timeline = []");
    level("moat", GAP, "player.position = [0, 0, -2.5]\nsteps = [{ spawn = [{ character = 'lunger', position = [0, 0, 2] }] }]".into());
    game.write("data/characters/sniper.toml", "extends = 'archer'\nai = { spacing = 2, attacks = [{ move = 'loose', range = [25, 30] }, { move = 'kick', range = [0, 1] }] }");
    level("sniper", CHASM, "player.position = [0, 0, -8]\nsteps = [{ spawn = [{ character = 'sniper', position = [0, 0, 8] }] }]".into());
    game.write("data/characters/roller.toml", "extends = 'knight'\nhealth = 9999\nai = { attacks = [], circle = 0, defences = [{ move = 'roll', chance = 0.5, lead = 0.12 }, { move = 'dodge_back', chance = 0.5, lead = 0.12 }] }");
    level("brink", "{ box = [7, 1, 7], position = [0, -1, 0] }", "player = { character = 'roller' }\nsteps = [{ spawn = [{ character = 'husk', position = [0, 0, 2] }] }]".into());
    let win = "player = {}\nsteps = [{ when.reach = { position = [0, 5, 10], area = [1, 1] }, end = 'won' }]";
    let lift = "movers.lift = { box = [3, 0.2, 3], position = [5.5, 0, 9], path = [{ position = [0, 4.8, 0] }] }";
    level(
        "called_lift",
        &format!("{FLOOR}, {TOWER}"),
        format!(
            "{win}\n{lift}\ntriggers = [{{ when.reach = {{ position = [5.5, 0, 9], area = [1, 1] }}, open = 'lift' }}]"
        ),
    );
    let press = "player.position = [0.5, 0, -5]\nsteps = [{ when.after = 12, end = 'won' }]\nmovers.press = { box = [1.9, 0.2, 3], position = [0, 4, -4], path = [{ position = [0, -4, 0] }], repeat = 'back_and_forth', wait = 1, crush = 9 }";
    level("alcove", &format!("{FLOOR}, {CELL}"), press.into());
    level("blocked", &format!("{FLOOR}, {{ box = [1, 4, 30], position = [-1, 0, 0] }}"), "player.position = [0, 0, 8]\nfighters = [{ character = 'crate', position = [0.5, 0, -1] }]\nsteps = [{ spawn = [{ character = 'revenant', position = [0, 0, -4] }] }]".into());
    let pillars =
        "{ box = [5, 4, 5], position = [0, 0, 8] }, { box = [2, 1, 2], position = [4.5, 0, 8] }";
    level("pillar", &format!("{FLOOR}, {pillars}"), "player = {}\nfighters = [{ character = 'husk', position = [0, 0, 8], count = 30, area = [12, 6] }]".into());
    let corridor =
        "{ box = [1, 3, 40], position = [-2, 0, 0] }, { box = [1, 3, 40], position = [2, 0, 0] }";
    let trap = "movers.blade = { box = [1, 5, 0.2], position = [0, 0.3, 0], pivot = [0, 5, 0], path = [{ rotation = [0, 0, -60] }, { rotation = [0, 0, 60] }], time = 1.2, repeat = 'back_and_forth', damage.amount = 20 }";
    for start in 0..12 {
        let crusher = format!(
            "movers.press = {{ box = [3, 2, 4], position = [0, 3, 0], path = [{{ position = [0, -3, 0] }}], time = 0.4, wait = 1.8, phase = {}, repeat = 'back_and_forth', crush = 50 }}",
            start as f32 / 6.0 % 1.0
        );
        let (trap, z) = if start < 6 { (trap, -4 - start) } else { (crusher.as_str(), -8) };
        let plot = "steps = [{ when.reach = { position = [0, 0, 9] }, end = 'won' }]";
        level(
            &format!("trap_{start}"),
            &format!("{FLOOR}, {corridor}"),
            format!("{trap}\nplayer.position = [0, 0, {}]\n{plot}", z),
        );
    }
    game.load()
});

fn play_with_bot(level: &str) -> Lab {
    let (mut lab, mut bot) = (Lab::new(GAME.clone(), level), Brain::bot());
    while lab.sim.outcome() == Outcome::Running && lab.sim.tick() < 1500 {
        let intent = bot.play(&lab.sim, lab.sim.first_player());
        lab.sim.step([intent]);
    }
    lab
}

fn is_unhurt(lab: &Lab, fighter: u32) -> bool {
    lab.with_fighter(fighter, |fighter| fighter.vitals.health == fighter.vitals.full_health)
}

#[test]
fn the_bot_makes_every_kind_of_journey() {
    let failed = journeys().into_iter().filter_map(|(name, ..)| {
        let lab = play_with_bot(&format!("bot_{name}"));
        (lab.sim.outcome() != Outcome::Won || !is_unhurt(&lab, 0)).then(|| (name, lab.position(0)))
    });
    assert_eq!(failed.collect::<Vec<_>>(), []);
}

#[test]
fn an_enemy_makes_every_kind_of_journey() {
    let names =
        journeys().into_iter().map(|(name, ..)| format!("foe_{name}")).chain(["brute".into()]);
    let failed = names.filter_map(|name| {
        let mut lab = Lab::new(GAME.clone(), &name);
        lab.run(1);
        while is_unhurt(&lab, 0) && is_unhurt(&lab, 1) && lab.sim.tick() < 1500 {
            lab.run(1);
        }
        (is_unhurt(&lab, 0) || !is_unhurt(&lab, 1)).then(|| (name, lab.position(1)))
    });
    assert_eq!(failed.collect::<Vec<_>>(), []);
}

#[test]
fn an_enemy_with_no_way_across_waits_at_the_edge() {
    let mut lab = Lab::new(GAME.clone(), "chasm");
    let position = lab.run(600).position(1);
    assert!(position.y.abs() < 0.01 && position.z < 8.0, "{position}");
}

#[test]
fn an_enemy_does_not_lunge_into_a_pit() {
    let mut lab = Lab::new(GAME.clone(), "moat");
    assert!(lab.run(600).ticks_of("fell").is_empty() && !lab.moves(1).contains(&"lunge"));
    assert!(lab.place(0, [0.0, 0.0, 9.0]).run(600).moves(1).contains(&"lunge"));
}

#[test]
fn an_enemy_that_cannot_get_to_its_target_shoots_from_any_distance() {
    assert!(!is_unhurt(Lab::new(GAME.clone(), "sniper").run(600), 0));
}

#[test]
fn the_bot_dodges_away_from_ledges() {
    let (mut lab, mut bot, mut dodges) = (Lab::new(GAME.clone(), "brink"), Brain::bot(), 0);
    for _ in 0..2000 {
        let (intent, before) = (bot.play(&lab.sim, lab.sim.first_player()), lab.current_move(0));
        lab.sim.step([intent]);
        dodges += u32::from(lab.current_move(0) != before && lab.current_move(0) == "roll");
        assert!(lab.position(0).y > -0.1, "{}", lab.sim.tick());
    }
    assert!(dodges >= 3, "{dodges}");
}

#[test]
fn the_bot_tries_a_trigger_when_it_finds_no_way() {
    assert_eq!(play_with_bot("called_lift").sim.outcome(), Outcome::Won);
}

#[test]
fn the_bot_leaves_by_the_open_side_when_a_lift_comes_down_on_it() {
    let lab = play_with_bot("alcove");
    assert!(lab.sim.outcome() == Outcome::Won && is_unhurt(&lab, 0), "{}", lab.position(0));
}

#[test]
fn an_enemy_that_is_wedged_between_a_crate_and_a_wall_goes_round() {
    assert!(!is_unhurt(Lab::new(GAME.clone(), "blocked").run(1500), 0));
}

#[test]
fn the_bot_times_its_run_past_a_trap() {
    for start in 0..12 {
        let lab = play_with_bot(&format!("trap_{start}"));
        assert!(lab.sim.outcome() == Outcome::Won && is_unhurt(&lab, 0), "{start}");
    }
}

#[test]
fn a_group_is_scattered_round_pillars_and_never_in_or_on_them() {
    let setup = Lab::new(GAME.clone(), "pillar").sim.setup().clone();
    for seed in 0..8 {
        let sim = Sim::new(GAME.clone(), Setup { seed, ..setup.clone() }).unwrap();
        let positions: Vec<Vec3> =
            sim.fighters().iter().skip(1).map(|fighter| fighter.body.now.position).collect();
        let is_in = |at: Vec3, x: f32, half: f32| {
            (at.x - x).abs() < half + 0.15 && (at.z - 8.0).abs() < half + 0.15
        };
        let is_good =
            |&at: &Vec3| at.y.abs() < 0.01 && !is_in(at, 0.0, 2.5) && !is_in(at, 4.5, 1.0);
        assert!(positions.len() == 30 && positions.iter().all(is_good), "{seed}: {positions:?}");
        assert!(positions.iter().any(|at| at.x > 2.0) && positions.iter().any(|at| at.x < -2.0));
    }
}

#[test]
fn only_the_level_in_play_is_built() {
    let game = super::with_level(
        super::level(""),
        "other",
        "pieces = [{ box = [1, 1, 1], position = [5, 0, 0] }]",
    );
    let mut lab = game.start();
    let levels = lab.run(5).sim.content().levels.iter();
    let mut built: Vec<_> =
        levels.map(|(_, level)| (level.pieces.len(), level.terrain.is_built())).collect();
    built.sort_unstable();
    assert_eq!(built, [(1, true), (2, false)]);
}
