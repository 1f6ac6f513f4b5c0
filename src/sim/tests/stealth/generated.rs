//! Guards in random yards, against a player who does things at random.

use allocation_counter::measure;
use glam::Vec3;

use super::game;
use crate::content::character::AlertState::*;
use crate::sim::tests::lab::{Game, Lab, on_threads};
use crate::sim::{Command, Intent};

const GUARDS: u32 = 4;

/// Blocks stand in some cells of a grid, and the patrols' points on the lanes between the cells.
fn yard(random: &mut fastrand::Rng) -> Game {
    let mut pieces = Vec::new();
    for (x, z) in (0..9).map(|cell| (cell % 3 * 6 - 6, cell / 3 * 6 + 6)) {
        let [width, height, depth] = [3.5, 3.0, 3.5].map(|most| 0.5 + most * random.f32());
        let block = format!("{{ box = [{width}, {height}, {depth}], position = [{x}, 0, {z}] }}");
        pieces.extend((random.f32() < 0.7).then_some(block));
    }
    let mut crossings: Vec<_> = (0..16)
        .map(|at| format!("position = [{}, 0, {}]", at % 4 * 6 - 9, at / 4 * 6 + 3))
        .collect();
    random.shuffle(&mut crossings);
    let guards = crossings.chunks(4).map(|own| {
        let path: Vec<_> =
            own[..random.usize(1..=4)].iter().map(|at| format!("{{ {at} }}")).collect();
        let repeat = ["loop", "back_and_forth"][random.usize(..2)];
        let keys = format!("repeat = '{repeat}', wait = {}, speed = 3", random.f32());
        format!(
            "{{ character = 'foe', {}, patrol = {{ path = [{}], {keys} }} }}",
            own[0],
            path.join(", ")
        )
    });
    let (guards, pieces) = (guards.collect::<Vec<_>>().join(", "), pieces.join(", "));
    let friend = "{ character = 'friend', position = [2, 0, 0], faction = 'player' }";
    let ai = "awareness = { memory = 1, search = 2, speed = 3, look_move = 'peer', call_move = 'shout' }";
    game(ai, &format!("pieces = [{pieces}]\nfighters = [{guards}, {friend}]"))
}

fn act_at_random(lab: &mut Lab, random: &mut fastrand::Rng) {
    lab.hold(["", "crouch", "crouch", "jump", "primary"][random.usize(..5)]);
    lab.intent.movement = [random.i8(-60..60), random.i8(-40..)];
    let position = Vec3::new(random.f32() * 20.0 - 10.0, 0.0, random.f32() * 24.0);
    lab.sim.enqueue(Command::Noise { position, radius: random.f32() * 12.0 - 4.0 });
    lab.run(30);
}

#[test]
fn every_guard_comes_to_rest_on_its_round_and_a_snapshot_repeats_the_hash() {
    let mut states = Vec::new();
    for seed in 0..6 {
        let mut random = fastrand::Rng::with_seed(seed);
        let game = yard(&mut random);
        let (mut lab, mut restored) = (game.start(), game.start());
        for _ in 0..16 {
            act_at_random(&mut restored, &mut random.clone());
            act_at_random(&mut lab, &mut random);
            restored.sim = restored.sim.fork();
            assert_eq!(restored.sim.state_hash(), lab.sim.state_hash(), "seed {seed}");
            for guard in 1..=GUARDS {
                let (state, level) = (lab.alert_state(guard), lab.alert_level(guard));
                assert!((0.0..=1.0).contains(&level) && (level == 1.0) == (state == Fighting));
            }
        }
        lab.hold("").intent.movement = [0; 2];
        // The player leaves the fight altogether, since some guard might find any hiding place.
        let faction = lab.sim.content.rulebook.ids.neutral;
        lab.place(0, [-28.0, 0.0, -28.0]).command(Command::SetFaction { fighter: 0, faction });
        lab.despawn(GUARDS + 1);
        lab.until(2400, |lab| (1..=GUARDS).all(|guard| lab.alert_state(guard) == Unaware));

        let level = lab.sim.level().clone();
        let patrols =
            (1..).zip(&level.fighters).filter_map(|(id, it)| Some((id, it.patrol.as_ref()?)));
        let mut left: Vec<_> = patrols
            .flat_map(|(id, it)| it.points.iter().map(move |at| (id, at.position)))
            .collect();
        while !left.is_empty() {
            assert!(lab.run(3).sim.tick() < 6000, "seed {seed} never reaches {left:?}");
            left.retain(|&(guard, point)| lab.position(guard).distance(point) > 0.5);
        }
        states.extend((1..=GUARDS).flat_map(|guard| lab.alert_states(guard)).map(String::from));
    }
    for state in ["suspicious", "searching", "fighting", "returning"] {
        assert!(states.iter().any(|seen| seen == state), "nobody was {state}");
    }
}

const CROWD: &str = "fighters = [{ character = 'foe', position = [0, 0, 16], area = [40, 20], count = 300, yaw = 180 }]";

#[test]
fn a_watchful_crowd_is_roused_alike_on_any_number_of_threads() {
    let game = game("awareness = true", CROWD);
    let run = |threads| {
        on_threads(threads, || {
            let mut lab = game.start();
            lab.run(150);
            let roused = (1..=300).filter(|&foe| lab.alert_state(foe) == Fighting).count();
            (lab.sim.state_hash(), roused)
        })
    };
    let first = run(1);
    assert!((30..300).contains(&first.1), "{}", first.1);
    assert_eq!(first, run(3));
}

#[test]
fn a_steady_watch_allocates_nothing() {
    let patrol = "patrol.path = [{ position = [-5, 0, 20] }, { position = [5, 0, 20] }]";
    let level = format!(
        "fighters = [{{ character = 'foe', position = [0, 0, 20], {patrol} }},
        {{ character = 'friend', position = [2, 0, 0], faction = 'player' }}]"
    );
    let game = game("awareness = true", &level);
    let count = on_threads(1, || {
        let mut sim = game.start().sim;
        (0..300).for_each(|_| sim.step([Intent::default()]));
        measure(|| (0..600).for_each(|_| sim.step([Intent::default()]))).count_total
    });
    assert_eq!(count, 0);
}
