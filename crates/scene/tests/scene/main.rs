mod clients;
mod fields;
mod hud;
mod peer;
mod prediction;

use scene::{Angles, Buttons, Player, Scene};
use {client_dll as _, server_dll as _};

/// Plays at random: runs, turns, jumps, ducks, fires, reloads and changes weapon.
fn play(scene: &mut Scene, players: &[Player], seed: u64, seconds: f64) {
    const CHANCES: [(Buttons, f32); 10] = [
        (Buttons::FORWARD, 0.75),
        (Buttons::BACK, 0.1),
        (Buttons::MOVE_LEFT, 0.25),
        (Buttons::MOVE_RIGHT, 0.25),
        (Buttons::JUMP, 0.25),
        (Buttons::DUCK, 0.2),
        (Buttons::WALK, 0.1),
        (Buttons::ATTACK, 0.45),
        (Buttons::ATTACK2, 0.1),
        (Buttons::RELOAD, 0.05),
    ];
    let mut random = fastrand::Rng::with_seed(seed);
    let end = scene.host().elapsed() + seconds;
    while scene.host().elapsed() < end {
        let mut turns = Vec::new();
        for &player in players {
            scene.release(player, Buttons::all());
            scene.hold(
                player,
                CHANCES.iter().filter(|(_, chance)| random.f32() < *chance).map(|it| it.0).collect(),
            );
            if random.f32() < 0.2 {
                scene.type_command(
                    player,
                    ["slot1", "slot1", "slot3", "lastinv"][usize::from(random.u8(..4))],
                );
            }
            turns.push((player, random.f32() * 120.0 - 60.0, random.f32() * 4.0 - 2.0));
        }
        for _ in 0..random.u32(5..70) {
            for &(player, pitch, turn) in &turns {
                let yaw = scene.client(player).engine().view_angles().y;
                scene.look(player, Angles::new(pitch, yaw + turn));
            }
            scene.wait_ms(10);
        }
    }
    players.iter().for_each(|&player| scene.release(player, Buttons::all()));
}

/// Our `delta.lst`, with the first field that starts as `from` changed to start as `to`.
fn delta_list_with(from: &str, to: &str) -> String {
    let text = str::from_utf8(content::file("delta.lst").unwrap()).unwrap();
    let from = format!("DEFINE_DELTA( {from}");
    assert!(text.contains(&from));
    text.replacen(&from, &format!("DEFINE_DELTA( {to}"), 1)
}
