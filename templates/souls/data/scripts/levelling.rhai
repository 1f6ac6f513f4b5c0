// The price of the player's next level, in embers.
fn level_price() {
    60 + 25 * (vigour + endurance + strength)
}
