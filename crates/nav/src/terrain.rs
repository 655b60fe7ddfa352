//! What navigation asks of a map.

use glam::Vec3;

/// A player's box, 32 units wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Hull {
    Standing,
    Crouching,
}

impl Hull {
    /// From the feet to the centre.
    pub const fn half_height(self) -> f32 {
        match self {
            Self::Standing => 36.0,
            Self::Crouching => 18.0,
        }
    }
}

/// How far a box got.
#[derive(Clone, Copy, Debug)]
pub struct Sweep {
    /// Where its feet stopped.
    pub end: Vec3,
    /// Which way the surface that stopped it faces, if one did.
    pub hit: Option<Vec3>,
}

/// The solid parts of a map, without its players.
pub trait Terrain {
    /// Moves a box's feet from one point towards another. There is no answer if it starts in a solid.
    fn sweep(&self, hull: Hull, from: Vec3, to: Vec3) -> Option<Sweep>;
}
