//! What a player notices of each class.

mod cameras;
mod crowds;
mod debris;
mod effects;
mod forces;
mod game_rules;
mod items;
mod logic;
mod movers;
mod reset;
mod scenery;
mod trains;
mod triggers;
mod whole_maps;
mod zones;

use scene::Scene;
use {client_dll as _, server_dll as _};

/// The range, with nobody protected after spawning.
fn range() -> Scene {
    Scene::range().set("mp_respawn_immunitytime", 0)
}

/// Starts a new round, and waits until every client has heard.
fn restart_round(scene: &mut Scene) {
    let restarts = scene.logged("Restart_Round");
    let restart = |scene: &mut Scene| {
        scene.set_cvar("sv_restartround", 0.01);
        scene.wait_until(1500, |scene| scene.logged("Restart_Round") > restarts);
    };
    match scene.players().first() {
        Some(&first) => scene.arrange(first, restart),
        None => restart(scene),
    }
}

fn printed(scene: &Scene, text: &str) -> usize {
    scene.console().iter().filter(|line| line.contains(text)).count()
}
