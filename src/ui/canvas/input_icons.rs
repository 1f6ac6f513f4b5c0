//! Input icons: key caps, mouse buttons, pad buttons and sticks.

use egui::{Align2, Pos2, Rect, Vec2, pos2, vec2};

use super::{Canvas, TextStyle};
use crate::content::input::Binding;

/// The width of the plus sign between a modifier and its control, as a fraction of the icon's
/// height.
const PLUS_WIDTH: f32 = 0.55;

/// Pad buttons are shown by position, which is the same on every brand of pad.
enum IconShape {
    Key(String),
    ArrowKey(Vec2),
    /// Holds the direction of the highlighted button or of the wheel. Zero is a wheel click.
    Mouse(Option<Vec2>),
    PadLabel(String),
    PadFace(Vec2),
    DPad(Vec2),
    /// Holds the stick's label, and its direction unless any direction will do.
    Stick(&'static str, Option<Vec2>),
}

impl Canvas {
    /// Draws the icon for a binding, and returns its bounds.
    pub fn input_icon(&self, pos: Pos2, anchor: Align2, binding: &Binding, height: f32) -> Rect {
        let bounds = anchor.anchor_size(pos, vec2(self.input_icon_width(binding, height), height));
        let mut left = bounds.left();
        for control in binding.modifier.iter().chain([&binding.control]) {
            if left > bounds.left() {
                let plus = pos2(left - height * PLUS_WIDTH / 2.0, bounds.center().y);
                for arm in [Vec2::X, Vec2::Y].map(|direction| direction * height * 0.15) {
                    self.line([plus - arm, plus + arm], height * 0.07, self.colors.text);
                }
            }
            let shape = self.shape(control);
            let size = vec2(self.shape_width(&shape, height), height);
            self.draw_shape(&shape, Rect::from_min_size(pos2(left, bounds.top()), size));
            left += size.x + height * PLUS_WIDTH;
        }
        bounds
    }

    pub fn input_icon_width(&self, binding: &Binding, height: f32) -> f32 {
        let width = |control: &String| self.shape_width(&self.shape(control), height);
        width(&binding.control)
            + binding
                .modifier
                .as_ref()
                .map_or(0.0, |modifier| width(modifier) + height * PLUS_WIDTH)
    }

    /// Returns `height`, reduced if necessary so that the icon is no wider than `width`.
    pub fn input_icon_height_to_fit(&self, binding: &Binding, height: f32, width: f32) -> f32 {
        height * (width / self.input_icon_width(binding, height)).min(1.0)
    }

    fn shape(&self, control: &str) -> IconShape {
        let labelled =
            if Binding::is_pad_control(control) { IconShape::PadLabel } else { IconShape::Key };
        let label = || self.key_labels.label(control, &self.interface);
        if self.interface.control_labels.contains_key(control) {
            return labelled(label());
        }
        let (device, suffix) = control.rsplit_once('_').unwrap_or((control, ""));
        let direction = match suffix {
            "up" | "north" => Some(Vec2::UP),
            "down" | "south" => Some(Vec2::DOWN),
            "left" | "west" => Some(Vec2::LEFT),
            "right" | "east" => Some(Vec2::RIGHT),
            _ => None,
        };
        match (device, suffix, direction) {
            ("arrow", _, Some(direction)) => IconShape::ArrowKey(direction),
            ("mouse" | "wheel", _, Some(_)) | ("mouse", "", _) => IconShape::Mouse(direction),
            ("mouse", "middle", _) => IconShape::Mouse(Some(Vec2::ZERO)),
            ("pad", "north" | "south" | "west" | "east", Some(direction)) => {
                IconShape::PadFace(direction)
            }
            ("pad", _, Some(direction)) => IconShape::DPad(direction),
            ("left_stick", ..) | ("left", "stick", _) => IconShape::Stick("L", direction),
            ("right_stick", ..) | ("right", "stick", _) => IconShape::Stick("R", direction),
            _ => labelled(label()),
        }
    }

    fn label_style(&self, height: f32) -> TextStyle {
        TextStyle::body(height * 0.62, self.colors.text).shrink_to_fit(height * 4.0)
    }

