//! The binding types that several passes use.

use wgpu::{BindingType, BufferBindingType, TextureViewDimension};

pub const UNIFORM: BindingType = buffer(BufferBindingType::Uniform);
pub const STORAGE: BindingType = buffer(BufferBindingType::Storage { read_only: true });
pub const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub const TEXTURE: BindingType = texture(true, TextureViewDimension::D2);
/// A texture that is read only with `textureLoad`, as a depth texture must be.
pub const UNFILTERABLE_TEXTURE: BindingType = texture(false, TextureViewDimension::D2);

pub const fn texture(filterable: bool, view_dimension: TextureViewDimension) -> BindingType {
    let sample_type = wgpu::TextureSampleType::Float { filterable };
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

pub const fn buffer(ty: BufferBindingType) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None }
}
