// Every result reaches a counter or a position, so a last bit that differs changes the state hash.

fn spiral(count) {
    let centre = self.position + point(0, 1, 0);
    for i in 0..count {
        let angle = i * 360 / count + time * 37 + random(0, 15);
        let radius = pow(1.31, i % 4 + random(1, 2)) + sqrt(time + 9);
        let from = centre + point(sin(angle) * radius, 0, cos(angle) * radius);
        launch("spark", from, centre + towards(atan2(from.x, from.z) + 90, random(0, 4)));
    }
    // A counter has fewer bits than a script's number, so this lifts the last of them into it.
    let fine = (pow(time + 1.5, 0.37) + sin(time * 41) * cos(time * 17) + atan2(time, 3) / 90) * 1e12;
    set("omen", (fine - floor(fine)) * 1000);
    if chance(0.3) && count_tagged("raider") < 3 {
        let raider = spawn("raider", self.position + towards(pick([0, 120, 240]) + omen, 4), "enemy");
        raider.health = random_int(20, 60);
    }
}
