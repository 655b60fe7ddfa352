//! The view model, effects and observing.
