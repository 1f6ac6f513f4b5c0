//! The pipelines that draw models: a few for each style of primitive, made when first seen.

use std::collections::HashMap;

use super::gpu::Gpu;
use super::quality::Quality;
use super::sieve::Placement;
use super::{materials, targets};
use crate::content::model::{AlphaMode, Material, Primitive, Topology, Vertex};

const VERTEX_BUFFERS: [Option<wgpu::VertexBufferLayout>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![
            0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x4, 4 => Uint16x4, 5 => Float32x4
        ],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: size_of::<Placement>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            6 => Uint32, 7 => Uint32, 8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Float32x3, 12 => Float32x2
        ],
    }),
];

/// A kind of pass that draws models.
#[derive(Clone, Copy)]
pub enum Stage {
    Surface,
    /// Depth alone, from the camera.
    Depth,
    Shadow,
}

impl Stage {
    pub const ALL: [Self; 3] = [Self::Surface, Self::Depth, Self::Shadow];
}

/// All that a pipeline depends on. The shaders take these as constants and lose what is unused.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Style {
    pub topology: Topology,
    pub blended: bool,
    masked: bool,
    double_sided: bool,
    unlit: bool,
    faceted: bool,
    maps: u32,
    skinned: bool,
    morphed: bool,
    sways: bool,
}

impl Style {
    pub fn of(primitive: &Primitive, material: &Material, skinned: bool) -> Self {
        let faceted = primitive.vertices.iter().any(|vertex| vertex.normal == [0.0; 3]);
        // A point or a line has no facet to take a normal from.
        let faceless = faceted && primitive.topology != Topology::Triangles;
        Self {
            topology: primitive.topology,
            blended: material.alpha == AlphaMode::Blend,
            masked: matches!(material.alpha, AlphaMode::Mask(_)),
            double_sided: material.double_sided,
            unlit: material.unlit || faceless,
            faceted,
            maps: materials::map_bits(material),
            skinned,
            morphed: !primitive.morphs.is_empty(),
            sways: material.wind > 0.0,
        }
    }

    /// An opaque surface fades by leaving pixels out, which would slow it if it always could.
    fn fading(self) -> Self {
        Self { masked: !self.blended, ..self }
    }

    pub fn casts(&self) -> bool {
        self.topology == Topology::Triangles && !self.blended
    }

    /// The style with all that makes no difference to depth left out.
    fn bare(self) -> Self {
        Self {
            maps: if self.masked { self.maps & 1 } else { 0 },
            unlit: true,
            faceted: false,
            ..self
        }
    }

    fn constants(&self) -> Vec<(&'static str, f64)> {
        vec![
            ("SKINNED", self.skinned.into()),
            ("MORPHED", self.morphed.into()),
            ("SWAYS", self.sways.into()),
            ("MASKED", self.masked.into()),
            ("MAPS", self.maps.into()),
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

/// One shader and the pipelines made from it so far.
struct Family {
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
    made: HashMap<Style, wgpu::RenderPipeline>,
}

pub struct Pipelines {
    surfaces: Family,
    casters: Family,
    quality: Quality,
}

impl Pipelines {
    pub fn new(
        gpu: &Gpu,
        quality: Quality,
        surface_groups: &[&wgpu::BindGroupLayout],
        caster_groups: &[&wgpu::BindGroupLayout],
    ) -> Self {
        let family = |name, groups| Family {
            module: gpu.shader(name),
            layout: gpu.pipeline_layout(groups),
            made: HashMap::new(),
        };
        Self {
            surfaces: family("surface", surface_groups),
            casters: family("caster", caster_groups),
            quality,
        }
    }

    /// The plain pipeline and the one that can fade, unless the style has no part in the stage.
    pub fn pair(
        &mut self,
        gpu: &Gpu,
        stage: Stage,
        style: Style,
    ) -> Option<[wgpu::RenderPipeline; 2]> {
        let style = match stage {
            Stage::Surface => {
                return Some([style, style.fading()].map(|own| self.surface(gpu, own)));
            }
            Stage::Depth if self.quality.has_occlusion => style.bare(),
            Stage::Depth => return None,
            Stage::Shadow => Style { double_sided: true, ..style.bare() },
        };
        style.casts().then(|| [style, style.fading()].map(|own| self.caster(gpu, own)))
    }

    fn surface(&mut self, gpu: &Gpu, style: Style) -> wgpu::RenderPipeline {
        let Family { module, layout, made } = &mut self.surfaces;
        let make = || {
            let is_smoothed = style.masked && self.quality.samples > 1;
            let mut constants = style.constants();
            constants.extend([
                ("UNLIT", style.unlit.into()),
                ("BLENDED", style.blended.into()),
                ("SMOOTH_CUT", is_smoothed.into()),
                ("FACETED", style.faceted.into()),
                ("FINE", self.quality.is_fine.into()),
                ("OCCLUDED", (self.quality.has_occlusion && !style.blended).into()),
                ("CASCADES", self.quality.cascades.len() as f64),
                ("SHADOW_TAPS", self.quality.shadow_taps.into()),
            ]);
            let blend = style.blended.then_some(wgpu::BlendState::ALPHA_BLENDING);
            let targets = [Some(wgpu::ColorTargetState { blend, ..targets::HDR.into() })];
            let mut descriptor = descriptor(module, layout, style, &constants);
            descriptor.fragment = Some(fragment(&descriptor.vertex, "shade", &targets));
            descriptor.multisample.count = self.quality.samples;
            descriptor.multisample.alpha_to_coverage_enabled = is_smoothed;
            gpu.device.create_render_pipeline(&descriptor)
        };
        made.entry(style).or_insert_with(make).clone()
    }

    fn caster(&mut self, gpu: &Gpu, style: Style) -> wgpu::RenderPipeline {
        let Family { module, layout, made } = &mut self.casters;
        let make = || {
            let constants = style.constants();
            let mut descriptor = descriptor(module, layout, style, &constants);
            descriptor.fragment =
                style.masked.then(|| fragment(&descriptor.vertex, "cut_out", &[]));
            gpu.device.create_render_pipeline(&descriptor)
        };
        made.entry(style).or_insert_with(make).clone()
    }
}

/// With no fragment stage, and one sample.
fn descriptor<'a>(
    module: &'a wgpu::ShaderModule,
    layout: &'a wgpu::PipelineLayout,
    style: Style,
    constants: &'a [(&str, f64)],
) -> wgpu::RenderPipelineDescriptor<'a> {
    wgpu::RenderPipelineDescriptor {
        label: Some("model"),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some("place"),
            compilation_options: wgpu::PipelineCompilationOptions {
                constants,
                ..Default::default()
            },
            buffers: &VERTEX_BUFFERS,
        },
        fragment: None,
        primitive: style.primitive(),
        depth_stencil: Some(targets::depth_test(!style.blended)),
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
