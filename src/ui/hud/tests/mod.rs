//! What the HUD paints, read back from egui's shapes.

mod fight;
mod fit;
mod theme;

use std::sync::Arc;

use egui::{Pos2, Rect, Shape, Vec2, vec2};

use crate::content::Interface;
use crate::scene::Camera;
use crate::ui::Canvas;

/// A window. It keeps its fonts from one picture to the next.
struct Easel {
    context: egui::Context,
    pixels: Vec2,
    scale: f32,
    camera: Camera,
    interface: Arc<Interface>,
}

/// In the canvas's units.
struct Painted {
    bounds: Rect,
    texts: Vec<String>,
}

impl Easel {
    fn new(interface: &Arc<Interface>) -> Self {
        let (context, camera) = Default::default();
        Self {
            context,
            camera,
            pixels: vec2(1280.0, 720.0),
            scale: 1.0,
            interface: interface.clone(),
        }
    }

    fn pass<T>(&self, mut draw: impl FnMut(&Canvas) -> T) -> (T, Vec<Shape>) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, self.pixels));
        let (input, mut result) = (egui::RawInput { screen_rect, ..Default::default() }, None);
        let mut output = self.context.run_pass(input, |context| {
            let canvas = Canvas::new(context, &self.camera, self.interface.clone(), self.scale);
            result = Some(draw(&canvas));
        });
        output.textures_delta.clear();
        (result.unwrap(), output.shapes.into_iter().map(|clipped| clipped.shape).collect())
    }

    fn ask<T>(&self, question: impl FnMut(&Canvas) -> T) -> T {
        self.pass(question).0
    }

    fn paint(&self, mut draw: impl FnMut(&Canvas)) -> Painted {
        let (size, shapes) = self.pass(|canvas| {
            draw(canvas);
            canvas.size
        });
        let bounds =
            shapes.iter().map(Shape::visual_bounding_rect).fold(Rect::NOTHING, Rect::union);
        let text = |shape: &Shape| match shape {
            Shape::Text(own) if !own.galley.text().is_empty() => Some(own.galley.text().to_owned()),
            _ => None,
        };
        let mut texts: Vec<String> = shapes.iter().filter_map(text).collect();
        // A text is painted again for its shadow.
        texts.dedup();
        Painted { bounds: bounds * (size.y / self.pixels.y), texts }
    }
}

impl Painted {
    fn says(&self, text: &str) -> bool {
        self.texts.iter().any(|own| own == text)
    }
}
