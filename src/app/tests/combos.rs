//! Performs every combo of the demo from raw key and pad events, both cleanly and sloppily.

use gilrs::Button;
use glam::Vec2;
use winit::keyboard::KeyCode;

use super::InputTest;
use crate::content::input::InputPriority;
use crate::sim::tests::lab::DEMO;

/// A button's name, the tick on which it is pressed, and the tick on which it is released.
type Press = (&'static str, u32, u32);

/// Each entry is the number of weapon switches needed first, the move, and its presses.
const GESTURES: [(u32, &str, &[Press]); 9] = [
    (0, "rising_cut", &[("crouch", 4, 10), ("crouch", 17, 23), ("forward", 25, 34)]),
    (0, "lunge", &[("backward", 4, 12), ("forward", 13, 22), ("secondary", 21, 28)]),
    (0, "whirlwind", &[("crouch", 4, 50), ("primary", 34, 44), ("secondary", 34, 44)]),
    (0, "slam", &[("secondary", 4, 72)]),
    (1, "rip", &[("crouch", 4, 10), ("crouch", 17, 23), ("forward", 25, 34)]),
    (0, "dash", &[("forward", 4, 11), ("forward", 18, 26)]),
    (0, "dodge_back", &[("backward", 4, 11), ("backward", 18, 26)]),
    (0, "dodge_left", &[("left", 4, 11), ("left", 18, 26)]),
    (0, "dodge_right", &[("right", 4, 11), ("right", 18, 26)]),
];

const KEYS: [(&str, KeyCode); 7] = [
    ("forward", KeyCode::KeyW),
    ("backward", KeyCode::KeyS),
    ("left", KeyCode::KeyA),
    ("right", KeyCode::KeyD),
    ("crouch", KeyCode::KeyC),
    ("primary", KeyCode::KeyJ),
    ("secondary", KeyCode::KeyK),
];
const BUTTONS: [(&str, Button); 3] =
    [("crouch", Button::RightTrigger), ("primary", Button::West), ("secondary", Button::North)];
const TILTS: [(&str, Vec2); 4] =
    [("forward", Vec2::Y), ("backward", Vec2::NEG_Y), ("left", Vec2::NEG_X), ("right", Vec2::X)];

/// Sloppy input is up to 3 ticks off on every press and release, and 25 degrees off on the stick.
fn perform(switches: u32, presses: &[Press], is_on_pad: bool, sloppy: Option<u64>) -> Vec<String> {
    let mut random = fastrand::Rng::with_seed(sloppy.unwrap_or(0));
    let slack = if sloppy.is_some() { 3 } else { 0 };
    let mut jitter = |tick: u32| tick + random.u32(0..=2 * slack) - slack;
    let presses: Vec<Press> =
        presses.iter().map(|&(name, down, up)| (name, jitter(down), jitter(up))).collect();
    let stick_error = Vec2::from_angle((random.f32() - 0.5) * 0.29 * slack as f32);
    let mut player = InputTest::new();
    for _ in 0..switches {
        match is_on_pad {
            true => player.button(0, Button::DPadUp, true).button(0, Button::DPadUp, false),
            false => player.key(KeyCode::KeyE, true).key(KeyCode::KeyE, false),
        }
        .wait(40);
    }
    let mut tilt = Vec2::ZERO;
    for tick in 0..90 {
        for &(name, down, up) in
            presses.iter().filter(|&&(_, down, up)| tick == down || tick == up.max(down + 1))
        {
            let is_down = tick == down && tick != up.max(down + 1);
            if !is_on_pad {
                player.key(KEYS.iter().find(|key| key.0 == name).unwrap().1, is_down);
            } else if let Some((_, button)) = BUTTONS.iter().find(|button| button.0 == name) {
                player.button(0, *button, is_down);
            }
        }
        if is_on_pad {
            let mut held = presses
                .iter()
                .rev()
                .filter(|&&(_, down, up)| (down..up.max(down + 1)).contains(&tick));
            let wanted = held
                .find_map(|press| TILTS.iter().find(|direction| direction.0 == press.0))
                .map_or(Vec2::ZERO, |direction| direction.1);
            tilt = tilt.move_towards(stick_error.rotate(wanted), 0.75);
            player.stick(0, tilt);
        }
        player.wait(1);
    }
    player.moves
}

#[test]
fn every_combo_comes_from_keys_and_from_a_pad_however_roughly() {
    for (switches, name, presses) in GESTURES {
        for is_on_pad in [false, true] {
            for sloppy in [None].into_iter().chain((0..20).map(Some)) {
                let moves = perform(switches, presses, is_on_pad, sloppy);
                assert!(
                    moves.iter().any(|started| started == name),
                    "{name}, on a pad: {is_on_pad}, {sloppy:?}: {moves:?}"
                );
            }
        }
    }
}

#[test]
fn the_knight_creeps_and_strikes_from_a_crouch_with_keys_and_with_a_pad() {
    for is_on_pad in [false, true] {
        let mut player = InputTest::new();
        match is_on_pad {
            true => player.button(0, Button::RightTrigger, true).stick(0, Vec2::NEG_X),
            false => player.key(KeyCode::KeyC, true).key(KeyCode::KeyA, true),
        }
        .wait(40);
        let sim = &player.play.session.sim;
        assert!(sim.fighters().get(sim.first_player()).unwrap().body.is_crouching);
        assert!((player.speed() - 1.5).abs() < 0.05 && player.moves.is_empty(), "{is_on_pad}");
        match is_on_pad {
            true => player.button(0, Button::West, true),
            false => player.key(KeyCode::KeyJ, true),
        }
        .wait(5);
        assert!(player.moves[0].starts_with("slash"), "{:?}", player.moves);
    }
}

#[test]
fn the_gestures_cover_every_combo_that_the_knight_has() {
    let movesets = DEMO.characters.get(DEMO.player).unwrap().movesets();
    for (_, action) in movesets
        .flat_map(|moveset| {
            moveset.inputs.iter().filter(|(_, id)| moveset.moves.get(*id).unwrap().skill.is_none())
        })
        .filter(|(input, _)| input.priority < InputPriority::Press)
    {
        assert!(
            GESTURES.iter().any(|gesture| gesture.1 == DEMO.name(*action)),
            "{}",
            DEMO.name(*action)
        );
    }
}
