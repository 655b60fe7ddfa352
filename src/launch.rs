//! `mindteam play` and `mindteam serve`.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::{Args, value_parser};
use formats::loading::Server;
use formats::room::{self, Seats};

use crate::engine::{Family, Installation, Program, Role};
use crate::failure::Failure;
use crate::folder;
use crate::install::Source;
use crate::project::Project;

const DEFAULT_MAP: &str = "mt_depot";

#[derive(Args)]
pub struct Options {
    /// The folder that holds the engine's program [default: Steam's Half-Life]
    #[arg(long, value_name = "DIR")]
    engine: Option<PathBuf>,
    /// The map to start on [default: mt_depot; but `play` on Xash3D opens the menu, unless --bots is given]
    #[arg(long, value_name = "NAME", value_parser = map_name)]
    map: Option<String>,
    /// How many bots play, up to 31; each person who joins later takes the place of one [default: 9]
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(..=i64::from(room::MOST_SLOTS - 1)), allow_negative_numbers = true)]
    bots: Option<u8>,
    #[command(flatten)]
    source: Source,
    /// Passed on to the engine, such as `-- -windowed +mp_fraglimit 20`
    #[arg(last = true)]
    engine_arguments: Vec<OsString>,
}

#[derive(Args)]
pub struct ServeOptions {
    #[command(flatten)]
    serving: Serving,
    #[command(flatten)]
    launch: Options,
}

#[derive(Args, Clone, Copy, Default)]
struct Serving {
    /// Let GoldSrc load maps whose WADs are missing, by writing small WADs of checkerboards for them
    #[arg(long)]
    stand_in_textures: bool,
    /// Let in players from the internet, and announce the server to the engine's master servers
    #[arg(long)]
    public: bool,
}

/// Where the engine goes first.
#[derive(Clone, Copy, PartialEq)]
enum Start<'a> {
    /// Only on Xash3D. Steam's Half-Life shows Valve's menu, which knows nothing of modes or bots.
    Menu,
    Map(&'a str),
    /// Where the engine's own arguments say. Starting a map as well would end that at once.
    Elsewhere,
}

impl Options {
    fn seats(&self, role: Role) -> Seats {
        Seats { bots: self.bots.unwrap_or(room::USUAL_BOTS), has_host: role == Role::Client }
    }

    /// The engine's arguments can raise its limits, and then only the game knows them.
    fn server(&self, family: Family, role: Role) -> Server {
        let sets_limits = self.passes("-num_edicts") || self.passes("+maxplayers");
        match sets_limits {
            true => Server { family, edicts: usize::MAX },
            false => Server::with_players(family, self.seats(role).slots().into()),
        }
    }

    fn passes(&self, argument: &str) -> bool {
        self.engine_arguments.iter().any(|it| it == argument)
    }

    fn start(&self, family: Family, role: Role) -> Start<'_> {
        let asks_for_a_game = self.map.is_some() || self.bots.is_some();
        let names_a_map = self.passes("+map") && self.map.is_none();
        if names_a_map || ["+connect", "+playdemo", "+viewdemo"].iter().any(|it| self.passes(it)) {
            Start::Elsewhere
        } else if (family, role) == (Family::Xash, Role::Client) && !asks_for_a_game {
            Start::Menu
        } else {
            Start::Map(self.map.as_deref().unwrap_or(DEFAULT_MAP))
        }
    }
}

pub fn play(options: &Options, project: &Project) -> Result<(), Failure> {
    run(options, Role::Client, Serving::default(), project)
}

pub fn serve(options: &ServeOptions, project: &Project) -> Result<(), Failure> {
    run(&options.launch, Role::Server, options.serving, project)
}

fn run(options: &Options, role: Role, serving: Serving, project: &Project) -> Result<(), Failure> {
    let installation = Installation::given_or_in_steam(options.engine.as_deref())?;
    let program = installation.program(role)?;
    options.source.install(&installation, &[program.platform], project)?;
    if options.passes("+connect") {
        if role == Role::Server {
            return Err(Failure::Usage("a server cannot connect to another; use `play`".into()));
        }
    } else {
        if serving.stand_in_textures && program.family == Family::GoldSrc {
            installation.write_stand_ins()?;
        }
        if let Start::Map(map) = options.start(program.family, role) {
            installation.check_map(map, options.server(program.family, role))?;
        }
        installation.warn_of_misread_configs();
    }
    start(command(options, program, role, serving.public, installation.directory()), &program.path)
}

fn command(options: &Options, program: &Program, role: Role, is_public: bool, directory: &Path) -> Command {
    let mut command = Command::new(&program.path);
    command.current_dir(directory).args(["-game", folder::NAME]);
    command.args::<&[&str], _>(match (program.family, role) {
        (Family::GoldSrc, Role::Client) => &["-insecure"],
        (Family::GoldSrc, Role::Server) => &["-console", "-insecure"],
        (Family::Xash, Role::Server) if program.role == Role::Client => &["-dedicated"],
        (Family::Xash, _) => &[],
    });
    command.args::<&[&str], _>(match (program.family, is_public) {
        (Family::GoldSrc, false) => &["-nomaster", "+sv_lan", "1"],
        (Family::GoldSrc, true) => &["+sv_lan", "0"],
        (Family::Xash, false) => &["+public", "0", "+sv_lan", "1"],
        (Family::Xash, true) => &["+public", "1", "+sv_lan", "0"],
    });
    let (quota, slots) = (options.seats(role).quota(), options.seats(role).slots());
    let start = options.start(program.family, role);
    if start != Start::Menu {
        command.args(["+maxplayers", &slots.to_string(), "+bot_quota", &quota.to_string()]);
    }
    // After ours so that they win, and before the map so that it starts with them.
    command.args(&options.engine_arguments);
    if let Start::Map(map) = start {
        command.args(["+map", map]);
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

pub fn map_name(text: &str) -> Result<String, String> {
    let name = text.strip_suffix(".bsp").unwrap_or(text);
    if !room::is_map_name(name) {
        return Err("give a map's bare name, such as mt_depot".into());
    }
    Ok(name.to_owned())
}
