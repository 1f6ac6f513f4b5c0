//! The window itself, with its renderer and its egui.

use std::sync::Arc;

use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::grab::Grab;
use crate::render::{Screen, Stats};
use crate::scene::Frame;
use crate::ui;

const SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);

pub struct GameWindow {
    screen: Screen,
    egui: egui_winit::State,
    window: Arc<Window>,
    grab: Grab,
    title: String,
}

impl GameWindow {
    pub fn open(event_loop: &ActiveEventLoop) -> Result<Self, String> {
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
            screen: Screen::new(window.clone())?,
            egui,
            window,
            grab: Grab::default(),
            title,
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

    pub fn set_title(&mut self, title: &str) {
        if self.title != title {
            self.title = title.into();
            self.window.set_title(&title.replace('\0', ""));
        }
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
