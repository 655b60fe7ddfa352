use scene::Buttons;

use super::{texts, with_edited_table};

#[test]
fn a_video_restart_and_a_map_change_keep_the_hud_and_the_servers_weapons() {
    let mut scene = with_edited_table().set("mp_timelimit", 0).set("mp_armor", 63);
    let ada = scene.join();
    scene.wait_ms(11_000);
    let before = texts(&scene, ada);
    assert!(before.contains(&"Old Faithful".into()) && before.contains(&"63".into()), "{before:?}");
    scene.resize(ada, 1920, 1080);
    scene.wait_ms(100);
    assert_eq!(texts(&scene, ada), before);
    scene.server_command("mt_map mt_range");
    scene.wait_ms(13_000);
    assert_eq!((scene.host().maps_started(), texts(&scene, ada)), (2, before));
}

#[test]
fn n1_a_server_that_goes_away_leaves_the_client_drawing() {
    let mut scene = with_edited_table();
    let ada = scene.join();
    scene.hold(ada, Buttons::ATTACK | Buttons::FORWARD | Buttons::SCORES);
    scene.wait_ms(300);
    let client = scene.client(ada).engine();
    client.run_alone(30_000);
    assert_eq!(client.record().errors, [""; 0]);
    assert!(texts(&scene, ada).contains(&"Old Faithful".into()));
}
