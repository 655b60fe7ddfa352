//! The `mindteam` command.

mod check;
mod engine;
mod failure;
mod folder;
mod install;
mod launch;
mod pack;
mod sim;
mod target;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use failure::Failure;

#[derive(Parser)]
#[command(version, about, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    sim: sim::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Play a match between bots on the built-in engine, and print the scoreboard (the default)
    Sim(sim::Options),
    /// Build the game and write the drop-in folder DIR/mindteam
    Pack(pack::Options),
    /// Put the game into a Half-Life or Xash3D installation, keeping files that you edited
    Install(install::Options),
    /// Take the game out of an installation, keeping files that you edited or added
    Uninstall(install::UninstallOptions),
    /// Install, then start the game on a map with bots
    Play(launch::Options),
    /// Install, then start a dedicated server for the local network
    Serve(launch::ServeOptions),
    /// Explain what is wrong with maps
    Check(check::Options),
}

impl Command {
    fn run(self) -> Result<(), Failure> {
        match self {
            Self::Sim(options) => sim::run(&options),
            Self::Pack(options) => pack::run(&options),
            Self::Install(options) => install::run(&options),
            Self::Uninstall(options) => install::uninstall(&options),
            Self::Play(options) => launch::play(&options),
            Self::Serve(options) => launch::serve(&options),
            Self::Check(options) => check::run(&options),
        }
    }
}

fn main() -> ExitCode {
    let Arguments { command, sim } = Arguments::parse();
    match command.unwrap_or(Command::Sim(sim)).run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("error: {failure}");
            failure.exit_code()
        }
    }
}
