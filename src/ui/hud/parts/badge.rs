//! One status or item in a row of icons.

use egui::{Align2, Color32, Rect, vec2};

use crate::content::rulebook::{PartSource, Status};
use crate::content::{Id, Image};
use crate::sim::FighterRef;
use crate::ui::Wording;
use crate::ui::canvas::{Canvas, TextStyle};

/// The height of a badge with its timer, as a multiple of its width.
pub const ASPECT: f32 = 1.2;

pub struct Badge<'a> {
    pub(super) title: String,
    icon: Option<&'a Image>,
    pub(super) count: u32,
    /// The fraction of its duration that is left.
    pub(super) time_left: Option<f32>,
}

impl<'a> Badge<'a> {
    /// Those of `sources` that the fighter has or, with no sources, its statuses that have an icon.
    pub fn list(wording: &Wording<'a>, sources: &[PartSource], fighter: &FighterRef) -> Vec<Self> {
        let book = &wording.sim.content().rulebook;
        if sources.is_empty() {
            let statuses = fighter.statuses.distinct().map(|active| active.status);
            let has_icon = |id: &_| book.statuses.get(*id).is_some_and(|it| it.icon.is_some());
            let shown = statuses.filter(has_icon);
            return shown.filter_map(|id| Self::of_status(wording, id, fighter)).collect();
        }
        let badge = |source: &PartSource| match *source {
            PartSource::Status(id) => Self::of_status(wording, id, fighter),
            PartSource::Resource(id) => book.items.get(id.cast()).map(|item| Self {
                title: wording.plain(&item.title),
                icon: item.icon.as_deref(),
                count: fighter.inventory.count(id.cast()),
                time_left: None,
            }),
            PartSource::Amount(_) => None,
        };
        sources.iter().filter_map(badge).filter(|badge| badge.count > 0).collect()
    }

    fn of_status(wording: &Wording<'a>, id: Id<Status>, fighter: &FighterRef) -> Option<Self> {
        let status = wording.sim.content().rulebook.statuses.get(id)?;
        let now = wording.sim.rule_state().now;
        let age = now.wrapping_sub(fighter.statuses.all().iter().find(|it| it.status == id)?.since);
        let fraction = |left: u32| {
            // An action may give a duration to a status that has none of its own.
            let duration = status.duration.unwrap_or(left.saturating_add(age));
            left as f32 / duration.max(left).max(1) as f32
        };
        Some(Self {
            title: wording.plain(&status.title),
            icon: status.icon.as_deref(),
            count: fighter.statuses.stacks(id),
            time_left: fighter.statuses.time_left(id, now).map(fraction),
        })
    }

    pub fn draw(&self, canvas: &Canvas, tile: Rect, color: Color32) {
        let side = tile.width();
        canvas.tile(tile, self.icon, &self.title, color);
        if let Some(fraction) = self.time_left {
            let corner = tile.left_bottom() + vec2(0.0, side * 0.07);
            let track = Rect::from_min_size(corner, vec2(side, side * (ASPECT - 1.07)));
            canvas.rounded_rect(track, 1.0, canvas.colors.panel);
            canvas.rounded_rect(track.with_max_x(track.left() + side * fraction), 1.0, color);
        }
        if self.count > 1 {
            let style = TextStyle::heading(side * 0.55, canvas.colors.text).outlined();
            let (pos, count) = (tile.right_bottom() + vec2(0.0, 1.0), self.count.to_string());
            canvas.styled_text(pos, Align2::RIGHT_BOTTOM, &count, style.shrink_to_fit(side));
        }
    }
}
