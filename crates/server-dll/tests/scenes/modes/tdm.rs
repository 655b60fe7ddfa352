use game::messages::RespawnBar;
use scene::{Buttons, Scene};

use super::{next_round, round};
use crate::{duel, face_off, kill, range, shoot};

#[test]
fn players_respawn_at_their_own_point_after_the_delay() {
    let mut scene = range().set("mp_respawndelay", 2);
    let players = [(); 4].map(|()| scene.join_team("GR"));
    let points = players.map(|player| scene.player(player).origin);
    assert!((1..4).all(|at| !points[..at].contains(&points[at])), "{points:?}");
    for (player, point) in players.into_iter().zip(points) {
        scene.teleport(player, [0.0, 0.0, 37.0]);
        scene.client_command(player, "kill");
        let waited = scene.wait_until(3000, |scene| scene.player(player).alive);
        assert!((1900..=2100).contains(&waited), "{waited}");
        assert_eq!(scene.player(player).origin.truncate(), point.truncate());
    }
}

#[test]
fn nobody_spawns_inside_somebody() {
    let mut scene = range();
    let [ada, bo] = [scene.join_team("GR"), scene.join_team("BL")];
    let point = scene.player(ada).origin;
    scene.client_command(ada, "kill");
    scene.teleport(bo, point);
    scene.wait_until(4000, |scene| scene.player(ada).alive);
    assert!((scene.player(ada).origin - point).abs().max_element() > 32.0);
}

#[test]
fn the_freeze_lets_players_move_but_not_fire() {
    let mut scene = range().set("mp_freezetime", 1);
    let ada = scene.connect("Ada");
    scene.hold(ada, Buttons::ATTACK | Buttons::FORWARD);
    scene.type_command(ada, "join");
    scene.wait_until(1500, |scene| scene.player(ada).alive);
    let start = scene.player(ada).origin;
    scene.wait_ms(950);
    assert!(scene.player(ada).origin.distance(start) > 100.0);
    assert_eq!(scene.player(ada).ammo.unwrap().loaded, 30);
    scene.wait_ms(150);
    assert!(scene.player(ada).ammo.unwrap().loaded < 30);
}

#[test]
fn protection_lasts_three_seconds() {
    let mut scene = Scene::range();
    let [ada, bo] = [scene.join_team("GR"), scene.connect("Bo")];
    scene.client_command(bo, "join bl");
    let spawned = scene.time();
    face_off(&mut scene, [ada, bo], 200.0);
    scene.wait_until(3000, |scene| scene.time() > spawned + 2.7);
    shoot(&mut scene, ada);
    assert_eq!(scene.player(bo).health, 100.0);
    scene.wait_ms(500);
    shoot(&mut scene, ada);
    assert!(scene.player(bo).health < 100.0);
}

#[test]
fn friendly_fire_is_off_unless_asked_for_and_scores_nothing() {
    let mut scene = range();
    let [ada, bo] = [scene.join_team("GR"), scene.join_team("GR")];
    face_off(&mut scene, [ada, bo], 200.0);
    shoot(&mut scene, ada);
    assert_eq!(scene.player(bo).health, 100.0);
    scene.set_cvar("mp_friendlyfire", 1);
    kill(&mut scene, ada, bo);
    assert_eq!((scene.player(ada).frags, round(&mut scene, ada).gr_score), (-1, 0));
}

#[test]
fn once_it_is_decided_nobody_respawns_and_only_melee_hurts() {
    let mut scene = range().set("mp_fraglimit", 1).set("mp_respawndelay", 0.5);
    let [ada, bo] = duel(&mut scene, 200.0);
    let late = scene.connect("Cy");
    kill(&mut scene, ada, bo);
    assert_eq!(scene.logged(r#"Team "GR" triggered "kill_goal" (GR "1") (BL "0")"#), 1);

    scene.client_command(late, "join bl");
    face_off(&mut scene, [ada, late], 50.0);
    shoot(&mut scene, ada);
    assert_eq!(scene.player(late).health, 100.0);
    scene.type_command(ada, "slot3");
    scene.press(ada, Buttons::ATTACK, 600);
    assert!(scene.player(late).health < 100.0);

    assert!(!scene.player(bo).alive);
    assert_eq!(scene.client(bo).messages::<RespawnBar>().len(), 1);
    let state = round(&mut scene, bo);
    assert!(state.decided && state.winner == 1 && !state.match_over, "{state:?}");
}

#[test]
fn time_gives_the_round_to_the_leader_or_draws_it() {
    let mut scene = range().set("mp_timelimit", 0.1).set("mp_roundlimit", 2);
    let [ada, bo] = duel(&mut scene, 200.0);
    kill(&mut scene, bo, ada);
    scene.wait_until(20_000, |scene| scene.logged("Round_Draw") == 1);
    assert_eq!(scene.logged(r#"Team "BL" triggered "time" (GR "0") (BL "1")"#), 1);
}

#[test]
fn a_changed_goal_waits_for_the_next_round_which_starts_clean() {
    let mut scene = range().set("mp_fraglimit", 1).set("mp_roundlimit", 2);
    let [ada, bo] = duel(&mut scene, 200.0);
    scene.set_cvar("mp_fraglimit", 5);
    kill(&mut scene, ada, bo);
    scene.wait_until(6000, |scene| scene.player(bo).alive);
    let state = round(&mut scene, ada);
    assert_eq!((state.goal, state.gr_score, state.decided), (5, 0, false));
    assert_eq!(scene.player(ada).ammo.unwrap().loaded, 30);
    assert!(scene.entities_of_class("weaponbox").is_empty());
}

#[test]
fn nobody_joins_a_finished_match_and_the_next_one_follows() {
    let mut scene = range().set("mp_fraglimit", 1);
    let [ada, bo] = duel(&mut scene, 200.0);
    kill(&mut scene, ada, bo);
    scene.wait_until(6000, |scene| scene.logged("Match_End") == 1);
    let late = scene.connect("Cy");
    scene.client_command(late, "join");
    assert_eq!(scene.player(late).team, 0);
    assert!(scene.client(late).console().join("\n").contains("the match is over"));
    scene.wait_until(6000, |scene| scene.host().maps_started() == 2);
}

#[test]
fn points_are_dealt_again_each_round() {
    let mut scene = range().set("mp_timelimit", 0.1).set("mp_roundlimit", 0);
    let players = ["GR"; 3].map(|team| scene.join_team(team));
    let points = |scene: &Scene| players.map(|player| scene.player(player).origin.truncate());
    let first = points(&scene);
    next_round(&mut scene);
    assert_ne!(points(&scene), first);
}

#[test]
fn a_match_of_several_rounds_goes_to_the_team_that_won_most() {
    for (killers, outcome) in [(&[0, 0, 1][..], r#""GR" triggered "Match_Won""#), (&[0, 1], "Match_Draw")] {
        let mut scene = range().set("mp_fraglimit", 1).set("mp_roundlimit", killers.len());
        let players = duel(&mut scene, 200.0);
        for (played, &killer) in killers.iter().enumerate() {
            if played > 0 {
                next_round(&mut scene);
            }
            kill(&mut scene, players[killer], players[1 - killer]);
        }
        scene.wait_until(6000, |scene| scene.logged(outcome) == 1);
    }
}
