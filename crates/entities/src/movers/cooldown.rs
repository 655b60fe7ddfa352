use sdk::Edict;

/// Keeps something from happening as often as frames or commands come.
#[derive(Default)]
pub struct Cooldown {
    over_at: f32,
}

impl Cooldown {
    /// Whether the last wait is over. If so, another of `seconds` begins.
    pub fn take(&mut self, me: Edict, seconds: f32) -> bool {
        let now = me.world().time();
        let is_over = now >= self.over_at;
        if is_over {
            self.over_at = now + seconds;
        }
        is_over
    }
}
