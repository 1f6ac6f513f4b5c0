//! A fight as bytes, and back.

use allocation_counter::measure;

use crate::session::{InputSource, Session};
use crate::sim::tests::lab::{DEMO, Game, Lab, on_threads};
use crate::sim::world::snapshot::DamagedSnapshot;
use crate::sim::{SavePoint, Setup, Sim};

fn bots(level: &str, player_count: usize) -> Session {
    let start = SavePoint { level: level.into(), ..SavePoint::default() };
    let setup = Setup { player_count, ..start.setup(&DEMO).unwrap() };
    Session::new(DEMO.clone(), setup, InputSource::Bot).unwrap()
}

#[test]
fn every_tick_of_a_fight_is_restored_from_bytes_with_the_same_hash() {
    for (level, players, ticks) in [("story", 2, 3000), ("skirmish", 3, 900), ("horde", 8, 600)] {
        let (mut plain, mut restored) = (bots(level, players), bots(level, players));
        // It is restored into a fight from another level, so nothing can be left over.
        let (mut spare, mut bytes) = (bots("duel", 1).sim, Vec::new());
        for tick in 1..=ticks {
            plain.step([]);
            restored.step([]);
            restored.sim.write_state(&mut bytes);
            spare.read_state(&bytes).unwrap();
            std::mem::swap(&mut spare, &mut restored.sim);
            assert_eq!(restored.sim.state_hash(), plain.sim.state_hash(), "{level}, tick {tick}");
        }
        assert_eq!(restored.sim.setup(), plain.sim.setup());
        assert!(plain.sim.score().kills > 0, "{level}");
    }
}

#[test]
fn restoring_reuses_the_fights_buffers() {
    let [fresh, reused] = on_threads(1, || {
        let mut session = bots("stress_horde_tenth", 1);
        (0..60).for_each(|_| session.step([]));
        let snapshot = session.sim.snapshot();
        let mut other = bots("duel", 1).sim;
        [(); 2].map(|()| measure(|| other.restore(&snapshot)).bytes_total)
    });
    assert!(reused * 20 < fresh, "{reused} bytes, where a first restore takes {fresh}");
}

#[test]
fn damaged_bytes_are_refused_and_leave_the_fight_as_it_was() {
    let (mut sim, mut bytes): (Sim, _) = (bots("duel", 2).sim, Vec::new());
    sim.write_state(&mut bytes);
    let (hash, mut random) = (sim.state_hash(), fastrand::Rng::with_seed(5));
    for _ in 0..200 {
        let (mut flipped, place) = (bytes.clone(), random.usize(..bytes.len()));
        flipped[place] ^= random.u8(1..);
        assert_eq!(sim.read_state(&flipped), Err(DamagedSnapshot));
        assert_eq!(sim.read_state(&bytes[..place]), Err(DamagedSnapshot));
    }
    assert_eq!(sim.state_hash(), hash);
}

#[test]
fn a_prop_has_no_controls_until_an_edit_gives_it_an_attack() {
    let game = Game::new("").with("characters/foe", "role = 'prop'\nai.enabled = false");
    let game = game.with_foes(&[[0.0, 3.0]]);
    let has_controls = |lab: &mut Lab| {
        lab.sim = lab.run(2).sim.fork();
        let parts = lab.sim.inspect(lab.id_of(1));
        ["controls", "lock", "caster"].map(|name| parts.iter().any(|(part, _)| *part == name))
    };
    let mut lab = game.start();
    assert_eq!(has_controls(&mut lab), [false; 3]);
    let turret =
        "role = 'prop'\nai.enabled = false\nmoves.short.timeline = [{ at = 1, shoot = true }]";
    let game = game.with("characters/foe", turret);
    assert_eq!(has_controls(lab.reload(&game)), [true; 3]);
}
