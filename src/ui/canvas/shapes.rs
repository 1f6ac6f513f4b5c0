//! Lines, panels, bars and ornaments.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};

use super::Canvas;

impl Canvas {
    /// The polygon must be convex.
    pub fn polygon(&self, corners: impl IntoIterator<Item = Pos2>, fill: Color32) {
        let mut corners: Vec<_> =
            corners.into_iter().map(|corner| self.to_points(corner)).collect();
        // egui's anti-aliasing feathers the edge outwards only if the corners run clockwise.
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        if edges.map(|(from, to)| from.x * to.y - to.x * from.y).sum::<f32>() < 0.0 {
            corners.reverse();
        }
        self.painter.add(Shape::convex_polygon(corners, fill, Stroke::NONE));
    }

    pub fn line(&self, points: impl IntoIterator<Item = Pos2>, width: f32, color: Color32) {
        let points = points.into_iter().map(|point| self.to_points(point)).collect();
        self.painter.line(points, Stroke::new((width * self.scale).max(1.0), color));
    }

    pub fn circle(&self, centre: Pos2, radius: f32, fill: Color32) {
        self.painter.circle_filled(self.to_points(centre), radius * self.scale, fill);
    }

    pub fn diamond(&self, centre: Pos2, radius: f32, fill: Color32) {
        self.polygon(
            [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT]
                .map(|direction| centre + direction * radius),
            fill,
        );
    }

    /// A small marker: a diamond if the theme has ornaments, and otherwise a circle.
    pub fn pip(&self, centre: Pos2, radius: f32, fill: Color32) {
        match self.interface.style.ornaments {
            true => self.diamond(centre, radius, fill),
            false => self.circle(centre, radius * 0.8, fill),
        }
    }

    /// The lowest `fraction` of a [`Self::pip`]'s height.
    pub fn pip_filled_to(&self, centre: Pos2, radius: f32, fraction: f32, fill: Color32) {
        let is_diamond = self.interface.style.ornaments;
        let (radius, steps) = if is_diamond { (radius, 2) } else { (radius * 0.8, 12) };
        // From -1 at the bottom to 1 at the top.
        let top = 2.0 * fraction.clamp(0.02, 0.99) - 1.0;
        let heights = (1..steps).map(|step| -(TAU / 2.0 * step as f32 / steps as f32).cos());
        let heights: Vec<f32> =
            heights.filter(|&height| height < top - 0.01).chain([top]).collect();
        let corner = |side: f32, height: f32| {
            let width =
                if is_diamond { 1.0 - height.abs() } else { (1.0 - height * height).sqrt() };
            centre + vec2(side * width, -height) * radius
        };
        let left = heights.iter().map(|&height| corner(-1.0, height));
        let right = heights.iter().rev().map(|&height| corner(1.0, height));
        self.polygon(left.chain(right).chain([corner(0.0, -1.0)]), fill);
    }

    pub fn rounded_rect(&self, rect: Rect, radius: f32, fill: Color32) {
        self.painter.rect_filled(self.rect_to_points(rect), radius * self.scale, fill);
    }

    pub fn panel(&self, rect: Rect, fill: Color32) {
        self.rounded_rect(rect, 3.0, fill);
    }

    /// Draws a panel behind whatever `draw` draws. `draw` returns its bounds.
    pub fn panel_behind(&self, fill: Color32, draw: impl FnOnce() -> Rect) {
        let placeholder = self.painter.add(Shape::Noop);
        let rect = self.rect_to_points(draw().expand2(vec2(16.0, 12.0)));
        self.painter.set(placeholder, Shape::rect_filled(rect, 3.0 * self.scale, fill));
    }

    /// A triangle strip through pairs of vertices, with their colours interpolated.
    pub fn gradient_strip(&self, vertex_pairs: impl IntoIterator<Item = [(Pos2, Color32); 2]>) {
        let mut mesh = Mesh::default();
        for (point, color) in vertex_pairs.into_iter().flatten() {
            mesh.colored_vertex(self.to_points(point), color);
        }
        for last in 2..mesh.vertices.len() as u32 {
            mesh.add_triangle(last - 2, last - 1, last);
        }
        self.painter.add(mesh);
    }

