//! The `mindteam` command.

mod engine;
mod failure;
mod folder;
mod install;
mod launch;
mod pack;
mod target;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use engine::Role;
use failure::Failure;

#[derive(Parser)]
#[command(version, about)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Build the game and write the drop-in folder DIR/mindteam
    Pack(pack::Options),
    /// Put the game into a Half-Life or Xash3D installation, keeping files that you edited
    Install(install::Options),
    /// Take the game out of an installation, keeping files that you edited or added
    Uninstall(install::UninstallOptions),
    /// Install, then start the game on a map with bots
    Play(launch::Options),
    /// Install, then start a dedicated server for the local network
    Serve(launch::Options),
}

impl Command {
    fn run(self) -> Result<(), Failure> {
        match self {
            Self::Pack(options) => pack::run(&options),
            Self::Install(options) => install::run(&options),
            Self::Uninstall(options) => install::uninstall(&options),
            Self::Play(options) => launch::run(&options, Role::Client),
            Self::Serve(options) => launch::run(&options, Role::Server),
        }
    }
}

fn main() -> ExitCode {
    match Arguments::parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("error: {failure}");
            failure.exit_code()
        }
    }
}
