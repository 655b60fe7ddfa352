mod animation;
mod arsenal;
mod art;
mod behaviours;
mod bots;
mod client;
mod console;
mod dying;
mod enemies;
mod entities;
mod hitboxes;
mod joining;
mod lag_compensation;
mod limits;
mod maps;
mod modes;
mod operator;
mod paths;
mod public;
mod readouts;
mod workshop;

use scene::{Buttons, Player, Scene};
use {client_dll as _, server_dll as _};

/// The range, with nobody protected after spawning.
fn range() -> Scene {
    Scene::range().set("mp_respawn_immunitytime", 0)
}

/// Ada of GR and Bo of BL, `apart` units from each other.
fn duel(scene: &mut Scene, apart: f32) -> [Player; 2] {
    let players = [scene.join_team("GR"), scene.join_team("BL")];
    face_off(scene, players, apart);
    players
}

fn face_off(scene: &mut Scene, [left, right]: [Player; 2], apart: f32) {
    scene.teleport(left, [0.0, 0.0, 37.0]);
    scene.teleport(right, [apart, 0.0, 37.0]);
    aim_at_chest(scene, left, right);
    aim_at_chest(scene, right, left);
}

fn aim_at_chest(scene: &mut Scene, player: Player, target: Player) {
    scene.look_at(player, scene.player(target).origin + sdk::Vec3::Z * 12.0);
}

fn shoot(scene: &mut Scene, player: Player) {
    scene.press(player, Buttons::ATTACK, 20);
    scene.sync(player);
}

fn kill(scene: &mut Scene, killer: Player, victim: Player) {
    face_off(scene, [killer, victim], 200.0);
    scene.set_health(victim, 1.0);
    shoot(scene, killer);
    assert!(!scene.player(victim).alive);
}

fn printed(scene: &Scene, text: &str) -> usize {
    scene.console().iter().filter(|line| line.contains(text)).count()
}
