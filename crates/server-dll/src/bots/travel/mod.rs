//! Going somewhere: by a route where there is one, and by feel where there is not.

mod doors;
mod follower;
mod moves;
mod turns;

use follower::Follower;
use nav::NodeId;
use sdk::{Contents, Edict, Hull, Obstacles, Vec3};

use super::atlas::{self, Atlas, Chart};
use super::steering::{self, Stride, Wander};

/// The least time between one bot's searches, and the time between those for a place that has no way to it.
const PLAN_SECONDS: f32 = 0.25;
const RETRY_SECONDS: f32 = 2.0;
/// A goal is given up after this many missed waypoints, or after one in a crowd.
const MOST_FAILURES: u8 = 3;
const FALLING: f32 = 20.0;
/// How long a bot waits under water before it comes up for air.
const BREATH_SECONDS: f32 = 14.0;
const ARRIVED: f32 = 96.0;
/// How near to a given place is at it, and how far it may move before it needs a new route.
const AT_PLACE: f32 = 24.0;
const PLACE_MOVED: f32 = 48.0;
/// A quarry that has moved further than this needs a new route.
const QUARRY_MOVED: f32 = 256.0;

#[derive(Clone, Copy)]
struct Trip {
    /// As near as there is a way.
    goal: NodeId,
    /// Kept for the whole trip, so that planning again does not change the bot's mind.
    whim: u32,
    /// The place that it was sent to, unless it is roaming.
    errand: Option<Vec3>,
}

#[derive(Default)]
pub struct Travel {
    wander: Wander,
    follower: Follower,
    trip: Option<Trip>,
    /// Where the enemy was when the trip last allowed for them.
    quarry: Option<Vec3>,
    planned_at: f32,
    /// Its last search found no node to start from.
    is_lost: bool,
    /// When it last had its head above water, on an errand.
    breathed_at: f32,
}

impl Travel {
    /// Heads for `quarry`, a point on an enemy, or else roams.
    pub fn stride(&mut self, me: Edict, atlas: &mut Atlas, quarry: Option<Vec3>) -> Stride {
        let bases @ [_, enemy_base] = atlas.bases(me);
        let pull = quarry.unwrap_or(enemy_base);
        let Some(chart) = atlas.chart() else { return self.wander.stride(me, pull) };
        if self
            .trip
            .take_if(|trip| trip.errand.is_some() || self.follower.failures >= MOST_FAILURES)
            .is_some()
        {
            self.follower.failures = 0;
            self.interrupt();
        }
        let news = quarry.filter(|quarry| self.quarry.is_none_or(|old| old.distance(*quarry) > QUARRY_MOVED));
        if (!self.follower.has_route() || news.is_some())
            && let Some(start) = self.start(me, chart)
        {
            self.quarry = news.or(self.quarry);
            let prey = news.and_then(|quarry| chart.node_below(me.world(), quarry));
            let chase = prey.filter(|&goal| chart.is_in_range(start, goal)).map(|goal| (goal, 0));
            let unfinished =
                self.trip.filter(|trip| chart.position(trip.goal).distance(atlas::feet(me)) > ARRIVED);
            let trip = chase.or(unfinished.map(|trip| (trip.goal, trip.whim))).or_else(|| {
                self.follower.failures = 0;
                Some((chart.goal(me.world(), start, bases)?, new_whim(me)))
            });
            if let Some((goal, whim)) = trip {
                self.set_out(me, chart, start, (Some(goal), chart.position(goal)), whim, None);
                // Otherwise all would gather at the spot that is nearest to what they cannot get to.
                let is_cut_off = self.trip.is_some_and(|trip| trip.goal != goal);
                if is_cut_off && let Some(goal) = chart.goal_this_side(me.world(), start, bases) {
                    self.set_out(me, chart, start, (Some(goal), chart.position(goal)), whim, None);
                }
            }
        }
        self.walk(me, chart, pull)
    }

