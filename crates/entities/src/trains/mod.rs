//! Brushes that follow paths, and those paths.

mod corner;

pub use corner::Corner;
