//! Working out from its keys where a brush goes, and how fast.

use sdk::{Angles, Edict, Keys, Vec3};

use crate::shape::{direction, passable_brush, solid_brush};

/// The network carries no origin much further out.
const FURTHEST: f32 = 16_000.0;
/// In units or degrees a second.
const FASTEST: f32 = 10_000.0;
const MOST_DEGREES: f32 = 36_000.0;

/// Gives it its brush. Only its class decides how it moves, whatever `avelocity` the map gave.
pub fn shape(me: Edict, is_solid: bool) {
    me.set_spin(Angles::default());
    // The engine takes the skin of a brush that is not solid for what fills it.
    me.set_skin(0);
    if is_solid {
        solid_brush(me)
    } else {
        passable_brush(me)
    };
}

/// Editors leave out a key that is 0, so 0 must mean the same as none.
pub fn or_usual(value: f32, usual: f32) -> f32 {
    if value == 0.0 { usual } else { value }
}

pub fn speed(given: f32, usual: f32) -> f32 {
    or_usual(given, usual).abs().min(FASTEST)
}

pub fn degrees(given: f32) -> f32 {
    given.clamp(-MOST_DEGREES, MOST_DEGREES)
}

pub fn within_map(origin: Vec3) -> Vec3 {
    origin.clamp(Vec3::splat(-FURTHEST), Vec3::splat(FURTHEST))
}

/// Its origin once it has slid its own length, less `lip`, the way that its angles point. They are cleared.
pub fn slid(me: Edict, lip: f32) -> Vec3 {
    /// The engine adds a unit to each side of a brush's box.
    const PADDING: f32 = 2.0;
    let way = direction(me);
    // Its box was worked out while it was still turned.
    me.set_origin(me.origin());
    within_map(me.origin() + way * (way.abs().dot(me.size() - PADDING) - lip))
}

/// Pitch, yaw and roll, for arithmetic.
pub fn angles_of(me: Edict) -> Vec3 {
    <[f32; 3]>::from(me.angles()).into()
}

pub fn as_angles(angles: Vec3) -> Angles {
    angles.to_array().into()
}

/// The flags that choose what a brush turns about. With neither it is the upright axis.
#[derive(Keys)]
pub struct Axis {
    /// Turns about the X axis
    #[flag(64)]
    pub about_x: bool,
    /// Turns about the Y axis
    #[flag(128)]
    pub about_y: bool,
}

impl Axis {
    /// One degree about it, as pitch, yaw and roll.
    pub fn degree(&self) -> Vec3 {
        match (self.about_x, self.about_y) {
            (true, _) => Vec3::Z,
            (_, true) => Vec3::X,
            _ => Vec3::Y,
        }
    }
}

/// The keys of a brush that turns between two positions.
#[derive(Keys)]
pub struct Swing {
    /// Degrees that it turns, anticlockwise.
    #[key]
    distance: f32,
    /// Turns the other way
    #[flag(2)]
    is_reversed: bool,
    #[key(flatten)]
    axis: Axis,
}

impl Swing {
    /// The whole turn, as pitch, yaw and roll.
    pub fn turn(&self) -> Vec3 {
        self.axis.degree() * degrees(if self.is_reversed { -self.distance } else { self.distance })
    }
}
