//! Demos, map changes and servers that misbehave.

mod demos;
mod garbled;
mod restarts;

use scene::{Player, Scene};

/// Every text on a player's screen.
fn texts(scene: &Scene, player: Player) -> Vec<String> {
    let client = scene.client(player);
    client.texts().into_iter().map(|drawn| drawn.text).chain(client.screen().text).collect()
}

fn told(scene: &Scene, player: Player, text: &str) -> usize {
    scene.client(player).console().iter().filter(|line| line.contains(text)).count()
}

/// The range with an operator's weapon table, by which the AK-47 has another name.
fn with_edited_table() -> Scene {
    Scene::range().file("config/weapons.toml", "format = 1\n[weapons.weapon_ak47]\nname = 'Old Faithful'")
}
