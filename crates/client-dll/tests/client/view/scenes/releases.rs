//! Whatever happens, in whatever order, the view and the input come back.

use game::cameras::{CameraShot, Kind};
use scene::{Player, Scene};
use sdk::camera::Policy;

use super::policy::start;
use super::{has_control, owner, status, wait_for_owner, with_intros, with_sites};
use crate::view::range;

#[test]
fn every_event_releases_a_scene_of_the_clients_own_and_says_so() {
    type Event = fn(&mut Scene, Player);
    let events: [(&str, Event); 7] = [
        ("another scene", |scene, ada| scene.client_command(ada, "kill")),
        ("a respawn", |scene, ada| {
            scene.client_command(ada, "join spectator");
            scene.client_command(ada, "join gr");
        }),
        ("a reset", |scene, _| scene.set_cvar("sv_restartround", 0.1)),
        ("a change of sides", |scene, _| scene.wait_ms(9000)),
        ("the end of the match", |scene, _| scene.fire("whistle")),
        ("a change of map", |scene, _| _ = scene.server_command("changelevel mt_range")),
        ("a disconnection", |scene, ada| {
            scene.leave(ada);
            scene.client(ada).engine().run_alone(100);
        }),
    ];
    for (why, event) in events {
        let scene = range().set("mp_respawndelay", 0.6).set("mp_escape_time", 0.08);
        let scene = scene.brush("func_escapezone", [0.0, 0.0, 0.0, 50.0, 50.0, 50.0], "");
        let mode = if why == "a change of sides" { "escape" } else { "tdm" };
        let mut scene = scene.set("mp_gamemode", mode).brush(
            "trigger_endsection",
            [0.0, 0.0, 200.0, 9.0, 9.0, 209.0],
            "targetname=whistle",
        );
        let [ada, _] = ["GR", "BL"].map(|team| scene.join_team(team));
        start(&mut scene, ada, Policy::empty(), "");
        assert_eq!(status(&mut scene, ada)[0].get(..19), Some("editor: priority 50"));
        event(&mut scene, ada);
        let expected = format!("The last scene, editor, was released by {why}");
        let is_told = |scene: &mut Scene| {
            scene.type_command(ada, "cam_status");
            scene.wait_ms(20);
            if why == "a disconnection" {
                scene.client(ada).engine().run_alone(20);
            }
            scene.client(ada).console().contains(&expected)
        };
        assert!((0..200).any(|_| is_told(&mut scene)), "{why}: {:?}", scene.client(ada).console().last());
    }
}

#[test]
fn a_map_camera_and_the_intermission_are_scenes_too() {
    let scene =
        range().point("trigger_camera", [0.0, 0.0, 200.0], "targetname=camera; wait=30; spawnflags=4");
    let mut scene = scene.set("mp_timelimit", 0.06);
    let ada = scene.join();
    assert!(status(&mut scene, ada)[0].ends_with("first person"));
    scene.fire("camera");
    scene.wait_ms(100);
    assert!(status(&mut scene, ada)[0].starts_with("trigger_camera: priority 30, 0.0"));
    wait_for_owner(&mut scene, ada, "intermission");
}

fn stale_stop(scene: &Scene, player: Player, through: u32) {
    scene.client(player).engine().deliver("SceneEnd", &[&through.to_le_bytes()[..], &[0]].concat());
}

#[test]
fn a_stale_stop_does_not_end_a_newer_scene() {
    let mut scene = range().set("mp_respawndelay", 0.5);
    let ada = scene.join();
    scene.client_command(ada, "kill");
    scene.wait_ms(1000);
    scene.client_command(ada, "kill");
    let numbers = Vec::from_iter(scene.client(ada).messages::<CameraShot>().iter().map(|shot| shot.number));
    stale_stop(&scene, ada, numbers[0]);
    assert_eq!(owner(&mut scene, ada), "death");
    stale_stop(&scene, ada, numbers[1]);
    assert_eq!(owner(&mut scene, ada), "base");
}

#[test]
fn after_any_order_of_events_on_a_bad_network_the_player_has_control() {
    let mut owners = std::collections::BTreeSet::new();
    for seed in 0..12 {
        let mut random = fastrand::Rng::with_seed(seed);
        let scene =
            with_intros().seed(seed).latency_ms(random.u32(..300)).jitter_ms(60).loss(0.05).command_ms(20);
        let scene = scene.server_frame_ms(20).set("mp_respawndelay", 1).set("sv_commandrate", 0);
        let scene = if seed % 3 == 0 { with_sites(scene) } else { scene };
        let mut scene =
            scene.point("trigger_camera", [0.0, 0.0, 200.0], "targetname=camera; wait=3; spawnflags=4");
        let mut ada = scene.join();
        scene.wait_ms(random.u32(..6000));
        for _ in 0..25 {
            match random.u8(..12) {
                0 => _ = scene.server_command("halftime preview mt_range BL"),
                1 | 2 => scene.type_command(ada, "kill"),
                3 => scene.fire("camera"),
                4 => scene.type_command(ada, "test_scene 0"),
                5 => scene.type_command(ada, "test_stop"),
                6 => stale_stop(&scene, ada, 1),
                7 => scene.type_command(
                    ada,
                    random.choice(["join gr", "join bl", "join spectator; camera top"]).unwrap(),
                ),
                8 if random.bool() => scene.set_cvar("sv_restartround", 0.1),
                9 if random.bool() => {
                    scene.leave(ada);
                    ada = scene.join_team("GR");
                }
                // A start that comes again, long after.
                _ => {
                    let messages = scene.client(ada).record().messages;
                    let starts: Vec<_> = messages
                        .iter()
                        .filter(|it| ["CameraShot", "Sequence"].contains(&it.name.as_str()))
                        .collect();
                    random
                        .choice(starts)
                        .inspect(|it| scene.client(ada).engine().deliver(&it.name, &it.data));
                }
            }
            scene.wait_ms(random.u32(..1500));
            owners.insert(owner(&mut scene, ada));
        }
        // A respawn ends all but an intro, and that ends by itself.
        scene.client_command(ada, "join spectator");
        scene.client_command(ada, "join gr");
        scene.wait_ms(20_000);
        assert!(has_control(&mut scene, ada), "seed {seed}: {:?}", status(&mut scene, ada));
    }
    for name in ["base", "editor", "intro", "switch", "trigger_camera", Kind::Death.claim().name] {
        assert!(owners.contains(name), "{name} never had the view: {owners:?}");
    }
}

#[test]
fn each_side_refuses_another_protocol_version_in_plain_words() {
    let mut scene = range();
    let [ada, bo] = [scene.join(), scene.join()];
    scene.client_command(ada, "mt_protocol 2");
    scene.wait_ms(100);
    let reason = "The server speaks version 1 of the game protocol, and your game version 2. The server needs an update.";
    assert!(scene.client(ada).record().disconnected.unwrap().contains(reason));

    scene.client(bo).engine().deliver("Protocol", &[7, 0]);
    scene.wait_ms(100);
    let reason =
        "The server speaks version 7 of the game protocol, and your game version 1. Update your game.";
    assert!(scene.client(bo).console().contains(&reason.into()));
}
