//! Drawing the things that a fighter can have: framed icons, and prices.

use egui::{Align2, Color32, Pos2, Rect, Vec2, pos2, vec2};

use super::{Canvas, TextStyle};
use crate::content::Image;
use crate::ui::Price;

// These are multiples of the font size.
const ICON_SIZE: f32 = 1.3;
const ICON_GAP: f32 = 0.25;
const PRICE_GAP: f32 = 0.7;

impl Canvas {
    /// A framed icon. With no image, it shows the first letters of `title`.
    pub fn tile(&self, rect: Rect, icon: Option<&Image>, title: &str, border: Color32) {
        let (side, colors) = (rect.height(), self.colors);
        let (radius, inside) = ((side * 0.12).min(6.0), rect.shrink((side * 0.04).clamp(0.8, 1.5)));
        self.rounded_rect(rect, radius, colors.opaque_panel.lerp_to_gamma(border, 0.7));
        self.rounded_rect(inside, radius * 0.8, colors.opaque_panel);
        match icon {
            Some(icon) => self.image(inside.shrink(side * 0.04), icon, Color32::WHITE),
            None => {
                let initials: String = title.chars().take(2).collect();
                let style = TextStyle::body(side * 0.5, colors.muted).shrink_to_fit(side * 0.85);
                self.styled_text(rect.center(), Align2::CENTER_CENTER, &initials, style);
            }
        }
    }

    /// Draws prices on one line that is no wider than `width`, and returns its bounds.
    pub fn prices(
        &self,
        pos: Pos2,
        anchor: Align2,
        prices: &[Price],
        size: f32,
        width: f32,
    ) -> Rect {
        let ratio = (width / self.prices_width(prices, size).max(1.0)).min(1.0);
        let (full_size, size) = (size, size * ratio.max(0.6));
        let widths: Vec<f32> = prices.iter().map(|price| self.price_width(price, size)).collect();
        let total = self.prices_width(prices, size);
        let squeeze = (width / total.max(1.0)).min(1.0);
        let bounds = anchor.anchor_size(pos, vec2(total * squeeze, full_size * ICON_SIZE));
        let mut pos = bounds.left_center();
        for (price, width) in prices.iter().zip(widths) {
            let (mut left, right) = (pos.x, pos.x + width * squeeze);
            if let Some(icon) = &price.icon {
                let side = Vec2::splat(size * ICON_SIZE * squeeze);
                self.image(Align2::LEFT_CENTER.anchor_size(pos, side), icon, Color32::WHITE);
                left += size * (ICON_SIZE + ICON_GAP) * squeeze;
            }
            let color = if price.is_short { self.colors.danger } else { self.colors.accent };
            let style = TextStyle::body(size, color).shrink_to_fit(right - left + 1.0);
            self.styled_text(pos2(left, pos.y), Align2::LEFT_CENTER, &words(price), style);
            pos.x = right + size * PRICE_GAP * squeeze;
        }
        bounds
    }

    pub fn prices_width(&self, prices: &[Price], size: f32) -> f32 {
        let widths = prices.iter().map(|price| self.price_width(price, size) + size * PRICE_GAP);
        (widths.sum::<f32>() - size * PRICE_GAP).max(0.0)
    }

    fn price_width(&self, price: &Price, size: f32) -> f32 {
        let icon = price.icon.as_ref().map_or(0.0, |_| size * (ICON_SIZE + ICON_GAP));
        icon + self.measure_text(&words(price), TextStyle::body(size, Color32::WHITE)).x
    }
}

fn words(price: &Price) -> String {
    match price.icon {
        Some(_) => price.amount.clone(),
        None => format!("{} {}", price.amount, price.title),
    }
}
