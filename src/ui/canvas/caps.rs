//! Key caps, and the pictures of mouse and pad buttons.

use egui::{Align2, Pos2, Rect, Vec2, pos2, vec2};

use super::{Canvas, Pen};
use crate::content::input::Binding;

/// The room for the plus between a modifier and its control, as a share of their height.
const PLUS: f32 = 0.55;

/// Pad buttons are shown by their place, which is the same on every make of pad.
enum Glyph {
    Key(String),
    ArrowKey(Vec2),
    /// With its lit button or the way its wheel turns, which is zero for the wheel's click.
    Mouse(Option<Vec2>),
    PadLabel(String),
    PadFace(Vec2),
    PadCross(Vec2),
    /// With the way that it is pushed, unless any will do.
    Stick(&'static str, Option<Vec2>),
}

impl Canvas {
    /// Returns the space that it took, which is `height` tall.
    pub fn cap(&self, at: Pos2, anchor: Align2, binding: &Binding, height: f32) -> Rect {
        let place = anchor.anchor_size(at, vec2(self.cap_width(binding, height), height));
        let mut left = place.left();
        for control in binding.modifier.iter().chain([&binding.control]) {
            if left > place.left() {
                let plus = pos2(left - height * PLUS / 2.0, place.center().y);
                for arm in [Vec2::X, Vec2::Y].map(|way| way * height * 0.15) {
                    self.line([plus - arm, plus + arm], height * 0.07, self.colors.text);
                }
            }
            let glyph = self.glyph(control);
            let size = vec2(self.glyph_width(&glyph, height), height);
            self.draw_glyph(&glyph, Rect::from_min_size(pos2(left, place.top()), size));
            left += size.x + height * PLUS;
        }
        place
    }

    pub fn cap_width(&self, binding: &Binding, height: f32) -> f32 {
        let width = |control: &String| self.glyph_width(&self.glyph(control), height);
        width(&binding.control)
            + binding.modifier.as_ref().map_or(0.0, |m| width(m) + height * PLUS)
    }

    /// `height`, or as much less as keeps the cap within `width`.
    pub fn cap_height_within(&self, binding: &Binding, height: f32, width: f32) -> f32 {
        height * (width / self.cap_width(binding, height)).min(1.0)
    }

    fn glyph(&self, control: &str) -> Glyph {
        let labelled = if Binding::is_pad_control(control) { Glyph::PadLabel } else { Glyph::Key };
        if let Some(label) = self.interface.control_labels.get(control) {
            return labelled(label.clone());
        }
        let (device, part) = control.rsplit_once('_').unwrap_or((control, ""));
        let way = match part {
            "up" | "north" => Some(Vec2::UP),
            "down" | "south" => Some(Vec2::DOWN),
            "left" | "west" => Some(Vec2::LEFT),
            "right" | "east" => Some(Vec2::RIGHT),
            _ => None,
        };
        match (device, part, way) {
            ("arrow", _, Some(way)) => Glyph::ArrowKey(way),
            ("mouse" | "wheel", _, Some(_)) | ("mouse", "", _) => Glyph::Mouse(way),
            ("mouse", "middle", _) => Glyph::Mouse(Some(Vec2::ZERO)),
            ("pad", "north" | "south" | "west" | "east", Some(way)) => Glyph::PadFace(way),
            ("pad", _, Some(way)) => Glyph::PadCross(way),
            ("left_stick", ..) | ("left", "stick", _) => Glyph::Stick("L", way),
            ("right_stick", ..) | ("right", "stick", _) => Glyph::Stick("R", way),
            _ => labelled(usual_label(control)),
        }
    }

    fn label_pen(&self, height: f32) -> Pen {
        Pen::body(height * 0.62, self.colors.text).within(height * 4.0)
    }

    fn glyph_width(&self, glyph: &Glyph, height: f32) -> f32 {
        match glyph {
            Glyph::Key(label) | Glyph::PadLabel(label) => {
                (self.measure(label, self.label_pen(height)).x + height * 0.45).max(height)
            }
            Glyph::Mouse(_) => height * 0.78,
            _ => height,
        }
    }

