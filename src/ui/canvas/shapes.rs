//! Lines, panels, bars and ornaments.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

use super::Canvas;

impl Canvas {
    /// It must be convex.
    pub fn polygon(&self, corners: impl IntoIterator<Item = Pos2>, fill: Color32) {
        let mut corners: Vec<_> = corners.into_iter().map(|corner| corner * self.scale).collect();
        // egui smooths the edge outwards only if the corners run clockwise.
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        if sides.map(|(from, to)| from.x * to.y - to.x * from.y).sum::<f32>() < 0.0 {
            corners.reverse();
        }
        self.painter.add(Shape::convex_polygon(corners, fill, Stroke::NONE));
    }

    pub fn line(&self, points: impl IntoIterator<Item = Pos2>, width: f32, color: Color32) {
        let points = points.into_iter().map(|point| point * self.scale).collect();
        self.painter.line(points, Stroke::new((width * self.scale).max(1.0), color));
    }

    pub fn disc(&self, centre: Pos2, radius: f32, fill: Color32) {
        self.painter.circle_filled(centre * self.scale, radius * self.scale, fill);
    }

    pub fn diamond(&self, centre: Pos2, radius: f32, fill: Color32) {
        self.polygon(
            [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| centre + way * radius),
            fill,
        );
    }

    /// A small mark in the theme's shape.
    pub fn pip(&self, centre: Pos2, radius: f32, fill: Color32) {
        match self.interface.style.ornaments {
            true => self.diamond(centre, radius, fill),
            false => self.disc(centre, radius * 0.8, fill),
        }
    }

    pub fn rounded(&self, rect: Rect, radius: f32, fill: Color32) {
        self.painter.rect_filled(rect * self.scale, radius * self.scale, fill);
    }

    pub fn panel(&self, rect: Rect, fill: Color32) {
        self.rounded(rect, 3.0, fill);
    }

    /// A panel under whatever `draw` draws, which returns the space that it took.
    pub fn panel_behind(&self, fill: Color32, draw: impl FnOnce() -> Rect) {
        let slot = self.painter.add(Shape::Noop);
        let rect = draw().expand2(vec2(16.0, 12.0)) * self.scale;
        self.painter.set(slot, Shape::rect_filled(rect, 3.0 * self.scale, fill));
    }

    /// A strip through pairs of points, whose colours blend into their neighbours'.
    pub fn blend(&self, rungs: impl IntoIterator<Item = [(Pos2, Color32); 2]>) {
        let mut mesh = Mesh::default();
        for (point, color) in rungs.into_iter().flatten() {
            mesh.colored_vertex(point * self.scale, color);
        }
        for last in 2..mesh.vertices.len() as u32 {
            mesh.add_triangle(last - 2, last - 1, last);
        }
        self.painter.add(mesh);
    }

    /// A panel that fades away over so much of its left end, and of its right.
    pub fn band(&self, rect: Rect, [left, right]: [f32; 2], fill: Color32) {
        let stops = [
            (rect.left(), Color32::TRANSPARENT),
            (rect.left() + left, fill),
            (rect.right() - right, fill),
            (rect.right(), Color32::TRANSPARENT),
        ];
        self.blend(
            stops.map(|(x, color)| [rect.top(), rect.bottom()].map(|y| (pos2(x, y), color))),
        );
    }

    /// A soft shadow that fills an ellipse, to set what is drawn on it off from the fight.
    pub fn shade(&self, ellipse: Rect) {
        const RINGS: [(f32, f32); 5] =
            [(0.0, 0.8), (0.35, 0.7), (0.6, 0.4), (0.8, 0.12), (1.0, 0.0)];
        for pair in RINGS.array_windows::<2>() {
            self.blend((0..=24).map(|step| {
                let way = Vec2::angled(TAU * step as f32 / 24.0) * ellipse.size() / 2.0;
                pair.map(|(reach, opacity)| {
                    (ellipse.center() + way * reach, self.colors.panel.gamma_multiply(opacity))
                })
            }));
        }
    }

    /// A thin line that fades at both ends, with the theme's ornament in its middle.
    pub fn rule(&self, centre: Pos2, width: f32, color: Color32) {
        let thickness = (1.2 * self.scale).round().max(1.0) / self.scale;
        self.band(Rect::from_center_size(centre, vec2(width, thickness)), [width * 0.35; 2], color);
        if self.interface.style.ornaments {
            self.diamond(centre, 4.5, color);
        }
    }

    /// The theme's frame for a bar that is then drawn over it.
    pub fn frame(&self, bar: Rect, color: Color32) {
        if self.interface.style.ornaments {
            let metal = self.colors.solid.lerp_to_gamma(color, 0.8);
            self.polygon(self.slanted(bar.expand2(vec2(5.0, 4.0)), 1.0), self.colors.panel);
            self.polygon(self.slanted(bar.expand2(vec2(3.8, 3.0)), 1.0), metal);
            self.polygon(self.slanted(bar.expand2(vec2(2.4, 2.0)), 1.0), self.colors.solid);
        }
    }

    /// The corners of a share of a bar.
    fn slanted(&self, rect: Rect, share: f32) -> [Pos2; 4] {
        let lean = vec2(rect.height() * self.interface.style.slant.0 / 2.0, 0.0);
        let length = vec2(rect.width() * share.clamp(0.0, 1.0), 0.0);
        let (top, bottom) = (rect.left_top() + lean, rect.left_bottom() - lean);
        [top, top + length, bottom + length, bottom]
    }

    /// A bar in a dark trough, filled from the left by each share in turn.
    pub fn bar(&self, rect: Rect, fills: &[(f32, Color32)]) {
        let edge = (rect.height() * 0.25).clamp(1.0, 2.0);
        self.polygon(self.slanted(rect.expand2(vec2(edge * 1.2, edge)), 1.0), self.colors.panel);
        for &(share, color) in fills.iter().filter(|(share, _)| *share > 0.0) {
            let [a, b, c, d] = self.slanted(rect, share);
            self.polygon([a, b, c, d], color);
            let (light, shade) = (Color32::from_white_alpha(36), Color32::from_black_alpha(70));
            self.blend([[(a, light), (b, light)], [(d, shade), (c, shade)]]);
        }
    }
}
