//! Crowds are deterministic on any number of threads, are reinforced, and stay within their
//! budgets.

use allocation_counter::measure;

use crate::session::{InputSource, Rewind, Session};
use crate::sim::tests::lab::{DEMO, Lab, on_threads};
use crate::sim::{EventKind, Intent, Setup};

const ARMIES: &str = "stress_horde_tenth";

#[test]
fn a_battle_repeats_on_any_threads_and_from_snapshots() {
    let fight = |threads, restores: bool| {
        on_threads(threads, || {
            let mut lab = Lab::new(DEMO.clone(), ARMIES);
            for _ in 0..4 {
                lab.run(50);
                if restores {
                    lab.sim = lab.sim.fork();
                }
            }
            let order: Vec<_> =
                lab.log.iter().map(|(_, event)| (event.fighter, event.key())).collect();
            (lab.sim.state_hash(), lab.hits(), order)
        })
    };
    let first = fight(1, false);
    assert!(first.1.len() > 200, "{}", first.1.len());
    assert!(first == fight(2, true) && first == fight(5, false));
}

#[test]
fn the_dead_of_a_reinforced_group_are_replaced() {
    let mut lab = Lab::new(DEMO.clone(), ARMIES);
    lab.run(500);
    let count = |kind: fn(&EventKind) -> bool| {
        lab.log.iter().filter(|(_, event)| kind(&event.kind)).count()
    };
    let deaths = count(|kind| matches!(kind, EventKind::Death));
    assert!(deaths > 20, "{deaths}");
    assert_eq!(count(|kind| matches!(kind, EventKind::Arrived)), deaths);
    assert_eq!(lab.sim.fighters().iter().filter(|fighter| fighter.vitals.is_alive()).count(), 1001);
}

/// How many allocations each of 100 ticks makes, once the level has settled.
fn allocations(level: &str) -> Vec<u64> {
    on_threads(1, || {
        let mut sim = Lab::new(DEMO.clone(), level).sim;
        (0..400).for_each(|_| sim.step([Intent::default()]));
        (0..100).map(|_| measure(|| sim.step([Intent::default()])).count_total).collect()
    })
}

#[test]
fn a_steady_tick_allocates_nothing() {
    for level in ["training", "stress_crowd", "stress_volley_tenth"] {
        // A buffer that is kept may still double, if a tick sets a new record.
        let counts = allocations(level);
        assert!(counts.iter().filter(|&&count| count > 0).count() <= 1, "{level}: {counts:?}");
    }
}

#[test]
fn a_battle_allocates_only_now_and_then() {
    let counts = allocations(ARMIES);
    assert!(counts.contains(&0) && counts.iter().sum::<u64>() < 300, "{counts:?}");
}

/// Bytes are counted, since a process's peak size varies by more than a small level adds to it.
#[test]
fn ten_times_as_many_take_at_most_twelve_times_the_memory() {
    let held = |level: &str, ticks| {
        on_threads(1, || {
            let mut sim = Lab::new(DEMO.clone(), level).sim;
            (0..ticks).for_each(|_| sim.step([Intent::default()]));
            -measure(|| drop(sim)).bytes_current as f32 / 1e6
        })
    };
    for (level, ticks) in [("stress_horde", 400), ("stress_volley", 60)] {
        let [large, small] = [level, &format!("{level}_tenth")].map(|name| held(name, ticks));
        println!("{level}: {large:.2} MB, and a tenth {small:.2} MB");
        assert!((5.0..=12.0).contains(&(large / small)), "{level}: {large} MB and {small} MB");
    }
}

#[test]
fn a_snapshot_takes_no_more_memory_than_rewinding_allows_for() {
    for level in [ARMIES, "stress_volley_tenth"] {
        let held = on_threads(1, || {
            let level = DEMO.find("level", &DEMO.levels, level).unwrap();
            let mut session =
                Session::new(DEMO.clone(), Setup::of(level), InputSource::Person).unwrap();
            (0..200).for_each(|_| session.step([Intent::default()]));
            let mut rewind = Rewind::default();
            rewind.step(&mut session, [Intent::default()]);
            let claimed = rewind.bytes() as i64;
            // The budget is kept in these claims, so each must cover what a snapshot really takes.
            [claimed, -measure(|| drop(rewind)).bytes_current]
        });
        let [claimed, real] = held;
        assert!(real <= claimed && claimed < 3 * real, "{level}: {real} of {claimed}");
    }
}

#[test]
fn each_of_the_crowd_has_41_joints_and_a_pose_of_its_own() {
    let mut lab = Lab::new(DEMO.clone(), "stress_crowd");
    let fighters = lab.run(60).sim.fighters();
    let (mut bends, mut blending) = (Vec::new(), 0);
    for fighter in fighters.iter().skip(1) {
        assert_eq!(fighter.moveset.rig.models[0].skins[0].joints.len(), 41);
        let walking =
            fighter.character.locomotion.standing.gaits.blend(fighter.animation.now.velocity);
        blending += usize::from(walking.0.len() == 1 && (0.01..0.99).contains(&walking.weight()));
        bends.push(fighter.pose(1.0).body.local(5).rotation.to_array().map(f32::to_bits));
    }
    bends.sort_unstable();
    bends.dedup();
    assert_eq!((bends.len(), blending), (1000, 1000), "each blends its idle and a gait");
}
