use scene::{Player, Scene};

use super::{IN_SITE, next_round, outcomes, playing, round};
use crate::duel;

fn escape(scene: &mut Scene, player: Player) {
    scene.wait_until(4000, |scene| scene.player(player).alive);
    scene.teleport(player, IN_SITE);
}

fn match_winner(scene: &mut Scene, viewer: Player) -> u8 {
    scene.wait_until(30_000, |scene| scene.logged("Match_End") == 1);
    round(scene, viewer).winner
}

#[test]
fn attackers_escape_and_respawn_until_the_goal_and_defenders_cannot() {
    let mut scene = playing("escape").set("mp_escape_goal", 2);
    let [ada, bo] = duel(&mut scene, 200.0);
    escape(&mut scene, ada);
    scene.teleport(ada, [0.0, 0.0, 37.0]);
    escape(&mut scene, bo);
    assert_eq!(
        (round(&mut scene, ada).bl_score, scene.player(ada).alive, scene.player(bo).alive),
        (1, true, false)
    );
    escape(&mut scene, bo);
    assert_eq!((outcomes(&mut scene), scene.logged("suicide")), (vec!["BL escaped".into()], 0));
}

#[test]
fn sides_swap_and_more_escapes_win() {
    let mut scene = playing("escape").set("mp_escape_time", 0.2);
    let [ada, bo] = duel(&mut scene, 200.0);
    escape(&mut scene, bo);
    escape(&mut scene, bo);
    scene.wait_ms(4000);
    next_round(&mut scene);
    escape(&mut scene, ada);
    let state = round(&mut scene, ada);
    assert_eq!((state.gr_score, state.bl_score), (2, 1));
    assert_eq!(i32::from(match_winner(&mut scene, ada)), scene.player(bo).team);
    assert_eq!(outcomes(&mut scene), ["GR time"; 2]);
}

#[test]
fn with_as_many_escapes_the_faster_team_wins() {
    for (delay_ms, is_second_faster) in [(0, true), (8000, false)] {
        let mut scene = playing("escape").set("mp_escape_goal", 1);
        let [ada, bo] = duel(&mut scene, 200.0);
        scene.wait_ms(2000);
        escape(&mut scene, bo);
        next_round(&mut scene);
        scene.wait_ms(delay_ms);
        escape(&mut scene, ada);
        assert_eq!(i32::from(match_winner(&mut scene, ada)) == scene.player(ada).team, is_second_faster);
    }
}

#[test]
fn a_late_joiner_can_escape_at_once_and_it_counts_after_they_leave() {
    let mut scene = playing("escape");
    let ada = scene.join_team("GR");
    scene.wait_ms(12_000);
    let bo = scene.join_team("BL");
    escape(&mut scene, bo);
    scene.wait_ms(100);
    scene.leave(bo);
    assert_eq!((round(&mut scene, ada).bl_score, outcomes(&mut scene).len()), (1, 0));
}
