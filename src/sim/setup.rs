//! From the command line to a server with its first map running.

use std::fs;
use std::path::Path;

use engine_abi::{GameLibrary, SOLID_BSP};
use formats::bsp::Bsp;
use glam::Vec3;
use host::{Config, Files, Host, LoadedLibrary};
#[cfg(feature = "mind-team")]
use server_dll as _;

use super::Options;
use crate::engine::stand_ins::StandIns;
use crate::failure::Failure;
use crate::project::Project;

const MODE_CVAR: &str = "mp_gamemode";
const PLAYED_MODE_CVAR: &str = "mt_mode";
const MAP_TABLE_CVAR: &str = "mp_maptable";
/// Prints one mode a line. A library that has it is Mind-Team, or is built on it.
const MODES_COMMAND: &str = "mt_modes";
const CYCLE_FILE: &str = "mapcycle.txt";
const QUOTA_CVAR: &str = "bot_quota";

pub struct Server {
    pub host: Host,
    pub map: String,
    pub bsp: Bsp,
    /// The solid brush models when the map started, each with its origin.
    pub scenery: Vec<(usize, Vec3)>,
    /// How many bots the host must play, for a game that has none.
    pub scripted_bots: usize,
    settings: Vec<(String, String)>,
}

impl Server {
    /// A game may run its own configuration files on each map, and the command line comes before those.
    pub fn apply_settings(&mut self) -> Result<(), host::Error> {
        self.settings.iter().try_for_each(|(name, value)| self.host.set_cvar(name, value))
    }

    pub fn mode(&self) -> Option<String> {
        self.host.cvar(PLAYED_MODE_CVAR)
    }
}

pub fn start(options: &Options, project: &Project) -> Result<Server, Failure> {
    let mut files = project.mounted();
    if let Some(folder) = &options.game {
        fs::read_dir(folder).map_err(Failure::io("read the mod folder", folder))?;
        files = files.with_folder(crate::folder::within(folder));
    }
    let (map, bytes) = find_map(&options.map, &files)?;
    let bsp = Bsp::parse(&bytes).map_err(|cause| Failure::Fault(format!("{}: {cause}", options.map)))?;

    let given = Path::new(&options.map);
    if let Ok(overlay) = fs::read(given.with_extension(&formats::overlay::ENDING[1..]))
        && given.is_file()
    {
        files = files.with_file(&formats::overlay::path_for(&map), overlay);
    }

    // Every match is on this map, whatever the mod folder's cycle says.
    let files = files.with_file(&format!("maps/{map}.bsp"), bytes).with_file(CYCLE_FILE, format!("{map}\n"));
    let mut config = Config::new(with_stand_ins(files, &map, &bsp));
    let quotas = options.set.iter().filter(|(name, _)| name.eq_ignore_ascii_case(QUOTA_CVAR));
    let bots =
        quotas.filter_map(|(_, value)| value.trim().parse().ok()).fold(options.bots.into(), usize::max);
    config.max_clients = config.max_clients.max(bots + 1).min(engine_abi::MAX_CLIENTS);
    config.seed = options.seed;
    let mut host = Host::new(library(options)?, config).map_err(|cause| match &options.server_lib {
        Some(path) => Failure::Fault(format!("{}: {cause}", path.display())),
        None => cause.into(),
    })?;
    if !host.has_command(MODES_COMMAND) {
        host.allow_missing_art();
    }
    for line in host.command("exec server.cfg")?.iter().filter(|line| line.starts_with("Unknown command")) {
        eprintln!("warning: server.cfg: {line}; the embedded engine lacks it, or it is misspelt");
    }

    let has_bots = host.cvar(QUOTA_CVAR).is_some();
    let quota = has_bots.then(|| (QUOTA_CVAR.into(), options.bots.to_string()));
    // The map table would outrank `--mode`.
    let mode = options
        .mode
        .iter()
        .flat_map(|mode| [(MODE_CVAR.into(), mode.clone()), (MAP_TABLE_CVAR.into(), String::new())]);
    let cycle = ("mapcyclefile".into(), CYCLE_FILE.into());
    let mut settings: Vec<(String, String)> =
        quota.into_iter().chain(mode).chain([cycle]).chain(options.set.clone()).collect();
    for (name, value) in &mut settings {
        if name.eq_ignore_ascii_case(MODE_CVAR) {
            *value = known_mode(&mut host, value)?;
        } else if host.cvar(name).is_none() {
            return Err(Failure::Usage(format!(
                "--set: there is no cvar called \"{name}\"; check its spelling"
            )));
        }
    }

    let scripted_bots = if has_bots { 0 } else { options.bots.into() };
    let mut server = Server { host, map, bsp, scenery: Vec::new(), scripted_bots, settings };
    server.apply_settings()?;
    server.host.load_map(&server.map)?;
    let solids = server.host.entities().into_iter().filter(|entity| entity.vars.solid == SOLID_BSP);
    server.scenery =
        solids.filter_map(|it| Some((it.model.strip_prefix('*')?.parse().ok()?, it.origin()))).collect();
    Ok(server)
}

