//! Keeps the pointer in the window while it steers the camera.

use winit::window::{CursorGrabMode, Window};

/// The part of a window that a grab needs.
pub trait Pointer {
    fn try_grab(&self, mode: CursorGrabMode) -> bool;
    fn show(&self, is_visible: bool);
}

impl Pointer for Window {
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
    }

    impl Pointer for Fussy {
        fn try_grab(&self, mode: CursorGrabMode) -> bool {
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
