//! The render pipelines for models. Each variant is created when a primitive first needs it.

use std::collections::HashMap;

use super::materials;
use super::vertex_extras::Extras;
use crate::content::model::{AlphaMode, Material, Primitive, Topology, Vertex};
use crate::render::gpu::Gpu;
use crate::render::gpu::targets;
use crate::render::quality::Quality;
use crate::render::visibility::culling::InstanceData;

const VERTEX_BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x4, 4 => Uint16x4, 5 => Float32x4
        ],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<InstanceData>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            6 => Uint32, 7 => Uint32, 8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Float32x3, 12 => Float32x2
        ],
    }),
];

/// A kind of render pass that draws models.
#[derive(Clone, Copy)]
pub enum ModelPass {
    Surface,
    /// The camera's depth prepass.
    Depth,
    Shadow,
}

impl ModelPass {
    pub const ALL: [Self; 3] = [Self::Surface, Self::Depth, Self::Shadow];
}

/// Everything that selects a pipeline variant. The shaders receive these as override constants, so
/// unused features are compiled out.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PipelineKey {
    pub topology: Topology,
    pub blended: bool,
    masked: bool,
    double_sided: bool,
    unlit: bool,
    block_out: bool,
    flat_shaded: bool,
    specular_glossiness: bool,
    texture_mask: u32,
    extras: Extras,
    skinned: bool,
    morphed: bool,
    has_wind: bool,
}

impl PipelineKey {
    pub fn new(primitive: &Primitive, material: &Material, skinned: bool, extras: Extras) -> Self {
        let flat_shaded = primitive.is_flat_shaded();
        // A point or a line has no face from which to derive a normal.
        let has_no_normals = flat_shaded && primitive.topology != Topology::Triangles;
        Self {
            topology: primitive.topology,
            blended: material.alpha == AlphaMode::Blend,
            masked: matches!(material.alpha, AlphaMode::Mask(_)),
            double_sided: material.double_sided,
            unlit: material.unlit || has_no_normals,
            block_out: material.is_block_out,
            flat_shaded,
            specular_glossiness: material.is_specular_glossiness,
            texture_mask: materials::texture_mask(material),
            extras,
            skinned,
            morphed: !primitive.morphs.is_empty(),
            has_wind: material.wind > 0.0,
        }
    }

    /// Returns the variant that can fade. An opaque surface fades by discarding pixels, which is
    /// too slow to leave enabled for all surfaces.
    fn fading(self) -> Self {
        Self { masked: !self.blended, ..self }
    }

    pub fn casts_shadow(&self) -> bool {
        self.topology == Topology::Triangles && !self.blended
    }

    /// Clears the features that do not affect depth, so that more primitives share a pipeline.
    fn depth_only(self) -> Self {
        Self {
            texture_mask: if self.masked { self.texture_mask & 1 } else { 0 },
            unlit: true,
            block_out: false,
            flat_shaded: false,
            specular_glossiness: false,
            extras: Extras { influences: self.extras.influences, ..Extras::default() },
            ..self
        }
    }

    fn constants(&self) -> Vec<(&'static str, f64)> {
        vec![
            ("SKINNED", self.skinned.into()),
            ("MORPHED", self.morphed.into()),
            ("HAS_EXTRA_INFLUENCES", self.extras.influences.into()),
            ("HAS_EXTRA_UVS", self.extras.uvs.into()),
            ("HAS_TANGENTS", self.extras.tangents.into()),
            ("HAS_WIND", self.has_wind.into()),
            ("MASKED", self.masked.into()),
            ("TEXTURE_MASK", self.texture_mask.into()),
        ]
    }

    fn primitive(&self) -> wgpu::PrimitiveState {
        wgpu::PrimitiveState {
            topology: match self.topology {
                Topology::Points => wgpu::PrimitiveTopology::PointList,
                Topology::Lines => wgpu::PrimitiveTopology::LineList,
                Topology::Triangles => wgpu::PrimitiveTopology::TriangleList,
            },
            cull_mode: (!self.double_sided).then_some(wgpu::Face::Back),
            ..Default::default()
        }
    }
}

/// A primitive's pipelines for one kind of pass.
pub struct PipelinePair {
    pub normal: wgpu::RenderPipeline,
    pub fading: wgpu::RenderPipeline,
}

/// One shader, and the pipelines created from it so far.
struct ShaderVariants {
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    pipelines: HashMap<PipelineKey, wgpu::RenderPipeline>,
}

pub struct ModelPipelines {
    surfaces: ShaderVariants,
    depth_only: ShaderVariants,
    quality: Quality,
}

