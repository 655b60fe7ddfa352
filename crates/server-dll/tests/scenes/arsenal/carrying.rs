//! Slots, dropping and picking up.

use scene::{Angles, Buttons};

use super::{in_hand, select, was_told};
use crate::{duel, kill, range, shoot};

#[test]
fn a_slot_key_steps_through_its_weapons_and_returns_to_the_last_used() {
    let mut scene = range();
    let ada = scene.join();
    let seen =
        ["slot4", "slot4", "slot1", "slot4", "slot4", "slot4", "slot7", "lastinv", "invnext", "invprev"]
            .map(|command| select(&mut scene, ada, command));
    let [flash, he, smoke] = ["flashbang", "hegrenade", "smokegrenade"];
    assert_eq!(seen, [flash, he, "ak47", he, smoke, flash, flash, smoke, "ak47", smoke]);
}

#[test]
fn a_flood_of_slot_keys_is_limited_and_the_last_one_counts() {
    let mut scene = range().latency_ms(100);
    let ada = scene.join();
    for command in ["slot2", "slot3", "slot1"].iter().cycle().take(98) {
        scene.type_command(ada, command);
        scene.wait_ms(10);
    }
    scene.wait_ms(500);
    assert!((5..=12).contains(&scene.client(ada).animations_played("draw")));
    assert_eq!((in_hand(&scene, ada), scene.client(ada).mispredictions()), ("knife".into(), 0));
}

#[test]
fn a_dropped_gun_is_a_weaponbox_that_keeps_its_rounds_for_whoever_has_room() {
    let mut scene = range();
    let [ada, bo] = duel(&mut scene, -300.0);
    scene.look(ada, Angles::new(0.0, 0.0));
    shoot(&mut scene, ada);
    let id = scene.client(ada).engine().predicted().client.m_iId;
    scene.client_command(ada, "drop");
    scene.wait_ms(1500);
    let [dropped] = &scene.entities_of_class("weaponbox")[..] else { panic!("one box") };
    assert_eq!((dropped.vars.iuser2, in_hand(&scene, ada)), (id, "glock18".into()));

    let place = dropped.origin() + scene::Vec3::Z * 37.0;
    scene.teleport(bo, place);
    assert_eq!(scene.entities_of_class("weaponbox").len(), 1);
    scene.client_command(bo, "drop");
    scene.wait_ms(100);
    assert_eq!(select(&mut scene, bo, "slot1"), "ak47");
    assert_eq!((scene.player(bo).ammo.unwrap().loaded, scene.client(bo).sounds_played("mt/pickup")), (29, 1));
}

#[test]
fn the_knife_stays_and_the_dead_drop_their_guns() {
    let mut scene = range();
    let [ada, bo] = duel(&mut scene, 200.0);
    select(&mut scene, bo, "slot3");
    scene.client_command(bo, "drop");
    assert!(was_told(&scene, bo, "the Knife cannot be dropped"));
    kill(&mut scene, ada, bo);
    assert_eq!(scene.entities_of_class("weaponbox").len(), 2);
}

#[test]
fn dropping_in_the_middle_of_a_reload_gains_nothing() {
    let mut scene = range();
    let ada = scene.join();
    scene.look(ada, Angles::new(89.0, 0.0));
    shoot(&mut scene, ada);
    scene.press(ada, Buttons::RELOAD, 2000);
    scene.client_command(ada, "drop");
    scene.wait_ms(1200);
    scene.press(ada, Buttons::FORWARD, 30);
    assert_eq!(select(&mut scene, ada, "slot1"), "ak47");
    assert_eq!(scene.player(ada).ammo, Some(scene::Ammo { loaded: 29, spare: 90 }));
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
