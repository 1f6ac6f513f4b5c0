//! Patrols, and what a checkpoint keeps of a watch.

use glam::Vec3;

use super::game;
use crate::content::character::AlertState::*;
use crate::sim::tests::lab::{Game, Lab, assert_near};
use crate::sim::{Command, SavePoint, Sim};

const POINTS: [[f32; 3]; 3] = [[10.0, 0.0, 20.0], [14.0, 0.0, 20.0], [14.0, 0.0, 23.0]];

fn patrolled(ai: &str, keys: &str, rest: &str) -> Game {
    let path = "['a', { position = [14, 0, 20], wait = 2, yaw = 180, move = 'peer' }, { marker = 'a', position = [4, 0, 3] }]";
    let foe =
        format!("character = 'foe', position = [8, 0, 20], patrol = {{ path = {path}{keys} }}");
    game(ai, &format!("markers.a.position = [10, 0, 20]\nfighters = [{{ {foe} }}]\n{rest}"))
}

/// Each point that the foe comes to, and the ticks for which it stays by it.
fn visits(lab: &mut Lab, ticks: u32) -> Vec<(usize, u32)> {
    let mut visits: Vec<(usize, u32)> = Vec::new();
    for _ in 0..ticks {
        let position = lab.run(1).position(1);
        let point = POINTS.iter().position(|&point| position.distance(point.into()) < 0.3);
        match (point, visits.last_mut()) {
            (Some(point), Some((last, ticks))) if point == *last => *ticks += 1,
            (Some(point), _) => visits.push((point, 1)),
            _ => {}
        }
    }
    visits
}

#[test]
fn a_patrol_loops_or_goes_back_and_forth_with_its_waits() {
    for (keys, order) in [("", [0, 1, 2, 0, 1]), (", repeat = 'back_and_forth'", [0, 1, 2, 1, 0])] {
        let mut lab = patrolled("", keys, "").start();
        let visits = visits(&mut lab, 1400);
        assert_eq!(visits.iter().map(|visit| visit.0).take(5).collect::<Vec<_>>(), order);
        assert!(visits[1].1 > 120 && visits[2].1 < 70, "{visits:?}");
        let stays = visits.iter().filter(|&&(point, ticks)| point == 1 && ticks > 60);
        assert_eq!(lab.moves(1), vec!["peer"; stays.count()]);
    }
}

#[test]
fn it_walks_at_its_speed_and_faces_a_points_yaw() {
    for (ai, keys, speed) in
        [("", "", 1.4), ("awareness.speed = 2", "", 2.0), ("", ", speed = 1", 1.0)]
    {
        let mut lab = patrolled(ai, keys, "").start();
        lab.until(600, |lab| lab.position(1).x > 12.0);
        assert!((lab.with_fighter(1, |foe| foe.body.velocity.length()) - speed).abs() < 0.05);
        lab.until(600, |lab| lab.current_move(1) == "peer");
        assert!(lab.with_fighter(1, |foe| foe.body.now.yaw.abs()) > 3.0);
    }
}

#[test]
fn a_foe_cuts_its_move_short_and_afterwards_it_takes_up_the_route_again() {
    let mut lab = patrolled("", "", "").start();
    lab.until(600, |lab| lab.current_move(1) == "peer");
    lab.place(0, [14.0, 0.0, 12.0]).until(11, |lab| lab.alert_state(1) == Fighting);
    assert_ne!(lab.run(1).current_move(1), "peer");
    lab.run(100).place(0, [-25.0, 0.0, -25.0]).command(Command::Hunt { fighter: 1, quarry: 99 });
    assert_eq!(
        visits(&mut lab, 900).iter().map(|visit| visit.0).take(2).collect::<Vec<_>>(),
        [1, 2]
    );
    assert_eq!(lab.alert_states(1), ["fighting", "returning", "unaware"]);
}

#[test]
fn two_who_meet_head_on_pass_and_a_point_that_is_walled_in_is_given_up() {
    let foe = |from: i32, to: i32| {
        format!(
            "{{ character = 'foe', position = [{from}, 0, 20], patrol.path = [{{ position = [{to}, 0, 20] }}] }}"
        )
    };
    let mut lab = game("", &format!("fighters = [{}, {}]", foe(-3, 3), foe(3, -3))).start();
    assert_near(lab.run(400).position(1), [3.0, 0.0, 20.0], 0.3);
    assert_near(lab.position(2), [-3.0, 0.0, 20.0], 0.3);

    let block = "pieces = [{ box = [3, 4, 3], position = [14, 0, 24] }]";
    let visits = visits(&mut patrolled("", "", block).start(), 1500);
    assert_eq!(visits.iter().map(|visit| visit.0).take(3).collect::<Vec<_>>(), [0, 1, 0]);
}

