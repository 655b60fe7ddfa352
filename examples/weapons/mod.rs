//! Three example weapons. To try them, copy this folder into a project's `shared/src/`, add `mod weapons;` to
//! the `lib.rs` there, and move `scenes.rs` to `tests/scenes/`, with a `mod` line of its own.

mod burst;
mod charged;
mod launcher;

sdk::weapon_table!("weapons.toml");
