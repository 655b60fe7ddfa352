use game::messages::RespawnBar;
use scene::{Key, Player, Scene};

use super::{is_open, typed};

fn team(scene: &Scene, player: Player) -> i32 {
    scene.player(player).entity.vars.team
}

fn next_map(scene: &mut Scene) {
    scene.server_command("changelevel mt_range");
    scene.wait_ms(1500);
}

#[test]
fn it_shows_each_sides_count_and_aim_and_is_answered_by_mouse_or_key() {
    let mut scene = Scene::on("mt_outpost").set("mp_gamemode", "bomb");
    let [ada, ..] = [scene.join_team("GR"), scene.join_team("GR")];
    let cy = scene.connect("Cy");
    scene.wait_ms(200);
    typed(&mut scene, cy, "chooseteam");
    let read = |name| scene.client(cy).control(name, |it| it.text());
    assert_eq!(["Mode", "CountGR", "CountBL"].map(read), ["Search and Destroy", "Players: 2", "Players: 0"]);
    assert!(read("AimGR").contains("defuse") && read("AimBL").contains("Plant"));
    scene.click(cy, "Auto");
    scene.wait_ms(100);
    assert_eq!((team(&scene, cy), scene.client(cy).cursor()), (2, None));

    for (key, joined) in [("slot2", 2), ("slot4", 0), ("slot1", 1), ("slot10", 1)] {
        typed(&mut scene, ada, "chooseteam");
        typed(&mut scene, ada, key);
        assert_eq!((team(&scene, ada), is_open(&scene, ada, "TeamMenu")), (joined, false), "{key}");
    }
}

#[test]
fn a_new_player_plays_at_once_unless_they_wish_to_be_asked() {
    let mut scene = Scene::range();
    let ada = scene.join();
    assert_eq!((scene.player(ada).alive, scene.client(ada).cursor()), (true, None));
    typed(&mut scene, ada, "cl_autojoin 2; cl_motdtime 1");
    next_map(&mut scene);
    assert_eq!((team(&scene, ada), scene.client(ada).panels()), (0, vec!["TeamMenu"]));
    scene.press_key(ada, Key::ESCAPE);
    scene.wait_ms(100);
    assert_eq!(scene.client(ada).panels(), ["Welcome"], "the message of the day has waited");
}

#[test]
fn a_spectator_stays_out_until_they_join_or_the_map_changes_and_skips_no_wait() {
    let mut scene = Scene::range().set("mp_respawndelay", 1);
    let ada = scene.join();
    typed(&mut scene, ada, "join spectator; join");
    assert!(!scene.player(ada).alive);
    scene.wait_until(1500, |scene| scene.player(ada).alive);

    typed(&mut scene, ada, "join spectator");
    typed(&mut scene, ada, "fullupdate");
    scene.wait_ms(2000);
    assert_eq!((team(&scene, ada), scene.player(ada).alive), (0, false));
    assert_eq!(scene.client(ada).messages::<RespawnBar>().last(), Some(&RespawnBar::default()));
    next_map(&mut scene);
    assert!(scene.player(ada).alive);
}
