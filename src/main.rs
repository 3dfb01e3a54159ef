//! The `gridhall` program.

fn main() -> std::process::ExitCode {
    gridhall::run_command_line()
}