#[test]
fn a_step_spawns_a_patrol_unaware_and_a_prefab_carries_its_route_along() {
    let spawn = "[[steps]]\nspawn = [{ character = 'foe', position = [0, 0, 20], patrol.path = [{ position = [3, 0, 20] }] }]";
    let mut lab = game("", spawn).start();
    assert_near(lab.run(240).position(1), [3.0, 0.0, 20.0], 0.3);

    let game = game("", "pieces = [{ prefab = '_post', position = [0, 0, 20], yaw = 90 }]");
    let post = "markers.end.position = [0, 0, 4]\nfighters = [{ character = 'foe', patrol.path = ['end'] }]";
    game.write("data/levels/_post.toml", post);
    let mut lab = game.start();
    assert_near(lab.run(300).position(1), [4.0, 0.0, 20.0], 0.3);
    assert!((lab.with_fighter(1, |foe| foe.body.now.yaw.to_degrees()) - 90.0).abs() < 1.0);
}

#[test]
fn a_checkpoint_keeps_a_calm_guard_on_its_round_and_sends_a_roused_one_home() {
    let step = "[[steps]]\nwhen.after = 7.5\nname = 'camp'\ncheckpoint = { position = [0, 0, 0] }";
    let game = patrolled("awareness = true", "", step);
    let resumed = |is_roused: bool| -> (Vec3, Lab) {
        let mut lab = game.start();
        if is_roused {
            lab.run(330).command(Command::Hunt { fighter: 1, quarry: 0 });
        }
        lab.until(500, |lab| !lab.ticks_of("checkpoint").is_empty());
        let (position, content) = (lab.position(1), lab.sim.content.clone());
        let text = toml::to_string(&lab.sim.save_point()).unwrap();
        let saved: SavePoint = toml::from_str(&text).unwrap();
        lab.sim = Sim::new(content.clone(), saved.setup(&content).unwrap()).unwrap();
        assert_eq!((lab.run(1).alert_state(1), lab.alert_level(1)), (Unaware, 0.0));
        (position, lab)
    };
    let (position, mut calm) = resumed(false);
    assert_near(calm.position(1), position.into(), 0.1);
    assert_eq!(visits(&mut calm, 300).last().unwrap().0, 2);
    let (position, mut roused) = resumed(true);
    assert!(position.z < 15.0, "{position}");
    assert_near(roused.position(1), [8.0, 0.0, 20.0], 0.1);
    assert_eq!(visits(&mut roused, 200)[0].0, 0);
}

#[test]
fn a_retry_does_not_move_a_guards_post() {
    let mut lab = patrolled("awareness = true", "", "").start();
    lab.run(200).command(Command::Checkpoint(0)).run(1).resume_from_save();
    assert!(lab.position(1).x > 10.0);
    lab.run(1).command(Command::Hunt { fighter: 1, quarry: 0 }).run(30);
    lab.command(Command::Checkpoint(0)).run(1).resume_from_save();
    assert_near(lab.position(1), [8.0, 0.0, 20.0], 0.1);
}

#[test]
fn a_roused_guard_is_not_saved_behind_a_gate_that_has_shut() {
    let yard = "pieces = [{ box = [29, 4, 1], position = [-16, 0, 6] }, { box = [29, 4, 1], position = [16, 0, 6] }]
        fighters = [{ character = 'foe', position = [0, 0, 10] }]
        movers.door = { box = [3, 4, 0.5], position = [0, 0, 6], path = [{ position = [0, 5, 0] }], time = 0.2, open = true }";
    let save = "name = 'camp', checkpoint = { position = [0, 0, 0] }";
    for (steps, is_sent_back) in [
        (format!("{{ when.after = 4, shut = 'door' }}, {{ when.after = 1, {save} }}"), false),
        (format!("{{ when.after = 4, shut = 'door', {save} }}"), false),
        (format!("{{ when.after = 4, {save} }}, {{ when.after = 99, shut = 'door' }}"), true),
    ] {
        let mut lab = game("awareness = true", &format!("{yard}\nsteps = [{steps}]")).start();
        lab.command(Command::Hunt { fighter: 1, quarry: 0 });
        lab.until(400, |lab| !lab.ticks_of("checkpoint").is_empty());
        assert!(lab.position(1).z < 5.0);
        assert_eq!(lab.resume_from_save().position(1).z > 6.0, is_sent_back, "{steps}");
    }
}

#[test]
fn a_leash_is_measured_from_where_a_guard_left_its_patrol() {
    let foe = "{ character = 'foe', position = [-8, 0, 20], patrol = { path = [{ position = [8, 0, 20] }], speed = 5 } }";
    let mut lab = game("awareness = true\nleash = 3", &format!("fighters = [{foe}]")).start();
    lab.run(300).place(0, [8.0, 0.0, 12.0]).command(Command::Hunt { fighter: 1, quarry: 0 });
    assert_near(lab.run(200).position(1), [8.0, 0.0, 17.0], 0.6);
}
