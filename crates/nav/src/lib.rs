//! Finds the ways round a map by tracing players' boxes through it. It knows no engine and no game.
//!
//! A [`Survey`] of some [`Terrain`] grows a [`Graph`], a [`Planner`] finds a [`Route`] in that, and the
//! route says where to head next. Every position is that of a player's feet.
#![warn(missing_docs)]

mod graph;
mod planner;
mod probe;
mod regions;
mod route;
mod survey;
mod terrain;

pub use graph::{Gait, Graph, NodeId};
pub use planner::Planner;
pub use route::{Heading, Route};
pub use survey::Survey;
pub use terrain::{Hull, Sweep, Terrain};
