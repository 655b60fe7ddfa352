//! An overlay on real servers, which differ in how a game may turn down one of the map's entities.

use std::path::Path;
use std::time::Duration;

use super::process::bare_engine;
use super::server::{MAP_STARTED, Server};
use super::{REHLDS, XASH_32};
use crate::tools::{files_under, write};

fn edits_survive_a_new_load(engine_variable: &str) {
    let mut server = Server::start(engine_variable, 0, &[]);
    let mut ask = |command: &str, answer: &str| {
        server.console.type_line(command);
        server.console.wait_for(answer).last().unwrap().clone()
    };
    let spawn_points =
        |line: String| line.split("GR: ").nth(1).unwrap().split(' ').next().unwrap().parse::<u32>().unwrap();
    let at_first = spawn_points(ask("mt_spawns", "GR: "));
    let line = ask("mt_edit list info_player_start", " info_player_start at ");
    let number =
        line.split(" info_player_start").next().unwrap().rsplit([' ', ']']).next().unwrap().to_owned();
    ask(
        &format!("mt_edit nudge {number} 0 0 1; mt_edit delete {number}; mt_edit undo; mt_edit redo"),
        "Redid",
    );
    assert_eq!(spawn_points(ask("mt_spawns", "GR: ")), at_first - 1);
    ask("mt_edit add info_bomb_target origin \"0 0 40\"; mt_edit save", "Saved maps/mt_depot.overlay.toml");

    ask("mp_gamemode bomb; changelevel mt_depot", MAP_STARTED);
    ask("bot_quota 2", "Spawned_With_The_Bomb");
    assert_eq!(spawn_points(ask("mt_spawns", "GR: ")), at_first - 1);
    server.console.assert_no_errors();
}

#[test]
#[ignore = "needs MINDTEAM_XASH32"]
fn on_xash() {
    edits_survive_a_new_load(XASH_32);
}

#[test]
#[ignore = "needs MINDTEAM_REHLDS"]
fn on_rehlds() {
    edits_survive_a_new_load(REHLDS);
}

/// A save is a small part of a frame, so the server is kept saving, and its drafts tell how many kills met one.
#[test]
#[ignore = "needs MINDTEAM_REHLDS"]
fn a_server_that_is_killed_while_it_saves_leaves_a_whole_overlay() {
    const PATH: &str = "maps/mt_depot.overlay.toml";
    const ADDED: usize = 400;
    let addition = "[[edits]]\naction = 'add'\nkeys = { classname = 'info_target', origin = '0 0 40' }\n";
    let (mut random, mut cut_short) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..30 {
        let folder = bare_engine(REHLDS);
        write(&folder.path().join("mindteam").join(PATH), format!("format = 1\n{}", addition.repeat(ADDED)));
        write(
            &folder.path().join("mindteam/saving.cfg"),
            "mt_edit nudge 2 0 0 1; mt_edit save\n".repeat(300),
        );
        let Server { mut console, folder, .. } = Server::start_in(folder, 0, &[], &[]);
        console.type_line("exec saving.cfg");
        console.wait_for("Saved");
        console.run_for(Duration::from_micros(random.u64(..50_000)));
        drop(console);
        let files = files_under(&folder.path().join("mindteam"));
        assert_eq!(formats::overlay::parse(PATH, &files[Path::new(PATH)]).unwrap().len(), ADDED + 1);
        cut_short += files.keys().filter(|path| path.extension().is_some_and(|it| it == "part")).count();
    }
    println!("{cut_short} kills met a save");
    assert!(cut_short > 0);
}
