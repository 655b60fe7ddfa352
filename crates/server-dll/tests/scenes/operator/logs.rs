//! What statistics tools and admin plugins read: the log, and messages with stock names.

use std::collections::BTreeSet;

use scene::Scene;

use super::{teams, typed};
use crate::{duel, face_off, kill, range, shoot};

fn lines(scene: &Scene, text: &str) -> Vec<String> {
    let undated = scene.log().into_iter().map(|line| line.split_once(": ").unwrap().1.to_owned());
    undated.filter(|line| line.contains(text)).collect()
}

#[test]
fn people_and_bots_each_connect_once() {
    let mut scene = range().set("bot_quota", 2);
    scene.join();
    scene.wait_until(3000, |scene| scene.players().len() == 2);
    let wanted = [
        "\"Ada<1><STEAM_ID_LAN><>\" connected, address \"127.0.0.1:27005\"",
        "\"Anvil<2><BOT><>\" connected, address \"none\"",
    ];
    assert_eq!(lines(&scene, " connected"), wanted);
}

#[test]
fn hits_are_logged_as_mp_logdetail_asks() {
    let mut scene = range().set("mp_friendlyfire", 1).set("mp_armor", 100);
    let [ada, bo, cy] = teams(&mut scene, ["GR", "BL", "GR"]);
    let mut counts = Vec::new();
    for victim in [cy, bo] {
        face_off(&mut scene, [ada, victim], 100.0);
        for detail in 0..4 {
            scene.set_cvar("mp_logdetail", detail);
            scene.set_health(victim, 500.0);
            let before = scene.logged(" attacked ");
            shoot(&mut scene, ada);
            scene.wait_ms(400);
            counts.push(scene.logged(" attacked ") - before);
        }
        scene.teleport(victim, [-300.0, 100.0 * counts.len() as f32, 37.0]);
    }
    assert_eq!(counts, [0, 0, 1, 1, 0, 1, 0, 1]);

    face_off(&mut scene, [ada, bo], 100.0);
    let before = scene.player(bo).entity.vars;
    shoot(&mut scene, ada);
    let after = scene.player(bo).entity.vars;
    let wanted = format!(
        "\"Ada<1><STEAM_ID_LAN><GR>\" attacked \"Bo<2><STEAM_ID_LAN><BL>\" with \"ak47\" \
         (damage \"{}\") (damage_armor \"{}\") (health \"{}\") (armor \"{}\")",
        before.health - after.health,
        before.armorvalue - after.armorvalue,
        after.health,
        after.armorvalue
    );
    assert_eq!(lines(&scene, " attacked ").last(), Some(&wanted));
}

#[test]
fn a_map_ends_with_the_scores_of_those_still_playing() {
    let mut scene = range();
    let [ada, bo] = duel(&mut scene, 200.0);
    kill(&mut scene, ada, bo);
    scene.leave(bo);
    scene.connect("Onlooker");
    scene.server_command("changelevel mt_range");
    let wanted = [
        "Team \"GR\" scored \"1\" with \"1\" players",
        "Team \"BL\" scored \"0\" with \"0\" players",
        "Player \"Ada<1><STEAM_ID_LAN><GR>\" scored \"1\"",
    ];
    assert_eq!(lines(&scene, " scored "), wanted);
}

#[test]
fn a_finished_match_has_its_scores_logged_once_and_with_its_bots() {
    let mut scene = range().set("bot_quota", 3).set("bot_stop", 1).set("mp_timelimit", 0.03);
    scene.wait_until(3000, |scene| scene.players().len() == 3);
    scene.wait_until(10_000, |scene| scene.logged("Match_End") == 1);
    scene.wait_ms(500);
    let logged = lines(&scene, " scored ");
    assert_eq!((logged.len(), logged[0].as_str()), (5, "Team \"GR\" scored \"0\" with \"2\" players"));
    scene.wait_until(20_000, |scene| scene.host().maps_started() > 1);
    assert_eq!(lines(&scene, " scored "), logged);
}

/// The fields of Half-Life's and Counter-Strike's messages: `b` a byte, `h` a short and `s` a text.
const STOCK: [(&str, &str); 23] = [
    ("AmmoPickup", "bb"),
    ("AmmoX", "bb"),
    ("BarTime", "h"),
    ("Battery", "h"),
    ("CurWeapon", "bbb"),
    ("Damage", "bbhhhhh"),
    ("DeathMsg", "bbs"),
    ("Health", "b"),
    ("InitHUD", ""),
    ("MOTD", "bs"),
    ("ResetHUD", "b"),
    ("RoundTime", "h"),
    ("SayText", "bs"),
    ("ScoreInfo", "bhhhh"),
    ("SendAudio", "bsh"),
    ("ServerName", "s"),
    ("ShowMenu", "hbbs"),
    ("StatusIcon", "bsbbb"),
    ("TeamInfo", "bs"),
    ("TeamScore", "sh"),
    ("TextMsg", "bs"),
    ("WeapPickup", "b"),
    ("WeaponList", "sbbbbbbbb"),
];

#[test]
fn messages_with_stock_names_have_stock_layouts() {
    let mut scene =
        range().set("mp_armor", 50).brush("func_buyzone", [-50.0, -50.0, 0.0, 50.0, 50.0, 80.0], "");
    let [ada, bo] = duel(&mut scene, 200.0);
    kill(&mut scene, ada, bo);
    typed(&mut scene, ada, "say hi; radio1; menuselect 1; vote yes");
    let mut seen = BTreeSet::new();
    for message in scene.client(ada).record().messages {
        let Some((name, fields)) = STOCK.into_iter().find(|(name, _)| *name == message.name) else {
            continue;
        };
        let rest = fields.chars().try_fold(&message.data[..], |rest, field| match field {
            'b' => rest.get(1..),
            'h' => rest.get(2..),
            _ => rest.get(rest.iter().position(|&byte| byte == 0)? + 1..),
        });
        assert_eq!(rest, Some(&[][..]), "{message:?}");
        seen.insert(name);
    }
    let sent = "Battery DeathMsg InitHUD MOTD SayText ScoreInfo SendAudio ServerName ShowMenu StatusIcon TeamInfo TextMsg";
    assert_eq!(sent.split(' ').find(|name| !seen.contains(name)), None);
}
