//! What an operator and chatting players need.

mod balance;
mod chat;
mod configs;
mod encodings;
mod generated;
mod hostile;
mod idle;
mod languages;
mod logs;
mod main_menu;
mod motd;
mod radio;
mod sounds;
mod votes;

use scene::{Player, Scene};

/// Types a command, and waits until everybody has what came of it.
fn typed(scene: &mut Scene, player: Player, command: &str) {
    scene.client_command(player, command);
    scene.wait_ms(400);
}

/// How many lines of a player's console hold `text`.
fn told(scene: &Scene, player: Player, text: &str) -> usize {
    scene.client(player).console().iter().filter(|line| line.contains(text)).count()
}

fn shows(scene: &Scene, player: Player, text: &str) -> bool {
    let drawn: String = scene.client(player).texts().into_iter().map(|drawn| drawn.text).collect();
    (scene.client(player).screen().text.concat() + &drawn).contains(text)
}

fn is_here(scene: &Scene, player: Player) -> bool {
    scene.players().contains(&player)
}

fn teams<const N: usize>(scene: &mut Scene, teams: [&str; N]) -> [Player; N] {
    teams.map(|team| scene.join_team(team))
}

/// The console's lines about a file.
fn faults(scene: &Scene, path: &str) -> Vec<String> {
    scene.console().into_iter().filter(|line| line.contains(path)).collect()
}
