//! Keeps the pointer in the window while it steers the camera.

use winit::dpi::PhysicalPosition;
use winit::window::{CursorGrabMode, Window};

/// The part of a window that a grab needs.
pub trait Pointer {
    /// Makes sure that a grab will hold the pointer over the window.
    fn fetch(&self);
    fn try_grab(&self, mode: CursorGrabMode) -> bool;
    fn show(&self, is_visible: bool);
}

impl Pointer for Window {
    fn fetch(&self) {
        // These lock it wherever it is, and a click could then land on another program.
        if cfg!(any(windows, target_os = "macos")) {
            let size = self.inner_size();
            self.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2)).ok();
        }
    }

    fn try_grab(&self, mode: CursorGrabMode) -> bool {
        self.set_cursor_grab(mode).is_ok()
    }

    fn show(&self, is_visible: bool) {
        self.set_cursor_visible(is_visible);
    }
}

#[derive(Default)]
pub struct Grab {
    pub is_held: bool,
}

impl Grab {
    /// Call it every frame: platforms lack one mode or the other, and X11 may refuse both for a while.
    pub fn update(&mut self, window: &impl Pointer, is_wanted: bool) {
        if is_wanted == self.is_held {
            return;
        }
        if is_wanted {
            // First, because on macOS moving the pointer ends a lock.
            window.fetch();
            self.is_held = window.try_grab(CursorGrabMode::Locked)
                || window.try_grab(CursorGrabMode::Confined);
        } else {
            window.try_grab(CursorGrabMode::None);
            self.is_held = false;
        }
        window.show(!self.is_held);
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[derive(Default)]
    struct Fussy {
        allows: Cell<Option<CursorGrabMode>>,
        is_hidden: Cell<bool>,
        is_inside: Cell<bool>,
    }

    impl Pointer for Fussy {
        fn fetch(&self) {
            self.is_inside.set(true);
        }

        fn try_grab(&self, mode: CursorGrabMode) -> bool {
            assert!(self.is_inside.get(), "the pointer was grabbed outside the window");
            self.allows.get() == Some(mode)
        }

        fn show(&self, is_visible: bool) {
            self.is_hidden.set(!is_visible);
        }
    }

    #[test]
    fn a_refused_grab_falls_back_and_is_tried_again() {
        for mode in [CursorGrabMode::Locked, CursorGrabMode::Confined] {
            let (window, mut grab) = (Fussy::default(), Grab::default());
            for _ in 0..3 {
                grab.update(&window, true);
                assert!(!grab.is_held && !window.is_hidden.get());
            }
            window.allows.set(Some(mode));
            grab.update(&window, true);
            assert!(grab.is_held && window.is_hidden.get());
            grab.update(&window, false);
            assert!(!grab.is_held && !window.is_hidden.get());
        }
    }
}
