//! The textures that the world is rendered into, and helpers that begin render passes.

use super::Gpu;

pub const HDR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
/// Depth is reversed: greater values are nearer, and 0 is infinitely far away.
pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::BLACK);

pub struct RenderTargets {
    pub size: [u32; 2],
    /// Linear HDR colour, with one sample per pixel.
    pub hdr: wgpu::TextureView,
    /// Depth, with one sample per pixel. A pass that does not write it may both sample it and test
    /// against it.
    pub depth: wgpu::TextureView,
    /// With MSAA, surfaces are drawn here and then resolved to `hdr` and `depth`.
    pub multisampled: Option<MultisampledTargets>,
}

pub struct MultisampledTargets {
    pub hdr: wgpu::TextureView,
    pub depth: wgpu::TextureView,
}

impl RenderTargets {
    pub fn new(gpu: &Gpu, size: [u32; 2], samples: u32) -> Self {
        Self {
            size,
            hdr: gpu.render_target("hdr", size, HDR, 1),
            depth: gpu.render_target("depth", size, DEPTH, 1),
            multisampled: (samples > 1).then(|| MultisampledTargets {
                hdr: gpu.render_target("hdr samples", size, HDR, samples),
                depth: gpu.render_target("depth samples", size, DEPTH, samples),
            }),
        }
    }

    /// Begins the pass that draws the world's surfaces, clearing colour and depth.
    pub fn begin_surface_pass<'a>(
        &self,
        encoder: &'a mut wgpu::CommandEncoder,
    ) -> wgpu::RenderPass<'a> {
        let (color, depth) = match &self.multisampled {
            None => (color_attachment(&self.hdr, CLEAR), &self.depth),
            Some(MultisampledTargets { hdr, depth }) => {
                let color = wgpu::RenderPassColorAttachment {
                    resolve_target: Some(&self.hdr),
                    ops: wgpu::Operations { load: CLEAR, store: wgpu::StoreOp::Discard },
                    ..color_attachment(hdr, CLEAR)
                };
                (color, depth)
            }
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("surfaces"),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(cleared_depth(depth)),
            ..Default::default()
        })
    }
}

pub fn color_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &str,
    target: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        color_attachments: &[Some(color_attachment(target, load))],
        ..Default::default()
    })
}

pub fn depth_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    label: &str,
    target: &wgpu::TextureView,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        depth_stencil_attachment: Some(cleared_depth(target)),
        ..Default::default()
    })
}

/// Returns a depth test that passes fragments at least as near as the stored depth.
pub fn depth_test(write: bool) -> wgpu::DepthStencilState {
    wgpu::DepthStencilState {
        format: DEPTH,
        depth_write_enabled: Some(write),
        depth_compare: Some(wgpu::CompareFunction::GreaterEqual),
        stencil: wgpu::StencilState::default(),
        bias: wgpu::DepthBiasState::default(),
    }
}

pub fn color_attachment(
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPassColorAttachment<'_> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops }
}

fn cleared_depth(view: &wgpu::TextureView) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let clear = wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: wgpu::StoreOp::Store };
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops: Some(clear), stencil_ops: None }
}
