//! Growing a graph outwards from the spawn points, a little at a time.

use std::cell::Cell;

use glam::{IVec2, Vec2, Vec3};

use crate::graph::{SPACING, cell_of};
use crate::{Graph, Hull, NodeId, Sweep, Terrain, probe};

/// How far beside a grid line to look for a gap that the grid misses. Any gap 44 wide is found.
const LANES: [f32; 2] = [-11.0, 11.0];
/// A spawn point may hang in the air at any height.
const SPAWN_FALL: f32 = 4096.0;

/// A graph in the making.
pub struct Survey {
    seeds: Vec<Vec3>,
    graph: Graph,
    /// The nodes before this one have their links.
    explored: usize,
    sweeps: u64,
}

struct Metered<'t, T> {
    terrain: &'t T,
    sweeps: Cell<u32>,
}

impl<T: Terrain> Terrain for Metered<'_, T> {
    fn sweep(&self, hull: Hull, from: Vec3, to: Vec3) -> Option<Sweep> {
        self.sweeps.set(self.sweeps.get() + 1);
        self.terrain.sweep(hull, from, to)
    }
}

impl Survey {
    /// Starts from where players' feet are as they spawn.
    pub fn new(seeds: impl IntoIterator<Item = Vec3>) -> Self {
        Self { seeds: seeds.into_iter().collect(), graph: Graph::default(), explored: 0, sweeps: 0 }
    }

    /// Goes on for `budget` sweeps, and then to the end of the node in hand. Gives the graph once whole.
    ///
    /// The graph is the same whatever the budget.
    pub fn advance(&mut self, terrain: &impl Terrain, budget: u32) -> Option<Graph> {
        let terrain = Metered { terrain, sweeps: Cell::new(0) };
        let mut is_whole = false;
        while terrain.sweeps.get() < budget && !is_whole {
            if let Some(seed) = self.seeds.pop() {
                self.plant(&terrain, seed);
            } else if self.explored < self.graph.node_count() {
                self.explore(&terrain, NodeId(self.explored as u16));
                self.explored += 1;
            } else {
                is_whole = true;
            }
        }
        self.sweeps += u64::from(terrain.sweeps.get());
        is_whole.then(|| {
            self.graph.finish();
            std::mem::take(&mut self.graph)
        })
    }

    /// How many sweeps it has made.
    pub fn sweeps(&self) -> u64 {
        self.sweeps
    }

    fn plant(&mut self, terrain: &impl Terrain, seed: Vec3) {
        let fall =
            |hull| terrain.sweep(hull, seed, seed - Vec3::Z * SPAWN_FALL).filter(|fall| fall.hit.is_some());
        if let Some(fall) = fall(Hull::Standing).or_else(|| fall(Hull::Crouching)) {
            self.graph.node_at(fall.end);
        }
    }

    fn explore(&mut self, terrain: &impl Terrain, node: NodeId) {
        let from = self.graph.position(node);
        let cell = cell_of(from.truncate());
        for offset in (-1..=1).flat_map(|x| (-1..=1).map(move |y| IVec2::new(x, y))) {
            let to = cell.saturating_add(offset).as_vec2() * SPACING;
            let is_straight = offset.length_squared() == 1;
            let way = match is_straight {
                true => probe::any_way(terrain, from, to),
                false if to.abs_diff_eq(from.truncate(), 1.0) => continue,
                false => probe::on_foot(terrain, from, to),
            };
            if let Some(way) = way {
                self.graph.link(node, way);
            } else if is_straight {
                for lane in LANES {
                    self.squeeze(terrain, node, to, offset.as_vec2(), lane);
                }
            }
        }
    }

    /// Tries to get level with the grid point `to` by stepping aside into a lane first.
    fn squeeze(
        &mut self,
        terrain: &impl Terrain,
        node: NodeId,
        to: Vec2,
        ahead: Vec2,
        lane: f32,
    ) -> Option<NodeId> {
        let from = self.graph.position(node);
        let exit = to + ahead.perp() * lane;
        let entry = exit - ahead * ahead.dot(exit - from.truncate());
        let aside = probe::on_foot(terrain, from, entry)?;
        let through = probe::on_foot(terrain, aside.0, exit)?;
        // Beside a mere corner, the next grid line serves.
        let next_line = to + ahead.perp() * SPACING.copysign(lane);
        if probe::on_foot(terrain, through.0, next_line).is_some()
            && probe::on_foot(terrain, aside.0, next_line - ahead * SPACING).is_some()
        {
            return None;
        }
        let entry = self.graph.link(node, aside)?;
        self.graph.link(entry, through)
    }
}
