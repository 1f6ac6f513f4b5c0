//! Asks Windows about the layout of the calling thread, which must be the window's.

use windows_sys::Win32::UI::Input::KeyboardAndMouse::{MAPVK_VSC_TO_VK, MapVirtualKeyW, ToUnicode};
use winit::keyboard::KeyCode;
use winit::platform::scancode::PhysicalKeyExtScancode;

/// Without this flag, asking about a dead key would put its accent on the next letter typed.
const KEEP_KEYBOARD_STATE: u32 = 1 << 2;

#[expect(unsafe_code, reason = "winit tells what a key types only when it is pressed")]
pub fn typed_by(code: KeyCode) -> Option<char> {
    let (scancode, modifiers, mut text) = (code.to_scancode()?, [0_u8; 256], [0_u16; 4]);
    // SAFETY: The state has the 256 bytes that are read, and the buffer's length is given.
    let length = unsafe {
        let key = MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK);
        ToUnicode(key, scancode, modifiers.as_ptr(), text.as_mut_ptr(), 4, KEEP_KEYBOARD_STATE)
    };
    // A dead key gives -1, and its accent.
    char::from_u32(text[0].into()).filter(|_| length.abs() == 1)
}
