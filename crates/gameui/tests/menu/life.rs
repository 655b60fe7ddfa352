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
fn a_change_of_map_for_which_the_engine_opens_the_menu_is_shown_as_a_load() {
    for frames_before_the_answer in [0, 3] {
        let ada = Player::new();
        ada.link(Link::Playing).click("Resume").engine.link.set(Link::Offline);
        ada.menu.send(Signal::Open);
        ada.engine.link.set(Link::Connecting);
        ada.wait(frames_before_the_answer).send(Signal::Close).sees("Loading").send(Signal::Close);
        assert_eq!(ada.texts(), ["Loading", "Cancel"]);
        assert!(!ada.link(Link::Playing).menu.is_open() && !ada.engine.menu_has_input.get());
        ada.send(Signal::Open).link(Link::Connecting).link(Link::Offline).wait(30).sees("has been closed");
    }
}

#[test]
fn a_page_in_use_outlasts_a_change_of_map_with_its_half_typed_name() {
    // A remote Xash3D server, a room on Xash3D, and GoldSrc.
    for (first, link) in [
        (Signal::Close, Link::Connecting),
        (Signal::Close, Link::Playing),
        (Signal::Loading("mt_outpost".into()), Link::Connecting),
    ] {
        let ada = Player::new();
        ada.link(Link::Playing).click("Options").enter("name", "Gra").engine.link.set(link);
        ada.send(first).link(Link::Connecting).send(Signal::Close).sees("Loading").link(Link::Playing);
        assert!(ada.cvar("name") == "Ada" && ada.engine.menu_has_input.get());
        assert_eq!(ada.type_text("ce").click("Close").cvar("name"), "Grace");
    }
}

#[test]
fn a_page_that_stays_gets_back_the_keys_that_the_engine_takes() {
    let ada = Player::new();
    ada.link(Link::Playing).click("Options").menu.send(Signal::Close);
    ada.engine.menu_has_input.set(false);
    assert!(ada.wait(1).has("name") && ada.engine.menu_has_input.get());
}

#[test]
fn the_end_of_a_demo_is_no_lost_connection() {
    let ada = Player::new();
    ada.engine.is_in_demo.set(true);
    ada.link(Link::Playing).click("Resume").engine.is_in_demo.set(false);
    ada.link(Link::Offline).send(Signal::Open).wait(30);
    assert_eq!(ada.texts(), Player::new().texts());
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
