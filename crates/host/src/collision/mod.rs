//! The shapes that things collide with. They never change, so the server and its clients share them.

mod hull;
mod map;
mod model;
mod posed;
mod shape;
mod studio;
mod visibility;

pub(crate) use hull::{Plane, Sweep};
pub(crate) use map::{BrushHull, Map};
pub(crate) use model::{Brush, Model, ModelKind};
pub use posed::PosedModel;
pub(crate) use posed::bone_from_rows;
pub(crate) use shape::{Bounds, Shape};
pub(crate) use studio::{Pose, Studio};
pub(crate) use visibility::Reach;
