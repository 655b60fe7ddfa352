mod agreement;
mod bags;
mod bomb;
mod carrying;
mod grenades;
mod guns;
mod modding;
mod table;

use scene::{Player, Scene};

const TABLE: &str = "config/weapons.toml";

/// The range, with these entries laid over the weapon table.
fn range_with(entries: &str) -> Scene {
    crate::range().file(TABLE, format!("format = 1\n{entries}"))
}

/// The weapon that a player sees in their hands, such as `ak47`.
fn in_hand(scene: &Scene, player: Player) -> String {
    let model = scene.client(player).screen().view_model.unwrap_or_default();
    model.trim_start_matches("models/mt/v_").trim_end_matches(".mdl").to_owned()
}

/// Types a change of weapon, waits for the draw, and returns what is then in hand.
fn select(scene: &mut Scene, player: Player, command: &str) -> String {
    scene.client_command(player, command);
    scene.wait_ms(1250);
    in_hand(scene, player)
}

fn was_told(scene: &Scene, player: Player, text: &str) -> bool {
    scene.client(player).console().iter().any(|line| line.contains(text))
}
