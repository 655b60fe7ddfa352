//! A limit on how fast a player's commands are taken.

use super::Player;
use super::allowance::{Allowance, Rate};

/// A client sends a dozen commands by itself on entering, and they must pass at any rate.
const BURST: f32 = 40.0;

crate::cvars! {
    /// Console commands a second that a player can keep up, after a burst of 40; 0 for no limit.
    server static COMMAND_RATE: f32 = ("sv_commandrate", "10");
}

#[derive(Default)]
pub(super) struct Flood {
    allowance: Allowance,
    /// When they may next be told that they are being ignored.
    next_warning: f32,
}

impl Player<'_> {
    /// Counts one command, and says whether it is to be run.
    pub(super) fn may_command(self) -> bool {
        const WARNING_SECONDS: f32 = 5.0;
        let (each_second, now) = (COMMAND_RATE.get(self.world), self.world.real_time());
        let rate = Rate { burst: BURST, each_second };
        if each_second <= 0.0 || self.seat(|seat| seat.flood.allowance.spend(1, rate, now)) {
            return true;
        }
        if now >= self.seat(|seat| seat.flood.next_warning) {
            self.seat(|seat| seat.flood.next_warning = now + WARNING_SECONDS);
            self.print("You are sending commands too fast, and some were ignored.");
        }
        false
    }
}
