//! Random input in random levels: nobody is left in a wall, outside the level or stuck in a mode, and
//! a snapshot of any tick repeats the fight.

use std::collections::BTreeSet;
use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{Vec2, Vec3};

use super::{game, melee};
use crate::content::damage::Damage;
use crate::math::{yaw_direction, yaw_of};
use crate::sim::tests::lab::Lab;
use crate::sim::{Intent, ViewAngles};

const SEEDS: u64 = 12;
const TICKS: u32 = 900;
const FIGHTERS: u32 = 3;
/// A yard 16 m square, with a roof.
const YARD: &str = "{ box = [18, 1, 18], grid = { layers = 2, spacing = 13 }, position = [0, -1, 0] },
    { box = [18, 12, 1], grid = { rows = 2, spacing = 17 } }, { box = [1, 12, 16], grid = { columns = 2, spacing = 17 } }";
const BLINKS: &str = "
moves.blink = { clip = 'short', input = 'dodge', when = 'anywhere', timeline = [{ at = 2, run = 'teleport(ahead(6) + point(0, time % 5 - 2, 0))' }] }
moves.leap = { clip = 'short', input = 'guard', when = 'anywhere', timeline = [{ at = 2, run = 'teleport_through_walls(ahead(4))' }] }";

/// Returns the fight, and the middle of each block in it.
fn generate(random: &mut Rng) -> (Lab, Vec<Vec3>) {
    let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
    let (mut pieces, mut ladders, mut blocks) = (YARD.to_owned(), String::new(), Vec::new());
    for index in 0..7 {
        let [width, height, depth] = [between(1.0, 4.0), between(1.5, 5.0), between(0.3, 3.0)];
        let middle = yaw_direction(between(0.0, TAU)) * between(4.5, 6.5);
        let yaw = yaw_of(-middle) + between(-0.4, 0.4);
        let (degrees, foot) = (yaw.to_degrees(), middle + yaw_direction(yaw) * (depth / 2.0 + 0.1));
        let (shape, lift) =
            [("ramp", 0.0), ("box", 3.0)].get(index).copied().unwrap_or(("box", 0.0));
        let position = middle.with_y(lift);
        pieces += format!(
            ", {{ {shape} = [{width}, {height}, {depth}], position = {position}, yaw = {degrees} }}"
        )
        .as_str();
        if index % 2 == 0 {
            ladders += format!(
                "{{ position = {foot}, yaw = {degrees}, height = {height}, visible = false }},"
            )
            .as_str();
        }
        blocks.push(middle);
    }
    let mut body = |modes: &str| format!("scale = {}\nhealth = 100000\n{modes}", between(0.6, 1.5));
    let modes = "modes = { sprint.cost = 20, ladder.speed = 3, ledge = true }";
    let hunter = "body.radius = 0.4\nai = { sight = 60, leash = 99, pause = [3, 5], attacks = [{ move = 'cut' }] }";
    let rest = format!(
        "ladders = [{ladders}]\nfighters = [{{ character = 'foe', position = [1.2, 0, 0] }}, {{ character = 'flier', position = [-1.2, 0, 0] }}]"
    );
    let game = game(&format!("{}{BLINKS}", body(modes)), &pieces, &rest)
        .with("characters/foe", &format!("{}\n{hunter}", body(modes)))
        .with("characters/flier", &format!("{}\n{hunter}", body("modes.fly = true")));
    (game.start(), blocks)
}

fn act(lab: &mut Lab, blocks: &[Vec3], random: &mut Rng) {
    if random.u32(..60) == 0 || lab.sim.tick() == 0 {
        let goal = blocks[random.usize(..blocks.len())];
        lab.intent.view = ViewAngles::new(yaw_of(goal - lab.position(0)), 0.0);
        let sticks = [Vec2::Y, Vec2::Y, Vec2::Y, Vec2::Y, Vec2::NEG_Y, Vec2::ONE, Vec2::ZERO];
        lab.intent.set_stick(sticks[random.usize(..sticks.len())]);
    }
    if random.u32(..20) == 0 {
        let buttons =
            ["jump", "jump", "jump", "sprint", "sprint", "primary", "crouch", "dodge", "guard"];
        lab.hold(buttons.get(random.usize(..2 * buttons.len())).unwrap_or(&""));
    }
    if random.u32(..150) == 0 {
        lab.queue_hit(random.u32(..FIGHTERS), Damage { knockdown: random.bool(), ..melee() });
    }
}

#[test]
fn nobody_is_left_in_a_wall_outside_the_level_or_stuck_in_a_mode() {
    let (mut seen, mut bytes) = (BTreeSet::new(), Vec::new());
    for seed in 0..SEEDS {
        let mut random = Rng::with_seed(seed);
        let (mut lab, blocks) = generate(&mut random);
        let (mut restored, mut attached_for) = (lab.sim.fork(), [0; FIGHTERS as usize]);
        for tick in 0..TICKS {
            act(&mut lab, &blocks, &mut random);
            lab.sim.write_state(&mut bytes);
            restored.read_state(&bytes).unwrap();
            restored.step([lab.intent.clone()]);
            assert_eq!(
                lab.run(1).sim.state_hash(),
                restored.state_hash(),
                "seed {seed}, tick {tick}"
            );
            for fighter in 0..FIGHTERS {
                let (position, mode) = (lab.position(fighter), lab.mode(fighter));
                let is_in_yard =
                    position.abs().cmplt(Vec3::new(8.0, 12.0, 8.0)).all() && position.y > -0.01;
                let place =
                    || format!("seed {seed}, tick {tick}: {fighter} is at {position}, in `{mode}`");
                assert!(is_in_yard && lab.fits(fighter), "{}", place());
                let ticks = &mut attached_for[fighter as usize];
                *ticks = if matches!(mode, "ladder" | "ledge") { *ticks + 1 } else { 0 };
                assert!(fighter == 0 || *ticks < 400, "{}", place());
                seen.insert((fighter, mode));
            }
            // Whatever the hero is in, it can get out of it.
            if tick % 30 == 0 && !lab.mode(0).is_empty() {
                let mut fork = Lab::new(lab.sim.content.clone(), "room");
                (fork.sim, fork.intent) = (lab.sim.fork(), Intent::default());
                assert_eq!(fork.hold("crouch").run(20).mode(0), "", "seed {seed}, tick {tick}");
            }
        }
    }
    for used in
        [(0, "sprint"), (0, "ladder"), (0, "ledge"), (1, "ladder"), (1, "ledge"), (2, "fly")]
    {
        assert!(seen.contains(&used), "{used:?} was never tried");
    }
}
