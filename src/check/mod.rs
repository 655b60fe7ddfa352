//! `mindteam check`: explains what is wrong with a game's files.

mod map;
mod report;
mod search;
mod table;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use host::Files;

use crate::failure::Failure;
use crate::folder;
use report::Report;

#[derive(clap::Args)]
pub struct Options {
    /// A .bsp file, a map's name, a table such as config/weapons.toml, a folder of those, or a mod folder
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A mod folder to look for maps, WADs, models and sounds in, before any other
    #[arg(long, value_name = "DIR")]
    game: Option<PathBuf>,
}

impl Options {
    /// With `folder` for `--game`, unless that was given.
    pub fn or_game(self, folder: Option<PathBuf>) -> Self {
        Self { game: self.game.or(folder), ..self }
    }
}

/// A kind of file that can be checked.
struct Kind {
    ending: &'static str,
    /// Where a mod folder keeps them.
    folder: &'static str,
    /// Is given the file's name without its ending, its bytes, and the files that an engine would find.
    check: fn(&str, &[u8], &Files, &mut Report),
}

const MAPS: Kind = Kind { ending: "bsp", folder: "maps", check: map::check };
const TABLES: Kind = Kind { ending: "toml", folder: "config", check: table::check };
const KINDS: [&Kind; 2] = [&MAPS, &TABLES];

impl Kind {
    fn of(path: &Path) -> Option<&'static Self> {
        KINDS.into_iter().find(|kind| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(kind.ending)))
    }

    fn endings() -> String {
        KINDS.map(|kind| format!(".{}", kind.ending)).join(", ")
    }
}

pub fn run(options: &Options) -> Result<(), Failure> {
    if let Some(folder) = &options.game {
        fs::read_dir(folder).map_err(Failure::io("read the mod folder", folder))?;
    }
    let game = options.game.as_deref().map(folder::within);
    let (mut checked, mut faulty) = (0, 0);
    for given in &options.paths {
        let mut paths = if given.is_dir() { files_in(given) } else { Vec::new() };
        if paths.is_empty() {
            paths.push(given.clone());
        }
        for path in paths {
            let mut report = Report::new(path.display().to_string());
            if let Err(cause) = examine(&path, game.as_deref(), &mut report) {
                report.error(cause);
            }
            // A reader that has gone, as with `| head`, is no fault of the files.
            let _ = write!(io::stdout(), "{}{report}", if checked == 0 { "" } else { "\n" });
            (checked, faulty) = (checked + 1, faulty + usize::from(report.has_errors()));
        }
    }
    match faulty {
        0 => Ok(()),
        _ => Err(Failure::Fault(format!("{faulty} of {checked} checked had errors"))),
    }
}

/// The files of known kinds in a folder, and in its parts if it is a mod folder.
fn files_in(given: &Path) -> Vec<PathBuf> {
    let home = folder::within(given);
    let entries = |folder: &Path| fs::read_dir(folder).into_iter().flatten().flatten().map(|it| it.path());
    let is_part = |path: &PathBuf| {
        KINDS.iter().any(|kind| path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(kind.folder)))
    };
    let parts = entries(&home).filter(is_part).flat_map(|part| entries(&part));
    // Other programs keep TOML files too.
    let is_ours = |path: &PathBuf| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        Kind::of(path).is_some_and(|kind| kind.ending != TABLES.ending || table::path_of(&name).is_some())
    };
    let mut files: Vec<_> = entries(given).chain(parts).filter(is_ours).collect();
    files.sort();
    files
}

fn examine(path: &Path, game: Option<&Path>, report: &mut Report) -> Result<(), String> {
    if path.is_dir() {
        return Err(format!("this folder has no file of a kind that can be checked ({})", Kind::endings()));
    }
    let is_name = path.components().count() == 1 && !path.exists();
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    if is_name {
        let files = search::files(None, game);
        let name = if Kind::of(path).is_some() { stem } else { path.to_string_lossy() };
        let bytes = files.read(&format!("maps/{name}.bsp"));
        let bytes =
            bytes.ok_or("there is no such file or map; give its path, or its mod folder with --game")?;
        (MAPS.check)(&name, &bytes, &files, report);
        return Ok(());
    }
    let unreadable = |cause| format!("cannot read it: {cause}");
    path.metadata().map_err(unreadable)?;
    let kind = Kind::of(path).ok_or_else(|| {
        format!("this kind of file cannot be checked; the kinds that can are {}", Kind::endings())
    })?;
    (kind.check)(
        &stem,
        &fs::read(path).map_err(unreadable)?,
        &search::files(Some((path, kind.folder)), game),
        report,
    );
    Ok(())
}
