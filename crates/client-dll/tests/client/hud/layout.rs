use formats::translation::Translation;
use scene::{Player, Scene};
use sdk::client::ui::Rect;

use super::staging::{everything, round};
use super::{LAYOUT, folder, ink, place, places, quiet, range};

const SCREENS: [[i32; 2]; 5] = [[640, 480], [1280, 1024], [1920, 1080], [2560, 1080], [3840, 2160]];

fn is_within(inner: Rect, outer: Rect) -> bool {
    outer.inset(-1.0, -1.0).intersection(inner) == inner
}

/// Every place but `absent` is drawn in, nothing else is, and no text is cut short or runs into another.
fn check(scene: &Scene, player: Player, size: [i32; 2], absent: &str) {
    let (ui, places) = (scene.client(player).look(), places(size.map(|side| side as f32)));
    let (picture, texts) = (ui.picture(scene::BACKDROP), ui.drawn_texts());
    let mut inside = 0;
    for (index, &(name, rect)) in places.iter().enumerate() {
        assert!(ui.screen().intersection(rect) == rect, "{name} leaves {size:?}");
        for (other, other_rect) in &places[..index] {
            assert!(rect.intersection(*other_rect).is_empty(), "{name} is on {other} at {size:?}");
        }
        let drawn = ink(&picture, rect);
        let share = drawn as f32 / (rect.width * rect.height);
        let least = if name == "Wounds" { 0.015 } else { 0.25 };
        assert!(if name == absent { drawn == 0 } else { share > least }, "{name} fills {share} at {size:?}");
        inside += drawn;
    }
    assert_eq!(ink(&picture, ui.screen()), inside, "something is out of its place at {size:?}");
    for (index, drawn) in texts.iter().enumerate() {
        assert!(places.iter().any(|&(_, rect)| is_within(drawn.rect, rect)), "{drawn:?} at {size:?}");
        assert!(!drawn.text.contains("#Hud"), "{drawn:?}");
        let is_whole = drawn.style.wraps || ui.measure(drawn.style.font, &drawn.text).x == drawn.rect.width;
        assert!(is_whole || drawn.text.contains("WWW"), "{drawn:?} is cut short at {size:?}");
        // A line has room above and below its letters.
        let letters = |rect: Rect| rect.inset(0.5, drawn.style.font.height().min(rect.height) / 8.0);
        let crossed =
            texts[..index].iter().find(|it| !letters(it.rect).intersection(letters(drawn.rect)).is_empty());
        assert_eq!(crossed, None, "it runs into {drawn:?} at {size:?}");
    }
}

#[test]
fn every_element_keeps_to_its_own_place_on_every_screen_in_both_languages() {
    for size in SCREENS {
        let (mut scene, ada) = everything(range("tdm"), size);
        for language in ["english", "schinese"] {
            scene.client_command(ada, &format!("cl_language {language}"));
            for (is_decided, absent) in [(false, "Banner"), (true, "Objective")] {
                round(&scene, ada, is_decided);
                check(&scene, ada, size, absent);
            }
        }
    }
}

#[test]
fn hiding_an_element_in_the_layout_empties_its_place_and_no_other() {
    let mod_folder = folder("hiding");
    std::fs::create_dir_all(mod_folder.join(LAYOUT).parent().unwrap()).unwrap();
    let write =
        |blocks: &str| std::fs::write(mod_folder.join(LAYOUT), format!("layout {{ {blocks} }}")).unwrap();
    write("");
    let (mut scene, ada) = everything(quiet(Scene::range()).folder(&mod_folder), SCREENS[0]);
    for (name, _) in places([640.0, 480.0]) {
        write(&format!("Crosshair {{ visible 0 }} {name} {{ visible 0 }}"));
        scene.client_command(ada, "cl_reload");
        let absent = if name == "Objective" { "Banner" } else { "Objective" };
        round(&scene, ada, absent == "Objective");
        let picture = scene.client(ada).picture();
        for (other, rect) in places([640.0, 480.0]).into_iter().filter(|&(other, _)| other != absent) {
            assert_eq!(ink(&picture, rect) == 0, other == name, "{other}, with {name} hidden");
        }
        round(&scene, ada, false);
        renew(&scene, ada);
    }
}

/// Renews what would fade while the test runs.
fn renew(scene: &Scene, player: Player) {
    super::deliver(scene, player, "Damage", &[&[0, 9, 2, 0, 0, 0], &[0, 4, 0, 0, 0, 0]]);
    super::deliver(scene, player, "BarTime", &[&[2, 0]]);
}

#[test]
fn a_steady_frame_with_everything_showing_allocates_nothing() {
    let (mut scene, ada) = everything(range("tdm"), SCREENS[0]);
    scene.client_command(ada, "teammates");
    let allocations = |scene: &Scene| {
        scene.client(ada).look();
        allocation_counter::measure(|| (0..3).for_each(|_| drop(scene.client(ada).look()))).count_total
    };
    scene.look_at(ada, [-200.0, 100.0, 60.0]);
    scene.wait_ms(20);
    assert!(
        scene
            .client(ada)
            .texts()
            .iter()
            .any(|it| it.text == "Cy" && !place("KillFeed").contains(it.rect.centre()))
    );
    assert_eq!(allocations(&scene), 0);
    scene.give(ada, "weapon_awp");
    scene.press(ada, scene::Buttons::ATTACK2, 50);
    round(&scene, ada, true);
    assert_eq!(scene.client(ada).picture().at([1.0, 240.0]), sdk::client::Color::BLACK);
    assert_eq!(allocations(&scene), 0);
}

#[test]
fn both_languages_have_the_same_keys() {
    let keys = |text: &str| {
        Vec::from_iter(Translation::parse(text.as_bytes()).unwrap().phrases.into_iter().map(|it| it.key))
    };
    let english = keys(include_str!("../../../resource/hud_english.txt"));
    assert_eq!(english, keys(include_str!("../../../resource/hud_schinese.txt")));
    assert!(english.contains(&"Hud_Headshot".to_owned()));
}
