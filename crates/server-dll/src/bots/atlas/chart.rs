//! The finished graph, and the questions that bots put to it.

use nav::{Footing, GateId, Graph, NodeId, Planner, Route};
use sdk::{Brush, Edict, Hull, Vec2, Vec3, World};

use super::gates::Gate;
use super::layout::{AsBuilt, AsItIs, Layout};
use super::{Scenery, feet, floor_below};

const TOLL_SECONDS: f32 = 0.5;
/// The share of a crowd's cost that is left each time tolls are set: half after about 10 s.
const CROWD_MEMORY: f32 = 0.965;
/// The furthest that a bot goes out of its way for a button.
const LONGEST_DETOUR: f32 = 5000.0;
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

pub struct Chart {
    graph: Graph,
    planner: Planner,
    layout: Layout,
    /// One bot a frame may search, so that a frame's cost does not grow with their number.
    has_planned: bool,
    next_tolls: f32,
}

impl Chart {
    pub(super) fn new(graph: Graph, layout: Layout) -> Self {
        Self { planner: Planner::new(&graph), graph, layout, has_planned: true, next_tolls: 0.0 }
    }

    pub(super) fn frame(&mut self, world: &World) {
        self.has_planned = false;
        let Some(player) = world.players().next().filter(|_| world.time() >= self.next_tolls) else { return };
        self.next_tolls = world.time() + TOLL_SECONDS;
        self.graph.thin_crowds(CROWD_MEMORY);
        for thing in world.edicts() {
            if let Some(index) = self.index_of(thing) {
                self.layout.gates[index].handle = thing.handle();
            }
        }
        for (gate, id) in self.layout.gates.iter_mut().zip(0..) {
            gate.is_sham |= gate.is_only_ajar(world);
            gate.toll = gate.price(*player);
            self.graph.set_toll(GateId(id), gate.toll);
        }
    }

    fn index_of(&self, thing: Edict) -> Option<usize> {
        self.layout.gates.binary_search_by_key(&thing.handle().index(), |gate| gate.handle.index()).ok()
    }

    pub fn gate(&self, id: GateId) -> Option<&Gate> {
        self.layout.gates.get(usize::from(id.0))
    }

    pub fn id_of(&self, thing: Edict) -> Option<GateId> {
        self.index_of(thing).map(|index| GateId(index as u16))
    }

    pub fn terrain<'a>(&'a self, world: &'a World) -> AsItIs<'a> {
        AsItIs(AsBuilt(world, &self.layout))
    }

    /// The way into the ladder that a player holds, found as their movement finds it.
    pub fn ladder_facing(&self, me: Edict) -> Option<Vec2> {
        let (world, origin) = (me.world(), me.origin());
        let (low, high) = me.bounds();
        let is_near = |ladder: &&Brush| ladder.bounds.0.cmple(high).all() && ladder.bounds.1.cmpge(low).all();
        let is_held = |ladder: &&Brush| world.trace_brush(ladder, origin, origin, Hull::of(me)).started_solid;
        let ladder = self.layout.ladders.iter().filter(is_near).find(is_held)?;
        let centre = ladder.bounds.0.midpoint(ladder.bounds.1);
        (-world.trace_brush(ladder, origin, centre, Hull::Point).normal.truncate()).try_normalize()
    }

    /// Whether it is this caller who may plan in this frame.
    pub fn take_turn(&mut self) -> bool {
        !std::mem::replace(&mut self.has_planned, true)
    }

    pub fn node_under(&self, me: Edict) -> Option<NodeId> {
        self.graph.nearest(&Scenery(me.world()), feet(me))
    }

    pub fn node_below(&self, world: &World, point: Vec3) -> Option<NodeId> {
        self.graph.nearest(&Scenery(world), floor_below(world, point))
    }

