//! The `mindteam` command.

fn main() -> std::process::ExitCode {
    mindteam::main()
}
