//! Uploads materials: their uniforms and samplers, bound with their textures.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use image::{Rgba, RgbaImage};
use wgpu::{BindingResource, MipmapFilterMode};

use super::textures::{TextureCache, upload_with_mipmaps};
use crate::content::model::{AlphaMode, Material, Texture, TextureSlot, Wrap};
use crate::render::gpu::{self, Gpu, binding};
use crate::render::quality::Quality;

const MAP_COUNT: usize = 5;
/// For each map, the texel that has no effect. That is white, except for a flat normal.
const NEUTRAL_TEXELS: [[u8; 4]; MAP_COUNT] =
    [[255; 4], [255; 4], [128, 128, 255, 255], [255; 4], [255; 4]];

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

pub struct MaterialUploader {
    pub layout: wgpu::BindGroupLayout,
    pub textures: TextureCache,
    /// Bound in place of each map that is missing or damaged.
    placeholders: [(wgpu::TextureView, wgpu::Sampler); MAP_COUNT],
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
            textures: TextureCache::new(gpu),
            placeholders: NEUTRAL_TEXELS.map(|texel| {
                let pixels = RgbaImage::from_pixel(1, 1, Rgba(texel));
                (upload_with_mipmaps(gpu, pixels, false), gpu.bilinear_sampler())
            }),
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

    /// Its textures must have been uploaded to [`Self::textures`].
    pub fn upload(&mut self, gpu: &Gpu, material: &Material) -> wgpu::BindGroup {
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
            uv_transforms: material
                .maps()
                .map(|(slot, _)| slot.map(uv_transform_rows).unwrap_or_default()),
        };
        let buffer = gpu.buffer_with_data(
            "material",
            wgpu::BufferUsages::UNIFORM,
            bytemuck::bytes_of(&uniform),
        );
        let mut bound = self.placeholders.clone();
        for (bound, (slot, is_srgb)) in bound.iter_mut().zip(material.maps()) {
            if let Some(slot) = slot
                && let Some(view) =
                    self.textures.get(&Texture { image: slot.image.clone(), is_srgb })
            {
                *bound = (view, self.sampler(gpu, slot));
            }
        }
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

/// Returns one bit for each map that a material has. This is `TEXTURE_MASK` in `material.wgsl`.
pub fn texture_mask(material: &Material) -> u32 {
    (0..).zip(material.maps()).map(|(bit, (slot, _))| u32::from(slot.is_some()) << bit).sum()
}

fn uv_transform_rows(slot: &TextureSlot) -> [Vec4; 3] {
    let row = |index| {
        let row = slot.uv_transform.matrix2.row(index);
        let first_set = Vec4::new(row.x, row.y, 0.0, 0.0);
        if slot.uv_set == 0 { first_set } else { Vec4::new(0.0, 0.0, row.x, row.y) }
    };
    [row(0), row(1), slot.uv_transform.translation.extend(0.0).extend(0.0)]
}
