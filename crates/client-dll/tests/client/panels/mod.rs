//! What a player opens and answers.

mod bags;
mod files;
mod fit;
mod keys;
mod memory;
mod menus;
mod scoreboard;
mod teams;

use game::messages::ShowMenu;
use scene::{Player, Scene};

sdk::commands! {
    /// Shows a menu as a plugin does. A `|` stands for a line's end.
    server "test_menu KEYS TEXT" => |world, args| {
        let text = args.get::<String>(1)?.replace('|', "\n");
        world.broadcast(&ShowMenu { keys: args.get(0)?, seconds: -1, has_more: false, text });
        Ok(())
    };
}

fn typed(scene: &mut Scene, player: Player, command: &str) {
    scene.client_command(player, command);
    scene.wait_ms(100);
}

fn is_open(scene: &Scene, player: Player, panel: &str) -> bool {
    scene.client(player).panels().contains(&panel)
}

fn told(scene: &Scene, player: Player, text: &str) -> usize {
    scene.client(player).console().iter().filter(|line| line.contains(text)).count()
}

/// The texts on a player's screen, with a space between each and the next.
fn words(scene: &Scene, player: Player) -> String {
    Vec::from_iter(scene.client(player).texts().into_iter().map(|it| it.text)).join(" ")
}

/// A player among bots who stand still, with every slot taken.
fn crowd(mode: &str, name: &str) -> (Scene, Player) {
    let mut scene = Scene::range().max_players(32).set("mp_gamemode", mode).set("bot_stop", 1);
    let player = scene.connect(name);
    scene.client_command(player, "join");
    scene.set_cvar("bot_quota", 32);
    scene.wait_until(30_000, |scene| scene.players().len() == 32);
    scene.wait_ms(300);
    (scene, player)
}
