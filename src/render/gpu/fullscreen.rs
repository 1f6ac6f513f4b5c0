//! Helpers for passes that run one fragment shader over their whole target.

use super::Gpu;

/// Describes a pipeline whose shader includes `common/fullscreen.wgsl`.
#[derive(Default)]
pub struct FullscreenPipeline<'a> {
    pub entry_point: &'a str,
    pub layouts: &'a [&'a wgpu::BindGroupLayout],
    pub constants: &'a [(&'a str, f64)],
    pub color: Option<wgpu::ColorTargetState>,
    pub depth: Option<wgpu::DepthStencilState>,
    pub multisample: wgpu::MultisampleState,
}

impl FullscreenPipeline<'_> {
    pub fn build(self, gpu: &Gpu, module: &wgpu::ShaderModule) -> wgpu::RenderPipeline {
        let options =
            wgpu::PipelineCompilationOptions { constants: self.constants, ..Default::default() };
        let targets: Vec<_> = self.color.into_iter().map(Some).collect();
        gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.entry_point),
            layout: Some(&gpu.pipeline_layout(self.layouts)),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("vs_fullscreen"),
                compilation_options: options.clone(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(self.entry_point),
                compilation_options: options,
                targets: &targets,
            }),
            primitive: wgpu::PrimitiveState::default(),
            depth_stencil: self.depth,
            multisample: self.multisample,
            multiview_mask: None,
            cache: None,
        })
    }
}

pub fn draw(
    pass: &mut wgpu::RenderPass,
    pipeline: &wgpu::RenderPipeline,
    bind_groups: &[&wgpu::BindGroup],
) {
    pass.set_pipeline(pipeline);
    for (index, &group) in (0..).zip(bind_groups) {
        pass.set_bind_group(index, group, &[]);
    }
    pass.draw(0..3, 0..1);
}
