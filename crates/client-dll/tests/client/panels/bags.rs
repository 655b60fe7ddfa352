use scene::{Buttons, Key, Scene};

use super::{is_open, typed, words};

#[test]
fn a_click_takes_a_bag_and_the_player_walks_meanwhile() {
    let mut scene = Scene::range();
    let ada = scene.join();
    typed(&mut scene, ada, "buy");
    assert!(scene.client(ada).control("Bag1", |it| it.is_checked()));
    for key in [Key::of('w'), Key::SPACE, Key::CONTROL, Key::SHIFT, Key::UP, Key::TAB, Key::of('3')] {
        assert!(!scene.press_key(ada, key), "{key:?} was kept from its binding");
    }
    let start = scene.player(ada).origin;
    scene.press(ada, Buttons::FORWARD, 300);
    assert!(scene.player(ada).origin.distance(start) > 10.0);
    scene.click_text(ada, "AWP");
    scene.wait_ms(300);
    assert_eq!(scene.client(ada).screen().view_model.unwrap(), "models/mt/v_awp.mdl");
    assert_eq!(scene.client(ada).cursor(), None);
}

#[test]
fn it_says_whether_a_choice_comes_now_or_with_the_next_life() {
    let mut scene = Scene::range().set("mp_bagtime", 4).set("mp_respawndelay", 1);
    let ada = scene.join();
    let when = |scene: &Scene| scene.client(ada).control("When", |it| it.text());
    typed(&mut scene, ada, "buy");
    assert!(when(&scene).contains("now"));
    scene.wait_ms(4000);
    assert!(when(&scene).contains("next life"));
    typed(&mut scene, ada, "kill");
    assert!(when(&scene).contains("next life"));
    scene.wait_until(5000, |scene| scene.player(ada).alive);
    scene.wait_ms(100);
    assert!(when(&scene).contains("now"), "respawning renews the offer, and leaves the chooser open");
}

#[test]
fn an_empty_bag_cannot_be_chosen_and_each_way_of_closing_works() {
    let mut scene = Scene::range().set("mp_bag2", "");
    let ada = scene.join();
    typed(&mut scene, ada, "buy");
    assert!(words(&scene, ada).contains("2 Empty"));
    scene.click(ada, "Bag2");
    typed(&mut scene, ada, "slot2");
    let ways: [&dyn Fn(&mut Scene); 4] = [
        &|scene| assert!(scene.press_key(ada, Key::ESCAPE)),
        &|scene| scene.client_command(ada, "buy"),
        &|scene| scene.client_command(ada, "slot10"),
        &|scene| scene.wait_ms(15_000),
    ];
    for close in ways {
        scene.wait_ms(600);
        assert!(is_open(&scene, ada, "BagChooser"));
        close(&mut scene);
        scene.wait_ms(600);
        assert!(!is_open(&scene, ada, "BagChooser"));
        typed(&mut scene, ada, "buy");
    }
}

#[test]
fn n63_playing_a_demo_opens_neither_the_bag_chooser_nor_the_team_menu() {
    let mut scene = Scene::range();
    let ada = scene.join();
    scene.client(ada).engine().record_demo();
    typed(&mut scene, ada, "buy");
    assert!(is_open(&scene, ada, "BagChooser"));
    let demo = scene.client(ada).engine().stop_demo();

    let viewer = scene.connect("Bo");
    typed(&mut scene, viewer, "cl_autojoin 2");
    scene.client(viewer).engine().play_demo(&demo);
    scene.wait_ms(100);
    assert_eq!(scene.client(viewer).panels(), [""; 0]);
    scene.type_command(viewer, "chooseteam");
    scene.wait_ms(100);
    assert_eq!(scene.client(viewer).panels(), [""; 0]);
}
