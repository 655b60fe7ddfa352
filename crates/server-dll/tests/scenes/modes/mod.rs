mod ace;
mod bomb;
mod bots;
mod challenge;
mod choosing;
mod elimination;
mod escape;
mod ffa;
mod ghost;
mod outside;
mod special;
mod tdm;

use game::messages::RoundState;
use scene::{Buttons, Player, Scene};

const IN_SITE: [f32; 3] = [200.0, 300.0, 37.0];

/// The range in a mode, with a bomb site that is also a portal.
pub fn playing(mode: &str) -> Scene {
    let corners = [100.0, 200.0, 0.0, 300.0, 400.0, 100.0];
    let scene = crate::range().set("mp_gamemode", mode).set("mp_elimination_freezetime", 0);
    scene.brush("func_bomb_target", corners, "").brush("func_escapezone", corners, "")
}

fn round(scene: &mut Scene, player: Player) -> RoundState {
    scene.wait_ms(100);
    scene.client(player).messages::<RoundState>().pop().unwrap()
}

/// Each decided round so far, as `GR time` or `draw`.
fn outcomes(scene: &mut Scene) -> Vec<String> {
    scene.wait_ms(100);
    let outcome = |line: String| match line.split('"').collect::<Vec<_>>()[..] {
        [_, "Round_Draw", ..] => Some("draw".to_owned()),
        [_, team, " triggered ", reason, " (GR ", ..] => Some(format!("{team} {reason}")),
        [_, player, _, "Round_Won", _, reason, _] => Some(format!("{} {reason}", player.split('<').next()?)),
        _ => None,
    };
    scene.log().into_iter().filter_map(outcome).collect()
}

fn next_round(scene: &mut Scene) {
    let started = scene.logged("Round_Start");
    scene.wait_until(10_000, |scene| scene.logged("Round_Start") > started);
    scene.wait_ms(1300);
}

fn slay(scene: &mut Scene, player: Player) {
    scene.client_command(player, "kill");
}

pub fn plant(scene: &mut Scene, player: Player) {
    scene.teleport(player, IN_SITE);
    scene.client_command(player, "slot5");
    scene.press(player, Buttons::ATTACK, 3800);
}

/// What a player carries, in alphabetical order.
fn carried(scene: &mut Scene, player: Player) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..8 {
        scene.client_command(player, "invnext");
        scene.wait_ms(120);
        seen.extend(
            scene.client(player).screen().view_model.map(|model| model[12..model.len() - 4].to_owned()),
        );
    }
    seen.into_iter().collect()
}

/// How opaque a player is on a client, if that client has been told of them at all.
fn opacity(scene: &Scene, viewer: Player, other: Player) -> Option<i32> {
    let index = scene.player(other).entity.id.index();
    let seen =
        scene.client(viewer).screen().entities.into_iter().find(|it| it.state.number as usize == index)?;
    Some(if seen.state.rendermode == 0 { 255 } else { seen.state.renderamt })
}
