//! The inputs that operate menus. They cannot be rebound, so rebinding can never lock a player out.

use egui::Pos2;

use crate::content::input::Binding;

/// A menu action from the keyboard, a pad or the mouse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MenuInput {
    Up,
    Down,
    Left,
    Right,
    Accept,
    Back,
    Clear,
    PreviousTab,
    NextTab,
    Scroll(isize),
    /// Pointer positions are normalised: 0 to 1 across the window.
    Hover(Pos2),
    Click(Pos2),
    Drag(Pos2),
}

/// Hints show the first key, or the first pad button, of each entry.
const MENU_BINDINGS: [(MenuInput, &[&str]); 11] = [
    (MenuInput::Up, &["arrow_up", "w", "pad_up", "left_stick_up"]),
    (MenuInput::Down, &["arrow_down", "s", "pad_down", "left_stick_down"]),
    (MenuInput::Left, &["arrow_left", "a", "pad_left", "left_stick_left"]),
    (MenuInput::Right, &["arrow_right", "d", "pad_right", "left_stick_right"]),
    (MenuInput::Accept, &["enter", "numpad_enter", "space", "pad_south"]),
    (MenuInput::Back, &["escape", "backspace", "mouse_right", "mouse_back", "pad_east"]),
    (MenuInput::Clear, &["delete", "mouse_middle", "pad_west"]),
    (MenuInput::PreviousTab, &["q", "page_up", "pad_lb"]),
    (MenuInput::NextTab, &["e", "tab", "page_down", "pad_rb"]),
    (MenuInput::Scroll(-1), &["wheel_up"]),
    (MenuInput::Scroll(1), &["wheel_down"]),
];

impl MenuInput {
    pub fn from_control(control: &str) -> Option<Self> {
        MENU_BINDINGS
            .iter()
            .find(|(_, controls)| controls.contains(&control))
            .map(|(input, _)| *input)
    }

    pub(super) fn hint_binding(self, is_on_pad: bool) -> Option<Binding> {
        let (_, controls) = MENU_BINDINGS.iter().find(|(input, _)| *input == self)?;
        let control =
            controls.iter().find(|control| Binding::is_pad_control(control) == is_on_pad)?;
        Some(Binding { control: (*control).into(), modifier: None })
    }
}
