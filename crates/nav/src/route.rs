//! Following a planned way.

use arrayvec::ArrayVec;
use glam::Vec3;

use crate::graph::SPACING;
use crate::probe::{self, HIGHEST_LEDGE, STEP_HEIGHT};
use crate::{Gait, NodeId, Terrain};

const MOST_WAYPOINTS: usize = 128;
/// A waypoint this near has been reached. It is less than the step aside into a narrow gap.
const REACHED: f32 = 8.0;
/// An obstacle this near has been run into.
const BUMP: f32 = 4.0;
/// How many waypoints a shortcut tries to skip, and how long it may be.
const SKIPS: [usize; 3] = [4, 2, 1];
const LONGEST_SHORTCUT: f32 = 200.0;

#[derive(Clone, Copy)]
pub(crate) struct Waypoint {
    pub node: NodeId,
    pub position: Vec3,
    /// How it is reached from the one before.
    pub gait: Gait,
}

/// What is left of a way through a graph.
pub struct Route {
    /// The next is last.
    left: ArrayVec<Waypoint, MOST_WAYPOINTS>,
}

/// What to do next on a route.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Heading {
    /// The node to head for.
    pub node: NodeId,
    /// Where that is.
    pub position: Vec3,
    /// Whether to jump now, or to keep the legs tucked if in the air already.
    pub jump: bool,
    /// Whether to crouch.
    pub duck: bool,
    /// It is too high to get to from here, as after a fall. The route is no more use.
    pub is_out_of_reach: bool,
}

impl Route {
    pub(crate) fn new(waypoints: impl Iterator<Item = Waypoint>) -> Self {
        let mut left: ArrayVec<_, MOST_WAYPOINTS> = waypoints.take(MOST_WAYPOINTS).collect();
        left.reverse();
        Self { left }
    }

    /// The places still to be passed, and how each is reached.
    pub fn waypoints(&self) -> impl Iterator<Item = (Vec3, Gait)> {
        self.left.iter().rev().map(|waypoint| (waypoint.position, waypoint.gait))
    }

    /// Drops the waypoints that a player at `feet` has passed. There is no heading once all have been.
    pub fn follow(&mut self, terrain: &impl Terrain, feet: Vec3, on_ground: bool) -> Option<Heading> {
        while self.has_passed_next(feet, on_ground) {
            self.left.pop();
        }
        let Waypoint { node, position, gait } = *self.left.last()?;
        let (rise, run) = (position.z - feet.z, (position - feet).truncate().length());
        // A little off the line, the side of a ramp or a staircase is higher than a step.
        let has_bumped = on_ground
            && gait == Gait::Walk
            && rise > STEP_HEIGHT / 2.0
            && probe::is_barred(terrain, feet, feet.move_towards(position.with_z(feet.z), BUMP));
        let jump = match (gait, on_ground) {
            (Gait::Jump, true) => probe::is_barred(terrain, feet, position),
            (Gait::Jump, false) => true,
            (_, true) => has_bumped,
            (_, false) => rise > 0.0,
        };
        let is_out_of_reach = on_ground && rise > HIGHEST_LEDGE + if has_bumped { 0.0 } else { run };
        let is_near = feet.distance(position) < SPACING * 2.0;
        // Getting down takes a moment, so it starts a waypoint early.
        let duck = self.waypoints().take(if is_near { 2 } else { 1 }).any(|(_, gait)| gait == Gait::Crouch);
        Some(Heading { node, position, jump, duck, is_out_of_reach })
    }

    /// Skips ahead where a straight walk will do. It takes dozens of sweeps: call it a few times a second.
    pub fn straighten(&mut self, terrain: &impl Terrain, feet: Vec3) {
        let plain = self.waypoints().take_while(|&(_, gait)| gait == Gait::Walk).count();
        let skip = SKIPS.into_iter().filter(|&skip| skip < plain).find(|&skip| {
            let to = self.left[self.left.len() - 1 - skip].position;
            feet.distance(to) < LONGEST_SHORTCUT && probe::is_stroll(terrain, feet, to)
        });
        self.left.truncate(self.left.len() - skip.unwrap_or(0));
    }

    fn has_passed_next(&self, feet: Vec3, on_ground: bool) -> bool {
        let mut waypoints = self.waypoints();
        let Some((next, gait)) = waypoints.next() else { return false };
        let past = (feet - next).truncate();
        let is_beyond = waypoints.next().is_none_or(|(after, _)| {
            let onwards = (after - next).truncate().normalize_or_zero();
            onwards.dot(past) > 0.0 && onwards.perp_dot(past).abs() < SPACING / 2.0
        });
        let is_level = (feet.z - next.z).abs() < STEP_HEIGHT + past.length().min(SPACING) / 2.0;
        let is_falling_to_it = gait == Gait::Drop && !on_ground && feet.z > next.z;
        (is_level || is_falling_to_it) && past.length() < if is_beyond { SPACING * 1.5 } else { REACHED }
    }
}
