use gameui::{Family, Link, Server, Signal};
use vgui_api::Key;

use crate::player::Player;

fn answer(address: &str, info: &str) -> Signal {
    Signal::Server(Server::from_info(address.into(), Family::Xash, info))
}

#[test]
fn this_games_servers_are_listed_once_each_as_plain_text_and_joined_in_their_own_way() {
    let ada = Player::new();
    ada.click("Join").sees("Looking for rooms").wait(10).sees("No room has answered");
    ada.send(answer("10.0.0.1:27015", r"\gamedir\mindteam\host\^1#OK %s1;quit\map\#Done\numcl\3\maxcl\16"));
    ada.send(answer("10.0.0.1:27015", r"\gs\1\gamedir\mindteam\host\The same one"));
    ada.send(answer("10.0.0.2:27015", r"\gamedir\cstrike\host\Another game"));
    ada.send(answer("10.0.0.3:27016", r"\gs\1\gamedir\MindTeam\hostname\Old\map\de_x\current\1\max\8"));
    let rows = ada.control("Servers", |it| {
        Vec::from_iter((0..it.rows()).map(|row| [0, 1, 2, 3].map(|column| it.cell(row, column))))
    });
    assert_eq!(rows, [["#OK %s1;quit", "#Done", "3 / 16", "Xash3D"], ["Old", "de_x", "1 / 8", "GoldSrc"]]);
    ada.sees("#OK %s1;quit").choose("Servers", "Old").click("Connect").sees("Joining 10.0.0.3:27016");
    assert_eq!(ada.commands(), ["search", "connect 10.0.0.3:27016 GoldSrc"]);
}

#[test]
fn a_bad_address_is_explained_and_never_reaches_the_console() {
    let ada = Player::new();
    ada.click("Join").commands();
    for (address, remark) in [
        ("", "Choose a room first"),
        ("10.0.0.1;quit", "That is no address"),
        ("a\" b", "That is no address"),
        ("10.0.0.256", "That is no address"),
        ("-host", "That is no address"),
        ("host:0", "from 1 to 65535"),
        ("host:70000", "from 1 to 65535"),
        ("host:1;quit", "from 1 to 65535"),
    ] {
        ada.enter("Address", address).press(Key::ENTER).sees(remark);
    }
    assert!(ada.commands().is_empty() && ada.engine.expects_text.get());

    for (typed, address) in
        [(" lan-box.local ", "lan-box.local"), ("[::1]:5", "[::1]:5"), ("\u{16}", "10.0.0.9:27016")]
    {
        ada.enter("Address", typed).press(Key::ENTER).click("Cancel").click("Join");
        assert_eq!(ada.commands(), [&format!("connect {address} Xash"), "disconnect", "search"]);
    }
}

#[test]
fn a_locked_room_asks_for_its_password() {
    let ada = Player::new();
    ada.click("Join").send(answer("10.0.0.1:27015", r"\gamedir\mindteam\host\Den\password\1"));
    ada.choose("Servers", "[password] Den").click("Connect").sees("needs a password");
    ada.type_text("a\"b").press(Key::ENTER).sees("A password cannot hold");
    ada.enter("Password", "open sesame").click("Connect");
    assert_eq!(ada.commands(), ["search", "connect 10.0.0.1:27015 Xash"]);
    assert_eq!(ada.cvar("password"), "open sesame");
}

#[test]
fn a_wrong_password_leads_back_to_where_it_is_typed() {
    let ada = Player::new();
    ada.click("Join")
        .enter("Address", "den")
        .enter("Password", "guess")
        .click("Connect")
        .link(Link::Connecting);
    ada.send(Signal::Message("Server message\ninvalid password".into()))
        .link(Link::Offline)
        .click("OK")
        .commands();
    ada.type_text("sesame").press(Key::ENTER);
    assert_eq!((ada.cvar("password"), ada.commands()), ("sesame".into(), vec!["connect den Xash".into()]));
}

#[test]
fn a_server_that_is_silent_is_said_to_be_until_it_answers() {
    let ada = Player::new();
    ada.click("Join").enter("Address", "den").click("Connect").send(Signal::Close).link(Link::Connecting);
    assert_eq!(ada.text("Stage"), "");
    ada.wait(20).sees("No answer yet");
    assert_eq!(ada.send(Signal::Close).text("Stage"), "");
}
