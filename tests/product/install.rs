//! `install` and `uninstall`.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::support::{fails, mindteam, mindteam_at_the_source, packed, succeeds};
use crate::tools::{EngineFolder, files_under, write};

fn installed() -> EngineFolder {
    let engine = EngineFolder::with("xash");
    succeeds(&mut engine.install(packed()));
    engine
}

fn uninstall(engine: &EngineFolder) -> Command {
    let mut command = mindteam();
    command.arg("uninstall").arg(engine.path());
    command
}

/// Another release of the game, in which `path` holds `contents` or is gone.
fn release_with(path: &str, contents: Option<&str>) -> TempDir {
    let release = TempDir::new().unwrap();
    for (path, bytes) in files_under(packed()) {
        write(&release.path().join(path), bytes);
    }
    match contents {
        Some(contents) => {
            write(&release.path().join(path), contents);
            let hash = format!("{:x}", Sha256::digest(contents));
            edit_manifest(release.path(), |manifest| manifest["files"][path] = hash.into());
        }
        None => edit_manifest(release.path(), |manifest| {
            manifest["files"].as_object_mut().unwrap().remove(path).unwrap();
        }),
    }
    release
}

fn edit_manifest(folder: &Path, edit: impl FnOnce(&mut Value)) {
    let path = folder.join("manifest.json");
    let mut manifest = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    edit(&mut manifest);
    write(&path, manifest.to_string());
}

fn text(engine: &EngineFolder, path: &str) -> String {
    fs::read_to_string(engine.file(path)).unwrap()
}

#[test]
fn installs_the_packed_folder_and_leaves_no_trace_when_uninstalled() {
    let engine = installed();
    assert!(files_under(&engine.file("")) == files_under(packed()));
    assert!(succeeds(&mut engine.install(packed())).contains(" 0 written, 0 removed"));
    succeeds(&mut uninstall(&engine));
    assert_eq!(fs::read_dir(engine.path()).unwrap().count(), 1, "only the engine's program remains");
}

#[test]
fn builds_the_game_when_given_no_packed_folder() {
    let engine = EngineFolder::with("xash");
    succeeds(mindteam_at_the_source().arg("install").arg(engine.path()));
    assert!(engine.file("dlls/server_amd64.so").is_file() && engine.file("maps/mt_depot.bsp").is_file());
    assert!(!engine.file("dlls/server.dll").exists(), "a Linux engine needs no Windows build");
}

#[test]
fn an_update_replaces_files_whole_and_drops_those_no_longer_shipped() {
    let engine = installed();
    let held_open = engine.path().join("held");
    fs::hard_link(engine.file("server.cfg"), &held_open).unwrap();
    let before = text(&engine, "server.cfg");

    succeeds(&mut engine.install(release_with("server.cfg", Some("second")).path()));
    assert_eq!(text(&engine, "server.cfg"), "second");
    assert_eq!(fs::read_to_string(held_open).unwrap(), before, "the old file was written into");

    succeeds(&mut engine.install(release_with("events/weapon.sc", None).path()));
    assert!(!engine.file("events/weapon.sc").exists());
}

#[test]
fn installed_files_have_ordinary_permissions() {
    let engine = installed();
    write(&engine.file("ordinary"), "");
    let mode = |path| fs::metadata(engine.file(path)).unwrap().mode();
    assert_eq!(mode("liblist.gam"), mode("ordinary"));
}

#[test]
fn an_edited_file_survives_every_update() {
    let engine = installed();
    write(&engine.file("server.cfg"), "mine");
    for version in ["second", "second", "third"] {
        let said = succeeds(&mut engine.install(release_with("server.cfg", Some(version)).path()));
        assert!(said.contains("kept your edited server.cfg") && said.contains("server.cfg.new"), "{said}");
        assert_eq!(text(&engine, "server.cfg"), "mine");
        assert_eq!(text(&engine, "server.cfg.new"), version);
    }

    write(&engine.file("server.cfg.new"), "half merged");
    succeeds(&mut engine.install(packed()));
    assert_eq!(text(&engine, "server.cfg.new"), "half merged");

    succeeds(&mut engine.install(release_with("server.cfg", None).path()));
    assert_eq!(text(&engine, "server.cfg"), "mine");
}

#[test]
fn taking_the_new_version_makes_the_file_ours_again() {
    let engine = installed();
    write(&engine.file("server.cfg"), "mine");
    succeeds(&mut engine.install(release_with("server.cfg", Some("second")).path()));
    fs::copy(engine.file("server.cfg.new"), engine.file("server.cfg")).unwrap();

    succeeds(&mut engine.install(release_with("server.cfg", Some("third")).path()));
    assert_eq!(text(&engine, "server.cfg"), "third");
    assert!(!engine.file("server.cfg.new").exists());
}

