//! The controls that work the menus. They cannot be rebound, so no rebinding can lock a player out.

use egui::Pos2;

use crate::content::input::Binding;

/// What a key, a pad or the mouse asks of a menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Accept,
    Back,
    Clear,
    TabBefore,
    TabAfter,
    Scroll(isize),
    /// The pointer is here, in shares of the window.
    Hover(Pos2),
    Click(Pos2),
    Drag(Pos2),
}

/// The first key and the first pad button of each are the ones that hints show.
const CONTROLS: [(Nav, &[&str]); 11] = [
    (Nav::Up, &["arrow_up", "w", "pad_up", "left_stick_up"]),
    (Nav::Down, &["arrow_down", "s", "pad_down", "left_stick_down"]),
    (Nav::Left, &["arrow_left", "a", "pad_left", "left_stick_left"]),
    (Nav::Right, &["arrow_right", "d", "pad_right", "left_stick_right"]),
    (Nav::Accept, &["enter", "numpad_enter", "space", "pad_south"]),
    (Nav::Back, &["escape", "backspace", "mouse_right", "mouse_back", "pad_east"]),
    (Nav::Clear, &["delete", "mouse_middle", "pad_west"]),
    (Nav::TabBefore, &["q", "page_up", "pad_lb"]),
    (Nav::TabAfter, &["e", "tab", "page_down", "pad_rb"]),
    (Nav::Scroll(-1), &["wheel_up"]),
    (Nav::Scroll(1), &["wheel_down"]),
];

impl Nav {
    pub fn of(control: &str) -> Option<Self> {
        CONTROLS.iter().find(|(_, controls)| controls.contains(&control)).map(|(nav, _)| *nav)
    }

    pub(super) fn cap(self, is_on_pad: bool) -> Option<Binding> {
        let (_, controls) = CONTROLS.iter().find(|(own, _)| *own == self)?;
        let control = controls.iter().find(|own| Binding::is_pad_control(own) == is_on_pad)?;
        Some(Binding { control: (*control).into(), modifier: None })
    }
}
