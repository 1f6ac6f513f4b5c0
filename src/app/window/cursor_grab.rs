//! Keeps the cursor in the window while the mouse controls the camera, and fills the screen.

use winit::dpi::PhysicalPosition;
use winit::window::{CursorGrabMode, Fullscreen, Window};

pub fn set_fullscreen(window: &Window, is_wanted: bool) {
    window.set_fullscreen(is_wanted.then_some(Fullscreen::Borderless(None)));
}

/// The window operations that a grab needs. Tests supply a fake.
pub trait CursorControl {
    /// Moves the cursor into the window, on platforms where a grab does not.
    fn move_inside(&self);
    fn try_grab(&self, mode: CursorGrabMode) -> bool;
    fn set_visible(&self, is_visible: bool);
}

impl CursorControl for Window {
    fn move_inside(&self) {
        // These platforms lock the cursor wherever it is, so a click could land on another program.
        if cfg!(any(windows, target_os = "macos")) {
            let size = self.inner_size();
            self.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2)).ok();
        }
    }

    fn try_grab(&self, mode: CursorGrabMode) -> bool {
        self.set_cursor_grab(mode).is_ok()
    }

    fn set_visible(&self, is_visible: bool) {
        self.set_cursor_visible(is_visible);
    }
}

#[derive(Default)]
pub struct CursorGrab {
    pub is_held: bool,
}

impl CursorGrab {
    /// Call this every frame. Each platform supports only some grab modes, and X11 may refuse all
    /// of them for a while.
    pub fn update(&mut self, window: &impl CursorControl, is_wanted: bool) {
        if is_wanted == self.is_held {
            return;
        }
        if is_wanted {
            // This comes first, because on macOS moving the cursor ends a lock.
            window.move_inside();
            self.is_held = window.try_grab(CursorGrabMode::Locked)
                || window.try_grab(CursorGrabMode::Confined);
        } else {
            window.try_grab(CursorGrabMode::None);
            self.is_held = false;
        }
        window.set_visible(!self.is_held);
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[derive(Default)]
    struct FakeWindow {
        allowed_mode: Cell<Option<CursorGrabMode>>,
        is_hidden: Cell<bool>,
        is_inside: Cell<bool>,
    }

    impl CursorControl for FakeWindow {
        fn move_inside(&self) {
            self.is_inside.set(true);
        }

        fn try_grab(&self, mode: CursorGrabMode) -> bool {
            assert!(self.is_inside.get(), "the pointer was grabbed outside the window");
            self.allowed_mode.get() == Some(mode)
        }

        fn set_visible(&self, is_visible: bool) {
            self.is_hidden.set(!is_visible);
        }
    }

    #[test]
    fn a_refused_grab_falls_back_and_is_tried_again() {
        for mode in [CursorGrabMode::Locked, CursorGrabMode::Confined] {
            let (window, mut grab) = (FakeWindow::default(), CursorGrab::default());
            for _ in 0..3 {
                grab.update(&window, true);
                assert!(!grab.is_held && !window.is_hidden.get());
            }
            window.allowed_mode.set(Some(mode));
            grab.update(&window, true);
            assert!(grab.is_held && window.is_hidden.get());
            grab.update(&window, false);
            assert!(!grab.is_held && !window.is_hidden.get());
        }
    }
}
