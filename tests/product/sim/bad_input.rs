//! Each bad input gets one line of cause, before any match is played.

use std::fs;

use tempfile::TempDir;

use super::{OWN_ENDING, sim};
use crate::support::{fails, packed_libraries};

#[test]
fn a_bad_map_is_explained() {
    fails(
        &mut sim("--map de_nowhere"),
        1,
        "no map called \"de_nowhere\"; give a .bsp file or one of mt_depot",
    );
    let folder = TempDir::new().unwrap();
    let depot = content::file("maps/mt_depot.bsp").unwrap();
    let path = folder.path().join("my map.bsp");
    fails(sim("--map").arg(&path), 1, "cannot read the map");
    for (bytes, cause) in
        [(&depot[..depot.len() / 2], "cut off"), (b"<html>Not found</html>", "not a BSP"), (b"", "not a BSP")]
    {
        fs::write(&path, bytes).unwrap();
        fails(sim("--map").arg(&path), 1, cause);
    }
}

#[test]
fn an_unknown_mode_or_cvar_is_wrong_usage() {
    fails(&mut sim("--mode chess"), 2, "unknown mode \"chess\"; the modes are: ");
    fails(&mut sim("--set mp_gamemode=chess"), 2, "tdm");
    fails(&mut sim("--set mp_fraglimt=5"), 2, "no cvar called \"mp_fraglimt\"");
}

#[test]
fn an_unwritable_output_is_found_before_the_match() {
    let folder = TempDir::new().unwrap();
    let kept = folder.path().join("kept.log");
    fs::write(&kept, "an earlier run").unwrap();
    // The run would outlast any test.
    let endless = |flag| sim(&format!("--seconds 1e9 {flag}"));
    fails(endless("--log").arg(folder.path()), 1, "cannot write");
    for flag in ["--picture", "--report"] {
        fails(endless(flag).arg(folder.path().join("absent/out")).arg("--log").arg(&kept), 1, "cannot write");
    }
    fails(endless("--log").arg(&kept).arg("--report").arg(&kept), 2, "two outputs");
    assert_eq!(fs::read_to_string(&kept).unwrap(), "an earlier run");
}

#[test]
fn a_missing_mod_folder_is_explained() {
    fails(&mut sim("--game no_such_folder"), 1, "cannot read the mod folder no_such_folder");
}

#[test]
fn a_wrong_library_is_explained() {
    fails(&mut sim("--server-lib absent.so"), 1, "absent.so");
    fails(sim("--server-lib").arg(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml")), 1, "not a library");
    for ending in [".dll", ".so", "_amd64.so"] {
        let Some([server, client]) = packed_libraries(ending) else { continue };
        if ending == OWN_ENDING {
            fails(sim("--server-lib").arg(client), 1, "not a GoldSrc server library");
        } else {
            fails(sim("--server-lib").arg(server), 1, "but this program is for");
        }
    }
}

#[test]
fn an_output_never_overwrites_the_map() {
    let folder = TempDir::new().unwrap();
    let map = content::file("maps/mt_range.bsp").unwrap();
    fs::write(folder.path().join("hall.bsp"), map).unwrap();
    fails(sim("--map hall.bsp --picture ./hall.bsp").current_dir(&folder), 2, "an input and an output");
    assert!(fs::read(folder.path().join("hall.bsp")).unwrap() == map);
}

#[test]
fn a_misspelt_setting_in_the_config_is_warned_of() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("server.cfg"), "mp_fraglimt 4\n").unwrap();
    let output = sim("--seconds 1 --game").arg(folder.path()).output().unwrap();
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && warnings.contains("mp_fraglimt"), "{warnings}");
}
