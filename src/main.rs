//! The `laser` command.

/// Reading makes many small, short-lived strings, on which the system's allocator is slow.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    laser::run_command_line()
}
