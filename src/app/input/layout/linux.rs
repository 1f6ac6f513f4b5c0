//! Reads the keymap from the Wayland compositor or the X server, with the libraries that winit uses.
#![expect(unsafe_code, reason = "winit keeps its keymap to itself, and xkbcommon is a C library")]

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::ptr::{from_mut, null, null_mut};

use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_keyboard::{self, WlKeyboard};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::{self, Capability, WlSeat};
use wayland_client::{Connection, Dispatch, QueueHandle, WEnum};
use winit::keyboard::KeyCode;
use winit::platform::scancode::PhysicalKeyExtScancode;
use x11rb::xcb_ffi::XCBConnection;
use xkbcommon_dl::x11::xkb_x11_setup_xkb_extension_flags::XKB_X11_SETUP_XKB_EXTENSION_NO_FLAGS;
use xkbcommon_dl::xkb_context_flags::XKB_CONTEXT_NO_DEFAULT_INCLUDES;
use xkbcommon_dl::xkb_keymap_compile_flags::XKB_KEYMAP_COMPILE_NO_FLAGS;
use xkbcommon_dl::xkb_keymap_format::XKB_KEYMAP_FORMAT_TEXT_V1;
use xkbcommon_dl::{XkbCommon, keysyms, xkb_context, xkb_keymap, xkb_state_component};

use super::layout_of;
use crate::ui::KeyLabels;

/// XKB's key codes are the kernel's plus this.
const KEYCODE_OFFSET: u32 = 8;

pub fn layouts() -> Option<Vec<KeyLabels>> {
    let xkb = xkbcommon_dl::xkbcommon_option()?;
    // winit chooses its display in the same way.
    let is_wayland = std::env::var_os("WAYLAND_DISPLAY").is_some_and(|name| !name.is_empty());
    // SAFETY: The context and the keymap are checked for null, and are released after their last use.
    unsafe {
        let context = (xkb.xkb_context_new)(XKB_CONTEXT_NO_DEFAULT_INCLUDES).as_mut()?;
        let found = match is_wayland {
            // Only the surface that has the focus is told which layout is active.
            true => wayland_keymap().map(|text| {
                let (format, flags) = (XKB_KEYMAP_FORMAT_TEXT_V1, XKB_KEYMAP_COMPILE_NO_FLAGS);
                let start = text.as_ptr().cast();
                ((xkb.xkb_keymap_new_from_string)(context, start, format, flags), 0)
            }),
            false => x11_keymap(xkb, context),
        };
        let layouts = found.filter(|(keymap, _)| !keymap.is_null()).map(|(keymap, active)| {
            let count = (xkb.xkb_keymap_num_layouts)(keymap);
            let layout = |index| layout_of(|code| typed_by(xkb, keymap, index, code));
            let layouts = (0..count).map(|index| layout((active + index) % count)).collect();
            (xkb.xkb_keymap_unref)(keymap);
            layouts
        });
        (xkb.xkb_context_unref)(context);
        layouts
    }
}

/// # Safety
/// `keymap` must be valid.
unsafe fn typed_by(
    xkb: &XkbCommon,
    keymap: *mut xkb_keymap,
    layout: u32,
    code: KeyCode,
) -> Option<char> {
    let (key, mut symbols) = (code.to_scancode()? + KEYCODE_OFFSET, null());
    // SAFETY: `symbols` is read only if the keymap has pointed it at one.
    unsafe {
        let count = (xkb.xkb_keymap_key_get_syms_by_level)(keymap, key, layout, 0, &mut symbols);
        match (count == 1).then(|| *symbols)? {
            keysyms::dead_grave => Some('`'),
            keysyms::dead_acute => Some('´'),
            keysyms::dead_circumflex => Some('^'),
            keysyms::dead_tilde => Some('~'),
            keysyms::dead_diaeresis => Some('¨'),
            keysyms::dead_cedilla => Some('¸'),
            symbol => char::from_u32((xkb.xkb_keysym_to_utf32)(symbol)),
        }
    }
}

/// Returns the keymap, which may be null, and the index of its active layout.
fn x11_keymap(xkb: &XkbCommon, context: &mut xkb_context) -> Option<(*mut xkb_keymap, u32)> {
    let x11 = xkbcommon_dl::x11::xkbcommon_x11_option()?;
    let (connection, _) = XCBConnection::connect(None).ok()?;
    let raw = connection.get_raw_xcb_connection();
    // SAFETY: The connection outlives these calls, and the extension's outputs may be null.
    unsafe {
        let flags = XKB_X11_SETUP_XKB_EXTENSION_NO_FLAGS;
        let (version, base) = (null_mut(), null_mut());
        let is_ready =
            (x11.xkb_x11_setup_xkb_extension)(raw, 1, 0, flags, version, version, base, base) == 1;
        let device = is_ready.then(|| (x11.xkb_x11_get_core_keyboard_device_id)(raw));
        let (device, flags) = (device.filter(|&id| id >= 0)?, XKB_KEYMAP_COMPILE_NO_FLAGS);
        let keymap = (x11.xkb_x11_keymap_new_from_device)(context, raw, device, flags).as_mut()?;
        let active =
            (x11.xkb_x11_state_new_from_device)(keymap, raw, device).as_mut().map(|state| {
                let effective = xkb_state_component::XKB_STATE_LAYOUT_EFFECTIVE;
                let active = (xkb.xkb_state_serialize_layout)(state, effective);
                (xkb.xkb_state_unref)(state);
                active
            });
        Some((from_mut(keymap), active.unwrap_or(0)))
    }
}

/// Returns the keymap's text, which ends with a zero.
fn wayland_keymap() -> Option<Vec<u8>> {
    let connection = Connection::connect_to_env().ok()?;
    let (globals, mut queue) = registry_queue_init::<Seat>(&connection).ok()?;
    let _: WlSeat = globals.bind(&queue.handle(), 1..=1, ()).ok()?;
    let mut seat = Seat::default();
    // The first answer says whether there is a keyboard, and the second has its keymap.
    for _ in 0..2 {
        queue.roundtrip(&mut seat).ok()?;
    }
    seat.keymap
}

#[derive(Default)]
struct Seat {
    keymap: Option<Vec<u8>>,
}

impl Dispatch<WlRegistry, GlobalListContents> for Seat {
    fn event(
        _: &mut Self,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
    }
}

impl Dispatch<WlSeat, ()> for Seat {
    fn event(
        _: &mut Self,
        seat: &WlSeat,
        event: wl_seat::Event,
        _: &(),
        _: &Connection,
        queue: &QueueHandle<Self>,
    ) {
        if let wl_seat::Event::Capabilities { capabilities: WEnum::Value(has) } = event
            && has.contains(Capability::Keyboard)
        {
            seat.get_keyboard(queue, ());
        }
    }
}

impl Dispatch<WlKeyboard, ()> for Seat {
    fn event(
        seat: &mut Self,
        _: &WlKeyboard,
        event: wl_keyboard::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let wl_keyboard::Event::Keymap { fd, size, .. } = event {
            let mut text = vec![0; size as usize + 1];
            let read = File::from(fd).read_exact_at(&mut text[..size as usize], 0);
            seat.keymap = read.ok().map(|()| text);
        }
    }
}
