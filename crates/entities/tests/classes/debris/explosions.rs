use scene::Scene;

use super::{PANE, enter};
use crate::{printed, range, restart_round};

/// Its centre is 150 units from the front of a player at the start.
fn bomb(keys: &str) -> Scene {
    range().point("env_explosion", [167.0, 0.0, 16.0], &format!("targetname=bomb; {keys}"))
}

fn health_after(mut scene: Scene, at: [f32; 3]) -> f32 {
    let ada = scene.join();
    scene.teleport(ada, at);
    scene.fire("bomb");
    scene.wait_ms(100);
    scene.player(ada).health
}

#[test]
fn damage_falls_with_distance_and_walls_and_water_give_shelter() {
    let start = [0.0, 0.0, 37.0];
    // The game counts damage in whole points.
    assert!((60.0..=61.0).contains(&health_after(bomb("iMagnitude=100"), start)));
    assert_eq!(health_after(bomb("iMagnitude=100"), [-110.0, 0.0, 37.0]), 100.0);
    assert_eq!(health_after(bomb("iMagnitude=100").brush("func_wall", PANE, ""), start), 100.0);
    assert_eq!(health_after(bomb("iMagnitude=100").brush("func_breakable", PANE, ""), start), 100.0);
    assert!(health_after(bomb("iMagnitude=3000"), start) <= 0.0);
    let over_pool = || range().point("env_explosion", [400.0, -900.0, 40.0], "targetname=bomb");
    assert!(health_after(over_pool(), [400.0, -770.0, 37.0]) < 100.0);
    let sunken = [400.0, -924.0, -128.0, 448.0, -876.0, -80.0];
    let mut scene = over_pool().brush("func_breakable", sunken, "targetname=chest").point(
        "env_explosion",
        [340.0, -900.0, -70.0],
        "targetname=mine",
    );
    for (charge, survives) in [("bomb", true), ("mine", false)] {
        scene.fire(charge);
        scene.wait_ms(200);
        assert_eq!(scene.entity_named("chest").is_some(), survives, "{charge}");
    }
}

#[test]
fn each_flag_leaves_out_its_own_part() {
    for flag in [0, 1, 4, 8, 16, 32] {
        let mut scene = bomb(&format!("spawnflags={flag}"));
        let ada = enter(&mut scene, "weapon_knife");
        scene.fire("bomb");
        scene.wait_ms(500);
        let shown = |kind| scene.client(ada).temp_effects(kind);
        let parts = [
            (1, scene.player(ada).health < 100.0),
            (4, shown("TE_EXPLOSION")[0].numbers["scale"] > 0),
            (8, !shown("TE_SMOKE").is_empty()),
            (16, shown("TE_WORLDDECAL").iter().any(|decal| decal.name.contains("scorch"))),
            (32, !shown("TE_SPARKS").is_empty()),
        ];
        assert!(parts.iter().all(|&(own, is_there)| is_there == (own != flag)), "{flag}: {parts:?}");
    }
}

#[test]
fn it_goes_off_once_a_round_unless_repeatable() {
    for (flags, bangs) in [(1, 2), (3, 4)] {
        let mut scene = bomb(&format!("spawnflags={flags}"));
        let ada = scene.join();
        for _ in 0..2 {
            for _ in 0..2 {
                scene.server_command("mt_fire bomb");
                scene.wait_ms(200);
            }
            restart_round(&mut scene);
        }
        assert_eq!(scene.client(ada).temp_effects("TE_EXPLOSION").len(), bangs);
    }
}

#[test]
fn a_chain_of_three_hundred_crates_burns_through_without_flooding_anyone() {
    let mut scene = range();
    for number in 0..300 {
        let (x, y) = ((number % 20) as f32 * 40.0 - 400.0, (number / 20) as f32 * 40.0 - 300.0);
        // They are not drawn, since a snapshot holds only 256 entities.
        let keys =
            format!("effects=128; targetname=crate{number}; material=1; health=20; explodemagnitude=150");
        scene = scene.brush("func_breakable", [x, y, 0.0, x + 24.0, y + 24.0, 24.0], &keys);
    }
    let ada = scene.join();
    scene.teleport(ada, [-950.0, 0.0, 37.0]);
    scene.fire("crate0");
    let heard = |scene: &Scene| {
        let record = scene.client(ada).engine().record();
        record.sounds.len() + record.temp_effects.len()
    };
    for _ in 0..600 {
        let before = heard(&scene);
        scene.wait_ms(10);
        // At under 30 bytes each, these fit in the 4,000 that a frame has.
        assert!(heard(&scene) - before < 130);
    }
    assert!((0..300).all(|number| scene.entity_named(&format!("crate{number}")).is_none()));
    assert!(scene.client(ada).temp_effects("TE_EXPLOSION").len() > 250);
    assert_eq!((printed(&scene, "disabled"), scene.client(ada).record().disconnected), (0, None));
}
