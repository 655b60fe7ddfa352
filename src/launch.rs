//! `mindteam play` and `mindteam serve`.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::{Args, value_parser};
use formats::loading::Server;

use crate::engine::{Family, Installation, Program, Role};
use crate::failure::Failure;
use crate::folder;
use crate::install::Source;
use crate::project::Project;

/// The most players that an engine can hold.
const MAX_PLAYERS: u8 = 32;
/// Slots left for people beside the bots, where the engine's limit allows.
const FREE_SLOTS: u8 = 8;

#[derive(Args)]
pub struct Options {
    /// The folder that holds the engine's program [default: Steam's Half-Life]
    #[arg(long, value_name = "DIR")]
    engine: Option<PathBuf>,
    /// The map to start on
    #[arg(long, value_name = "NAME", default_value = "mt_depot", value_parser = map_name)]
    map: String,
    /// How many bots play, up to 31; each person who joins later takes the place of one
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = value_parser!(u8).range(..=i64::from(MAX_PLAYERS - 1)), allow_negative_numbers = true)]
    bots: u8,
    #[command(flatten)]
    source: Source,
    /// Passed on to the engine, such as `-- -windowed +mp_fraglimit 20`
    #[arg(last = true)]
    engine_arguments: Vec<OsString>,
}

#[derive(Args)]
pub struct ServeOptions {
    /// Let GoldSrc load maps whose WADs are missing, by writing small WADs of checkerboards for them
    #[arg(long)]
    stand_in_textures: bool,
    #[command(flatten)]
    launch: Options,
}

impl Options {
    /// The quota counts people too.
    fn quota(&self, role: Role) -> u8 {
        self.bots + u8::from(role == Role::Client)
    }

    fn slots(&self, role: Role) -> u8 {
        (self.quota(role) + FREE_SLOTS).min(MAX_PLAYERS)
    }

    /// The engine's arguments can raise its limits, and then only the game knows them.
    fn server(&self, family: Family, role: Role) -> Server {
        let sets_limits = self.engine_arguments.iter().any(|it| it == "-num_edicts" || it == "+maxplayers");
        match sets_limits {
            true => Server { family, edicts: usize::MAX },
            false => Server::with_players(family, self.slots(role).into()),
        }
    }

    /// Starting a map as well would drop the connection at once.
    fn joins(&self) -> bool {
        self.engine_arguments.iter().any(|argument| argument == "+connect")
    }
}

pub fn play(options: &Options, project: &Project) -> Result<(), Failure> {
    run(options, Role::Client, false, project)
}

pub fn serve(options: &ServeOptions, project: &Project) -> Result<(), Failure> {
    run(&options.launch, Role::Server, options.stand_in_textures, project)
}

fn run(options: &Options, role: Role, wants_stand_ins: bool, project: &Project) -> Result<(), Failure> {
    let installation = options.engine.as_deref().map_or_else(Installation::in_steam, Installation::at)?;
    let program = installation.program(role)?;
    options.source.install(&installation, &[program.platform], project)?;
    if options.joins() {
        if role == Role::Server {
            return Err(Failure::Usage("a server cannot connect to another; use `play`".into()));
        }
    } else {
        if wants_stand_ins && program.family == Family::GoldSrc {
            installation.write_stand_ins()?;
        }
        installation.check_map(&options.map, options.server(program.family, role))?;
        installation.warn_of_byte_order_marks();
    }
    start(command(options, program, role, installation.directory()), &program.path)
}

fn command(options: &Options, program: &Program, role: Role, directory: &Path) -> Command {
    let mut command = Command::new(&program.path);
    command.current_dir(directory).args(["-game", folder::NAME]);
    command.args::<&[&str], _>(match (program.family, role) {
        (Family::GoldSrc, Role::Client) => &["-insecure", "-nomaster"],
        (Family::GoldSrc, Role::Server) => &["-console", "-insecure", "-nomaster"],
        (Family::Xash, Role::Server) if program.role == Role::Client => &["-dedicated", "+public", "0"],
        (Family::Xash, _) => &["+public", "0"],
    });
    let (quota, slots) = (options.quota(role), options.slots(role));
    command.args(["+sv_lan", "1", "+maxplayers", &slots.to_string(), "+bot_quota", &quota.to_string()]);
    // After ours so that they win, and before the map so that it starts with them.
    command.args(&options.engine_arguments);
    if !options.joins() {
        command.args(["+map", &options.map]);
    }
    if cfg!(unix) {
        // Valve's programs find the libraries beside them only through this, which their start scripts set.
        let mut search = directory.as_os_str().to_owned();
        if let Some(inherited) = env::var_os("LD_LIBRARY_PATH").filter(|paths| !paths.is_empty()) {
            search.extend([":".into(), inherited]);
        }
        command.env("LD_LIBRARY_PATH", search);
    }
    command
}

/// Becomes the program, so that signals from a terminal or a service manager reach it.
#[cfg(unix)]
pub fn start(mut command: Command, program: &Path) -> Result<(), Failure> {
    use std::os::unix::process::CommandExt;
    Err(Failure::io("start", program)(command.exec()))
}

#[cfg(not(unix))]
pub fn start(mut command: Command, program: &Path) -> Result<(), Failure> {
    let status = command.status().map_err(Failure::io("start", program))?;
    if status.success() {
        Ok(())
    } else {
        Err(Failure::Fault(format!("{} ended with {status}", program.display())))
    }
}

/// Engines paste the name into their console, where these characters are syntax.
pub fn map_name(text: &str) -> Result<String, String> {
    let name = text.strip_suffix(".bsp").unwrap_or(text);
    let is_syntax = |character: char| character.is_whitespace() || "\";+/\\".contains(character);
    if name.is_empty() || name.contains(is_syntax) {
        return Err("give a map's bare name, such as mt_depot".into());
    }
    Ok(name.to_owned())
}
