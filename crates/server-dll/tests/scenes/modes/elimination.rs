//! Also what every mode with one life shares.

use scene::{Buttons, Scene};

use super::{next_round, outcomes, playing, round, slay};
use crate::{duel, kill};

#[test]
fn the_last_side_standing_wins_and_the_dead_wait() {
    let mut scene = playing("elimination");
    let [ada, bo] = duel(&mut scene, 200.0);
    let cy = scene.join_team("BL");
    kill(&mut scene, ada, bo);
    scene.client_command(bo, "join gr");
    scene.wait_ms(5000);
    assert!(!scene.player(bo).alive && outcomes(&mut scene).is_empty());
    kill(&mut scene, ada, cy);
    assert_eq!(outcomes(&mut scene), ["GR elimination"]);
    next_round(&mut scene);
    let state = round(&mut scene, bo);
    assert!(scene.player(bo).alive && state.one_life && (state.gr_score, state.goal) == (1, 7), "{state:?}");
}

#[test]
fn on_time_more_survivors_win_and_as_many_draw() {
    let mut scene = playing("elimination").set("mp_roundtime", 0.15);
    let [_, bo, _] = ["GR", "BL", "BL"].map(|team| scene.join_team(team));
    scene.wait_ms(6000);
    next_round(&mut scene);
    slay(&mut scene, bo);
    scene.wait_ms(9000);
    assert_eq!(outcomes(&mut scene), ["BL time", "draw"]);
}

#[test]
fn the_freeze_lasts_three_seconds_and_holds_players_still() {
    let mut scene = Scene::range().set("mp_gamemode", "elimination");
    let ada = scene.connect("Ada");
    scene.hold(ada, Buttons::ATTACK | Buttons::FORWARD);
    scene.type_command(ada, "join");
    scene.wait_until(1500, |scene| scene.player(ada).alive);
    let start = scene.player(ada).origin.truncate();
    scene.wait_ms(2900);
    assert!(scene.player(ada).origin.truncate().distance(start) < 8.0);
    assert_eq!(scene.player(ada).ammo.unwrap().loaded, 30);
    scene.wait_ms(600);
    assert!(
        scene.player(ada).origin.truncate().distance(start) > 50.0
            && scene.player(ada).ammo.unwrap().loaded < 30
    );
}

#[test]
fn a_late_joiner_waits_for_the_next_round() {
    let mut scene = playing("elimination");
    let [ada, bo] = duel(&mut scene, 200.0);
    scene.wait_ms(10_000);
    let cy = scene.connect("Cy");
    scene.client_command(cy, "join bl");
    scene.wait_ms(500);
    assert!(!scene.player(cy).alive && scene.client(cy).shows("You play again next round"));
    kill(&mut scene, ada, bo);
    next_round(&mut scene);
    assert!(scene.player(cy).alive);
}

#[test]
fn a_lone_player_practises_until_an_opponent_starts_the_match() {
    let mut scene = playing("elimination");
    let ada = scene.join_team("GR");
    scene.wait_ms(3000);
    assert!(outcomes(&mut scene).is_empty());
    slay(&mut scene, ada);
    next_round(&mut scene);
    assert!(scene.player(ada).alive && outcomes(&mut scene) == ["draw"]);
    scene.wait_ms(10_000);
    let bo = scene.join_team("BL");
    assert!(scene.player(ada).alive && scene.player(bo).alive && scene.logged("Game_Commencing") == 1);
}

#[test]
fn a_side_whose_last_player_leaves_loses_once() {
    let mut scene = playing("elimination");
    let [_, bo] = duel(&mut scene, 200.0);
    scene.leave(bo);
    scene.wait_ms(15_000);
    assert_eq!(outcomes(&mut scene), ["GR elimination"]);
}

#[test]
fn a_match_ends_once_a_side_is_out_of_reach() {
    let mut scene = playing("elimination").set("mp_maxrounds", 3);
    let [_, bo] = duel(&mut scene, 200.0);
    slay(&mut scene, bo);
    next_round(&mut scene);
    slay(&mut scene, bo);
    scene.wait_until(6000, |scene| scene.logged("Match_End") == 1);
    assert_eq!(scene.logged(r#"Team "GR" triggered "Match_Won""#), 1);
}

#[test]
fn reconnecting_early_in_a_round_gives_no_second_life() {
    let mut scene = playing("elimination");
    let [_, bo, _] = ["GR", "BL", "BL"].map(|team| scene.join_team(team));
    slay(&mut scene, bo);
    scene.leave(bo);
    let back = scene.connect("Bo");
    scene.client_command(back, "join bl");
    scene.wait_ms(500);
    assert!(scene.host().time() < 10.0, "the grace time is over anyway");
    assert!(!scene.player(back).alive && scene.player(back).team != 0);
}
