//! Which mode a map is played in.

use scene::Scene;

use super::{outcomes, plant, playing, round};
use crate::{duel, printed, range};

const TABLE: &str = "config/maps.toml";

fn mode(scene: &Scene) -> String {
    scene.host().cvar("mt_mode").unwrap()
}

#[test]
fn a_mode_that_the_map_cannot_hold_says_why_and_falls_back() {
    for (wanted, fallback, cause) in [
        (
            "bomb",
            "elimination",
            "mt_range cannot hold bomb: it has no func_bomb_target or info_bomb_target; playing elimination",
        ),
        ("GHOST", "elimination", "cannot hold ghost"),
        ("escape", "tdm", "it has no func_escapezone; playing tdm"),
        ("zombie", "tdm", "mp_gamemode \"zombie\" is none of bomb, "),
    ] {
        let mut scene = range().set("mp_gamemode", wanted);
        scene.join();
        assert_eq!((mode(&scene), printed(&scene, cause)), (fallback.into(), 1));
    }
}

#[test]
fn the_table_picks_a_maps_mode_by_the_closest_entry_however_it_was_saved() {
    let table = "format = 1\n\n[maps.\"*\"]\nmode = 'ffa'\n[maps.\"mt_*\"]\nmode = 'escape'\n[maps.\"de_*\"]\nmode = 'ghost'\n";
    let own = format!("{table}[maps.mt_range] # 靶场\nmode = 'bomb'\n");
    let utf16: Vec<u8> = format!("\u{feff}{own}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (before, after) = own.split_once("靶场").unwrap();
    let gbk = [before.as_bytes(), &[0xB0, 0xD0, 0xB3, 0xA1], after.as_bytes()].concat();
    assert_eq!(mode(&playing("special").file(TABLE, table)), "escape");
    for saved in [own.replace('\n', "\r\n").into_bytes(), own.to_uppercase().into_bytes(), utf16, gbk] {
        assert_eq!(mode(&playing("special").file(TABLE, saved)), "bomb");
    }
    assert_eq!(mode(&playing("special")), "special");
}

#[test]
fn a_maps_cvars_hold_for_that_map_only() {
    let mut scene =
        range().set("mp_fraglimit", 25).file(TABLE, "format = 1\n[maps.mt_range]\ncvars.mp_fraglimit = 3");
    let ada = scene.join();
    assert_eq!(round(&mut scene, ada).goal, 3);
    scene.server_command("mt_map mt_depot");
    scene.wait_ms(2000);
    assert_eq!(round(&mut scene, ada).goal, 25);
}

#[test]
fn a_mistake_in_any_entry_is_reported_with_its_line() {
    for (line, fault) in [
        ("mode = 'bom'", "de_x.mode \"bom\" is none of bomb, "),
        ("mod = 'bomb'", "de_x.mod is not a key; did you mean `mode`?"),
        ("cvars = { mp_fraglimt = 3 }", "de_x.cvars.mp_fraglimt is no cvar"),
        (
            "cvars = { mp_fraglimit = 'lots' }",
            "de_x.cvars.mp_fraglimit cannot be \"lots\"; write a value like",
        ),
        ("cvars = { mp_maptable = '' }", "de_x.cvars.mp_maptable cannot be set by the table"),
    ] {
        let scene =
            range().file(TABLE, format!("format = 1\n[maps.de_x]\n{line}\n[maps.mt_range]\nmode = 'ffa'"));
        assert_eq!(
            (mode(&scene), printed(&scene, &format!("config/maps.toml:3: {fault}"))),
            ("ffa".into(), 1)
        );
    }
}

#[test]
fn a_missing_table_and_a_pattern_that_can_fit_nothing_are_reported() {
    let missing = |path| printed(&range().set("mp_maptable", path), "there is no map table");
    assert_eq!(["config/mine.toml", TABLE, ""].map(missing), [1, 0, 0]);
    let scene = range().file(TABLE, "format = 1\n[maps.\"*_range\"]\nmode = 'ffa'");
    assert_eq!(printed(&scene, "config/maps.toml:2: *_range fits no map"), 1, "{:?}", scene.console());
}

#[test]
fn the_table_can_bring_bots_to_an_empty_server() {
    let mut scene = range().file(TABLE, "format = 1\n[maps.mt_range]\ncvars.bot_quota = 2");
    scene.wait_until(3000, |scene| scene.players().len() == 2);
}

#[test]
fn a_change_of_mode_waits_for_an_empty_server_and_inherits_nothing() {
    let mut scene = playing("bomb").set("mp_c4timer", 10);
    let players @ [_, bo] = duel(&mut scene, 200.0);
    plant(&mut scene, bo);
    scene.set_cvar("mp_gamemode", "ghost");
    scene.wait_ms(200);
    assert_eq!((mode(&scene), scene.entities_of_class("planted_c4").len()), ("bomb".into(), 1));
    players.into_iter().for_each(|player| scene.leave(player));
    let before = outcomes(&mut scene);
    duel(&mut scene, 200.0);
    scene.wait_ms(10_000);
    assert_eq!((mode(&scene), outcomes(&mut scene)), ("ghost".into(), before));
}
