use scene::{Buttons, Player, Scene, Vec3};

use super::{IN_SITE, carried, next_round, outcomes, plant, playing, round, slay};
use crate::{duel, kill};

fn planted(scene: Scene) -> (Scene, [Player; 2]) {
    let mut scene = scene;
    let players @ [_, bo] = duel(&mut scene, 200.0);
    plant(&mut scene, bo);
    scene.teleport(bo, [-900.0, -600.0, 37.0]);
    (scene, players)
}

fn has_bomb(scene: &mut Scene, player: Player) -> bool {
    carried(scene, player).contains(&"c4".into())
}

#[test]
fn the_explosion_wins_for_bl_even_after_the_clock_and_their_deaths() {
    let (mut scene, [ada, bo]) = planted(playing("bomb").set("mp_roundtime", 0.25));
    slay(&mut scene, bo);
    assert_eq!(round(&mut scene, ada).ends_at, 0.0);
    scene.wait_ms(37_000);
    assert!(outcomes(&mut scene).is_empty());
    scene.wait_ms(3000);
    assert_eq!(outcomes(&mut scene), ["BL bomb_exploded"]);
}

#[test]
fn defusing_wins_for_gr_and_the_next_round_has_a_new_bomb() {
    let (mut scene, [ada, bo]) = planted(playing("bomb"));
    scene.teleport(ada, IN_SITE);
    scene.press(ada, Buttons::USE, 7200);
    assert_eq!(outcomes(&mut scene), ["GR bomb_defused"]);
    next_round(&mut scene);
    assert!(scene.entities_of_class("planted_c4").is_empty() && has_bomb(&mut scene, bo));
}

#[test]
fn killing_the_defenders_wins_for_bl_with_or_without_a_plant() {
    let (mut scene, [ada, bo]) = planted(playing("bomb"));
    kill(&mut scene, bo, ada);
    next_round(&mut scene);
    kill(&mut scene, bo, ada);
    assert_eq!(outcomes(&mut scene), ["BL elimination"; 2]);
}

#[test]
fn before_the_plant_gr_wins_by_elimination_or_after_150_seconds() {
    let mut scene = playing("bomb");
    let [ada, bo] = duel(&mut scene, 200.0);
    kill(&mut scene, ada, bo);
    next_round(&mut scene);
    let waited = scene.wait_until(151_000, |scene| scene.logged("\"time\"") == 1);
    assert!((148_000..149_000).contains(&waited), "{waited}");
    assert_eq!(outcomes(&mut scene), ["GR elimination", "GR time"]);
}

#[test]
fn one_attacker_has_the_bomb_and_only_attackers_pick_it_up() {
    let mut scene = playing("bomb");
    let [ada, bo] = duel(&mut scene, 200.0);
    let cy = scene.join_team("BL");
    assert_eq!([ada, bo, cy].map(|player| has_bomb(&mut scene, player)), [false, true, false]);
    slay(&mut scene, bo);
    scene.wait_ms(25_000);
    let [bomb] = &scene.entities_of_class("weaponbox")[..] else { panic!("only the bomb should be left") };
    let place = bomb.origin() + Vec3::Z * 37.0;
    scene.teleport(ada, place);
    scene.teleport(ada, [0.0, -300.0, 37.0]);
    scene.teleport(cy, place);
    assert_eq!([ada, cy].map(|player| has_bomb(&mut scene, player)), [false, true]);
}

#[test]
fn the_bomb_stays_in_play_when_its_carrier_leaves_or_changes_team() {
    let mut scene = playing("bomb");
    let [_, bo] = duel(&mut scene, 200.0);
    let cy = scene.join_team("BL");
    scene.client_command(bo, "join gr");
    assert!(has_bomb(&mut scene, cy));
    scene.join_team("BL");
    scene.leave(cy);
    scene.wait_ms(100);
    assert!(scene.entities_of_class("weaponbox").iter().any(|it| it.model.contains("w_c4")));
    assert_eq!(scene.logged("Spawned_With_The_Bomb"), 2);
}

#[test]
fn sides_swap_at_half_time_and_keep_their_scores() {
    let mut scene = playing("bomb").set("mp_maxrounds", 4);
    let [ada, bo] = duel(&mut scene, 200.0);
    let mut teams = Vec::new();
    for loser in [bo, bo, ada] {
        slay(&mut scene, loser);
        next_round(&mut scene);
        teams.push(scene.player(ada).team);
    }
    let state = round(&mut scene, ada);
    assert_eq!((teams, state.bl_score, state.gr_score), (vec![1, 2, 2], 2, 1));
    assert!(has_bomb(&mut scene, ada) && scene.player(ada).origin.x > 0.0);
}

#[test]
fn a_planted_bomb_that_is_removed_draws_the_round() {
    let (mut scene, _) = planted(playing("bomb"));
    scene.remove_entity(scene.entities_of_class("planted_c4")[0].id);
    assert_eq!(outcomes(&mut scene), ["draw"]);
}

#[test]
fn rounds_won_alone_do_not_count_against_an_opponent_who_joins_early_in_a_round() {
    let mut scene = playing("bomb").set("mp_roundtime", 0.1);
    let ada = scene.join_team("GR");
    scene.wait_until(15_000, |scene| scene.logged("Round_Start") == 2);
    assert_eq!(round(&mut scene, ada).gr_score, 1);
    scene.join_team("BL");
    assert_eq!((round(&mut scene, ada).gr_score, scene.logged("Game_Commencing")), (0, 1));
}

#[test]
fn a_restart_clears_the_scores_and_the_bomb_and_brings_half_time_again() {
    let mut scene = playing("bomb").set("mp_maxrounds", 2);
    let [ada, bo] = duel(&mut scene, 200.0);
    kill(&mut scene, ada, bo);
    next_round(&mut scene);
    plant(&mut scene, ada);
    scene.set_cvar("sv_restartround", 1);
    next_round(&mut scene);
    let state = round(&mut scene, ada);
    assert_eq!((state.gr_score, state.bl_score, scene.player(ada).frags), (0, 0, 0));
    assert!(state.ends_at > 0.0 && scene.entities_of_class("planted_c4").is_empty());
    assert_eq!((scene.logged("Planted_The_Bomb"), scene.logged("Round_End")), (1, 1));
    slay(&mut scene, bo);
    next_round(&mut scene);
    assert_eq!((scene.logged("Sides_Swap"), scene.logged("Match_End")), (2, 0));
}
