//! Following a planned way.

use arrayvec::ArrayVec;
use glam::Vec3;

use crate::graph::SPACING;
use crate::probe::{self, HIGHEST_LEDGE, STEP_HEIGHT};
use crate::{Footing, Gait, GateId, Hull, Medium, NodeId, Passage, Terrain, water};

const MOST_WAYPOINTS: usize = 128;
/// A waypoint this near has been reached. It is less than the step aside into a narrow gap.
const REACHED: f32 = 8.0;
/// An obstacle this near has been run into.
const BUMP: f32 = 4.0;
/// How many waypoints a shortcut tries to skip, and how long it may be.
const SKIPS: [usize; 3] = [4, 2, 1];
const LONGEST_SHORTCUT: f32 = 200.0;
/// How many waypoints a dive may skip, and how far apart the ones that it tries are.
const LONGEST_DIVE: usize = 16;
const DIVE_STEP: usize = 3;
/// A leap starts when the floor ends within this.
const TAKE_OFF: f32 = 10.0;
/// A lift may start while this many waypoints on it are still ahead.
const LIFT_WIDTH: usize = 5;
/// A swimmer bobs by this much.
const SWELL: f32 = 32.0;

#[derive(Clone, Copy)]
pub(crate) struct Waypoint {
    pub node: NodeId,
    pub position: Vec3,
    /// How it is reached from the one before.
    pub gait: Gait,
    pub passage: Passage,
    pub footing: Footing,
}

/// What is left of a way through a graph.
pub struct Route {
    /// The next is last.
    left: ArrayVec<Waypoint, MOST_WAYPOINTS>,
    goal: NodeId,
}

/// What to do next on a route.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Heading {
    /// The node to head for.
    pub node: NodeId,
    /// Where that is.
    pub position: Vec3,
    /// How it is reached.
    pub gait: Gait,
    /// What holds a player there.
    pub footing: Footing,
    /// Where the route goes on to from there, if it does.
    pub onwards: Option<Vec3>,
    /// Whether to jump now, or to keep the legs tucked if in the air already.
    pub jump: bool,
    /// Whether to crouch.
    pub duck: bool,
    /// It is too high to get to from here, as after a fall. The route is no more use.
    pub is_out_of_reach: bool,
}

impl Route {
    pub(crate) fn new(goal: NodeId, waypoints: impl Iterator<Item = Waypoint>) -> Self {
        let mut left: ArrayVec<_, MOST_WAYPOINTS> = waypoints.take(MOST_WAYPOINTS).collect();
        left.reverse();
        Self { left, goal }
    }

    /// Where the whole way ends, even if this route was cut short.
    pub fn goal(&self) -> NodeId {
        self.goal
    }

    /// What each of the moves that are left goes through, and where it ends.
    pub fn passages(&self) -> impl Iterator<Item = (Passage, Vec3)> {
        self.left.iter().rev().map(|waypoint| (waypoint.passage, waypoint.position))
    }

    /// The gates still to be passed, in order.
    pub fn gates(&self) -> impl Iterator<Item = GateId> {
        self.passages().filter_map(|(passage, _)| passage.gate)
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
        let Waypoint { node, position, gait, footing, .. } = *self.left.last()?;
        let (rise, run) = (position.z - feet.z, (position - feet).truncate().length());
        // A little off the line, the side of a ramp or a staircase is higher than a step.
        let has_bumped = on_ground
            && gait == Gait::Walk
            && rise > STEP_HEIGHT / 2.0
            && probe::is_barred(terrain, feet, feet.move_towards(position.with_z(feet.z), BUMP));
        let jump = match (gait, on_ground) {
            (Gait::Jump, true) => probe::is_barred(terrain, feet, position),
            (Gait::Jump | Gait::Leap, false) => true,
            (Gait::Leap, true) => {
                probe::is_brink(terrain, feet, (position - feet).with_z(0.0).normalize_or_zero() * TAKE_OFF)
            }
            // A ladder may begin overhead.
            (Gait::Climb, true) => rise > 0.0 && run < BUMP,
            (Gait::Climb | Gait::Ride, false) => false,
            (_, true) => has_bumped,
            (_, false) => rise > 0.0,
        };
        let is_lifted = gait == Gait::Ride || footing == Footing::Afloat;
        let is_out_of_reach =
            on_ground && !is_lifted && rise > HIGHEST_LEDGE + if has_bumped { 0.0 } else { run };
        let has_fallen_in =
            gait == Gait::Walk && !is_lifted && rise > SWELL + run && terrain.medium(feet) == Medium::Water;
        let is_near = feet.distance(position) < SPACING * 2.0;
        // What was surveyed as a floor may have broken or moved off.
        let is_gone = is_near && footing == Footing::Floor && probe::is_brink(terrain, position, Vec3::ZERO);
        let is_out_of_reach = is_out_of_reach || has_fallen_in || is_gone;
        // Getting down takes a moment, so it starts a waypoint early.
        let duck = self.waypoints().take(if is_near { 2 } else { 1 }).any(|(_, gait)| gait == Gait::Crouch);
        let fits = |hull| terrain.sweep(hull, position, position).is_some();
        let duck = duck
            || is_near && gait != Gait::Jump && !fits(Hull::Standing) && fits(Hull::Crouching)
            || gait == Gait::Climb && probe::needs_ducking(terrain, feet, position);
        let onwards = self.waypoints().nth(1).map(|(place, _)| place);
        Some(Heading { node, position, gait, footing, onwards, jump, duck, is_out_of_reach })
    }