#[test]
fn a_file_that_was_there_first_is_the_operators() {
    let engine = EngineFolder::with("xash");
    write(&engine.file("server.cfg"), "mine");
    succeeds(&mut engine.install(packed()));
    succeeds(&mut uninstall(&engine));
    assert_eq!(files_under(&engine.file("")), [("server.cfg".into(), b"mine".into())].into());
}

#[test]
fn uninstall_keeps_edited_and_added_files() {
    let engine = installed();
    write(&engine.file("server.cfg"), "mine");
    write(&engine.file("maps/mine.bsp"), "mine");
    write(&engine.file("cache/mine.nav"), "the bots' own");
    fs::remove_file(engine.file("valve.rc")).unwrap();
    assert!(succeeds(&mut uninstall(&engine)).contains("kept your edited server.cfg"));
    let left: Vec<_> = files_under(&engine.file("")).into_keys().collect();
    assert_eq!(left, ["cache/mine.nav", "maps/mine.bsp", "server.cfg"].map(Path::new));
    fails(&mut uninstall(&engine), 1, "nothing is installed");
}

#[test]
fn a_manifest_that_cannot_be_trusted_stops_both_commands() {
    let engine = installed();
    let refused = |cause| {
        fails(&mut engine.install(packed()), 1, cause);
        fails(&mut uninstall(&engine), 1, cause);
    };
    edit_manifest(&engine.file(""), |manifest| manifest["files"]["../xash"] = "0".into());
    refused("outside the folder");
    edit_manifest(&engine.file(""), |manifest| manifest["version"] = 2.into());
    refused("has version 2");
    write(&engine.file("manifest.json"), "{\"version\": 1, \"fil");
    refused("is damaged");
    assert!(engine.file("liblist.gam").is_file());
}

#[test]
fn a_folder_without_a_usable_engine_is_left_alone() {
    let folder = TempDir::new().unwrap();
    let refused = |path: &Path, cause| fails(mindteam().arg("install").arg(path), 1, cause);
    refused(folder.path(), "is not a Half-Life or Xash3D folder");
    refused(&folder.path().join("absent"), "No such file");
    write(&folder.path().join("xash3d"), b"\x7fELF cut short");
    refused(folder.path(), "is not a program for");
    assert!(!folder.path().join("mindteam").exists());
}

#[test]
fn an_unwritable_folder_is_named() {
    let engine = EngineFolder::with("xash");
    write(&engine.path().join("mindteam"), "a file, where the folder belongs");
    fails(&mut engine.install(packed()), 1, "cannot create");
}

#[test]
fn a_packed_folder_must_be_one_and_must_suit_the_engine() {
    let engine = EngineFolder::with("xash");
    fails(&mut engine.install(engine.path()), 1, "is not a packed folder");
    let without_library = release_with("dlls/server_amd64.so", None);
    fails(&mut engine.install(without_library.path()), 1, "--target x86_64-unknown-linux-gnu");
}

#[test]
fn a_windows_engine_is_recognised_by_its_header() {
    let Some([windows_file, _]) = crate::support::packed_libraries(".dll") else { return };
    let folder = TempDir::new().unwrap();
    fs::copy(windows_file, folder.path().join("hl.exe")).unwrap();
    let without_library = release_with("dlls/server.dll", None);
    let install = |packed: &Path| {
        let mut command = mindteam();
        command.arg("install").arg(folder.path()).arg("--from").arg(packed);
        command
    };
    fails(&mut install(without_library.path()), 1, "--target i686-pc-windows");
    succeeds(&mut install(packed()));
}

#[test]
fn an_edit_stays_an_edit_wherever_it_is_installed_from() {
    let (first, second) = (installed(), EngineFolder::with("xash"));
    write(&first.file("server.cfg"), "mine");
    for engine in [&first, &second] {
        succeeds(&mut engine.install(first.path()));
    }
    for engine in [&first, &second] {
        succeeds(&mut engine.install(packed()));
        succeeds(&mut uninstall(engine));
        assert_eq!(text(engine, "server.cfg"), "mine");
    }
}

#[test]
fn a_damaged_library_is_not_installed() {
    let source = installed();
    write(&source.file("dlls/server_amd64.so"), "cut short");
    fails(&mut EngineFolder::with("xash").install(source.path()), 1, "server_amd64.so is damaged");
}

#[test]
fn a_program_with_the_game_beside_it_installs_that_and_needs_no_rust() {
    let (archive, engine) =
        (tempfile::TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap(), EngineFolder::with("hlds_linux"));
    let program = archive.path().join("mindteam");
    fs::hard_link(env!("CARGO_BIN_EXE_mindteam"), &program).unwrap();
    fs::create_dir(archive.path().join("game")).unwrap();
    std::os::unix::fs::symlink(packed(), archive.path().join("game/mindteam")).unwrap();
    succeeds(std::process::Command::new(program).env("CARGO", "absent").arg("install").arg(engine.path()));
    assert!(engine.file("dlls/server.so").is_file());
}
