//! Sprays. The engine takes each player's logo from their client, and passes it on.

use std::collections::BTreeMap;

use sdk::{Args, CommandResult, Effect, Handle, Hull, Obstacles, Player};

use crate::lobby::Lobby;
use crate::voice;

const REACH: f32 = 128.0;

sdk::cvars! {
    /// Seconds between a player's sprays; below 0 for no sprays.
    server static DELAY: f32 = ("mp_spraydelay", "30");
}

sdk::commands! {
    /// Sprays your logo on the wall or floor before you.
    player "spray" => spray;
}

/// When each player last sprayed.
#[derive(Default)]
pub struct Sprayers(BTreeMap<Handle, f32>);

fn spray(player: Player, _: &Args) -> CommandResult {
    let (world, delay) = (player.world(), DELAY.get(player.world()));
    if delay < 0.0 || !player.is_alive() || voice::is_gagged(player) {
        return Err("you cannot spray now".into());
    }
    let trace = world.trace(
        player.eyes(),
        player.eyes() + player.view().forward() * REACH,
        Hull::Point,
        Obstacles::Scenery,
    );
    let surface = trace.hit.filter(|_| trace.fraction < 1.0).ok_or("no wall is near enough")?;
    let take_turn = |Sprayers(last): &mut Sprayers| {
        last.retain(|_, &mut at| world.time() < at + delay);
        if let Some(at) = last.get(&player.handle()) {
            return Err(format!("wait {:.0} seconds", (at + delay - world.time()).ceil()));
        }
        last.insert(player.handle(), world.time());
        Ok(())
    };
    Lobby::ask(world, |lobby| take_turn(&mut lobby.sprayers)).unwrap_or(Ok(()))?;
    world.show(Effect::Spray { at: trace.end, by: player, on: surface });
    Ok(())
}
