//! A 2D drawing surface in the game's theme. Its units do not depend on the window's size.

mod glyph_coverage;
mod holdings;
mod input_icons;
mod line_breaks;
mod rich_text;
mod shapes;
mod text;
mod text_block;
mod theme;

use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::{Color32, LayerId, Painter, Pos2, Rect, Vec2, pos2, vec2};
use glam::{Mat4, Vec3};

use super::KeyLabels;
use crate::content::{Image, Interface};
use crate::scene::{Camera, Viewport};
pub use glyph_coverage::GlyphCoverage;
pub use rich_text::TextSpan;
pub use text::TextStyle;
use theme::FontFamilies;
pub use theme::{Palette, screen_color};

/// The range of interface scales that every layout supports.
pub const SCALE_RANGE: RangeInclusive<f32> = 0.75..=1.5;
/// At a scale of 1 the canvas has this height, unless it would then be narrower than this width.
const REFERENCE_SIZE: Vec2 = vec2(960.0, 720.0);
/// The canvas is never smaller than this, so a layout that fits it fits every window.
const MIN_SIZE: Vec2 = vec2(720.0, 480.0);
/// A part of the window has its interface enlarged by this, as far as it fits, to keep text legible.
const SPLIT_SCALE: f32 = 1.35;

#[derive(Clone)]
pub struct Canvas {
    pub size: Vec2,
    pub colors: Palette,
    /// In the player's language.
    pub interface: Arc<Interface>,
    pub key_labels: KeyLabels,
    painter: Painter,
    /// The number of egui points per canvas unit.
    scale: f32,
    /// Its top left corner in the window, and the window's size, in egui points.
    origin: Vec2,
    window_size: Vec2,
    user_scale: f32,
    families: FontFamilies,
    view_projection: Mat4,
    /// The camera's right vector, projected onto the ground plane.
    camera_right: Vec3,
}

impl Canvas {
    /// `scale` is the player's interface scale setting. It is clamped to [`SCALE_RANGE`].
    pub fn new(
        context: &egui::Context,
        camera: &Camera,
        interface: Arc<Interface>,
        scale: f32,
    ) -> Self {
        let window_size = context.content_rect().size().max(Vec2::splat(1.0));
        let user_scale = scale.max(*SCALE_RANGE.start()).min(*SCALE_RANGE.end());
        let mut canvas = Self {
            size: window_size,
            colors: Palette::new(&interface.colors),
            families: theme::install_fonts(context, &interface),
            interface,
            key_labels: KeyLabels::default(),
            painter: context.layer_painter(LayerId::background()),
            scale: 1.0,
            origin: Vec2::ZERO,
            window_size,
            user_scale,
            view_projection: Mat4::IDENTITY,
            camera_right: Vec3::NEG_X,
        };
        canvas.fit(window_size, user_scale);
        canvas.looking_through(camera)
    }

    /// A canvas for a part of the window. Nothing that is drawn on it leaves that part.
    pub fn in_viewport(&self, viewport: Viewport) -> Self {
        let mut part = self.clone();
        if viewport != Viewport::default() {
            let [corner, size] = [viewport.corner, viewport.size]
                .map(|fraction| vec2(fraction.x, fraction.y) * self.window_size);
            part.origin = corner;
            part.painter = self.painter.with_clip_rect(Rect::from_min_size(corner.to_pos2(), size));
            part.fit(size, self.user_scale * SPLIT_SCALE);
        }
        part
    }

    /// A canvas for an area of this one, on which everything is `zoom` times the size. It is for
    /// panels, and cannot project.
    pub fn zoomed(&self, area: Rect, zoom: f32) -> Self {
        let (origin, size) = (self.to_points(area.min).to_vec2(), area.size() / zoom);
        Self { origin, size, scale: self.scale * zoom, ..self.clone() }
    }

    pub fn looking_through(self, camera: &Camera) -> Self {
        Self {
            view_projection: camera.view_projection(self.aspect()),
            camera_right: (camera.rotation * Vec3::NEG_X).with_y(0.0).normalize_or(Vec3::NEG_X),
            ..self
        }
    }

