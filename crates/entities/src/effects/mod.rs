//! What is only seen or heard, and beams, which can also hurt.

mod ambient;
mod beams;
mod bubbles;
mod cyclers;
mod decal;
mod flipbook;
mod funnel;
mod particles;
mod render;
mod room;
mod screen;
pub(crate) mod spark;
mod sprites;
mod text;
