//! Changing a game while it runs.

mod overlay;
mod particles;
mod pause;
mod reload;
mod scripts;

use std::fs;

use scene::{Player, Scene};
use tempfile::TempDir;

fn write(folder: &TempDir, path: &str, text: impl AsRef<[u8]>) {
    let file = folder.path().join(path);
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, text).unwrap();
}

fn editor(scene: &mut Scene) -> Player {
    let ada = scene.join_team("GR");
    scene.teleport(ada, [0.0, 0.0, 37.0]);
    scene.server_command("mt_editor 1 1");
    ada
}

/// What the player is told.
fn edit(scene: &mut Scene, player: Player, command: &str) -> String {
    // A typed command overtakes a turn of the view.
    scene.wait_ms(30);
    let before = scene.client(player).console().len();
    scene.client_command(player, &format!("edit {command}"));
    scene.wait_ms(500);
    scene.client(player).console()[before..].join("\n")
}
