//! What an operator and chatting players need.

mod balance;
mod chat;
mod configs;
mod encodings;
mod generated;
mod hostile;
mod idle;
mod logs;
mod motd;
mod radio;
mod sounds;
mod votes;

use game::messages::RoundState;
use scene::{Player, Scene};
use sdk::World;
use server_dll::rules::{Mode, Needs, Rules};
use server_dll::soldier;
use server_dll::spawns::Spot;

/// A round that stays as it is, in which players spawn only on joining their first team.
struct Still(RoundState, Vec<sdk::Handle>);

fn still(one_life: bool, no_teams: bool) -> Box<dyn Rules> {
    Box::new(Still(RoundState { one_life, no_teams, ..RoundState::default() }, Vec::new()))
}

inventory::submit!(Mode { name: "one_life", rules: || still(true, false), needs: Needs::NOTHING });
inventory::submit!(Mode { name: "no_teams", rules: || still(false, true), needs: Needs::NOTHING });

impl Rules for Still {
    fn think(&mut self, _: &World) {}

    fn end_match(&mut self, _: &World) {
        self.0.decided = true;
    }

    fn state(&self) -> RoundState {
        self.0
    }

    fn player_joined(&mut self, player: sdk::Player) {
        if !self.1.contains(&player.handle()) {
            self.1.push(player.handle());
            let origin = sdk::Vec3::new(-300.0, 64.0 * self.1.len() as f32, 37.0);
            soldier::spawn(player, Spot { origin, ..Spot::default() });
        }
    }
}

sdk::commands! {
    /// Decides the round.
    server "test_decide" => |world, _| {
        world.end_match();
        Ok(())
    };
}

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
    scene.client(player).screen().text.concat().contains(text)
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
