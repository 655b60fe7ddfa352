//! Following the engine in and out of games.

use std::rc::Rc;

use gameui::{Engine, Link, Signal};
use vgui_api::Key;

use crate::player::Player;

#[test]
fn only_a_game_can_be_resumed_or_left_and_quitting_one_is_confirmed() {
    let ada = Player::new();
    assert!(!ada.has("Resume") && ada.press(Key::ESCAPE).menu.is_open());
    ada.link(Link::Playing).click("Quit").click("Cancel").click("Resume");
    assert!(!ada.menu.is_open() && !ada.engine.menu_has_input.get() && ada.commands().is_empty());

    ada.engine.bind(Key(243), "escape");
    for key in [Key::ESCAPE, Key(243)] {
        assert!(!ada.send(Signal::Open).press(key).menu.is_open());
    }
    ada.send(Signal::Open).click("Quit").click("Quit").click("Disconnect").link(Link::Offline).click("Quit");
    assert_eq!(ada.commands(), ["quit", "disconnect", "quit"]);
}

#[test]
fn a_game_from_the_command_line_goes_straight_in_and_a_change_of_map_keeps_the_keys() {
    let ada = Player::new();
    ada.send(Signal::Close).link(Link::Connecting).sees("Loading").send(Signal::Close);
    assert!(ada.menu.is_open());
    for link in [Link::Playing, Link::Connecting, Link::Playing] {
        assert!(!ada.link(link).menu.is_open() && !ada.engine.menu_has_input.get());
    }
    assert!(ada.commands().is_empty());
}

#[test]
fn a_load_shows_its_progress_and_says_if_it_comes_to_nothing() {
    let ada = Player::new();
    ada.click("Join").enter("Address", "nowhere").click("Connect").link(Link::Connecting).wait(50);
    ada.send(Signal::Progress(0.25)).send(Signal::Stage("#OK".into())).sees("#OK");
    assert_eq!(ada.control("Progress", |it| it.value()), 0.25);
    ada.send(Signal::Message("\n".into())).sees("Joining nowhere");
    ada.link(Link::Offline).wait(30).sees("Could not join nowhere").click("OK").click("Room");
}

#[test]
fn a_kick_shows_its_reason_as_it_is_and_a_silent_drop_is_told_of() {
    let ada = Player::new();
    ada.link(Link::Playing).click("Resume").send(Signal::Message("^3Kicked^7\n#OK %s1\u{7}".into()));
    ada.send(Signal::Message("\u{1}@".into()));
    assert_eq!(ada.link(Link::Offline).wait(30).text("Text"), "Kicked\n#OK %s1");
    ada.press(Key::ENTER).link(Link::Playing).click("Resume").link(Link::Offline).sees("has been closed");
    assert!(ada.engine.menu_has_input.get());
}

#[test]
fn signals_from_inside_a_call_wait_their_turn() {
    let ada = Player::new();
    ada.link(Link::Playing);
    let signals = vec![Signal::Release(Key::MOUSE1), Signal::Draw, Signal::Message("Later".into())];
    ada.engine.interruptions.replace((Rc::downgrade(&ada.menu), signals));
    assert_eq!(ada.click("Resume").text("Text"), "Later");
}

#[test]
fn the_menus_own_console_shows_the_latest_lines_and_runs_and_recalls_commands() {
    let ada = Player::new();
    ada.menu.send(Signal::Print("old\n".repeat(2000) + "half a "));
    ada.send(Signal::Console(true)).send(Signal::Print("line\n".into())).sees("half a line");
    ada.type_text("status").press(Key::ENTER).sees("] status").press(Key::UP).press(Key::ENTER);
    assert_eq!(ada.commands(), ["status", "status"]);
    assert_eq!(ada.send(Signal::ClearConsole).control("Lines", |it| it.rows()), 0);
    assert!(ada.menu.shows_console() && !ada.send(Signal::Console(false)).menu.shows_console());
}
