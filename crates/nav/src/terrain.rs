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

/// What fills a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Medium {
    Air,
    Water,
    /// Lava or slime.
    Harmful,
}

/// The terrain's own number for something that is in the way only at times, such as a door or a fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GateId(pub u16);

/// What a move goes through. Each costs its [toll](crate::Graph::set_toll).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Passage {
    /// A solid that must be opened or broken.
    pub gate: Option<GateId>,
    /// Something that does not stop a player, but is best kept out of.
    pub hazard: Option<GateId>,
}

impl Passage {
    pub(crate) fn or(self, other: Self) -> Self {
        Self { gate: self.gate.or(other.gate), hazard: self.hazard.or(other.hazard) }
    }
}

/// A map, without its players. One that is all solid and air needs only `sweep`.
pub trait Terrain {
    /// Moves a box's feet from one point towards another. There is no answer if it starts in a solid.
    fn sweep(&self, hull: Hull, from: Vec3, to: Vec3) -> Option<Sweep>;

    /// The same, with every gate out of the way.
    fn sweep_open(&self, hull: Hull, from: Vec3, to: Vec3) -> Option<Sweep> {
        self.sweep(hull, from, to)
    }

    /// Whether a gate may be within two strides of a player at `feet`.
    fn is_near_gate(&self, _feet: Vec3) -> bool {
        false
    }

    /// What a box goes through on a straight line.
    fn passage(&self, _hull: Hull, _from: Vec3, _to: Vec3) -> Passage {
        Passage::default()
    }

    /// What fills a point.
    fn medium(&self, _point: Vec3) -> Medium {
        Medium::Air
    }

    /// If a player on a straight line enters a teleporter: a place just inside it, and where they come out.
    fn portal(&self, _from: Vec3, _to: Vec3) -> Option<(Vec3, Vec3)> {
        None
    }
}
