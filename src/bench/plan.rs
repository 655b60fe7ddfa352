//! The match that is measured. The test that plays it on a real engine includes this file too.

use engine_abi::{IN_ATTACK, IN_JUMP, usercmd_t};
use glam::Vec3;

pub const MAP: &str = "mt_depot";
pub const FRAMES_A_SECOND: usize = 100;
pub const FRAMES_A_DECISION: usize = 10;
pub const UPDATES_A_SECOND: u8 = 30;
pub const ENTITIES: usize = 500;
/// A game that lacks one of these goes without.
pub const SETTINGS: [&str; 9] = [
    "mp_gamemode ffa",
    "mp_maptable \"\"",
    "bot_quota 0",
    "mp_freezetime 0",
    "mp_intros 0",
    "mp_fraglimit 9999",
    "mp_timelimit 0",
    "mp_idlekick 0",
    "mp_respawndelay 1",
];
const INTERPOLATION_MS: i16 = 100;
/// Of each five entities. A packet holds 256, so the rest are outside the map.
const IN_SIGHT: usize = 2;

/// As entity text.
pub fn sprites(count: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let sprite = |index: usize| {
        let height = if index % 5 < IN_SIGHT { 160.0 } else { -2000.0 };
        let Vec3 { x, y, z } =
            Vec3::new(random.f32() * 1200.0 - 600.0, random.f32() * 1200.0 - 600.0, height).round();
        format!(r#"{{ "classname" "env_glow" "model" "sprites/dot.spr" "origin" "{x} {y} {z}" }}"#)
    };
    (0..count).map(sprite).collect()
}

/// It takes no notice of the game, so that every game is given the same.
pub fn next_command(random: &mut fastrand::Rng, last: usercmd_t) -> usercmd_t {
    let yaw = if random.u8(..10) == 0 { random.f32() * 360.0 } else { last.viewangles[1] };
    // No button is held for long, or a dead player of Half-Life's would never respawn.
    let buttons = if random.bool() { IN_ATTACK } else { 0 } | if random.u8(..30) == 0 { IN_JUMP } else { 0 };
    let msec = (1000 / FRAMES_A_SECOND) as u8;
    usercmd_t {
        msec,
        lerp_msec: INTERPOLATION_MS,
        viewangles: [0.0, yaw, 0.0],
        forwardmove: 250.0,
        buttons: buttons as u16,
        ..Default::default()
    }
}

/// A command's `impact_index` as our client sets it, so that shots are judged against earlier poses. Other games ignore it.
pub fn moment_shown(server_time: f32) -> i32 {
    sdk::studio::moment::encode(server_time - f32::from(INTERPOLATION_MS) / 1000.0)
}
