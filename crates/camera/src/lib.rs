//! Who owns the view, and how a camera moves. Nothing here needs an engine. `docs/cameras.md` is the manual.
//!
//! ```
//! use camera::{Claim, Clock, Director, Policy};
//!
//! let mut director = Director::default();
//! let death = director.start(Claim::new("death", 100, Policy::HUD), Clock::from(0.0), "my scene").unwrap();
//! director.start(Claim::new("intro", 200, Policy::empty()), Clock::from(1.0).lasting(60), "another");
//! assert!(!director.stop(death), "the intro has replaced it");
//! director.advance(4.0);
//! assert_eq!(director.policy(), Policy::all());
//! ```
#![warn(missing_docs)]

mod angles;
mod claim;
mod clock;
mod collision;
mod director;
mod rigs;

pub use angles::Angles;
pub use claim::{Claim, Policy, Release};
pub use clock::{Clock, Playhead, TICK};
pub use collision::{Boom, Walls, keep_clear};
pub use director::{Director, Owner, Session};
pub use rigs::{Orbit, Path, Pose, Rig, ease};
