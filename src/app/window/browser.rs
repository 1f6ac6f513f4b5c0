//! The window as a canvas in a page, where the browser has the last word on the pointer and the screen.

use web_sys::HtmlCanvasElement;
use winit::keyboard::KeyCode;
use winit::platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys};
use winit::window::Window;

use super::{App, event_loop};
use crate::app::shell::Shell;
use crate::platform::page;
use crate::sim::Sim;

/// Hands the event loop to the browser, and returns at once.
pub fn spawn(
    shell: &'static mut Shell,
    on_tick: &'static mut dyn FnMut(&Sim),
    canvas: HtmlCanvasElement,
) -> Result<(), String> {
    let attributes = Window::default_attributes().with_canvas(Some(canvas));
    event_loop()?.spawn_app(App::new(shell, on_tick, attributes));
    Ok(())
}

#[derive(Default)]
pub struct CursorGrab {
    pub is_held: bool,
}

impl CursorGrab {
    pub fn update(&mut self, _: &Window, is_wanted: bool) {
        let lock = page::pointer_lock();
        lock.set_wanted(is_wanted);
        self.is_held = lock.is_held();
    }
}

pub fn set_fullscreen(_: &Window, is_wanted: bool) {
    page::fullscreen().set_wanted(is_wanted);
}

/// Escape frees the pointer and leaves full screen, and the page is not told of the key.
pub fn follow_escape(shell: &mut Shell) {
    if page::pointer_lock().take_revoked()
        && shell.wants_cursor_grab()
        && let Some(play) = &mut shell.live.play
    {
        play.people.key(KeyCode::Escape, true);
        play.people.key(KeyCode::Escape, false);
    }
    if page::fullscreen().take_revoked() {
        shell.profile.settings.display.fullscreen = false;
    }
}
