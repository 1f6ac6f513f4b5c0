//! Decodes and uploads the images of materials. Models that use the same image share one texture,
//! and no pixels are kept outside the GPU.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Weak};

use image::RgbaImage;
use rayon::prelude::*;
use wgpu::TextureFormat;

use super::mipmaps::downsample;
use crate::content::Image;
use crate::content::model::Texture;
use crate::render::gpu::{self, Gpu};

const BUDGET_BYTES: u64 = 4_000_000_000;
/// A software adapter keeps its textures in the process's own memory.
const SOFTWARE_BUDGET_BYTES: u64 = 750_000_000;
/// No texture is reduced below this many bytes, which is 64 pixels a side.
const MIN_REDUCED_BYTES: u64 = 22_000;
/// Images are decoded in parallel, in batches of about this size.
const BATCH_BYTES: u64 = 128_000_000;
/// Uploads are staged until a submission, so one is made after this much.
const MAX_STAGED_BYTES: u64 = 32_000_000;

struct CachedTexture {
    /// `None` for a damaged image, so that it is reported once.
    view: Option<wgpu::TextureView>,
    bytes: u64,
    /// Each loaded copy of the image that has asked for this texture.
    users: Vec<Weak<Image>>,
}

pub struct TextureCache {
    /// Keyed by image id and whether the image is in sRGB.
    textures: HashMap<(u64, bool), CachedTexture>,
    budget: u64,
    has_warned: bool,
}

impl TextureCache {
    pub fn new(gpu: &Gpu) -> Self {
        let budget = if gpu.is_software() { SOFTWARE_BUDGET_BYTES } else { BUDGET_BYTES };
        Self { textures: HashMap::new(), budget, has_warned: false }
    }

    fn bytes(&self) -> u64 {
        self.textures.values().map(|texture| texture.bytes).sum()
    }

    pub fn is_crowded(&self) -> bool {
        self.bytes() > self.budget / 4
    }

    /// Returns `None` for an image that is damaged, or that has not been uploaded.
    pub fn get(&self, texture: &Texture) -> Option<wgpu::TextureView> {
        self.textures.get(&key(texture))?.view.clone()
    }

    /// Uploads those that the GPU lacks. If they would take over half of what is left of the
    /// budget, the largest lose their top mip levels.
    pub fn upload(&mut self, gpu: &Gpu, textures: &[Texture]) {
        let mut seen = HashSet::new();
        let is_new = |it: &&Texture| !self.textures.contains_key(&key(it)) && seen.insert(key(it));
        let new: Vec<_> = textures.iter().filter(is_new).collect();
        if !new.is_empty() {
            self.upload_new(gpu, &new);
        }
        for texture in textures {
            let user = Arc::downgrade(&texture.image);
            if let Some(CachedTexture { users, .. }) = self.textures.get_mut(&key(texture))
                && !users.iter().any(|known| known.ptr_eq(&user))
            {
                users.push(user);
            }
        }
    }

    fn upload_new(&mut self, gpu: &Gpu, textures: &[&Texture]) {
        let sizes: Vec<_> = textures.iter().map(|it| [it.image.width, it.image.height]).collect();
        let max_bytes = max_texture_bytes(&sizes, self.budget.saturating_sub(self.bytes()) / 2);
        let largest = sizes.iter().copied().map(bytes_with_mipmaps).max().unwrap_or(1);
        if largest > max_bytes && !std::mem::replace(&mut self.has_warned, true) {
            let budget = self.budget / 1_000_000;
            tracing::warn!("some textures are drawn smaller, so that they fit in {budget} MB");
        }
        let mut staged = 0;
        for batch in textures.chunks((BATCH_BYTES / largest).max(1) as usize) {
            let decoded: Vec<_> = batch.par_iter().map(|it| decode(it, max_bytes)).collect();
            for (texture, pixels) in batch.iter().zip(decoded) {
                let size = pixels.as_ref().map(|pixels| pixels.dimensions().into());
                let bytes = size.map_or(0, bytes_with_mipmaps);
                let view = pixels.map(|pixels| upload_with_mipmaps(gpu, pixels, texture.is_srgb));
                self.textures
                    .insert(key(texture), CachedTexture { view, bytes, users: Vec::new() });
                staged += bytes;
                if staged > MAX_STAGED_BYTES {
                    gpu.queue.submit([]);
                    // A lost device is reported when the frame is presented.
                    gpu.wait().ok();
                    staged = 0;
                }
            }
        }
    }

