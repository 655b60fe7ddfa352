//! A scene's time. All that a scene shows is a function of it, so a late viewer only has to ask for a later moment.

/// Scenes count in ticks of this many seconds.
pub const TICK: f32 = 0.05;
/// A sound that is later than this many ticks would no longer go with its picture.
const LATEST_CUE: f32 = 5.0;

/// When a scene began on the server's clock, and how long it lasts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clock {
    /// In seconds.
    pub start: f32,
    /// None if it goes on until it is stopped.
    pub ticks: Option<u16>,
}

/// One that starts at this time, and has no end.
impl From<f32> for Clock {
    fn from(start: f32) -> Self {
        Self { start, ticks: None }
    }
}

impl Clock {
    /// The same, with an end.
    pub fn lasting(self, ticks: u16) -> Self {
        Self { ticks: Some(ticks), ..self }
    }

    /// How long it has run, and 0 before it starts.
    pub fn seconds_at(self, now: f32) -> f32 {
        (now - self.start).max(0.0)
    }

    /// The same in ticks.
    pub fn ticks_at(self, now: f32) -> f32 {
        self.seconds_at(now) / TICK
    }

    /// How far it is from one tick to another, from 0 to 1.
    pub fn share(self, now: f32, from: f32, to: f32) -> f32 {
        ((self.ticks_at(now) - from) / (to - from).max(f32::EPSILON)).clamp(0.0, 1.0)
    }

    /// Whether its time is up. One that starts at no real time is over, or it could hold the view for ever.
    pub fn is_over(self, now: f32) -> bool {
        !self.start.is_finite() || self.ticks.is_some_and(|ticks| self.ticks_at(now) >= ticks.into())
    }
}

/// Tells when the moments of sounds come. Those that passed before it first looked, or during a stall, are skipped.
#[derive(Clone, Copy, Debug, Default)]
pub struct Playhead {
    furthest: Option<f32>,
}

impl Playhead {
    /// Moves on to a tick. The answer says of a cue's tick whether it has just come.
    pub fn advance(&mut self, to: f32) -> impl Fn(f32) -> bool + use<> {
        // A client's clock can step back, and must not play anything twice.
        let from = self.furthest.unwrap_or(to);
        self.furthest = Some(from.max(to));
        move |cue| from < cue && cue <= to && to - cue <= LATEST_CUE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn played(ticks: &[f32]) -> Vec<f32> {
        let mut playhead = Playhead::default();
        let due = |&tick: &f32| {
            let has_come = playhead.advance(tick);
            [4.0, 30.0, 60.0].into_iter().filter(move |&cue| has_come(cue))
        };
        ticks.iter().flat_map(due).collect()
    }

    #[test]
    fn a_cue_comes_once_and_never_to_someone_who_missed_it() {
        assert_eq!(played(&[0.0, 4.5, 3.5, 5.0, 29.0, 31.0, 59.0, 60.0]), [4.0, 30.0, 60.0]);
        assert_eq!(played(&[4.5, 29.0, 31.0]), [30.0]);
        assert_eq!(played(&[0.0, 5.0, 58.0, 61.0]), [4.0, 60.0]);
    }

    #[test]
    fn a_tick_is_fifty_milliseconds() {
        let clock = Clock::from(10.0).lasting(60);
        assert_eq!([9.0, 12.99, 13.01].map(|now| clock.is_over(now)), [false, false, true]);
        assert_eq!([9.0, 11.5, 20.0].map(|now| clock.share(now, 20.0, 40.0)), [0.0, 0.5, 1.0]);
        assert!(Clock::from(f32::NAN).is_over(0.0) && !Clock::from(0.0).is_over(1e9));
    }
}
