//! Safe places to stand, for maps that mark too few.

use formats::bsp::{Bsp, contents};
use nav::{Graph, NodeId, Survey, Sweep, Terrain};
use sdk::{Contents, Hull, Obstacles, Vec3, World};

use crate::bots::atlas::Scenery;

/// From a standing player's origin to a corner of their box.
const HALF_BOX: Vec3 = Vec3::new(16.0, 16.0, 36.0);
/// Volumes that harm a player or carry them off.
const HAZARDS: [&str; 3] = ["trigger_hurt", "trigger_teleport", "trigger_push"];
/// A map with no clue to where players belong is tried from this many of its largest spaces.
const MOST_GUESSES: usize = 64;
const LONGEST_FALL: f32 = 4096.0;

/// The part of the map within `reach` of some seed, which keeps the search short on a large one.
struct Near<'a> {
    world: &'a World,
    seeds: &'a [Vec3],
    reach: f32,
}

impl Terrain for Near<'_> {
    fn sweep(&self, hull: nav::Hull, from: Vec3, to: Vec3) -> Option<Sweep> {
        let is_near = self.seeds.iter().any(|seed| seed.truncate().distance(to.truncate()) <= self.reach);
        is_near.then(|| Scenery(self.world).sweep(hull, from, to))?
    }
}

/// What makes a place unfit to come to life in.
pub struct Hazards<'w> {
    world: &'w World,
    volumes: Vec<(Vec3, Vec3)>,
}

impl<'w> Hazards<'w> {
    pub fn of(world: &'w World) -> Self {
        let volumes = HAZARDS.iter().flat_map(|class| world.of_class(class)).map(|volume| volume.bounds());
        Self { world, volumes: volumes.collect() }
    }

    /// Whether a player at `origin` is clear of them all, with their head above water.
    fn spare(&self, origin: Vec3) -> bool {
        let (low, high) = (origin - HALF_BOX, origin + HALF_BOX);
        matches!(self.world.contents(origin.with_z(low.z)), Contents::Empty | Contents::Water)
            && self.world.contents(origin.with_z(high.z - 1.0)) == Contents::Empty
            && !self.volumes.iter().any(|(mins, maxs)| low.cmple(*maxs).all() && high.cmpge(*mins).all())
    }

    /// Whether a player put at `place` instead of `point` falls little further, and lands no less safely.
    pub fn allow_landing(&self, point: Vec3, place: Vec3) -> bool {
        let [intended, landing] = [point, place].map(|from| {
            self.world.trace(from, from - Vec3::Z * LONGEST_FALL, Hull::Standing, Obstacles::Scenery).end
                + Vec3::Z
        });
        landing.z > intended.z - HALF_BOX.z * 2.0 && (self.spare(landing) || !self.spare(intended))
    }
}

/// Whether a standing player fits there.
pub fn is_roomy(world: &World, origin: Vec3) -> bool {
    !world.trace(origin, origin, Hull::Standing, Obstacles::Scenery).started_solid
}

/// For each seed that is above a floor, the safe origins in the largest area that can be walked to from it.
/// Each area is given once.
pub fn areas(world: &World, seeds: &[Vec3], reach: f32) -> Vec<Vec<Vec3>> {
    let terrain = Near { world, seeds, reach };
    let land = |&origin: &Vec3| {
        let feet = origin - Vec3::Z * HALF_BOX.z;
        let fall = terrain.sweep(nav::Hull::Standing, feet, feet - Vec3::Z * LONGEST_FALL)?;
        fall.hit.map(|_| fall.end)
    };
    let floors: Vec<Vec3> = seeds.iter().filter_map(land).collect();
    let graph: Graph = Survey::new(floors.clone()).advance(&terrain, u32::MAX).unwrap_or_default();
    let mut ranges: Vec<&[NodeId]> =
        floors.iter().filter_map(|&feet| Some(graph.range(graph.nearest(&terrain, feet)?))).collect();
    ranges.sort_by_key(|range| range.first());
    ranges.dedup_by_key(|range| range.first());

    let hazards = Hazards::of(world);
    let is_safe = |origin: &Vec3| is_roomy(world, *origin) && hazards.spare(*origin);
    let origin = |node: &NodeId| graph.position(*node) + Vec3::Z * (HALF_BOX.z + 1.0);
    ranges.iter().map(|range| range.iter().map(origin).filter(is_safe).collect()).collect()
}

/// Where players may belong in a map with no spawn point, best first: at another game's spawn points, at
/// any entity, or in its largest spaces. The entities themselves are gone, being of unknown classes.
pub fn guesses(world: &World) -> [Vec<Vec3>; 3] {
    let file = world.read_file(&format!("maps/{}.bsp", world.map_name()));
    let bsp = file.and_then(|file| Bsp::parse(&file).ok()).unwrap_or_default();
    let entities = formats::entities::parse(&bsp.entities).unwrap_or_default();
    let fitting = |points: &mut dyn Iterator<Item = Vec3>| -> Vec<Vec3> {
        // Other games measure from the feet.
        let lifted = |point: Vec3| [1.0, HALF_BOX.z + 1.0].map(|lift| point + Vec3::Z * lift);
        let fit = |point| lifted(point).into_iter().find(|&origin| is_roomy(world, origin));
        points.filter_map(fit).take(MOST_GUESSES).collect()
    };
    let origins = |wanted: fn(&str) -> bool| {
        let entities = entities.iter().filter(|entity| entity.classname().is_some_and(wanted));
        fitting(&mut entities.filter_map(|entity| entity.vector("origin")).map(Vec3::from))
    };
    let empty = bsp.leaves.iter().filter(|leaf| leaf.contents == contents::EMPTY);
    let mut spaces: Vec<_> =
        empty.map(|leaf| [leaf.mins, leaf.maxs].map(|it| Vec3::from(it.map(f32::from)))).collect();
    spaces.sort_by_key(|[mins, maxs]| -(maxs - mins).element_product() as i64);
    [
        origins(|class| class.starts_with("info_") && class.contains("player") || class.ends_with("_start")),
        origins(|_| true),
        fitting(&mut spaces.iter().map(|[mins, maxs]| mins.midpoint(*maxs))),
    ]
}
