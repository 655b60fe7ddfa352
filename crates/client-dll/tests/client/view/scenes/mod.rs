//! The camera director, and the scenes that it runs.

mod death;
mod halftime;
mod intros;
mod objectives;
mod policy;
mod releases;
mod walls;

use scene::{Buttons, Player, Scene};

use super::{camera, range};

fn with_intros() -> Scene {
    range().set("mp_intros", 1)
}

/// The range in the mode `bomb`, with two sites.
fn with_sites(scene: Scene) -> Scene {
    let sites = [[100.0, 200.0, 0.0, 300.0, 400.0, 100.0], [-300.0, -600.0, 0.0, -100.0, -400.0, 100.0]];
    sites
        .into_iter()
        .fold(scene.set("mp_gamemode", "bomb"), |scene, site| scene.brush("func_bomb_target", site, ""))
}

/// The lines of `cam_status`. A frame passes.
fn status(scene: &mut Scene, player: Player) -> Vec<String> {
    let before = scene.client(player).console().len();
    scene.type_command(player, "cam_status");
    scene.wait_ms(10);
    scene.client(player).console().split_off(before)
}

fn owner(scene: &mut Scene, player: Player) -> String {
    let lines = status(scene, player);
    lines.iter().find_map(|line| line.split_once(": priority")).expect("a status").0.into()
}

#[track_caller]
fn wait_for_owner(scene: &mut Scene, player: Player, name: &str) {
    assert!((0..1500).any(|_| owner(scene, player) == name), "{name} never came");
}

/// Joins without waiting for anything.
fn enter(scene: &mut Scene, name: &str, team: &str) -> Player {
    let player = scene.connect(name);
    scene.type_command(player, &format!("join {team}"));
    player
}

fn can_walk(scene: &mut Scene, player: Player) -> bool {
    scene.wait_ms(400);
    let from = scene.player(player).origin;
    scene.press(player, Buttons::FORWARD, 150);
    scene.sync(player);
    (scene.player(player).origin - from).truncate().length() > 3.0
}

fn has_control(scene: &mut Scene, player: Player) -> bool {
    let is_in_eyes = camera(scene, player).distance(scene.client(player).eyes()) < 20.0;
    is_in_eyes && owner(scene, player) == "base" && can_walk(scene, player)
}

/// How black the scene's veil is.
fn veil(scene: &Scene, player: Player) -> i32 {
    let rectangles = scene.client(player).screen().rectangles;
    rectangles.iter().find(|it| it.size == scene::host::Screen::SIZE).map_or(0, |it| it.colour[3])
}
