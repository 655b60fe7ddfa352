//! `play` and `serve`, with a stand-in for the engine.

use std::process::Command;

use tempfile::TempDir;

use crate::odd_maps::{self, OddMap};
use crate::support::{fails, mindteam, packed, shared, succeeds};
use crate::tools::{EngineFolder, files_under, put_stand_in, write};

fn launch(verb: &str, engine: &EngineFolder) -> Command {
    let mut command = mindteam();
    command.args([verb, "--engine"]).arg(engine.path()).arg("--from").arg(packed());
    command
}

#[test]
fn serve_installs_and_starts_a_server_for_the_local_network() {
    for (program, unlisted) in [("hlds_linux", " -nomaster "), ("xash", " +public 0 ")] {
        let engine = EngineFolder::with(program);
        let said = succeeds(&mut launch("serve", &engine));
        let folder = engine.path().display();
        let places = [format!("directory {folder}\n"), format!("libraries {folder}")];
        for part in ["arguments -game mindteam ", " +sv_lan 1 ", unlisted, &places[0], &places[1]] {
            assert!(said.contains(part), "{part:?} is not in: {said}");
        }
        assert!(engine.file("liblist.gam").is_file());
    }
}

#[test]
fn only_when_told_is_a_server_public() {
    for (program, listed) in [("hlds_linux", " -insecure +sv_lan 0 "), ("xash", " +public 1 +sv_lan 0 ")] {
        let engine = EngineFolder::with(program);
        let said = succeeds(launch("serve", &engine).arg("--public"));
        assert!(said.contains(listed) && !said.contains("-nomaster") && !said.contains("sv_lan 1"), "{said}");
    }
}

#[test]
fn play_passes_on_the_map_the_bots_and_other_arguments() {
    let engine = EngineFolder::with("xash3d");
    write(&engine.path().join("cstrike/maps/DE_Yard.bsp"), content::file("maps/mt_range.bsp").unwrap());
    let options = ["--map", "DE_Yard.bsp", "--bots", "30", "--", "-windowed", "+name", "Ada"];
    let said = succeeds(launch("play", &engine).args(options));
    assert!(said.ends_with(" +maxplayers 32 +bot_quota 31 -windowed +name Ada +map DE_Yard\n"), "{said}");
}

#[test]
fn play_opens_the_menu_on_xash_unless_it_is_told_where_to_go() {
    let (xash, half_life) = (EngineFolder::with("xash3d"), EngineFolder::with("hl_linux"));
    for (engine, options, ending) in [
        (&xash, &["--", "-windowed"][..], " +public 0 +sv_lan 1 -windowed\n"),
        (&xash, &["--bots", "3"], " +bot_quota 4 +map mt_depot\n"),
        (&xash, &["--bots", "0"], " +maxplayers 9 +bot_quota 0 +map mt_depot\n"),
        (&xash, &["--", "+map", "mt_range"], " +bot_quota 10 +map mt_range\n"),
        (&xash, &["--", "+playdemo", "match"], " +playdemo match\n"),
        (&half_life, &[], " +bot_quota 10 +map mt_depot\n"),
    ] {
        let said = succeeds(launch("play", engine).args(options));
        assert!(said.ends_with(ending), "{said}");
    }
}

#[test]
fn a_missing_map_or_program_is_named() {
    let engine = EngineFolder::with("xash");
    fails(launch("serve", &engine).args(["--map", "nowhere"]), 1, "there is no map nowhere");
    fails(&mut launch("play", &engine), 1, "has no game client");
}

#[test]
fn values_that_the_engine_would_misread_are_wrong_usage() {
    let engine = EngineFolder::with("xash");
    for option in [["--map", "mt_depot;quit"], ["--map", "yard(1)"], ["--bots", "32"]] {
        assert_eq!(launch("serve", &engine).args(option).output().unwrap().status.code(), Some(2));
    }
}

