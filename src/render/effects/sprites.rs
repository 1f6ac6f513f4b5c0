//! Keeps every image that effects use in one texture array.

use std::collections::HashMap;
use std::sync::Arc;

use crate::content::Image;
use crate::content::fx::Sprite;
use crate::render::gpu::{self, Gpu};

const LEVELS: u32 = Sprite::LARGEST_SIDE.ilog2() + 1;
const FIRST_LAYERS: u32 = 16;
/// The least that any GPU allows.
const MAX_LAYERS: usize = 256;

pub struct Sprites {
    pub view: wgpu::TextureView,
    /// By layer. The first is plain white.
    held: Vec<Arc<Sprite>>,
    /// By the image's id: the layer, and in the high half the first level that it fills.
    codes: HashMap<u64, u32>,
}

impl Sprites {
    pub const WHITE: u32 = (LEVELS - 1) << 16;

    pub fn new(gpu: &Gpu) -> Self {
        let mut sprites =
            Self { view: array(gpu, FIRST_LAYERS), held: Vec::new(), codes: HashMap::new() };
        sprites.code(gpu, &Sprite::new(Image::new(1, 1, vec![255; 4]).into()).into());
        sprites
    }

    pub fn is_full(&self) -> bool {
        self.held.len() == MAX_LAYERS
    }

    /// What `texel_of` in `paint.wgsl` takes.
    pub fn code(&mut self, gpu: &Gpu, sprite: &Arc<Sprite>) -> u32 {
        if let Some(code) = self.codes.get(&sprite.image.id) {
            return *code;
        }
        if self.is_full() {
            return Self::WHITE;
        }
        let layer = self.held.len() as u32;
        self.held.push(sprite.clone());
        if layer == self.view.texture().depth_or_array_layers() {
            self.view = array(gpu, 2 * layer);
            (0..layer).for_each(|layer| self.upload(gpu, layer));
        }
        self.upload(gpu, layer);
        let code = layer | (LEVELS - sprite.levels.len() as u32) << 16;
        self.codes.insert(sprite.image.id, code);
        code
    }

    /// A small image fills only the small levels, and is never sampled above them.
    fn upload(&self, gpu: &Gpu, layer: u32) {
        for (pixels, mip_level) in
            self.held[layer as usize].levels.iter().rev().zip((0..LEVELS).rev())
        {
            let side = Sprite::LARGEST_SIDE >> mip_level;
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

fn array(gpu: &Gpu, layers: u32) -> wgpu::TextureView {
    let mut descriptor =
        gpu::texture("sprites", [Sprite::LARGEST_SIDE; 2], wgpu::TextureFormat::Rgba8UnormSrgb);
    descriptor.size.depth_or_array_layers = layers;
    descriptor.mip_level_count = LEVELS;
    descriptor.usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    gpu.device.create_texture(&descriptor).create_view(&Default::default())
}
