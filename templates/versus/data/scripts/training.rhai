// It runs on each tick after a hit or a block, until both fighters can act.
fn measure_advantage() {
    if can_act(self) && can_act(foe) {
        game.advantage = tally;
        game.measuring = 0;
    } else if can_act(self) {
        game.tally += 1;
    } else if can_act(foe) {
        game.tally -= 1;
    }
}
