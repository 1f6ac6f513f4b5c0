//! Draws to a window, and survives resizing, system sleep, and the loss of the surface or the
//! device.

use std::sync::Arc;
use std::time::Duration;

use web_time::Instant;
use winit::window::Window;

use super::auto_quality::{AutoQuality, FrameTime};
use super::gpu::{self, Gpu};
use super::passes::overlay::TextureHistory;
use super::quality::Quality;
use super::renderer::{RenderStats, Renderer};
use super::surface_recovery::{
    HIDDEN_FRAME_TIME, Repair, SurfaceRecovery, Swapchain, classify_status,
};
use crate::platform::IS_BROWSER;
use crate::scene::{Frame, Overlay};

const DEFAULT_MAX_TEXTURE_SIZE: u32 = wgpu::Limits::defaults().max_texture_dimension_2d;
/// If this many frames fail from the start, the player would only ever see a black window.
const MAX_FAILED_FIRST_FRAMES: u32 = 30;

pub struct WindowRenderer {
    window: Arc<Window>,
    instance: wgpu::Instance,
    /// A window can have only one surface, so this is `None` while the surface is being replaced.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    /// `None` from the loss of a device until its replacement has started.
    renderer: Option<Renderer>,
    /// Holds the overlay's textures while there is no renderer.
    saved_textures: TextureHistory,
    /// The player's choice. `None` leaves it to `auto_quality`.
    quality: Option<Quality>,
    /// It starts with the first frame that needs it.
    auto_quality: Option<AutoQuality>,
    last_started: Instant,
    /// A page cannot block, so it sleeps by skipping frames.
    sleeps_until: Instant,
    recovery: SurfaceRecovery,
    last_error: String,
    /// `None` once a frame has had no error.
    failed_first_frames: Option<u32>,
}

impl WindowRenderer {
    pub fn new(window: Arc<Window>, quality: Option<Quality>) -> Result<Self, String> {
        let display = Box::new(window.clone());
        let instance =
            gpu::create_instance(wgpu::InstanceDescriptor::new_with_display_handle(display));
        let surface = create_surface(&instance, &window)?;
        let (renderer, config) = create_renderer(&instance, &surface, quality)?;
        Ok(Self {
            window,
            instance,
            surface: Some(surface),
            config,
            renderer: Some(renderer),
            saved_textures: TextureHistory::default(),
            quality,
            auto_quality: None,
            last_started: Instant::now(),
            sleeps_until: Instant::now(),
            recovery: SurfaceRecovery::default(),
            last_error: String::new(),
            failed_first_frames: Some(0),
        })
    }

    /// Skips the frame if the window cannot present one now. An error is fatal. `started` is when work
    /// on the frame began.
    pub fn draw(
        &mut self,
        frame: &Frame,
        mut overlay: Overlay,
        started: Instant,
    ) -> Result<(), String> {
        let interval = started - std::mem::replace(&mut self.last_started, started);
        match &mut self.renderer {
            Some(renderer) => {
                renderer.overlay.update_textures(&renderer.gpu, &mut overlay.textures)
            }
            None => self.saved_textures.record_changes(&mut overlay.textures),
        }
        if Instant::now() < self.sleeps_until {
            return self.follow_frame_time(None);
        }
        let max_size = self.gpu().map_or(DEFAULT_MAX_TEXTURE_SIZE, Gpu::max_texture_size);
        let Some(size) = drawable_size(self.window.inner_size().into(), max_size) else {
            self.sleep(HIDDEN_FRAME_TIME);
            return self.follow_frame_time(None);
        };
        let (before_waiting, mut time) = (started.elapsed(), None);
        let mut recovery = std::mem::take(&mut self.recovery);
        let texture = recovery.next_texture(self, size);
        self.recovery = recovery;
        if let (Some(texture), Some(renderer)) = (texture?, &mut self.renderer) {
            let acquired = Instant::now();
            renderer.draw(frame, Some(&overlay), &texture.texture);
            let views = frame.other_views.len() as f32 + 1.0;
            time = Some(FrameTime {
                interval: interval.as_secs_f32(),
                cpu: (before_waiting + acquired.elapsed()).as_secs_f32(),
                gpu: renderer.gpu_time().map(|view| view.as_secs_f32() * views),
            });
            // On Wayland this holds the next frame until the display's next refresh.
            if self.config.present_mode == wgpu::PresentMode::AutoVsync {
                self.window.pre_present_notify();
            }
            renderer.gpu.queue.present(texture);
            if !renderer.gpu.is_lost() {
                self.recovery.note_frame_presented();
            }
        }
        self.check_frame()?;
        self.follow_frame_time(time)
    }

    /// `time` is `None` for a frame that was skipped.
    fn follow_frame_time(&mut self, time: Option<FrameTime>) -> Result<(), String> {
        let (None, Some(renderer)) = (self.quality, &mut self.renderer) else { return Ok(()) };
        let auto =
            self.auto_quality.get_or_insert_with(|| AutoQuality::new(renderer.gpu.is_software()));
        // Systems slow down a window in the background.
        let Some(time) = time.filter(|_| self.window.has_focus()) else {
            auto.interrupt();
            return Ok(());
        };
        let refresh = || {
            let millihertz = self.window.current_monitor()?.refresh_rate_millihertz()?;
            (millihertz > 0).then(|| 1000.0 / millihertz as f32)
        };
        if auto.add_frame(time, [self.config.width, self.config.height], refresh) {
            renderer.set_quality(auto.quality().with_env_overrides()?, self.config.format);
        }
        Ok(())
    }

