// The player's shots. They are launched from here, and not by a weapon's `projectile`, so that upgrades can change them.

const SHOT_HEIGHT = 1.2;

// Fires `count` bolts, `gap` degrees apart, and whatever the upgrades add.
fn shoot(count, gap) {
    volley(if skewer > 0 { "skewer" } else { "bolt" }, count + twin_shot, max(gap, 6));
}

fn volley(projectile, count, gap) {
    for i in 0..count {
        fire_from(position, projectile, yaw + (i - (count - 1) / 2) * gap, 0.5);
    }
}

// Launches one level shot along `heading`, from `clearance` metres beyond a point on the floor.
fn fire_from(feet, projectile, heading, clearance) {
    let centre = feet + point(0, SHOT_HEIGHT, 0);
    launch(projectile, centre + towards(heading, clearance), centre + towards(heading, 20));
}

fn heading_to(from, to) {
    atan2(to.x - from.x, to.z - from.z)
}

// A spark leaps from a foe to the next nearest.
fn arc_from(victim) {
    for next in fighters_near(victim, 7) {
        if next != victim && next.has_tag("foe") {
            fire_from(victim.position, "spark", heading_to(victim.position, next.position), 1.1);
            return;
        }
    }
}

// A ring of shots, which start far enough out to clear even the boss.
fn burst_from(who, projectile, count) {
    for i in 0..count {
        fire_from(who.position, projectile, yaw + (i + 0.5) * 360 / count, 1.7);
    }
}