    /// Heads for the floor below `place`, or as near as there is a way, and stands still there.
    pub fn go_to(&mut self, me: Edict, atlas: &mut Atlas, place: Vec3) -> Stride {
        let (world, feet) = (me.world(), atlas::feet(me));
        if me.water_level() < steering::SUBMERGED {
            self.breathed_at = world.time();
        } else if world.time() > self.breathed_at + BREATH_SECONDS && is_under_open_water(me) {
            self.interrupt();
            return Stride { jump: true, ..Stride::default() };
        }
        let floor = atlas::floor_below(world, place);
        let across = (floor - feet).truncate();
        let is_level = (floor.z - feet.z).abs() < AT_PLACE && steering::is_supported(me);
        if across.length() < AT_PLACE && is_level {
            self.interrupt();
            return Stride::default();
        }
        let Some(chart) = atlas.chart() else { return self.wander.stride(me, place) };
        let trip = self.trip.filter(|trip| trip.errand.is_some_and(|old| old.distance(place) < PLACE_MOVED));
        let is_at_end = trip.is_some_and(|trip| {
            let offset = chart.position(trip.goal) - feet;
            offset.truncate().length() < ARRIVED && offset.z.abs() < AT_PLACE
        });
        let is_last_leg = is_at_end && !self.follower.has_route();
        let needs_plan = match is_last_leg {
            true => world.time() > self.planned_at + RETRY_SECONDS,
            false => trip.is_none() || !self.follower.has_route(),
        };
        if needs_plan && let Some(start) = self.start(me, chart) {
            let whim = trip.map_or_else(|| new_whim(me), |trip| trip.whim);
            self.set_out(me, chart, start, (chart.node_below(world, place), floor), whim, Some(place));
        } else if is_last_leg {
            // Where the way ends far short, going straight on leads only to a wall or an edge.
            let is_near = (AT_PLACE..ARRIVED * 2.0).contains(&across.length());
            let has_room = is_near && steering::room(me, across.normalize(), AT_PLACE) > AT_PLACE / 4.0;
            return if has_room { steering::against_drift(me, across) } else { Stride::default() };
        }
        self.walk(me, chart, place)
    }

    /// The bot has been moved off its route, and will need a new one.
    pub fn interrupt(&mut self) {
        self.follower.stop();
    }

    /// The bot could not get to its waypoint.
    pub fn fail(&mut self, me: Edict, chart: &mut Chart) {
        self.follower.fail(me, chart);
    }

    /// The node to plan from, if it is this bot's turn.
    fn start(&mut self, me: Edict, chart: &mut Chart) -> Option<NodeId> {
        let now = me.world().time();
        // One who is falling does not know where from, unless they are wedged on a slope.
        let pause = if steering::is_supported(me) || me.velocity().z.abs() < FALLING {
            PLAN_SECONDS
        } else {
            RETRY_SECONDS
        };
        if now < self.planned_at + pause || !chart.take_turn() {
            return None;
        }
        let start = chart.node_under(me);
        (self.planned_at, self.is_lost) = (now, start.is_none());
        start
    }

    fn set_out(
        &mut self,
        me: Edict,
        chart: &mut Chart,
        start: NodeId,
        target: (Option<NodeId>, Vec3),
        whim: u32,
        errand: Option<Vec3>,
    ) {
        let route = chart.plan(start, target, whim, self.follower.shunned.at(me.world().time()));
        self.trip = Some(Trip { goal: route.goal(), whim, errand });
        self.follower.start(me, route);
    }

    /// Between routes it waits: a blind step may be off a ledge.
    fn walk(&mut self, me: Edict, chart: &mut Chart, pull: Vec3) -> Stride {
        let by_feel = || if self.is_lost { self.wander.stride(me, pull) } else { Stride::default() };
        self.follower.stride(me, chart).unwrap_or_else(by_feel)
    }
}

fn new_whim(me: Edict) -> u32 {
    me.world().random(1.0..f32::from(u16::MAX)) as u32
}

fn is_under_open_water(me: Edict) -> bool {
    const DEEPEST: f32 = 1024.0;
    let rise =
        me.world().trace(me.origin(), me.origin() + Vec3::Z * DEEPEST, Hull::of(me), Obstacles::Scenery);
    me.world().contents(rise.end + me.eyes() - me.origin()) != Contents::Water
}
