use scene::Vec3;

use super::{carried, outcomes, playing};
use crate::{duel, kill, printed, shoot};

#[test]
fn each_variant_filters_bags_and_pickups_and_leaves_nobody_unarmed() {
    for (variant, weapons) in [
        ("melee", &["knife"][..]),
        ("Pistols", &["glock18", "knife"]),
        ("shotguns", &["knife", "m3"]),
        ("snipers", &["awp", "knife"]),
    ] {
        let mut scene = playing("special")
            .set("mp_special", variant)
            .point("weapon_p90", [0.0, 0.0, 20.0], "")
            .point("armoury_entity", [0.0, 0.0, 20.0], "item=15");
        let ada = scene.join();
        scene.teleport(ada, [0.0, 0.0, 37.0]);
        assert_eq!(carried(&mut scene, ada), weapons);
    }
}

#[test]
fn a_map_that_hands_out_only_forbidden_weapons_leaves_nobody_unarmed() {
    let mut scene = playing("special").point("game_player_equip", [0.0; 3], "weapon_m4a1=1");
    let ada = scene.join();
    assert_eq!(carried(&mut scene, ada), ["deagle"]);
}

#[test]
fn a_forbidden_weapon_does_no_harm_and_an_allowed_one_wins_the_round() {
    let mut scene = playing("special").set("mp_special", "lasers").set("mp_fraglimit", 1);
    let [ada, bo] = duel(&mut scene, 200.0);
    assert_eq!(printed(&scene, "mp_special \"lasers\" is none of pistols, melee"), 1);
    scene.give(ada, "weapon_ak47");
    shoot(&mut scene, ada);
    assert_eq!(scene.player(bo).health, 100.0);
    scene.give(ada, "weapon_usp");
    kill(&mut scene, ada, bo);
    assert_eq!(outcomes(&mut scene), ["GR kill_goal"]);
}

#[test]
fn with_headshots_only_a_body_shot_does_nothing_but_a_fall_hurts() {
    let mut scene = playing("special").set("mp_special", "headshots");
    let [ada, bo] = duel(&mut scene, 150.0);
    shoot(&mut scene, ada);
    scene.teleport(ada, [0.0, 0.0, 336.0]);
    assert!(scene.player(bo).health == 100.0 && scene.player(ada).health < 100.0);
    scene.wait_ms(1500);
    scene.look_at(ada, scene.player(bo).origin + Vec3::Z * 30.0);
    shoot(&mut scene, ada);
    assert!(!scene.player(bo).alive);
}
