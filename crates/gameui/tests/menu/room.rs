use gameui::{Engine, Family, Link, Signal};
use vgui_api::{Color, Key};

use crate::engine::Fake;
use crate::player::Player;

#[test]
fn a_room_starts_with_its_choices_which_outlast_the_servers_own_config() {
    let ada = Player::new();
    ada.click("Room").choose("Maps", "mt_outpost").choose("Mode", "Search and Destroy");
    ada.choose("Setting1", "8").slide("Bots", 1.0).choose("Skill", "Expert").click("Start");
    assert_eq!(ada.commands(), ["sv_lan 1", "maxplayers 32", "map mt_outpost"]);
    ada.sees("Loading mt_outpost");
    assert_eq!(ada.cvar("mp_gamemode"), "", "the server's cvars do not exist yet");

    for (cvar, value) in [("mp_gamemode", "ffa"), ("mp_maptable", "config/maps.toml")] {
        ada.engine.set_cvar(cvar, value);
    }
    ada.link(Link::Connecting);
    let cvars = ["mp_gamemode", "mp_maptable", "mp_maxrounds", "mp_roundtime", "bot_quota", "bot_difficulty"];
    assert_eq!(cvars.map(|cvar| ada.cvar(cvar)), ["bomb", "", "8", "2.5", "32", "3"]);
    assert!(ada.menu.is_open());
    ada.link(Link::Playing);
    assert!(!ada.menu.is_open() && !ada.engine.menu_has_input.get());
}

#[test]
fn a_second_room_leaves_the_first_and_waits_for_its_own_game() {
    let ada = Player::new();
    ada.engine.set_cvar("bot_quota", "10");
    ada.link(Link::Playing).click("Room").slide("Bots", 0.0);
    assert!(!ada.control("Skill", |it| it.is_enabled()));
    ada.click("Start").wait(3).sees("Loading mt_depot");
    assert_eq!(ada.commands(), ["disconnect", "sv_lan 1", "maxplayers 9", "map mt_depot"]);
    assert_eq!(ada.cvar("bot_quota"), "0");
    ada.link(Link::Offline).link(Link::Connecting).link(Link::Playing);
    assert!(!ada.menu.is_open());
}

#[test]
fn a_mode_that_the_map_cannot_hold_is_explained_and_does_not_start() {
    let ada = Player::new();
    ada.click("Room").choose("Maps", "mt_range").choose("Mode", "Ghost Mode");
    ada.sees("Ghost Mode needs a bomb site, and mt_range has none").click("Start").press(Key::ENTER);
    assert!(ada.commands().is_empty());
    ada.choose("Maps", "mt_outpost").click("Start");
    assert_eq!(ada.commands().last().unwrap(), "map mt_outpost");
}

#[test]
fn a_map_that_would_stop_the_engine_or_be_a_command_is_refused() {
    let map = content::file("maps/mt_range.bsp").unwrap();
    let engine = Fake { family: Family::GoldSrc, ..Fake::new() };
    let ada = Player::on(engine.with_file("maps/cut.bsp", &map[..5000]).with_file("maps/#OK;quit.bsp", map));
    ada.click("Room").choose("Maps", "cut").sees("cut cannot be played: ").click("Start");
    ada.choose("Maps", "#OK;quit").sees("#OK;quit").sees("Rename it").press(Key::ENTER).click("Start");
    assert!(ada.commands().is_empty());
}

#[test]
fn each_map_has_its_own_picture() {
    let ada = Player::new();
    ada.click("Room");
    let lit = |map| {
        let place = ada.choose("Maps", map).control("Picture", |it| it.rect().unwrap());
        ada.menu.ui().picture(Color::BLACK).count(place, |Color(_, _, blue, _)| blue > 80)
    };
    let [depot, outpost] = ["mt_depot", "mt_outpost"].map(lit);
    assert!(depot > 3000 && outpost > 3000 && depot != outpost, "{depot} {outpost}");
}

#[test]
fn keys_alone_make_a_room() {
    let ada = Player::new();
    ada.press(Key::DOWN).press(Key::ENTER).press(Key::TAB).press(Key::DOWN).press(Key::ENTER);
    assert_eq!(ada.commands().last().unwrap(), "map mt_outpost");
}

#[test]
fn a_room_starts_from_the_command_line_and_then_the_players_config() {
    let config = "mp_fraglimit 7; mp_friendlyfire \"1\" // on\rbot_quota 2\nmp_timelimit 5\n//bot_difficulty 3\nmp_special x";
    let engine = Fake { command_line: "xash3d +mp_timelimit 20.0", ..Fake::new() };
    let ada = Player::on(engine.with_file("game.cfg", config));
    ada.click("Room");
    let shown = ["Setting1", "Setting2", "Setting3", "BotCount", "Skill"].map(|name| ada.text(name));
    assert_eq!(shown, ["7", "20", "On", "1", "Normal"]);
    ada.choose("Setting1", "60").click("Join").click("Room");
    assert_eq!(ada.text("Setting1"), "60");
    ada.choose("Setting1", "7").click("Start").engine.set_cvar("mp_gamemode", "tdm");
    ada.link(Link::Connecting).link(Link::Playing);
    let cvars = ["mp_fraglimit", "mp_timelimit", "mp_friendlyfire", "bot_quota"];
    assert_eq!(cvars.map(|cvar| ada.cvar(cvar)), ["7", "20", "1", "2"]);

    ada.engine.set_cvar("mp_gamemode", "special");
    ada.engine.set_cvar("mp_fraglimit", "100");
    ada.send(Signal::Open).click("Room");
    assert_eq!(["Setting1", "Setting3"].map(|name| ada.text(name)), ["100", "Pistols"]);
}

#[test]
fn a_room_that_bots_fill_says_so() {
    let ada = Player::new();
    ada.click("Room").sees("Two teams").slide("Bots", 1.0).sees("no slot is left");
}

#[test]
fn a_first_room_has_bots_though_the_server_has_none_by_default() {
    let ada = Player::new();
    ada.engine.set_cvar("bot_quota", "0");
    ada.click("Room").click("Start").link(Link::Connecting);
    assert_eq!(ada.cvar("bot_quota"), "10");
}