    fn draw_glyph(&self, glyph: &Glyph, rect: Rect) {
        let (colors, centre, height) = (self.colors, rect.center(), rect.height());
        let (rim, dim) = (colors.muted, colors.solid.lerp_to_gamma(colors.muted, 0.45));
        let face = colors.solid.lerp_to_gamma(colors.muted, 0.12);
        let edge = height * 0.055;
        let is_key = matches!(glyph, Glyph::Key(_) | Glyph::ArrowKey(_));
        let radius = if is_key { height * 0.2 } else { rect.size().min_elem() / 2.0 };
        // A key's lower edge is thicker, as if seen from above.
        let lip = if is_key { edge * 1.2 } else { 0.0 };
        let top = rect.shrink(edge).with_max_y(rect.bottom() - edge - lip);
        self.rounded(rect, radius, rim);
        self.rounded(top, radius - edge, face);
        let arrow = |middle: Pos2, way: Vec2, size: f32| {
            let corners = [way, way.rot90() - way * 0.6, -way.rot90() - way * 0.6];
            self.polygon(corners.map(|corner| middle + corner * size), colors.accent);
        };
        let ways = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT];
        match *glyph {
            Glyph::Key(ref label) | Glyph::PadLabel(ref label) => {
                self.write(top.center(), Align2::CENTER_CENTER, label, self.label_pen(height));
            }
            Glyph::ArrowKey(way) => arrow(top.center(), way, height * 0.22),
            Glyph::Mouse(part) => {
                let lit = part.unwrap_or_default();
                let (waist, reach) = (pos2(centre.x, centre.y + edge), top.width() / 2.0);
                if lit.x != 0.0 {
                    let hub = pos2(centre.x, top.top() + reach);
                    let bend = (0..=6).map(|step| Vec2::angled(step as f32 * 15f32.to_radians()));
                    let bend = bend.map(|way| hub + vec2(way.x * lit.x, -way.y) * reach);
                    let base = [waist, waist + lit * reach];
                    self.polygon(base.into_iter().chain(bend), colors.accent);
                }
                self.line([waist - Vec2::X * reach, waist + Vec2::X * reach], edge, rim);
                self.line([top.center_top(), waist], edge, rim);
                if part.is_some() && lit.x == 0.0 {
                    let wheel = centre - vec2(0.0, height * 0.19);
                    let wheel = Rect::from_center_size(wheel, vec2(0.2, 0.34) * height);
                    self.rounded(wheel, height * 0.1, colors.accent);
                }
                if lit.y != 0.0 {
                    arrow(centre + vec2(0.0, height * 0.24), lit, height * 0.14);
                }
            }
            Glyph::PadFace(lit) => {
                for way in ways {
                    let (size, color) = if way == lit { (0.15, colors.accent) } else { (0.1, dim) };
                    self.disc(centre + way * height * 0.25, height * size, color);
                }
            }
            Glyph::PadCross(lit) => {
                for way in ways {
                    let arm = [0.09, 0.37].map(|reach| centre + way * height * reach);
                    self.line(arm, height * 0.2, if way == lit { colors.accent } else { dim });
                }
            }
            Glyph::Stick(side, way) => {
                let pen = Pen::body(height * 0.48, colors.text);
                let at = centre - way.unwrap_or_default() * height * 0.1;
                self.write(at, Align2::CENTER_CENTER, side, pen);
                match way {
                    Some(way) => arrow(centre + way * height * 0.26, way, height * 0.15),
                    None => ways
                        .into_iter()
                        .for_each(|way| arrow(centre + way * height * 0.33, way, height * 0.09)),
                }
            }
        }
    }
}

/// What most keyboards and pads have written on a control.
fn usual_label(control: &str) -> String {
    let short = match control {
        "shift_left" => "Shift",
        "shift_right" => "R Shift",
        "control_left" => "Ctrl",
        "control_right" => "R Ctrl",
        "alt_left" => "Alt",
        "alt_right" => "R Alt",
        "escape" => "Esc",
        "backquote" => "`",
        "minus" => "-",
        "equal" => "=",
        "bracket_left" => "[",
        "bracket_right" => "]",
        "backslash" => "\\",
        "semicolon" => ";",
        "quote" => "'",
        "comma" => ",",
        "period" => ".",
        "slash" => "/",
        "numpad_add" => "Num +",
        "numpad_subtract" => "Num -",
        "numpad_multiply" => "Num *",
        "numpad_divide" => "Num /",
        "numpad_decimal" => "Num .",
        _ => {
            let binding = Binding { control: control.into(), modifier: None };
            return binding.to_string().replace("Numpad ", "Num ").replace("Numpad", "Num ");
        }
    };
    short.into()
}
