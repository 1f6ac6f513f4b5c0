//! The demo's knight, whose clips must meet the rungs and the lip.

use glam::Vec3;

use super::{FLOOR, LADDER, TOWER};
use crate::anim::RigHierarchy;
use crate::sim::tests::lab::{Game, Lab};

fn joint(lab: &Lab, name: &str) -> Vec3 {
    lab.with_fighter(0, |knight| {
        let hierarchy = &knight.moveset.rig.hierarchy;
        let joint = hierarchy.skeleton(RigHierarchy::BODY).find(name).unwrap();
        hierarchy.joints(&knight.pose(1.0).world, RigHierarchy::BODY)[joint].translation.into()
    })
}

#[test]
fn hands_and_feet_stay_where_they_take_hold() {
    let game = Game::copy_of_demo();
    let mut levels = Vec::new();
    for (name, scale) in [("small", 0.7), ("usual", 1.0), ("large", 1.6)] {
        let keys = format!("extends = 'knight'\nscale = {scale}\nmodes.ledge = true");
        game.write(&format!("data/characters/{name}.toml"), keys);
        let height = 1.0 + 2.0 * scale;
        let wall = format!("{{ box = [6, {height}, 6], position = [0, 0, 6] }}");
        let level = format!("player.character = '{name}'\npieces = [{FLOOR}, {wall}]");
        game.write(&format!("data/levels/{name}.toml"), level);
        levels.push((name, scale, Vec3::new(0.0, height, 3.0)));
    }
    game.write(
        "data/levels/tower.toml",
        format!("player = {{}}\npieces = [{FLOOR}, {TOWER}]\n{LADDER}"),
    );
    let content = game.load();

    for (level, scale, lip) in levels {
        let mut lab = Lab::new(content.clone(), level);
        lab.push(1.0).run(45).tap("jump").until_mode("ledge").push(0.0).run(30).push(1.0);
        for tick in 0..30 {
            let off = (joint(&lab, "grip_l") - lip).with_x(0.0).length();
            assert!(off < 0.1 * scale, "{level}, tick {tick}: {off} m from the lip");
            lab.run(1);
        }
    }

    let mut lab = Lab::new(content, "tower");
    lab.push(1.0).until_mode("ladder").run(20);
    let mut held = 0;
    for _ in 0..60 {
        let before = joint(&lab, "grip_l");
        let hand = joint(lab.run(1), "grip_l");
        assert!((hand.z - 2.9).abs() < 0.12, "{hand}");
        held += u32::from(hand.distance(before) < 0.005);
    }
    assert!(held >= 25, "the hand was still on only {held} ticks");
}
