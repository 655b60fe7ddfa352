use scene::{Angles, Buttons, Scene, Vec3};

use super::{in_hand, range_with, select};
use crate::{aim_at_chest, duel, face_off, range, shoot};

const STEADY_RIFLE: &str = "weapons.weapon_ak47.gun.spread.base = 0";

/// What one shot at a place on Bo's body, from 150 units, takes from his health and his armour.
fn harm_of(mut scene: Scene, weapon: &str, height: f32) -> [f32; 2] {
    let [ada, bo] = duel(&mut scene, 150.0);
    scene.give(ada, weapon);
    scene.set_health(bo, 1000.0);
    let before = scene.player(bo);
    // A leg is a little to one side.
    scene.look_at(ada, before.origin + Vec3::new(0.0, if height < 0.0 { 5.0 } else { 0.0 }, height));
    shoot(&mut scene, ada);
    let after = scene.player(bo);
    [before.health - after.health, before.entity.vars.armorvalue - after.entity.vars.armorvalue]
}

#[test]
fn armour_takes_a_share_that_depends_on_the_gun_and_leaves_the_legs_bare() {
    let armoured = || range_with(STEADY_RIFLE).set("mp_armor", 100);
    assert_eq!(harm_of(range(), "weapon_ak47", 12.0), [33.0, 0.0]);
    assert_eq!(harm_of(armoured(), "weapon_ak47", 12.0), [26.0, 7.0]);
    assert_eq!(harm_of(armoured(), "weapon_usp", 12.0), [15.0, 15.0]);
    assert_eq!(harm_of(armoured(), "weapon_ak47", -14.0), [25.0, 0.0]);
}

#[test]
fn damage_falls_with_range_and_ends_with_it() {
    let mut scene = range_with("weapons.weapon_usp.gun = { spread.base = 0, range = 1200 }");
    let [ada, bo] = duel(&mut scene, 150.0);
    scene.give(ada, "weapon_usp");
    scene.teleport(ada, [-500.0, 0.0, 37.0]);
    let harm = [0.0, 500.0, 900.0].map(|x| {
        scene.teleport(bo, [x + 4.0, 0.0, 37.0]);
        scene.set_health(bo, 100.0);
        aim_at_chest(&mut scene, ada, bo);
        scene.wait_ms(600);
        shoot(&mut scene, ada);
        100.0 - scene.player(bo).health
    });
    // 32 at the muzzle, and 0.8 of it over each 500 units.
    assert_eq!(harm, [25.0, 20.0, 0.0]);
}

#[test]
fn a_bullet_passes_as_much_wall_as_its_gun_allows_and_loses_damage_there() {
    let through = |weapon: &str, walls: &[[f32; 2]]| {
        let wall = |scene: Scene, &[x, far]: &[f32; 2]| {
            scene.brush("func_wall", [x, -64.0, 0.0, far, 64.0, 128.0], "")
        };
        harm_of(walls.iter().fold(range(), wall), weapon, 12.0)[0]
    };
    let [open, thin, thick] =
        [&[][..], &[[60.0, 64.0]], &[[60.0, 90.0]]].map(|walls| through("weapon_ak47", walls));
    assert!(open > thin && thin > thick && thick > 0.0, "{open} {thin} {thick}");
    assert_eq!(through("weapon_ak47", &[[60.0, 96.0]]), 0.0);
    assert_eq!(through("weapon_glock18", &[[60.0, 72.0]]), 0.0);
    assert!(through("weapon_ak47", &[[40.0, 52.0], [90.0, 102.0]]) > 0.0);
    assert_eq!(through("weapon_ak47", &[[40.0, 60.0], [90.0, 110.0]]), 0.0);
}

#[test]
fn every_client_marks_the_walls_where_the_shooter_does() {
    let mut scene = range().latency_ms(100).brush("func_wall", [60.0, -64.0, 0.0, 64.0, 64.0, 128.0], "");
    let [ada, bo] = duel(&mut scene, -200.0);
    scene.look(ada, Angles::new(0.0, 0.0));
    scene.press(ada, Buttons::ATTACK, 450);
    scene.wait_ms(500);
    let [own, seen] = [ada, bo].map(|player| {
        let effects = scene.client(player).record().effects.into_iter();
        effects.filter(|it| it.call == "R_DecalShoot").filter_map(|it| it.at).collect::<Vec<_>>()
    });
    // Five shots, each through the near wall and into the far one.
    assert_eq!([own.len(), seen.len()], [10, 10]);
    assert!(own.iter().zip(&seen).all(|(own, seen)| own.distance(*seen) < 0.5), "{own:?} {seen:?}");
    assert!(own[1].distance(own[9]) > 10.0);
}

