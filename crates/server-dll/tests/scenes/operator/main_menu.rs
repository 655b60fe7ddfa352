//! The main menu knows the game only by its table, which must say what the code does.

use sdk::console::{self, Place};
use server_dll::rules::Mode;
use toml::{Table, Value};

use super::faults;
use crate::range;

fn shipped(path: &str) -> &'static str {
    str::from_utf8(content::file(path).unwrap()).unwrap()
}

fn table() -> Table {
    shipped("resource/mainmenu.toml").parse().unwrap()
}

fn texts(list: Option<&Value>) -> Vec<&str> {
    list.into_iter().flat_map(|it| it.as_array().unwrap()).map(|it| it.as_str().unwrap()).collect()
}

fn default_of(place: Place, name: &str) -> Option<&'static str> {
    console::cvars()
        .into_iter()
        .find(|cvar| cvar.place == place && cvar.name == name)
        .map(|cvar| cvar.default)
}

#[test]
fn it_offers_every_shipped_mode_with_what_that_needs_of_a_map() {
    let table = table();
    let offered = table["modes"].as_array().unwrap().iter();
    let mut offered: Vec<_> =
        offered.map(|it| (it["name"].as_str().unwrap(), texts(it.get("needs")))).collect();
    offered.sort();
    // That one is linked by these tests.
    let real = Mode::all().into_iter().filter(|mode| mode.name != "brawl");
    assert_eq!(offered, real.map(|mode| (mode.name, mode.objectives.to_vec())).collect::<Vec<_>>());
}

#[test]
fn its_settings_are_the_servers_cvars_with_their_defaults_and_every_choice_can_be_read() {
    let (table, mut config) = (table(), String::new());
    for (cvar, setting) in table["settings"].as_table().unwrap() {
        assert_eq!(default_of(Place::Server, cvar), setting["default"].as_str(), "{cvar}");
        config.extend(texts(setting.get("choices")).iter().map(|choice| format!("{cvar} {choice}\n")));
    }
    let scene = range().file("game.cfg", config.as_str());
    assert_eq!(faults(&scene, "game.cfg"), [""; 0]);
    assert_eq!(scene.host().cvar("mp_special").unwrap(), "headshots", "the config has run");
    let room = &table["room"];
    let fixed = room["fixed"].as_table().unwrap().keys().map(String::as_str);
    for cvar in
        ["mode", "bot_quota", "bot_skill"].map(|key| room[key].as_str().unwrap()).into_iter().chain(fixed)
    {
        assert!(default_of(Place::Server, cvar).is_some(), "{cvar}");
    }
}

#[test]
fn its_bags_are_the_servers_and_the_client_has_a_cvar_for_each() {
    let stock = (1..).map_while(|number| default_of(Place::Server, &format!("mp_bag{number}")));
    assert_eq!(texts(table().get("bags")), stock.collect::<Vec<_>>());
    assert!((1..=game::BAGS).all(|number| default_of(Place::Client, &format!("cl_bag{number}")) == Some("")));
}

#[test]
fn each_of_its_keys_has_a_default_and_each_default_but_the_menus_digits_is_among_them() {
    let binds = shipped("defaults.cfg").lines().filter(|line| line.starts_with("bind "));
    let fixed = ["slot6", "slot7", "slot8", "slot9", "slot10", "cancelselect", "toggleconsole"];
    let mut bound: Vec<_> =
        binds.map(|it| it.split('"').nth(3).unwrap()).filter(|it| !fixed.contains(it)).collect();
    let table = table();
    let mut listed = texts(table.get("keys"));
    bound.sort();
    // A command can have two keys.
    bound.dedup();
    listed.sort();
    assert_eq!(listed, bound);
}
