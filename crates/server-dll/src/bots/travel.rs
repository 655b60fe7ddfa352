//! Going somewhere: by a route where there is one, and by feel where there is not.

use nav::{Heading, NodeId, Route};
use sdk::{Flags, Player, Vec3};

use super::atlas::{self, Atlas, Chart, Scenery};
use super::steering::{self, Stride, WAIST_DEEP, Wander};

const STRAIGHTEN_SECONDS: f32 = 0.2;
/// The least time between one bot's searches.
const PLAN_SECONDS: f32 = 0.5;
/// A waypoint that takes longer than this has been missed.
const PATIENCE_SECONDS: f32 = 2.5;
/// A goal is given up after this many missed waypoints.
const MOST_FAILURES: u8 = 3;
const ARRIVED: f32 = 96.0;
/// How near to a given place is at it, and how far it may move before it needs a new route.
const AT_PLACE: f32 = 24.0;
const PLACE_MOVED: f32 = 48.0;
/// A quarry that has moved further than this needs a new route.
const QUARRY_MOVED: f32 = 256.0;

#[derive(Clone, Copy)]
struct Trip {
    goal: NodeId,
    /// Kept for the whole trip, so that planning again does not change the bot's mind.
    whim: u32,
    failures: u8,
}

#[derive(Default)]
pub struct Travel {
    wander: Wander,
    trip: Option<Trip>,
    route: Option<Route>,
    /// Where the enemy was when the trip last allowed for them.
    quarry: Option<Vec3>,
    /// The place that the route is for, if it was given one, and the node nearest to that.
    errand: Option<(Vec3, NodeId)>,
    /// The waypoint being made for, and since when.
    waypoint: Option<(NodeId, f32)>,
    next_plan: f32,
    next_straighten: f32,
}

impl Travel {
    /// Heads for `quarry`, a point on an enemy, or else roams.
    pub fn stride(&mut self, me: Player, atlas: &mut Atlas, quarry: Option<Vec3>) -> Stride {
        let bases @ [_, enemy_base] = atlas.bases(me);
        if self.errand.take().is_some() {
            self.trip = None;
            self.interrupt();
        }
        let heading = atlas.chart().and_then(|chart| {
            self.plan(me, chart, bases, quarry);
            self.follow(me, chart)
        });
        self.walk(me, heading, quarry.unwrap_or(enemy_base))
    }

    /// Heads for the floor below `place`, or as near as there is a way, and stands still there.
    #[allow(dead_code, reason = "for objectives")]
    pub fn go_to(&mut self, me: Player, atlas: &mut Atlas, place: Vec3) -> Stride {
        let (world, now, feet) = (me.world(), me.world().time(), atlas::feet(me));
        let offset = atlas::floor_below(world, place) - feet;
        if offset.truncate().length() < AT_PLACE && offset.z.abs() < ARRIVED / 2.0 {
            self.interrupt();
            return Stride::default();
        }
        let Some(chart) = atlas.chart() else { return self.walk(me, None, place) };
        let errand = self.errand.filter(|(old, _)| old.distance(place) < PLACE_MOVED);
        let is_last_leg = errand.is_some_and(|(_, goal)| chart.position(goal).distance(feet) < ARRIVED);
        if self.route.is_none() && is_last_leg {
            let has_room =
                steering::room(me, offset.truncate().normalize_or_zero(), AT_PLACE) > AT_PLACE / 4.0;
            return if has_room { steering::against_drift(me, offset.truncate()) } else { Stride::default() };
        }
        if (self.route.is_none() || errand.is_none()) && now >= self.next_plan && chart.take_turn() {
            self.next_plan = now + PLAN_SECONDS;
            if let Some(start) = chart.node_under(me) {
                let goal = chart.node_towards(world, start, place);
                let fresh = || world.random(1.0..f32::from(u16::MAX)) as u32;
                let whim = errand.and(self.trip).map_or_else(fresh, |trip| trip.whim);
                (self.trip, self.errand) = (Some(Trip { goal, whim, failures: 0 }), Some((place, goal)));
                (self.route, self.waypoint) = (chart.plan(start, goal, whim), None);
            }
        }
        let heading = self.follow(me, chart);
        self.walk(me, heading, place)
    }

    fn walk(&mut self, me: Player, heading: Option<Heading>, pull: Vec3) -> Stride {
        let stride = match heading {
            Some(Heading { position, jump, duck, .. }) => {
                let offset = position - atlas::feet(me);
                let swims_up = me.water_level() >= WAIST_DEEP && offset.z > 0.0;
                Stride { jump: jump || swims_up, duck, ..steering::against_drift(me, offset.truncate()) }
            }
            None => self.wander.stride(me, pull),
        };
        Stride { direction: steering::round_others(me, stride.direction), ..stride }
    }

    /// The bot has been moved off its route, and will need a new one.
    pub fn interrupt(&mut self) {
        (self.route, self.waypoint) = (None, None);
    }

    /// The bot could not get to its waypoint.
    pub fn fail(&mut self, chart: &mut Chart) {
        if let (Some((node, _)), Some(trip)) = (self.waypoint, &mut self.trip) {
            chart.discourage(node);
            trip.failures += 1;
        }
        self.trip.take_if(|trip| trip.failures >= MOST_FAILURES);
        self.interrupt();
    }

    fn plan(&mut self, me: Player, chart: &mut Chart, bases: [Vec3; 2], quarry: Option<Vec3>) {
        let (world, now) = (me.world(), me.world().time());
        let news = quarry.filter(|quarry| self.quarry.is_none_or(|old| old.distance(*quarry) > QUARRY_MOVED));
        if self.route.is_some() && news.is_none() || now < self.next_plan || !chart.take_turn() {
            return;
        }
        self.next_plan = now + PLAN_SECONDS;
        let Some(start) = chart.node_under(me) else { return };
        self.quarry = news.or(self.quarry);
        if let Some(goal) = news.and_then(|quarry| chart.node_below(world, start, quarry)) {
            self.trip = Some(Trip { goal, whim: 0, failures: 0 });
        }
        let unfinished =
            self.trip.filter(|trip| chart.position(trip.goal).distance(atlas::feet(me)) > ARRIVED);
        self.trip = unfinished.or_else(|| {
            let whim = world.random(1.0..f32::from(u16::MAX)) as u32;
            Some(Trip { goal: chart.goal(world, start, bases)?, whim, failures: 0 })
        });
        self.route = self.trip.and_then(|trip| chart.plan(start, trip.goal, trip.whim));
        self.trip = self.trip.filter(|_| self.route.is_some());
        (self.waypoint, self.next_straighten) = (None, now);
    }

    fn follow(&mut self, me: Player, chart: &mut Chart) -> Option<Heading> {
        let (scenery, now, feet) = (Scenery(me.world()), me.world().time(), atlas::feet(me));
        let (route, on_ground) = (self.route.as_mut()?, me.flags().contains(Flags::ON_GROUND));
        if on_ground && now >= self.next_straighten {
            self.next_straighten = now + STRAIGHTEN_SECONDS;
            route.straighten(&scenery, feet);
        }
        let heading = route.follow(&scenery, feet, on_ground);
        let is_held = me.flags().contains(Flags::FROZEN);
        match (heading, self.waypoint) {
            (None, _) => self.interrupt(),
            (Some(heading), _) if heading.is_out_of_reach => self.fail(chart),
            (Some(heading), Some((node, since))) if heading.node == node && !is_held => {
                if now > since + PATIENCE_SECONDS {
                    self.fail(chart);
                }
            }
            (Some(heading), _) => self.waypoint = Some((heading.node, now)),
        }
        heading
    }
}
