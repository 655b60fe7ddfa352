//! What movement asks of its surroundings.

use crate::{Hull, Material, Sound};
use glam::Vec3;

/// Names a solid or a ladder for the length of one command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntityIndex(pub u16);

impl EntityIndex {
    /// The map itself.
    pub const WORLD: Self = Self(0);
}

/// What fills a point, by the engine's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Contents(pub i32);

impl Contents {
    pub const EMPTY: Self = Self(-1);
    pub const SOLID: Self = Self(-2);
    pub const WATER: Self = Self(-3);
    pub const SLIME: Self = Self(-4);
    pub const LAVA: Self = Self(-5);
    const FIRST_CURRENT: Self = Self(-9);
    const LAST_CURRENT: Self = Self(-14);

    /// Whether a player swims in it. As in the stock games, that includes the sky.
    #[inline]
    pub fn is_liquid(self) -> bool {
        (Self::LAST_CURRENT.0..=Self::WATER.0).contains(&self.0)
    }

    /// The direction of flowing water.
    #[inline]
    pub fn current(self) -> Option<Vec3> {
        const FLOWS: [Vec3; 6] = [Vec3::X, Vec3::Y, Vec3::NEG_X, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z];
        FLOWS.get(usize::try_from(Self::FIRST_CURRENT.0.checked_sub(self.0)?).ok()?).copied()
    }
}

impl Default for Contents {
    fn default() -> Self {
        Self::EMPTY
    }
}

/// How far a hull got along a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trace {
    /// The share of the line that was free.
    pub fraction: f32,
    pub end: Vec3,
    /// The normal of the plane that stopped it, or zero.
    pub normal: Vec3,
    /// That plane's distance from the world's origin.
    pub distance: f32,
    pub hit: Option<EntityIndex>,
    pub starts_solid: bool,
    pub all_solid: bool,
}

impl Trace {
    /// A trace that met nothing on its way to `end`.
    #[inline]
    pub const fn clear(end: Vec3) -> Self {
        Self {
            fraction: 1.0,
            end,
            normal: Vec3::ZERO,
            distance: 0.0,
            hit: None,
            starts_solid: false,
            all_solid: false,
        }
    }

    #[inline]
    pub(crate) fn is_clear(&self) -> bool {
        self.fraction == 1.0
    }

    #[inline]
    pub(crate) fn is_embedded(&self) -> bool {
        self.starts_solid || self.all_solid
    }

    /// Whether it ended on a slope gentle enough to stand on: about 45 degrees.
    #[inline]
    pub(crate) fn found_floor(&self) -> bool {
        self.normal.z >= 0.7
    }
}

/// A player's surroundings. They must not change during a command.
pub trait World {
    /// Sweeps a hull from one point towards another. A start inside the map must be reported; one inside
    /// an entity may be hidden by another solid that stops the hull at once.
    fn trace(&mut self, hull: Hull, from: Vec3, to: Vec3) -> Trace;

    /// The solid that a hull at this point overlaps.
    fn obstacle(&mut self, hull: Hull, at: Vec3) -> Option<EntityIndex>;

    /// Whether anything is solid besides the map.
    fn has_solid_entities(&self) -> bool;

    fn is_player(&self, solid: EntityIndex) -> bool;

    fn contents(&mut self, at: Vec3) -> Contents;

    /// The ladder that a hull at this point overlaps.
    fn ladder(&mut self, hull: Hull, at: Vec3) -> Option<EntityIndex>;

    /// The normal of the ladder's face that lies between this point and its middle.
    fn ladder_face(&mut self, ladder: EntityIndex, from: Vec3) -> Option<Vec3>;

    /// The player ran into `trace.hit` at this velocity. One solid may be reported several times.
    fn touch(&mut self, trace: &Trace, velocity: Vec3);

    /// Whether sounds are wanted: not while a client replays a command. When they are not, none of the
    /// methods below is called.
    fn is_audible(&self) -> bool;

    /// The material of `ground` below this point.
    fn material(&mut self, ground: EntityIndex, above: Vec3) -> Material;

    /// A random number below `count`. It only ever chooses between sounds.
    fn pick(&mut self, count: usize) -> usize;

    fn play(&mut self, sound: Sound);
}
