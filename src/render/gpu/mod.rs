//! The GPU device, its error state, and helpers that create common resources.

pub mod binding;
pub mod fullscreen;
pub mod shader_reload;
pub mod shaders;
pub mod targets;
pub mod timers;
// A page has no shaders to edit, and leaves compiling them to the browser.
#[cfg(test)]
mod translation_tests;
#[cfg(not(target_family = "wasm"))]
mod validation;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use shaders::ShaderSources;

use crate::platform::IS_BROWSER;

pub const DRIVER_ADVICE: &str = match IS_BROWSER {
    true => "turn on graphics acceleration in the browser's settings, or try another browser",
    false => {
        "install a Vulkan, Metal or DirectX 12 driver (on Debian, mesa-vulkan-drivers works even with no GPU)"
    }
};

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    shaders: Arc<ShaderSources>,
    lost: Arc<AtomicBool>,
    error: Arc<Mutex<Option<String>>>,
    uploaded: Arc<AtomicUsize>,
}

/// Validation layers are slow, so even a debug build enables them only with `WGPU_VALIDATION=1`.
pub fn create_instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
    let flags = wgpu::InstanceFlags::empty();
    // Wine's Direct3D 12 is only a layer over Vulkan, and cannot compile the shaders.
    let is_wine = cfg!(windows) && std::env::var_os("WINECONFIGDIR").is_some();
    let backends = if is_wine { wgpu::Backends::VULKAN } else { wgpu::Backends::PRIMARY };
    wgpu::Instance::new(wgpu::InstanceDescriptor { flags, backends, ..descriptor }.with_env())
}

impl Gpu {
    pub fn headless() -> Result<Self, String> {
        let instance = create_instance(wgpu::InstanceDescriptor::new_without_display_handle());
        pollster::block_on(Self::open(&instance, None))
    }

    /// Returns the device that all tests share.
    #[cfg(test)]
    pub fn shared() -> Self {
        static GPU: std::sync::LazyLock<Gpu> =
            std::sync::LazyLock::new(|| Gpu::headless().unwrap());
        Self { uploaded: Arc::default(), ..GPU.clone() }
    }

