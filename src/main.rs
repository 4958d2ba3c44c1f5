//! The `laser` command.

fn main() -> std::process::ExitCode {
    laser::run_command_line()
}
