//! The `quillon` program.

fn main() -> std::process::ExitCode {
    // Without this variable, Mesa looks for Wayland and prints errors although nothing is wrong.
    if cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none() {
        // SAFETY: no other thread has started yet.
        unsafe { std::env::set_var("XDG_RUNTIME_DIR", std::env::temp_dir()) };
    }
    quillon::run_command_line()
}