    pub async fn open(
        instance: &wgpu::Instance,
        compatible_surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, String> {
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions {
            power_preference,
            compatible_surface,
            ..Default::default()
        };
        let adapter = instance
            .request_adapter(&options)
            .await
            .map_err(|_| format!("there is no graphics adapter to draw with; {DRIVER_ADVICE}"))?;
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: adapter.limits(),
            required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
            ..Default::default()
        };
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(|error| {
            format!("the graphics adapter will not start ({error}); {DRIVER_ADVICE}")
        })?;

        let shaders = Arc::new(ShaderSources::built_in());
        let (lost, error, uploaded) = Default::default();
        let gpu = Self { adapter, device, queue, shaders, lost, error, uploaded };
        let (lost, first_error) = (gpu.lost.clone(), gpu.error.clone());
        gpu.device.set_device_lost_callback(move |_, _| lost.store(true, Ordering::Relaxed));
        // Without this handler, wgpu panics on an error.
        gpu.device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            if let Ok(mut first) = first_error.lock() {
                first.get_or_insert_with(|| error.to_string());
            }
        }));
        Ok(gpu)
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    pub fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }

    /// Returns the first error since the last call.
    pub fn take_error(&self) -> Option<String> {
        self.error.lock().ok()?.take()
    }

    pub fn max_texture_size(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    /// Blocks until all submitted work has finished.
    pub fn wait(&self) -> Result<(), String> {
        // wgpu reports a device that is lost during the wait only by panicking.
        let poll = AssertUnwindSafe(|| self.device.poll(wgpu::PollType::wait_indefinitely()));
        match (!self.is_lost()).then(|| catch_unwind(poll)) {
            Some(Ok(polled)) if !self.is_lost() => {
                polled.map(drop).map_err(|error| error.to_string())
            }
            _ => Err("the graphics device was lost".into()),
        }
    }

    pub fn with_shaders(&self, shaders: ShaderSources) -> Self {
        Self { shaders: Arc::new(shaders), ..self.clone() }
    }

    /// `label` is the path of a file in `shaders/`, without its extension.
    pub fn shader_module(&self, label: &str) -> wgpu::ShaderModule {
        let source = wgpu::ShaderSource::Wgsl(self.shaders.source(label).into());
        self.device
            .create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
    }

    /// Creates a zeroed buffer that the queue can write to.
    pub fn buffer(&self, label: &str, usage: wgpu::BufferUsages, size: usize) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(label),
            size: size as u64,
            usage: usage | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    pub fn buffer_with_data(
        &self,
        label: &str,
        usage: wgpu::BufferUsages,
        bytes: &[u8],
    ) -> wgpu::Buffer {
        let buffer = self.buffer(label, usage, bytes.len());
        self.write(&buffer, 0, bytes);
        buffer
    }

    /// Writes a buffer from its start, first replacing it with a larger one if it is too small.
    pub fn write_growing(&self, buffer: &mut wgpu::Buffer, bytes: &[u8]) {
        self.ensure_size(buffer, bytes.len());
        self.write(buffer, 0, bytes);
    }

    /// Replaces a buffer that is too small with a larger, empty one. Returns whether it did so.
    pub fn ensure_size(&self, buffer: &mut wgpu::Buffer, bytes: usize) -> bool {
        let is_too_small = buffer.size() < bytes as u64;
        if is_too_small {
            *buffer = self.buffer("grown", buffer.usage(), bytes.next_power_of_two());
        }
        is_too_small
    }

    pub fn write(&self, buffer: &wgpu::Buffer, offset: u64, bytes: &[u8]) {
        self.count_upload(bytes.len());
        self.queue.write_buffer(buffer, offset, bytes);
    }

    pub fn count_upload(&self, bytes: usize) {
        self.uploaded.fetch_add(bytes, Ordering::Relaxed);
    }

    /// Returns the number of bytes uploaded since the last call.
    pub fn take_uploaded(&self) -> usize {
        self.uploaded.swap(0, Ordering::Relaxed)
    }

    /// Creates a texture that can be rendered to and then sampled.
    pub fn render_target(
        &self,
        label: &str,
        size: [u32; 2],
        format: wgpu::TextureFormat,
        sample_count: u32,
    ) -> wgpu::TextureView {
        let descriptor =
            wgpu::TextureDescriptor { sample_count, ..texture_descriptor(label, size, format) };
        self.device.create_texture(&descriptor).create_view(&Default::default())
    }

    pub fn bilinear_sampler(&self) -> wgpu::Sampler {
        self.device.create_sampler(&bilinear_descriptor())
    }

    pub fn trilinear_sampler(&self) -> wgpu::Sampler {
        let mipmap_filter = wgpu::MipmapFilterMode::Linear;
        self.device
            .create_sampler(&wgpu::SamplerDescriptor { mipmap_filter, ..bilinear_descriptor() })
    }

    /// Bindings are numbered in order, from 0.
    pub fn bind_group_layout(
        &self,
        label: &str,
        visibility: wgpu::ShaderStages,
        bindings: &[wgpu::BindingType],
    ) -> wgpu::BindGroupLayout {
        self.bind_group_layout_with_stages(
            label,
            bindings.iter().map(|&binding| (visibility, binding)),
        )
    }

    /// Like [`Self::bind_group_layout`], but each binding has its own shader stages.
    pub fn bind_group_layout_with_stages(
        &self,
        label: &str,
        bindings: impl IntoIterator<Item = (wgpu::ShaderStages, wgpu::BindingType)>,
    ) -> wgpu::BindGroupLayout {
        let entry = |(binding, (visibility, ty))| wgpu::BindGroupLayoutEntry {
            binding,
            visibility,
            ty,
            count: None,
        };
        let entries: Vec<_> = (0..).zip(bindings).map(entry).collect();
        self.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor {
            label: Some(label),
            entries: &entries,
        })
    }

    /// Bindings are numbered in order, from 0.
    pub fn bind_group<'a>(
        &self,
        layout: &wgpu::BindGroupLayout,
        resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout,
            entries: &entries,
        })
    }

    pub fn compute_pipeline(
        &self,
        module: &wgpu::ShaderModule,
        layout: &wgpu::PipelineLayout,
        entry_point: &str,
    ) -> wgpu::ComputePipeline {
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(entry_point),
            layout: Some(layout),
            module,
            entry_point: Some(entry_point),
            compilation_options: Default::default(),
            cache: None,
        })
    }

    pub fn pipeline_layout(&self, layouts: &[&wgpu::BindGroupLayout]) -> wgpu::PipelineLayout {
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &layouts.iter().copied().map(Some).collect::<Vec<_>>(),
            immediate_size: 0,
        })
    }
}

/// Describes a plain 2D texture that can be rendered to and sampled.
pub fn texture_descriptor(
    label: &str,
    [width, height]: [u32; 2],
    format: wgpu::TextureFormat,
) -> wgpu::TextureDescriptor<'_> {
    wgpu::TextureDescriptor {
        label: Some(label),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    }
}

pub fn bilinear_descriptor() -> wgpu::SamplerDescriptor<'static> {
    wgpu::SamplerDescriptor {
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    }
}
