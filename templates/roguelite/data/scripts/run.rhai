// Which floor comes next, and who is on it.

// To add a room, copy one in levels/ and name it here.
const ROOMS = ["pillars", "pool", "lanes", "sweeper", "crossroads"];
const SHOP_EVERY = 4;
const BOSS_DEPTH = 9;

// A wave spends a budget on these, from the floor on which each first appears. Give a new one `tags = ["foe"]`.
const FOES = [
    #{ name: "imp", price: 1, from: 0 },
    #{ name: "hexer", price: 2, from: 0 },
    #{ name: "hound", price: 2, from: 2 },
    #{ name: "prism", price: 2, from: 3 },
    #{ name: "thumper", price: 4, from: 3 },
];

// `random_int` depends on the tick, and so on how the player has played. These numbers depend only on the run's seed,
// so one seed always gives the same rooms and the same waves.
fn next_random(last) {
    (last * 1237 + 74) % 65537
}

// A whole number from 0 to below `sides`.
fn roll(sides) {
    game.dice = next_random(dice);
    floor(dice / 65537 * sides)
}

// Rooms are drawn from a bag, so that none comes again until all have been seen.
fn room_number(number) {
    let bag = ROOMS;
    let draw = seed;
    let name = "";
    for i in 0..number {
        if bag.is_empty() {
            bag = ROOMS;
            bag.remove(bag.index_of(name));
        }
        draw = next_random(draw);
        name = bag.remove(draw % bag.len);
    }
    name
}

fn go_down() {
    game.depth += 1;
    if depth == BOSS_DEPTH {
        go_to("throne");
    } else if depth % SHOP_EVERY == 0 {
        go_to("shop");
    } else {
        go_to(room_number(depth - floor(depth / SHOP_EVERY)));
    }
}

// Every room has the markers spawn_1 to spawn_8.
fn send_wave() {
    let budget = 3.5 + depth * 1.7;
    let kinds = FOES.filter(|kind| kind.from <= depth);
    let spot = roll(8);
    while budget > 0 {
        let kind = kinds[roll(kinds.len)];
        budget -= kind.price;
        spot = (spot + 3) % 8;
        spawn(kind.name, marker(`spawn_${spot + 1}`) + towards(roll(360), 0.7), "enemy");
    }
}
