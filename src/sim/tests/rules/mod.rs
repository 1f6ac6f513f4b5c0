//! Counters, statuses, items, rules, scripts and choices.

mod ai;
mod choices;
mod corpses;
mod counters;
mod events;
mod items;
mod keeping;
mod mistakes;
mod pickups;
mod scripts;
mod statuses;
mod variables;

use super::lab::{Game, Lab};
use crate::content::Id;
use crate::sim::{Command, EventKind};

/// The hero's `cut` hits a foe that stands 1 m in front of it for 25, within ten ticks.
pub const CUT: &str = "[moves.cut]\nclip = 'swing'\ninput = 'primary'\ntimeline = [{ from = 1, to = 8, strike = true }]\n";

/// A game with one foe in reach. Each file is given by its path under `data/`. Characters and
/// weapons extend `_base`, and a level is laid out in the room.
pub fn game(files: &[(&str, &str)]) -> Game {
    let mut game = Game::new(CUT).with_foes(&[[0.0, 1.0]]);
    game.write("data/fx/glow.fx", "FxInfo\nEnd\n");
    let input = game.read("data/input.toml");
    if !input.contains("interact") {
        game.write("data/input.toml", input + "\n[new_buttons]\ninteract = ['g']\n");
    }
    for (path, text) in files {
        match path.split_once('/').map_or("", |(folder, _)| folder) {
            "characters" | "weapons" => game = game.with(path, text),
            "scripts" => game.write(&format!("data/{path}.rhai"), text),
            "levels" => {
                let foe = "fighters = [{ character = 'foe', position = [0, 0, 1], yaw = 180 }]\n";
                let foe = if text.contains("fighters =") { "" } else { foe };
                let text = format!("model = 'room.gltf'\nplayer = {{}}\n{foe}{text}");
                game.write(&format!("data/{path}.toml"), text);
            }
            _ => game.write(&format!("data/{path}.toml"), text),
        }
    }
    game
}

impl Lab {
    pub fn id<T>(&self, name: &str) -> Id<T> {
        self.sim.content.names.find(name).unwrap_or_else(|| panic!("no name `{name}`"))
    }

    /// Health, a counter or an item.
    pub fn count(&self, fighter: u32, name: &str) -> f32 {
        self.sim.count_of(self.id_of(fighter), self.id(name))
    }

    pub fn stacks(&self, fighter: u32, status: &str) -> u32 {
        self.with_fighter(fighter, |found| found.statuses.stacks(self.id(status)))
    }

    /// Runs the tick at whose start the command is carried out.
    pub fn command(&mut self, command: Command) -> &mut Self {
        self.sim.enqueue(command);
        self.run(1)
    }

    pub fn add(&mut self, fighter: u32, name: &str, amount: f32) -> &mut Self {
        self.command(Command::Add { fighter, resource: self.id(name), amount })
    }

    pub fn add_status(&mut self, fighter: u32, status: &str) -> &mut Self {
        let status = self.id(status);
        self.command(Command::AddStatus { fighter, status, stacks: 1, duration: None, by: None })
    }

    /// The hero swings, and recovers.
    pub fn cut(&mut self) -> &mut Self {
        self.tap("primary").run(40)
    }

    pub fn amounts(&self) -> Vec<i32> {
        self.hits().iter().map(|hit| hit.2).collect()
    }

    /// Each distinct failure, as `file:line: message`.
    pub fn failures(&self) -> Vec<String> {
        let mut all = Vec::new();
        for (_, event) in &self.log {
            if let EventKind::RuleFailed(problem) = &event.kind {
                let line = problem.location.as_ref().map_or(0, |place| place.line);
                let text = format!("{}:{line}: {}", problem.file, problem.message);
                if !all.contains(&text) {
                    all.push(text);
                }
            }
        }
        all
    }
}
