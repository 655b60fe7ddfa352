//! A* search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use crate::graph::{Link, Node, remoteness};
use crate::route::Waypoint;
use crate::{Footing, Gait, Graph, NodeId, Passage, Route};

/// A node on open ground has this many links. Each one missing means a wall or an edge to keep off.
const OPEN_LINKS: usize = 8;
const EDGE_COST: f32 = 8.0;
const CROUCH_SLOWNESS: f32 = 3.0;
const DROP_COST: f32 = 48.0;
const JUMP_COST: f32 = 160.0;
const LEAP_COST: f32 = 400.0;
const SWIM_SLOWNESS: f32 = 1.5;
/// Each stroke without air.
const DIVE_COST: f32 = 64.0;
/// Each stride of a flooded crawlway, where a meeting is slow to sort out and there is no air.
const FLOODED_CRAWL_COST: f32 = 400.0;
/// For the square of a sideways step between a ladder and anything else, since a long one is a fall.
const STRETCH_COST: f32 = 0.15;
const RIDE_COST: f32 = 400.0;
/// The size of the patches of ground that a whim likes or dislikes, and how much it can dislike one.
const PATCH: f32 = 320.0;
const MOST_DISLIKE: f32 = 1.2;

#[derive(Clone, Copy)]
struct Visit {
    cost: f32,
    /// The node before, and the move from it.
    from: Option<(NodeId, Gait, Passage)>,
    is_settled: bool,
}

const UNVISITED: Visit = Visit { cost: f32::INFINITY, from: None, is_settled: false };

/// The part of each link's cost that never changes. A long search is a server's slowest frame.
struct Efforts {
    of_links: Vec<f32>,
    /// Where each node's begin.
    firsts: Vec<usize>,
}

impl Efforts {
    fn of(graph: &Graph) -> Self {
        let (mut of_links, mut firsts) = (Vec::new(), Vec::new());
        for node in &graph.nodes {
            firsts.push(of_links.len());
            of_links.extend(node.links.iter().map(|link| effort(graph, node, link)));
        }
        Self { of_links, firsts }
    }
}

/// The working memory for searches of one graph. No search allocates.
pub struct Planner {
    efforts: Efforts,
    visits: Vec<Visit>,
    /// By estimated cost. The bits of positive floats sort as the floats do.
    frontier: BinaryHeap<Reverse<(u32, NodeId)>>,
    backwards: Vec<Waypoint>,
    found: Vec<NodeId>,
}

impl Planner {
    /// Makes room for the largest search that `graph` can need.
    pub fn new(graph: &Graph) -> Self {
        let efforts = Efforts::of(graph);
        Self {
            visits: vec![UNVISITED; graph.node_count()],
            frontier: BinaryHeap::with_capacity(efforts.of_links.len() + 1),
            backwards: Vec::with_capacity(graph.node_count()),
            found: Vec::with_capacity(graph.node_count()),
            efforts,
        }
    }

    /// A way from `start` to `goal`, if there is one. A long way is cut short: plan again from its end.
    ///
    /// A `whim` of 0 gives the cheapest. Each other value dislikes different parts of the map.
    pub fn plan(&mut self, graph: &Graph, start: NodeId, goal: NodeId, whim: u32) -> Option<Route> {
        let is_reached = self.search_for(graph, start, Some(goal), graph.position(goal), whim) == goal;
        is_reached.then(|| self.route_to(graph, goal))
    }

    /// The way to `wanted`, or if there is none, to the floor that is nearest to `place`.
    pub fn plan_towards(
        &mut self,
        graph: &Graph,
        start: NodeId,
        wanted: Option<NodeId>,
        place: Vec3,
        whim: u32,
    ) -> Route {
        let end = self.search_for(graph, start, wanted, place, whim);
        self.route_to(graph, end)
    }

    /// After a search that did not get where it wanted, every node that it could get to.
    pub fn reached(&self) -> &[NodeId] {
        &self.found
    }

    /// The way to the nearest floor that `suits`, if that costs no more than `limit`.
    pub fn plan_to_any(
        &mut self,
        graph: &Graph,
        start: NodeId,
        limit: f32,
        suits: impl Fn(Vec3) -> bool,
    ) -> Option<Route> {
        let price = |_: &Node| |link: &Link, effort| cost(graph, link, effort);
        let is_goal = |node| graph.footing(node) == Footing::Floor && suits(graph.position(node));
        let end = self.search(graph, start, limit, price, |_| 0.0, is_goal)?;
        Some(self.route_to(graph, end))
    }

    /// The floors no more than `radius` of walking from `centre` and clear of hazards, nearest first.
    pub fn around(&mut self, graph: &Graph, centre: NodeId, radius: f32) -> &[NodeId] {
        let price = |from: &Node| {
            let from = from.position;
            move |link: &Link, _| match link.gait {
                Gait::Drop | Gait::Teleport | Gait::Leap => f32::INFINITY,
                _ if link.passage.hazard.is_some() => f32::INFINITY,
                _ => from.distance(graph.position(link.to)) + graph.toll(link.passage),
            }
        };
        self.search(graph, centre, radius, price, |_| 0.0, |_| false);
        let is_firm = |footing| footing == Footing::Floor || footing == graph.footing(centre);
        self.found.retain(|&node| is_firm(graph.footing(node)));
        &self.found
    }

