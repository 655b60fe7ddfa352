//! Every page, in both languages and at the smallest and a large size.

use formats::translation::Translation;
use gameui::{Engine, Link, Signal, Video};
use vgui_api::Key;

use crate::engine::Fake;
use crate::player::Player;

const ENGLISH: &str = include_str!("../../resource/mainmenu_english.txt");
const CHINESE: &str = include_str!("../../resource/mainmenu_schinese.txt");

/// No text is a bare token, is cut short, leaves the screen or its box, or lies on another.
#[track_caller]
fn check(ada: &Player, texts_beneath: usize) {
    let ui = ada.menu.ui();
    let texts = &ui.drawn_texts()[texts_beneath..];
    assert!(!texts.is_empty());
    for (index, it) in texts.iter().enumerate() {
        assert!(!it.text.starts_with('#'), "{it:?}");
        assert!(
            it.style.wraps || ui.measure(it.style.font, &it.text).x <= it.rect.width + 0.5,
            "cut: {it:?}"
        );
        assert_eq!(it.rect.intersection(ui.screen()), it.rect, "{it:?}");
        let under =
            texts[..index].iter().find(|other| !other.rect.inset(0.0, 1.0).intersection(it.rect).is_empty());
        assert_eq!(under, None, "under {it:?}");
    }
    for it in texts.iter().filter(|it| it.style.wraps) {
        let room = ada.menu.with_forms(|forms| {
            let mut boxes = ["Remark", "Text", "Empty"].map(|name| forms[0].control(name)).into_iter();
            boxes.find(|control| control.text() == it.text).unwrap().rect().unwrap()
        });
        assert!(it.rect.height <= room.unwrap().height, "too tall: {it:?}");
    }
}

#[test]
fn every_page_fits() {
    for (language, size) in
        ["english", "schinese"].into_iter().flat_map(|it| [(it, [640, 480]), (it, [1920, 1080])])
    {
        let engine = Fake::new();
        engine.set_cvar("cl_language", language);
        engine.set_video(Video { size, is_full_screen: false });
        let ada = Player::on(engine);
        check(ada.link(Link::Playing), 0);
        let home = ada.texts().len();
        check(ada.click("Quit"), home);
        ada.press(Key::ESCAPE).click("Room").click("Mode").press(Key::ESCAPE);
        for _ in 0..7 {
            check(&ada, 0);
            ada.press(Key::DOWN);
        }
        check(ada.choose("Maps", "mt_range"), 0);
        check(ada.click("Join"), 0);
        check(ada.enter("Address", "?").click("Connect"), 0);
        check(ada.click("Bags"), 0);
        check(ada.click("Options"), 0);
        check(ada.enter("name", "%"), 0);
        check(ada.click("Keys").click("Defaults").click("List"), 0);
        for _ in 0..3 {
            check(ada.press(Key::PAGE_DOWN), 0);
        }
        check(ada.click("Change"), 0);
        check(ada.send(Signal::Console(true)), 0);
        check(ada.link(Link::Connecting).send(Signal::Loading("mt_depot".into())), 0);
        check(ada.link(Link::Offline).wait(30), home - 2);
        assert_eq!(*ada.engine.console.borrow(), [""; 0]);
    }
}

#[test]
fn both_languages_have_the_same_tokens_with_the_same_arguments() {
    let shapes = [ENGLISH, CHINESE].map(|file| {
        let phrases = Translation::parse(file.as_bytes()).unwrap().phrases.into_iter();
        phrases.map(|it| (it.key, it.text.unwrap().matches("%s").count())).collect::<Vec<_>>()
    });
    assert_eq!(shapes[0], shapes[1]);
}

#[test]
fn everything_in_the_shipped_table_has_a_name() {
    let table = str::from_utf8(content::file("resource/mainmenu.toml").unwrap()).unwrap();
    let (table, ada): (toml::Table, _) = (table.parse().unwrap(), Player::new());
    let list = |key: &str| table[key].as_array().unwrap().iter();
    let keys = list("keys").map(|it| format!("#Key_{}", it.as_str().unwrap()));
    let modes = list("modes")
        .flat_map(|it| ["Mode", "About"].map(|kind| format!("#{kind}_{}", it["name"].as_str().unwrap())));
    let settings = table["settings"].as_table().unwrap().keys().map(|it| format!("#Setting_{it}"));
    for token in keys.chain(modes).chain(settings) {
        assert!(ada.menu.ui().has_token(&token), "{token}");
    }
}
