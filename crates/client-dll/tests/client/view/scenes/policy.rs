//! A modder's own scenes, and what each part of a policy lets through.

use scene::{Angles, Buttons, Key, Player, Scene, Vec3};
use sdk::camera::{Claim, Clock, Policy, Pose};
use sdk::client::{Client, Shot, Sight, View};

use super::{can_walk, has_control, owner, status, veil};
use crate::view::{camera, in_view, range, sees_body, stand};

const PERCH: Vec3 = Vec3::new(-200.0, 0.0, 100.0);

sdk::commands! {
    /// Starts an editor's scene on the client alone.
    client "test_scene POLICY [in_eyes|panicking|lost]" => |client, args| {
        let (policy, kind) = (Policy::from_bits_truncate(args.get(0)?), args.optional::<String>(1)?.unwrap_or_default());
        let shot = move |_: &Client, sight: &Sight, _: Clock| {
            assert_ne!(kind, "panicking");
            let camera = Pose { origin: if kind == "lost" { Vec3::NAN } else { PERCH }, ..Pose::default() };
            let mut shot = Shot::from(if kind == "in_eyes" { View { camera: sight.eyes(), weapon: Some(sight.eyes()) } } else { View { camera, weapon: None } });
            shot.veil = 0.5;
            Some(shot)
        };
        client.start_scene(Claim::new("editor", Claim::EDITOR, policy), client.time().into(), shot);
        Ok(())
    };
    /// Stops whichever has the view, twice.
    client "test_stop" => |client, _| {
        client.scene().into_iter().for_each(|owner| (0..2).for_each(|_| client.stop_scene(owner.session)));
        Ok(())
    };
    /// Starts a scene that allows nothing, which the client is not told of. The entity `keeper` keeps it.
    server "test_lock" => |world, _| {
        let (player, keeper) = world.players().next().zip(world.named("keeper").next()).ok_or("no keeper")?;
        player.start_scene(keeper, Claim::new("lock", 1, Policy::empty()), world.time().into());
        Ok(())
    };
}

pub fn start(scene: &mut Scene, player: Player, policy: Policy, kind: &str) {
    scene.client_command(player, &format!("test_scene {} {kind}", policy.bits()));
    scene.wait_ms(30);
}

fn studio() -> (Scene, Player) {
    let scene = range().point(
        "env_shake",
        [0.0; 3],
        "targetname=quake; amplitude=16; duration=1; frequency=100; spawnflags=1",
    );
    let scene = scene.point("info_target", [0.0; 3], "targetname=keeper");
    let mut scene = scene.brush(
        "func_button",
        [30.0, -16.0, 0.0, 40.0, 16.0, 80.0],
        "targetname=button; wait=-1; lip=-20; angles=-90 0 0",
    );
    let ada = scene.join_with("weapon_ak47");
    stand(&mut scene, ada, [-10.0, 0.0], 0.0);
    (scene, ada)
}

fn fires(scene: &mut Scene, ada: Player) -> bool {
    scene.press(ada, Buttons::ATTACK, 350);
    scene.player(ada).ammo.unwrap().loaded < 30
}

fn uses(scene: &mut Scene, ada: Player) -> bool {
    let before = scene.named("button").origin();
    scene.press(ada, Buttons::USE, 300);
    scene.named("button").origin() != before
}

