//! The C layouts, tables and constants that GoldSrc shares with a game.
//!
//! Types, fields and constants keep the engine's names. The types are generated from our own headers
//! in `include/`, and every build asserts the offsets and sizes in `layout.tsv` for its target.
//!
//! Xash3D's `playermove_t`, `movevars_t`, `cldll_func_t`, `event_api_t` and `player_info_t` are longer
//! than these, so never step from one to the next. Its `netadr_t::type_` is only the low 16 bits for an
//! IPv6 address, and its `cldll_func_t` differs after `pChatInputPosition`.
//!
//! `cargo test -p engine-abi --features bindgen` checks that `src/types.rs` is what the headers
//! generate. After editing a header, run it with `MINDTEAM_REGENERATE=1` to rewrite that file. Only
//! this test needs libclang.
#![allow(unsafe_code)]

mod constants;
mod layout;
mod library;
#[allow(non_camel_case_types, non_snake_case, clippy::type_complexity, clippy::undocumented_unsafe_blocks)]
#[rustfmt::skip]
mod types;

pub use constants::*;
pub use library::GameLibrary;
pub use types::*;
