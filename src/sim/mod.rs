//! `mindteam sim`: a match between bots on the embedded host.

mod log_line;
mod picture;
mod play;
mod report;
mod scripted;
mod setup;
mod tally;

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::failure::Failure;
use crate::project::Project;
pub use setup::plain_map_name;

#[derive(clap::Args)]
pub struct Options {
    /// A map in the mod folder, or a .bsp file
    #[arg(long, value_name = "NAME|FILE", default_value = "mt_depot")]
    map: String,
    /// The game mode [default: the game's own]
    #[arg(long)]
    mode: Option<String>,
    /// How many bots play, up to 32
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u8).range(0..=32), allow_negative_numbers = true)]
    bots: u8,
    /// Game time to use up, with as many matches as that takes [default: one match]
    #[arg(long, value_name = "S", value_parser = positive_seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// The same seed plays the same match, on the same kind of processor
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Set a cvar; may be repeated
    #[arg(long, value_name = "CVAR=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// A mod folder whose files override the built-in ones
    #[arg(long, value_name = "DIR")]
    game: Option<PathBuf>,
    /// Run this server library instead of the built-in game
    #[arg(long, value_name = "FILE")]
    server_lib: Option<PathBuf>,
    /// Write the standard server log
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Draw the map from above, with paths and deaths
    #[arg(long, value_name = "FILE.png")]
    picture: Option<PathBuf>,
    /// Write the results as JSON
    #[arg(long, value_name = "FILE.json")]
    report: Option<PathBuf>,
}

fn positive_seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|&seconds: &f64| seconds > 0.0 && seconds.is_finite())
        .ok_or("give a number above 0")
}

fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("write it as CVAR=VALUE, such as mp_fraglimit=20")?;
    Ok((name.trim().into(), value.into()))
}

impl From<host::Error> for Failure {
    fn from(error: host::Error) -> Self {
        Self::Fault(error.to_string())
    }
}

pub fn run(options: &Options, project: &Project) -> Result<(), Failure> {
    let mut server = setup::start(options, project)?;
    check_outputs(options)?;
    let played = play::play(&mut server, options);
    let report = report::Report::new(&server, options, &played);

    if let Some(path) = &options.log {
        write(path, played.log.as_bytes())?;
    }
    if let Some(path) = &options.picture {
        write(path, &picture::draw(&server.bsp, &server.scenery, &played.tally))?;
    }
    if let Some(path) = &options.report {
        write(path, report.to_json().as_bytes())?;
    }
    // A reader that has gone, as with `| head`, is no fault of the run.
    let _ = io::stdout().write_all(report.scoreboard().as_bytes());
    played.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));

    let errors = server.host.errors().into_iter().map(|error| format!("engine error in {error}"));
    let faults: Vec<_> = errors.chain(played.panics).collect();
    match &faults[..] {
        [] => Ok(()),
        [only] => Err(Failure::Fault(only.clone())),
        [others @ .., last] => {
            others.iter().take(10).for_each(|fault| eprintln!("error: {fault}"));
            Err(Failure::Fault(format!("{last} ({} faults in all)", faults.len())))
        }
    }
}

/// Finds out now, not after the match, and leaves what is there as it is.
fn check_outputs(options: &Options) -> Result<(), Failure> {
    let inputs = [Some(Path::new(&options.map)), options.server_lib.as_deref()];
    let mut taken: Vec<PathBuf> =
        inputs.iter().flatten().filter_map(|path| path.canonicalize().ok()).collect();
    let input_count = taken.len();
    for path in [&options.log, &options.picture, &options.report].into_iter().flatten() {
        let is_new = path.symlink_metadata().is_err();
        OpenOptions::new().append(true).create(true).open(path).map_err(Failure::io("write", path))?;
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        if is_new {
            fs::remove_file(path).map_err(Failure::io("write", path))?;
        }
        if let Some(other) = taken.iter().position(|other| *other == real) {
            let uses = if other < input_count { "an input and an output" } else { "two outputs" };
            return Err(Failure::Usage(format!(
                "{} is named for {uses}; give each its own file",
                path.display()
            )));
        }
        taken.push(real);
    }
    Ok(())
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    fs::write(path, bytes).map_err(Failure::io("write", path))
}
