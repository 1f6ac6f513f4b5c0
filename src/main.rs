//! The `quillon` program.

#![cfg_attr(target_family = "wasm", no_main)]

// A page starts the game itself, through what the library exports.
#[cfg(target_family = "wasm")]
use quillon as _;

#[cfg(not(target_family = "wasm"))]
use std::process::ExitCode;

/// mimalloc uses huge pages, so a crowd's scattered reads cause fewer TLB misses.
#[cfg(not(target_family = "wasm"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// The main thread's stack size on Linux and macOS. Shader compilation may overflow Windows' 1 MB.
#[cfg(not(target_family = "wasm"))]
const STACK_BYTES: usize = 8 << 20;

#[cfg(not(target_family = "wasm"))]
fn main() -> ExitCode {
    // Without this variable, Mesa looks for Wayland and prints errors although nothing is wrong.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has started yet.
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", std::env::temp_dir()) };
    }
    // Only Windows gets a new thread, because macOS can open windows only on the main thread.
    if cfg!(windows) {
        let builder = std::thread::Builder::new().name("main".into()).stack_size(STACK_BYTES);
        if let Ok(thread) = builder.spawn(quillon::run_command_line) {
            return thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    }
    quillon::run_command_line()
}
