use scene::{Buttons, Scene};

use super::{edit, editor};

/// Where everything is, and how well.
fn state(scene: &Scene) -> Vec<(String, [i32; 3], i32)> {
    let entities = scene.host().entities().into_iter().filter(|it| it.vars.iuser1 == 0);
    entities
        .map(|it| (it.classname.clone(), it.origin().round().as_ivec3().into(), it.vars.health as i32))
        .collect()
}

fn busy(pause_ms: u32) -> Scene {
    let mut scene = crate::range()
        .brush(
            "func_door",
            [400.0, -32.0, 0.0, 416.0, 32.0, 128.0],
            "targetname=door; angles=-90 0 0; speed=40; wait=-1",
        )
        .point("trigger_relay", [0.0; 3], "targetname=later; target=door; delay=0.3")
        .brush("trigger_hurt", [-64.0, -64.0, 0.0, 64.0, 64.0, 400.0], "dmg=4");
    let ada = scene.join_with("weapon_hegrenade");
    scene.teleport(ada, [0.0, 0.0, 37.0]);
    scene.look_at(ada, [500.0, 500.0, 500.0]);
    scene.press(ada, Buttons::ATTACK, 1000);
    scene.wait_until(2000, |scene| !scene.entities_of_class("grenade").is_empty());
    scene.fire("door");
    scene.fire("later");
    scene.push(ada, [0.0, 0.0, 500.0]);
    scene.wait_ms(100);
    if pause_ms > 0 {
        scene.server_command("mt_edit pause");
        let stopped = state(&scene);
        scene.hold(ada, Buttons::FORWARD | Buttons::ATTACK);
        scene.wait_ms(pause_ms / 2);
        assert!(scene.client(ada).shows("Paused"));
        assert!(scene.client(ada).origin().distance(scene.player(ada).origin) < 0.1);
        scene.release(ada, Buttons::FORWARD | Buttons::ATTACK);
        scene.wait_ms(pause_ms / 2);
        assert_eq!(state(&scene), stopped);
        scene.server_command("mt_edit play");
    }
    scene
}

#[test]
fn nothing_happens_in_a_pause_and_then_all_goes_on_as_if_there_had_been_none() {
    let (mut plain, mut paused) = (busy(0), busy(8000));
    for _ in 0..4 {
        [&mut plain, &mut paused].into_iter().for_each(|scene| scene.wait_ms(330));
        let [plain, paused] = [&plain, &paused].map(state);
        assert_eq!(plain.len(), paused.len());
        for (one, other) in plain.iter().zip(&paused) {
            let gap = (0..3).map(|axis| (one.1[axis] - other.1[axis]).abs()).max().unwrap();
            assert!(gap <= 1 && one.2 == other.2, "{one:?} {other:?}");
        }
    }
}

#[test]
fn the_rounds_clock_stands_still_for_those_in_the_game_and_for_one_who_joins_later() {
    let mut scene = crate::range().set("bot_quota", 2);
    let clock = |scene: &Scene, player| {
        let is_clock =
            |text: &String| text.split_once(':').is_some_and(|(minutes, _)| minutes.parse::<u8>().is_ok());
        scene.client(player).texts().into_iter().map(|it| it.text).find(is_clock).unwrap()
    };
    let ada = scene.join();
    scene.wait_ms(3300);
    let before = clock(&scene, ada);
    scene.server_command("mt_edit pause");
    scene.wait_ms(20_000);
    assert_eq!(clock(&scene, ada), before);
    scene.server_command("mt_edit play");
    let bo = scene.join();
    scene.wait_ms(1000);
    let seconds =
        |clock: String| clock.split(':').fold(0, |sum, part| sum * 60 + part.parse::<i32>().unwrap());
    assert_eq!(clock(&scene, bo), clock(&scene, ada));
    assert!((1..8).contains(&(seconds(before) - seconds(clock(&scene, ada)))));
}

#[test]
fn a_pause_ends_when_its_editor_leaves_or_loses_the_right_and_with_the_map() {
    let ends: [fn(&mut Scene, scene::Player); 4] = [
        |scene, ada| scene.leave(ada),
        |scene, _| _ = scene.server_command("mt_editor 1 0"),
        |scene, ada| _ = edit(scene, ada, "off"),
        |scene, _| _ = scene.server_command("changelevel mt_range"),
    ];
    for end in ends {
        let mut scene = crate::range();
        let ada = editor(&mut scene);
        let bo = scene.join();
        edit(&mut scene, ada, "on");
        edit(&mut scene, ada, "pause");
        assert!(scene.client(bo).shows("Paused"));
        end(&mut scene, ada);
        scene.wait_ms(2000);
        assert!(!scene.client(bo).shows("Paused"));
    }
}

#[test]
fn nobody_dies_or_changes_sides_in_a_pause() {
    let mut scene = crate::range();
    let ada = scene.join_team("GR");
    scene.server_command("mt_edit pause");
    scene.client_command(ada, "kill; join bl");
    scene.wait_ms(500);
    assert_eq!((scene.player(ada).alive, scene.player(ada).team), (true, game::Team::Gr as i32));
}