    /// Forgets the textures of images that are no longer loaded.
    pub fn drop_unused(&mut self) {
        self.textures.retain(|_, texture| {
            texture.users.retain(|user| user.strong_count() > 0);
            !texture.users.is_empty()
        });
    }

    pub fn clear(&mut self) {
        self.textures.clear();
    }
}

fn key(texture: &Texture) -> (u64, bool) {
    (texture.image.id, texture.is_srgb)
}

fn bytes_with_mipmaps([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height) * 16 / 3
}

/// The largest size for one texture at which all of these fit in `room`.
fn max_texture_bytes(sizes: &[[u32; 2]], room: u64) -> u64 {
    let fits = |max_bytes: u64| {
        sizes.iter().map(|&size| bytes_with_mipmaps(size).min(max_bytes)).sum::<u64>() <= room
    };
    let larger = std::iter::successors(Some(MIN_REDUCED_BYTES), |bytes| bytes.checked_mul(4));
    larger.take_while(|&bytes| fits(bytes)).last().unwrap_or(MIN_REDUCED_BYTES)
}

fn decode(texture: &Texture, max_bytes: u64) -> Option<RgbaImage> {
    let mut pixels = texture.image.decode_or_warn()?.into_rgba8();
    while bytes_with_mipmaps(pixels.dimensions().into()) > max_bytes {
        pixels = downsample(&pixels, texture.is_srgb);
    }
    Some(pixels)
}

pub fn upload_with_mipmaps(gpu: &Gpu, mut pixels: RgbaImage, srgb: bool) -> wgpu::TextureView {
    let format = if srgb { TextureFormat::Rgba8UnormSrgb } else { TextureFormat::Rgba8Unorm };
    let mut descriptor = gpu::texture_descriptor("image", pixels.dimensions().into(), format);
    descriptor.mip_level_count = descriptor.size.max_mips(descriptor.dimension);
    descriptor.usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let texture = gpu.device.create_texture(&descriptor);
    for mip_level in 0..descriptor.mip_level_count {
        let (width, height) = pixels.dimensions();
        gpu.count_upload(pixels.len());
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
            &pixels,
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(width * 4), ..Default::default() },
            wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        );
        pixels = downsample(&pixels, srgb);
    }
    texture.create_view(&Default::default())
}

#[cfg(test)]
mod tests {
    use image::Rgba;

    use super::*;
    use crate::content::ImageName;
    use crate::content::tests::media;

    fn grey(side: u32, shade: u8) -> Texture {
        let pixels = RgbaImage::from_pixel(side, side, Rgba([shade; 4]));
        Texture { image: Image::generated(pixels).into(), is_srgb: false }
    }

    #[test]
    fn copies_of_an_image_share_a_texture_until_the_last_is_unloaded() {
        let gpu = Gpu::shared();
        let (mut cache, first, second) = (TextureCache::new(&gpu), [grey(8, 1)], [grey(8, 1)]);
        cache.upload(&gpu, &first);
        cache.upload(&gpu, &second);
        drop(first);
        cache.drop_unused();
        assert_eq!(cache.bytes(), bytes_with_mipmaps([8, 8]));
        drop(second);
        cache.drop_unused();
        assert_eq!(cache.bytes(), 0);
    }

    #[test]
    fn only_the_largest_textures_are_reduced_to_fit_and_a_damaged_one_is_left_out() {
        let gpu = Gpu::shared();
        let mut cache = TextureCache { budget: 800_000, ..TextureCache::new(&gpu) };
        let damaged = Image::open(&media::header_only_png(8), ImageName::default(), || None);
        let damaged = Texture { image: damaged.unwrap().into(), is_srgb: true };
        let textures = [grey(256, 1), grey(512, 2), grey(32, 3), damaged];
        cache.upload(&gpu, &textures);
        let widths = textures.map(|it| cache.get(&it).map(|view| view.texture().width()));
        assert_eq!(widths, [Some(128), Some(128), Some(32), None]);
    }
}
