//! Tests that draw the HUD and read the result back from egui's shapes.

mod fight;
mod fit;
mod parts;
mod players;
mod theme;

use std::sync::Arc;

use egui::{Pos2, Rect, Shape, Vec2, vec2};

use crate::content::Interface;
use crate::scene::Camera;
use crate::ui::{Canvas, KeyLabels};

/// A stand-in for a window. It keeps its fonts from one frame to the next.
struct TestWindow {
    context: egui::Context,
    size_in_pixels: Vec2,
    scale: f32,
    camera: Camera,
    interface: Arc<Interface>,
    key_labels: KeyLabels,
}

struct Painted {
    /// In canvas units.
    bounds: Rect,
    texts: Vec<String>,
}

impl TestWindow {
    fn new(interface: &Arc<Interface>) -> Self {
        let (context, camera) = Default::default();
        Self {
            context,
            camera,
            size_in_pixels: vec2(1280.0, 720.0),
            scale: 1.0,
            interface: interface.clone(),
            key_labels: KeyLabels::default(),
        }
    }

    fn run_frame<T>(&self, mut draw: impl FnMut(&Canvas) -> T) -> (T, Vec<Shape>) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.size_in_pixels));
        let (input, mut result) = (egui::RawInput { screen_rect, ..Default::default() }, None);
        let mut output = self.context.run_pass(input, |context| {
            let mut canvas = Canvas::new(context, &self.camera, self.interface.clone(), self.scale);
            canvas.key_labels = self.key_labels.clone();
            result = Some(draw(&canvas));
        });
        output.textures_delta.clear();
        (result.unwrap(), output.shapes.into_iter().map(|clipped| clipped.shape).collect())
    }

    fn query<T>(&self, query: impl FnMut(&Canvas) -> T) -> T {
        self.run_frame(query).0
    }

    fn paint(&self, mut draw: impl FnMut(&Canvas)) -> Painted {
        let (size, shapes) = self.run_frame(|canvas| {
            draw(canvas);
            canvas.size
        });
        let bounds =
            shapes.iter().map(Shape::visual_bounding_rect).fold(Rect::NOTHING, Rect::union);
        let text = |shape: &Shape| match shape {
            Shape::Text(shape) if !shape.galley.text().is_empty() => {
                Some(shape.galley.text().to_owned())
            }
            _ => None,
        };
        let mut texts: Vec<String> = shapes.iter().filter_map(text).collect();
        // Text is painted more than once, for its shadow or outline.
        texts.dedup();
        Painted { bounds: bounds * (size.y / self.size_in_pixels.y), texts }
    }
}

impl Painted {
    fn has_text(&self, text: &str) -> bool {
        self.texts.iter().any(|painted| painted == text)
    }
}
