//! Brief notifications, such as a checkpoint or an unlock.

use egui::{Align2, Rect, vec2};

use crate::content::Id;
use crate::content::level::Ability;
use crate::sim::{EventKind, FighterId, Sim};
use crate::ui::canvas::{Canvas, TextStyle};
use crate::ui::hud::caption::Caption;
use crate::ui::hud::easing::{FADE_TICKS, fade_in_out};

const LIFETIME_TICKS: u32 = 220;
const MAX_SHOWN: usize = 3;

/// A queue, oldest first. Only the first few are shown, and the rest wait their turn.
#[derive(Default)]
pub struct Notices(Vec<Notice>);

struct Notice {
    text: Caption,
    /// The ticks for which it has been shown.
    age: u32,
}

impl Notices {
    pub fn add(&mut self, text: Caption) {
        if !text.is_empty() && self.0.iter().all(|notice| notice.text != text) {
            self.0.push(Notice { text, age: 0 });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn tick(&mut self, sim: &Sim, viewer: FighterId) {
        let words = &sim.content().interface.words;
        for event in &sim.report().events {
            match event.kind {
                EventKind::Checkpoint(_) => self.add(Caption::new(&words.checkpoint)),
                EventKind::Unlocked(ability) if event.fighter == viewer => {
                    if let Some(title) = ability_title(sim, viewer, ability) {
                        self.add(Caption::filled(&words.unlocked, title));
                    }
                }
                _ => {}
            }
        }
        // A cutscene hides notices, so they do not age until it ends.
        if sim.cutscene().is_none() {
            self.0.iter_mut().take(MAX_SHOWN).for_each(|notice| notice.age += 1);
            self.0.retain(|notice| notice.age < LIFETIME_TICKS);
        }
    }

    pub fn draw(&self, canvas: &Canvas, area: Rect) {
        let row_height = area.height() / MAX_SHOWN as f32;
        for (index, Notice { text, age }) in self.0.iter().take(MAX_SHOWN).enumerate() {
            let slide_in = (*age as f32 / FADE_TICKS).min(1.0);
            let canvas = &canvas.faded(fade_in_out(*age, LIFETIME_TICKS));
            let corner = area.min + vec2(0.0, row_height * index as f32);
            let row = Rect::from_min_size(corner, vec2(area.width(), row_height - 3.0));
            canvas.fading_panel(row, [0.0, row.width() * 0.5], canvas.colors.panel);
            canvas.pip(row.left_center() + vec2(13.0, 0.0), 4.5, canvas.colors.accent);
            let pos = row.left_center() + vec2(14.0 + 12.0 * slide_in, 0.0);
            let style = TextStyle::body(16.0, canvas.colors.text).shrink_to_fit(row.width() - 30.0);
            canvas.styled_text(
                pos,
                Align2::LEFT_CENTER,
                &text.translated(&canvas.interface),
                style,
            );
        }
    }
}

fn ability_title(sim: &Sim, viewer: FighterId, ability: Id<Ability>) -> Option<String> {
    let fighters = sim.fighters();
    let mut movesets = fighters.get(viewer)?.character.movesets();
    let weapon = movesets
        .find(|moveset| moveset.weapon == Some(ability.cast()))
        .map(|moveset| &moveset.title);
    weapon.or(sim.content().skill(ability.cast()).map(|skill| &skill.title)).cloned()
}