/// Nothing is drawn, and without them the game would not start the map again for the next match.
fn with_stand_ins(files: Files, map: &str, bsp: &Bsp) -> Files {
    let mut stand_ins = StandIns::default();
    stand_ins.cover(bsp, &files);
    let names: Vec<_> = stand_ins.names().collect();
    if !names.is_empty() {
        eprintln!(
            "warning: {map} takes textures from missing WADs, without which GoldSrc stops: {}",
            names.join(", ")
        );
    }
    stand_ins.added_to(files)
}

fn library(options: &Options) -> Result<Box<dyn GameLibrary>, Failure> {
    match &options.server_lib {
        Some(path) => Ok(Box::new(LoadedLibrary::open(path)?)),
        None => sdk::embed::server().map_err(|cause| Failure::Fault(cause.to_string())),
    }
}

/// The name that the map goes by on the server, and its bytes.
fn find_map(given: &str, files: &Files) -> Result<(String, Vec<u8>), Failure> {
    let path = Path::new(given);
    let is_bare = !given.contains(['/', '\\']);
    let has_ending = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("bsp"));
    let stem = if has_ending || !is_bare {
        path.file_stem().unwrap_or_default().to_string_lossy()
    } else {
        given.into()
    };
    let in_folder =
        files.read(&format!("maps/{stem}.bsp")).filter(|_| is_bare && !(has_ending && path.exists()));
    let bytes = match in_folder {
        Some(bytes) => bytes.into_owned(),
        None if is_bare && !has_ending && !path.is_file() => {
            let built_in =
                content::files().filter_map(|(name, _)| name.strip_prefix("maps/")?.strip_suffix(".bsp"));
            let names = built_in.collect::<Vec<_>>().join(", ");
            return Err(Failure::Fault(format!(
                "there is no map called \"{given}\"; give a .bsp file or one of {names}"
            )));
        }
        None => fs::read(path).map_err(Failure::io("read the map", path))?,
    };
    Ok((plain_map_name(&stem), bytes))
}

/// A name that survives being a word of `changelevel`, and fits GoldSrc's buffers.
pub fn plain_map_name(name: &str) -> String {
    const LONGEST: usize = 32;
    let plain = |c: char| if c.is_ascii_alphanumeric() || "-$".contains(c) { c } else { '_' };
    name.chars().map(plain).take(LONGEST).collect()
}

/// The game's own spelling of `wanted`.
fn known_mode(host: &mut Host, wanted: &str) -> Result<String, Failure> {
    if !host.has_command(MODES_COMMAND) {
        return Err(Failure::Usage(format!(
            "unknown mode \"{wanted}\": this game has no modes; leave out --mode"
        )));
    }
    let modes = host.command(MODES_COMMAND)?;
    let found = modes.iter().find(|mode| mode.eq_ignore_ascii_case(wanted)).cloned();
    found.ok_or_else(|| {
        Failure::Usage(format!("unknown mode \"{wanted}\"; the modes are: {}", modes.join(", ")))
    })
}
