use std::fs;

use scene::Scene;
use tempfile::TempDir;

use super::{arrive, is_here, peer, told, typed};
use crate::{printed, range};

const PATH: &str = "config/admins.toml";
const PASSWORD: &str = "correct horse";
const OWNER: &str = "STEAM_0:1:77";
const TABLE: &str = r#"format = 1
[admins.owner]
steam_id = "[U:1:155]"
rights = ["kick", "ban", "map", "mode", "editor"]
[admins.helpers]
password = "correct horse"
rights = ["kick"]
"#;
const DEEDS: [(&str, &str); 9] = [
    ("kick", "admin kick Victim"),
    ("kick", "admin gag Victim"),
    ("ban", "admin ban Victim 0"),
    ("ban", "admin unban 10.0.0.50"),
    ("ban", "admin bans"),
    ("map", "admin map mt_depot"),
    ("mode", "admin mode ffa"),
    ("editor", "edit add info_target origin \"0 0 8\""),
    ("editor", "edit pause"),
];

fn server() -> Scene {
    range().file(PATH, TABLE).set("sv_lan", 0)
}

fn deeds_done(scene: &Scene) -> usize {
    scene.logged("triggered \"Admin\"") + scene.logged("triggered \"Edit\"")
}

#[test]
fn each_right_opens_its_own_actions_and_no_others() {
    for right in ["kick", "ban", "map", "mode", "editor"] {
        let table = format!("format = 1\n[admins.one]\nsteam_id = {OWNER:?}\nrights = [{right:?}]");
        for (needed, command) in DEEDS {
            let folder = TempDir::new().unwrap();
            let mut scene = server().file(PATH, table.clone()).saving_in(folder.path());
            let admin = arrive(&mut scene, &peer("10.0.0.1", OWNER), "Admin").unwrap();
            arrive(&mut scene, &peer("10.0.0.2", "STEAM_0:0:5"), "Victim").unwrap();
            let answer = typed(&mut scene, admin, command);
            let is_refused = answer.contains("you lack the right") || answer.contains("may not edit");
            assert_eq!(is_refused, needed != right, "{right}: {command}: {answer}");
            let changes_nothing = is_refused || command.contains("unban") || command.contains("bans");
            assert_eq!(deeds_done(&scene), usize::from(!changes_nothing), "{right}: {command}: {answer}");
        }
    }
}

#[test]
fn no_name_id_or_user_info_makes_an_admin() {
    let mut scene = server();
    let victim = arrive(&mut scene, &peer("10.0.0.2", "STEAM_0:0:5"), "Victim").unwrap();
    let tries = [
        ("owner", "STEAM_0:0:77"),
        (OWNER, "STEAM_ID_LAN"),
        (PASSWORD, "STEAM_ID_PENDING"),
        ("x\\*sid\\76561197960265883", "BOT"),
        ("loopback", "HLTV"),
    ];
    for (name, id) in tries {
        let who = arrive(&mut scene, &peer("10.0.0.3", id), name).unwrap();
        for command in DEEDS.map(|(_, command)| command).into_iter().chain([
            "mt_admin kick Victim",
            "mt_editor 2 1",
            "mt_edit pause",
            "admin login",
        ]) {
            typed(&mut scene, who, command);
        }
        scene.act(|host| host.disconnect(who));
    }
    let ada = scene.connect("Ada");
    scene.client_command(
        ada,
        "setinfo _pw \"correct horse\"; setinfo *sid 76561197960265883; setinfo ip loopback; name owner",
    );
    scene.wait_ms(500);
    scene.client_command(ada, "admin kick Victim");
    scene.wait_ms(500);
    assert!(is_here(&scene, victim) && deeds_done(&scene) == 0);
}

#[test]
fn an_id_counts_only_where_steam_has_checked_it() {
    let mut scene = server().set("sv_lan", 1);
    let owner = arrive(&mut scene, &peer("10.0.0.1", OWNER), "Owner").unwrap();
    assert!(typed(&mut scene, owner, "admin").contains("no rights"));
}

#[test]
fn a_login_lasts_through_a_map_and_is_not_left_to_the_slots_next_player() {
    let mut scene = server();
    let place = peer("10.0.0.1", "STEAM_0:0:4");
    let helper = arrive(&mut scene, &place, "Helper").unwrap();
    assert!(typed(&mut scene, helper, &format!("admin login {PASSWORD}")).contains("Your rights: kick"));
    scene.server_command("changelevel mt_range");
    scene.wait_ms(100);
    scene.act(|host| host.rejoin(helper));
    assert!(typed(&mut scene, helper, "admin").contains("Your rights: kick"));
    let owner = arrive(&mut scene, &peer("10.0.0.9", OWNER), "Owner").unwrap();
    assert!(typed(&mut scene, helper, "admin kick Owner").contains("is an admin") && is_here(&scene, owner));
    scene.act(|host| host.disconnect(helper));
    let next = arrive(&mut scene, &place, "Helper").unwrap();
    assert!(typed(&mut scene, next, "admin").contains("no rights"));
}

