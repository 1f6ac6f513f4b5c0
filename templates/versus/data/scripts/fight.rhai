// Any `if` in the game can call these.

fn holds_towards_foe() {
    if foe.position.x > position.x { holds("right") } else { holds("left") }
}

// A throw is for opening a guard, so it cannot continue a combo or catch a jump.
fn can_be_thrown(victim) {
    victim.grounded && !victim.staggered && victim.move != "blocked"
}

fn can_act(fighter) {
    ["", "walk", "turn", "guard"].contains(fighter.move)
}
