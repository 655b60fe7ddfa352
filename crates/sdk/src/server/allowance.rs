//! A limit on how fast bytes go out.

#[derive(Clone, Copy)]
pub(super) struct Rate {
    pub burst: f32,
    pub each_second: f32,
}

/// A leaky bucket. The last message may overfill it, so that small ones cannot starve a large one.
#[derive(Default)]
pub(super) struct Allowance {
    spent: f32,
    reckoned_at: f32,
}

impl Allowance {
    pub fn spend(&mut self, bytes: usize, rate: Rate, now: f32) -> bool {
        // A player's command runs on that player's clock, which can be behind.
        let now = now.max(self.reckoned_at);
        self.spent = (self.spent - (now - self.reckoned_at) * rate.each_second).max(0.0);
        self.reckoned_at = now;
        let affordable = self.spent < rate.burst;
        if affordable {
            self.spent += bytes as f32;
        }
        affordable
    }
}
