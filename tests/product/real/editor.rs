//! An overlay on real servers, which differ in how a game may turn down one of the map's entities.

use super::server::{MAP_STARTED, Server};
use super::{REHLDS, XASH_32};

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