    fn search_for(
        &mut self,
        graph: &Graph,
        start: NodeId,
        wanted: Option<NodeId>,
        place: Vec3,
        whim: u32,
    ) -> NodeId {
        let price = |from: &Node| {
            let reluctance = 1.0 + dislike(from.position, whim);
            move |link: &Link, effort: f32| cost(graph, link, effort * reluctance)
        };
        let estimate = |node| graph.position(node).distance(place);
        self.search(graph, start, f32::MAX, price, estimate, |node| Some(node) == wanted).unwrap_or_else(
            || {
                let distance = |node: &NodeId| remoteness(graph.position(*node) - place).to_bits();
                let floors = self.found.iter().copied().filter(|&node| graph.footing(node) == Footing::Floor);
                floors.min_by_key(distance).unwrap_or(start)
            },
        )
    }

    /// Settles nodes, cheapest first, until one is a goal. `found` is left with all that it settled.
    fn search<Price: Fn(&Link, f32) -> f32>(
        &mut self,
        graph: &Graph,
        start: NodeId,
        limit: f32,
        price_from: impl Fn(&Node) -> Price,
        estimate: impl Fn(NodeId) -> f32,
        is_goal: impl Fn(NodeId) -> bool,
    ) -> Option<NodeId> {
        self.visits.fill(UNVISITED);
        self.visits[start.index()].cost = 0.0;
        self.found.clear();
        self.frontier.clear();
        self.frontier.push(Reverse((0, start)));
        while let Some(Reverse((_, at))) = self.frontier.pop() {
            if std::mem::replace(&mut self.visits[at.index()].is_settled, true) {
                continue;
            }
            if is_goal(at) {
                return Some(at);
            }
            self.found.push(at);
            let (node, so_far) = (&graph.nodes[at.index()], self.visits[at.index()].cost);
            let price = price_from(node);
            let efforts = &self.efforts.of_links[self.efforts.firsts[at.index()]..];
            for (link, &effort) in node.links.iter().zip(efforts) {
                let visit = &mut self.visits[link.to.index()];
                let cost = if visit.is_settled { continue } else { so_far + price(link, effort) };
                if cost < visit.cost && cost <= limit {
                    (visit.cost, visit.from) = (cost, Some((at, link.gait, link.passage)));
                    self.frontier.push(Reverse(((cost + estimate(link.to)).to_bits(), link.to)));
                }
            }
        }
        None
    }

    fn route_to(&mut self, graph: &Graph, goal: NodeId) -> Route {
        self.backwards.clear();
        let mut at = Some(goal);
        while let Some(node) = at {
            let (from, footing) = (self.visits[node.index()].from, graph.footing(node));
            let (gait, passage) = from.map(|(_, gait, passage)| (gait, passage)).unwrap_or(match footing {
                Footing::Rung(_) => (Gait::Climb, Passage::default()),
                _ => (Gait::Walk, Passage::default()),
            });
            self.backwards.push(Waypoint { node, position: graph.position(node), footing, gait, passage });
            at = from.map(|(before, ..)| before);
        }
        Route::new(goal, self.backwards.iter().rev().copied())
    }
}

fn cost(graph: &Graph, link: &Link, effort: f32) -> f32 {
    let to = &graph.nodes[link.to.index()];
    effort + to.failure_cost + to.crowd_cost + graph.toll(link.passage)
}

fn effort(graph: &Graph, from: &Node, link: &Link) -> f32 {
    let to = &graph.nodes[link.to.index()];
    let length = from.position.distance(to.position);
    let effort = match link.gait {
        Gait::Walk | Gait::Climb => length,
        Gait::Crouch if to.footing == Footing::Sunk => length * CROUCH_SLOWNESS + FLOODED_CRAWL_COST,
        Gait::Crouch => length * CROUCH_SLOWNESS,
        Gait::Drop => length + DROP_COST,
        Gait::Jump => length + JUMP_COST,
        Gait::Leap => length + LEAP_COST,
        Gait::Swim => length * SWIM_SLOWNESS + f32::from(to.footing == Footing::Sunk) * DIVE_COST,
        Gait::Ride => length + RIDE_COST,
        Gait::Teleport => 0.0,
    };
    let walks = to.links.iter().filter(|link| matches!(link.gait, Gait::Walk | Gait::Swim)).count();
    let edges = OPEN_LINKS.saturating_sub(walks) as f32 * EDGE_COST;
    let is_on_ladder = [from, to].iter().any(|node| matches!(node.footing, Footing::Rung(_)));
    let stretch =
        f32::from(is_on_ladder) * (to.position - from.position).truncate().length_squared() * STRETCH_COST;
    effort + edges + stretch
}

fn dislike(place: Vec3, whim: u32) -> f32 {
    let patch = (place / PATCH).floor().as_ivec3();
    let mix = |hash: u32, part: i32| (hash ^ hash >> 15 ^ part as u32).wrapping_mul(0x9E37_79B1);
    let hash = [patch.x, patch.y, patch.z, 0].into_iter().fold(whim, mix);
    if whim == 0 { 0.0 } else { MOST_DISLIKE * hash as f32 / u32::MAX as f32 }
}
