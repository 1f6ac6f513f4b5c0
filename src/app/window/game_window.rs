//! The window, with its renderer and its egui state.

use std::sync::Arc;

use web_time::Instant;
use winit::dpi::PhysicalPosition;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Icon, Window, WindowAttributes};

#[cfg(target_family = "wasm")]
use super::browser::{CursorGrab, set_fullscreen};
#[cfg(not(target_family = "wasm"))]
use super::cursor_grab::{CursorGrab, set_fullscreen};
use super::egui_clipboard::EguiClipboard;
use crate::app::storage::settings::DisplaySettings;
use crate::content::languages::Language;
use crate::content::{Content, Image};
use crate::render::{RenderStats, WindowRenderer};
use crate::scene::Frame;
use crate::ui;

/// Larger icons are scaled down to this many pixels a side.
const MAX_ICON_SIZE: u32 = 128;

pub struct GameWindow {
    renderer: WindowRenderer,
    egui: egui_winit::State,
    window: Arc<Window>,
    grab: CursorGrab,
    clipboard: EguiClipboard,
    title: String,
    icon: Option<u64>,
    is_fullscreen: bool,
}

impl GameWindow {
    pub fn open(
        event_loop: &ActiveEventLoop,
        attributes: WindowAttributes,
        display: &DisplaySettings,
    ) -> Result<Self, String> {
        let title = String::from("Quillon");
        let window = event_loop
            .create_window(attributes.with_title(&title))
            .map_err(|error| format!("cannot open a window: {error}"))?;
        let window = Arc::new(window);
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        let mut egui =
            egui_winit::State::new(context, egui::ViewportId::ROOT, &window, None, None, None);
        egui.set_clipboard_shortcuts(false);
        window.request_redraw();
        Ok(Self {
            renderer: WindowRenderer::new(window.clone(), display.quality())?,
            egui,
            window,
            grab: CursorGrab::default(),
            clipboard: EguiClipboard::default(),
            title,
            icon: None,
            is_fullscreen: false,
        })
    }

    pub fn context(&self) -> &egui::Context {
        self.egui.egui_ctx()
    }

    /// Passes an event to egui. It gets key events only while it is showing widgets.
    pub fn forward_to_egui(&mut self, event: &WindowEvent, has_widgets: bool) {
        if has_widgets || !matches!(event, WindowEvent::KeyboardInput { .. }) {
            let _ = self.egui.on_window_event(&self.window, event);
        }
    }

    pub fn update_title_and_icon(&mut self, content: &Content, language: &Language) {
        let (title, identity) = (language.interface.tr(&content.title), &content.identity);
        if self.title != title {
            self.title = title.into();
            self.window.set_title(&title.replace('\0', ""));
        }
        let image = identity.icon.as_deref();
        if self.icon != image.map(|image| image.id) {
            self.icon = image.map(|image| image.id);
            self.window.set_window_icon(image.and_then(icon));
        }
    }

    pub fn apply_settings(&mut self, display: &DisplaySettings) -> Result<(), String> {
        if std::mem::replace(&mut self.is_fullscreen, display.fullscreen) != display.fullscreen {
            set_fullscreen(&self.window, display.fullscreen);
        }
        self.renderer.set_vsync(display.vsync);
        self.renderer.set_quality(display.quality())
    }

    /// Converts a position in pixels to fractions of the window's size.
    pub fn normalized_position(&self, pixel: PhysicalPosition<f64>) -> egui::Pos2 {
        let size = self.window.inner_size();
        let fraction = |coordinate: f64, side: u32| coordinate as f32 / side.max(1) as f32;
        egui::pos2(fraction(pixel.x, size.width), fraction(pixel.y, size.height))
    }

    pub fn scale_factor(&self) -> f64 {
        self.window.scale_factor()
    }

    pub fn set_cursor_grab(&mut self, is_wanted: bool) {
        self.grab.update(&*self.window, is_wanted);
    }

    pub fn is_cursor_grabbed(&self) -> bool {
        self.grab.is_held
    }

    /// `started` is when work on the frame began.
    pub fn draw(
        &mut self,
        frame: &Frame,
        started: Instant,
        mut draw_ui: impl FnMut(&egui::Context, &RenderStats),
    ) -> Result<(), String> {
        let (mut input, stats) = (self.egui.take_egui_input(&self.window), self.renderer.stats());
        self.clipboard.handle_shortcuts(&mut input);
        let (overlay, mut output) =
            ui::paint(self.context(), input, |context| draw_ui(context, &stats));
        if self.grab.is_held {
            output.cursor_icon = egui::CursorIcon::None;
        }
        self.clipboard.copy_from(&output);
        self.egui.handle_platform_output(&self.window, output);
        self.window.request_redraw();
        self.renderer.draw(frame, overlay, started)
    }
}

fn icon(image: &Image) -> Option<Icon> {
    let side = MAX_ICON_SIZE.min(image.width.max(image.height));
    Icon::from_rgba(image::imageops::thumbnail(image.icon()?, side, side).into_raw(), side, side)
        .ok()
}