impl ModelPipelines {
    pub fn new(
        gpu: &Gpu,
        quality: Quality,
        surface_layouts: &[&wgpu::BindGroupLayout],
        depth_only_layouts: &[&wgpu::BindGroupLayout],
    ) -> Self {
        let variants = |name, layouts| ShaderVariants {
            module: gpu.shader_module(name),
            layout: gpu.pipeline_layout(layouts),
            pipelines: HashMap::new(),
        };
        Self {
            surfaces: variants("passes/surfaces", surface_layouts),
            depth_only: variants("passes/depth_only", depth_only_layouts),
            quality,
        }
    }

    /// Returns `None` if a primitive with this key is not drawn in the pass.
    pub fn for_pass(
        &mut self,
        gpu: &Gpu,
        pass: ModelPass,
        key: PipelineKey,
    ) -> Option<PipelinePair> {
        let key = match pass {
            ModelPass::Surface => {
                return Some(PipelinePair {
                    normal: self.surface_pipeline(gpu, key),
                    fading: self.surface_pipeline(gpu, key.fading()),
                });
            }
            ModelPass::Depth if self.quality.has_occlusion => key.depth_only(),
            ModelPass::Depth => return None,
            ModelPass::Shadow => PipelineKey { double_sided: true, ..key.depth_only() },
        };
        key.casts_shadow().then(|| PipelinePair {
            normal: self.depth_only_pipeline(gpu, key),
            fading: self.depth_only_pipeline(gpu, key.fading()),
        })
    }

    fn surface_pipeline(&mut self, gpu: &Gpu, key: PipelineKey) -> wgpu::RenderPipeline {
        let ShaderVariants { module, layout, pipelines } = &mut self.surfaces;
        let create = || {
            let alpha_to_coverage = key.masked && self.quality.msaa_samples > 1;
            let mut constants = key.constants();
            constants.extend([
                ("UNLIT", key.unlit.into()),
                ("SPECULAR_GLOSSINESS", key.specular_glossiness.into()),
                ("BLOCK_OUT", key.block_out.into()),
                ("BLENDED", key.blended.into()),
                ("ALPHA_TO_COVERAGE", alpha_to_coverage.into()),
                ("FLAT_SHADED", key.flat_shaded.into()),
                ("FULL_SHADING", self.quality.has_full_shading.into()),
                ("HAS_OCCLUSION", (self.quality.has_occlusion && !key.blended).into()),
                ("CASCADES", self.quality.cascade_radii.len() as f64),
                ("SHADOW_TAPS", self.quality.shadow_taps.into()),
            ]);
            let blend = key.blended.then_some(wgpu::BlendState::ALPHA_BLENDING);
            let targets = [Some(wgpu::ColorTargetState { blend, ..targets::HDR.into() })];
            let mut descriptor = descriptor(module, layout, key, &constants);
            descriptor.fragment = Some(fragment(&descriptor.vertex, "fs_main", &targets));
            descriptor.multisample.count = self.quality.msaa_samples;
            descriptor.multisample.alpha_to_coverage_enabled = alpha_to_coverage;
            gpu.device.create_render_pipeline(&descriptor)
        };
        pipelines.entry(key).or_insert_with(create).clone()
    }

    fn depth_only_pipeline(&mut self, gpu: &Gpu, key: PipelineKey) -> wgpu::RenderPipeline {
        let ShaderVariants { module, layout, pipelines } = &mut self.depth_only;
        let create = || {
            let constants = key.constants();
            let mut descriptor = descriptor(module, layout, key, &constants);
            descriptor.fragment =
                key.masked.then(|| fragment(&descriptor.vertex, "fs_alpha_test", &[]));
            gpu.device.create_render_pipeline(&descriptor)
        };
        pipelines.entry(key).or_insert_with(create).clone()
    }
}

/// Describes a pipeline with no fragment stage and no multisampling.
fn descriptor<'a>(
    module: &'a wgpu::ShaderModule,
    layout: &'a wgpu::PipelineLayout,
    key: PipelineKey,
    constants: &'a [(&str, f64)],
) -> wgpu::RenderPipelineDescriptor<'a> {
    wgpu::RenderPipelineDescriptor {
        label: Some("model"),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("vs_main"),
            compilation_options: wgpu::PipelineCompilationOptions {
                constants,
                ..Default::default()
            },
            buffers: &VERTEX_BUFFERS,
        },
        fragment: None,
        primitive: key.primitive(),
        depth_stencil: Some(targets::depth_test(!key.blended)),
        multisample: wgpu::MultisampleState::default(),
        multiview_mask: None,
        cache: None,
    }
}

fn fragment<'a>(
    vertex: &wgpu::VertexState<'a>,
    entry_point: &'a str,
    targets: &'a [Option<wgpu::ColorTargetState>],
) -> wgpu::FragmentState<'a> {
    wgpu::FragmentState {
        module: vertex.module,
        entry_point: Some(entry_point),
        compilation_options: vertex.compilation_options.clone(),
        targets,
    }
}
