use scene::Buttons;

use super::{is_here, teams, told};
use crate::range;

#[test]
fn the_idle_are_warned_and_kicked_but_not_the_busy_the_dead_onlookers_or_bots() {
    let mut scene = range().set("mp_respawndelay", 100).set("bot_quota", 7).set("bot_stop", 1);
    let [idle, weighted, moving, talking, dead] = teams(&mut scene, ["GR", "BL", "GR", "BL", "GR"]);
    let watching = scene.connect("Fay");
    scene.client_command(dead, "kill");
    scene.hold(weighted, Buttons::TURN_LEFT);
    scene.set_cvar("mp_idlekick", 4);
    for second in 1..=6 {
        scene.type_command(talking, "say here");
        scene.press(moving, Buttons::DUCK, 500);
        scene.wait_ms(500);
        if second == 3 {
            assert!(is_here(&scene, idle) && told(&scene, idle, "Move within 2 seconds") == 1);
        }
    }
    let stayed = [idle, weighted, moving, talking, dead, watching].map(|player| is_here(&scene, player));
    assert_eq!(stayed, [false, false, true, true, true, true]);
    assert_eq!(scene.logged("Game_idle_kick"), 2);
}

#[test]
fn the_only_person_stays_and_a_late_joiner_starts_from_nothing() {
    let mut scene = range().set("mp_idlekick", 5);
    let ada = scene.join();
    scene.wait_ms(8000);
    let bo = scene.join();
    scene.wait_ms(2000);
    assert!(is_here(&scene, ada));
    scene.leave(bo);
    let cy = scene.join();
    scene.wait_until(3000, |scene| !is_here(scene, ada));
    scene.wait_ms(8000);
    assert!(is_here(&scene, cy));
}

#[test]
fn the_host_of_a_listen_server_is_never_idle() {
    let mut scene = range();
    let owner = scene.act(|host| host.connect_local("Owner")).unwrap();
    let guest = scene.act(|host| host.connect("Guest")).unwrap();
    scene.connect("Ada");
    scene.set_cvar("mp_idlekick", 1);
    for id in [owner, guest] {
        scene.act(|host| host.client_command(id, "join"));
        scene.act(|host| host.run_command(id, engine_abi::usercmd_t { msec: 10, ..Default::default() }, 0));
    }
    scene.wait_ms(4000);
    let kicks: Vec<String> = scene.log().into_iter().filter(|line| line.contains("Game_idle_kick")).collect();
    assert!(kicks.len() == 1 && kicks[0].contains("Guest"), "{kicks:?}");
}
