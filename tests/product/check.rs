//! `mindteam check`.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use crate::odd_maps::{self, OddMap};
use crate::support::mindteam;

/// The exit status, and what was printed.
pub fn check(folder: &Path, arguments: &str) -> (i32, String) {
    let output =
        mindteam().current_dir(folder).arg("check").args(arguments.split_whitespace()).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

pub fn folder_of<'a>(files: impl IntoIterator<Item = (&'a str, Vec<u8>)>) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    folder
}

#[track_caller]
pub fn assert_says((status, said): &(i32, String), wanted: i32, parts: &[&str]) {
    assert_eq!(*status, wanted, "{said}");
    parts.iter().for_each(|part| assert!(said.contains(part), "{part:?} is not in:\n{said}"));
}

#[test]
fn nothing_is_wrong_with_our_own_maps() {
    let parts = ["info_player_start", " tdm", " of 511 (the game ", "nothing is wrong"];
    for map in ["mt_depot", "mt_outpost"] {
        assert_says(&check(folder_of([]).path(), map), 0, &parts);
    }
}

#[test]
fn a_mod_folders_tables_are_checked_with_its_files() {
    let folder = |entry: &str| {
        folder_of([
            ("mod/config/weapons.toml", format!("format = 1\n[weapons.weapon_usp]\n{entry}").into_bytes()),
            ("mod/config/plugin.toml", Vec::new()),
            ("mod/models/mine.mdl", content::file("models/mt/v_deagle.mdl").unwrap().to_vec()),
        ])
    };
    for (entry, status, said) in [
        ("models.view = 'models/mine.mdl'", 0, "nothing is wrong"),
        ("effects.fire.sounds = ['lost.wav']", 1, "error: config/weapons.toml:3: weapon_usp.effects.fire"),
        ("gun.magazin = 3", 1, "error: config/weapons.toml:3: weapon_usp.gun.magazin is not a key"),
    ] {
        assert_says(&check(folder(entry).path(), "mod"), status, &[said]);
    }
    assert_says(&check(folder("").path(), "mod/config/plugin.toml"), 1, &["the tables are config/"]);
    for table in [
        "admins",
        "maps",
        "players",
        "presets/cstrike/weapons",
        "presets/cstrike/players",
        "radio",
        "sounds",
        "weapons",
    ] {
        let path = format!("config/{table}.toml");
        let [sound, broken] = [content::file(&path).unwrap(), b"format = 99"]
            .map(|bytes| check(folder_of([(&*path, bytes.to_vec())]).path(), &path));
        assert_says(&sound, 0, &["nothing is wrong"]);
        assert_says(&broken, 1, &[&format!("error: {path}:1: format is 99")]);
    }
}

#[test]
fn the_main_menus_table_is_checked_alone_and_with_its_folder() {
    let (path, shipped) = ("mod/resource/mainmenu.toml", content::file("resource/mainmenu.toml").unwrap());
    for given in [path, "mod"] {
        let [sound, broken] = [shipped, b"format = 1\nroom.bot_skill = 'wit'"]
            .map(|bytes| check(folder_of([(path, bytes.to_vec())]).path(), given));
        assert_says(&sound, 0, &["mainmenu.toml", "nothing is wrong"]);
        assert_says(&broken, 1, &["error: resource/mainmenu.toml: wit has no choices"]);
    }
}

#[test]
fn a_mappers_slips_are_each_named() {
    let entities = r#"
        { "classname" "monster_gman" } { "classname" "monster_gman" } { "classname" "hostage_entity" }
        { "classname" "info_bomb_target" }
        { "classname" "info_target" "targetname" "Gate" "origin" "1 two 3" }
        { "classname" "trigger_relay" "targetname" "relay" "target" "gate" "killtarget" "relay" }
        { "classname" "game_counter" "master" "boss" "killtarget" "ghost" }
        { "classname" "multi_manager" "origin" "0 0 0" "relay" "1" "relay#2" "2" "horn#1" "3" }
        { "classname" "infodecal" "texture" "{lost" "origin" "0 0 1" }
        { "classname" "cycler" "model" "models/lost.mdl" }
        { "classname" "env_sprite" "model" "sprites/lost.spr" }
        { "classname" "ambient_generic" "message" "lost.wav" "health" "10" }"#;
    let folder = folder_of([("slips.bsp", OddMap::with("", entities).bytes())]);
    let outcome = check(folder.path(), "slips.bsp");
    let parts = [
        "GR: 1 info_player_start, 8 in play",
        "bomb targets: 1",
        "hostages: 1 (for elimination",
        "unknown classes: hostage_entity (1), monster_gman (2)",
        "info_target \"Gate\": key \"origin\" is \"1 two 3\"",
        "trigger_relay \"relay\": target \"gate\" names nothing; did you mean \"Gate\"?",
        "master \"boss\" names nothing",
        "killtarget \"ghost\" names nothing",
        "multi_manager: key \"horn\" names nothing",
        "missing models: models/lost.mdl, sprites/lost.spr",
        "missing decals: {lost",
        "missing sounds: lost.wav",
    ];
    assert_says(&outcome, 0, &parts);
    assert_eq!(outcome.1.matches("names nothing").count(), 4, "{}", outcome.1);
}

