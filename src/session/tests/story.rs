//! The demo's story and horde, played through.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use crate::content::Content;
use crate::content::damage::{Damage, PainMode};
use crate::math::time::ticks;
use crate::session::{InputSource, Replay, Session};
use crate::sim::tests::lab::{DEMO, Game, Lab};
use crate::sim::{EventKind, Outcome, SavePoint, Setup, Sim};

const MINUTE: f32 = 60.0;

fn start(content: &Arc<Content>, level: &str, checkpoint: Option<&str>, seed: u64) -> Session {
    let checkpoint = checkpoint.map(String::from);
    let place = SavePoint { level: level.into(), checkpoint, ..SavePoint::default() };
    Session::new(content.clone(), Setup { seed, ..place.setup(content).unwrap() }, InputSource::Bot)
        .unwrap()
}

fn play(mut session: Session, mut on_tick: impl FnMut(&Sim)) -> Sim {
    while session.sim.outcome() == Outcome::Running && session.sim.tick() < ticks(15.0 * MINUTE) {
        session.step([]);
        on_tick(&session.sim);
    }
    session.sim
}

#[test]
fn the_bot_wins_the_story_on_four_seeds_of_five_with_all_that_it_teaches() {
    // A good run may need no flask.
    let has_drunk = AtomicBool::new(false);
    let wins = |&seed: &u64| {
        let (mut kinds, mut moves) = (BTreeSet::new(), BTreeSet::new());
        let end = play(start(&DEMO, "story", None, seed), |sim| {
            for event in &sim.report().events {
                kinds.insert(event.key());
                if let EventKind::MoveStarted(action) = event.kind {
                    moves.insert(DEMO.name(action));
                }
            }
        });
        if end.outcome() != Outcome::Won {
            return false;
        }
        assert_eq!(DEMO.name(end.setup().level), "story_hall");
        assert!(end.tick() > ticks(5.0 * MINUTE) && end.grades().is_some());
        for kind in ["combo", "parry", "high_pain", "cast_started", "projectile_hit", "pickup"] {
            assert!(kinds.contains(kind), "seed {seed} has no {kind}");
        }
        has_drunk.fetch_or(moves.contains("drink"), Ordering::Relaxed);
        let has = |name: &str| end.count_of(end.first_player(), DEMO.names.find(name).unwrap());
        let blessings = DEMO.rulebook.items.iter().map(|(id, _)| DEMO.name(id));
        assert_eq!(blessings.filter(|name| *name != "flask").map(has).sum::<f32>(), 5.0);
        for action in ["hew", "fire", "high_pain_shin", "magma_ring", "magma_spiral"] {
            assert!(moves.contains(action), "seed {seed} has no {action}");
        }
        true
    };
    assert!([1, 2, 3, 4, 5].par_iter().filter(|seed| wins(seed)).count() >= 4);
    assert!(has_drunk.into_inner());
}

#[test]
fn two_bots_finish_the_story_together_and_their_replay_repeats() {
    let wins = |&seed: &u64| {
        let setup =
            Setup { seed, player_count: 2, ..start(&DEMO, "story", None, 0).first().clone() };
        let mut session = Session::new(DEMO.clone(), setup, InputSource::Bot).unwrap();
        while session.sim.outcome() == Outcome::Running && session.sim.tick() < ticks(15.0 * MINUTE)
        {
            session.step([]);
        }
        let end = &session.sim;
        assert_ne!(end.outcome(), Outcome::Running, "seed {seed} is stuck");
        let kills: Vec<u32> = end.players().iter().map(|player| player.score.kills).collect();
        assert!(kills.iter().all(|&kills| kills > 0), "seed {seed}: {kills:?}");
        assert_eq!(kills.iter().sum::<u32>(), end.score().kills);

        let replay = Replay::parse(&Replay::of(&session).to_json()).unwrap();
        let mut again = Session::playing(DEMO.clone(), &replay).unwrap();
        (0..end.tick()).for_each(|_| again.step([]));
        assert_eq!(again.sim.state_hash(), end.state_hash());
        end.outcome() == Outcome::Won && DEMO.name(end.setup().level) == "story_hall"
    };
    assert!([1, 2].par_iter().all(wins));
}

