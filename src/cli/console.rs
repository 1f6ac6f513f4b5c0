//! On Windows, a packed game has no console. It prints to the terminal that started it, if one did,
//! and otherwise shows a failure in a dialog. On other systems, these functions do nothing.

pub use system::{attach, is_packed_program, show_failure};

#[cfg(not(windows))]
mod system {
    pub fn attach() {}

    pub fn is_packed_program() -> bool {
        false
    }

    pub fn show_failure(_message: &str, _is_playing: bool) {}
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library has neither consoles nor dialogs")]
mod system {
    use std::io::Read;
    use std::ptr::null_mut;

    use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
    use windows_sys::Win32::System::Console::{
        ATTACH_PARENT_PROCESS, AttachConsole, GetConsoleProcessList, GetStdHandle,
        STD_ERROR_HANDLE, STD_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
    };
    use windows_sys::Win32::UI::WindowsAndMessaging::{
        MB_ICONERROR, MB_SETFOREGROUND, MB_TOPMOST, MessageBoxW,
    };

    /// Joins the console of the program that started this one. Call it before printing anything.
    pub fn attach() {
        // Attaching may replace a stream that was redirected to a file or a pipe.
        let redirected = [STD_OUTPUT_HANDLE, STD_ERROR_HANDLE].map(|it| Some((it, handle(it)?)));
        // SAFETY: it takes no pointer, and fails harmlessly if there is a console already or none.
        unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
        for (stream, handle) in redirected.into_iter().flatten() {
            // SAFETY: the handle was this stream's a moment ago, and has not been closed.
            unsafe { SetStdHandle(stream, handle) };
        }
    }

    /// Whether `quillon pack` wrote this program, which its header then marks as having no console.
    pub fn is_packed_program() -> bool {
        let subsystem = || {
            let mut start = [0; 1024];
            std::fs::File::open(std::env::current_exe().ok()?).ok()?.read_exact(&mut start).ok()?;
            let number = |at: usize| Some(u16::from_le_bytes(*start.get(at..)?.first_chunk()?));
            number(usize::from(number(0x3c)?) + 92)
        };
        subsystem() == Some(editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI)
    }

    /// Shows a dialog, unless the message has been printed where it will be read. A launcher may
    /// keep a game's output to itself, but whoever redirects another command's expects no dialog.
    pub fn show_failure(message: &str, is_playing: bool) {
        let mut processes = [0; 2];
        // SAFETY: the buffer has the length that is given.
        let is_in_terminal = unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } > 1;
        if is_in_terminal || (!is_playing && handle(STD_ERROR_HANDLE).is_some()) {
            return;
        }
        let program = std::env::current_exe().unwrap_or_default();
        let title = program.file_stem().unwrap_or_default().to_string_lossy();
        let mut letters = message.chars();
        let capital = letters.next().into_iter().flat_map(char::to_uppercase);
        let text =
            Vec::from_iter(String::from_iter(capital.chain(letters)).encode_utf16().chain([0]));
        let title = Vec::from_iter(title.encode_utf16().chain([0]));
        let style = MB_ICONERROR | MB_SETFOREGROUND | MB_TOPMOST;
        // SAFETY: both texts end with a zero, and outlive the call.
        unsafe { MessageBoxW(null_mut(), text.as_ptr(), title.as_ptr(), style) };
    }

    fn handle(stream: STD_HANDLE) -> Option<HANDLE> {
        // SAFETY: it takes no pointer.
        let handle = unsafe { GetStdHandle(stream) };
        (!handle.is_null() && handle != INVALID_HANDLE_VALUE).then_some(handle)
    }
}
