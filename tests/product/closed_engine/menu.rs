//! The `GameUI007` library.
