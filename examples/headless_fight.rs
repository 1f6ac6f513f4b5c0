//! Plays the demo's duel from code, with no window: `cargo run --example headless_fight`.

use quillon::{Error, Fight, Game, Outcome, Start};

/// Two minutes.
const MAX_TICKS: u32 = 7200;

fn main() -> Result<(), Error> {
    run_fight(&mut |line| println!("{line}"))
}

pub fn run_fight(log: &mut dyn FnMut(String)) -> Result<(), Error> {
    // `Game::load("my-game")` opens a folder in the same way.
    let mut fight = Game::demo()?.start(Start::new().level("duel"))?;
    tap(&mut fight, "lock_on")?;
    fight.press("forward")?;

    while fight.world().outcome() == Outcome::Running && fight.world().tick() < MAX_TICKS {
        if fight.world().tick().is_multiple_of(20) {
            tap(&mut fight, "primary")?;
        }
        fight.step();

        let world = fight.world();
        for hit in world.events().filter(|event| event.kind == "hit") {
            let Some(victim) = hit.fighter.and_then(|id| world.fighter(id)) else { continue };
            let move_name = hit.move_name.unwrap_or("something");
            log(format!(
                "{:>5}: {move_name} leaves the {} {} health",
                world.tick(),
                victim.character,
                victim.health
            ));
        }
    }
    for counter in fight.world().counters(fight.world().player()) {
        log(format!("the player has {:.0} {}", counter.value, counter.name));
    }
    log(format!("{:?} after {} ticks", fight.world().outcome(), fight.world().tick()));
    Ok(())
}

fn tap(fight: &mut Fight, button: &str) -> Result<(), Error> {
    fight.press(button)?;
    fight.release(button)
}
