//! The `mindteam` command, with this project's game inside.

use server as _;

fn main() -> std::process::ExitCode {
    mindteam::main_of(env!("CARGO_PKG_NAME"), env!("CARGO_MANIFEST_DIR"))
}
