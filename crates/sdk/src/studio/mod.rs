//! Poses studio models. The server's hitboxes and the client's picture both come from [`Rig::pose`].
//!
//! A pose depends only on an entity's networked fields and the time; see [`PoseFields`].

pub(crate) mod cache;
pub(crate) mod hitboxes;
mod layers;
mod matrices;
#[doc(hidden)]
pub mod moment;
mod pose;
pub(crate) mod renderer;
pub(crate) mod track;
mod winding;

pub(crate) use layers::phase_byte;
pub use layers::{FadingPose, Layers};
pub use pose::{Bones, PoseFields, Rig};
