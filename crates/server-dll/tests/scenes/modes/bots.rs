//! Bots play each mode's objective.

use scene::Scene;

use super::{IN_SITE, plant, playing};
use crate::range;

#[test]
fn a_bot_fetches_a_dropped_bomb_and_plants_it() {
    let mut scene = playing("bomb").set("bot_stop", 1).set("mp_roundtime", 0);
    let [ada, bo] = ["GR", "BL"].map(|team| scene.join_team(team));
    scene.join_team("GR");
    scene.set_cvar("bot_quota", 4);
    scene.wait_until(3000, |scene| scene.players().len() == 4);
    for defender in scene
        .players()
        .into_iter()
        .filter(|&it| scene.player(it).team == scene.player(ada).team)
        .collect::<Vec<_>>()
    {
        scene.set_health(defender, 100_000.0);
        scene.teleport(
            defender,
            [-700.0, -980.0 + 40.0 * scene.player(defender).entity.id.index() as f32, 37.0],
        );
    }
    scene.teleport(bo, [700.0, -500.0, 37.0]);
    scene.client_command(bo, "kill");
    scene.set_cvar("bot_stop", 0);
    scene.wait_until(60_000, |scene| scene.logged("Planted_The_Bomb") == 1);
    assert_eq!(scene.logged("Got_The_Bomb"), 1);
}

#[test]
fn a_bot_defuses() {
    let mut scene = playing("bomb").set("bot_stop", 1).set("bot_quota", 2);
    let ada = scene.join_team("BL");
    scene.wait_ms(2000);
    plant(&mut scene, ada);
    scene.client_command(ada, "kill");
    scene.set_cvar("bot_stop", 0);
    scene.wait_until(30_000, |scene| scene.logged("bomb_defused") == 1);
}

#[test]
fn a_bot_guards_the_bomb_until_it_is_too_late_to_defuse_and_then_runs() {
    let mut scene = playing("bomb").set("bot_stop", 1).set("mp_roundtime", 0).set("mp_c4timer", 20);
    let ada = scene.join_team("GR");
    scene.set_cvar("bot_quota", 2);
    scene.wait_until(3000, |scene| scene.players().len() == 2);
    scene.wait_ms(2000);
    let bot = scene.players().into_iter().find(|&player| player != ada).unwrap();
    // Outside the hall, where the bot has nobody to fight.
    scene.server_command("mt_teleport 1 0 0 3000");
    scene.set_cvar("bot_stop", 0);
    scene.wait_until(60_000, |scene| scene.logged("Planted_The_Bomb") == 1);
    let distance = |scene: &Scene| scene.player(bot).origin.distance(IN_SITE.into());
    scene.wait_ms(12_000);
    assert!(distance(&scene) < 700.0, "{}", distance(&scene));
    scene.wait_ms(7000);
    assert!(distance(&scene) > 700.0, "{}", distance(&scene));
}

#[test]
fn bots_of_one_side_fight_each_other_without_teams() {
    let mut scene = playing("ffa").set("bot_quota", 4);
    let is_own_side = |line: &String| {
        line.contains(" killed ") && ["<GR>", "<BL>"].iter().any(|side| line.matches(side).count() == 2)
    };
    scene.wait_until(90_000, |scene| scene.log().iter().any(is_own_side));
}

#[test]
fn a_higher_level_kills_a_standing_target_sooner() {
    let deaths = [0, 3].map(|level| {
        let mut scene = range().set("bot_difficulty", level).set("bot_quota", 2).set("mp_respawndelay", 0);
        scene.join();
        scene.wait_ms(60_000);
        scene.logged(" killed ")
    });
    assert!(deaths[1] > deaths[0] && deaths[0] > 0, "{deaths:?}");
}

#[test]
fn bots_break_a_gate_and_escape_on_the_outpost() {
    let mut scene = Scene::on("mt_outpost").set("mp_gamemode", "escape").set("bot_quota", 8);
    scene.wait_until(280_000, |scene| scene.logged("\"Escaped\"") > 0);
}

#[test]
fn a_bot_that_came_to_a_finished_match_plays_when_it_is_started_over() {
    let mut scene = range().set("mp_timelimit", 0.05);
    scene.join();
    scene.wait_until(10_000, |scene| scene.logged("Match_End") == 1);
    scene.set_cvar("bot_quota", 2);
    scene.set_cvar("sv_restartround", 1);
    scene.wait_ms(2000);
    let alive: Vec<bool> = scene.players().into_iter().map(|player| scene.player(player).alive).collect();
    assert_eq!(alive, [true; 2]);
}
