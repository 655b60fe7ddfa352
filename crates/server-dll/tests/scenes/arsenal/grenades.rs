use scene::{Angles, Buttons, Player, Scene, Vec3};

use super::{in_hand, range_with};
use crate::{duel, range};

/// Ada stands at the middle of the range, and drops a grenade at her feet.
fn drop_grenade(scene: &mut Scene, ada: Player, weapon: &str) {
    scene.teleport(ada, [0.0, 0.0, 37.0]);
    scene.give(ada, weapon);
    scene.look(ada, Angles::new(89.0, 0.0));
    scene.press(ada, Buttons::ATTACK2, 700);
    scene.wait_ms(50);
    assert_eq!(scene.entities_of_class("grenade").len(), 1);
}

fn wait_for_burst(scene: &mut Scene) {
    scene.wait_until(3000, |scene| scene.entities_of_class("grenade").is_empty());
    scene.wait_ms(50);
}

fn stand(scene: &mut Scene, [x, y]: [f32; 2], yaw: f32) -> Player {
    let player = scene.join_team("BL");
    scene.teleport(player, [x, y, 37.0]);
    scene.look(player, Angles::new(0.0, yaw));
    player
}

fn whiteness(scene: &Scene, player: Player) -> u8 {
    scene.client(player).screen().fade[3]
}

#[test]
fn a_grenade_is_thrown_on_release_and_is_then_gone() {
    let mut scene = range().latency_ms(100);
    let ada = scene.join_with("weapon_hegrenade");
    scene.teleport(ada, [-900.0, 0.0, 37.0]);
    scene.look(ada, Angles::new(0.0, 0.0));
    scene.press(ada, Buttons::ATTACK, 3000);
    assert!(scene.entities_of_class("grenade").is_empty());
    assert_eq!(scene.client(ada).record().animations.last().unwrap().name, "pullpin");
    scene.wait_ms(1500);
    let place = scene.entities_of_class("grenade")[0].origin();
    assert!(place.x > -400.0 && place.z < 100.0, "{place}");
    assert!(scene.client(ada).sounds_played("grenade_bounce") > 0);
    assert_eq!((in_hand(&scene, ada), scene.client(ada).mispredictions()), ("ak47".into(), 0));
    wait_for_burst(&mut scene);
    scene.sync(ada);
    assert_eq!(scene.client(ada).sounds_played("hegrenade_explode"), 1);
}

#[test]
fn changing_weapon_neither_throws_a_primed_grenade_nor_keeps_a_thrown_one() {
    let mut scene = range();
    let ada = scene.join_with("weapon_smokegrenade");
    let count = |scene: &Scene| scene.client(ada).weapon_records().iter().filter(|it| it.m_iId != 0).count();
    scene.hold(ada, Buttons::ATTACK);
    scene.wait_ms(700);
    scene.client_command(ada, "slot3");
    scene.release(ada, Buttons::ATTACK);
    super::select(&mut scene, ada, "lastinv");
    assert_eq!((scene.entities_of_class("grenade").len(), count(&scene)), (0, 6));
    scene.press(ada, Buttons::ATTACK, 700);
    scene.wait_ms(30);
    scene.client_command(ada, "slot1");
    assert_eq!((scene.entities_of_class("grenade").len(), count(&scene)), (1, 5));
}

#[test]
fn a_grenade_falls_from_a_dying_hand_only_if_its_pin_is_out() {
    // Untouched; with the pin half out; held ready; and just thrown.
    for (held_ms, is_let_go, grenades) in [(0, true, 0), (100, false, 1), (900, false, 1), (900, true, 1)] {
        let mut scene = range();
        let [ada, bo] = duel(&mut scene, 100.0);
        scene.give(bo, "weapon_hegrenade");
        scene.hold(bo, Buttons::ATTACK);
        scene.wait_ms(held_ms);
        if is_let_go {
            scene.release(bo, Buttons::ATTACK);
        }
        scene.set_health(bo, 1.0);
        crate::shoot(&mut scene, ada);
        assert!(!scene.player(bo).alive);
        assert_eq!(scene.entities_of_class("grenade").len(), grenades, "{held_ms} ms");
        if !is_let_go {
            scene.set_health(ada, 20.0);
            wait_for_burst(&mut scene);
            assert_eq!((scene.player(bo).frags, scene.logged("with \"hegrenade\"")), (1, 1));
        }
    }
}

#[test]
fn a_blast_hurts_less_with_distance_and_not_behind_a_wall_and_its_shake_ends_with_a_respawn() {
    let mut scene =
        range().set("mp_respawndelay", 0).brush("func_wall", [-64.0, 60.0, 0.0, 64.0, 64.0, 128.0], "");
    let ada = scene.join_team("GR");
    let [weak, near, far, sheltered] =
        [[0.0, -60.0], [-100.0, 0.0], [300.0, 0.0], [0.0, 100.0]].map(|place| stand(&mut scene, place, 0.0));
    scene.set_health(weak, 5.0);
    drop_grenade(&mut scene, ada, "weapon_hegrenade");
    wait_for_burst(&mut scene);
    let [near_health, far_health, sheltered_health] =
        [near, far, sheltered].map(|it| scene.player(it).health);
    assert!(near_health < 40.0 && (60.0..100.0).contains(&far_health), "{near_health} {far_health}");
    assert_eq!((sheltered_health, scene.logged("with \"hegrenade\"")), (100.0, 2));

    scene.wait_ms(150);
    let is_shaking =
        |player| scene.client(player).screen().origin.distance(scene.client(player).eyes()) > 0.1;
    assert!(scene.player(weak).alive && !is_shaking(weak) && is_shaking(near));
}

