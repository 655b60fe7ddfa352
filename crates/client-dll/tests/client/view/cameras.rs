use scene::{Buttons, Vec3};

use super::{camera, click, drawn, duel, in_view, range, sees_body, stand};

#[test]
fn third_person_shows_the_body_keeps_out_of_walls_and_gives_way_to_a_scope() {
    let mut scene = range();
    let ada = scene.join_with("weapon_scout");
    stand(&mut scene, ada, [0.0, 0.0], 0.0);
    scene.client_command(ada, "thirdperson");
    scene.wait_ms(50);
    assert!(camera(&scene, ada).x < -60.0 && sees_body(&scene, ada, ada) && in_view(&scene, ada).is_empty());
    scene.press(ada, Buttons::ATTACK, 20);
    assert!(drawn(&scene, ada, "muzzleflash")[0].origin.x > 16.0);

    stand(&mut scene, ada, [-980.0, -1000.0], 0.0);
    let at = camera(&scene, ada);
    assert!(at.x < -1000.0 && at.x.min(at.y) > -1024.0 + 4.0, "{at}");
    scene.wait_ms(1500);
    click(&mut scene, ada, Buttons::ATTACK2);
    assert!(camera(&scene, ada).distance(scene.client(ada).eyes()) < 0.1 && !sees_body(&scene, ada, ada));

    scene.client_command(ada, "slot3; firstperson");
    scene.wait_ms(50);
    assert_eq!((in_view(&scene, ada), sees_body(&scene, ada, ada)), ("knife draw".into(), false));
}

#[test]
fn third_person_is_for_the_server_to_allow() {
    let mut scene = range().set("sv_cheats", 0);
    let ada = scene.join();
    let mut is_behind = |allowed: u8, command: &str| {
        scene.set_cvar("mp_thirdperson", allowed);
        scene.wait_ms(50);
        scene.client_command(ada, command);
        scene.wait_ms(50);
        sees_body(&scene, ada, ada)
    };
    assert_eq!(
        [is_behind(0, "thirdperson"), is_behind(1, "thirdperson"), is_behind(0, "")],
        [false, true, false]
    );
    assert!(scene.client(ada).console().iter().any(|line| line.contains("mp_thirdperson 0")));
}

#[test]
fn the_wait_for_a_respawn_is_spent_at_the_place_of_death() {
    let mut scene = range().set("mp_respawndelay", 8);
    let [ada, _] = duel(&mut scene, 300.0);
    scene.join_team("GR");
    scene.client_command(ada, "kill");
    scene.wait_ms(150);
    assert!(camera(&scene, ada).x < -60.0, "the camera is in the falling body");
    scene.wait_ms(3350);
    let fallen = camera(&scene, ada);
    assert!((-80.0..-60.0).contains(&fallen.x) && fallen.y.abs() < 10.0, "{fallen}");
    for button in [Buttons::ATTACK, Buttons::JUMP, Buttons::FORWARD] {
        click(&mut scene, ada, button);
        assert!(camera(&scene, ada).distance(fallen) < 1.0);
    }
}

#[test]
fn the_end_of_a_match_is_seen_from_the_maps_overlook_or_else_its_camera() {
    for (is_marked, place, yaw) in [(true, [0.0, -900.0], 90.0), (false, [500.0, 500.0], -135.0)] {
        let scene =
            range().set("mp_timelimit", 0.05).point("info_target", [0.0, 0.0, 0.0], "targetname=middle");
        let mut scene = scene.point("trigger_camera", [500.0, 500.0, 200.0], "target=middle");
        let ada = scene.join();
        let eve = super::onlooker(&mut scene, ada);
        for marker in scene.entities_of_class("info_intermission").into_iter().filter(|_| !is_marked) {
            scene.remove_entity(marker.id);
        }
        scene.wait_until(10_000, |scene| scene.logged("Match_End") > 0);
        scene.wait_ms(200);
        for player in [ada, eve] {
            let screen = scene.client(player).screen();
            assert!(
                screen.origin.with_z(0.0).distance(Vec3::new(place[0], place[1], 0.0)) < 1.0,
                "{}",
                screen.origin
            );
            assert!(scene::Angles::wrap(screen.angles.y - yaw).abs() < 0.1 && screen.view_model.is_none());
        }
    }
}

#[test]
fn a_shake_never_pushes_the_camera_into_a_wall() {
    let keys = "targetname=quake; amplitude=16; duration=5; frequency=100; spawnflags=1";
    let mut scene = range().point("env_shake", [0.0, 0.0, 0.0], keys);
    let ada = scene.join();
    stand(&mut scene, ada, [1007.0, 0.0], 90.0);
    scene.fire("quake");
    let (mut least, mut most) = (f32::MAX, f32::MIN);
    for _ in 0..50 {
        scene.wait_ms(10);
        (least, most) = (least.min(camera(&scene, ada).x), most.max(camera(&scene, ada).x));
    }
    assert!(least < 995.0 && most < 1024.0 - 6.0, "{least} {most}");
}
