//! What must reach a client reliably, and yet must not flood it.
//!
//! GoldSrc drops a client for whom 3,990 bytes are waiting, and a map can ask for any amount at once. So
//! the server keeps what each player should be seeing and hearing, and tells them the difference a little at
//! a time. It does so as their commands arrive, and therefore stops while their connection stalls.

use super::Player;
use super::allowance::{Allowance, Rate};
use super::armoury::TableTold;
use super::decals::DecalsTold;
use super::loops::LoopsTold;
use super::posts::Posts;
use super::prints::Prints;
use super::senses::Senses;

const RATE: Rate = Rate { burst: 700.0, each_second: 1600.0 };

/// What one client has been told, and has yet to be.
#[derive(Default)]
pub(super) struct Feed {
    allowance: Allowance,
    pub table: TableTold,
    pub emitters: super::particles::EmittersTold,
    pub effects: super::screen_effects::EffectsTold,
    pub pause: super::pause::PauseTold,
    pub senses: Senses,
    pub prints: Prints,
    pub posts: Posts,
    pub loops: LoopsTold,
    pub decals: DecalsTold,
}

impl Player<'_> {
    pub(super) fn feed_client(self) {
        if !self.is_bot() && self.world.is_active() {
            self.feed_pause();
            self.feed_senses();
            self.feed_weapon_table();
            self.feed_prints();
            self.feed_loops();
            self.feed_posts();
            self.feed_screen_effects();
            self.feed_emitters();
            self.feed_decals();
        }
    }

    /// `access` must not call the engine.
    pub(super) fn feed<R: Default>(self, access: impl FnOnce(&mut Feed) -> R) -> R {
        self.seat(|seat| access(&mut seat.feed))
    }

    /// Whether their feed has room for a message now, which is then taken.
    pub(super) fn afford(self, bytes: usize) -> bool {
        let now = self.world.real_time();
        self.feed(|feed| feed.allowance.spend(bytes, RATE, now))
    }
}
