//! The pipelines that draw effects. No script needs any other, so none is made in play.

use super::{meshes, sheets, streaks};
use crate::render::gpu::{Gpu, binding};
use crate::render::targets;
use crate::render::view::View;

pub struct Pipelines {
    pub paint_layout: wgpu::BindGroupLayout,
    pub depth_layout: wgpu::BindGroupLayout,
    pub particles: wgpu::RenderPipeline,
    pub sheets: wgpu::RenderPipeline,
    pub debris: wgpu::RenderPipeline,
    pub shells: wgpu::RenderPipeline,
    pub streaks: wgpu::RenderPipeline,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, view: &View) -> Self {
        use binding::{SAMPLER, STORAGE, UNIFORM};
        let array = binding::texture(true, wgpu::TextureViewDimension::D2Array);
        let bindings = [UNIFORM, STORAGE, STORAGE, STORAGE, STORAGE, STORAGE, array, SAMPLER];
        let paint_layout = gpu.layout("effects", wgpu::ShaderStages::VERTEX_FRAGMENT, &bindings);
        let depth_layout =
            gpu.layout("scene depth", wgpu::ShaderStages::FRAGMENT, &[binding::TEXELS]);

        let flat = (
            gpu.shader("effects/sprites"),
            gpu.pipeline_layout(&[&view.layout, &paint_layout, &depth_layout]),
        );
        let solid =
            (gpu.shader("effects/meshes"), gpu.pipeline_layout(&[&view.layout, &paint_layout]));
        let (debris, shells) =
            ([meshes::VERTICES, meshes::BUCKET_START], [meshes::VERTICES, meshes::SHELLS]);
        Self {
            particles: pipeline(gpu, &flat, ["place_particle", "paint"], &[], false),
            sheets: pipeline(
                gpu,
                &flat,
                ["place_sheet", "paint"],
                &[Some(sheets::VERTICES)],
                false,
            ),
            debris: pipeline(
                gpu,
                &solid,
                ["place_particle", "paint_particle"],
                &debris.map(Some),
                true,
            ),
            shells: pipeline(gpu, &solid, ["place_shell", "paint_shell"], &shells.map(Some), false),
            streaks: pipeline(
                gpu,
                &(gpu.shader("effects/streaks"), gpu.pipeline_layout(&[&view.layout])),
                ["place_streak", "paint_streak"],
                &[Some(streaks::INSTANCES)],
                false,
            ),
            paint_layout,
            depth_layout,
        }
    }
}

fn pipeline(
    gpu: &Gpu,
    (module, layout): &(wgpu::ShaderModule, wgpu::PipelineLayout),
    [vertex, fragment]: [&str; 2],
    buffers: &[Option<wgpu::VertexBufferLayout>],
    is_opaque: bool,
) -> wgpu::RenderPipeline {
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