    /// A panel that fades to transparent over the given widths at its left and right ends.
    pub fn fading_panel(&self, rect: Rect, [left, right]: [f32; 2], fill: Color32) {
        let stops = [
            (rect.left(), Color32::TRANSPARENT),
            (rect.left() + left, fill),
            (rect.right() - right, fill),
            (rect.right(), Color32::TRANSPARENT),
        ];
        self.gradient_strip(
            stops.map(|(x, color)| [rect.top(), rect.bottom()].map(|y| (pos2(x, y), color))),
        );
    }

    /// A soft elliptical shadow, which makes whatever is drawn on it stand out from the scene.
    pub fn soft_shadow(&self, ellipse: Rect) {
        const RINGS: [(f32, f32); 5] =
            [(0.0, 0.8), (0.35, 0.7), (0.6, 0.4), (0.8, 0.12), (1.0, 0.0)];
        for pair in RINGS.array_windows::<2>() {
            self.gradient_strip((0..=24).map(|step| {
                let direction = Vec2::angled(TAU * step as f32 / 24.0) * ellipse.size() / 2.0;
                pair.map(|(radius, opacity)| {
                    (
                        ellipse.center() + direction * radius,
                        self.colors.panel.gamma_multiply(opacity),
                    )
                })
            }));
        }
    }

    /// A thin line that fades at both ends, with the theme's ornament in its middle.
    pub fn divider(&self, centre: Pos2, width: f32, color: Color32) {
        let thickness = (1.2 * self.scale).round().max(1.0) / self.scale;
        self.fading_panel(
            Rect::from_center_size(centre, vec2(width, thickness)),
            [width * 0.35; 2],
            color,
        );
        if self.interface.style.ornaments {
            self.diamond(centre, 4.5, color);
        }
    }

    /// The theme's frame for a bar. Draw the bar over it afterwards.
    pub fn bar_frame(&self, bar: Rect, color: Color32) {
        if self.interface.style.ornaments {
            let trim = self.colors.opaque_panel.lerp_to_gamma(color, 0.8);
            self.polygon(self.slanted_corners(bar.expand2(vec2(5.0, 4.0)), 1.0), self.colors.panel);
            self.polygon(self.slanted_corners(bar.expand2(vec2(3.8, 3.0)), 1.0), trim);
            self.polygon(
                self.slanted_corners(bar.expand2(vec2(2.4, 2.0)), 1.0),
                self.colors.opaque_panel,
            );
        }
    }

    /// The corners of the left `fraction` of a bar, with the theme's slant.
    fn slanted_corners(&self, rect: Rect, fraction: f32) -> [Pos2; 4] {
        let skew = vec2(rect.height() * self.interface.style.slant.0 / 2.0, 0.0);
        let length = vec2(rect.width() * fraction.clamp(0.0, 1.0), 0.0);
        let (top, bottom) = (rect.left_top() + skew, rect.left_bottom() - skew);
        [top, top + length, bottom + length, bottom]
    }

    /// A progress bar on a dark background. The fills are drawn in order, each from the left.
    pub fn bar(&self, rect: Rect, fills: &[(f32, Color32)]) {
        let border = (rect.height() * 0.25).clamp(1.0, 2.0);
        self.polygon(
            self.slanted_corners(rect.expand2(vec2(border * 1.2, border)), 1.0),
            self.colors.panel,
        );
        for &(fraction, color) in fills.iter().filter(|(fraction, _)| *fraction > 0.0) {
            let [a, b, c, d] = self.slanted_corners(rect, fraction);
            self.polygon([a, b, c, d], color);
            let (light, shadow) = (Color32::from_white_alpha(36), Color32::from_black_alpha(70));
            self.gradient_strip([[(a, light), (b, light)], [(d, shadow), (c, shadow)]]);
        }
    }
}
