use scene::{Player, Scene};

use super::{teams, told, typed};
use crate::range;

const GR: i32 = 1;
const BL: i32 = 2;

fn balanced() -> Scene {
    range().set("mp_autoteambalance", 1).set("mp_respawndelay", 100)
}

fn sides<const N: usize>(scene: &Scene, players: [Player; N]) -> [i32; N] {
    players.map(|player| scene.player(player).team)
}

#[test]
fn nobody_joins_a_team_that_is_too_far_ahead() {
    let mut scene = range().set("mp_limitteams", 2);
    let [_, _, cy] = teams(&mut scene, ["GR", "GR", "BL"]);
    typed(&mut scene, cy, "join gr");
    assert_eq!(told(&scene, cy, "You cannot join GR: it has too many players."), 1);
    let [dee, eli] = ["Dee", "Eli"].map(|name| scene.connect(name));
    typed(&mut scene, dee, "join gr");
    typed(&mut scene, eli, "join gr");
    assert_eq!(sides(&scene, [cy, dee, eli]), [BL, GR, 0]);
}

#[test]
fn a_lone_player_joins_any_team_and_is_left_there() {
    let mut scene = balanced().set("mp_limitteams", 1);
    let ada = scene.join_team("GR");
    typed(&mut scene, ada, "join bl");
    scene.wait_ms(6000);
    assert_eq!(sides(&scene, [ada]), [BL]);
}

#[test]
fn when_players_leave_a_dead_one_is_moved_before_a_living_newcomer() {
    let mut scene = balanced();
    let [ada, bo, cy, dee] = teams(&mut scene, ["GR", "BL", "GR", "GR"]);
    scene.client_command(ada, "kill");
    scene.leave(bo);
    scene.wait_until(6000, |scene| scene.player(ada).team == BL);
    scene.wait_ms(6000);
    assert_eq!(sides(&scene, [ada, cy, dee]), [BL, GR, GR]);
    assert_eq!(told(&scene, cy, "Ada was moved to BL"), 1);
}

#[test]
fn a_late_joiner_saves_anyone_from_being_moved() {
    let mut scene = balanced();
    let [ada, bo] = teams(&mut scene, ["GR", "GR"]);
    scene.client_command(ada, "kill");
    let cy = scene.join();
    scene.wait_ms(7000);
    assert_eq!(sides(&scene, [ada, bo, cy]), [GR, GR, BL]);
}

#[test]
fn living_bots_make_way_before_dead_people() {
    let mut scene = balanced().set("mp_limitteams", 1).set("bot_quota", 4).set("bot_stop", 1);
    let [ada, bo] = teams(&mut scene, ["GR", "BL"]);
    scene.wait_until(3000, |scene| scene.players().len() == 4);
    typed(&mut scene, bo, "join gr");
    scene.client_command(ada, "kill");
    scene.wait_until(6000, |scene| scene.logged("<BOT><BL>\" triggered \"Team_Balance\"") == 1);
    assert_eq!(sides(&scene, [ada, bo]), [GR, GR]);
}

#[test]
fn the_newest_living_person_is_moved_only_as_a_last_resort() {
    let mut scene = balanced();
    let [ada, bo] = teams(&mut scene, ["GR", "GR"]);
    let waited = scene.wait_until(31_000, |scene| scene.player(bo).team == BL);
    assert!(waited > 25_000 && scene.player(ada).team == GR, "{waited}");
}

#[test]
fn with_one_life_the_living_are_moved_only_once_the_round_is_decided() {
    let mut scene = balanced().set("mp_gamemode", "elimination").set("mp_roundtime", 0.7);
    let players = teams(&mut scene, ["BL", "GR", "GR", "GR"]);
    scene.wait_ms(32_000);
    assert_eq!(sides(&scene, players), [BL, GR, GR, GR]);
    scene.wait_until(15_000, |scene| scene.logged("Round_End") == 1);
    scene.wait_ms(500);
    assert_eq!(sides(&scene, players), [BL, GR, GR, BL]);
}

#[test]
fn with_one_life_a_side_that_has_emptied_is_filled_without_a_round_of_practice() {
    let mut scene = balanced().set("mp_gamemode", "elimination");
    let [ada, bo, cy] = teams(&mut scene, ["BL", "GR", "GR"]);
    scene.leave(ada);
    scene.wait_ms(7000);
    assert_eq!(sides(&scene, [bo, cy]), [GR, BL]);
    assert!(scene.player(bo).alive && scene.player(cy).alive);
}

#[test]
fn nothing_is_balanced_without_teams_or_when_switched_off() {
    let without_teams = balanced().set("mp_gamemode", "ffa").set("mp_limitteams", 1);
    for mut scene in [without_teams, balanced().set("mp_autoteambalance", 0)] {
        let players = teams(&mut scene, ["GR"; 3]);
        scene.client_command(players[0], "kill");
        scene.wait_ms(7000);
        assert_eq!(sides(&scene, players), [GR; 3]);
    }
}
