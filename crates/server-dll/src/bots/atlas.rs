//! What all bots know of the map.

use game::Team;
use nav::{Graph, NodeId, Planner, Route, Survey, Sweep, Terrain};
use sdk::{Hull, Obstacles, Player, Vec3, World, log};

use crate::spawns::Spawns;

/// The survey's pace, and its limit in one frame, so that a slow frame does not make the next slower.
const SWEEPS_A_SECOND: f32 = 40_000.0;
const MOST_SWEEPS_A_FRAME: u32 = 1000;
/// A goal is the best of this many places.
const CANDIDATES: usize = 5;
/// How far towards the enemy's spawn points the best goals lie. A bot still near home makes for some
/// point of the halfway line, which spreads a team over the flanks. All the way would be camping.
const NEAR_HOME: f32 = 0.3;
const HALFWAY: f32 = 0.5;
const DEEP: f32 = 0.7;
/// Upper floors have few nodes, and would be visited too seldom without a bonus.
const STOREY: f32 = 96.0;
const STOREY_BONUS: f32 = 0.25;
const SHORT_TRIP: f32 = 400.0;

/// The map as the engine traces it.
pub struct Scenery<'w>(pub &'w World);

impl Terrain for Scenery<'_> {
    fn sweep(&self, hull: nav::Hull, from: Vec3, to: Vec3) -> Option<Sweep> {
        let lift = Vec3::Z * hull.half_height();
        let hull = match hull {
            nav::Hull::Standing => Hull::Standing,
            nav::Hull::Crouching => Hull::Crouching,
        };
        let trace = self.0.trace(from + lift, to + lift, hull, Obstacles::Scenery);
        let hit = (trace.fraction < 1.0).then_some(trace.normal);
        (!trace.started_solid).then_some(Sweep { end: trace.end - lift, hit })
    }
}

/// Just above a player's soles, where rounding cannot put them in the floor.
pub fn feet(player: Player) -> Vec3 {
    let hull =
        if player.flags().contains(sdk::Flags::DUCKING) { nav::Hull::Crouching } else { nav::Hull::Standing };
    player.origin() - Vec3::Z * (hull.half_height() - 0.1)
}

/// Just above the floor under a point, or the point itself if it is in a solid.
pub fn floor_below(world: &World, point: Vec3) -> Vec3 {
    let fall = world.trace(point + Vec3::Z, point - Vec3::Z * STOREY * 8.0, Hull::Point, Obstacles::Scenery);
    if fall.started_solid { point } else { fall.end + Vec3::Z }
}

enum Progress {
    Surveying(Survey),
    Charted(Chart),
}

pub struct Atlas {
    /// The middle of each team's spawn points.
    bases: [Vec3; 2],
    progress: Progress,
}

/// The finished graph.
pub struct Chart {
    graph: Graph,
    planner: Planner,
    /// One bot a frame may search, so that a frame's cost does not grow with their number.
    has_planned: bool,
}

impl Atlas {
    pub fn new(world: &World) -> Self {
        let spawns = Spawns::find_quietly(world, 1);
        let lift = Vec3::Z * nav::Hull::Standing.half_height();
        let seeds = |team| spawns.points(team).iter().map(move |spot| spot.origin - lift);
        Self {
            bases: Team::ALL.map(|team| seeds(team).sum::<Vec3>() / seeds(team).len().max(1) as f32),
            progress: Progress::Surveying(Survey::new(Team::ALL.into_iter().flat_map(seeds))),
        }
    }

    pub fn frame(&mut self, world: &World) {
        match &mut self.progress {
            Progress::Charted(chart) => chart.has_planned = false,
            Progress::Surveying(survey) => {
                let budget = ((world.frame_time() * SWEEPS_A_SECOND) as u32).clamp(1, MOST_SWEEPS_A_FRAME);
                if let Some(graph) = survey.advance(&Scenery(world), budget) {
                    log::info!("Bots found {} places with {} traces", graph.node_count(), survey.sweeps());
                    let planner = Planner::new(&graph);
                    self.progress = Progress::Charted(Chart { graph, planner, has_planned: true });
                }
            }
        }
    }

    /// The middle of a player's own spawn points, and of the enemy's.
    pub fn bases(&self, me: Player) -> [Vec3; 2] {
        let team = Team::of(me).unwrap_or(Team::Gr);
        [team, team.opponent()].map(|team| self.bases[team.index()])
    }

    /// A random place where `me` can go and stand, within `radius` of walking from `centre`, or from as
    /// near to it as can be reached. There is none during the survey. It searches: keep the answer.
    #[allow(dead_code, reason = "for objectives")]
    pub fn place_near(&mut self, me: Player, centre: Vec3, radius: f32) -> Option<Vec3> {
        let chart = self.chart()?;
        let centre = chart.node_towards(me.world(), chart.node_under(me)?, centre);
        let node = *me.world().pick(chart.planner.around(&chart.graph, centre, radius))?;
        Some(chart.position(node))
    }

    pub fn chart(&mut self) -> Option<&mut Chart> {
        match &mut self.progress {
            Progress::Charted(chart) => Some(chart),
            Progress::Surveying(_) => None,
        }
    }
}

impl Chart {
    /// Whether it is this caller who may plan in this frame.
    pub fn take_turn(&mut self) -> bool {
        !std::mem::replace(&mut self.has_planned, true)
    }

    pub fn node_under(&self, me: Player) -> Option<NodeId> {
        self.graph.nearest(&Scenery(me.world()), feet(me))
    }

    /// The node below a point on a body, if a bot at `start` can go there and come back.
    pub fn node_below(&self, world: &World, start: NodeId, point: Vec3) -> Option<NodeId> {
        let node = self.graph.nearest(&Scenery(world), floor_below(world, point))?;
        self.graph.range(start).binary_search(&node).is_ok().then_some(node)
    }

    /// As near to the floor below `place` as a bot at `start` can go, whether or not it can come back.
    pub fn node_towards(&mut self, world: &World, start: NodeId, place: Vec3) -> NodeId {
        let floor = floor_below(world, place);
        self.planner.nearest_reached(&self.graph, start, self.graph.nearest(&Scenery(world), floor), floor)
    }

    pub fn position(&self, node: NodeId) -> Vec3 {
        self.graph.position(node)
    }

    /// Somewhere to roam to, most often on the enemy's side.
    pub fn goal(&self, world: &World, start: NodeId, [ours, theirs]: [Vec3; 2]) -> Option<NodeId> {
        let advance =
            |place: Vec3| place.distance(ours) / (place.distance(ours) + place.distance(theirs)).max(1.0);
        let best_advance = if advance(self.position(start)) < NEAR_HOME { HALFWAY } else { DEEP };
        let appeal = |node: NodeId| {
            let place = self.position(node);
            let is_upstairs = place.z > ours.z.min(theirs.z) + STOREY;
            let is_near = place.distance(self.position(start)) < SHORT_TRIP;
            world.random(0.0..0.2) - (advance(place) - best_advance).abs()
                + f32::from(is_upstairs) * STOREY_BONUS
                - f32::from(is_near)
        };
        let candidates = (0..CANDIDATES).filter_map(|_| world.pick(self.graph.range(start)));
        candidates.map(|&node| (appeal(node), node)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, node)| node)
    }

    pub fn plan(&mut self, start: NodeId, goal: NodeId, whim: u32) -> Option<Route> {
        self.planner.plan(&self.graph, start, goal, whim)
    }

    pub fn discourage(&mut self, node: NodeId) {
        self.graph.discourage(node);
    }
}
