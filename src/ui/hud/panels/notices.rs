//! Brief notifications, such as a checkpoint, an unlock or a new item.

use egui::{Align2, Color32, Rect, Vec2, vec2};

use crate::content::Id;
use crate::content::level::Ability;
use crate::content::rulebook::{Item, Trigger};
use crate::sim::{EventKind, FighterId, Sim};
use crate::ui::Wording;
use crate::ui::canvas::{Canvas, TextStyle};
use crate::ui::hud::caption::Caption;
use crate::ui::hud::easing::{FADE_TICKS, fade_in_out};

const LIFETIME_TICKS: u32 = 220;
pub const MAX_SHOWN: usize = 3;
pub const ROW_HEIGHT: f32 = 26.0;

/// A queue, oldest first. Only the first few are shown, and the rest wait their turn.
#[derive(Default)]
pub struct Notices(Vec<Notice>);

struct Notice {
    text: Caption,
    /// An item that has been gained, and how many of it.
    gain: Option<(Id<Item>, u32)>,
    /// The ticks for which it has been shown.
    age: u32,
}

impl Notices {
    pub fn add(&mut self, text: Caption) {
        if !text.is_empty() && self.0.iter().all(|notice| notice.text != text) {
            self.0.push(Notice { text, gain: None, age: 0 });
        }
    }

    /// More of an item that is already listed add to its count.
    fn add_gain(&mut self, sim: &Sim, id: Id<Item>, count: u32) {
        let (content, words) = (sim.content(), &sim.content().interface.words);
        let Some(item) = content.rulebook.items.get(id) else { return };
        let is_same = |notice: &&mut Notice| notice.gain.is_some_and(|(other, _)| other == id);
        if let Some(Notice { gain: Some((_, total)), age, .. }) = self.0.iter_mut().find(is_same) {
            (*total, *age) = (total.saturating_add(count), (*age).min(FADE_TICKS as u32));
        } else if !words.gained.text().is_empty() {
            let text = Caption::filled(&words.gained, &item.title);
            self.0.push(Notice { text, gain: Some((id, count)), age: 0 });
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
                EventKind::Rule(ref gain)
                    if gain.trigger == Trigger::ItemGained && event.fighter == viewer =>
                {
                    self.add_gain(sim, gain.name.cast(), gain.amount as u32);
                }
                _ => {}
            }
        }
        // A cutscene or a choice hides notices, so they do not age until it ends.
        if !sim.is_held() {
            self.0.iter_mut().take(MAX_SHOWN).for_each(|notice| notice.age += 1);
            self.0.retain(|notice| notice.age < LIFETIME_TICKS);
        }
    }

    pub fn draw(&self, canvas: &Canvas, area: Rect, wording: &Wording) {
        let (rows, items) = (area.height() / ROW_HEIGHT, &wording.sim.content().rulebook.items);
        for (index, Notice { text, gain, age }) in
            self.0.iter().take(rows.round() as usize).enumerate()
        {
            let slide_in = (*age as f32 / FADE_TICKS).min(1.0);
            let canvas = &canvas.faded(fade_in_out(*age, LIFETIME_TICKS));
            let corner = area.min + vec2(0.0, ROW_HEIGHT * index as f32);
            let row = Rect::from_min_size(corner, vec2(area.width(), ROW_HEIGHT - 3.0));
            canvas.fading_panel(row, [0.0, row.width() * 0.5], canvas.colors.panel);
            let mark = row.left_center() + vec2(13.0, 0.0);
            match gain.and_then(|(item, _)| items.get(item)?.icon.as_ref()) {
                Some(icon) => canvas.image(
                    Rect::from_center_size(mark, Vec2::splat(20.0)),
                    icon,
                    Color32::WHITE,
                ),
                None => canvas.pip(mark, 4.5, canvas.colors.accent),
            }
            let mut text = wording.sim.fill_in(&text.translated(&canvas.interface), wording.viewer);
            text.extend(
                gain.filter(|(_, count)| *count > 1).map(|(_, count)| format!(" ×{count}")),
            );
            let pos = row.left_center() + vec2(14.0 + 12.0 * slide_in, 0.0);
            let style = TextStyle::body(16.0, canvas.colors.text).shrink_to_fit(row.width() - 30.0);
            canvas.styled_text(pos, Align2::LEFT_CENTER, &text, style);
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