#[test]
fn each_part_of_a_policy_allows_its_own_thing_and_nothing_else_does() {
    type Probe = fn(&mut Scene, Player) -> bool;
    let probes: [(Policy, &str, Probe); 11] = [
        (Policy::MOVEMENT, "", can_walk),
        (Policy::LOOKING, "", |scene, ada| {
            (scene.press(ada, Buttons::TURN_LEFT, 100), scene.player(ada).view != Angles::default()).1
        }),
        (Policy::USE, "", uses),
        (Policy::VIEW_SWITCHING, "", |scene, ada| {
            scene.client_command(ada, "thirdperson; test_stop");
            scene.wait_ms(50);
            sees_body(scene, ada, ada)
        }),
        (Policy::HANDS, "", fires),
        (Policy::HANDS, "in_eyes", |scene, ada| !in_view(scene, ada).is_empty()),
        (Policy::HUD, "", |scene, ada| scene.client(ada).shows("100")),
        (Policy::OWN_MODEL, "", |scene, ada| sees_body(scene, ada, ada)),
        (Policy::NOTICES, "", |scene, ada| {
            let bo = scene.join_team("BL");
            scene.client_command(bo, "kill");
            scene.client(ada).shows("Bo")
        }),
        (Policy::SHAKE, "", |scene, ada| {
            (scene.fire("quake"), scene.wait_ms(200), camera(scene, ada) != PERCH).2
        }),
        (Policy::RECOIL, "", |scene, ada| {
            scene.arrange(ada, |scene| _ = scene.server_command("mt_teleport 1 -10 0 330"));
            let _ = scene.server_command("mt_teleport 1 -10 0 330");
            (0..150).any(|_| (scene.wait_ms(10), scene.client(ada).screen().angles != Vec3::ZERO).1)
        }),
    ];
    for (part, kind, probe) in probes {
        for (policy, expected) in [(part, true), (part.complement(), false)] {
            let (mut scene, ada) = studio();
            start(&mut scene, ada, policy, kind);
            assert_eq!(probe(&mut scene, ada), expected, "{part:?} {kind} under {policy:?}");
        }
    }
}

#[test]
fn chat_the_console_escape_and_the_scores_work_when_nothing_else_does() {
    let (mut scene, ada) = studio();
    start(&mut scene, ada, Policy::empty(), "");
    scene.client_command(ada, "say still here");
    scene.press(ada, Buttons::SCORES, 100);
    assert!(scene.client(ada).shows("still here") && scene.client(ada).panels().contains(&"Scoreboard"));
    for key in [Key::ESCAPE, Key::of('`'), Key::of('y')] {
        assert!(!scene.press_key(ada, key), "{key:?} is kept from the engine");
    }
}

#[test]
fn the_server_holds_a_client_that_ignores_the_policy_until_the_scenes_keeper_goes() {
    let (mut scene, ada) = studio();
    scene.server_command("test_lock");
    assert_eq!([uses(&mut scene, ada), fires(&mut scene, ada), can_walk(&mut scene, ada)], [false; 3]);
    scene.remove_entity(scene.named("keeper").id);
    assert_eq!([uses(&mut scene, ada), fires(&mut scene, ada), can_walk(&mut scene, ada)], [true; 3]);
}

#[test]
fn a_scene_takes_away_its_own_veil_and_leaves_the_maps_fade() {
    let keys = "targetname=wash; duration=0.1; holdtime=20; renderamt=90; rendercolor=0 80 0";
    let mut scene = range().point("env_fade", [0.0; 3], keys);
    let ada = scene.join();
    scene.fire("wash");
    scene.wait_ms(300);
    start(&mut scene, ada, Policy::empty(), "");
    assert_eq!((veil(&scene, ada), scene.client(ada).screen().fade), (127, [0, 80, 0, 90]));
    scene.client_command(ada, "test_stop");
    assert_eq!((veil(&scene, ada), scene.client(ada).screen().fade), (0, [0, 80, 0, 90]));
}

#[test]
fn a_scene_that_fails_is_released() {
    let mut scene = range().expect_fault("panic in the scene editor");
    let ada = scene.join();
    for kind in ["panicking", "lost"] {
        start(&mut scene, ada, Policy::empty(), kind);
        assert!(
            status(&mut scene, ada)[1].ends_with("released by a failure") && has_control(&mut scene, ada)
        );
    }
}

#[test]
fn when_a_scene_ends_the_base_view_is_worked_out_afresh() {
    let (mut scene, ada) = studio();
    scene.client_command(ada, "thirdperson");
    stand(&mut scene, ada, [-1000.0, 0.0], 0.0);
    start(&mut scene, ada, Policy::all(), "");
    stand(&mut scene, ada, [-300.0, 0.0], 0.0);
    scene.type_command(ada, "test_stop");
    scene.wait_ms(20);
    // The wall that squeezed it before is forgotten.
    assert!((camera(&scene, ada).x + 368.0).abs() < 0.5 && owner(&mut scene, ada) == "base");
}
