//! The demo with two rules of its own, in a window: `cargo run --example own_system`.
//!
//! If you strike back soon after taking damage, your hits restore the lost health. Every third hit
//! of a run fills your stamina.

use quillon::{Commands, Error, Game, Start, System, World};

/// Three seconds.
const RALLY_TICKS: u32 = 180;

/// A system's fields are its entire state, so snapshots and rewinding need no extra work.
#[derive(Clone, Default, serde::Serialize)]
pub struct Rally {
    /// The health that can still be won back.
    pub at_stake: u32,
    wounded_at: u32,
}

impl System for Rally {
    fn run(&mut self, world: World, commands: &mut Commands) {
        if world.tick() > self.wounded_at + RALLY_TICKS {
            self.at_stake = 0;
        }
        for hit in world.events().filter(|event| event.kind == "hit") {
            let amount = hit.amount.unwrap_or(0);
            if hit.fighter == Some(world.player()) {
                self.at_stake += amount;
                self.wounded_at = world.tick();
            } else if hit.attacker == Some(world.player()) {
                let regained = amount.min(self.at_stake);
                self.at_stake -= regained;
                commands.heal(world.player(), regained);
            }
        }
    }
}

/// With `Deserialize` too, its count can be kept at checkpoints and in saves.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct SecondWind {
    pub hits: u32,
}

impl System for SecondWind {
    fn run(&mut self, world: World, commands: &mut Commands) {
        let player = world.player();
        for _ in world.events().filter(|it| it.kind == "hit" && it.attacker == Some(player)) {
            self.hits += 1;
            if self.hits.is_multiple_of(3) {
                let full = world.stat(player, "max_stamina");
                full.and_then(|full| commands.set(player, "stamina", full))
                    .expect("every fighter has stamina");
                commands.prompt("Second wind");
            }
        }
    }
}

pub fn game() -> Result<Game, Error> {
    let mut game = Game::demo()?;
    game.add_system(Rally::default());
    game.add_saved_system("second_wind", SecondWind::default())?;
    Ok(game)
}

fn main() -> Result<(), Error> {
    game()?.play(Start::new().level("duel"))
}