#[test]
fn half_life_is_found_in_any_steam_library() {
    let home = TempDir::new().unwrap();
    let mut play = mindteam();
    play.env("HOME", home.path()).args(["play", "--from"]).arg(packed());
    fails(&mut play, 1, "--engine DIR");

    let library = home.path().join("second disk");
    let list = format!(
        "\"libraryfolders\"\n{{\n\t\"1\"\n\t{{\n\t\t\"path\"\t\t\"{}\"\n\t}}\n}}\n",
        library.display()
    );
    write(&home.path().join(".local/share/Steam/steamapps/libraryfolders.vdf"), list);
    let half_life = library.join("steamapps/common/Half-Life");
    put_stand_in(&half_life, "hl_linux");
    assert!(succeeds(&mut play).contains(&format!("directory {}\n", half_life.display())));
}

#[test]
fn a_map_that_would_crash_the_engine_is_refused() {
    let engine = EngineFolder::with("hlds_linux");
    write(&engine.file("maps/cut.bsp"), &content::file("maps/mt_range.bsp").unwrap()[..5000]);
    fails(launch("serve", &engine).args(["--map", "cut"]), 1, "cut.bsp: ");

    let Some(map) = shared("data/maps/regamedll_test_map_v8.bsp") else { return };
    let xash = EngineFolder::with("xash");
    for engine in [&engine, &xash] {
        write(&engine.file("maps/bare.bsp"), std::fs::read(&map).unwrap());
    }
    fails(launch("serve", &engine).args(["--map", "bare"]), 1, ".wad");
    succeeds(launch("serve", &xash).args(["--map", "bare"]));
}

#[test]
fn xashs_client_can_join_a_server_or_be_one() {
    let engine = EngineFolder::with("xash3d");
    let said = succeeds(launch("play", &engine).args(["--", "+connect", "127.0.0.1"]));
    assert!(said.ends_with(" +connect 127.0.0.1\n"), "{said}");
    assert!(succeeds(&mut launch("serve", &engine)).contains(" -dedicated "));
}

#[test]
fn a_byte_order_mark_before_a_command_is_warned_of() {
    let engine = EngineFolder::with("xash");
    write(&engine.file("server.cfg"), "\u{feff}sv_password abc");
    let warnings = String::from_utf8(launch("serve", &engine).output().unwrap().stderr).unwrap();
    assert!(warnings.contains("server.cfg starts with a byte-order mark"), "{warnings}");
}

#[test]
fn stand_ins_let_a_map_load_and_last_only_while_asked_for() {
    let engine = EngineFolder::with("hlds_linux");
    let place = |path: &str| engine.path().join(path);
    write(&engine.file("maps/bare.bsp"), OddMap::needing("real.wad;lost.wad").bytes());
    write(&place("cstrike/maps/other.bsp"), OddMap::needing("c:\\other.wad").bytes());
    write(&place("valve/REAL.wad"), odd_maps::wad_of(&[], 16));
    write(&place("platform/theirs.wad"), odd_maps::wad_of(&[], 16));
    let written = || {
        files_under(&place("platform")).into_keys().map(|path| path.display().to_string()).collect::<Vec<_>>()
    };
    let with_stand_ins = || succeeds(launch("serve", &engine).args(["--map", "bare", "--stand-in-textures"]));

    with_stand_ins();
    assert_eq!(written(), ["lost.wad", "other.wad", "theirs.wad"]);
    fails(launch("serve", &engine).args(["--map", "bare"]), 1, "without lost.wad; ");
    assert_eq!(written(), ["theirs.wad"]);

    write(&place("cstrike/Other.WAD"), odd_maps::wad_of(&[], 16));
    with_stand_ins();
    assert_eq!(written(), ["lost.wad", "theirs.wad"]);
    succeeds(mindteam().arg("uninstall").arg(engine.path()));
    assert_eq!(written(), ["theirs.wad"]);
}
