use scene::{Buttons, Scene};

use super::{is_open, typed};

#[test]
fn a_plugins_colour_codes_and_right_alignment_are_drawn() {
    let mut scene = Scene::range();
    let ada = scene.join();
    scene.server_command(
        r#"test_menu 513 "\yKick\R1/2||\r1. \wSomebody with a long name\R\dadmin|still dim|\wC:\maps""#,
    );
    scene.wait_ms(100);
    let client = scene.client(ada);
    let (ui, texts) = (
        client.look(),
        ["Kick", "1/2", "1. ", "Somebody with a long name", "admin", "still dim", r"C:\maps"],
    );
    let colors = ["Accent", "Accent", "Danger", "BaseText", "DimText", "DimText", "BaseText"];
    assert_eq!(texts.map(|text| client.text(text).style.color), colors.map(|name| ui.color(name)));
    let [title, page, number, name, flag, ..] = texts.map(|text| client.text(text).rect);
    assert!((page.right() - flag.right()).abs() <= 1.0 && flag.x > name.right());
    assert!(page.y == title.y && number.x == title.x && (name.x - number.right()).abs() <= 1.0);

    typed(&mut scene, ada, "slot2");
    assert!(is_open(&scene, ada, "ServerMenu") && scene.client(ada).cursor().is_none());
    scene.server_command("test_menu 0 gone");
    scene.wait_ms(100);
    assert!(!is_open(&scene, ada, "ServerMenu"));
}

#[test]
fn without_the_toolkit_each_menu_is_drawn_plainly_and_answered_by_key() {
    let mut scene = Scene::range().without_vgui();
    let ada = scene.join();
    let has =
        |scene: &Scene, text: &str| scene.client(ada).screen().text.iter().any(|row| row.contains(text));
    assert!(has(&scene, "Welcome to Mind-Team"));
    typed(&mut scene, ada, "buy");
    assert!(has(&scene, "Choose a bag") && has(&scene, "3. AWP"));
    typed(&mut scene, ada, "slot3");
    assert_eq!(scene.client(ada).screen().view_model.unwrap(), "models/mt/v_awp.mdl");
    typed(&mut scene, ada, "radio1");
    assert!(has(&scene, "1. Cover me."));
    typed(&mut scene, ada, "slot1");
    assert_eq!(scene.client(ada).sounds_played("radio"), 1);
    typed(&mut scene, ada, "chooseteam");
    assert!(has(&scene, "2. Black List"));
    typed(&mut scene, ada, "slot2");
    scene.hold(ada, Buttons::SCORES);
    scene.wait_ms(100);
    assert!(has(&scene, "Black List") && has(&scene, "0 / 0  Ada") && !has(&scene, "Global Risk"));
}
