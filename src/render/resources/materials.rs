//! Uploads materials: their uniforms, mipmapped textures and samplers.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use wgpu::{BindingResource, MipmapFilterMode, TextureFormat};

use super::mipmaps::downsample;
use crate::content::Image;
use crate::content::model::{AlphaMode, Material, TextureSlot, Wrap};
use crate::render::gpu::{self, Gpu, binding};
use crate::render::quality::Quality;

const MAP_COUNT: usize = 5;
/// Indexed by whether the image is in sRGB.
const FORMATS: [TextureFormat; 2] = [TextureFormat::Rgba8Unorm, TextureFormat::Rgba8UnormSrgb];

/// Mirrors `Material` in `shaders/common/material.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct MaterialUniform {
    base_color: Vec4,
    emissive: Vec3,
    cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    wind: f32,
    padding: [f32; 3],
    uv_transforms: [[Vec4; 3]; MAP_COUNT],
}

/// Uploaded images, keyed by image id and whether the image is in sRGB.
pub type TextureCache = HashMap<(u64, bool), wgpu::TextureView>;

pub struct MaterialUploader {
    pub layout: wgpu::BindGroupLayout,
    /// Bound in place of a missing map. The shader never reads it.
    placeholder: (wgpu::TextureView, wgpu::Sampler),
    /// Keyed by wrap mode and whether magnification uses the nearest texel.
    samplers: HashMap<([Wrap; 2], bool), wgpu::Sampler>,
    anisotropy: u16,
    mipmap_filter: MipmapFilterMode,
}

impl MaterialUploader {
    pub fn new(gpu: &Gpu, quality: &Quality) -> Self {
        use wgpu::ShaderStages as Stages;
        let mut bindings = vec![(Stages::VERTEX_FRAGMENT, binding::UNIFORM)];
        let map = [binding::TEXTURE, binding::SAMPLER].map(|binding| (Stages::FRAGMENT, binding));
        bindings.extend(map.repeat(MAP_COUNT));
        Self {
            layout: gpu.bind_group_layout_with_stages("material", bindings),
            placeholder: (
                gpu.render_target("placeholder", [1, 1], FORMATS[0], 1),
                gpu.bilinear_sampler(),
            ),
            samplers: HashMap::new(),
            // On a software adapter, anisotropic filtering costs more than all the lighting.
            anisotropy: if gpu.is_software() { 1 } else { quality.anisotropy },
            mipmap_filter: if quality.has_full_shading {
                MipmapFilterMode::Linear
            } else {
                MipmapFilterMode::Nearest
            },
        }
    }

    pub fn upload(
        &mut self,
        gpu: &Gpu,
        material: &Material,
        textures: &mut TextureCache,
    ) -> wgpu::BindGroup {
        let uniform = MaterialUniform {
            base_color: material.base_color,
            emissive: material.emissive,
            cutoff: if let AlphaMode::Mask(cutoff) = material.alpha { cutoff } else { 0.0 },
            metallic: material.metallic,
            roughness: material.roughness,
            normal_scale: material.normal_scale,
            occlusion_strength: material.occlusion_strength,
            wind: material.wind,
            padding: [0.0; 3],
            uv_transforms: maps(material)
                .map(|(slot, _)| slot.map(uv_transform_rows).unwrap_or_default()),
        };
        let buffer = gpu.buffer_with_data(
            "material",
            wgpu::BufferUsages::UNIFORM,
            bytemuck::bytes_of(&uniform),
        );
        let bound = maps(material).map(|(slot, srgb)| {
            let Some(slot) = slot else { return self.placeholder.clone() };
            let texture = textures.entry((slot.image.id, srgb));
            let texture = texture.or_insert_with(|| upload_with_mipmaps(gpu, &slot.image, srgb));
            (texture.clone(), self.sampler(gpu, slot))
        });
        let maps = bound.iter().flat_map(|(texture, sampler)| {
            [BindingResource::TextureView(texture), BindingResource::Sampler(sampler)]
        });
        gpu.bind_group(&self.layout, [buffer.as_entire_binding()].into_iter().chain(maps))
    }

    fn sampler(&mut self, gpu: &Gpu, slot: &TextureSlot) -> wgpu::Sampler {
        let create = || {
            let [address_mode_u, address_mode_v] = slot.wrap.map(|wrap| match wrap {
                Wrap::Repeat => wgpu::AddressMode::Repeat,
                Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
                Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
            });
            let (mag_filter, anisotropy_clamp) = if slot.nearest {
                (wgpu::FilterMode::Nearest, 1)
            } else {
                (wgpu::FilterMode::Linear, self.anisotropy)
            };
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u,
                address_mode_v,
                mag_filter,
                mipmap_filter: self.mipmap_filter,
                anisotropy_clamp,
                ..gpu::bilinear_descriptor()
            })
        };
        self.samplers.entry((slot.wrap, slot.nearest)).or_insert_with(create).clone()
    }
}

fn upload_with_mipmaps(gpu: &Gpu, image: &Image, srgb: bool) -> wgpu::TextureView {
    let mut descriptor =
        gpu::texture_descriptor("image", [image.width, image.height], FORMATS[usize::from(srgb)]);
    descriptor.mip_level_count = descriptor.size.max_mips(descriptor.dimension);
    descriptor.usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
    let texture = gpu.device.create_texture(&descriptor);
    let mut smaller: Option<Image> = None;
    for mip_level in 0..descriptor.mip_level_count {
        let Image { width, height, rgba, .. } = smaller.as_ref().unwrap_or(image);
        let rows =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(width * 4), ..Default::default() };
        let size = wgpu::Extent3d { width: *width, height: *height, depth_or_array_layers: 1 };
        gpu.count_upload(rgba.len());
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
            rgba,
            rows,
            size,
        );
        smaller = Some(downsample(smaller.as_ref().unwrap_or(image), srgb));
    }
    texture.create_view(&Default::default())
}

/// Returns one bit for each map that a material has. This is `TEXTURE_MASK` in `material.wgsl`.
pub fn texture_mask(material: &Material) -> u32 {
    (0..).zip(maps(material)).map(|(bit, (slot, _))| u32::from(slot.is_some()) << bit).sum()
}

/// Returns the material's maps in the shader's order, each with whether it is in sRGB.
fn maps(material: &Material) -> [(Option<&TextureSlot>, bool); MAP_COUNT] {
    [
        (material.base_color_map.as_ref(), true),
        (material.metallic_roughness_map.as_ref(), false),
        (material.normal_map.as_ref(), false),
        (material.occlusion_map.as_ref(), false),
        (material.emissive_map.as_ref(), true),
    ]
}

fn uv_transform_rows(slot: &TextureSlot) -> [Vec4; 3] {
    let row = |index| {
        let row = slot.uv_transform.matrix2.row(index);
        let first_set = Vec4::new(row.x, row.y, 0.0, 0.0);
        if slot.uv_set == 0 { first_set } else { Vec4::new(0.0, 0.0, row.x, row.y) }
    };
    [row(0), row(1), slot.uv_transform.translation.extend(0.0).extend(0.0)]
}
