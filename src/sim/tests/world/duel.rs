//! Whole fights: that they are won, that they repeat exactly, and that no input breaks one.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::content::damage::Damage;
use crate::scene::{CameraAngles, Scene};
use crate::session::{InputSource, Session};
use crate::sim::tests::lab::{DEMO, Game, Lab};
use crate::sim::world::registry::COMPONENTS;
use crate::sim::{EventKind, Outcome, Setup, ViewAngles};

fn bot_duel(seed: u64) -> Session {
    Session::new(DEMO.clone(), Setup { seed, ..Setup::of(DEMO.start) }, InputSource::Bot).unwrap()
}

#[test]
fn the_bot_wins_with_combos_dodges_parries_and_high_pain() {
    for seed in 0..8 {
        let (mut session, mut fighter) = (bot_duel(seed), std::collections::BTreeSet::new());
        while session.sim.outcome() == Outcome::Running && session.sim.tick() < 10_000 {
            session.step([]);
            for event in &session.sim.report().events {
                let is_hero = event.fighter == session.sim.first_player();
                fighter.insert(match event.kind {
                    EventKind::MoveStarted(action)
                        if is_hero && ["roll", "dodge_back"].contains(&DEMO.name(action)) =>
                    {
                        "dodge"
                    }
                    EventKind::Combo(_) | EventKind::Parry(_) if is_hero => event.key(),
                    EventKind::HighPain if !is_hero => event.key(),
                    _ => continue,
                });
            }
        }
        assert_eq!(session.sim.outcome(), Outcome::Won, "seed {seed}");
        assert_eq!(
            Vec::from_iter(fighter),
            ["combo", "dodge", "high_pain", "parry"],
            "seed {seed}"
        );
    }
}

#[test]
fn a_fight_restored_into_a_fresh_world_on_every_tick_stays_the_same() {
    let (mut plain, mut restored) = (bot_duel(0), bot_duel(0));
    let mut hashes = std::collections::BTreeSet::new();
    // It runs on until the corpse has gone, so that the free list is restored too.
    while plain.sim.fighters().iter().count() > 1 {
        plain.step([]);
        restored.step([]);
        restored.sim = restored.sim.fork();
        assert_eq!(restored.sim.state_hash(), plain.sim.state_hash(), "tick {}", plain.sim.tick());
        assert!(hashes.insert(plain.sim.state_hash()) && plain.sim.tick() < 10_000);
    }
    assert_eq!(restored.sim.outcome(), Outcome::Won);
    let spawn = |session: &mut Session| {
        session.sim.state.spawn(&DEMO, DEMO.player, DEMO.level(DEMO.start).player, None).unwrap()
    };
    assert_eq!(spawn(&mut restored), spawn(&mut plain));
}

#[test]
fn every_component_is_registered() {
    let mut fighter = std::collections::HashSet::new();
    for button in ["skill_1", "skill_2", "skill_3", "skill_4", "skill_6", "primary"] {
        let mut lab = Lab::new(DEMO.clone(), "skirmish");
        lab.fighter_mut(0).identity.weapon = DEMO.names.find("crossbow");
        lab.hold(button).run(30);
        for _ in 0..60 {
            for entity in lab.sim.state.world.iter() {
                let held = COMPONENTS.iter().filter(|kind| (kind.inspect)(entity).is_some());
                assert_eq!(held.count(), entity.len());
                fighter.extend(entity.component_types());
            }
            lab.tap(if button == "primary" { button } else { "" }).run(3);
        }
    }
    assert_eq!(fighter.len(), COMPONENTS.len());
}

#[test]
fn a_fight_of_skills_goes_on_alike_from_a_snapshot() {
    let [mut plain, mut restored] = [(); 2].map(|()| Lab::new(DEMO.clone(), "skirmish"));
    for button in [7, 2, 6, 4, 1, 5].map(|slot| format!("skill_{slot}")) {
        for tick in 0..70 {
            for lab in [&mut plain, &mut restored] {
                lab.hold(if tick < 20 { &button } else { "" }).run(1);
            }
            restored.sim = restored.sim.fork();
            assert_eq!(plain.sim.state_hash(), restored.sim.state_hash());
        }
    }
    assert!(plain.ticks_of("cast_started").len() > 6);
}

