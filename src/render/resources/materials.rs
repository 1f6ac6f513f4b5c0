//! Uploads materials: their uniforms and samplers, bound with their textures.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use glam::{Mat2, Vec2, Vec3, Vec4};
use image::{Rgba, RgbaImage};
use wgpu::{BindingResource, MipmapFilterMode};

use super::textures::{TextureCache, upload_with_mipmaps};
use crate::content::model::{AlphaMode, Material, Sampler, Texture, TextureSlot, Wrap};
use crate::render::gpu::{Gpu, binding};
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
    specular: Vec3,
    grazing_specular: f32,
    normal_map_axes: [Vec2; 2],
    wind: f32,
    padding: [f32; 3],
    uv_transforms: [[Vec4; 5]; MAP_COUNT],
}

pub struct MaterialUploader {
    pub layout: wgpu::BindGroupLayout,
    pub textures: TextureCache,
    /// Bound in place of each map that is missing or damaged.
    placeholders: [(wgpu::TextureView, wgpu::Sampler); MAP_COUNT],
    samplers: HashMap<Sampler, wgpu::Sampler>,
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
            specular: material.specular,
            grazing_specular: material.grazing_specular,
            normal_map_axes: material.normal_map.as_ref().map(image_axes).unwrap_or_default(),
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
                *bound = (view, self.sampler(gpu, slot.sampler));
            }
        }
        let maps = bound.iter().flat_map(|(texture, sampler)| {
            [BindingResource::TextureView(texture), BindingResource::Sampler(sampler)]
        });
        gpu.bind_group(&self.layout, [buffer.as_entire_binding()].into_iter().chain(maps))
    }

    fn sampler(&mut self, gpu: &Gpu, source: Sampler) -> wgpu::Sampler {
        let create = || {
            let [address_mode_u, address_mode_v] = source.wrap.map(|wrap| match wrap {
                Wrap::Repeat => wgpu::AddressMode::Repeat,
                Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
                Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
            });
            let filter = |is_nearest| match is_nearest {
                true => wgpu::FilterMode::Nearest,
                false => wgpu::FilterMode::Linear,
            };
            let is_trilinear = !(source.magnifies_nearest
                || source.minifies_nearest
                || source.uses_nearest_mipmap);
            let mut descriptor = wgpu::SamplerDescriptor {
                address_mode_u,
                address_mode_v,
                mag_filter: filter(source.magnifies_nearest),
                min_filter: filter(source.minifies_nearest),
                mipmap_filter: match source.uses_nearest_mipmap {
                    true => MipmapFilterMode::Nearest,
                    false => self.mipmap_filter,
                },
                anisotropy_clamp: if is_trilinear { self.anisotropy } else { 1 },
                ..Default::default()
            };
            if source.ignores_mipmaps {
                // At exactly 0 the GPU would always choose the magnification filter.
                descriptor.lod_max_clamp = 0.25;
            }
            gpu.device.create_sampler(&descriptor)
        };
        self.samplers.entry(source).or_insert_with(create).clone()
    }
}

/// Returns one bit for each map that a material has. This is `TEXTURE_MASK` in `material.wgsl`.
pub fn texture_mask(material: &Material) -> u32 {
    (0..).zip(material.maps()).map(|(bit, (slot, _))| u32::from(slot.is_some()) << bit).sum()
}

/// Mirrors `UvTransform` in `material.wgsl`.
fn uv_transform_rows(slot: &TextureSlot) -> [Vec4; 5] {
    let mut rows = [Vec4::ZERO; 5];
    for axis in 0..2 {
        let Vec2 { x, y } = slot.uv_transform.matrix2.row(axis);
        rows[slot.uv_slot / 2 * 2 + axis] =
            [Vec4::new(x, y, 0.0, 0.0), Vec4::new(0.0, 0.0, x, y)][slot.uv_slot % 2];
    }
    rows[4] = slot.uv_transform.translation.extend(0.0).extend(0.0);
    rows
}

/// The directions of a mesh's tangent and bitangent in its normal map, with Y up. Tangents follow
/// the mesh's own UVs, and a texture transform may turn or flip the image against them.
fn image_axes(slot: &TextureSlot) -> [Vec2; 2] {
    let Mat2 { x_axis, y_axis } = slot.uv_transform.matrix2;
    let flip = Vec2::new(1.0, -1.0);
    [x_axis.normalize_or(Vec2::X) * flip, -y_axis.normalize_or(Vec2::Y) * flip]
}