    pub fn set_quality(&mut self, quality: Option<Quality>) -> Result<(), String> {
        if std::mem::replace(&mut self.quality, quality) != quality
            && let Some(renderer) = &mut self.renderer
        {
            let quality = quality.map_or_else(|| default_quality(&renderer.gpu), Ok)?;
            renderer.set_quality(quality, self.config.format);
            self.auto_quality = None;
        }
        Ok(())
    }

    pub fn set_vsync(&mut self, is_on: bool) {
        use wgpu::PresentMode::{AutoNoVsync, AutoVsync};
        let mode = if is_on { AutoVsync } else { AutoNoVsync };
        if std::mem::replace(&mut self.config.present_mode, mode) != mode {
            self.recovery.request(Repair::Configure);
        }
    }

    pub fn stats(&self) -> RenderStats {
        self.renderer.as_ref().map(Renderer::stats).unwrap_or_default()
    }

    fn gpu(&self) -> Option<&Gpu> {
        self.renderer.as_ref().map(|renderer| &renderer.gpu)
    }

    /// Returns whether there has been an error since the last call.
    fn report_error(&mut self) -> bool {
        let Some(error) = self.gpu().and_then(Gpu::take_error) else { return false };
        if error != self.last_error {
            tracing::warn!("a frame was not drawn properly: {error}");
            self.last_error = error;
        }
        true
    }

    fn check_frame(&mut self) -> Result<(), String> {
        let has_failed = self.report_error();
        self.failed_first_frames = self.failed_first_frames.filter(|_| has_failed).map(|it| it + 1);
        match self.failed_first_frames {
            Some(MAX_FAILED_FIRST_FRAMES..) => Err(format!(
                "the graphics driver cannot draw the game; try a newer one\n\n{}",
                self.last_error.trim_end()
            )),
            _ => Ok(()),
        }
    }
}

impl Swapchain for WindowRenderer {
    type Texture = wgpu::SurfaceTexture;

    fn is_device_lost(&self) -> bool {
        self.gpu().is_none_or(Gpu::is_lost)
    }

    fn sleep(&mut self, time: Duration) {
        match IS_BROWSER {
            true => self.sleeps_until = Instant::now() + time,
            false => std::thread::sleep(time),
        }
    }

    fn acquire(&mut self) -> (Option<Self::Texture>, Repair) {
        let surface = self.surface.as_ref();
        surface.map_or((None, Repair::NewSurface), |surface| {
            classify_status(surface.get_current_texture())
        })
    }

    fn configure(&mut self, size: [u32; 2]) -> Result<(), String> {
        [self.config.width, self.config.height] = size;
        // An earlier error, such as a shader that the driver rejected, must not be blamed on the
        // surface.
        self.report_error();
        let (Some(surface), Some(gpu)) = (&self.surface, self.gpu()) else { return Ok(()) };
        surface.configure(&gpu.device, &self.config);
        let failure = gpu.take_error().or_else(|| gpu.is_lost().then(|| "device lost".into()));
        let Some(failure) = failure else { return Ok(()) };
        Err(format!("the window cannot be drawn to ({failure}); {}", gpu::DRIVER_ADVICE))
    }

    fn restart(&mut self, with_device: bool) -> Result<(), String> {
        self.surface = None;
        // DirectX 12 cannot create a new device while any resource of the lost one is alive.
        if let Some(mut lost) = self.renderer.take_if(|_| with_device) {
            tracing::warn!("the graphics device was lost; starting it again");
            self.saved_textures = std::mem::take(&mut lost.overlay.history);
            self.auto_quality = None;
        }
        let surface = create_surface(&self.instance, &self.window)?;
        if self.renderer.is_none() {
            let (mut renderer, mut config) =
                create_renderer(&self.instance, &surface, self.quality)?;
            config.present_mode = self.config.present_mode;
            renderer.overlay.restore(&renderer.gpu, std::mem::take(&mut self.saved_textures));
            (self.renderer, self.config) = (Some(renderer), config);
        }
        self.surface = Some(surface);
        Ok(())
    }
}

fn create_surface(
    instance: &wgpu::Instance,
    window: &Arc<Window>,
) -> Result<wgpu::Surface<'static>, String> {
    instance
        .create_surface(window.clone())
        .map_err(|error| format!("the window cannot be drawn to ({error}); {}", gpu::DRIVER_ADVICE))
}

fn create_renderer(
    instance: &wgpu::Instance,
    surface: &wgpu::Surface,
    quality: Option<Quality>,
) -> Result<(Renderer, wgpu::SurfaceConfiguration), String> {
    let gpu = super::window_device::open(instance, surface)?;
    let quality = quality.map_or_else(|| default_quality(&gpu), Ok)?;
    let mut config = surface.get_default_config(&gpu.adapter, 1, 1).ok_or_else(|| {
        format!("the graphics adapter cannot draw to a window; {}", gpu::DRIVER_ADVICE)
    })?;
    let supported = surface.get_capabilities(&gpu.adapter).formats;
    let non_srgb = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
    config.format =
        supported.into_iter().find(|format| non_srgb.contains(format)).unwrap_or(config.format);
    config.present_mode = wgpu::PresentMode::AutoVsync;
    Ok((Renderer::new(gpu, quality, config.format), config))
}

fn default_quality(gpu: &Gpu) -> Result<Quality, String> {
    AutoQuality::new(gpu.is_software()).quality().with_env_overrides()
}

/// Returns `None` while the window has no area, such as when it is minimised.
pub(super) fn drawable_size(window: [u32; 2], max_size: u32) -> Option<[u32; 2]> {
    (!window.contains(&0)).then(|| window.map(|side| side.min(max_size)))
}