#[test]
fn mashing_one_button_does_not_win_unhurt() {
    let mut lab = Lab::new(DEMO.clone(), "duel");
    lab.tap("lock_on").intent.movement = [0, 127];
    while lab.sim.outcome() == Outcome::Running && lab.sim.tick() < 10_000 {
        lab.tap("primary").run(7);
    }
    assert!(lab.with_fighter(0, |hero| hero.vitals.fraction()) < 0.5, "{:?}", lab.hits());
}

#[test]
fn no_interruption_leaves_an_effect_running() {
    let game = Game::copy_of_demo();
    game.write("data/levels/duel.toml", "extends = '_courtyard'\neffects = []");
    // These, the cape among them, never end.
    std::fs::remove_dir_all(game.0.path().join("data/fx/characters")).unwrap();
    let content = game.load();
    for tick in 20..50 {
        for amount in [None, Some(1.0), Some(1e4)] {
            let (mut lab, mut scene) = (Lab::new(content.clone(), "duel"), Scene::default());
            lab.request_move("heavy");
            for now in 0..tick + 260 {
                match amount.filter(|_| now == tick) {
                    Some(amount) => drop(lab.queue_hit(
                        0,
                        Damage {
                            amount,
                            pain: crate::content::damage::PainMode::Force,
                            ..Damage::default()
                        },
                    )),
                    None if now == tick => drop(lab.hold("dodge")),
                    None => {}
                }
                scene.tick(&lab.run(1).sim);
                assert!(now != 35 || tick < 36 || scene.effects().running_count() > 0);
            }
            scene.frame(&lab.sim, 1.0, CameraAngles::default());
            assert_eq!(scene.effects().running_count(), 0, "{amount:?} on tick {tick}");
        }
    }
}

const BUTTONS: [&str; 13] = [
    "forward",
    "backward",
    "left",
    "right",
    "crouch",
    "primary",
    "secondary",
    "jump",
    "dodge",
    "guard",
    "lock_on",
    "target_left",
    "switch_weapon",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(3), failure_persistence: None, max_shrink_iters: 200, ..ProptestConfig::default() })]

    #[test]
    fn no_input_leaves_a_fighter_stuck_outside_the_level_or_with_a_window_open(
        level in prop::sample::select(vec!["duel", "training"]),
        start in prop::sample::select(vec![[0.0, 0.0, 0.0], [12.2, 0.0, -6.0], [-12.0, 0.8, 4.0], [0.0, 1.2, 15.0], [12.3, 0.0, 8.5]]),
        presses in prop::collection::vec((prop::sample::subsequence(BUTTONS.to_vec(), 0..3), any::<[i8; 2]>(), 1..30u32), 50..150),
    ) {
        let mut lab = Lab::new(DEMO.clone(), level);
        lab.place(0, start).intent.view = ViewAngles::new(start[0], 0.0);
        let mut since = std::collections::BTreeMap::new();
        for (buttons, movement, ticks) in presses.into_iter().chain([(vec![], [0, 0], 400)]) {
            lab.hold(&buttons.join("+")).intent.movement = movement;
            for _ in 0..ticks {
                let sim = &lab.run(1).sim;
                for fighter in sim.fighters().iter() {
                    let at = fighter.body.now.position;
                    // The gate, at z = -13.5, leads out to the ward.
                    prop_assert!(at.x.abs() < 14.5 && (-30.0..18.0).contains(&at.z) && (-0.05..9.0).contains(&at.y), "outside at {at}");
                    let Some(playing) = fighter.playing().filter(|_| fighter.vitals.is_alive()) else { continue };
                    let started = *since.entry((fighter.id, playing.active.serial)).or_insert(sim.tick());
                    let is_held = playing.definition.held_input().is_some_and(|input| fighter.controls.history.sustains(input));
                    if is_held {
                        since.insert((fighter.id, playing.active.serial), sim.tick());
                    }
                    prop_assert!(sim.tick() - started < 240, "stuck in {}", DEMO.name(playing.active.action));
                    let frame = playing.active.step;
                    prop_assert!(playing.entries(playing.active.open).all(|(_, entry)| entry.from <= frame.upto && entry.to > Some(frame.after)));
                }
                let is_striking = sim.fighters().iter().any(|fighter| fighter.playing().is_some_and(|playing| playing.definition.is_attack()));
                let was_cut_off = sim.report().events.iter().any(|event| matches!(event.kind, EventKind::MoveEnded { .. }));
                prop_assert!(is_striking || was_cut_off || sim.report().blades.is_empty());
            }
        }
        prop_assert!(lab.with_fighter(0, |hero| hero.move_state.cause().is_none_or(|cause| !cause.is_chosen())));
    }
}
