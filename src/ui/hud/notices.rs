//! Short news, such as a checkpoint or an unlock.

use egui::{Align2, Rect, vec2};

use crate::content::Id;
use crate::content::level::Ability;
use crate::sim::{EventKind, Sim};
use crate::ui::canvas::{Canvas, Pen};

/// Ticks for which one shows.
const LIFE: u32 = 220;
const MAX_SHOWN: usize = 3;

/// Oldest first, each with its age. Those that find no room wait their turn.
#[derive(Default)]
pub struct Notices(Vec<(String, u32)>);

impl Notices {
    pub fn add(&mut self, text: String) {
        if !text.is_empty() && self.0.iter().all(|(other, _)| *other != text) {
            self.0.push((text, 0));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn tick(&mut self, sim: &Sim) {
        let words = &sim.content().interface.words;
        for event in &sim.report().events {
            match event.kind {
                EventKind::Checkpoint(_) => self.add(words.checkpoint.clone()),
                EventKind::Unlocked(ability) => self.add(
                    title(sim, ability).map(|own| words.unlocked.with(own)).unwrap_or_default(),
                ),
                _ => {}
            }
        }
        // A shot hides them, so they wait for its end.
        if sim.cutscene().is_none() {
            self.0.iter_mut().take(MAX_SHOWN).for_each(|(_, age)| *age += 1);
            self.0.retain(|(_, age)| *age < LIFE);
        }
    }

    pub fn draw(&self, canvas: &Canvas, place: Rect) {
        let pitch = place.height() / MAX_SHOWN as f32;
        for (index, (text, age)) in self.0.iter().take(MAX_SHOWN).enumerate() {
            let entered = (*age as f32 / super::FADE).min(1.0);
            let canvas = &canvas.faded(super::fade(*age, LIFE));
            let corner = place.min + vec2(0.0, pitch * index as f32);
            let row = Rect::from_min_size(corner, vec2(place.width(), pitch - 3.0));
            canvas.band(row, [0.0, row.width() * 0.5], canvas.colors.panel);
            canvas.pip(row.left_center() + vec2(13.0, 0.0), 4.5, canvas.colors.accent);
            let at = row.left_center() + vec2(14.0 + 12.0 * entered, 0.0);
            let pen = Pen::body(16.0, canvas.colors.text).within(row.width() - 30.0);
            canvas.write(at, Align2::LEFT_CENTER, text, pen);
        }
    }
}

fn title(sim: &Sim, ability: Id<Ability>) -> Option<String> {
    let fighters = sim.fighters();
    let mut movesets = fighters.get(sim.player())?.character.movesets();
    let weapon = movesets.find(|own| own.weapon == Some(ability.cast())).map(|own| &own.title);
    weapon.or(sim.content().skill(ability.cast()).map(|skill| &skill.title)).cloned()
}
