//! Cutting the server's time into commands.

/// A client with the usual settings sends no shorter ones.
const SHORTEST_MSEC: i64 = 10;

/// How far a bot's commands have got. Counting from the map's start loses no fraction of a millisecond.
pub struct CommandClock {
    ran_until_ms: i64,
}

fn milliseconds(seconds: f32) -> i64 {
    (f64::from(seconds) * 1000.0).round() as i64
}

impl CommandClock {
    /// On a fast server, bots in different slots get their commands in different frames.
    pub fn new(now: f32, slot: usize) -> Self {
        Self { ran_until_ms: milliseconds(now) + slot as i64 % SHORTEST_MSEC }
    }

    /// The length of the command that is due, if one is. What a long stall leaves over is dropped.
    pub fn take(&mut self, now: f32) -> Option<u8> {
        let elapsed = milliseconds(now) - self.ran_until_ms;
        (elapsed >= SHORTEST_MSEC).then(|| {
            self.ran_until_ms += elapsed;
            u8::try_from(elapsed).unwrap_or(u8::MAX)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_add_up_to_the_time_passed_at_any_frame_rate() {
        for start in [1.0, 40_000.0] {
            for rate in [30, 60, 72, 100, 128, 333, 1000] {
                let mut clock = CommandClock::new(start as f32, 0);
                let times = (1..=60 * rate).map(|frame| (start + f64::from(frame) / f64::from(rate)) as f32);
                let commands: Vec<u32> = times.filter_map(|now| clock.take(now)).map(u32::from).collect();
                let total: u32 = commands.iter().sum();
                assert!((59_991..=60_000).contains(&total), "{total} ms at {rate} frames a second");
                assert!((30 * 60..=100 * 60).contains(&commands.len()), "{} at {rate}", commands.len());
            }
        }
    }
}
