//! Places to stand, and the moves between them.

use std::collections::BTreeSet;

use glam::{IVec2, Vec2, Vec3};

use crate::probe::{self, STEP_HEIGHT};
use crate::{GateId, Medium, Passage, Terrain, regions};

/// The distance between nodes on open ground.
pub(crate) const SPACING: f32 = 32.0;
/// How many cells away a node may be and still count as near.
const NEAR_CELLS: i32 = 2;
/// A floor that is further down than this is another storey.
const FLOOR_BELOW: f32 = 96.0;
/// What one failure at a node adds to the cost of passing it, and the most that all of them add.
const FAILURE_COST: f32 = 150.0;
const MOST_FAILURE_COST: f32 = 1500.0;

/// One of a [`Graph`]'s places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(pub(crate) u16);

impl NodeId {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// How a move is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gait {
    /// Upright, on the level or by steps and ramps.
    Walk,
    /// Under something low.
    Crouch,
    /// Off an edge.
    Drop,
    /// On to or over something, with the legs tucked.
    Jump,
    /// Over a gap, with a run-up.
    Leap,
    /// On to a ladder, or along one.
    Climb,
    /// In deep water.
    Swim,
    /// Standing on a lift.
    Ride,
    /// Out of a teleporter.
    Teleport,
}

/// What holds a player at a node.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Footing {
    /// Firm ground: the only kind to stay on.
    Floor,
    /// A ladder, which a climber faces this way.
    Rung(Vec2),
    /// The surface of deep water.
    Afloat,
    /// The bottom of it.
    Sunk,
    /// A lift at the top of its travel.
    Lift,
    /// Nothing: it is inside a teleporter.
    Portal,
}

#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub to: NodeId,
    pub gait: Gait,
    pub passage: Passage,
}

pub(crate) struct Node {
    pub position: Vec3,
    pub footing: Footing,
    pub links: Vec<Link>,
    pub failure_cost: f32,
    pub crowd_cost: f32,
}

/// The places that players can get to from the spawn points.
#[derive(Default)]
pub struct Graph {
    pub(crate) nodes: Vec<Node>,
    by_cell: BTreeSet<([i32; 2], NodeId)>,
    regions: regions::Regions,
    /// By gate.
    tolls: Vec<f32>,
}

pub(crate) fn cell_of(place: Vec2) -> IVec2 {
    (place / SPACING).round().as_ivec2()
}

/// Another floor is further than it looks.
pub(crate) fn remoteness(offset: Vec3) -> f32 {
    (offset * Vec3::new(1.0, 1.0, 3.0)).length()
}

impl Graph {
    /// How many places it has.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Where a player's feet are at a node.
    pub fn position(&self, node: NodeId) -> Vec3 {
        self.nodes[node.index()].position
    }

    /// What holds a player there.
    pub fn footing(&self, node: NodeId) -> Footing {
        self.nodes[node.index()].footing
    }

    /// Sets what a move through a gate or a hazard costs, in units of walking. Infinity shuts it.
    pub fn set_toll(&mut self, gate: GateId, toll: f32) {
        let index = usize::from(gate.0);
        self.tolls.resize(self.tolls.len().max(index + 1), 0.0);
        self.tolls[index] = toll.max(0.0);
    }

    pub(crate) fn toll(&self, passage: Passage) -> f32 {
        let toll = |gate: Option<GateId>| gate.and_then(|gate| self.tolls.get(usize::from(gate.0)).copied());
        toll(passage.gate).unwrap_or(0.0) + toll(passage.hazard).unwrap_or(0.0)
    }

    /// The closest node that a player at `feet` has no wall before, if there is one nearby.
    pub fn nearest(&self, terrain: &impl Terrain, feet: Vec3) -> Option<NodeId> {
        let (centre, span) = (cell_of(feet.truncate()), -NEAR_CELLS..=NEAR_CELLS);
        let cells = span.clone().flat_map(|x| span.clone().map(move |y| IVec2::new(x, y)));
        let (mut best, is_wet) = ((f32::INFINITY, None), terrain.medium(feet + Vec3::Z) == Medium::Water);
        for node in cells.flat_map(|offset| self.in_cell(centre.saturating_add(offset))) {
            let offset = self.position(node) - feet;
            let distance = match self.footing(node) {
                Footing::Afloat | Footing::Sunk if is_wet => remoteness(offset),
                Footing::Portal => continue,
                _ if !(-FLOOR_BELOW..probe::HIGHEST_LEDGE).contains(&offset.z) => continue,
                // Not every bank can be climbed.
                Footing::Floor if is_wet && offset.z > STEP_HEIGHT => continue,
                Footing::Floor => remoteness(offset),
                _ => remoteness(offset) + SPACING,
            };
            if distance < best.0 && !probe::is_barred(terrain, feet, self.position(node)) {
                best = (distance, Some(node));
            }
        }
        best.1
    }

    /// The largest set of places that can be reached from `start` and all from each other, in order.
    ///
    /// Goals taken from it always have a route, and never lead into a pit with no way out.
    pub fn range(&self, start: NodeId) -> &[NodeId] {
        self.regions.range(start)
    }

    /// Makes routes shy of a node that someone failed to get to.
    pub fn discourage(&mut self, node: NodeId) {
        let cost = &mut self.nodes[node.index()].failure_cost;
        *cost = (*cost + FAILURE_COST).min(MOST_FAILURE_COST);
    }

    /// The same, for a node that other players were in the way of. It wears off.
    pub fn report_crowd(&mut self, node: NodeId) {
        let cost = &mut self.nodes[node.index()].crowd_cost;
        *cost = (*cost + FAILURE_COST).min(MOST_FAILURE_COST);
    }

    /// Leaves this share of the cost of every crowd.
    pub fn thin_crowds(&mut self, share: f32) {
        self.nodes.iter_mut().for_each(|node| node.crowd_cost *= share);
    }

    fn in_cell(&self, cell: IVec2) -> impl Iterator<Item = NodeId> {
        let cell = cell.to_array();
        self.by_cell.range((cell, NodeId(0))..=(cell, NodeId(u16::MAX))).map(|&(_, node)| node)
    }

    /// The node at `position`, added if need be. There is none once the ids have run out.
    pub(crate) fn node_at(&mut self, position: Vec3, footing: Footing) -> Option<NodeId> {
        let tolerance =
            Vec3::new(1.0, 1.0, if matches!(footing, Footing::Rung(_)) { 1.0 } else { STEP_HEIGHT });
        let known = self.in_cell(cell_of(position.truncate())).find(|&node| {
            self.footing(node) == footing && (self.position(node) - position).abs().cmplt(tolerance).all()
        });
        known.or_else(|| self.add_node(position, footing))
    }

    pub(crate) fn add_node(&mut self, position: Vec3, footing: Footing) -> Option<NodeId> {
        let node = NodeId(self.nodes.len().try_into().ok()?);
        self.nodes.push(Node { position, footing, links: Vec::new(), failure_cost: 0.0, crowd_cost: 0.0 });
        self.by_cell.insert((cell_of(position.truncate()).to_array(), node));
        Some(node)
    }

    /// Records a move, unless one between those nodes is known.
    pub(crate) fn link(&mut self, from: NodeId, link: Link) {
        let links = &mut self.nodes[from.index()].links;
        if link.to != from && links.iter().all(|known| known.to != link.to) {
            links.push(link);
        }
    }

    pub(crate) fn finish(&mut self) {
        self.regions = regions::Regions::of(&self.nodes);
    }
}
