//! What is written over a frame: the HUD, menus and the debugger, as egui leaves them.

pub struct Overlay {
    pub primitives: Vec<egui::ClippedPrimitive>,
    pub textures: egui::TexturesDelta,
    pub pixels_per_point: f32,
}
