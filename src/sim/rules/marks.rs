//! What is remembered of rules, things and options that have run.

use serde::{Deserialize, Serialize};

use crate::content::Id;
use crate::content::rulebook::{Keep, Rule};
use crate::sim::world::timer::Timer;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Mark {
    pub id: Id<Rule>,
    /// It runs once and has, or the condition that it watches is true.
    pub is_set: bool,
    pub keep: Keep,
    pub cooldown: Timer,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Marks(pub(super) Vec<Mark>);

impl Marks {
    pub fn get(&self, id: Id<Rule>) -> Option<Mark> {
        self.0.iter().find(|mark| mark.id == id).copied()
    }

    pub fn set(&mut self, mark: Mark, now: u32) {
        self.0.retain(|other| other.id != mark.id);
        if mark.is_set || !mark.cooldown.is_finished(now) {
            self.0.push(mark);
        }
    }
}
