//! Finds the ways round a map by tracing players' boxes through it. It knows no engine and no game.
//!
//! A [`Survey`] of some [`Terrain`] grows a [`Graph`], a [`Planner`] finds a [`Route`] in that, and the
//! route says where to head next. Every position is that of a player's feet.
#![warn(missing_docs)]

mod explorer;
mod file;
mod graph;
mod planner;
mod probe;
mod regions;
mod route;
mod shaft;
mod survey;
mod terrain;
mod water;

pub use file::FileError;
pub use graph::{Footing, Gait, Graph, NodeId};
pub use planner::Planner;
pub use route::{Heading, Route};
pub use shaft::Shaft;
pub use survey::Survey;
pub use terrain::{GateId, Hull, Medium, Passage, Sweep, Terrain};
