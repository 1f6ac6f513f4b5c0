//! Random input among everything at once: holds, time scales, bounces, breaking zones, movement modes
//! and patrols, on stairs and against walls.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;
use glam::{Vec2, Vec3};

use crate::content::Content;
use crate::math::yaw_of;
use crate::sim::tests::lab::{Game, Lab};
use crate::sim::{Command, Grip, Intent, Setup, Sim, ViewAngles};

const SEEDS: u64 = 6;
const TICKS: u32 = 2400;
/// The longest paired move, slowed as far as these fighters can slow it.
const LONGEST_HOLD: u32 = 600;

const HERO: &str = "
extends = 'knight'
health = 100000
stamina.regen = 500
modes.ledge = true
moves.blink = { clip = 'cast_point', input = 'skill_8', when = 'anywhere', timeline = [{ at = 3, teleport.position = [0, 0, 5] }] }
moves.spike = { clip = 'slash_3', input = 'use_item', timeline = [{ from = 12, to = 17, strike = { launch = 3, push = 9, ground_bounce = 5, wall_bounce = 0.9 } }] }
rules = [
  { every = 7, one_of = [{ time_scale = { rate = 0.3, duration = 1, of = 'others' } }, { time_scale = { rate = 0, duration = 0.5, of = 'world' } }, { time_scale = { rate = 3, duration = 1 } }] },
  { every = 12, respawn = 'fighter' },
]";
const GRAPPLER: &str = "
extends = 'revenant'
role = 'fighter'
health = 300
modes = { ladder = true, ledge = true }
ai = { struggle = 4, attacks = [{ move = 'seize' }] }
zones.body.breaks = { health = 10, status = 'lame' }";
/// A yard 12 m square, with a roof.
const YARD: &str = "
player.character = 'brawler'
pieces = [
  { box = [14, 1, 14], grid = { layers = 2, spacing = 13 }, position = [0, -1, 0] },
  { box = [14, 12, 1], grid = { rows = 2, spacing = 13 } },
  { box = [1, 12, 12], grid = { columns = 2, spacing = 13 } },
  { stairs = [4, 2, 4], position = [-4, 0, 4] },
  { ramp = [4, 1.5, 4], position = [0, 0, 4] },
  { box = [3, 3, 3], position = [4.5, 0, 4.5] },
  { box = [3, 2, 0.1], position = [-2, 0, -3] },
]
ladders = [{ position = [4.5, 0, 2.9], yaw = 180, height = 3 }]
fighters = [
  { character = 'grappler', position = [2, 0, 0] },
  { character = 'small_grappler', position = [-3, 0, 0] },
  { character = 'flier', position = [3, 0, -3] },
  { character = 'watchman', position = [0, 0, -5], patrol.path = [{ position = [-5, 0, -5] }, { position = [5, 0, -5] }] },
]";

fn yard() -> Arc<Content> {
    let game = Game::copy_of_demo();
    game.write("data/characters/brawler.toml", HERO);
    game.write("data/characters/grappler.toml", GRAPPLER);
    game.write("data/characters/small_grappler.toml", "extends = 'grappler'\nscale = 0.7");
    game.write("data/characters/flier.toml", "extends = 'husk'\nmodes.fly = true");
    game.write("data/statuses/lame.toml", "duration = 4\nforbids = 'seize'");
    game.write("data/levels/yard.toml", YARD);
    game.load()
}

