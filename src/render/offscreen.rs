//! Draws to an image, with no window.

use std::time::Duration;

use image::RgbaImage;
use web_time::Instant;

use super::gpu::{self, Gpu};
use super::quality::{MAX_PIXELS, Quality};
use super::renderer::{RenderStats, Renderer};
use crate::scene::{Frame, Overlay};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct OffscreenRenderer {
    pub(super) renderer: Renderer,
    output: wgpu::Texture,
    readback: wgpu::Buffer,
    /// The time from the start of the last frame until the GPU finished it.
    pub draw_time: Duration,
}

impl OffscreenRenderer {
    pub fn new(size: [u32; 2]) -> Result<Self, String> {
        let quality = Quality::HIGH.with_env_overrides()?;
        Self::with_gpu(Gpu::headless()?, quality, size)
    }

    /// For inspecting a model, which should be seen as its file has it.
    pub fn without_lods(size: [u32; 2]) -> Result<Self, String> {
        let quality = Quality { lod_error_pixels: 0.0, ..Quality::HIGH.with_env_overrides()? };
        Self::with_gpu(Gpu::headless()?, quality, size)
    }

    #[cfg(test)]
    pub fn low_quality(size: [u32; 2]) -> Self {
        Self::with_gpu(Gpu::headless().unwrap(), Quality::LOW, size).unwrap()
    }

    pub(super) fn with_gpu(gpu: Gpu, quality: Quality, size: [u32; 2]) -> Result<Self, String> {
        let ([width, height], max_size) = (size, gpu.max_texture_size());
        if !size.iter().all(|side| (1..=max_size).contains(side))
            || u64::from(width) * u64::from(height) > MAX_PIXELS.into()
        {
            return Err(format!(
                "an image of {width}x{height} cannot be drawn; \
                 use 1 to {max_size} pixels a side, and no more in all than 7680x4320"
            ));
        }
        let mut descriptor = gpu::texture_descriptor("offscreen image", size, FORMAT);
        descriptor.usage |= wgpu::TextureUsages::COPY_SRC;
        let bytes = row_stride(width) as usize * height as usize;
        Ok(Self {
            output: gpu.device.create_texture(&descriptor),
            readback: gpu.buffer("offscreen image", wgpu::BufferUsages::MAP_READ, bytes),
            renderer: Renderer::new(gpu, quality, FORMAT),
            draw_time: Duration::ZERO,
        })
    }

    pub fn draw(
        &mut self,
        frame: &Frame,
        mut overlay: Option<Overlay>,
    ) -> Result<RgbaImage, String> {
        let (renderer, start) = (&mut self.renderer, Instant::now());
        if let Some(overlay) = &mut overlay {
            renderer.overlay.update_textures(&renderer.gpu, &mut overlay.textures);
        }
        renderer.draw(frame, overlay.as_ref(), &self.output);
        let finished = renderer.gpu.wait();
        self.draw_time = start.elapsed();
        let image = finished.and_then(|()| self.read_back());
        self.renderer.gpu.take_error().map_or(image, Err).map_err(|error| {
            format!("the image could not be drawn; try a smaller one, or a newer driver: {error}")
        })
    }

    pub fn stats(&self) -> RenderStats {
        self.renderer.stats()
    }

    fn read_back(&self) -> Result<RgbaImage, String> {
        let Gpu { device, queue, .. } = &self.renderer.gpu;
        let (width, height) = (self.output.width(), self.output.height());
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(row_stride(width)),
            ..Default::default()
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &self.readback, layout };
        encoder.copy_texture_to_buffer(
            self.output.as_image_copy(),
            destination,
            self.output.size(),
        );
        queue.submit([encoder.finish()]);

        let (sender, receiver) = std::sync::mpsc::channel();
        self.readback.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        self.renderer.gpu.wait()?;
        receiver.recv().map_err(|error| error.to_string())?.map_err(|error| error.to_string())?;

        let mut image = RgbaImage::new(width, height);
        let mapped = self.readback.get_mapped_range(..).map_err(|error| error.to_string())?;
        let padded_rows = mapped.chunks(row_stride(width) as usize);
        for (row, padded) in image.chunks_mut(width as usize * 4).zip(padded_rows) {
            row.copy_from_slice(&padded[..row.len()]);
        }
        drop(mapped);
        self.readback.unmap();
        Ok(image)
    }
}

fn row_stride(width: u32) -> u32 {
    (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}
