//! What the reference traces do not cover.

mod bodies;
mod footsteps;
mod frame_rate;
mod invariants;
mod materials;
mod stuck;
mod yard;
