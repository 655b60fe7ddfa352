//! Kicking people who have left their keyboard.

use std::collections::BTreeMap;

use sdk::{Handle, Player, World};

use crate::journal;
use crate::lobby::{self, Lobby};
use crate::notice::{self, Notice};

const WARNING_SECONDS: f32 = 15.0;

sdk::cvars! {
    /// Seconds alive without pressing a key or talking, after which a person is kicked; 0 for never. The only
    /// person on a server stays, and so does the host of a listen server.
    server static LIMIT: f32 = ("mp_idlekick", "180");
}

#[derive(Default)]
struct Idler {
    seconds: f32,
    is_warned: bool,
}

#[derive(Default)]
pub struct Idlers {
    people: BTreeMap<Handle, Idler>,
    counted_at: f32,
}

/// A player's buttons have changed. Only that counts, so that a key that is weighted down does not.
pub fn pressed_or_released(player: Player) {
    Lobby::ask(player.world(), |lobby| lobby.idlers.stirred(player));
}

impl Idlers {
    pub fn stirred(&mut self, player: Player) {
        self.people.get_mut(&player.handle()).into_iter().for_each(|idler| *idler = Idler::default());
    }

    pub fn think(&mut self, world: &World) {
        let passed = world.time() - std::mem::replace(&mut self.counted_at, world.time());
        self.people.retain(|&handle, _| world.get(handle).is_some());
        let limit = LIMIT.get(world);
        if limit <= 0.0 || lobby::people(world).count() < 2 {
            return;
        }
        for player in lobby::people(world).filter(|&player| player.is_alive() && !player.is_host()) {
            let idler = self.people.entry(player.handle()).or_default();
            idler.seconds += passed;
            let left = limit - idler.seconds;
            if left <= 0.0 {
                journal::triggered(player, "Game_idle_kick");
                notice::announce(world, Notice::new("#Idle_Kicked").with(player.name()));
                player.kick("You were idle for too long");
                // One at a time, since the next may then be alone.
                return;
            }
            if left <= WARNING_SECONDS.min(limit / 2.0) && !std::mem::replace(&mut idler.is_warned, true) {
                notice::tell(player, Notice::new("#Idle_Warning").with(format_args!("{left:.0}")));
            }
        }
    }
}
