//! How many bytes of effects may go out.
//!
//! GoldSrc gathers a client's unreliable messages in 4,000 bytes, and throws away all of them, sounds
//! included, if they do not fit in the packet beside the snapshot.

const BURST_BYTES: f32 = 1200.0;
const BYTES_A_SECOND: f32 = 6000.0;
/// The part of a burst that background effects may use.
const BACKGROUND_SHARE: f32 = 0.6;

/// A leaky bucket.
#[derive(Default)]
pub(in crate::server) struct Allowance {
    spent: f32,
    reckoned_at: f32,
}

impl Allowance {
    pub(in crate::server) fn spend(&mut self, bytes: usize, background: bool, now: f32) -> bool {
        // A player's command runs on that player's clock, which can be behind.
        let now = now.max(self.reckoned_at);
        self.spent = (self.spent - (now - self.reckoned_at) * BYTES_A_SECOND).max(0.0);
        self.reckoned_at = now;
        let limit = BURST_BYTES * if background { BACKGROUND_SHARE } else { 1.0 };
        let affordable = self.spent + bytes as f32 <= limit;
        if affordable {
            self.spent += bytes as f32;
        }
        affordable
    }
}