    /// Whether a bot at `start` can stand at `node`, and come back.
    pub fn is_in_range(&self, start: NodeId, node: NodeId) -> bool {
        self.graph.footing(node) == Footing::Floor && self.graph.range(start).binary_search(&node).is_ok()
    }

    pub fn position(&self, node: NodeId) -> Vec3 {
        self.graph.position(node)
    }

    /// Somewhere to roam to, most often on the enemy's side.
    pub fn goal(&self, world: &World, start: NodeId, bases: [Vec3; 2]) -> Option<NodeId> {
        self.goal_among(world, self.graph.range(start), start, bases)
    }

    /// The same, just after a search has found its goal to be behind a shut gate.
    pub fn goal_this_side(&self, world: &World, start: NodeId, bases: [Vec3; 2]) -> Option<NodeId> {
        self.goal_among(world, self.planner.reached(), start, bases)
    }

    fn goal_among(
        &self,
        world: &World,
        nodes: &[NodeId],
        start: NodeId,
        [ours, theirs]: [Vec3; 2],
    ) -> Option<NodeId> {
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
                - f32::from(!self.is_in_range(start, node)) * 2.0
        };
        let candidates = (0..CANDIDATES).filter_map(|_| world.pick(nodes));
        candidates.map(|&node| (appeal(node), node)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, node)| node)
    }

    pub(super) fn place_near(&mut self, me: Edict, centre: Vec3, radius: f32) -> Option<Vec3> {
        let (world, start) = (me.world(), self.node_under(me)?);
        let (wanted, floor) = (self.node_below(world, centre), floor_below(world, centre));
        let centre = self.planner.plan_towards(&self.graph, start, wanted, floor, 0).goal();
        Some(self.graph.position(*world.pick(self.planner.around(&self.graph, centre, radius))?))
    }

    /// The floors within a walk of `radius` from someone, and from which they can be reached, nearest first.
    pub fn floors_round(&mut self, someone: Edict, radius: f32) -> Vec<Vec3> {
        let start = self.node_under(someone).or_else(|| self.node_below(someone.world(), someone.origin()));
        let Some(start) = start else { return Vec::new() };
        let near = self.planner.around(&self.graph, start, radius).to_vec();
        near.into_iter()
            .filter(|&node| self.is_in_range(start, node))
            .map(|node| self.position(node))
            .collect()
    }

    /// The way to `goal`, or as near to `place` as there is one, that passes none of the `shunned` gates.
    pub fn plan(
        &mut self,
        start: NodeId,
        (goal, place): (Option<NodeId>, Vec3),
        whim: u32,
        shunned: impl Iterator<Item = GateId> + Clone,
    ) -> Route {
        self.without(shunned, |chart| chart.planner.plan_towards(&chart.graph, start, goal, place, whim))
    }

    /// The way to the nearest of a gate's switches on this side of it.
    pub fn plan_to_switch(&mut self, start: NodeId, id: GateId) -> Option<Route> {
        self.without([id].into_iter(), |chart| {
            let switches = &chart.layout.gates.get(usize::from(id.0))?.switches;
            let is_at_one = |feet| switches.iter().any(|switch| switch.is_at_hand(feet));
            chart.planner.plan_to_any(&chart.graph, start, LONGEST_DETOUR, is_at_one)
        })
    }

    fn without<R>(
        &mut self,
        gates: impl Iterator<Item = GateId> + Clone,
        search: impl FnOnce(&mut Self) -> R,
    ) -> R {
        gates.clone().for_each(|id| self.graph.set_toll(id, f32::INFINITY));
        let found = search(self);
        gates.for_each(|id| self.graph.set_toll(id, self.gate(id).map_or(0.0, |gate| gate.toll)));
        found
    }

    /// Other players move on, so what they cause is soon forgotten.
    pub fn discourage(&mut self, node: NodeId, is_crowded: bool) {
        if is_crowded { self.graph.report_crowd(node) } else { self.graph.discourage(node) }
    }
}
