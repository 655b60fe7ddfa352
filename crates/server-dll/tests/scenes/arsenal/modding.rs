//! A weapon from outside the game.

use scene::{Buttons, Scene};
use sdk::weapon::{Action, ActionKind};
use sdk::{Hand, Player, Predicted, Weapon, link_entity};

use crate::{duel, range, shoot};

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

/// A bolt costs two cells, which come back while it rests. The second button turns a cell into rifle rounds.
#[derive(Default, Predicted)]
struct Bolter {
    rested_ms: u16,
}

link_entity!(weapon_bolter => Bolter);

impl Weapon for Bolter {
    fn second_pressed(&mut self, hand: &mut Hand) {
        if hand.loaded() > 0 {
            hand.set_loaded(hand.loaded() - 1);
            hand.perform(ActionKind::Special);
        }
    }

    fn ready(&mut self, hand: &mut Hand) {
        self.rested_ms += u16::from(hand.holder().msec);
        if hand.is_firing() && hand.loaded() >= 2 && hand.launch(1.0) {
            hand.set_loaded(hand.loaded() - 1);
            self.rested_ms = 0;
        } else if let Some(left) = self.rested_ms.checked_sub(hand.tuning("recharge_ms") as u16) {
            hand.set_loaded(hand.loaded() + 1);
            self.rested_ms = left;
        }
    }

    fn acted(holder: Player, action: &Action) {
        let rifle = *holder.inventory().iter().next().unwrap();
        if action.kind == ActionKind::Special {
            holder.change_inventory(|inventory| inventory.set_spare(rifle.id(), rifle.spare() + 600));
        }
    }
}

#[test]
fn a_weapon_can_spend_and_regain_rounds_and_its_bolt_hurts_only_what_it_hits() {
    let mut scene = range().latency_ms(200);
    let [ada, bo] = duel(&mut scene, 60.0);
    scene.give(ada, "weapon_bolter");
    let loaded =
        |scene: &Scene| [scene.client(ada).ammo(), scene.player(ada).ammo].map(|it| it.unwrap().loaded);
    shoot(&mut scene, ada);
    scene.wait_ms(200);
    assert_eq!((loaded(&scene), [ada, bo].map(|it| scene.player(it).health)), ([4; 2], [100.0, 70.0]));
    scene.wait_ms(4000);
    assert_eq!((loaded(&scene), scene.client(ada).mispredictions()), ([6; 2], 0));
}

#[test]
fn the_server_can_hand_out_as_many_rounds_as_the_network_carries() {
    let mut scene = range();
    let ada = scene.join_with("weapon_bolter");
    for spare in [690, 1023] {
        scene.arrange(ada, |scene| scene.press(ada, Buttons::ATTACK2, 20));
        super::select(&mut scene, ada, "slot1");
        assert_eq!(
            [scene.client(ada).ammo(), scene.player(ada).ammo].map(|it| it.unwrap().spare),
            [spare; 2]
        );
        super::select(&mut scene, ada, "slot2");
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

#[test]
fn a_held_weapon_has_no_edict_to_lose_and_fires_whatever_becomes_of_the_one_that_it_lay_in() {
    let mut scene = range();
    let ada = scene.join();
    let lying = scene.create_entity("weapon_burst", &[("origin", "0 300 20")]);
    scene.teleport(ada, [0.0, 300.0, 37.0]);
    scene.wait_ms(1000);
    assert!(scene.entity(lying).is_none() && scene.entities_of_class("weapon_burst").is_empty());

    let mut markers = (0..50).map(|_| scene.create_entity("info_target", &[]));
    let heir = markers.find(|marker| marker.index() == lying.index()).expect("the edict is used again");
    super::select(&mut scene, ada, "slot6");
    let rounds_after_a_pull = |scene: &mut Scene| {
        scene.press(ada, Buttons::ATTACK, 10);
        scene.wait_ms(1000);
        scene.player(ada).ammo.unwrap().loaded
    };
    assert_eq!(rounds_after_a_pull(&mut scene), 9);
    scene.remove_entity(heir);
    assert_eq!(rounds_after_a_pull(&mut scene), 6);
}
