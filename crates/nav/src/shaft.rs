//! Ladders and lifts: the ways straight up and down.

use glam::{Vec2, Vec3};

use crate::probe::{self, STEP_HEIGHT};
use crate::{Footing, Gait, Hull, Terrain};

/// How far to the side a ladder or a floor can be stepped to.
const REACH: f32 = 52.0;
/// How far above or below the feet a ladder can be taken hold of.
const RISE: f32 = 40.0;
const WIDEST_DECK: Vec2 = Vec2::splat(256.0);
/// Stepping off is not for falling further than this.
const LET_GO: f32 = 64.0;

/// A way up that the map provides. It joins the graph where the survey comes near it.
#[derive(Clone, Debug)]
pub enum Shaft {
    /// One face of a ladder.
    Ladder {
        /// The way that a climber faces.
        facing: Vec2,
        /// Where a climber's feet can be, from the bottom up, each [`Shaft::RUNG`] or less above the last.
        rungs: Vec<Vec3>,
    },
    /// A platform that rises when it is stood on.
    Lift {
        /// The middle of its floor, when down and when up.
        ends: [Vec3; 2],
        /// From its middle to a corner.
        half_size: Vec2,
    },
}

impl Shaft {
    /// The height between a ladder's nodes.
    pub const RUNG: f32 = 24.0;

    /// The stops that are worth trying from a node.
    pub(crate) fn stops_from(&self, from: Vec3, footing: Footing) -> impl Iterator<Item = Vec3> {
        let is_near =
            |stop: &Vec3| (*stop - from).truncate().length() < REACH && (stop.z - from.z).abs() < RISE;
        let stops = match self {
            Self::Lift { ends: [bottom, top], .. } if bottom.distance(from) < 1.0 => [Some(*top), None],
            Self::Lift { ends: [bottom, _], .. } => [Some(*bottom).filter(is_near), None],
            Self::Ladder { rungs, .. } => {
                let own = rungs.iter().position(|rung| rung.distance(from) < 1.0);
                match own.filter(|_| matches!(footing, Footing::Rung(_))) {
                    Some(own) => {
                        [own + 1, own.wrapping_sub(1)].map(|next| rungs.get(next).copied().filter(is_near))
                    }
                    None => {
                        let climb = |rung: &Vec3| (rung.z - from.z - STEP_HEIGHT / 2.0).abs();
                        let near = rungs.iter().copied().filter(is_near);
                        [near.min_by(|a, b| climb(a).total_cmp(&climb(b))), None]
                    }
                }
            }
        };
        stops.into_iter().flatten()
    }

    /// How far each way a rider can walk on it, if it is a lift whose top is at `place`.
    pub(crate) fn deck_at(&self, place: Vec3) -> Option<Vec2> {
        match *self {
            Self::Lift { ends: [_, top], half_size } if top.distance(place) < 1.0 => {
                Some(half_size.min(WIDEST_DECK))
            }
            _ => None,
        }
    }

    pub(crate) fn footing_at(&self, stop: Vec3) -> Footing {
        match *self {
            Self::Ladder { facing, .. } => Footing::Rung(facing),
            Self::Lift { ends: [bottom, _], .. } if bottom == stop => Footing::Floor,
            Self::Lift { .. } => Footing::Lift,
        }
    }

    /// How a stop is reached, if nothing is in the way.
    pub(crate) fn gait_to(&self, terrain: &impl Terrain, from: Vec3, stop: Vec3) -> Option<Gait> {
        let is_clear = |from, to| terrain.sweep(Hull::Crouching, from, to).is_some_and(|it| it.hit.is_none());
        let mut corners = [from.with_z(stop.z), stop.with_z(from.z)].into_iter();
        let gait = match self.footing_at(stop) {
            Footing::Floor => Gait::Walk,
            Footing::Lift => Gait::Ride,
            _ => Gait::Climb,
        };
        (corners.any(|corner| is_clear(from, corner) && is_clear(corner, stop)) || is_clear(from, stop))
            .then_some(gait)
    }
}

/// From a ladder, or across the `deck` of a lift, to the floor at `to`.
pub fn step_off(terrain: &impl Terrain, from: Vec3, deck: Vec2, to: Vec2) -> Option<(Vec3, Gait)> {
    if ((to - from.truncate()).abs() - deck).max(Vec2::ZERO).length() > REACH {
        return None;
    }
    let (end, gait) = probe::on_foot(terrain, from, to)?;
    (from.z - end.z < LET_GO || terrain.medium(end.with_z(from.z)) == crate::Medium::Water)
        .then_some((end, gait))
}
