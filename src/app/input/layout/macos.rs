//! Asks macOS about the current layout, with the calls that winit makes for a key that is pressed.
//! They must be made on the main thread.
#![expect(unsafe_code, reason = "winit tells what a key types only when it is pressed")]

use std::ffi::{c_ulong, c_void};

use winit::keyboard::KeyCode;
use winit::platform::scancode::PhysicalKeyExtScancode;

const ACTION_DISPLAY: u16 = 3;
const NO_DEAD_KEYS: u32 = 1;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: *const c_void;
    fn TISCopyCurrentKeyboardLayoutInputSource() -> *const c_void;
    fn TISGetInputSourceProperty(source: *const c_void, key: *const c_void) -> *const c_void;
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const u8,
        key: u16,
        action: u16,
        modifiers: u32,
        keyboard_type: u32,
        options: u32,
        dead_key_state: *mut u32,
        max_length: c_ulong,
        length: *mut c_ulong,
        text: *mut u16,
    ) -> i32;
}

#[link(name = "CoreFoundation", kind = "framework")]
unsafe extern "C" {
    fn CFDataGetBytePtr(data: *const c_void) -> *const u8;
    fn CFRelease(object: *const c_void);
}

pub fn typed_by(code: KeyCode) -> Option<char> {
    let key = u16::try_from(code.to_scancode()?).ok()?;
    let (mut dead_key_state, mut length, mut text) = (0, 0, [0_u16; 4]);
    // SAFETY: Neither object is used if it is null, and the source outlives the data that it owns.
    let is_translated = unsafe {
        let source = TISCopyCurrentKeyboardLayoutInputSource();
        if source.is_null() {
            return None;
        }
        let data = TISGetInputSourceProperty(source, kTISPropertyUnicodeKeyLayoutData);
        let is_translated = !data.is_null()
            && UCKeyTranslate(
                CFDataGetBytePtr(data),
                key,
                ACTION_DISPLAY,
                0,
                LMGetKbdType().into(),
                NO_DEAD_KEYS,
                &mut dead_key_state,
                4,
                &mut length,
                text.as_mut_ptr(),
            ) == 0;
        CFRelease(source);
        is_translated
    };
    char::from_u32(text[0].into()).filter(|_| is_translated && length == 1)
}
