//! `mindteam check`: explains what is wrong with a game's files.

mod delta_list;
mod demo;
mod disguise;
mod kinds;
mod map;
mod map_look;
mod model;
mod report;
mod search;
mod shader;
mod sprite;
mod table;
mod ui;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use formats::contract::Role;
use host::Files;

use crate::failure::Failure;
use crate::folder;
use kinds::{Kind, MAPS};
use report::Report;

#[derive(clap::Args)]
pub struct Options {
    /// A map or its name, a model, sprite, table, script, shader, layout, scheme, translation, map's .vdf, delta.lst or demo, a folder of those, or a mod folder
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// A mod folder to look for maps, WADs, models and sounds in, before any other
    #[arg(long, value_name = "DIR")]
    game: Option<PathBuf>,
    /// What models are to be: player, view, held or world [default: by v_, p_ or w_ in a name, or a player's sequences]
    #[arg(long = "as", value_name = "ROLE", value_parser = role)]
    role: Option<Role>,
}

fn role(text: &str) -> Result<Role, String> {
    let found = Role::ALL.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
    found.map(|(role, _)| role).ok_or("write player, view, held or world".into())
}

impl Options {
    /// With `folder` for `--game`, unless that was given.
    pub fn or_game(self, folder: Option<PathBuf>) -> Self {
        Self { game: self.game.or(folder), ..self }
    }
}

/// A file that is being checked.
struct Subject<'a> {
    /// Without its ending.
    name: &'a str,
    bytes: &'a [u8],
    /// Where it lies.
    folder: &'a Path,
    /// What an engine would find.
    files: &'a Files,
    /// What a model has been said to be.
    role: Option<Role>,
}

impl Subject<'_> {
    /// For a file in `maps` or `config`, whose mod folder need not be installed anywhere.
    fn files_with_its_mod_folder(&self) -> Files {
        self.folder
            .parent()
            .into_iter()
            .fold(self.files.clone(), |files, home| files.with_folder(home.to_owned()))
    }
}

pub fn run(options: &Options) -> Result<(), Failure> {
    if let Some(folder) = &options.game {
        fs::read_dir(folder).map_err(Failure::io("read the mod folder", folder))?;
    }
    let game = options.game.as_deref().map(folder::within);
    let (mut checked, mut faulty, mut was_brief) = (0, 0, false);
    for given in &options.paths {
        let mut paths = if given.is_dir() { kinds::files_in(given) } else { Vec::new() };
        if paths.is_empty() {
            paths.push(given.clone());
        }
        for path in paths {
            let mut report = Report::new(path.display().to_string());
            if let Err(cause) = examine(&path, game.as_deref(), options.role, &mut report) {
                report.error(cause);
            }
            let is_one_of_many = path != *given && Kind::of(&path).is_some_and(|kind| kind.is_plentiful);
            let brief = report.in_one_line().filter(|_| is_one_of_many);
            let gap = if checked == 0 || was_brief && brief.is_some() { "" } else { "\n" };
            was_brief = brief.is_some();
            // A reader that has gone, as with `| head`, is no fault of the files.
            let _ = write!(io::stdout(), "{gap}{}", brief.unwrap_or_else(|| report.to_string()));
            (checked, faulty) = (checked + 1, faulty + usize::from(report.has_errors()));
        }
    }
    match faulty {
        0 => Ok(()),
        _ => Err(Failure::Fault(format!("{faulty} of {checked} checked had errors"))),
    }
}

fn examine(path: &Path, game: Option<&Path>, role: Option<Role>, report: &mut Report) -> Result<(), String> {
    if path.is_dir() {
        return Err(format!("this folder has no file of a kind that can be checked ({})", Kind::endings()));
    }
    let (name, folder) = (&kinds::stem(path), &search::folder_of(path));
    let is_map = Kind::of(path).is_none_or(|kind| kind.folder == MAPS.folder);
    if is_map && path.components().count() == 1 && !path.exists() {
        let files = &search::files(None, game);
        let name = if Kind::of(path).is_some() { name } else { &*path.to_string_lossy() };
        let bytes = files.read(&format!("maps/{name}.bsp"));
        let bytes =
            &bytes.ok_or("there is no such file or map; give its path, or its mod folder with --game")?;
        (MAPS.check)(&Subject { name, bytes, folder, files, role }, report);
        return Ok(());
    }
    let unreadable = |cause| format!("cannot read it: {cause}");
    path.metadata().map_err(unreadable)?;
    let kind = Kind::of(path).ok_or_else(|| {
        format!("this kind of file cannot be checked; the kinds that can are {}", Kind::endings())
    })?;
    let (bytes, files) = (&fs::read(path).map_err(unreadable)?, &search::files(Some((folder, kind)), game));
    if bytes.is_empty() && !kind.is_text {
        return Err("the file is empty; copy or build it again".into());
    }
    disguise::check(kind, bytes)?;
    (kind.check)(&Subject { name, bytes, folder, files, role }, report);
    Ok(())
}