#[test]
fn a_flash_blinds_those_who_see_it_and_for_less_time_far_off() {
    let mut scene = range().brush("func_wall", [-64.0, 60.0, 0.0, 64.0, 64.0, 128.0], "");
    let ada = scene.join_team("GR");
    let [close, within, far, turned, walled] = [
        ([-120.0, 0.0], 0.0),
        ([350.0, 0.0], 180.0),
        ([900.0, -50.0], 180.0),
        ([0.0, -150.0], -90.0),
        ([0.0, 200.0], -90.0),
    ]
    .map(|(place, yaw)| stand(&mut scene, place, yaw));
    drop_grenade(&mut scene, ada, "weapon_flashbang");
    wait_for_burst(&mut scene);
    let seen = |scene: &Scene| [close, within, far, turned, walled].map(|it| whiteness(scene, it));
    assert_eq!(seen(&scene), [255, 255, 255, 0, 0]);
    scene.wait_ms(2850);
    assert_eq!(seen(&scene), [255, 255, 0, 0, 0]);
    scene.wait_ms(2200);
    assert_eq!(seen(&scene), [0; 5]);
    assert_eq!(scene.player(close).health, 100.0);
}

#[test]
fn respawning_ends_blindness() {
    let mut scene = range().set("mp_respawndelay", 0.5);
    let ada = scene.join();
    drop_grenade(&mut scene, ada, "weapon_flashbang");
    wait_for_burst(&mut scene);
    assert_eq!(whiteness(&scene, ada), 255);
    scene.client_command(ada, "kill");
    scene.wait_ms(800);
    assert_eq!((scene.player(ada).alive, whiteness(&scene, ada)), (true, 0));
}

/// How long a bot that stands 400 units from Ada takes to hurt her, once `weapon` has burst between them.
fn ms_until_a_bot_hits(weapon: &str) -> u32 {
    let mut scene = range_with("weapons.weapon_hegrenade.projectile.damage = 0").set("bot_stop", 1);
    let ada = scene.join_team("GR");
    scene.set_cvar("bot_quota", 2);
    scene.wait_until(5000, |scene| scene.players().iter().any(|&it| it != ada && scene.player(it).alive));
    let line = scene.server_command("mt_players").into_iter().find(|line| line.contains(" BL ")).unwrap();
    let id = line.split(['#', ' ']).nth(1).unwrap();
    scene.server_command(&format!("mt_teleport {id} 300 0 37 0 180"));
    drop_grenade(&mut scene, ada, weapon);
    scene.teleport(ada, [-60.0, 0.0, 37.0]);
    wait_for_burst(&mut scene);
    scene.wait_ms(if weapon.contains("smoke") { 1200 } else { 0 });
    scene.set_cvar("bot_stop", 0);
    (0..25)
        .take_while(|_| {
            scene.wait_ms(100);
            scene.player(ada).health == 100.0
        })
        .count() as u32
        * 100
}

#[test]
fn a_bot_sees_nothing_while_flashed_or_through_smoke() {
    assert!(ms_until_a_bot_hits("weapon_hegrenade") < 2000);
    assert_eq!(["weapon_flashbang", "weapon_smokegrenade"].map(ms_until_a_bot_hits), [2500; 2]);
}

#[test]
fn smoke_is_seen_by_a_late_joiner_and_clears() {
    let mut scene = range();
    let ada = scene.join();
    drop_grenade(&mut scene, ada, "weapon_smokegrenade");
    wait_for_burst(&mut scene);
    let bo = scene.join();
    let puffs = |scene: &Scene| {
        scene.client(bo).screen().entities.iter().filter(|it| it.model.contains("smoke.spr")).count()
    };
    assert_eq!(puffs(&scene), 6);
    scene.wait_ms(18_000);
    assert_eq!((puffs(&scene), scene.entities_of_class("mt_smoke").len()), (0, 0));
}

#[test]
fn a_leavers_grenade_hurts_nobody_and_passes_to_nobody() {
    let mut scene = range_with("weapons.weapon_hegrenade.projectile.fuse_ms = 6000");
    let [ada, bo] = duel(&mut scene, 60.0);
    scene.set_health(bo, 5.0);
    drop_grenade(&mut scene, ada, "weapon_hegrenade");
    let slot = scene.player(ada).entity.id.index();
    scene.leave(ada);
    let cy = scene.join_team("GR");
    assert_eq!(scene.player(cy).entity.id.index(), slot);
    assert!(scene.entities_of_class("grenade")[0].vars.owner.is_null());
    scene.wait_until(6000, |scene| scene.client(bo).sounds_played("hegrenade_explode") == 1);
    assert_eq!((scene.player(cy).frags, scene.player(bo).health), (0, 5.0));
}

#[test]
fn a_table_entry_makes_a_launcher_whose_rocket_flies_straight_and_bursts_on_contact() {
    let rocket = "[weapons.weapon_rpg]\nlike = \"weapon_awp\"\nprojectile = { speed = 1000, gravity = 0, damage = 150, radius = 100 }";
    let mut scene = range_with(rocket);
    let [ada, bo] = duel(&mut scene, 800.0);
    scene.give(ada, "weapon_rpg");
    scene.press(ada, Buttons::ATTACK2, 20);
    scene.look_at(ada, scene.player(bo).origin + Vec3::Z * 12.0);
    scene.press(ada, Buttons::ATTACK, 20);
    let flight_ms = scene.wait_until(2000, |scene| !scene.player(bo).alive);
    assert!((700..820).contains(&flight_ms), "{flight_ms}");
    assert_eq!((scene.player(ada).ammo.unwrap().loaded, scene.logged("with \"rpg\"")), (9, 1));
}
