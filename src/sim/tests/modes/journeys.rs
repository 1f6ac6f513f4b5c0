//! Enemies and the bot use modes on their way.

use super::{FLOOR, LADDER, TOWER, game};
use crate::sim::tests::lab::Lab;
use crate::sim::{Brain, Outcome};

const HUNTER: &str = "ai = { sight = 60, leash = 999, spacing = 1, attacks = [{ move = 'cut' }] }";

/// The character's keys, the level's pieces and ladders, the start, the goal, and the mode to use.
type Journey = (String, String, String, [f32; 3], [f32; 3], &'static str);

fn journeys() -> Vec<Journey> {
    let mut all = Vec::new();
    let (south, top) = ([-6.0, 0.0, -4.0], |height| [1.0, height, 8.0]);
    for scale in [0.6, 1.0, 1.7] {
        let keys = |modes| format!("scale = {scale}\nmodes.{modes} = true");
        let tower = format!("{FLOOR}, {TOWER}");
        all.push((keys("ladder"), tower, LADDER.into(), south, top(5.0), "ladder"));
        let height = 1.0 + 1.9 * scale;
        let block =
            format!("{FLOOR}, {{ box = [8, {height}, 8], position = [0, 0, 8], yaw = 20 }}");
        all.push((keys("ledge"), block, String::new(), south, top(height), "ledge"));
    }
    // It is too high to drop from.
    let tall = format!("{FLOOR}, {}", TOWER.replace("5,", "14,"));
    let ladder = LADDER.replace("= 5", "= 14");
    all.push(("modes.ladder.speed = 4".into(), tall, ladder, top(14.0), south, "ladder"));
    let sprinter = "modes.sprint.cost = 10".into();
    all.push((
        sprinter,
        FLOOR.into(),
        String::new(),
        [0.0, 0.0, -15.0],
        [0.0, 0.0, 15.0],
        "sprint",
    ));
    all
}

fn chase(foe: &str, pieces: &str, ladders: &str, from: [f32; 3], to: [f32; 3], count: u32) -> Lab {
    let spawn = format!("{{ character = 'foe', position = {from:?}, count = {count} }}");
    let rest = format!("{ladders}\nplayer.position = {to:?}\nsteps = [{{ spawn = [{spawn}] }}]");
    let foe = format!("body.radius = 0.4\n{foe}\n{HUNTER}");
    game("health = 100000", pieces, &rest).with("characters/foe", &foe).start()
}

#[test]
fn an_enemy_does_not_back_down_a_ladder_to_keep_its_distance() {
    let rest = format!(
        "{LADDER}\nplayer.position = [0, 5, 4.5]\nfighters = [{{ character = 'foe', position = [0, 0, -3] }}]"
    );
    let foe = format!(
        "body.radius = 0.4\nmodes.ladder = true\n{}",
        HUNTER.replace("spacing = 1", "spacing = 3")
    );
    let game = game("health = 100000", &format!("{FLOOR}, {TOWER}"), &rest);
    assert_eq!(
        game.with("characters/foe", &foe).start().run(1500).mode_events(1),
        "+ladder -ladder"
    );
}

#[test]
fn an_ai_walks_past_a_ladder_that_is_in_its_way() {
    let deck = format!("{FLOOR}, {{ box = [6, 0.2, 6], position = [0, 4.8, 6] }}");
    let mut lab = chase("modes.ladder = true", &deck, LADDER, [0.0; 3], [0.0, 0.0, 8.0], 1);
    assert_eq!(lab.run(300).mode_events(1), "");
    assert!(lab.position(1).z > 5.0, "{}", lab.position(1));
}

#[test]
fn the_bot_uses_each_mode_once_to_reach_its_goal() {
    for (hero, pieces, ladders, from, to, mode) in journeys() {
        let goal =
            format!("{{ when.reach = {{ position = {to:?}, area = [1, 1] }}, end = 'won' }}");
        let rest = format!("{ladders}\nplayer.position = {from:?}\nsteps = [{goal}]");
        let (mut lab, mut bot) = (game(&hero, &pieces, &rest).start(), Brain::bot());
        while lab.sim.outcome() == Outcome::Running && lab.sim.tick() < 900 {
            lab.intent = bot.play(&lab.sim, lab.sim.first_player());
            lab.run(1);
        }
        let result = (lab.sim.outcome(), lab.mode_events(0));
        assert_eq!(
            result,
            (Outcome::Won, format!("+{mode} -{mode}")),
            "{hero}: {}",
            lab.position(0)
        );
    }
}

#[test]
fn an_enemy_uses_each_mode_once_to_reach_its_foe() {
    for (foe, pieces, ladders, from, to, mode) in journeys() {
        let mut lab = chase(&foe, &pieces, &ladders, from, to, 1);
        while lab.run(1).moves(1).last() != Some(&"cut") && lab.sim.tick() < 900 {}
        let result = (lab.moves(1).last().copied(), lab.mode_events(1));
        assert_eq!(result, (Some("cut"), format!("+{mode} -{mode}")), "{foe}: {}", lab.position(1));
    }
}

#[test]
fn an_enemy_that_may_not_climb_stays_below() {
    for foe in ["", "modes.ladder.if = 'health < 5'"] {
        let tower = format!("{FLOOR}, {TOWER}");
        let mut lab = chase(foe, &tower, LADDER, [0.0; 3], [0.0, 5.0, 7.0], 1);
        assert!(lab.run(300).position(1).y < 1.5 && lab.mode_events(1).is_empty(), "{foe}");
    }
}

#[test]
fn a_crowd_climbs_a_ladder_in_single_file() {
    let tower = format!("{FLOOR}, {TOWER}");
    let mut lab =
        chase("modes.ladder = true", &tower, LADDER, [0.0, 0.0, -3.0], [0.0, 5.0, 7.5], 4);
    let mut has_arrived = [false; 4];
    while has_arrived.contains(&false) {
        assert!(lab.run(1).sim.tick() < 1200, "{has_arrived:?}");
        let heights = [1, 2, 3, 4].map(|foe| lab.position(foe).y);
        for (index, height) in heights.into_iter().enumerate() {
            has_arrived[index] |= height > 4.99;
            let is_beside =
                |other: &f32| (0.5..2.9).contains(other) && (other - height).abs() < 1.0;
            assert!(!heights[..index].iter().any(is_beside) || height < 0.5, "{heights:?}");
        }
    }
}
