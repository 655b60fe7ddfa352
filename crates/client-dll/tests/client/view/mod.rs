//! The view model, effects and observing.

mod cameras;
mod effects;
mod observing;
mod scenes;
mod screen_effects;
mod view_model;
mod watched_senses;

use scene::host::SeenEntity;
use scene::{Angles, Buttons, Player, Scene, Vec3};

fn range() -> Scene {
    Scene::range().set("mp_respawn_immunitytime", 0).set("mp_elimination_freezetime", 0)
}

fn stand(scene: &mut Scene, player: Player, [x, y]: [f32; 2], yaw: f32) {
    scene.teleport(player, [x, y, 37.0]);
    scene.look(player, Angles::new(0.0, yaw));
    scene.wait_ms(20);
}

/// Ada of GR at the middle of the range, facing Bo of BL.
fn duel(scene: &mut Scene, apart: f32) -> [Player; 2] {
    let [ada, bo] = ["GR", "BL"].map(|team| scene.join_team(team));
    stand(scene, ada, [0.0, 0.0], 0.0);
    stand(scene, bo, [apart, 0.0], 180.0);
    [ada, bo]
}

fn click(scene: &mut Scene, player: Player, button: Buttons) {
    scene.press(player, button, 20);
    scene.wait_ms(20);
    scene.sync(player);
}

fn number(scene: &Scene, player: Player) -> i32 {
    scene.player(player).entity.id.index() as i32
}

/// Whom the server has a player follow.
fn followed(scene: &Scene, observer: Player) -> Option<Player> {
    let target = scene.player(observer).entity.vars.iuser2;
    scene.players().into_iter().find(|&player| number(scene, player) == target)
}

/// An onlooker who sees through the eyes of `target`.
fn onlooker(scene: &mut Scene, target: Player) -> Player {
    let observer = scene.connect("Eve");
    switch_to(scene, observer, target);
    observer
}

fn switch_to(scene: &mut Scene, observer: Player, target: Player) {
    for _ in scene.players() {
        if followed(scene, observer) != Some(target) {
            click(scene, observer, Buttons::ATTACK);
        }
    }
    assert_eq!(followed(scene, observer), Some(target));
}

/// What the last frame drew with a model whose path holds `part`.
fn drawn(scene: &Scene, viewer: Player, part: &str) -> Vec<SeenEntity> {
    scene.client(viewer).screen().entities.into_iter().filter(|it| it.model.contains(part)).collect()
}

fn sees_body(scene: &Scene, viewer: Player, player: Player) -> bool {
    scene.client(viewer).screen().entities.iter().any(|it| it.state.number == number(scene, player))
}

fn camera(scene: &Scene, player: Player) -> Vec3 {
    scene.client(player).screen().origin
}

/// The view model and its sequence, as `ak47 idle`.
fn in_view(scene: &Scene, player: Player) -> String {
    let screen = scene.client(player).screen();
    let name = |path: String| path.replace("models/mt/v_", "").replace(".mdl", " ") + &screen.view_sequence;
    screen.view_model.clone().map(name).unwrap_or_default()
}