    fn shape_width(&self, shape: &IconShape, height: f32) -> f32 {
        match shape {
            IconShape::Key(label) | IconShape::PadLabel(label) => {
                (self.measure_text(label, self.label_style(height)).x + height * 0.45).max(height)
            }
            IconShape::Mouse(_) => height * 0.78,
            _ => height,
        }
    }

    fn draw_shape(&self, shape: &IconShape, rect: Rect) {
        let (colors, centre, height) = (self.colors, rect.center(), rect.height());
        let (border_color, inactive_color) =
            (colors.muted, colors.opaque_panel.lerp_to_gamma(colors.muted, 0.45));
        let face_color = colors.opaque_panel.lerp_to_gamma(colors.muted, 0.12);
        let border = height * 0.055;
        let is_key = matches!(shape, IconShape::Key(_) | IconShape::ArrowKey(_));
        let radius = if is_key { height * 0.2 } else { rect.size().min_elem() / 2.0 };
        // A key's lower edge is thicker, as if the key were seen from above.
        let lip = if is_key { border * 1.2 } else { 0.0 };
        let face = rect.shrink(border).with_max_y(rect.bottom() - border - lip);
        self.rounded_rect(rect, radius, border_color);
        self.rounded_rect(face, radius - border, face_color);
        let arrow = |middle: Pos2, direction: Vec2, size: f32| {
            let corners = [
                direction,
                direction.rot90() - direction * 0.6,
                -direction.rot90() - direction * 0.6,
            ];
            self.polygon(corners.map(|corner| middle + corner * size), colors.accent);
        };
        let directions = [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT];
        match *shape {
            IconShape::Key(ref label) | IconShape::PadLabel(ref label) => {
                self.styled_text(
                    face.center(),
                    Align2::CENTER_CENTER,
                    label,
                    self.label_style(height),
                );
            }
            IconShape::ArrowKey(direction) => arrow(face.center(), direction, height * 0.22),
            IconShape::Mouse(highlight) => {
                let active = highlight.unwrap_or_default();
                let (split, half_width) = (pos2(centre.x, centre.y + border), face.width() / 2.0);
                if active.x != 0.0 {
                    let arc_centre = pos2(centre.x, face.top() + half_width);
                    let arc = (0..=6).map(|step| Vec2::angled(step as f32 * 15f32.to_radians()));
                    let arc = arc.map(|direction| {
                        arc_centre + vec2(direction.x * active.x, -direction.y) * half_width
                    });
                    let base = [split, split + active * half_width];
                    self.polygon(base.into_iter().chain(arc), colors.accent);
                }
                self.line(
                    [split - Vec2::X * half_width, split + Vec2::X * half_width],
                    border,
                    border_color,
                );
                self.line([face.center_top(), split], border, border_color);
                if highlight.is_some() && active.x == 0.0 {
                    let wheel = centre - vec2(0.0, height * 0.19);
                    let wheel = Rect::from_center_size(wheel, vec2(0.2, 0.34) * height);
                    self.rounded_rect(wheel, height * 0.1, colors.accent);
                }
                if active.y != 0.0 {
                    arrow(centre + vec2(0.0, height * 0.24), active, height * 0.14);
                }
            }
            IconShape::PadFace(active) => {
                for direction in directions {
                    let (size, color) = if direction == active {
                        (0.15, colors.accent)
                    } else {
                        (0.1, inactive_color)
                    };
                    self.circle(centre + direction * height * 0.25, height * size, color);
                }
            }
            IconShape::DPad(active) => {
                for direction in directions {
                    let arm = [0.09, 0.37].map(|distance| centre + direction * height * distance);
                    self.line(
                        arm,
                        height * 0.2,
                        if direction == active { colors.accent } else { inactive_color },
                    );
                }
            }
            IconShape::Stick(side, direction) => {
                let style = TextStyle::body(height * 0.48, colors.text);
                let pos = centre - direction.unwrap_or_default() * height * 0.1;
                self.styled_text(pos, Align2::CENTER_CENTER, side, style);
                match direction {
                    Some(direction) => {
                        arrow(centre + direction * height * 0.26, direction, height * 0.15)
                    }
                    None => directions.into_iter().for_each(|direction| {
                        arrow(centre + direction * height * 0.33, direction, height * 0.09)
                    }),
                }
            }
        }
    }
}
