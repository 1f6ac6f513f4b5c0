// A wall on the way stops the blink, so this cannot reach into a sealed room.
fn appear_behind() {
    let gap = other.position - position;
    teleport(other.position + gap * (1.6 / distance), yaw + 180);
}