#[test]
fn wrong_passwords_are_slowed_through_a_reconnection_and_no_password_is_ever_written() {
    let mut scene = server().set("developer", 2);
    let (place, login) = (peer("10.0.0.1", "STEAM_0:0:4"), format!("admin login {PASSWORD}"));
    let guesser = arrive(&mut scene, &place, "Guesser").unwrap();
    let answers = [1, 2, 3, 4].map(|guess| typed(&mut scene, guesser, &format!("admin login horse{guess}")));
    assert_eq!(answers.each_ref().map(|it| it.contains("too many wrong")), [false, false, false, true]);
    let slip = typed(&mut scene, guesser, &format!("admin {PASSWORD}"));
    scene.act(|host| host.disconnect(guesser));
    let guesser = arrive(&mut scene, &place, "Other").unwrap();
    assert!(typed(&mut scene, guesser, &login).contains("too many wrong"));
    let helper = arrive(&mut scene, &peer("10.0.0.2", "STEAM_0:0:5"), "Helper").unwrap();
    assert!(typed(&mut scene, helper, &login).contains("Your rights: kick"));
    scene.wait_ms(60_000);
    assert!(typed(&mut scene, guesser, &login).contains("Your rights: kick"));
    assert_eq!(scene.logged("Admin_Login_Failed"), 3);
    let written = [scene.console(), scene.log(), answers.into(), vec![slip]].concat().concat();
    assert!(!written.contains("horse"), "{written}");
}

#[test]
fn guesses_from_many_addresses_are_slowed_together() {
    let mut scene = server();
    let judged = (1..=40).filter(|last| {
        let who = arrive(&mut scene, &peer(&format!("10.0.1.{last}"), "STEAM_0:0:4"), "Guesser").unwrap();
        let answer = typed(&mut scene, who, "admin login guessing");
        scene.act(|host| host.disconnect(who));
        answer.contains("no admin's password")
    });
    assert_eq!(judged.count(), 20 + 3, "twenty at once, and one for each five seconds");
}

#[test]
fn a_mistake_in_the_table_is_named_without_quoting_a_password() {
    let entries = [
        "password = hunter2hunter2\nrights = []",
        "password = 21212121212121212121212\nrights = []",
        "password = 212121212121\nrights = []",
        "password = \"hunter2hunter2\nrights = []",
        "password = \"hunter2\"\nrights = []",
        "pasword = \"hunter2hunter2\"\nrights = []",
        "password = \"hunter2hunter2\"\nrights = [\"all\"]",
        "password = [\"hunter2hunter2\"]\nrights = []",
        "rights = [\"kick\"]",
        "steam_id = \"STEAM_ID_LAN\"\nrights = [\"kick\"]",
    ];
    for entry in entries {
        let scene = server().file(PATH, format!("format = 1\n[admins.one]\n{entry}"));
        let said =
            (printed(&scene, &format!("{PATH}:")), printed(&scene, "hunter2") + printed(&scene, "212121"));
        assert_eq!(said, (1, 0), "{entry}: {:?}", scene.console());
    }
}

#[test]
fn bans_by_id_and_by_address_hold_after_a_restart_until_lifted() {
    let folder = TempDir::new().unwrap();
    let start = || server().folder(folder.path()).saving_in(folder.path());
    let (known, unknown) = (peer("10.0.0.2", "STEAM_0:0:5"), peer("10.0.0.3", "STEAM_ID_LAN"));
    let mut scene = start();
    let owner = arrive(&mut scene, &peer("10.0.0.1", OWNER), "Owner").unwrap();
    let banned =
        [arrive(&mut scene, &known, "Ch'e]at").unwrap(), arrive(&mut scene, &unknown, "Rude").unwrap()];
    typed(&mut scene, owner, "admin ban #2 0 wall hack");
    typed(&mut scene, owner, "admin ban Rude 30");
    assert_eq!(banned.map(|who| is_here(&scene, who)), [false; 2]);

    drop(scene);
    let mut scene = start();
    assert!(arrive(&mut scene, &unknown, "New").unwrap_err().contains("You are banned for 30 min"));
    let moved = arrive(&mut scene, &peer("10.9.9.9", "STEAM_1:0:5"), "New").unwrap();
    assert!(
        told(&mut scene, moved).contains("You are banned for ever: wall hack") && !is_here(&scene, moved)
    );

    let file = folder.path().join("config/bans.toml");
    let whole = fs::read_to_string(&file).unwrap();
    fs::write(&file, format!("{whole}[[bans]]\noops")).unwrap();
    assert!(arrive(&mut start(), &unknown, "New").is_err(), "not even after a restart");
    assert!(arrive(&mut scene, &unknown, "New").is_err(), "a broken file lifts no ban");
    assert!(scene.server_command("mt_admin ban 10.0.0.4:27005 0").concat().contains("config/bans.toml:"));
    assert!(arrive(&mut scene, &peer("10.0.0.4", "STEAM_ID_LAN"), "New").is_err(), "it holds unsaved");
    assert!(fs::read_to_string(&file).unwrap().ends_with("oops"));
    fs::write(&file, whole).unwrap();
    scene.server_command("mt_admin unban 10.0.0.3; mt_admin unban STEAM_0:0:5");
    let back = [&known, &unknown].map(|peer| arrive(&mut scene, peer, "Back").unwrap());
    scene.wait_ms(500);
    assert_eq!(back.map(|who| is_here(&scene, who)), [true; 2]);
}

#[test]
fn servers_that_share_a_folder_lose_none_of_each_others_bans() {
    let folder = TempDir::new().unwrap();
    let start = || server().folder(folder.path()).saving_in(folder.path());
    let ban_forty = |network: u8| {
        let mut scene = start();
        (1..=40)
            .for_each(|last| drop(scene.server_command(&format!("mt_admin ban 10.0.{network}.{last} 0"))));
    };
    std::thread::scope(|scope| [1, 2].map(|network| drop(scope.spawn(move || ban_forty(network)))));
    assert_eq!(start().server_command("mt_admin bans").last().unwrap(), "Bans in force: 80");
}
