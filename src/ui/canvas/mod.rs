//! A surface whose units do not depend on the window's size, drawn on in the game's theme.

mod caps;
mod coverage;
mod sentence;
mod shapes;
mod text;
mod theme;

use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::{Color32, FontFamily, LayerId, Painter, Pos2, Rect, Vec2, pos2, vec2};
use glam::{Mat4, Vec3};

use crate::content::{Image, Interface};
use crate::scene::Camera;
pub use coverage::{Coverage, Typeface};
pub use sentence::Piece;
pub use text::Pen;
pub use theme::Palette;

/// The interface scales that every layout allows for.
pub const SCALES: RangeInclusive<f32> = 0.75..=1.5;
/// At a scale of 1 the canvas is this tall, unless that would leave it less wide than this.
const USUAL_SIZE: Vec2 = vec2(960.0, 720.0);
/// No scale makes the canvas smaller, so a layout that fits this fits every window.
const MIN_SIZE: Vec2 = vec2(720.0, 480.0);
/// Pixels. A larger picture is shrunk to it.
const ICON_SIDE: u32 = 256;

#[derive(Clone)]
pub struct Canvas {
    pub size: Vec2,
    pub colors: Palette,
    pub interface: Arc<Interface>,
    painter: Painter,
    /// egui's points for each unit.
    scale: f32,
    /// For headings, and for the body.
    families: [FontFamily; 2],
    view_projection: Mat4,
    /// The level way that is to the right in the picture.
    right: Vec3,
}

impl Canvas {
    /// `scale` is the player's choice, within [`SCALES`].
    pub fn new(
        context: &egui::Context,
        camera: &Camera,
        interface: Arc<Interface>,
        scale: f32,
    ) -> Self {
        let points = context.content_rect().size().max(Vec2::splat(1.0));
        let chosen = scale.max(*SCALES.start()).min(*SCALES.end());
        let scale = ((points / USUAL_SIZE).min_elem() * chosen).min((points / MIN_SIZE).min_elem());
        Self {
            size: points / scale,
            colors: Palette::new(&interface.colors),
            families: theme::install_fonts(context, &interface),
            interface,
            painter: context.layer_painter(LayerId::background()),
            scale,
            view_projection: camera.view_projection(points.x / points.y),
            right: (camera.rotation * Vec3::NEG_X).with_y(0.0).normalize_or(Vec3::NEG_X),
        }
    }

    pub fn rect(&self) -> Rect {
        Rect::from_min_size(Pos2::ZERO, self.size)
    }

    /// The same surface, on which everything is drawn with this share of its opacity.
    pub fn faded(&self, opacity: f32) -> Self {
        let mut faded = self.clone();
        faded.painter.multiply_opacity(opacity);
        faded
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

    pub fn is_in_view(&self, point: Vec3) -> bool {
        self.project(point).is_some_and(|at| self.rect().contains(at))
    }

    /// A way in the world as on a map, whose top is straight ahead of the camera.
    pub fn way_of(&self, offset: Vec3) -> Vec2 {
        let way = vec2(offset.dot(self.right), -offset.dot(Vec3::Y.cross(self.right)));
        if way.length_sq() > 1e-6 { way.normalized() } else { Vec2::UP }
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
}