    /// Skips ahead where a straight walk or dive will do. It takes dozens of sweeps: call it a few times a second.
    pub fn straighten(&mut self, terrain: &impl Terrain, feet: Vec3) {
        let is_plain = |it: &&Waypoint| {
            it.gait == Gait::Walk && it.footing == Footing::Floor && it.passage.gate.is_none()
        };
        let plain = self.left.iter().rev().take_while(is_plain).count();
        let skip = SKIPS.into_iter().filter(|&skip| skip < plain).find(|&skip| {
            let to = self.left[self.left.len() - 1 - skip].position;
            feet.distance(to) < LONGEST_SHORTCUT && probe::is_stroll(terrain, feet, to)
        });
        self.left.truncate(self.left.len() - skip.or_else(|| self.slant(terrain, feet)).unwrap_or(0));
    }

    /// How many waypoints a diver can skip. The graph only goes along the surface and straight down.
    fn slant(&self, terrain: &impl Terrain, feet: Vec3) -> Option<usize> {
        let is_open_water = |it: &&Waypoint| {
            matches!(it.footing, Footing::Afloat | Footing::Sunk)
                && it.passage.gate.or(it.passage.hazard).is_none()
        };
        let ahead = self.left.iter().rev().take(LONGEST_DIVE).take_while(is_open_water).count();
        let dives = (1..ahead).rev().map(|skip| (skip, self.left[self.left.len() - 1 - skip]));
        let deep = dives.filter(|(_, to)| to.footing == Footing::Sunk && to.position.z < feet.z - SWELL);
        let mut tries = deep.step_by(DIVE_STEP);
        tries.find(|(_, to)| water::is_clear(terrain, feet, to.position)).map(|(skip, _)| skip)
    }

    fn has_passed_next(&self, feet: Vec3, on_ground: bool) -> bool {
        let mut waypoints = self.left.iter().rev();
        let Some(next) = waypoints.next() else { return false };
        let after = waypoints.next();
        let (past, above) = ((feet - next.position).truncate(), feet.z - next.position.z);
        let is_beyond = after.is_none_or(|after| {
            let onwards = (after.position - next.position).truncate().normalize_or_zero();
            onwards.dot(past) > 0.0 && onwards.perp_dot(past).abs() < SPACING / 2.0
        });
        match next.footing {
            // Whoever gets there is somewhere else.
            Footing::Portal => false,
            Footing::Rung(_) => {
                let climb = after.map_or(0.0, |after| after.position.z - next.position.z);
                let is_further_on = above * climb > 0.0 && after.is_some_and(|it| it.gait == Gait::Climb);
                (above.abs() < REACHED || is_further_on) && (past.length() < SPACING / 2.0 || is_beyond)
            }
            Footing::Lift => above > -REACHED / 2.0,
            Footing::Afloat | Footing::Sunk => {
                above.abs() < SWELL && past.length() < if is_beyond { SPACING * 1.5 } else { SPACING / 2.0 }
            }
            Footing::Floor => {
                let is_level = above.abs() < STEP_HEIGHT + past.length().min(SPACING) / 2.0;
                let is_falling_to_it = next.gait == Gait::Drop && !on_ground && (0.0..SWELL).contains(&above);
                let is_rising_from_it =
                    above > REACHED && self.waypoints().take(LIFT_WIDTH).any(|(_, gait)| gait == Gait::Ride);
                let is_on_its_ladder = !on_ground
                    && after.is_some_and(|it| it.gait == Gait::Climb && it.position.z > next.position.z);
                let reach =
                    if is_beyond || is_rising_from_it || is_on_its_ladder { SPACING * 1.5 } else { REACHED };
                let has_landed = match next.gait {
                    Gait::Leap => on_ground,
                    Gait::Jump => on_ground && above > -REACHED || above > STEP_HEIGHT,
                    _ => true,
                };
                (is_level || is_falling_to_it || is_rising_from_it) && has_landed && past.length() < reach
            }
        }
    }
}
