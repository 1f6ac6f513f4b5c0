//! The pipelines that draw effects. They cover every effect script, so none is created during play.

use super::{meshes, quad_grids, streaks};
use crate::render::gpu::targets;
use crate::render::gpu::{Gpu, binding};
use crate::render::resources::view::ViewBindings;

pub struct EffectPipelines {
    pub resource_layout: wgpu::BindGroupLayout,
    pub depth_layout: wgpu::BindGroupLayout,
    pub particles: wgpu::RenderPipeline,
    pub quad_grids: wgpu::RenderPipeline,
    pub particle_meshes: wgpu::RenderPipeline,
    pub blended_meshes: wgpu::RenderPipeline,
    pub streaks: wgpu::RenderPipeline,
}

/// A shader, and the layout of its pipelines.
struct Program {
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
}

impl EffectPipelines {
    pub fn new(gpu: &Gpu, view: &ViewBindings) -> Self {
        use binding::{SAMPLER, STORAGE, UNIFORM};
        let array = binding::texture(true, wgpu::TextureViewDimension::D2Array);
        let bindings = [UNIFORM, STORAGE, STORAGE, STORAGE, STORAGE, STORAGE, array, SAMPLER];
        let resource_layout =
            gpu.bind_group_layout("effects", wgpu::ShaderStages::VERTEX_FRAGMENT, &bindings);
        let depth_layout = gpu.bind_group_layout(
            "scene depth",
            wgpu::ShaderStages::FRAGMENT,
            &[binding::UNFILTERABLE_TEXTURE],
        );

        let program = |name, layouts: &[&wgpu::BindGroupLayout]| Program {
            module: gpu.shader_module(name),
            layout: gpu.pipeline_layout(layouts),
        };
        let sprite = program("effects/sprites", &[&view.layout, &resource_layout, &depth_layout]);
        let mesh = program("effects/meshes", &[&view.layout, &resource_layout]);
        let streak = program("effects/streaks", &[&view.layout]);
        let grid_buffers = [Some(quad_grids::VERTICES)];
        let particle_buffers = [meshes::VERTICES, meshes::BUCKET_START].map(Some);
        let blended_buffers = [meshes::VERTICES, meshes::BLENDED_INSTANCES].map(Some);
        let streak_buffers = [Some(streaks::INSTANCES)];
        Self {
            particles: sprite.pipeline(gpu, "vs_particle", "fs_main", &[], false),
            quad_grids: sprite.pipeline(gpu, "vs_decal_or_ribbon", "fs_main", &grid_buffers, false),
            particle_meshes: mesh.pipeline(
                gpu,
                "vs_particle",
                "fs_particle",
                &particle_buffers,
                true,
            ),
            blended_meshes: mesh.pipeline(
                gpu,
                "vs_blended_mesh",
                "fs_blended_mesh",
                &blended_buffers,
                false,
            ),
            streaks: streak.pipeline(gpu, "vs_main", "fs_main", &streak_buffers, false),
            resource_layout,
            depth_layout,
        }
    }
}

impl Program {
    fn pipeline(
        &self,
        gpu: &Gpu,
        vertex: &str,
        fragment: &str,
        buffers: &[Option<wgpu::VertexBufferLayout>],
        is_opaque: bool,
    ) -> wgpu::RenderPipeline {
        let Self { module, layout } = self;
        let blend = (!is_opaque).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(vertex),
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(vertex),
                compilation_options: Default::default(),
                buffers,
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(wgpu::ColorTargetState { blend, ..targets::HDR.into() })],
            }),
            primitive: wgpu::PrimitiveState::default(),
            depth_stencil: Some(targets::depth_test(is_opaque)),
            multisample: wgpu::MultisampleState::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}
