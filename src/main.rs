//! The `quillon` program.

fn main() -> std::process::ExitCode {
    quillon::run_command_line()
}
