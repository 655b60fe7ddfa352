//! The `mindteam` command, as a library so that a project can build it with its own game inside.

mod bench;
mod cargo;
mod check;
mod downloads;
mod engine;
mod failure;
mod folder;
mod install;
mod launch;
mod new;
mod pack;
mod project;
mod sim;
mod target;

use std::env;
use std::path::Path;
use std::process::{self, ExitCode};

use clap::{Parser, Subcommand};

use cargo::Cargo;
use failure::Failure;
use project::Project;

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
    /// Install, then start a dedicated server, for the local network unless told --public
    Serve(launch::ServeOptions),
    /// Write the maps' lists of files that players download, and a folder of those for a web server
    Downloads(downloads::Options),
    /// Explain what is wrong with maps, models, tables and other files
    Check(check::Options),
    /// Time the server library on the built-in engine, beside another game's
    Bench(bench::Options),
    /// Start a project of your own on the SDK
    New(new::Options),
}

impl Command {
    fn run(self, project: &Project) -> Result<(), Failure> {
        match self {
            Self::Sim(options) => sim::run(&options, project),
            Self::Pack(options) => pack::run(&options, project),
            Self::Install(options) => install::run(&options, project),
            Self::Uninstall(options) => install::uninstall(&options),
            Self::Play(options) => launch::play(&options, project),
            Self::Serve(options) => launch::serve(&options, project),
            Self::Downloads(options) => downloads::run(&options, project),
            Self::Check(options) => check::run(&options.or_game(project.own_folder())),
            Self::Bench(options) => bench::run(&options, project),
            Self::New(options) => new::run(&options),
        }
    }

    fn parse() -> Self {
        let Arguments { command, sim } = Arguments::parse();
        command.unwrap_or(Self::Sim(sim))
    }
}

/// Runs the command on Mind-Team. Inside a modder's project, it builds and runs that project's own instead.
pub fn main() -> ExitCode {
    let command = Command::parse();
    let needs_game = !matches!(command, Command::New(_) | Command::Uninstall(_));
    finish(match Project::enclosing().filter(|_| needs_game) {
        Some(root) => hand_over(&root),
        None => command.run(&Project::mind_team()),
    })
}

/// Runs the command on the project called `name` in the folder `root`, whose server this program links.
pub fn main_of(name: &str, root: &str) -> ExitCode {
    finish(Command::parse().run(&Project::named(name, root)))
}

fn hand_over(root: &Path) -> Result<(), Failure> {
    let program = Cargo::at(root)?.build_command()?;
    let mut command = process::Command::new(&program);
    command.args(env::args_os().skip(1));
    if cfg!(unix) {
        return launch::start(command, &program);
    }
    let status = command.status().map_err(Failure::io("start", &program))?;
    process::exit(status.code().unwrap_or(1))
}

fn finish(outcome: Result<(), Failure>) -> ExitCode {
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            eprintln!("error: {failure}");
            failure.exit_code()
        }
    }
}
