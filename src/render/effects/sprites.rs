//! Keeps every image that effects use in one texture array.

use std::collections::HashMap;
use std::sync::Arc;

use crate::content::Image;
use crate::content::fx::Sprite;
use crate::render::gpu::{self, Gpu};

const MIP_LEVELS: u32 = Sprite::MAX_SIZE.ilog2() + 1;
const INITIAL_LAYERS: u32 = 16;
/// Every GPU supports this many array layers.
const MAX_LAYERS: usize = 256;

pub struct SpriteArray {
    pub view: wgpu::TextureView,
    /// The sprite in each layer. The first is plain white.
    layers: Vec<Arc<Sprite>>,
    /// Keyed by image id. The low 16 bits of a handle are the layer, and the high 16 bits are the
    /// first mip level that the image fills.
    handles: HashMap<u64, u32>,
}

impl SpriteArray {
    pub const WHITE: u32 = (MIP_LEVELS - 1) << 16;

    pub fn new(gpu: &Gpu) -> Self {
        let mut sprites = Self {
            view: create_array(gpu, INITIAL_LAYERS),
            layers: Vec::new(),
            handles: HashMap::new(),
        };
        let white = Image::generated(image::RgbaImage::from_pixel(1, 1, image::Rgba([255; 4])));
        sprites.get_or_upload(gpu, &Sprite::new(white.into()).into());
        sprites
    }

    pub fn is_full(&self) -> bool {
        self.layers.len() == MAX_LAYERS
    }

    /// Returns the handle that `sample_sprite` in `shading.wgsl` takes.
    pub fn get_or_upload(&mut self, gpu: &Gpu, sprite: &Arc<Sprite>) -> u32 {
        if let Some(handle) = self.handles.get(&sprite.image.id) {
            return *handle;
        }
        if self.is_full() {
            return Self::WHITE;
        }
        let layer = self.layers.len() as u32;
        self.layers.push(sprite.clone());
        if layer == self.view.texture().depth_or_array_layers() {
            self.view = create_array(gpu, 2 * layer);
            (0..layer).for_each(|layer| self.upload(gpu, layer));
        }
        self.upload(gpu, layer);
        let handle = layer | (MIP_LEVELS - sprite.mip_levels().len() as u32) << 16;
        self.handles.insert(sprite.image.id, handle);
        handle
    }

    /// A small image fills only the small mip levels, and the shader never samples the larger ones.
    fn upload(&self, gpu: &Gpu, layer: u32) {
        for (pixels, mip_level) in
            self.layers[layer as usize].mip_levels().iter().rev().zip((0..MIP_LEVELS).rev())
        {
            let side = Sprite::MAX_SIZE >> mip_level;
            let origin = wgpu::Origin3d { x: 0, y: 0, z: layer };
            gpu.count_upload(pixels.len());
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo {
                    mip_level,
                    origin,
                    ..self.view.texture().as_image_copy()
                },
                pixels,
                wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * side), ..Default::default() },
                wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
            );
        }
    }
}

fn create_array(gpu: &Gpu, layers: u32) -> wgpu::TextureView {
    let mut descriptor = gpu::texture_descriptor(
        "sprites",
        [Sprite::MAX_SIZE; 2],
        wgpu::TextureFormat::Rgba8UnormSrgb,
    );
    descriptor.size.depth_or_array_layers = layers;
    descriptor.mip_level_count = MIP_LEVELS;
    descriptor.usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    gpu.device.create_texture(&descriptor).create_view(&Default::default())
}
