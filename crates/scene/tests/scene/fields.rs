//! Every networked value fits its field. A scene fails by itself when one does not.

use delta::{Script, Structure};
use engine_abi::{MAX_CLIENTS, MAX_EDICTS, MAX_MODELS};
use game::messages::DeathMsg;
use scene::{Angles, Buttons, Scene, Vec3};

use crate::{delta_list_with, play};

#[test]
fn a_match_with_bots_fits_from_start_to_next_map() {
    let mut scene = Scene::on("mt_depot").set("bot_quota", 10).set("mp_fraglimit", 8);
    let (ada, watcher) = (scene.join(), scene.connect("Watcher"));
    for seed in 0..60 {
        if scene.host().maps_started() == 1 {
            play(&mut scene, &[ada, watcher], seed, 3.0);
        }
    }
    assert_eq!(scene.logged("Match_End"), 1);
    assert!(scene.client(watcher).messages::<DeathMsg>().len() >= 8);
    assert!(scene.client(ada).record().events.iter().any(|event| !event.predicted));
}

#[test]
fn a_player_at_the_limits_of_the_world_fits() {
    let mut scene = Scene::range().max_players(MAX_CLIENTS);
    let (ada, bo) = (scene.join_with("weapon_ak47"), scene.join());
    scene.set_health(ada, 1e6);
    scene.hold(ada, Buttons::ATTACK);
    for sign in [1.0, -1.0] {
        scene.look(ada, Angles::new(sign * 89.0, sign * 179.99));
        scene.push(ada, Vec3::splat(sign * 2000.0));
        scene.wait_ms(3000);
    }
    for player in [ada, bo] {
        scene.client_command(player, "noclip");
    }
    for corner in [Vec3::splat(8192.0), Vec3::splat(-8192.0)] {
        scene.teleport(bo, corner);
        scene.teleport(ada, corner);
        assert_eq!(scene.client(ada).origin(), corner);
    }
}

#[test]
fn the_fields_hold_the_engines_limits() {
    use Structure::*;
    let script = Script::parse(str::from_utf8(content::file("delta.lst").unwrap()).unwrap()).unwrap();
    let models = [0.0, MAX_MODELS as f64 - 1.0];
    let edicts = [0.0, (MAX_EDICTS + 15 * (MAX_CLIENTS - 1)) as f64];
    let limits: [(&[Structure], &str, [f64; 2]); 16] = [
        (&[Entity, Player, Custom], "modelindex", models),
        (&[Player], "weaponmodel", models),
        (&[ClientData], "viewmodel", models),
        (&[Entity, Player], "owner aiment", edicts),
        (&[Event], "entindex", edicts),
        (&[ClientData], "iuser2", edicts),
        (&[ClientData, Entity, Player, Custom, Event], "origin[0] origin[1] origin[2]", [-8192.0, 8192.0]),
        (&[Entity], "mins[0] mins[1] mins[2] maxs[0] maxs[1] maxs[2]", [-8193.0, 8193.0]),
        (&[ClientData], "velocity[0] velocity[1] velocity[2]", [-2000.0, 2000.0]),
        (&[ClientData], "fuser2", [0.0, 1316.0]),
        (&[ClientData, WeaponData], "m_iId", [0.0, 255.0]),
        (&[WeaponData], "m_iClip m_iWeaponState", [0.0, 1023.0]),
        (&[Entity, Player], "frame", [0.0, 256.0]),
        (&[Event], "iparam1 iparam2", [0.0, u16::MAX.into()]),
        (&[Event], "fparam1 fparam2", [-8.0, 8.0]),
        (
            &[WeaponData],
            "iuser1 iuser2 iuser3 iuser4 m_fInReload m_fInSpecialReload m_fInZoom",
            [0.0, u32::MAX.into()],
        ),
    ];
    for (structures, names, [lowest, highest]) in limits {
        for &structure in structures {
            let codec = script.table(structure).unwrap().codec().unwrap();
            for name in names.split(' ') {
                let range = codec.fields()[codec.find(name).unwrap()].range();
                assert!(range.0 <= lowest && highest <= range.1, "{structure:?} {name} holds only {range:?}");
            }
        }
    }
}

fn with_narrow_health() -> Scene {
    Scene::range()
        .file("delta.lst", delta_list_with("health, DT_SIGNED | DT_FLOAT, 16", "health, DT_FLOAT, 6"))
}

#[test]
#[should_panic(expected = "clientdata_t.health is 100, but holds only 0 to 63")]
fn a_value_that_does_not_fit_fails_the_scene() {
    with_narrow_health().join();
}

#[test]
fn an_expected_misfit_arrives_clamped() {
    let mut scene = with_narrow_health().expect_fault("clientdata_t.health");
    let ada = scene.join();
    assert_eq!(scene.client(ada).engine().client_data().health, 63.0);
}

#[test]
#[should_panic(expected = "but none came")]
fn an_expected_fault_must_come() {
    Scene::range().expect_fault("clientdata_t.health").join();
}

#[test]
#[should_panic(expected = "delta.lst: line")]
fn a_damaged_delta_list_is_named() {
    Scene::range().file("delta.lst", delta_list_with("health", "wealth")).join();
}
