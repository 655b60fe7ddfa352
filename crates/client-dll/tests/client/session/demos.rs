use scene::host::DemoItem;
use scene::{Buttons, Player, Scene};

use super::{texts, told, with_edited_table};

/// A second of play, from well into a match.
fn recorded_mid_match(mut scene: Scene, during: &str) -> Vec<DemoItem> {
    scene = scene.set("mp_fraglimit", 37).set("mp_armor", 63);
    let ada = scene.join();
    scene.wait_ms(2000);
    scene.client(ada).engine().record_demo();
    scene.wait_ms(60);
    scene.client_command(ada, during);
    scene.wait_ms(1000);
    scene.client(ada).engine().stop_demo()
}

/// A client that has played on another server.
fn viewer() -> (Scene, Player) {
    let mut scene = Scene::range();
    let viewer = scene.join();
    (scene, viewer)
}

fn has(scene: &Scene, player: Player, text: &str) -> bool {
    texts(scene, player).iter().any(|drawn| drawn.split(' ').any(|word| word == text))
}

#[test]
fn n62_a_demo_that_starts_mid_match_has_the_goal_the_armour_and_the_servers_weapons() {
    let demo = recorded_mid_match(with_edited_table(), "");
    assert!(demo.iter().all(|item| matches!(item, DemoItem::Buffer(_))), "the server sent nothing again");
    let (mut scene, viewer) = viewer();
    let seen = |scene: &Scene| ["37", "63", "Faithful"].map(|text| has(scene, viewer, text));
    assert_eq!(seen(&scene), [false; 3]);
    scene.client(viewer).engine().play_demo(&demo);
    scene.wait_ms(100);
    assert_eq!(seen(&scene), [true; 3], "{:?}", texts(&scene, viewer));
}

#[test]
fn n62_a_demo_that_starts_after_a_kill_has_the_scoreboard_as_it_was() {
    let board = |scene: &mut Scene, player| {
        scene.hold(player, Buttons::SCORES);
        scene.wait_ms(100);
        let rows = texts(scene, player).join(" ");
        ["Ada", "Bo"]
            .map(|name| Vec::from_iter(rows.rsplit(name).next().unwrap().split(' ').take(3)).join(" "))
    };
    let [mut played, mut watched] = [(); 2].map(|()| Scene::range());
    let [ada, bo] = ["GR", "BL"].map(|team| played.join_team(team));
    let [viewer, _] = ["GR", "BL"].map(|team| watched.join_team(team));
    played.client_command(bo, "kill");
    played.wait_ms(11_000);
    played.client(ada).engine().record_demo();
    let live = board(&mut played, ada);
    assert_ne!(board(&mut watched, viewer), live);
    watched.client(viewer).engine().play_demo(&played.client(ada).engine().stop_demo());
    assert_eq!(board(&mut watched, viewer), live);
}

#[test]
fn messages_wait_for_the_state_and_none_is_lost() {
    let (messages, state): (Vec<_>, Vec<_>) = recorded_mid_match(Scene::range(), "say early")
        .into_iter()
        .partition(|item| matches!(item, DemoItem::Message(_)));
    let (mut scene, viewer) = viewer();
    scene.client(viewer).engine().play_demo(&messages);
    scene.wait_ms(500);
    assert_eq!(told(&scene, viewer, "early"), 0);
    scene.client(viewer).engine().play_demo(&state);
    assert_eq!(told(&scene, viewer, "early"), 1);
}

#[test]
fn a_demo_with_no_state_a_damaged_one_or_a_later_one_still_plays() {
    let demo = recorded_mid_match(Scene::range(), "say hello");
    type Spoil = fn(&mut Vec<u8>) -> bool;
    let cases: [(Spoil, &str); 4] = [
        (|_| false, ""),
        (|state| state.pop().is_some(), "is damaged"),
        (|state| std::mem::replace(&mut state[5], 9) == 1, "is of format 9"),
        (|state| state.drain(..).count() > 0, "is another game's"),
    ];
    for (spoil, warning) in cases {
        let mut demo = demo.clone();
        demo.retain_mut(|item| if let DemoItem::Buffer(state) = item { spoil(state) } else { true });
        let (mut scene, viewer) = viewer();
        scene.client(viewer).engine().play_demo(&demo);
        scene.wait_ms(2200);
        let warnings = told(&scene, viewer, &format!("saved in this demo {warning}"));
        assert_eq!(
            (told(&scene, viewer, "hello"), warnings),
            (1, usize::from(!warning.is_empty())),
            "{warning}"
        );
    }
}

#[test]
fn a_later_kind_of_record_is_passed_over_and_names_outlast_a_video_restart() {
    let records: [&[u8]; 3] =
        [b"MTNEW\x01?", b"MTNAM\x01Zed\0Yan\0", b"MTHUD\x01InitHUD\0\0\0Battery\0\x02\0\x3f\0"];
    let (mut scene, viewer) = viewer();
    scene.client(viewer).engine().play_demo(&records.map(|record| DemoItem::Buffer(record.into())));
    scene.wait_ms(100);
    assert!(has(&scene, viewer, "63") && told(&scene, viewer, "saved in this demo") == 0);
    scene.resize(viewer, 800, 600);
    scene.wait_ms(2200);
    scene.client(viewer).engine().deliver("DeathMsg", b"\x01\x02ak47\0");
    scene.wait_ms(50);
    assert!(has(&scene, viewer, "Zed") && has(&scene, viewer, "Yan"), "{:?}", texts(&scene, viewer));
}

#[test]
fn format_1_is_read() {
    let state = b"MTHUD\x01InitHUD\0\0\0Battery\0\x02\0\x3f\0";
    let (mut scene, viewer) = viewer();
    scene.client(viewer).engine().play_demo(&[DemoItem::Buffer(state.into())]);
    scene.wait_ms(100);
    assert!(has(&scene, viewer, "63"));
}

#[test]
fn starting_to_record_leaves_the_screen_as_it_was() {
    let mut scene = Scene::range().set("mp_timelimit", 0);
    let ada = scene.join();
    scene.hold(ada, Buttons::SCORES);
    scene.client_command(ada, "say before");
    scene.wait_ms(500);
    let before = texts(&scene, ada);
    scene.client(ada).engine().record_demo();
    scene.wait_ms(300);
    assert_eq!((texts(&scene, ada), told(&scene, ada, "Unknown command")), (before, 0));
}

#[test]
fn the_viewer_can_look_at_the_scores() {
    let demo = recorded_mid_match(Scene::range(), "");
    let (mut scene, viewer) = viewer();
    scene.client(viewer).engine().play_demo(&demo);
    scene.hold(viewer, Buttons::SCORES);
    scene.wait_ms(100);
    assert!(scene.client(viewer).panels().contains(&"Scoreboard"), "{:?}", scene.client(viewer).panels());
}
