//! A weapon from outside the game.

use scene::Buttons;
use sdk::{Hand, Predicted, Weapon, link_entity};

use crate::range;

sdk::weapon_table!("modding.toml");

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
    scene.client_command(ada, "slot6");
    assert_eq!(scene.player(ada).ammo.unwrap().loaded, 12);
}
