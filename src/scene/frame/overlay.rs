//! The HUD, menus and debugger that are drawn over a frame, as tessellated by egui.

pub struct Overlay {
    pub primitives: Vec<egui::ClippedPrimitive>,
    pub textures: egui::TexturesDelta,
    pub pixels_per_point: f32,
}
