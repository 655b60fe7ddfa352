use gameui::{Engine, Video};
use vgui_api::Key;

use crate::player::Player;

#[test]
fn options_set_their_cvars_and_one_that_is_missing_is_hidden() {
    let ada = Player::new();
    ada.engine.cvars.borrow_mut().remove("mt_borderless");
    ada.click("Options").slide("sensitivity", 1.0).slide("volume", 0.0).click("m_pitch").click("mt_overlay");
    let cvars = ["sensitivity", "volume", "m_pitch", "mt_overlay"].map(|cvar| ada.cvar(cvar));
    assert_eq!(cvars, ["12.00", "0.00", "-0.022", "1"]);
    assert!(!ada.has("mt_borderless"));
    ada.choose("cl_language", "简体中文 (Chinese)").sees("创建房间").click("Close");
    assert_eq!((ada.cvar("cl_language"), ada.commands()), ("schinese".into(), vec!["save".into()]));
}

#[test]
fn mts_options_and_its_frame_rate_show_only_while_it_runs() {
    let ada = Player::new();
    ada.click("Options").sees("144 frames a second");
    ada.engine.lacks_mt.set(true);
    ada.click("gl_vsync");
    assert_eq!(["mt_overlay", "mt_borderless", "FrameRate"].map(|name| ada.has(name)), [false; 3]);
}

#[test]
fn the_window_changes_only_on_apply() {
    let ada = Player::new();
    ada.click("Options").choose("Size", "800 × 600").click("FullScreen");
    assert_eq!(ada.engine.video().size, [640, 480]);
    ada.click("Apply");
    assert_eq!(ada.engine.video(), Video { size: [800, 600], is_full_screen: true });
    assert!(!ada.control("Apply", |it| it.is_enabled()));
}

#[test]
fn a_name_is_taken_on_leaving_and_one_that_the_engine_would_mangle_is_explained() {
    let ada = Player::new();
    for (name, remark) in
        [(" ", "cannot be empty"), ("a\";quit", "hold quotes"), (&"名".repeat(11), "too long")]
    {
        ada.click("Options").enter("name", name).sees(remark).press(Key::ENTER).click("Close");
        assert_eq!(ada.cvar("name"), "Ada");
    }
    ada.click("Options").enter("name", "小明 the 2nd");
    assert_eq!(ada.cvar("name"), "Ada");
    ada.press(Key::ESCAPE);
    assert_eq!(ada.cvar("name"), "小明 the 2nd");
}

#[test]
fn keys_are_restored_rebound_and_cleared() {
    let ada = Player::new();
    let bound = |key| ada.engine.binding(key);
    ada.engine.bind(Key::of('p'), "say hello");
    ada.click("Keys").click("Defaults");
    assert_eq!([Key::SPACE, Key::MOUSE2, Key::of('p')].map(bound), ["+jump", "+attack2", "say hello"]);

    ada.choose("List", "Jump").click("Change").sees("Press a key").press(Key::MOUSE2);
    assert_eq!([Key::SPACE, Key::MOUSE2].map(bound), ["", "+jump"]);
    ada.sees("Right button has been taken from: Zoom, or stab").click("Clear");
    assert_eq!(bound(Key::MOUSE2), "");

    ada.click("Change").press(Key::of('j')).click("Defaults");
    assert_eq!([Key::SPACE, Key::of('j')].map(bound), ["+jump", ""]);
    assert!(ada.commands().is_empty());
}

#[test]
fn waiting_for_a_key_is_cancelled_by_escape_or_by_the_button() {
    let ada = Player::new();
    ada.click("Keys").click("Change").press(Key::ESCAPE).click("Change").click("Cancel");
    ada.click("Change").press(Key::of('`')).sees("cannot be bound");
    assert!(ada.has("Change") && ada.engine.bindings.borrow().is_empty());
}

#[test]
fn the_left_button_is_bound_only_by_a_click_on_the_row_that_asks() {
    let ada = Player::new();
    ada.click("Keys").click("Defaults").choose("List", "Jump").click("Change").click("Close");
    assert!(!ada.menu.uses_escape(), "the page has closed");
    ada.click("Keys").click("Change").click("Room").sees("Kills to win");
    ada.click("Keys").click("Change").choose("List", "Crouch").choose("List", "Jump");
    assert_eq!([Key::MOUSE1, Key::SPACE].map(|key| ada.engine.binding(key)), ["+attack", "+jump"]);
    ada.click("Change").choose("List", "Jump");
    assert_eq!(ada.engine.binding(Key::MOUSE1), "+jump");
}

#[test]
fn the_defaults_include_the_arrows_that_xash_binds_by_itself() {
    let ada = Player::new();
    ada.engine.bind(Key::UP, "+forward");
    assert_eq!(ada.click("Keys").click("Defaults").engine.binding(Key::UP), "+forward");
}