fn act(lab: &mut Lab, random: &mut Rng) {
    let fighters: Vec<u32> = lab.sim.state.order.iter().map(|id| id.serial).collect();
    let someone = fighters[random.usize(..fighters.len())];
    if random.u32(..40) == 0 {
        let goal = if someone == 0 { Vec3::new(4.5, 0.0, 4.5) } else { lab.position(someone) };
        lab.intent.view = ViewAngles::new(yaw_of(goal - lab.position(0)), 0.0);
        lab.intent.set_stick([Vec2::Y, Vec2::Y, Vec2::ZERO, Vec2::ONE][random.usize(..4)]);
    }
    if random.u32(..8) == 0 {
        let buttons = [
            "interact",
            "interact",
            "interact",
            "use_item",
            "secondary",
            "jump",
            "sprint",
            "crouch",
            "dodge",
            "skill_8",
        ];
        lab.hold(buttons.get(random.usize(..2 * buttons.len())).unwrap_or(&""));
    }
    match random.u32(..1500) {
        0 => lab.sim.execute(Command::Remove(someone)),
        1..4 => lab.sim.execute(Command::Hurt { fighter: someone, amount: 120 }),
        4..8 => lab.sim.execute(Command::KnockBack { fighter: someone, velocity: Vec3::X * 30.0 }),
        _ => {}
    }
}

/// What is wrong with the fight between two ticks, if anything.
fn fault(lab: &Lab) -> Option<String> {
    let fighters = lab.sim.fighters();
    fighters.iter().find_map(|fighter| {
        let (serial, position) = (fighter.id.serial, fighter.body.now.position);
        let partner = fighter.holder().or(fighter.victim()).and_then(|id| fighters.get(id));
        let is_paired = match fighter.grip() {
            Grip::None | Grip::Seeking => true,
            Grip::Holding => partner.is_some_and(|victim| victim.holder() == Some(fighter.id)),
            Grip::Held { .. } => partner.is_some_and(|holder| holder.victim() == Some(fighter.id)),
        };
        let is_in_yard =
            position.abs().cmplt(Vec3::new(6.0, 12.0, 6.0)).all() && position.y > -0.01;
        let is_in_mode = fighter.grip().is_held() && !lab.mode(serial).is_empty();
        [
            (is_paired, "has no partner"),
            (is_in_yard, "is outside"),
            (lab.fits(serial), "is in a wall"),
            (!is_in_mode, "is held in a mode"),
        ]
        .into_iter()
        .find(|(is_well, _)| !is_well)
        .map(|(_, what)| format!("fighter {serial} {what}, at {position}"))
    })
}

#[test]
fn nobody_is_left_held_stuck_or_outside_and_every_tick_can_be_rewound_to() {
    let (content, mut seen, mut bytes) = (yard(), BTreeSet::new(), Vec::new());
    for seed in 0..SEEDS {
        let (mut random, mut lab) = (Rng::with_seed(seed), Lab::new(content.clone(), "yard"));
        lab.sim = Sim::new(content.clone(), Setup { seed, ..lab.sim.setup().clone() }).unwrap();
        let (mut restored, mut held_for) = (lab.sim.fork(), 0);
        for tick in 0..TICKS {
            act(&mut lab, &mut random);
            lab.sim.write_state(&mut bytes);
            restored.read_state(&bytes).unwrap();
            restored.step([lab.intent.clone()]);
            assert_eq!(
                lab.run(1).sim.state_hash(),
                restored.state_hash(),
                "seed {seed}, tick {tick}"
            );
            assert_eq!(fault(&lab), None, "seed {seed}, tick {tick}");
            held_for = if lab.with_fighter(0, |hero| hero.grip() == Grip::None) {
                0
            } else {
                held_for + 1
            };
            assert!(held_for < LONGEST_HOLD, "seed {seed}, tick {tick}");
        }
        seen.extend(lab.log.iter().map(|(_, event)| event.key()));
        assert_eq!(lab.failures(), [""; 0]);
        lab.intent = Intent::default();
        assert_eq!(lab.hold("").run(1).hold("crouch").run(90).mode(0), "", "seed {seed}");
    }
    for kind in [
        "grab",
        "released",
        "escaped",
        "wall_bounce",
        "ground_bounce",
        "severed",
        "mode_started",
        "alert_changed",
        "death",
    ] {
        assert!(seen.contains(kind), "no fight had `{kind}`");
    }
}
