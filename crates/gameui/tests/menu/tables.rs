//! The files that a mod or a player gives the menu.

use std::rc::Rc;

use gameui::{Engine, Files, Link, Menu, Signal};
use glam::Vec2;
use vgui_api::Ui;

use crate::engine::Fake;
use crate::player::Player;

const TABLE: &str = "resource/mainmenu.toml";

#[test]
fn a_bare_mod_has_only_maps_options_and_keys() {
    let table = include_str!("../../../../templates/bare/files/resource/mainmenu.toml");
    let ada = Player::on(Fake::new().with_file(TABLE, table).with_file("liblist.gam", "game \"Arena\""));
    ada.sees("Arena").click("Room");
    assert!(
        ada.has("Keys") && !["Bags", "Mode", "Setting1", "Bots", "Skill"].iter().any(|name| ada.has(name))
    );
    let before = ada.engine.cvars.borrow().clone();
    ada.click("Start").link(Link::Connecting);
    assert_eq!(ada.commands(), ["sv_lan 1", "maxplayers 16", "map mt_depot"]);
    assert_eq!(*ada.engine.cvars.borrow(), before);
}

#[test]
fn a_table_reads_the_same_in_any_encoding() {
    let text = "format = 1\r\nmodes = [{ name = '夺旗模式' }]\r\nroom.mode = 'my_mode'\r\n";
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (before, after) = text.split_once("夺旗模式").unwrap();
    let gbk = [before.as_bytes(), b"\xB6\xE1\xC6\xEC\xC4\xA3\xCA\xBD", after.as_bytes()].concat();
    for file in [text.into(), format!("\u{feff}{text}").into_bytes(), utf16, gbk] {
        assert_eq!(Player::on(Fake::new().with_file(TABLE, file)).click("Room").text("Mode"), "夺旗模式");
    }
}

#[test]
fn a_broken_table_is_named_with_its_cause_and_maps_can_still_be_played() {
    for (path, file, cause) in [
        (TABLE, "format = 1\n\nmods = []", "mainmenu.toml:3: unknown field `mods`"),
        (TABLE, "format = 2", "mainmenu.toml:1: format is 2"),
        (TABLE, "keys = []", "mainmenu.toml:1: there is no format"),
        (TABLE, "format = 1\nroom.bot_skill = 'wit'", "wit has no choices"),
        (TABLE, "format = 1\nsettings.a = { choices = ['1'], default = '2' }", "none of its choices"),
        (TABLE, "format = 1\nmodes = [{ name = 'a', settings = [''] }]", "a setting of a is empty"),
        (TABLE, "format = 1\nsettings.a = { choices = [true], default = 1 }", ":2: true is no cvar's value"),
        (TABLE, "format = 1\nkeys = ['+use;quit']", "not one plain command"),
        ("config/weapons.toml", "format = 1\n[weapons", "weapons.toml:2: "),
    ] {
        let ada = Player::on(Fake::new().with_file(path, file));
        ada.sees(cause).click("OK").click("Room").click("Start");
        assert_eq!(ada.commands().last().unwrap(), "map mt_depot");
        assert!(ada.engine.console.borrow()[0].contains(cause));
    }
}

#[test]
fn numbers_need_no_quotes_and_an_empty_name_is_no_cvar() {
    let table = "format = 1\nmodes = [{ name = 'a', settings = ['b'] }]\n\
        room = { mode = 'm', bot_skill = '', fixed = { c = 3 } }\n\
        settings.b = { choices = [1, '2', 2.5], default = 2 }";
    let ada = Player::on(Fake::new().with_file(TABLE, table));
    assert!(ada.click("Room").text("Setting1") == "2" && !ada.has("Skill"));
    ada.choose("Setting1", "2.5").click("Start").engine.set_cvar("m", "z");
    ada.link(Link::Connecting);
    assert_eq!(["b", "c"].map(|cvar| ada.cvar(cvar)), ["2.5", "3"]);
}

#[test]
fn warnings_wait_for_the_first_frame_before_which_xash_has_no_console() {
    let engine = Rc::new(Fake::new().with_file(TABLE, "format = 2"));
    let menu = Menu::new(engine.clone(), Ui::linked(&vgui_ext::TABLE, Files(engine.clone())).unwrap());
    assert_eq!(*engine.console.borrow(), [""; 0]);
    (0..2).for_each(|second| menu.send(Signal::Frame(Vec2::new(640.0, 480.0), second.into())));
    assert_eq!(engine.console.borrow().len(), 1);
}

#[test]
fn a_players_layout_and_words_replace_the_built_in_ones() {
    let layout = "a { Leave { ControlName Button wide 90 tall 20 command Quit labelText #Home_Quit } }";
    let words = "lang { Tokens { Home_Quit Beenden } }";
    let engine = Fake::new().with_file("resource/ui/mainmenu_home.res", layout);
    engine.set_cvar("cl_language", "german");
    let ada = Player::on(engine.with_file("resource/mainmenu_german.txt", words));
    assert_eq!(ada.texts(), ["Beenden"]);
    assert_eq!(ada.click("Leave").commands(), ["quit"]);
}
