//! The demo's combos, openers and dodges, as masks by tick.

use crate::sim::tests::lab::{Game, Lab, assert_near};

const CROUCH_CROUCH: [(u32, &str); 3] = [(0, "crouch"), (5, ""), (10, "crouch")];

fn combos(masks: &[(u32, &str)]) -> Vec<(u32, String)> {
    let mut lab = Lab::knight();
    let ticks = lab.play(masks).run(3).ticks_of("combo");
    lab.starts(0)
        .into_iter()
        .filter(|(tick, _)| ticks.contains(tick))
        .map(|(tick, name)| (tick, name.into()))
        .collect()
}

fn fired(tick: u32, name: &str) -> Vec<(u32, String)> {
    vec![(tick, name.into())]
}

#[test]
fn crouch_crouch_forward_is_each_weapons_own_combo() {
    for (switches, name, mult) in [(0, "rising_cut", 10.0), (1, "rip", 100.0)] {
        let mut lab = Lab::knight();
        for _ in 0..switches {
            lab.tap("switch_weapon");
        }
        let masks = [&CROUCH_CROUCH[..], &[(15, ""), (20, "forward")]].concat();
        lab.play(&masks.iter().map(|&(tick, held)| (tick + 40, held)).collect::<Vec<_>>());
        assert_eq!(lab.starts(0).last(), Some(&(60, name)));
        let strike = |hero: crate::sim::FighterRef| {
            hero.playing()?
                .definition
                .timeline
                .entries
                .iter()
                .find_map(|e| Some(e.strike.as_ref()?.mult))
        };
        assert_eq!(lab.with_fighter(0, strike), Some(mult));
    }
}

#[test]
fn an_early_forward_is_forgiven_unless_the_input_is_strict() {
    let masks = [&CROUCH_CROUCH[..], &[(15, "crouch + forward"), (20, "forward")]].concat();
    assert_eq!(combos(&masks), fired(20, "rising_cut"));
    let strict = Game::new("moves.short.input = 'crouch, none, crouch, none, forward'");
    assert_eq!(strict.start().play(&masks).starts(0), []);
    let clean = [&CROUCH_CROUCH[..], &[(15, ""), (20, "forward")]].concat();
    assert_eq!(strict.start().play(&clean).starts(0), [(20, "short")]);
}

#[test]
fn a_step_may_last_fifteen_ticks() {
    let late = |tick| combos(&[&CROUCH_CROUCH[..], &[(15, ""), (tick, "forward")]].concat());
    assert_eq!((late(30), late(31)), (fired(30, "rising_cut"), vec![]));
}

#[test]
fn three_taps_make_one_dash_of_three_metres() {
    let taps = [(0, "forward"), (4, ""), (8, "forward"), (12, ""), (16, "forward")];
    let mut lab = Lab::knight();
    let start = lab.position(0);
    assert_near(lab.play(&taps).run_to(27).position(0) - start, [0.0, 0.0, 3.0], 2e-3);
    assert_eq!(lab.run(60).starts(0), [(8, "dash")]);

    let mut lab = Lab::knight();
    lab.intent.double_taps = false;
    assert_eq!(lab.play(&taps).starts(0), []);
}

#[test]
fn dodges_go_their_way_and_share_a_cooldown_with_the_dash() {
    for (way, name, expected) in [
        ("left", "dodge_left", [3.0, 0.0, 0.0]),
        ("right", "dodge_right", [-3.0, 0.0, 0.0]),
        ("backward", "dodge_back", [0.0, 0.0, -3.0]),
    ] {
        let mut lab = Lab::knight();
        let start = lab.position(0);
        assert_near(
            lab.play(&[(0, way), (4, ""), (8, way), (12, "")]).run_to(36).position(0) - start,
            expected,
            0.02,
        );
        lab.play(&[
            (36, "forward"),
            (38, ""),
            (40, "forward"),
            (42, ""),
            (70, "forward"),
            (72, ""),
            (74, "forward"),
        ]);
        assert_eq!(lab.starts(0), [(8, name), (74, "dash")]);
    }
}

