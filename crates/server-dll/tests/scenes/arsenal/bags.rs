use scene::{Buttons, Player, Scene};

use super::{in_hand, select, was_told};
use crate::{duel, printed, range, shoot};

fn next_life(scene: &mut Scene, player: Player) -> String {
    scene.client_command(player, "kill");
    scene.wait_until(5000, |scene| scene.player(player).alive);
    scene.wait_ms(300);
    in_hand(scene, player)
}

fn carried(scene: &Scene, player: Player) -> usize {
    scene.client(player).weapon_records().iter().filter(|record| record.m_iId != 0).count()
}

#[test]
fn buy_opens_the_chooser_and_a_number_key_swaps_at_once() {
    let mut scene = range().latency_ms(100);
    let ada = scene.join();
    scene.client_command(ada, "buy");
    assert!(["Choose a bag", "M249", "Glock 18"].iter().all(|text| scene.client(ada).shows(text)));
    assert_eq!(select(&mut scene, ada, "slot3"), "awp");
    assert!(!scene.client(ada).shows("Choose a bag"));
    assert_eq!((select(&mut scene, ada, "slot2"), carried(&scene, ada)), ("deagle".into(), 6));
    assert!(scene.entities_of_class("weaponbox").is_empty());
}

#[test]
fn after_fighting_dropping_or_waiting_a_bag_comes_with_the_next_life() {
    let spoilers: [fn(&mut Scene, [Player; 2]); 6] = [
        |scene, [ada, _]| shoot(scene, ada),
        |scene, [_, bo]| shoot(scene, bo),
        |scene, [ada, _]| scene.client_command(ada, "drop"),
        |scene, _| scene.wait_ms(10_000),
        |scene, _| scene.fire("strip"),
        |scene, [ada, _]| {
            select(scene, ada, "slot4");
            scene.press(ada, Buttons::ATTACK, 700);
            scene.wait_ms(600);
        },
    ];
    for (number, spoil) in spoilers.into_iter().enumerate() {
        let mut scene = range().point("player_weaponstrip", [0.0; 3], "targetname=strip");
        let players @ [ada, _] = duel(&mut scene, 200.0);
        spoil(&mut scene, players);
        scene.wait_ms(200);
        let before = (scene.player(ada).ammo, carried(&scene, ada));
        for command in ["bag 1", "bag 2"] {
            assert_ne!(select(&mut scene, ada, command), "m4a1", "case {number}");
            assert_eq!((scene.player(ada).ammo, carried(&scene, ada)), before, "case {number}");
        }
        assert!(was_told(&scene, ada, "You get bag 2 with your next life"));
        assert_eq!(next_life(&mut scene, ada), "m4a1");
    }
}

#[test]
fn a_player_fills_a_bag_in_their_config_unless_the_server_forbids_it() {
    let mut scene = range();
    let ada = scene.join();
    scene.type_command(ada, "cl_bag2 \"Knife, weapon_P90 flashbang\"");
    scene.wait_ms(700);
    assert_eq!((select(&mut scene, ada, "bag 2"), carried(&scene, ada)), ("p90".into(), 3));
    scene.set_cvar("mp_ownbags", 0);
    assert_eq!(next_life(&mut scene, ada), "m4a1");
}

#[test]
fn a_bag_that_cannot_be_is_refused_with_the_cause() {
    let mut scene = range().set("mp_bag1", "ak74 knife");
    let ada = scene.join();
    assert_eq!(
        (in_hand(&scene, ada), printed(&scene, "mp_bag1 is left out: there is no weapon \"ak74\"")),
        ("m4a1".into(), 1)
    );
    for (command, cause) in [
        ("bag 8", "bags are numbered 1 to 7"),
        ("bag 1", "Bag 1 is empty"),
        ("bag_set 2 awp ak47", "ak47 does not fit: a bag holds 1 primary"),
        ("bag_set 2 flashbang flashbang", "flashbang is named twice"),
        ("bag_set 2 c4", "c4 goes in no bag"),
    ] {
        scene.client_command(ada, command);
        assert!(was_told(&scene, ada, cause), "{command}");
    }
    assert_eq!(next_life(&mut scene, ada), "m4a1");
}
