//! Weapons, run without an engine.
