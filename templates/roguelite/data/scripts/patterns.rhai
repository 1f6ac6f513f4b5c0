// Bullet patterns. Each call fires one volley, and `beat` turns the next.

// Bullets at even angles all round.
fn spokes(projectile, count, turn) {
    for i in 0..count {
        fire_from(position, projectile, turn + i * 360 / count, 0.8);
    }
}

// Each ring covers the gaps of the last.
fn rings() {
    self.beat += 1;
    spokes("big_bullet", 18, beat * 10);
}

// Fans of five and four in turn, so that standing still between two bullets does not work.
fn fans() {
    self.beat += 1;
    let count = 4 + beat % 2;
    for i in 0..count {
        fire_from(position, "bullet", heading_to(position, foe.position) + (i - (count - 1) / 2) * 15, 0.8);
    }
}

fn pinwheel() {
    self.beat += 1;
    spokes("bullet", 5, beat * 7);
}

// Two pinwheels that turn against each other.
fn flower() {
    self.beat += 1;
    spokes("bullet", 5, beat * 9);
    spokes("big_bullet", 5, beat * -9);
}
