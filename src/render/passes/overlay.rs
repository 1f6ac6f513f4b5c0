//! Draws the HUD and the debugger with egui, last and at full resolution.

use std::collections::HashMap;

use egui::epaint::ImageDelta;

use crate::render::gpu::Gpu;
use crate::render::gpu::targets;
use crate::scene::Overlay;

/// The updates that built each of egui's textures. egui sends each update only once, but a new
/// device needs them all again.
#[derive(Default)]
pub struct TextureHistory(HashMap<egui::TextureId, Vec<ImageDelta>>);

impl TextureHistory {
    /// Records an overlay's texture changes while there is no device to upload them to.
    pub fn record_changes(&mut self, changes: &mut egui::TexturesDelta) {
        for (id, deltas) in changes.set.drain() {
            for delta in deltas {
                self.record(id, delta);
            }
        }
        for id in changes.free.drain() {
            self.0.remove(&id);
        }
    }

    /// Ignores a partial update to an unknown texture, on which egui-wgpu would panic.
    fn record(&mut self, id: egui::TextureId, delta: ImageDelta) -> Option<&ImageDelta> {
        if delta.is_whole() {
            self.0.insert(id, Vec::new());
        }
        Some(self.0.get_mut(&id)?.push_mut(delta))
    }
}

/// An overlay and the pass that draws it. The renderer owns that pass, because its textures must
/// survive when the other passes are rebuilt.
pub struct OverlayDraw<'a> {
    pub pass: &'a mut OverlayPass,
    pub overlay: &'a Overlay,
    /// The size of the whole output, in pixels.
    pub size: [u32; 2],
}

pub struct OverlayPass {
    renderer: egui_wgpu::Renderer,
    pub history: TextureHistory,
    /// The textures that the last overlay freed. They are kept for a frame, because it could still
    /// draw with them.
    freed: Vec<egui::TextureId>,
    /// A small buffer, written only to test whether the device still accepts writes.
    probe: wgpu::Buffer,
}

impl OverlayPass {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let renderer = egui_wgpu::Renderer::new(&gpu.device, format, Default::default());
        let probe = gpu.buffer("probe", wgpu::BufferUsages::VERTEX, 4);
        Self { renderer, history: TextureHistory::default(), freed: Vec::new(), probe }
    }

    /// Must be called for every overlay, even one that is not drawn.
    pub fn update_textures(&mut self, gpu: &Gpu, changes: &mut egui::TexturesDelta) {
        for id in std::mem::replace(&mut self.freed, changes.free.drain().collect()) {
            self.renderer.free_texture(&id);
            self.history.0.remove(&id);
        }
        for (id, deltas) in changes.set.drain() {
            deltas.into_iter().for_each(|delta| self.apply(gpu, id, delta));
        }
    }

    pub fn restore(&mut self, gpu: &Gpu, history: TextureHistory) {
        for (id, deltas) in history.0 {
            deltas.into_iter().for_each(|delta| self.apply(gpu, id, delta));
        }
    }

    fn apply(&mut self, gpu: &Gpu, id: egui::TextureId, delta: ImageDelta) {
        if let Some(delta) = self.history.record(id, delta) {
            self.renderer.update_texture(&gpu.device, &gpu.queue, id, delta);
        }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        overlay: &Overlay,
        output: &wgpu::TextureView,
        size_in_pixels: [u32; 2],
    ) {
        // egui-wgpu panics if it cannot write a buffer, such as when the device is lost.
        let size = wgpu::BufferSize::new(self.probe.size());
        if size.and_then(|size| gpu.queue.write_buffer_with(&self.probe, 0, size)).is_none() {
            return;
        }
        let Overlay { primitives, pixels_per_point, .. } = overlay;
        let screen =
            egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point: *pixels_per_point };
        for clipped in primitives {
            if let egui::epaint::Primitive::Mesh(mesh) = &clipped.primitive {
                gpu.count_upload(size_of_val(&mesh.vertices[..]) + size_of_val(&mesh.indices[..]));
            }
        }
        // Only paint callbacks return command buffers, and the overlay uses none.
        self.renderer.update_buffers(&gpu.device, &gpu.queue, encoder, primitives, &screen);
        let pass = targets::color_pass(encoder, "overlay", output, wgpu::LoadOp::Load);
        self.renderer.render(&mut pass.forget_lifetime(), primitives, &screen);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_made_with_no_device_are_kept_for_the_next() {
        let [kept, freed, unknown] = [1, 2, 3].map(egui::TextureId::Managed);
        let image = || egui::ColorImage::filled([1, 1], egui::Color32::WHITE);
        let (mut history, mut changes) =
            (TextureHistory::default(), egui::TexturesDelta::default());
        for id in [kept, freed] {
            changes.push(id, ImageDelta::full(image(), Default::default()));
        }
        for id in [kept, unknown] {
            changes.push(id, ImageDelta::partial([0, 0], image(), Default::default()));
        }
        changes.free(freed);
        history.record_changes(&mut changes);
        assert!(changes.is_empty());
        assert_eq!((history.0.len(), history.0[&kept].len()), (1, 2));
    }
}
