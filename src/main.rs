//! The `quillon` program.

use std::process::ExitCode;

/// It takes memory in huge pages, so a crowd's scattered reads wait less for their addresses.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// What Linux and macOS give the main thread. Windows gives 1 MB, which compiling shaders may outgrow.
const STACK_BYTES: usize = 8 << 20;

fn main() -> ExitCode {
    // Without this variable, Mesa looks for Wayland and prints errors although nothing is wrong.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has started yet.
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", std::env::temp_dir()) };
    }
    // Only there: macOS opens windows on the main thread alone.
    if cfg!(windows) {
        let roomy = std::thread::Builder::new().name("main".into()).stack_size(STACK_BYTES);
        if let Ok(thread) = roomy.spawn(quillon::run_command_line) {
            return thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    }
    quillon::run_command_line()
}