#[test]
fn a_shotgun_kills_up_close_and_scatters_far_off() {
    let mut scene = range();
    let [ada, bo] = duel(&mut scene, 900.0);
    scene.give(ada, "weapon_m3");
    shoot(&mut scene, ada);
    assert!((50.0..100.0).contains(&scene.player(bo).health));
    assert!(scene.client(ada).effects_shown("R_DecalShoot") >= 5);
    assert_eq!(scene.client(ada).sounds_played("m3_fire"), 1);
    face_off(&mut scene, [ada, bo], 80.0);
    scene.set_health(bo, 100.0);
    scene.wait_ms(900);
    shoot(&mut scene, ada);
    assert!(!scene.player(bo).alive);
}

#[test]
fn a_shotgun_loads_a_shell_at_a_time_until_the_trigger_stops_it() {
    let mut scene = range().latency_ms(100);
    let ada = scene.join_with("weapon_m3");
    scene.tap(ada, Buttons::ATTACK, 3000);
    scene.wait_ms(900);
    assert_eq!(scene.client(ada).ammo().unwrap().loaded, 4);
    scene.press(ada, Buttons::RELOAD, 20);
    scene.wait_ms(500 + 450 + 100);
    assert_eq!(scene.client(ada).ammo().unwrap().loaded, 5);
    scene.press(ada, Buttons::ATTACK, 500);
    scene.wait_ms(3000);
    assert_eq!(scene.player(ada).ammo, Some(scene::Ammo { loaded: 5, spare: 30 }));
    assert_eq!((scene.client(ada).animations_played("insert"), scene.client(ada).mispredictions()), (2, 0));
}

#[test]
fn a_pistol_fires_once_a_pull_and_an_empty_one_clicks() {
    let mut scene = range_with("weapons.weapon_deagle.gun = { magazine = 2, reserve = 0 }");
    let ada = scene.join_with("weapon_deagle");
    for (shots, clicks) in [(1, 0), (2, 0), (2, 1), (2, 2)] {
        scene.press(ada, Buttons::ATTACK, 1000);
        scene.wait_ms(50);
        let client = scene.client(ada);
        assert_eq!((client.sounds_played("deagle_fire"), client.sounds_played("dry_fire")), (shots, clicks));
    }
}

fn recoil(scene: &Scene, player: scene::Player) -> f32 {
    -Angles::wrap(scene.client(player).screen().angles.x)
}

#[test]
fn recoil_recovers_at_the_weapons_rate_and_a_draw_ends_it() {
    let mut scene = range_with(
        "weapons.weapon_usp.gun = { kick = 4, recovery_ms = 2000 }\nweapons.weapon_p90.gun = { kick = 4, recovery_ms = 1000 }",
    );
    let ada = scene.join();
    scene.look(ada, Angles::new(0.0, 0.0));
    for (weapon, left) in [("weapon_p90", 2.0), ("weapon_usp", 3.0)] {
        scene.give(ada, weapon);
        scene.press(ada, Buttons::ATTACK, 10);
        scene.wait_ms(500);
        assert!((recoil(&scene, ada) - left).abs() < 0.1, "{weapon}: {}", recoil(&scene, ada));
    }
    scene.client_command(ada, "slot1");
    assert_eq!(recoil(&scene, ada), 0.0);
    select(&mut scene, ada, "slot3");
    scene.press(ada, Buttons::ATTACK, 30);
    assert_eq!((scene.client(ada).sounds_played("knife_slash"), recoil(&scene, ada)), (1, 0.0));
}

#[test]
fn a_scope_steps_through_its_fields_of_view_at_once_and_a_reload_leaves_it() {
    let mut scene = range().latency_ms(200);
    let ada = scene.join_with("weapon_awp");
    let step = |scene: &mut Scene, buttons: Buttons| {
        scene.press(ada, buttons, 20);
        scene.wait_ms(30);
        scene.client(ada).screen().fov
    };
    assert_eq!([(); 4].map(|()| step(&mut scene, Buttons::ATTACK2)), [40.0, 12.0, 90.0, 40.0]);
    assert_eq!(in_hand(&scene, ada), "");
    assert_eq!(step(&mut scene, Buttons::ATTACK), 40.0);
    scene.wait_ms(1500);
    assert_eq!(step(&mut scene, Buttons::RELOAD), 90.0);
    assert_eq!((in_hand(&scene, ada), scene.client(ada).mispredictions()), ("awp".into(), 0));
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