#[test]
fn the_held_strafe_picks_where_the_cycle_is_entered() {
    let cycles = [
        ("", ["slash", "slash_left", "slash_down", "slash"]),
        ("right", ["slash", "slash_left", "slash_down", "slash"]),
        ("left", ["slash_left", "slash_down", "slash", "slash_left"]),
        ("left + right", ["slash", "slash_left", "slash_down", "slash"]),
    ];
    for (strafe, cycle) in cycles {
        let mut lab = Lab::knight();
        lab.hold(strafe).run(20);
        while lab.starts(0).len() < 4 {
            lab.hold(&format!("{strafe} + primary")).run(2).hold(strafe).run(4);
        }
        assert_eq!(lab.moves(0), cycle, "{strafe}");
        lab.hold("").run(120).tap("primary");
        assert_eq!(lab.current_move(0), "slash");
    }
}

#[test]
fn a_combo_cuts_a_swing_short_but_waits_for_another_combo() {
    let mut lab = Lab::knight();
    lab.play(&[
        (0, "primary"),
        (2, ""),
        (4, "backward"),
        (7, "forward"),
        (10, "secondary"),
        (12, ""),
    ]);
    lab.play(&[(14, "crouch"), (16, ""), (18, "crouch"), (20, "forward")]).run(90);
    assert_eq!(lab.starts(0), [(0, "slash"), (10, "lunge")]);
}

#[test]
fn a_press_shows_on_the_next_tick_when_the_fighter_is_free() {
    for button in ["primary", "secondary", "jump", "dodge", "guard", "switch_weapon"] {
        let (mut pressed, mut idle) = (Lab::knight(), Lab::knight());
        pressed.run(10).hold(button).run(1);
        idle.run(11);
        let joints = |lab: &Lab| {
            lab.with_fighter(0, |hero| {
                let (pose, joints) =
                    (hero.pose(1.0).body, hero.moveset.rig.hierarchy.skeleton(0).len());
                (0..joints).map(|joint| pose.local(joint)).collect::<Vec<_>>()
            })
        };
        assert_eq!(pressed.starts(0).len(), 1, "{button}");
        assert_ne!(joints(&pressed), joints(&idle), "{button}");
    }
}

#[test]
fn steps_can_be_at_least_alternatives_or_optional() {
    let game = Game::new("moves.short.input = 'crouch + any, [jump], left or right'");
    let fires = |masks: &[(u32, &str)]| !game.start().play(masks).starts(0).is_empty();
    assert!(fires(&[(0, "crouch + guard"), (3, "jump"), (6, "left")]));
    assert!(fires(&[(0, "crouch"), (6, "right")]));
    assert!(!fires(&[(0, "crouch"), (3, "guard"), (6, "right")]));
    assert!(!fires(&[(0, "crouch"), (6, "right + guard")]));
}

#[test]
fn a_game_can_declare_its_own_button() {
    let game = Game::new("moves.short.input = 'taunt, taunt'");
    game.write("data/input.toml", "[new_buttons]\ntaunt = ['t']");
    assert_eq!(game.start().play(&[(0, "taunt"), (3, ""), (6, "taunt")]).starts(0), [(6, "short")]);
}

#[test]
fn a_press_during_a_weapon_switch_goes_to_the_next_weapon() {
    for tick in [6, 9, 12, 15] {
        let mut lab = Lab::knight();
        assert_eq!(
            lab.tap("switch_weapon").run_to(tick).tap("primary").run(30).moves(0),
            ["switch_weapon", "hew"]
        );
    }
}

#[test]
fn a_charge_rises_through_its_tiers_however_they_are_listed() {
    let moves =
        "moves.short.input = 'release jump after 0.5s'\nmoves.dash.input = 'release jump after 2s'
        moves.still.input = 'hold jump for 0.5s'\nmoves.wave.input = 'hold jump for 2s'";
    for (held, expected) in [(60, vec!["still", "short"]), (200, vec!["still", "wave", "dash"])] {
        assert_eq!(Game::new(moves).start().play(&[(0, "jump"), (held, "")]).moves(0), expected);
    }
}