#[test]
fn files_are_looked_for_where_an_engine_would() {
    let map = OddMap::needing("whole.wad;empty.wad").bytes();
    let [(_, whole), (_, empty), ..] = odd_maps::wads();
    let folder = folder_of([
        ("hl/cstrike/maps/yard.bsp", map),
        ("hl/cstrike/delta.lst", b"another game's".to_vec()),
        ("hl/valve/WHOLE.wad", whole),
        ("extra/empty.wad", empty),
    ]);
    assert_says(&check(folder.path(), "hl/cstrike"), 1, &["GoldSrc stops: empty.wad; "]);
    assert_says(&check(folder.path(), "hl/cstrike/maps/yard.bsp --game extra"), 0, &["spawn points"]);
    assert_says(&check(folder.path(), "yard --game hl/cstrike"), 1, &["GoldSrc stops: empty.wad; "]);
}

#[test]
fn a_missing_side_of_the_sky_is_named() {
    let map = content::file("maps/mt_depot.bsp").unwrap();
    let at = map.windows(8).position(|text| text == b"\"mt_day\"").unwrap();
    let map = [&map[..at], b"\"sunset\"", &map[at + 8..]].concat();
    let folder = folder_of([("mod/maps/dusk.bsp", map), ("mod/gfx/env/sunsetup.tga", Vec::new())]);
    assert_says(&check(folder.path(), "mod"), 0, &["missing sky: gfx/env/sunset{rt,bk,lf,ft,dn}.tga"]);
}

#[test]
fn a_name_that_no_server_could_be_given_is_an_error() {
    let status = |name: &str| {
        let map = content::file("maps/mt_range.bsp").unwrap().to_vec();
        check(folder_of([(&*format!("{name}.bsp"), map)]).path(), ".")
    };
    assert_says(&status("range (1)"), 1, &["rename it without spaces"]);
    assert_says(&status(&"a".repeat(33)), 1, &["more than 32 bytes"]);
    assert_says(&status(&"a".repeat(32)), 0, &["nothing is wrong"]);
}

#[test]
fn odd_maps_pass_and_those_that_stop_an_engine_do_not() {
    let folder = folder_of(odd_maps::wads());
    let check_map = |name: &str, map: &OddMap| {
        fs::write(folder.path().join(format!("{name}.bsp")), map.bytes()).unwrap();
        check(folder.path(), &format!("{name}.bsp"))
    };
    for (name, map) in odd_maps::ordinary() {
        assert_says(&check_map(name, &map), 0, &["8 in play; "]);
    }
    for fatal in odd_maps::fatal() {
        assert_says(&check_map(fatal.name, &fatal.map), 1, &[fatal.cause]);
    }
}

#[test]
fn what_cannot_be_checked_is_explained_and_the_rest_still_is() {
    let folder = folder_of([("a.png", vec![1]), ("empty.bsp", vec![]), ("docs/x.txt", vec![])]);
    let parts = [
        "the kinds that can are .bsp",
        "the file is empty",
        "no such file or map",
        "this folder has no file",
        "spawn points",
        "error: 4 of 5 checked had errors",
    ];
    assert_says(&check(folder.path(), "a.png empty.bsp nowhere docs mt_range"), 1, &parts);
    assert_says(&check(folder.path(), ""), 2, &["PATH"]);
}

#[test]
fn grunts_and_waves_are_read_as_a_spreadsheet_saves_them() {
    let saved = "\u{feff}Grunts;;\r\n;;\r\n\"Type\";Health;Cycle\r\nsapper;90;0,25\r\n";
    let files = [("config/grunts.csv", saved), ("config/waves.csv", "wave,enemy\n1,sapper")];
    let folder = folder_of(files.map(|(path, text)| (path, text.into())));
    let (status, said) = check(folder.path(), "config");
    assert_eq!((status, said.matches("nothing is wrong").count()), (0, 2), "{said}");
    for (text, cause) in
        [(saved.replace("90", "9o"), "grunts.csv:4: health is \"9o\""), ("PK\x03\x04".into(), "a workbook")]
    {
        assert_says(&check(folder_of([("grunts.csv", text.into())]).path(), "grunts.csv"), 1, &[cause]);
    }
}

#[test]
fn an_overlay_is_held_against_its_map_and_played_by_sim() {
    let site = "format = 1\n[[edits]]\naction = 'add'\nkeys = { classname = 'info_bomb_target', origin = '0 0 9' }\n";
    let stale =
        format!("{site}[[edits]]\naction = 'delete'\nentity = {{ classname = 'func_door', at = [1, 2, 3] }}");
    let path = "maps/mt_range.overlay.toml";
    let folder = folder_of([(path, stale.into())]);
    assert_says(
        &check(folder.path(), "maps"),
        1,
        &["a deletion is left out: the map has no func_door at 1 2 3"],
    );
    let folder = folder_of([(path, site.into())]);
    assert_says(&check(folder.path(), path), 0, &["nothing is wrong"]);
    let arguments = ["sim", "--map", "mt_range", "--mode", "bomb", "--seconds", "5", "--game"];
    let scoreboard = crate::support::succeeds(crate::support::mindteam().args(arguments).arg(folder.path()));
    assert!(scoreboard.starts_with("mt_range, bomb"), "{scoreboard}");
}
