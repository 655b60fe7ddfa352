//! Valve's engine and MetaHook cannot be run here, so the C++ program in `cpp/` plays them: natively and under Wine.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

use tempfile::TempDir;

use crate::support::{packed, packed_libraries, succeeds};
use crate::tools::{files_under, write};

/// Names the command that runs Windows programs. Without it those tests are skipped.
const WINE_VARIABLE: &str = "MINDTEAM_WINE";

#[derive(Clone, Copy, Debug, PartialEq)]
enum System {
    Linux,
    Windows,
}

impl System {
    fn ending(self) -> &'static str {
        match self {
            Self::Linux => ".so",
            Self::Windows => ".dll",
        }
    }

    fn program(self) -> &'static Path {
        static PROGRAMS: [OnceLock<PathBuf>; 2] = [const { OnceLock::new() }; 2];
        PROGRAMS[self as usize].get_or_init(|| {
            let root = Path::new(env!("CARGO_MANIFEST_DIR"));
            let (compiler, flags, name): (_, &[_], _) = match self {
                Self::Linux => ("c++", &["-m32", "-fPIE", "-pie", "-ldl", "-pthread"], "closed_engine"),
                Self::Windows => ("i686-w64-mingw32-g++", &["-static"], "closed_engine.exe"),
            };
            let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
            let files = fs::read_dir(root.join("tests/product/cpp")).unwrap().map(|it| it.unwrap().path());
            let mut command = Command::new(compiler);
            command.args(files.filter(|path| path.extension().is_some_and(|it| it == "cpp")));
            command
                .args(["-std=c++17", "-Wall", "-Werror", "-I"])
                .arg(root.join("crates/engine-abi/include"));
            succeeds(command.arg("-o").arg(&program).args(flags));
            program
        })
    }
}

/// A copy of the packed game, for one scene.
struct Installation {
    system: System,
    folder: TempDir,
}

impl Installation {
    fn on(system: System) -> Option<Self> {
        packed_libraries(system.ending())?;
        if system == System::Windows && env::var_os(WINE_VARIABLE).is_none() {
            eprintln!("skipped: {WINE_VARIABLE} is not set");
            return None;
        }
        let installation = Self { system, folder: TempDir::new().unwrap() };
        for (path, bytes) in files_under(packed()) {
            write(&installation.file(path), bytes);
        }
        Some(installation)
    }

    /// A path inside the mod's folder.
    fn file(&self, path: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join("mindteam").join(path)
    }

    /// `stem` is from the engine's folder.
    fn library(&self, stem: &str) -> PathBuf {
        self.folder.path().join(format!("{stem}{}", self.system.ending()))
    }

    /// Plays one of the program's scenes, with the rest of `arguments` as the engine's command line.
    #[track_caller]
    fn play(&self, arguments: &[&str]) {
        let mut command = match self.system {
            System::Linux => Command::new(self.system.program()),
            System::Windows => Command::new(env::var_os(WINE_VARIABLE).unwrap()),
        };
        command.args((self.system == System::Windows).then(|| self.system.program()));
        // Wine prefers its own OpenGL to a stand-in.
        let overrides = env::var("WINEDLLOVERRIDES").unwrap_or_default();
        command.env("WINEDLLOVERRIDES", format!("opengl32=n,b;{overrides}"));
        let said = succeeds(command.args(arguments).current_dir(self.folder.path()));
        assert_eq!(said.lines().last(), Some("passed"), "{said}");
    }
}

/// Makes two tests of each function that takes an [`Installation`]: `NAME::natively` and `NAME::under_wine`.
macro_rules! on_both_systems {
    ($(fn $name:ident($game:ident) $body:block)*) => {$(
        mod $name {
            use super::*;

            fn run($game: Installation) $body

            #[test]
            fn natively() {
                Installation::on(System::Linux).map(run);
            }

            #[test]
            fn under_wine() {
                Installation::on(System::Windows).map(run);
            }
        }
    )*};
}

mod menu;
mod plugin;
