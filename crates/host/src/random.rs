//! The seeded generator behind `RandomLong` and `RandomFloat`.

use std::cell::RefCell;

pub(crate) struct Random(RefCell<fastrand::Rng>);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(RefCell::new(fastrand::Rng::with_seed(seed)))
    }

    /// From `low` to `high`, both included.
    pub fn long(&self, low: i32, high: i32) -> i32 {
        if high <= low { low } else { self.0.borrow_mut().i32(low..=high) }
    }

    pub fn float(&self, low: f32, high: f32) -> f32 {
        low + self.0.borrow_mut().f32() * (high - low)
    }
}
