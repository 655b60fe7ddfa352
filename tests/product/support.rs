//! Running the command, and finding the packed game and the shared test data.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "most tests need Linux"))]

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

/// Names a folder packed for every target. Without it the tests pack what this computer can.
const PACKED_VARIABLE: &str = "MINDTEAM_PACKED";
/// Names the folder that `scripts/follow-tutorials` wrote. The packed folder is then its `mymod`'s.
const PROJECTS_VARIABLE: &str = "MINDTEAM_PROJECTS";

pub fn mindteam() -> Command {
    Command::new(env!("CARGO_BIN_EXE_mindteam"))
}

/// The command, in the folder that the packed game came from, so that its libraries are already built.
pub fn mindteam_at_the_source() -> Command {
    let mut command = mindteam();
    if let Some(projects) = env::var_os(PROJECTS_VARIABLE) {
        command.current_dir(Path::new(&projects).join("mymod"));
    }
    command
}

/// One of the tutorials' projects.
pub fn project(name: &str) -> Option<PathBuf> {
    let projects = env::var_os(PROJECTS_VARIABLE);
    if projects.is_none() {
        eprintln!("skipped: {PROJECTS_VARIABLE} is not set");
    }
    Some(Path::new(&projects?).join(name))
}

/// Runs a command that must succeed, and returns its standard output.
#[track_caller]
pub fn succeeds(command: &mut Command) -> String {
    let Output { status, stdout, stderr } =
        command.output().unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
    let (stdout, stderr) = (String::from_utf8_lossy(&stdout), String::from_utf8_lossy(&stderr));
    assert!(status.success(), "{command:?} ended with {status}\n{stdout}{stderr}");
    stdout.into_owned()
}

/// Runs a command that must end with `status` and one line of error that holds `cause`.
#[track_caller]
pub fn fails(command: &mut Command, status: i32, cause: &str) {
    let output = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{stderr}");
    assert!(stderr.starts_with("error: ") && stderr.contains(cause), "{cause:?} is not in: {stderr}");
    assert_eq!(stderr.lines().count(), 1, "{stderr}");
}

/// The packed `mindteam` folder, which tests must not change.
pub fn packed() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        env::var_os(PACKED_VARIABLE).map(PathBuf::from).unwrap_or_else(|| {
            let out = Path::new(env!("CARGO_TARGET_TMPDIR")).join("packed");
            succeeds(mindteam_at_the_source().args(["pack", "--out"]).arg(&out));
            out.join("mindteam")
        })
    });
    &FOLDER
}

/// The packed server and client libraries whose names end in `ending`, unless they could not be built here.
pub fn packed_libraries(ending: &str) -> Option<[PathBuf; 2]> {
    let libraries = ["dlls/server", "cl_dlls/client"].map(|stem| packed().join(format!("{stem}{ending}")));
    libraries.iter().all(|library| is_present(library, PACKED_VARIABLE)).then_some(libraries)
}

/// A file that a whole `cargo test` builds, by its path from the command's folder.
pub fn built(path: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_BIN_EXE_mindteam")).with_file_name(path);
    is_present(&path, PACKED_VARIABLE).then_some(path)
}

/// A file of the test data that is kept beside the checkout.
pub fn shared(path: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(path);
    is_present(&path, "MINDTEAM_REQUIRE_SHARED").then_some(path)
}

fn is_present(path: &Path, required_by: &str) -> bool {
    if !path.exists() {
        assert!(env::var_os(required_by).is_none(), "{} is missing and {required_by} is set", path.display());
        eprintln!("skipped: {} is missing", path.display());
    }
    path.exists()
}
