//! The time that the game library takes, with the engine's work on whatever it asks for.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// Time inside the game library, by the kind of work.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameTime {
    /// `PM_Move`.
    pub moving: Duration,
    /// `AddToFullPack` and the encoders.
    pub packing: Duration,
    /// Every other call.
    pub other: Duration,
}

impl GameTime {
    /// All of it.
    pub fn total(self) -> Duration {
        self.moving + self.packing + self.other
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Work {
    Moving,
    Packing,
    Other,
}

#[derive(Default)]
pub(crate) struct Stopwatch {
    /// Off, too, during a call that is being timed, so that those within it count once.
    is_on: Cell<bool>,
    /// What timing nothing comes to. Some calls take less than that.
    overhead: Cell<Duration>,
    laps: [Cell<(Duration, u32)>; 3],
}

impl Stopwatch {
    pub fn start(&self) {
        const BATCH: u32 = 1000;
        self.is_on.set(true);
        let batch = |_| {
            (0..BATCH).for_each(|_| self.time(Work::Other, || ()));
            self.laps[Work::Other as usize].take().0 / BATCH
        };
        self.overhead.set((0..100).map(batch).min().unwrap_or_default());
    }

    #[inline]
    pub fn time<R>(&self, work: Work, call: impl FnOnce() -> R) -> R {
        let began = self.is_on.take().then(Instant::now);
        let result = call();
        if let Some(taken) = began.map(|began| began.elapsed()) {
            self.laps[work as usize].update(|(time, count)| (time + taken, count + 1));
            self.is_on.set(true);
        }
        result
    }

    pub fn take(&self) -> GameTime {
        let [moving, packing, other] = self.laps.each_ref().map(|lap| {
            let (time, count) = lap.take();
            time.saturating_sub(self.overhead.get() * count)
        });
        GameTime { moving, packing, other }
    }
}