/// It starts at the boss with everything unlocked, or most tricks would fail for want of their weapon.
#[test]
fn a_bot_with_one_trick_dies() {
    let game = Game::copy_of_demo();
    let knight = game.read("data/characters/knight.toml");
    let tricks = [
        ("slash", "longsword", 1.5),
        ("heavy", "longsword", 1.5),
        ("rising_cut", "longsword", 1.5),
        ("rip", "sawblade", 1.5),
        ("fire", "crossbow", 14.0),
        ("volley", "crossbow", 14.0),
        ("volley", "crossbow", 24.0),
        ("fireball", "longsword", 14.0),
        ("shards", "longsword", 12.0),
        ("meteor", "longsword", 14.0),
    ];
    game.write("data/characters/_knight.toml", knight);
    for (trick, weapon, range) in tricks {
        let ai = format!(
            "pause = [0, 0]\nspacing = {}\ndefences = []
            arms = {{ colossus = '{weapon}', husk = '{weapon}' }}
            attacks = [{{ move = '{trick}', range = [0, {range}] }}]",
            range * 0.7
        );
        game.write(
            &format!("data/characters/{trick}_{range}.toml"),
            format!("extends = '_knight'\n[ai]\n{ai}"),
        );
    }
    let content = game.load();
    for ((trick, _, range), seed) in tricks.into_iter().flat_map(|trick| [(trick, 1), (trick, 4)]) {
        let setup = start(&content, "story_hall", Some("door"), seed).first().clone();
        let setup = Setup { player: content.names.find(&format!("{trick}_{range}")), ..setup };
        let (tried, mut tries) = (EventKind::MoveStarted(content.names.find(trick).unwrap()), 0);
        let end = play(Session::new(content.clone(), setup, InputSource::Bot).unwrap(), |sim| {
            tries += sim.report().events.iter().filter(|event| event.kind == tried).count();
        });
        assert!(end.outcome() == Outcome::Lost && tries > 0, "{trick}, {tries} times");
    }
}

#[test]
fn no_hit_takes_the_boss_through_a_phase() {
    let mut lab = Lab::new(DEMO.clone(), "hall");
    let mut hits_in_phase = [0; 3];
    while lab.with_fighter(2, |boss| boss.vitals.is_alive()) {
        hits_in_phase[lab
            .with_fighter(2, |boss| boss.character.behaviour.phase(boss.vitals.fraction()).0)] += 1;
        lab.queue_hit(2, Damage { amount: 1e6, ..Damage::default() }).run(1);
    }
    assert_eq!(hits_in_phase, [6, 6, 5]);
}

#[test]
fn the_bot_answers_no_blow_sooner_than_a_person_could() {
    let answers = |frame: u32| {
        let jab = format!(
            "[moves.jab]\nclip = 'still'\ntimeline = [{{ from = {frame}, to = 24, strike = true }}]"
        );
        let hero = "ai.defences = [{ move = 'duck', chance = 1, lead = 1 }]\n[moves.duck]\nclip = 'short'\ninput = 'dodge'";
        let foe = "ai = { sight = 9, spacing = 1, pause = [9, 9], attacks = [{ move = 'jab', range = [0, 9] }] }";
        let game = Game::new(&jab).with("characters/hero", hero).with("characters/foe", foe);
        let content = game.with_foes(&[[0.0, 1.0]]).load();
        let (mut session, mut starts) = (start(&content, "room", None, 0), Vec::new());
        for tick in 0..90 {
            session.step([]);
            let events = session.sim.report().events.iter();
            starts.extend(events.filter(|event| event.key() == "move_started").map(|_| tick));
        }
        starts.get(1).map(|answer| answer - starts[0])
    };
    assert_eq!(answers(5), None);
    assert!(answers(20).is_some_and(|delay| (15..=18).contains(&delay)), "{:?}", answers(20));
}

#[test]
fn every_checkpoint_of_the_story_leads_on() {
    for (id, level) in DEMO.levels.iter() {
        let checkpoints = level.plot.iter().filter(|plot_step| plot_step.checkpoint.is_some());
        for name in checkpoints.filter_map(|plot_step| plot_step.name).map(|name| DEMO.name(name)) {
            let mut session = start(&DEMO, DEMO.name(id), Some(name), 1);
            let steps = session.sim.progress().steps_run;
            while session.sim.progress().steps_run == steps || session.sim.foes_left() == 0 {
                session.step([]);
                assert!(session.sim.tick() < ticks(20.0), "{name}");
            }
        }
    }
}

#[test]
fn a_flask_is_spent_at_once_and_heals_and_cures_only_if_no_flinch_comes_first() {
    let drink = |is_struck: bool| {
        let hit = |amount, pain| Damage { amount, pain, crit_chance: 0.0, ..Damage::default() };
        let mut lab = Lab::knight();
        lab.add(0, "flask", 9.0).add(0, "health", -150.0).add_status(0, "chill");
        assert_eq!(lab.tap("use_item").run(10).count(0, "flask"), 2.0);
        if is_struck {
            lab.queue_hit(0, hit(1.0, PainMode::Force));
        }
        let before = lab.run(2).count(0, "health");
        (lab.run(45).count(0, "health") - before, lab.stacks(0, "chill"))
    };
    assert_eq!([drink(false), drink(true)], [(80.0, 0), (0.0, 1)]);
}

#[test]
fn the_horde_grows_into_the_hundreds() {
    let horde = DEMO.level(DEMO.find("level", &DEMO.levels, "horde").unwrap());
    let size = |wave| -> u32 {
        let groups = horde.plot.iter().flat_map(|plot_step| &plot_step.spawns);
        groups.map(|group| u32::from(group.count_in(wave))).sum()
    };
    assert!(horde.endless && size(1) < 10 && size(11) > 100 && size(15) > 300);
    assert!(size(15) < DEMO.rules.most_fighters);
}
