// A ring of fire, which is denser below half health. Every third time, he calls for help instead.
fn warlock_pattern() {
    self.volleys += 1;
    if volleys % 3 == 0 && count_tagged("raider") == 0 {
        for side in [-90, 90] { spawn("raider", ahead(2.5, side)); }
        return;
    }
    let bolts = if health_fraction < 0.5 { 12 } else { 6 };
    let chest = position + point(0, 1, 0);
    for i in 0..bolts {
        launch("fire_bolt", chest, chest + towards(yaw + i * 360 / bolts, 10));
    }
}
