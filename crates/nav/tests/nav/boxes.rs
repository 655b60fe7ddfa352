//! Terrain made of convex blocks.

use glam::{Vec3, vec3};
use nav::{Gait, Graph, Hull, Planner, Route, Survey, Sweep, Terrain};

/// Engines stop a box this far short of a surface.
const CLEARANCE: f32 = 1.0 / 32.0;

/// A normal, and the distance along it.
type Plane = (Vec3, f32);

pub struct Blocks(Vec<Vec<Plane>>);

pub const WEST: Vec3 = vec3(-320.0, 0.0, 0.0);
pub const EAST: Vec3 = vec3(320.0, 0.0, 0.0);

impl Blocks {
    /// A walled floor at height 0, from -400 to 400 by -200 to 200.
    pub fn yard() -> Self {
        Self(Vec::new())
            .with([-500, -300, -16], [500, 300, 0])
            .with([-500, -300, 0], [-400, 300, 900])
            .with([400, -300, 0], [500, 300, 900])
            .with([-500, -300, 0], [500, -200, 900])
            .with([-500, 200, 0], [500, 300, 900])
    }

    pub fn with(mut self, low: [i16; 3], high: [i16; 3]) -> Self {
        let sides =
            |axis: usize| [(Vec3::AXES[axis], high[axis].into()), (-Vec3::AXES[axis], -f32::from(low[axis]))];
        self.0.push((0..3).flat_map(sides).collect());
        self
    }

    /// A block across the yard from `x` to the east wall.
    pub fn with_terrace(self, x: i16, height: i16) -> Self {
        self.with([x, -200, 0], [400, 200, height])
    }

    /// A terrace whose west side slopes up from `x` over `run`.
    pub fn with_ramp(self, x: i16, run: f32, height: i16) -> Self {
        let mut blocks = self.with_terrace(x, height);
        let normal = vec3(-f32::from(height), 0.0, run).normalize();
        blocks.0.last_mut().unwrap().push((normal, normal.x * f32::from(x)));
        blocks
    }

    /// The graph from spawn points at the west and east ends.
    pub fn graph(&self) -> Graph {
        Survey::new([WEST, EAST].map(|end| end.with_z(800.0))).advance(self, u32::MAX).unwrap()
    }

    pub fn floor_at(&self, place: Vec3) -> Vec3 {
        self.sweep(Hull::Standing, place.with_z(800.0), place.with_z(-800.0)).unwrap().end
    }

    pub fn route(&self, graph: &Graph, from: Vec3, to: Vec3, whim: u32) -> Option<Route> {
        let [start, goal] = [from, to].map(|place| graph.nearest(self, self.floor_at(place)).unwrap());
        Planner::new(graph).plan(graph, start, goal, whim)
    }

    /// The moves other than walking on the cheapest way, if there is a way.
    pub fn feats(&self, from: Vec3, to: Vec3) -> Option<Vec<Gait>> {
        let route = self.route(&self.graph(), from, to, 0)?;
        let mut feats: Vec<Gait> = route.waypoints().map(|(_, gait)| gait).collect();
        feats.retain(|&gait| gait != Gait::Walk);
        feats.dedup();
        Some(feats)
    }
}

impl Terrain for Blocks {
    fn sweep(&self, hull: Hull, from: Vec3, to: Vec3) -> Option<Sweep> {
        let (half, lift) = (vec3(16.0, 16.0, hull.half_height()), Vec3::Z * hull.half_height());
        let (mut fraction, mut hit) = (1.0, None);
        'blocks: for block in &self.0 {
            let (mut entry, mut exit) = (None::<(f32, Vec3)>, 1.0_f32);
            for &(normal, distance) in block {
                let [start, end] =
                    [from, to].map(|at| normal.dot(at + lift) - distance - normal.abs().dot(half));
                if start >= 0.0 && end >= 0.0 {
                    continue 'blocks;
                } else if start >= 0.0 {
                    let at = (start - CLEARANCE) / (start - end);
                    entry = entry.filter(|&(latest, _)| latest > at).or(Some((at, normal)));
                } else if end >= 0.0 {
                    exit = exit.min(start / (start - end));
                }
            }
            let (at, normal) = entry?;
            if at < exit && at < fraction {
                (fraction, hit) = (at.max(0.0), Some(normal));
            }
        }
        Some(Sweep { end: from.lerp(to, fraction), hit })
    }
}
