//! Guards, parries, armour, and being thrown about.

use crate::content::damage::Damage;
use crate::math::FloatOps;
use crate::sim::tests::lab::{DEMO, Game, Lab};

/// The hero cuts on tick 5, at a foe that is in a move with this window.
fn cut_into(window: &str, strike: &str, foe: &str) -> Lab {
    let moves = format!(
        "moves.cut = {{ clip = 'still', timeline = [{{ from = 3, to = 5, strike = {{ {strike} }} }}] }}
        moves.stand = {{ clip = 'still', timeline = [{{ {window} = true }}] }}
        moves.pain.clip = 'short'
        moves.high_pain.clip = 'still'
        moves.guard_break.clip = 'still'"
    );
    let mut lab = Game::new(&moves).with("characters/foe", foe).with_foes(&[[0.0, 1.0]]).start();
    lab.force_move(1, "stand").request_move("cut");
    lab
}

fn result(lab: &mut Lab) -> (String, String, i32) {
    lab.run(20);
    (lab.current_move(0), lab.current_move(1), 1000 - lab.with_fighter(1, |foe| foe.vitals.health))
}

#[test]
fn each_defensive_window_does_its_own_job() {
    let cases = [
        ("invulnerable", "", "", ("cut", "stand", 0)),
        ("armour", "", "", ("cut", "stand", 25)),
        ("armour", "pain = 'force'", "", ("cut", "high_pain", 25)),
        ("guard", "", "", ("cut", "stand", 0)),
        ("guard", "", "guard.chip = 0.1", ("cut", "stand", 3)),
        ("guard", "", "stamina.max = 30", ("cut", "guard_break", 0)),
        ("guard", "", "stamina.max = 30\nguard.cost = 1", ("cut", "stand", 0)),
        ("guard", "unblockable = true", "", ("cut", "pain", 25)),
        ("parry", "", "", ("guard_break", "stand", 0)),
        ("parry", "melee = false", "", ("cut", "stand", 0)),
        ("exposed", "", "", ("cut", "pain", 25)),
        ("exposed", "", "pain.enabled = false", ("cut", "stand", 25)),
        ("exposed", "melee = false", "pain.threshold = 26", ("cut", "stand", 25)),
    ];
    for (window, strike, foe, (hero, victim, lost)) in cases {
        assert_eq!(
            result(&mut cut_into(window, strike, foe)),
            (hero.into(), victim.into(), lost),
            "{window} {strike} {foe}"
        );
    }
}

#[test]
fn a_guard_covers_only_its_arc() {
    for (foe, lost) in [("", 25), ("guard.arc = 360", 0)] {
        let mut lab = cut_into("guard", "", foe);
        lab.fighter_mut(1).body.now.yaw = 1.0;
        assert_eq!(result(&mut lab).2, lost);
    }
}

#[test]
fn high_pain_is_waited_out_whatever_else_lands() {
    let mut lab = cut_into("exposed", "pain = 'force'", "");
    for _ in 0..5 {
        lab.run(10).queue_hit(1, Damage { amount: 5.0, ..Damage::default() });
    }
    assert_eq!((lab.run(1).hits().len(), lab.moves(1)), (6, vec!["high_pain"]));
}

#[test]
fn a_hail_of_weak_shots_does_not_stop_an_attack_and_a_cancelled_one_deals_nothing() {
    let moves = "moves.pain.clip = 'dash'\nmoves.cut = { clip = 'short', timeline = [{ from = 10, strike = true }] }";
    let mut lab = Game::new(moves).with_foes(&[[0.0, 1.0]]).start();
    lab.request_move("cut").run(5);
    for volley in 0..12 {
        lab.queue_hit(0, Damage { amount: 1.0, melee: false, ..Damage::default() }).run(5);
        if volley == 4 {
            assert!(!lab.victims().contains(&1));
            lab.request_move("cut");
        }
    }
    assert_eq!(lab.moves(0), ["cut", "pain", "cut"]);
    assert_eq!(lab.victims().iter().filter(|&&victim| victim == 1).count(), 1);
}

fn before_a_dummy(dummy: u32) -> Lab {
    let mut lab = Lab::new(DEMO.clone(), "training");
    for other in (1..=3).filter(|&other| other != dummy) {
        lab.despawn(other);
    }
    lab.place(dummy, [0.0, 0.0, -3.0]).run(30);
    lab
}

#[test]
fn a_launched_foe_is_juggled_slammed_and_gets_up() {
    let mut lab = before_a_dummy(1);
    lab.request_move("rising_cut").run(35);
    let mut highest = 0.0f32;
    for _ in 0..60 {
        if !lab.moves(0).contains(&"air_slam") {
            lab.tap("primary");
        }
        highest = highest.at_least(lab.run(4).position(1).y);
    }
    assert_eq!(lab.moves(0), ["rising_cut", "air_slash", "air_slash_2", "air_slam"]);
    assert_eq!(lab.moves(1), ["launched", "juggled", "juggled", "juggled", "crash", "get_up"]);
    assert!(highest > 1.2 && lab.position(1).y < 0.05, "{highest}");
}

#[test]
fn every_attack_of_the_demo_lands_on_a_foe_in_front() {
    for (character, definition) in DEMO.characters.iter() {
        for moveset in definition.movesets() {
            for (action, attack) in
                moveset.moves.iter().filter(|(_, definition)| definition.is_attack())
            {
                let mut lab = before_a_dummy(1);
                lab.sim.state.setup.player = Some(character);
                lab.sim.reconcile();
                lab.fighter_mut(0).identity.weapon = moveset.weapon;
                if attack.when == crate::content::moves::MoveRequirement::Air {
                    // A move with no input of its own is for a foe that is aloft too.
                    let ticks_after_jumping = if attack.inputs.is_empty() { 33 } else { 12 };
                    lab.place(1, [0.0, 0.0, -3.4]).tap("jump").run(ticks_after_jumping);
                }
                if attack.when == crate::content::moves::MoveRequirement::Riposte {
                    lab.force_move(1, "guard_break").run(1);
                }
                // A paired move has a short range, and may wait for an opening.
                if attack.pair.is_some() {
                    lab.place(1, [0.0, 0.0, -3.4]).run(1);
                    lab.sim.execute(crate::sim::Command::StartMove { fighter: 0, action });
                }
                if attack.skill.is_some() {
                    let held = attack.held_input().map(|input| input.last_buttons());
                    lab.place(1, [0.0, 0.0, 0.0])
                        .tap("lock_on")
                        .intent
                        .edges
                        .extend(held.map(crate::sim::ButtonEdge::Down));
                }
                lab.request_move(DEMO.name(action)).run(if attack.skill.is_some() {
                    240
                } else {
                    120
                });
                assert!(
                    !lab.hits().is_empty(),
                    "{}'s {} misses",
                    DEMO.name(character),
                    DEMO.name(action)
                );
            }
        }
    }
}

#[test]
fn an_unyielding_fighter_falls_only_to_its_gauge() {
    let foe = "pain.unyielding = true\nresist.push = 1\nzones.body.high_pain_threshold = 30\nmoves.high_pain.clip = 'short'\nmoves.knockdown.clip = 'short'";
    let swing = "moves.still.timeline = [{ at = 1, strike = { knockdown = true, pain = 'force', push = 9 } }]";
    let mut lab = Game::new(swing).with("characters/foe", foe).with_foes(&[[0.0, 1.0]]).start();
    assert_eq!(lab.request_move("still").run(70).moves(1), [""; 0]);
    lab.request_move("still").run(70);
    assert_eq!((lab.moves(1), lab.position(1).z), (vec!["high_pain"], 1.0));
}
