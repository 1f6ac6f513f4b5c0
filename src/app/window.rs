//! The window itself, with its renderer and its egui.

use std::sync::Arc;

use winit::dpi::{LogicalSize, PhysicalPosition};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Icon, Window};

use super::grab::Grab;
use super::settings::Display;
use crate::content::{Content, Image};
use crate::render::{Screen, Stats};
use crate::scene::Frame;
use crate::ui;

const SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
/// Pixels. A larger icon is shrunk to it.
const ICON_SIDE: u32 = 128;

pub struct GameWindow {
    screen: Screen,
    egui: egui_winit::State,
    window: Arc<Window>,
    grab: Grab,
    title: String,
    icon: Option<u64>,
    is_fullscreen: bool,
}

impl GameWindow {
    pub fn open(event_loop: &ActiveEventLoop, display: &Display) -> Result<Self, String> {
        let title = String::from("Quillon");
        let attributes = Window::default_attributes().with_title(&title).with_inner_size(SIZE);
        let window = event_loop
            .create_window(attributes)
            .map_err(|error| format!("cannot open a window: {error}"))?;
        let window = Arc::new(window);
        let context = egui::Context::default();
        context.set_theme(egui::Theme::Dark);
        let egui =
            egui_winit::State::new(context, egui::ViewportId::ROOT, &window, None, None, None);
        window.request_redraw();
        Ok(Self {
            screen: Screen::new(window.clone(), display.quality())?,
            egui,
            window,
            grab: Grab::default(),
            title,
            icon: None,
            is_fullscreen: false,
        })
    }

    pub fn context(&self) -> &egui::Context {
        self.egui.egui_ctx()
    }

    /// egui follows the window always, and the keys only while it has widgets on show.
    pub fn show_egui(&mut self, event: &WindowEvent, has_widgets: bool) {
        if has_widgets || !matches!(event, WindowEvent::KeyboardInput { .. }) {
            let _ = self.egui.on_window_event(&self.window, event);
        }
    }

    /// Takes the game's title and icon.
    pub fn dress(&mut self, Content { title, identity, .. }: &Content) {
        if self.title != *title {
            self.title.clone_from(title);
            self.window.set_title(&title.replace('\0', ""));
        }
        let image = identity.icon.as_deref();
        if self.icon != image.map(|image| image.id) {
            self.icon = image.map(|image| image.id);
            self.window.set_window_icon(image.and_then(icon));
        }
    }

    pub fn follow(&mut self, display: &Display) -> Result<(), String> {
        if std::mem::replace(&mut self.is_fullscreen, display.fullscreen) != display.fullscreen {
            self.window.set_fullscreen(display.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        self.screen.set_vsync(display.vsync);
        self.screen.set_quality(display.quality())
    }

    /// Where a pixel lies, in shares of the window.
    pub fn locate(&self, pixel: PhysicalPosition<f64>) -> egui::Pos2 {
        let size = self.window.inner_size();
        let share = |at: f64, side: u32| at as f32 / side.max(1) as f32;
        egui::pos2(share(pixel.x, size.width), share(pixel.y, size.height))
    }

    pub fn hold_pointer(&mut self, is_wanted: bool) {
        self.grab.update(&*self.window, is_wanted);
    }

    pub fn holds_pointer(&self) -> bool {
        self.grab.is_held
    }

    pub fn draw(
        &mut self,
        frame: &Frame,
        mut draw_ui: impl FnMut(&egui::Context, &Stats),
    ) -> Result<(), String> {
        let (input, stats) = (self.egui.take_egui_input(&self.window), self.screen.stats());
        let (overlay, mut output) =
            ui::paint(self.context(), input, |context| draw_ui(context, &stats));
        if self.grab.is_held {
            output.cursor_icon = egui::CursorIcon::None;
        }
        self.egui.handle_platform_output(&self.window, output);
        self.window.request_redraw();
        self.screen.draw(frame, overlay)
    }
}

fn icon(image: &Image) -> Option<Icon> {
    let whole = image::RgbaImage::from_raw(image.width, image.height, image.rgba.clone())?;
    let side = ICON_SIDE.min(image.width.max(image.height));
    Icon::from_rgba(image::imageops::thumbnail(&whole, side, side).into_raw(), side, side).ok()
}
