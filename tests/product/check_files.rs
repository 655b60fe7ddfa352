//! `mindteam check`, on files other than maps and tables.

use std::fs;

use crate::check::{assert_says, check, folder_of};
use crate::support::shared;

fn check_alone(name: &str, bytes: &[u8]) -> (i32, String) {
    check(folder_of([(name, bytes.to_vec())]).path(), name)
}

fn ours(path: &str) -> &'static [u8] {
    content::file(path).unwrap()
}

#[test]
fn nothing_is_wrong_with_our_own_art_and_network_tables() {
    let is_checked = |path: &str| [".mdl", ".spr", "delta.lst"].iter().any(|ending| path.ends_with(ending));
    let paths = content::files().filter(|(path, _)| is_checked(path));
    let files: Vec<_> = paths.map(|(path, bytes)| (format!("mindteam/{path}"), bytes)).collect();
    let folder = folder_of(files.iter().map(|(path, bytes)| (path.as_str(), bytes.to_vec())));
    let (status, said) = check(folder.path(), ".");
    assert_eq!((status, said.matches("nothing is wrong").count()), (0, files.len()), "{said}");
}

#[test]
fn other_peoples_files_get_the_right_verdicts() {
    let Some(data) = shared("data") else { return };
    let models = check(&data, "models");
    assert_says(&models, 0, &["man01.mdl: nothing is wrong", "cube-texT.mdl: nothing is wrong"]);
    assert_says(&check(&data, "models/manT.mdl"), 0, &["of man.mdl"]);
    assert_says(&check(&data, "sprites"), 1, &["(1 is Quake's)", "1 of 4 checked"]);
    assert_says(&check(&data, "delta"), 0, &["clientdata_t 4", "another's", "nothing is wrong"]);
    assert_says(
        &check(&data, "demos"),
        0,
        &["c1a0 in valve", "938 decoded", "2939 decoded", "1190 weapon_data_t"],
    );

    let read = |path: &str| fs::read(data.join(path)).unwrap();
    assert_says(&check_alone("man.mdl", &read("models/man.mdl")), 1, &["manT.mdl, which is missing"]);
    assert_says(&check_alone("manT.mdl", &read("models/manT.mdl")), 0, &["no use alone"]);
    let cut = [("man.mdl", read("models/man.mdl")), ("mant.mdl", read("models/manT.mdl")[..5000].to_vec())];
    assert_says(&check(folder_of(cut).path(), "."), 1, &["manT.mdl, where the file is cut off", "2 of 2"]);
    let half = &read("demos/weapon.dem")[..250_000];
    assert_says(&check_alone("half.dem", half), 1, &["before the error", "cut off: it ends at byte 250000"]);
}

#[test]
fn damage_is_named() {
    let (model, sprite) = (ours("models/mt/gr.mdl"), ours("sprites/steam1.spr"));
    let list = String::from_utf8_lossy(ours("delta.lst"));
    let wide: Vec<u8> = list.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (misspelt, no_events) =
        (list.replace("waterlevel", "waterlevl"), &list[..list.find("event_t").unwrap()]);
    for (name, bytes, cause) in [
        ("cut.mdl", &model[..model.len() - 1], "cut off"),
        ("sprite.mdl", sprite, "it is a sprite, and no .mdl file; give it the ending .spr"),
        ("text.mdl", list.as_bytes(), "not a studio model"),
        ("cut.spr", &sprite[..sprite.len() / 2], "cut off"),
        ("empty.spr", &[], "the file is empty"),
        ("delta.lst", misspelt.as_bytes(), "clientdata_t has no field `waterlevl`"),
        ("delta.lst", no_events.as_bytes(), "no table for event_t"),
        ("delta.lst", &wide, "save it as UTF-8"),
        ("xash.dem", b"IDEM\x03\0\0\0\x31\0\0\0", "Xash3D wrote this demo"),
        ("text.dem", list.as_bytes(), "not a demo"),
        ("model.res", model, "it is a studio model"),
        ("noise.res", &Vec::from_iter(1..=255), "it is not text"),
        ("wide_english.txt", b"\xff\xfe\0\0l\0\0\0", "it is in UTF-32"),
        ("cut.res", b"a {\n B { xpos 1 }\n C { xp", "may be cut off"),
        ("words.res", b"lang { Tokens { A B } }", "it is a translation"),
        ("titles.txt", b"$effect 2\n$position 1 1\nEND\n{\nBye\n}", "no other .txt can be checked"),
    ] {
        assert_says(&check_alone(name, bytes), 1, &[cause]);
    }
}

#[test]
fn an_installed_list_that_has_lost_a_field_is_noticed() {
    let list = String::from_utf8_lossy(ours("delta.lst"));
    let older = Vec::from_iter(list.lines().filter(|line| !line.contains("gaitsequence"))).join("\r\n");
    let folder = folder_of([("mindteam/delta.lst", older.into_bytes())]);
    assert_says(
        &check(folder.path(), "mindteam"),
        0,
        &["afresh: entity_state_t.gaitsequence, entity_state_player_t.gaitsequence\n"],
    );
}

#[test]
fn a_maps_pictures_are_checked_against_the_files_and_the_map() {
    let path = "mine/maps/mt_depot.vdf";
    let sound = "Sky { up gfx/env/mt_dayup } Texture { Asphalt gfx/env/mt_daydn.tga }";
    assert_says(
        &check_alone(path, sound.as_bytes()),
        0,
        &["sides of the sky: 1; textures: 1", "nothing is wrong"],
    );
    let faulty = "Sky {\n top a\n up gfx/absent }\n Texture { tarmac delta.lst }";
    let parts = [
        "line 2: top is not a side",
        "gfx/absent: no such image",
        "delta.lst: not a TGA",
        "not have: tarmac",
    ];
    assert_says(&check_alone(path, faulty.as_bytes()), 0, &parts);
    assert_says(&check_alone("maps/other.vdf", sound.as_bytes()), 0, &["no readable maps/other.bsp"]);
    assert_says(&check_alone(path, b"Sky {"), 1, &["never closed"]);
}
