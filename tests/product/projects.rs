//! `mindteam new`, and the projects that `scripts/follow-tutorials` makes with it.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::support::{fails, mindteam, packed, project, succeeds};
use crate::tools::write;

const CHECKOUT: &str = env!("CARGO_MANIFEST_DIR");

fn new(folder: &Path) -> Command {
    let mut command = mindteam();
    command.arg("new").arg(folder);
    command
}

fn text(folder: &Path, path: &str) -> String {
    fs::read_to_string(folder.join(path)).unwrap()
}

#[test]
fn new_refuses_a_used_folder_a_bad_name_and_a_bad_sdk_and_writes_nothing() {
    let parent = TempDir::new().unwrap();
    let by_path = |name: &str, sdk: &Path| {
        let mut command = new(&parent.path().join(name));
        command.arg("--sdk-path").arg(sdk);
        command
    };
    let checkout = Path::new(CHECKOUT);
    write(&parent.path().join("used/notes.txt"), "");
    fails(&mut by_path("used", checkout), 1, "is not empty: it holds notes.txt");
    fails(&mut by_path("used/notes.txt", checkout), 1, "cannot start a project in");
    for name in ["my mod", "3d", "模组"] {
        fails(&mut by_path(name, checkout), 2, "an ASCII letter, then letters");
    }
    fails(&mut by_path("Server", checkout), 2, "reserved; choose another with --name");
    fails(&mut by_path("engine_abi", checkout), 2, "the SDK uses a crate of that name");
    fails(&mut by_path("mine", &checkout.join("absent")), 1, "No such file");
    fails(&mut by_path("mine", &checkout.join("crates/sdk")), 1, "name the top folder");
    assert_eq!(fs::read_dir(parent.path()).unwrap().count(), 1);

    succeeds(by_path("my mod", checkout).args(["--name", "mine"]));
    assert!(text(parent.path(), "my mod/server/Cargo.toml").contains("name = \"mine-server\""));
}

#[test]
fn a_git_dependency_is_pinned_to_the_revision_of_the_build() {
    let parent = TempDir::new().unwrap();
    let mut command = new(&parent.path().join("mine"));
    command.args(["--sdk-git", "file:///srv/sdk"]);
    if !Path::new(CHECKOUT).join(".git").exists() {
        return fails(&mut command, 2, "no revision to pin");
    }
    succeeds(&mut command);
    let revision = option_env!("MINDTEAM_REVISION").unwrap_or_default();
    let pin = format!("\nsdk = {{ git = \"file:///srv/sdk\", rev = \"{revision}\" }}");
    assert!(revision.len() >= 40 && text(parent.path(), "mine/Cargo.toml").contains(&pin));
    fails(new(&parent.path().join("other")).args(["--sdk-git", "sdk"]), 2, "is no git URL");
}

#[test]
fn each_example_weapon_is_at_most_forty_lines_with_nothing_unsafe() {
    let examples = ["burst", "charged", "launcher"].map(|name| format!("examples/weapons/{name}.rs"));
    for path in examples.iter().map(String::as_str).chain(["templates/mind-team/shared/src/example.rs"]) {
        let source = text(Path::new(CHECKOUT), path);
        assert!(source.lines().count() <= 40 && !source.contains("unsafe"), "{path}");
    }
}

#[test]
fn a_built_project_has_the_versions_that_the_sdk_locks() {
    let Some(project) = project("mymod") else { return };
    let (ours, theirs) = (text(Path::new(CHECKOUT), "Cargo.lock"), text(&project, "Cargo.lock"));
    assert!(theirs.contains("mymod-server") && theirs.contains("checksum"), "it has not been built");
    assert_eq!(theirs.lines().find(|line| line.starts_with("checksum") && !ours.contains(line)), None);
}

#[test]
fn a_packed_project_has_its_own_files_and_classes() {
    let Some(_) = project("mymod") else { return };
    assert!(text(packed(), "liblist.gam").starts_with("game \"mymod\"\n"));
    let fgd = text(packed(), "mindteam.fgd");
    for class in ["item_supply", "trigger_example", "weapon_blaster", "func_door"] {
        assert!(fgd.contains(&format!("= {class} ")), "{class} is missing");
    }
}

#[test]
fn inside_a_project_sim_plays_its_game_with_its_files() {
    let Some(project) = project("arena") else { return };
    let folder = TempDir::new().unwrap();
    let log = folder.path().join("server.log");
    let mut sim = mindteam();
    sim.current_dir(project.join("server/src"));
    succeeds(sim.args(["sim", "--map", "mt_range", "--bots", "2", "--seconds", "2", "--log"]).arg(&log));
    let log = fs::read_to_string(log).unwrap();
    assert!(log.contains("\"sv_gravity\" = \"400\"") && !log.contains("mp_gamemode"), "{log}");
    assert_eq!(sim.args(["--mode", "tdm"]).output().unwrap().status.code(), Some(2));
}

#[test]
fn a_project_that_does_not_build_is_a_fault() {
    let project = TempDir::new().unwrap();
    write(&project.path().join("Cargo.toml"), "[package.metadata.mindteam]\n");
    let output = mindteam().current_dir(project.path()).arg("sim").output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("did not build; see cargo's messages above"));
}
