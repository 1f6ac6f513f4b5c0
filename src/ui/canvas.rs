//! A surface 720 units tall whatever the window's size, and the HUD's few shapes and colours.

use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align2, Color32, FontId, LayerId, Painter, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2,
};
use glam::{Mat4, Vec3};

use crate::content::Image;
use crate::scene::Camera;

pub const PARCHMENT: Color32 = Color32::from_rgb(244, 234, 214);
pub const MUTED: Color32 = Color32::from_rgb(176, 176, 186);
pub const GOLD: Color32 = Color32::from_rgb(242, 190, 84);
pub const BLOOD: Color32 = Color32::from_rgb(206, 52, 44);
pub const VERDIGRIS: Color32 = Color32::from_rgb(96, 178, 140);
pub const AZURE: Color32 = Color32::from_rgb(84, 140, 236);
pub const INK: Color32 = Color32::from_rgba_premultiplied(7, 8, 13, 205);

/// Pixels. A larger picture is shrunk to it.
const ICON_SIDE: u32 = 160;
const HEIGHT: f32 = 720.0;
/// A narrow window shrinks everything, so that this much width always fits.
const LEAST_WIDTH: f32 = 1000.0;

pub struct Canvas {
    painter: Painter,
    scale: f32,
    pub size: Vec2,
    view_projection: Mat4,
}

impl Canvas {
    pub fn new(context: &egui::Context, camera: &Camera) -> Self {
        let points = context.content_rect().size().max(Vec2::splat(1.0));
        let scale = (points.y / HEIGHT).min(points.x / LEAST_WIDTH);
        let view_projection = camera.view_projection(points.x / points.y);
        Self {
            painter: context.layer_painter(LayerId::background()),
            scale,
            size: points / scale,
            view_projection,
        }
    }

    /// The same surface, over any window of the debugger.
    pub fn in_front(self) -> Self {
        let layer = LayerId::new(egui::Order::Foreground, egui::Id::unique("messages"));
        Self { painter: self.painter.with_layer_id(layer), ..self }
    }

    /// Where a point of the world shows, unless it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let clip = self.view_projection * point.extend(1.0);
        (clip.w > 0.05)
            .then(|| pos2(1.0 + clip.x / clip.w, 1.0 - clip.y / clip.w))
            .map(|at| (at.to_vec2() * self.size / 2.0).to_pos2())
    }

    /// The size on the canvas of so many metres, held across the view at a point of the world.
    pub fn size_of(&self, metres: f32, point: Vec3) -> f32 {
        let depth = (self.view_projection * point.extend(1.0)).w.max(0.05);
        metres * self.view_projection.row(1).truncate().length() / depth * self.size.y / 2.0
    }

    pub fn picture(&self, rect: Rect, image: &Image, tint: Color32) {
        let (context, id) = (self.painter.ctx(), egui::Id::unique(image.id));
        let texture =
            context.data(|data| data.get_temp::<egui::TextureHandle>(id)).unwrap_or_else(|| {
                let whole =
                    image::RgbaImage::from_raw(image.width, image.height, image.rgba.clone());
                let side = ICON_SIDE.min(image.width.max(image.height));
                let small = image::imageops::thumbnail(&whole.unwrap_or_default(), side, side);
                let pixels = egui::ColorImage::from_rgba_unmultiplied([side as usize; 2], &small);
                let texture = context.load_texture("icon", pixels, egui::TextureOptions::LINEAR);
                context.data_mut(|data| data.insert_temp(id, texture.clone()));
                texture
            });
        self.painter.image(
            texture.id(),
            rect * self.scale,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            tint,
        );
    }

    /// Returns the space that it took.
    pub fn text(&self, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) -> Rect {
        self.write(at, anchor, text, (FontId::proportional(size), 0.0), color)
    }

    /// Capitals, widely spaced.
    pub fn heading(&self, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) -> Rect {
        self.write(
            at,
            anchor,
            &text.to_uppercase(),
            (FontId::proportional(size), size * 0.16),
            color,
        )
    }

    pub fn code(&self, at: Pos2, text: &str, size: f32, color: Color32) -> Rect {
        self.write(at, Align2::LEFT_TOP, text, (FontId::monospace(size), 0.0), color)
    }

    fn write(
        &self,
        at: Pos2,
        anchor: Align2,
        text: &str,
        (font, spacing): (FontId, f32),
        color: Color32,
    ) -> Rect {
        let font_id = FontId { size: (font.size * self.scale).round().clamp(4.0, 400.0), ..font };
        let format = TextFormat {
            font_id,
            color: Color32::PLACEHOLDER,
            extra_letter_spacing: spacing * self.scale,
            ..TextFormat::default()
        };
        let mut job = LayoutJob::single_section(text.into(), format);
        job.wrap.max_width = (self.size.x - 80.0) * self.scale;
        let galley = self.painter.layout_job(job);
        let place = anchor.anchor_size(at * self.scale, galley.size());
        let shadow = Color32::from_black_alpha((f32::from(color.a()) * 0.8) as u8);
        self.painter.galley(place.min + Vec2::splat(self.scale.max(1.0)), galley.clone(), shadow);
        self.painter.galley(place.min, galley, color);
        place / self.scale
    }

    pub fn polygon(&self, corners: impl IntoIterator<Item = Pos2>, fill: Color32) {
        let corners = corners.into_iter().map(|corner| corner * self.scale).collect();
        self.painter.add(Shape::convex_polygon(corners, fill, Stroke::NONE));
    }

    pub fn line(&self, points: impl IntoIterator<Item = Pos2>, width: f32, color: Color32) {
        let points = points.into_iter().map(|point| point * self.scale).collect();
        self.painter.line(points, Stroke::new((width * self.scale).max(1.0), color));
    }

    pub fn panel(&self, rect: Rect, fill: Color32) {
        self.painter.rect_filled(rect * self.scale, 3.0 * self.scale, fill);
    }

    /// A panel under whatever `draw` draws, which returns the space that it took.
    pub fn panel_behind(&self, fill: Color32, draw: impl FnOnce() -> Rect) {
        let slot = self.painter.add(Shape::Noop);
        let rect = draw().expand2(vec2(16.0, 12.0)) * self.scale;
        self.painter.set(slot, Shape::rect_filled(rect, 3.0 * self.scale, fill));
    }

    /// A slanted bar, filled from the left by each share in turn.
    pub fn bar(&self, rect: Rect, fills: &[(f32, Color32)]) {
        let blade = |rect: Rect, share: f32| {
            let (slant, length) =
                (vec2(rect.height() * 0.6, 0.0), vec2(rect.width() * share.clamp(0.0, 1.0), 0.0));
            let (top, bottom) = (rect.left_top() + slant, rect.left_bottom());
            [top, top + length, bottom + length, bottom]
        };
        self.polygon(blade(rect.expand2(vec2(3.0, 2.0)).translate(vec2(-1.2, 0.0)), 1.0), INK);
        for &(share, color) in fills.iter().filter(|(share, _)| *share > 0.0) {
            self.polygon(blade(rect, share), color);
        }
    }

    pub fn diamond(&self, centre: Pos2, radius: f32, fill: Color32) {
        self.polygon(
            [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|way| centre + way * radius),
            fill,
        );
    }
}
