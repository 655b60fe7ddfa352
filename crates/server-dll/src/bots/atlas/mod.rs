//! What all bots know of the map.

mod cache;
mod chart;
pub(super) mod gates;
mod layout;
mod shafts;
pub(super) mod switches;

use cache::Cache;
pub use chart::Chart;
use game::Team;
use layout::{AsBuilt, Layout};
use nav::{Graph, Medium, Survey, Sweep, Terrain};
use sdk::{Contents, Edict, Hull, Obstacles, Vec3, World, log};

use crate::spawns::Spawns;

/// The survey's pace, and its limit in one frame, so that a slow frame does not make the next slower.
const SWEEPS_A_SECOND: f32 = 200_000.0;
const MOST_SWEEPS_A_FRAME: u32 = 2000;
/// How far below a point its floor is looked for.
const TALLEST_ROOM: f32 = 768.0;
/// A map that is first seen later than this may have been changed by play, and is not saved.
const FRESH_SECONDS: f32 = 3.0;

/// The map as the engine traces it.
pub struct Scenery<'w>(pub &'w World);

fn engine_hull(hull: nav::Hull) -> Hull {
    match hull {
        nav::Hull::Standing => Hull::Standing,
        nav::Hull::Crouching => Hull::Crouching,
    }
}

impl Terrain for Scenery<'_> {
    fn sweep(&self, hull: nav::Hull, from: Vec3, to: Vec3) -> Option<Sweep> {
        let lift = Vec3::Z * hull.half_height();
        let trace = self.0.trace(from + lift, to + lift, engine_hull(hull), Obstacles::Scenery);
        let hit = (trace.fraction < 1.0).then_some(trace.normal);
        (!trace.started_solid).then_some(Sweep { end: trace.end - lift, hit })
    }

    fn medium(&self, point: Vec3) -> Medium {
        match self.0.contents(point) {
            Contents::Water => Medium::Water,
            Contents::Slime | Contents::Lava => Medium::Harmful,
            _ => Medium::Air,
        }
    }
}

/// Just above a player's soles, where rounding cannot put them in the floor.
pub fn feet(player: Edict) -> Vec3 {
    let hull =
        if player.flags().contains(sdk::Flags::DUCKING) { nav::Hull::Crouching } else { nav::Hull::Standing };
    player.origin() - Vec3::Z * (hull.half_height() - 0.1)
}

/// Just above the floor under a point, or the point itself if it is in a solid.
pub fn floor_below(world: &World, point: Vec3) -> Vec3 {
    let (above, below) = (point + Vec3::Z, point - Vec3::Z * TALLEST_ROOM);
    // A player can stand with their middle beyond an edge, where a line would miss the floor.
    if let Some(fall) = Scenery(world).sweep(nav::Hull::Crouching, above, below) {
        return fall.end + Vec3::Z;
    }
    let fall = world.trace(above, below, Hull::Point, Obstacles::Scenery);
    if fall.started_solid { point } else { fall.end + Vec3::Z }
}

enum Progress {
    Waiting { layout: Layout, is_fresh: bool },
    Surveying { layout: Layout, survey: Survey, cache: Option<Cache> },
    Charted(Chart),
}

pub struct Atlas {
    /// The middle of each team's spawn points.
    bases: [Vec3; 2],
    progress: Progress,
}

impl Atlas {
    /// Notes where the map's moving parts are, so make it as the map begins. The survey waits for `frame`.
    pub fn new(world: &World) -> Self {
        let progress =
            Progress::Waiting { layout: Layout::of(world), is_fresh: world.time() < FRESH_SECONDS };
        Self { bases: [Vec3::ZERO; 2], progress }
    }

    pub fn frame(&mut self, world: &World) {
        match &mut self.progress {
            Progress::Charted(chart) => chart.frame(world),
            Progress::Waiting { layout, is_fresh } => {
                let (layout, is_fresh) = (std::mem::take(layout), *is_fresh);
                self.begin(world, layout, is_fresh);
            }
            Progress::Surveying { layout, survey, cache } => {
                let budget = ((world.frame_time() * SWEEPS_A_SECOND) as u32).clamp(1, MOST_SWEEPS_A_FRAME);
                if let Some(graph) = survey.advance(&AsBuilt(world, layout), budget) {
                    log::info!("Bots found {} places with {} traces", graph.node_count(), survey.sweeps());
                    cache.iter().for_each(|cache| cache.save(world, &graph));
                    self.progress = charted(graph, std::mem::take(layout));
                }
            }
        }
    }

    fn begin(&mut self, world: &World, layout: Layout, is_fresh: bool) {
        let spawns = Spawns::find_quietly(world, 1);
        let lift = Vec3::Z * nav::Hull::Standing.half_height();
        let seeds = |team| spawns.points(team).iter().map(move |spot| spot.origin - lift);
        self.bases = Team::ALL.map(|team| seeds(team).sum::<Vec3>() / seeds(team).len().max(1) as f32);
        let seeds: Vec<Vec3> = Team::ALL.into_iter().flat_map(seeds).collect();
        let cache = is_fresh.then(|| Cache::of(world, &layout, &seeds)).flatten();
        self.progress = match cache.as_ref().and_then(Cache::load) {
            Some(graph) => charted(graph, layout),
            None => {
                let survey = Survey::new(seeds).with_shafts(shafts::find(&AsBuilt(world, &layout)));
                Progress::Surveying { layout, survey, cache }
            }
        };
    }

    /// The middle of a player's own spawn points, and of the enemy's.
    pub fn bases(&self, me: Edict) -> [Vec3; 2] {
        let team = Team::from_number(me.team()).unwrap_or(Team::Gr);
        [team, team.opponent()].map(|team| self.bases[team.index()])
    }

    /// A random place where `me` can go and stand, within `radius` of walking from `centre`, or from as
    /// near to it as can be reached. There is none during the survey. It searches: keep the answer.
    pub fn place_near(&mut self, me: Edict, centre: Vec3, radius: f32) -> Option<Vec3> {
        self.chart()?.place_near(me, centre, radius)
    }

    pub fn chart(&mut self) -> Option<&mut Chart> {
        match &mut self.progress {
            Progress::Charted(chart) => Some(chart),
            _ => None,
        }
    }
}

fn charted(graph: Graph, layout: Layout) -> Progress {
    Progress::Charted(Chart::new(graph, layout))
}
