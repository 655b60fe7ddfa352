//! Growing a graph outwards from the spawn points, a little at a time.

use std::cell::Cell;

use glam::Vec3;

use crate::explorer::Explorer;
use crate::{Graph, Hull, Medium, NodeId, Passage, Shaft, Sweep, Terrain};

/// A graph in the making.
pub struct Survey {
    seeds: Vec<Vec3>,
    shafts: Vec<Shaft>,
    graph: Graph,
    /// The nodes before this one have their links.
    explored: usize,
    sweeps: u64,
}

/// A terrain with its gates all shut or all open, which counts what it is asked.
struct Metered<'t, T> {
    terrain: &'t T,
    is_open: bool,
    sweeps: &'t Cell<u32>,
}

impl<T: Terrain> Terrain for Metered<'_, T> {
    fn sweep(&self, hull: Hull, from: Vec3, to: Vec3) -> Option<Sweep> {
        self.sweeps.update(|sweeps| sweeps + 1);
        if self.is_open {
            self.terrain.sweep_open(hull, from, to)
        } else {
            self.terrain.sweep(hull, from, to)
        }
    }

    fn medium(&self, point: Vec3) -> Medium {
        self.sweeps.update(|sweeps| sweeps + 1);
        self.terrain.medium(point)
    }

    fn passage(&self, hull: Hull, from: Vec3, to: Vec3) -> Passage {
        let passage = self.terrain.passage(hull, from, to);
        // A move that works with the gates shut only brushes past them.
        Passage { gate: passage.gate.filter(|_| self.is_open), ..passage }
    }

    fn portal(&self, from: Vec3, to: Vec3) -> Option<(Vec3, Vec3)> {
        self.terrain.portal(from, to)
    }
}

impl Survey {
    /// Starts from where players' feet are as they spawn.
    pub fn new(seeds: impl IntoIterator<Item = Vec3>) -> Self {
        let seeds = seeds.into_iter().collect();
        Self { seeds, shafts: Vec::new(), graph: Graph::default(), explored: 0, sweeps: 0 }
    }

    /// Tells it of the map's ladders and lifts.
    pub fn with_shafts(self, shafts: Vec<Shaft>) -> Self {
        Self { shafts, ..self }
    }

    /// Goes on for `budget` sweeps, and then to the end of the node in hand. Gives the graph once whole.
    ///
    /// The graph is the same whatever the budget.
    pub fn advance(&mut self, terrain: &impl Terrain, budget: u32) -> Option<Graph> {
        let sweeps = Cell::new(0);
        let [shut, open] = [false, true].map(|is_open| Metered { terrain, is_open, sweeps: &sweeps });
        let mut is_whole = false;
        while sweeps.get() < budget && !is_whole {
            let graph = &mut self.graph;
            if let Some(seed) = self.seeds.pop() {
                if (Explorer { graph, terrain: &shut }).plant(seed).is_none() {
                    Explorer { graph, terrain: &open }.plant(seed);
                }
            } else if self.explored < graph.node_count() {
                let node = NodeId(self.explored as u16);
                Explorer { graph, terrain: &shut }.explore(node, &self.shafts);
                if terrain.is_near_gate(graph.position(node)) {
                    Explorer { graph, terrain: &open }.explore(node, &self.shafts);
                }
                self.explored += 1;
            } else {
                is_whole = true;
            }
        }
        self.sweeps += u64::from(sweeps.get());
        is_whole.then(|| {
            self.graph.finish();
            std::mem::take(&mut self.graph)
        })
    }

    /// How many sweeps it has made.
    pub fn sweeps(&self) -> u64 {
        self.sweeps
    }
}
