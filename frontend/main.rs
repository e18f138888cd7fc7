//! The `prometeu` command.

fn main() -> std::process::ExitCode {
    prometeu::cli::main()
}
