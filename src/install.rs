//! `mindteam install` and `mindteam uninstall`.

use std::path::PathBuf;

use clap::Args;

use crate::cargo::Cargo;
use crate::engine::{Installation, stand_ins};
use crate::failure::Failure;
use crate::folder::ModFolder;
use crate::pack;
use crate::project::Project;
use crate::target::{Library, Origin, Platform};

#[derive(Args)]
pub struct Options {
    /// The folder that holds the engine's program, such as hl.exe, hlds_linux or xash3d [default: Steam's Half-Life]
    game_dir: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
}

#[derive(Args)]
pub struct UninstallOptions {
    /// The folder that the game was installed into [default: Steam's Half-Life]
    game_dir: Option<PathBuf>,
}

/// Where the files to install come from.
#[derive(Args)]
pub struct Source {
    /// Install this folder, written by `pack`, instead of building the game
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
}

/// A release archive has the packed game beside this program.
pub fn shipped_folder() -> Option<PathBuf> {
    let program = std::env::current_exe().and_then(std::fs::canonicalize).ok()?;
    Some(program.with_file_name("game").join(crate::folder::NAME)).filter(|folder| folder.is_dir())
}

impl Source {
    /// Installs the game, provided that it has libraries for at least one of `needed`.
    pub fn install(
        &self,
        installation: &Installation,
        needed: &[Platform],
        project: &Project,
    ) -> Result<(), Failure> {
        let folder = ModFolder::open(installation.directory())?;
        let packed = match self.from.clone().or_else(shipped_folder) {
            Some(from) => {
                let packed = ModFolder::read_packed(&from)?;
                folder.prepare()?;
                packed
            }
            None => {
                let cargo = Cargo::at(project.root())?;
                folder.prepare()?;
                pack::build_where_possible(&cargo, &installation.platforms(), project)?.into()
            }
        };
        let is_served = |&platform: &Platform| {
            let sides = Library::ALL.iter().filter(|library| matches!(library.origin, Origin::Side(_)));
            sides.flat_map(|library| library.paths(platform)).all(|path| packed.files.contains_key(&path))
        };
        if !needed.iter().any(is_served) {
            let targets: Vec<_> = needed.iter().map(|platform| platform.usual_target().triple()).collect();
            return Err(Failure::Fault(format!(
                "the game has no libraries for the engine in {}; take that system's archive, or pack it with --target {}",
                installation.directory().display(),
                targets.join(" or ")
            )));
        }
        stand_ins::remove(installation.directory())?;
        folder.update(&packed)
    }
}

pub fn run(options: &Options, project: &Project) -> Result<(), Failure> {
    let installation = Installation::given_or_in_steam(options.game_dir.as_deref())?;
    options.source.install(&installation, &installation.platforms(), project)
}

pub fn uninstall(options: &UninstallOptions) -> Result<(), Failure> {
    let in_steam = || Installation::given_or_in_steam(None).map(|found| found.directory().to_owned());
    let directory = options.game_dir.clone().map_or_else(in_steam, Ok)?;
    stand_ins::remove(&directory)?;
    ModFolder::open(&directory)?.remove()
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn without_the_source_it_says_what_to_do_and_leaves_nothing_behind() {
        let engine = tempfile::tempdir().unwrap();
        std::os::unix::fs::symlink(std::env::current_exe().unwrap(), engine.path().join("xash")).unwrap();
        let project = Project::named("mine", engine.path().join("gone").to_str().unwrap());
        let options = Options { game_dir: Some(engine.path().into()), source: Source { from: None } };
        let failure = run(&options, &project).unwrap_err().to_string();
        assert!(failure.contains("gone") && failure.contains("--from"), "{failure}");
        assert!(!engine.path().join(crate::folder::NAME).exists());
    }
}
