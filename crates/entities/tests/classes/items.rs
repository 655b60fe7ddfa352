//! Kits, chargers and armouries.

use game::messages::Battery;
use scene::{Buttons, Player, Scene};

use crate::game_rules::weapons;
use crate::logic::{INSIDE, NOWHERE, OUTSIDE, range_with_bells, rung};
use crate::{printed, range, restart_round};

/// In the air, so that the item must fall to be reached.
const ABOVE: [f32; 3] = [0.0, 0.0, 120.0];

fn shown_armour(scene: &Scene, player: Player) -> i16 {
    scene.client(player).messages::<Battery>().last().map_or(0, |battery| battery.armour)
}

#[test]
fn a_health_kit_heals_the_hurt_and_comes_back() {
    let mut scene = range_with_bells(&["bell"]).command_ms(50).point("item_healthkit", ABOVE, "target=bell");
    let ada = scene.join();
    let is_seen = |scene: &Scene| {
        scene.client(ada).screen().entities.iter().any(|seen| seen.model.contains("w_medkit"))
    };
    scene.teleport(ada, [28.0, 0.0, 37.0]);
    assert!(is_seen(&scene));
    scene.set_health(ada, 80.0);
    scene.wait_ms(29_500);
    assert_eq!((scene.player(ada).health, is_seen(&scene), rung(&scene, "bell")), (95.0, false, 1));
    scene.wait_ms(700);
    assert_eq!((scene.player(ada).health, scene.client(ada).sounds_played("smallmedkit")), (100.0, 2));
}

#[test]
fn a_battery_shows_on_the_hud_until_the_next_life() {
    let mut scene = range().point("item_battery", ABOVE, "");
    let ada = scene.join();
    let shows_15 = |scene: &Scene| scene.client(ada).texts().iter().any(|drawn| drawn.text == "15");
    assert!(!shows_15(&scene));
    scene.teleport(ada, INSIDE);
    assert_eq!(shown_armour(&scene, ada), 15);
    assert!(shows_15(&scene));
    restart_round(&mut scene);
    assert_eq!(shown_armour(&scene, ada), 0);
}

fn at_charger(class: &str, keys: &str, command_ms: u8) -> (Scene, Player) {
    let mut scene = range().command_ms(command_ms).brush(class, [40.0, -16.0, 32.0, 48.0, 16.0, 80.0], keys);
    let ada = scene.join();
    scene.teleport(ada, INSIDE);
    scene.look_at(ada, [44.0, 0.0, 56.0]);
    (scene, ada)
}

#[test]
fn a_health_charger_gives_ten_points_a_second_at_any_frame_rate() {
    for command_ms in [4, 30] {
        let (mut scene, ada) = at_charger("func_healthcharger", "", command_ms);
        scene.press(ada, Buttons::USE, 200);
        assert_eq!(scene.client(ada).sounds_played("medshotno1"), 1);
        scene.set_health(ada, 20.0);
        scene.press(ada, Buttons::USE, 1950);
        scene.wait_ms(500);
        assert!((40.0..=41.0).contains(&scene.player(ada).health), "{}", scene.player(ada).health);
        assert_eq!(scene.client(ada).sounds_played("medshot4"), 1);
        assert_eq!(scene.client(ada).sounds_played("medcharge4"), 1);
    }
}

#[test]
fn an_armour_charger_runs_dry_and_refills() {
    let (mut scene, ada) = at_charger("func_recharge", "targetname=charger; dmdelay=2", 10);
    scene.press(ada, Buttons::USE, 4000);
    assert_eq!((shown_armour(&scene, ada), scene.named("charger").vars.frame), (30, 1.0));
    assert!(scene.client(ada).sounds_played("suitchargeno1") > 0);
    scene.wait_ms(1100);
    scene.press(ada, Buttons::USE, 450);
    assert_eq!((shown_armour(&scene, ada), scene.named("charger").vars.frame), (35, 0.0));
}

#[test]
fn an_armoury_arms_as_many_players_as_its_count_each_round() {
    let mut scene = range().point("game_player_equip", NOWHERE, "weapon_knife=1").point(
        "armoury_entity",
        ABOVE,
        "item=4; count=2",
    );
    let players = [(); 3].map(|()| scene.join());
    let visit = |scene: &mut Scene, player: Player| {
        let home = scene.player(player).origin;
        scene.teleport(player, INSIDE);
        scene.teleport(player, home);
        weapons(scene, player).contains(&"ak47")
    };
    assert_eq!(players.map(|player| visit(&mut scene, player)), [true, true, false]);
    restart_round(&mut scene);
    assert!(visit(&mut scene, players[2]));
}

#[test]
fn armour_from_an_armoury_takes_half_of_a_bullet() {
    let table = "format = 1\nweapons.weapon_ak47.gun.armour_piercing = 0.5";
    let mut scene =
        range().file("config/weapons.toml", table).point("armoury_entity", ABOVE, "item=16; count=0");
    let (ada, bo) = (scene.join_team("GR"), scene.join_team("BL"));
    scene.teleport(ada, OUTSIDE);
    scene.teleport(bo, INSIDE);
    assert_eq!(shown_armour(&scene, bo), 100);
    scene.look_at(ada, [0.0, 0.0, 46.0]);
    scene.press(ada, Buttons::ATTACK, 30);
    scene.wait_ms(100);
    let (hurt, worn) = (100 - scene.player(bo).health as i16, 100 - shown_armour(&scene, bo));
    assert!(worn > 10 && (worn..=worn + 1).contains(&hurt), "{hurt} {worn}");
}

#[test]
fn each_kind_that_the_game_lacks_is_reported_once() {
    let mut scene = (0..12)
        .fold(range(), |scene, n| scene.point("armoury_entity", ABOVE, &format!("item={}", 19 + n % 2)));
    scene.join();
    restart_round(&mut scene);
    assert_eq!((printed(&scene, "weapon_shield"), printed(&scene, "weapon_famas")), (1, 1));
    assert!(scene.entities_of_class("armoury_entity").is_empty());
}
