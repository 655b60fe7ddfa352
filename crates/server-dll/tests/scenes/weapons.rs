use scene::{Buttons, Vec3};
use sdk::{Hand, Predicted, Weapon, link_entity};

use crate::{aim_at_chest, duel, range, shoot};

sdk::weapon_table!("weapons.toml");

#[derive(Default, Predicted)]
struct BurstRifle {
    queued: u8,
}

link_entity!(weapon_burst => BurstRifle);

impl Weapon for BurstRifle {
    fn trigger_pulled(&mut self, _: &mut Hand) {
        self.queued = 3;
    }

    fn ready(&mut self, hand: &mut Hand) {
        assert!(!hand.holding(Buttons::ATTACK2), "jammed");
        if self.queued > 0 {
            self.queued -= 1;
            hand.fire_bullet();
        }
    }
}

#[test]
fn a_weapon_from_outside_the_game_is_predicted() {
    let mut scene = range().latency_ms(250);
    let ada = scene.join_with("weapon_burst");
    scene.press(ada, Buttons::ATTACK, 10);
    scene.wait_ms(200);
    assert_eq!(scene.client(ada).ammo().unwrap().loaded, 9);
    scene.wait_ms(1000);
    assert_eq!(scene.player(ada).ammo.unwrap().loaded, 9);
    assert_eq!(scene.client(ada).sounds_played("ak47_fire"), 3);
    assert_eq!(scene.client(ada).mispredictions(), 0);
}

#[test]
fn a_weapon_that_panics_is_named_and_taken_away() {
    let mut scene =
        range().expect_fault("panic in weapon_burst held by player \"Ada\"").expect_fault("jammed");
    let ada = scene.join_with("weapon_burst");
    scene.press(ada, Buttons::ATTACK2, 50);
    scene.wait_ms(1000);
    assert_eq!(scene.client(ada).screen().view_model.unwrap(), "models/mt/v_ak47.mdl");
}

#[test]
fn a_weapon_in_the_map_is_picked_up_once() {
    let mut scene = range().entities(r#"{ "classname" "weapon_burst" "origin" "0 300 20" }"#);
    let ada = scene.join();
    scene.teleport(ada, [0.0, 300.0, 37.0]);
    assert!(scene.entities_of_class("weapon_burst").is_empty());
    scene.client_command(ada, "slot2");
    assert_eq!(scene.player(ada).ammo.unwrap().loaded, 12);
}

#[test]
fn the_rifle_hurts_by_where_it_hits() {
    let mut scene = range();
    let [ada, bo] = duel(&mut scene, 150.0);
    shoot(&mut scene, ada);
    assert_eq!(scene.player(bo).health, 67.0);

    scene.wait_ms(1000);
    scene.set_health(bo, 200.0);
    scene.look_at(ada, scene.player(bo).origin + Vec3::Z * 30.0);
    shoot(&mut scene, ada);
    assert_eq!(scene.player(bo).health, 65.0);
}

#[test]
fn the_knife_has_a_reach_and_two_blows() {
    let mut scene = range();
    let [ada, bo] = duel(&mut scene, 120.0);
    scene.give(ada, "weapon_knife");
    shoot(&mut scene, ada);
    assert_eq!(scene.player(bo).health, 100.0);

    scene.teleport(bo, [45.0, 0.0, 37.0]);
    scene.set_health(bo, 200.0);
    aim_at_chest(&mut scene, ada, bo);
    scene.wait_ms(500);
    shoot(&mut scene, ada);
    assert_eq!(scene.player(bo).health, 165.0);
    scene.wait_ms(500);
    scene.press(ada, Buttons::ATTACK2, 50);
    assert_eq!(scene.player(bo).health, 85.0);
}

#[test]
fn switching_is_predicted_and_abandons_a_reload() {
    let mut scene = range().latency_ms(200);
    let ada = scene.join();
    shoot(&mut scene, ada);
    scene.press(ada, Buttons::RELOAD, 500);
    scene.type_command(ada, "slot3");
    scene.wait_ms(30);
    assert_eq!(scene.client(ada).screen().view_model.unwrap(), "models/mt/v_knife.mdl");
    scene.type_command(ada, "lastinv");
    scene.wait_ms(4000);
    assert_eq!(scene.player(ada).ammo.unwrap().loaded, 29);
    assert_eq!(scene.client(ada).mispredictions(), 0);
}