    /// Its width divided by its height.
    pub fn aspect(&self) -> f32 {
        self.size.x / self.size.y
    }

    /// A position on the canvas, in fractions of the window's size.
    pub fn to_window(&self, pos: Pos2) -> Pos2 {
        (self.to_points(pos).to_vec2() / self.window_size).to_pos2()
    }

    fn fit(&mut self, points: Vec2, user_scale: f32) {
        self.scale =
            ((points / REFERENCE_SIZE).min_elem() * user_scale).min((points / MIN_SIZE).min_elem());
        self.size = points / self.scale;
    }

    fn to_points(&self, pos: Pos2) -> Pos2 {
        pos * self.scale + self.origin
    }

    fn rect_to_points(&self, rect: Rect) -> Rect {
        (rect * self.scale).translate(self.origin)
    }

    /// Translates a text from the game's files. Every such text passes through here once, just
    /// before it is drawn or measured. `interface.words` need not, because they are translated.
    pub fn tr<'a>(&'a self, source: &'a str) -> &'a str {
        self.interface.tr(source)
    }

    pub fn rect(&self) -> Rect {
        Rect::from_min_size(Pos2::ZERO, self.size)
    }

    /// A copy of the canvas that multiplies the opacity of everything drawn on it.
    pub fn faded(&self, opacity: f32) -> Self {
        let mut faded = self.clone();
        faded.painter.multiply_opacity(opacity);
        faded
    }

    /// The same canvas, on a layer above the debugger's windows.
    pub fn in_front(self) -> Self {
        let layer = LayerId::new(egui::Order::Foreground, egui::Id::unique("messages"));
        Self { painter: self.painter.with_layer_id(layer), ..self }
    }

    /// Projects a world point onto the canvas. Returns `None` if it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let clip = self.view_projection * point.extend(1.0);
        (clip.w > 0.05)
            .then(|| pos2(1.0 + clip.x / clip.w, 1.0 - clip.y / clip.w))
            .map(|pos| (pos.to_vec2() * self.size / 2.0).to_pos2())
    }

    pub fn is_in_view(&self, point: Vec3) -> bool {
        self.project(point).is_some_and(|pos| self.rect().contains(pos))
    }

    /// Turns a world offset into a top-down direction, in which up is straight ahead of the camera.
    pub fn top_down_direction(&self, offset: Vec3) -> Vec2 {
        let direction =
            vec2(offset.dot(self.camera_right), -offset.dot(Vec3::Y.cross(self.camera_right)));
        if direction.length_sq() > 1e-6 { direction.normalized() } else { Vec2::UP }
    }

    /// The size on the canvas of a length that faces the camera at a world point.
    pub fn projected_size(&self, metres: f32, point: Vec3) -> f32 {
        let depth = (self.view_projection * point.extend(1.0)).w.max(0.05);
        metres * self.view_projection.row(1).truncate().length() / depth * self.size.y / 2.0
    }

    /// A player's number on a disc of its colour.
    pub fn player_badge(&self, centre: Pos2, radius: f32, slot: usize) {
        self.circle(centre, radius + 1.5, self.colors.panel);
        self.circle(centre, radius, self.colors.player(slot));
        let style = TextStyle::body(radius * 1.6, Color32::BLACK);
        self.styled_text(centre, egui::Align2::CENTER_CENTER, &(slot + 1).to_string(), style);
    }

    pub fn image(&self, rect: Rect, image: &Image, tint: Color32) {
        let Some(icon) = image.icon() else { return };
        let (context, id) = (self.painter.ctx(), egui::Id::unique(image.id));
        let texture =
            context.data(|data| data.get_temp::<egui::TextureHandle>(id)).unwrap_or_else(|| {
                let size = [icon.width() as usize, icon.height() as usize];
                let pixels = egui::ColorImage::from_rgba_unmultiplied(size, icon);
                let texture = context.load_texture("icon", pixels, egui::TextureOptions::LINEAR);
                context.data_mut(|data| data.insert_temp(id, texture.clone()));
                texture
            });
        self.painter.image(
            texture.id(),
            self.rect_to_points(rect),
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            tint,
        );
    }
}
