use scene::{Buttons, Player, Scene};
use tempfile::TempDir;

use super::write;
use crate::{duel, face_off, printed, shoot};

const WEAPONS: &str = "config/weapons.toml";

fn rifle(keys: &str) -> String {
    format!("format = 1\n\n[weapons.weapon_ak47.gun]\n{keys}\n")
}

fn armed(folder: &TempDir) -> (Scene, [Player; 2]) {
    let mut scene = crate::range().folder(folder.path()).latency_ms(100).set("mt_autoreload", 1);
    let players = duel(&mut scene, 100.0);
    scene.give(players[0], "weapon_ak47");
    (scene, players)
}

fn damage(scene: &mut Scene, [ada, bo]: [Player; 2]) -> i32 {
    face_off(scene, [ada, bo], 100.0);
    scene.set_health(bo, 1000.0);
    scene.wait_ms(600);
    shoot(scene, ada);
    1000 - scene.player(bo).entity.vars.health.round() as i32
}

#[test]
fn new_tuning_reaches_a_connected_client_within_a_second_and_is_predicted() {
    let folder = TempDir::new().unwrap();
    let (mut scene, [ada, bo]) = armed(&folder);
    let before = damage(&mut scene, [ada, bo]);
    write(&folder, WEAPONS, rifle("damage = 400\ncycle_ms = 500"));
    scene.wait_ms(1000);
    scene.look_at(ada, [0.0, 500.0, 64.0]);
    let loaded = scene.client(ada).ammo().unwrap().loaded;
    scene.press(ada, Buttons::ATTACK, 1200);
    scene.sync(ada);
    assert_eq!(loaded - scene.client(ada).ammo().unwrap().loaded, 3);
    assert_eq!(scene.client(ada).mispredictions(), 0);
    assert!(before < 50 && (380..=400).contains(&damage(&mut scene, [ada, bo])), "{before}");

    std::fs::remove_file(folder.path().join(WEAPONS)).unwrap();
    scene.wait_ms(1000);
    assert_eq!(damage(&mut scene, [ada, bo]), before);
    assert_eq!(scene.client(ada).mispredictions(), 0);
}

#[test]
fn a_broken_table_is_named_with_its_line_every_time_and_the_last_good_one_stays() {
    let folder = TempDir::new().unwrap();
    write(&folder, WEAPONS, rifle("damage = 400"));
    let (mut scene, players) = armed(&folder);
    let tuned = damage(&mut scene, players);
    let added = "damage = 1\n[weapons.weapon_new]\nlike = 'weapon_ak47'";
    for (keys, fault) in [
        ("damage = = 5", "weapons.toml:4: "),
        ("damge = 5", "weapons.toml:4: weapon_ak47.gun.damge"),
        (added, "weapon_new is new"),
    ] {
        write(&folder, WEAPONS, rifle(keys));
        for _ in 0..5 {
            let answer = scene.server_command("mt_reload").join("\n");
            assert!(
                answer.contains(fault) && answer.contains("is not reloaded") && !answer.contains("built-in"),
                "{answer}"
            );
        }
        assert_eq!(damage(&mut scene, players), tuned);
    }
}

#[test]
fn a_mistake_that_the_map_started_with_does_not_hold_up_other_changes() {
    let folder = TempDir::new().unwrap();
    let with_a_slip = |keys: &str| rifle(keys) + "[weapons.weapon_usp]\nnme = 'x'";
    write(&folder, WEAPONS, with_a_slip("damage = 10"));
    let (mut scene, players) = armed(&folder);
    write(&folder, WEAPONS, with_a_slip("\n\ndamage = 400"));
    assert!(damage(&mut scene, players) > 300);
}

#[test]
fn nothing_is_reloaded_unasked_and_a_player_cannot_ask_for_the_servers_files() {
    let folder = TempDir::new().unwrap();
    let (mut scene, players) = armed(&folder);
    scene.set_cvar("mt_autoreload", 0);
    write(&folder, WEAPONS, rifle("damage = 400"));
    scene.client_command(players[0], "mt_reload");
    scene.client_command(players[0], "edit reload");
    assert!(damage(&mut scene, players) < 50);
    scene.server_command("mt_reload");
    assert!(damage(&mut scene, players) > 300);
}

#[test]
fn every_table_of_the_game_is_reloaded_and_keeps_its_last_good_version() {
    let folder = TempDir::new().unwrap();
    let mut scene = Scene::on("mt_depot").folder(folder.path()).set("mp_gamemode", "challenge");
    scene.wait_ms(100);
    let is_reloadable = |path: &str| {
        path.starts_with("config/") && !["maps.toml", ".txt", "presets"].iter().any(|it| path.contains(it))
    };
    let tables = Vec::from_iter(content::files().filter(|(path, _)| is_reloadable(path)));
    assert_eq!(tables.len(), 9);
    for (path, text) in tables {
        write(&folder, path, [text, b"\n"].concat());
        scene.server_command("mt_reload");
        write(&folder, path, "format = 1\n[oops");
        scene.server_command("mt_reload");
        assert_eq!(printed(&scene, &format!("Reloaded {path}")), 1, "{path}");
        assert_eq!(printed(&scene, &format!("{path} is not reloaded")), 1, "{path}");
    }
}
