//! A* search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use crate::graph::{Link, Node};
use crate::route::Waypoint;
use crate::{Gait, Graph, NodeId, Route};

/// A node on open ground has this many links. Each one missing means a wall or an edge to keep off.
const OPEN_LINKS: usize = 8;
const EDGE_COST: f32 = 8.0;
const CROUCH_SLOWNESS: f32 = 3.0;
const DROP_COST: f32 = 48.0;
const JUMP_COST: f32 = 160.0;
/// The size of the patches of ground that a whim likes or dislikes, and how much it can dislike one.
const PATCH: f32 = 320.0;
const MOST_DISLIKE: f32 = 1.2;

#[derive(Clone, Copy)]
struct Visit {
    cost: f32,
    /// The node before, and the move from it.
    from: Option<(NodeId, Gait)>,
    is_settled: bool,
}

const UNVISITED: Visit = Visit { cost: f32::INFINITY, from: None, is_settled: false };

/// The working memory for searches of one graph. No search allocates.
pub struct Planner {
    visits: Vec<Visit>,
    /// By estimated cost. The bits of positive floats sort as the floats do.
    frontier: BinaryHeap<Reverse<(u32, NodeId)>>,
    backwards: Vec<Waypoint>,
    found: Vec<NodeId>,
}

impl Planner {
    /// Makes room for the largest search that `graph` can need.
    pub fn new(graph: &Graph) -> Self {
        let links: usize = graph.nodes.iter().map(|node| node.links.len()).sum();
        Self {
            visits: vec![UNVISITED; graph.node_count()],
            frontier: BinaryHeap::with_capacity(links + 1),
            backwards: Vec::with_capacity(graph.node_count()),
            found: Vec::with_capacity(graph.node_count()),
        }
    }

    /// A way from `start` to `goal`, if there is one. A long way is cut short: plan again from its end.
    ///
    /// A `whim` of 0 gives the cheapest. Each other value dislikes different parts of the map.
    pub fn plan(&mut self, graph: &Graph, start: NodeId, goal: NodeId, whim: u32) -> Option<Route> {
        self.visits.fill(UNVISITED);
        self.visits[start.index()].cost = 0.0;
        self.frontier.clear();
        self.frontier.push(Reverse((0, start)));
        while let Some(Reverse((_, at))) = self.frontier.pop() {
            if at == goal {
                return Some(self.route_to(graph, goal));
            }
            if std::mem::replace(&mut self.visits[at.index()].is_settled, true) {
                continue;
            }
            let (node, so_far) = (&graph.nodes[at.index()], self.visits[at.index()].cost);
            let reluctance = 1.0 + dislike(node.position, whim);
            for &Link { to, gait } in &node.links {
                let next = &graph.nodes[to.index()];
                let cost = so_far + cost(node, next, gait) * reluctance;
                let visit = &mut self.visits[to.index()];
                if cost < visit.cost && !visit.is_settled {
                    (visit.cost, visit.from) = (cost, Some((at, gait)));
                    let estimate = cost + next.position.distance(graph.position(goal));
                    self.frontier.push(Reverse((estimate.to_bits(), to)));
                }
            }
        }
        None
    }

    /// The nodes no more than `radius` of walking from `centre`, nearest first. Walls and floors part them.
    pub fn around(&mut self, graph: &Graph, centre: NodeId, radius: f32) -> &[NodeId] {
        self.visits.fill(UNVISITED);
        self.found.clear();
        self.frontier.clear();
        self.frontier.push(Reverse((0, centre)));
        while let Some(Reverse((so_far, at))) = self.frontier.pop() {
            if std::mem::replace(&mut self.visits[at.index()].is_settled, true) {
                continue;
            }
            self.found.push(at);
            for link in graph.nodes[at.index()].links.iter().filter(|link| link.gait != Gait::Drop) {
                let cost = f32::from_bits(so_far) + graph.position(at).distance(graph.position(link.to));
                let visit = &mut self.visits[link.to.index()];
                if cost <= radius && cost < visit.cost {
                    visit.cost = cost;
                    self.frontier.push(Reverse((cost.to_bits(), link.to)));
                }
            }
        }
        &self.found
    }

    /// Of all the nodes that `start` leads to, `wanted` if it is one, and else the nearest to `place`.
    pub fn nearest_reached(
        &mut self,
        graph: &Graph,
        start: NodeId,
        wanted: Option<NodeId>,
        place: Vec3,
    ) -> NodeId {
        if let Some(wanted) = wanted.filter(|wanted| graph.range(start).binary_search(wanted).is_ok()) {
            return wanted;
        }
        self.visits.fill(UNVISITED);
        self.visits[start.index()].is_settled = true;
        self.found.clear();
        self.found.push(start);
        let mut best = (f32::INFINITY, start);
        while let Some(at) = self.found.pop() {
            if Some(at) == wanted {
                return at;
            }
            let distance = crate::graph::remoteness(graph.position(at) - place);
            if distance < best.0 {
                best = (distance, at);
            }
            for link in &graph.nodes[at.index()].links {
                if !std::mem::replace(&mut self.visits[link.to.index()].is_settled, true) {
                    self.found.push(link.to);
                }
            }
        }
        best.1
    }

    fn route_to(&mut self, graph: &Graph, goal: NodeId) -> Route {
        self.backwards.clear();
        let mut at = Some(goal);
        while let Some(node) = at {
            let from = self.visits[node.index()].from;
            let gait = from.map_or(Gait::Walk, |(_, gait)| gait);
            self.backwards.push(Waypoint { node, position: graph.position(node), gait });
            at = from.map(|(before, _)| before);
        }
        Route::new(self.backwards.iter().rev().copied())
    }
}

fn cost(from: &Node, to: &Node, gait: Gait) -> f32 {
    let length = from.position.distance(to.position);
    let effort = match gait {
        Gait::Walk => length,
        Gait::Crouch => length * CROUCH_SLOWNESS,
        Gait::Drop => length + DROP_COST,
        Gait::Jump => length + JUMP_COST,
    };
    let walks = to.links.iter().filter(|link| link.gait == Gait::Walk).count();
    effort + OPEN_LINKS.saturating_sub(walks) as f32 * EDGE_COST + to.failure_cost
}

fn dislike(place: Vec3, whim: u32) -> f32 {
    let patch = (place / PATCH).floor().as_ivec3();
    let mix = |hash: u32, part: i32| (hash ^ hash >> 15 ^ part as u32).wrapping_mul(0x9E37_79B1);
    let hash = [patch.x, patch.y, patch.z, 0].into_iter().fold(whim, mix);
    if whim == 0 { 0.0 } else { MOST_DISLIKE * hash as f32 / u32::MAX as f32 }
}
