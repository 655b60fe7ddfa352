//! Finding the moves that start at one node.

use glam::{IVec2, Vec2, Vec3};

use crate::graph::{Link, SPACING, cell_of};
use crate::probe::{self, DEEPEST_DROP, STEP_HEIGHT};
use crate::{Footing, Gait, Graph, Hull, Medium, NodeId, Shaft, Terrain, shaft, water};

/// How far beside a grid line to look for a gap that the grid misses. Any gap 44 wide is found.
const LANES: [f32; 2] = [-11.0, 11.0];
/// How many cells a leap may cross, from the last node before the edge.
const LEAP_CELLS: [f32; 3] = [2.0, 3.0, 4.0];

pub struct Explorer<'a, T> {
    pub graph: &'a mut Graph,
    pub terrain: &'a T,
}

impl<T: Terrain> Explorer<'_, T> {
    /// Where a player who is put at `place` comes to rest.
    pub fn plant(&mut self, place: Vec3) -> Option<NodeId> {
        let fall = |lift: f32| {
            let from = place + Vec3::Z * lift;
            let fall = |hull| self.terrain.sweep(hull, from, from - Vec3::Z * probe::LONGEST_FALL);
            fall(Hull::Standing).or_else(|| fall(Hull::Crouching)).filter(|fall| fall.hit.is_some())
        };
        let floor = fall(0.0).or_else(|| fall(STEP_HEIGHT))?.end;
        let (end, footing) = self.rest(place, floor, f32::INFINITY)?;
        self.graph.node_at(end, footing)
    }

    pub fn explore(&mut self, node: NodeId, shafts: &[Shaft]) {
        let (from, footing) = (self.graph.position(node), self.graph.footing(node));
        match footing {
            Footing::Portal => {
                let exit = self.terrain.portal(from, from).and_then(|(_, exit)| self.plant(exit));
                if let Some(to) = exit {
                    self.graph.link(node, Link { to, gait: Gait::Teleport, passage: Default::default() });
                }
                return;
            }
            Footing::Rung(_) | Footing::Lift => {
                self.step_off(node, shafts.iter().find_map(|shaft| shaft.deck_at(from)).unwrap_or_default())
            }
            Footing::Floor => self.spread(node),
            Footing::Afloat | Footing::Sunk => {
                self.spread(node);
                if let Some((end, footing)) = water::other_layer(self.terrain, from, footing) {
                    self.record(node, end, footing, Gait::Swim);
                }
            }
        }
        for shaft in shafts {
            for stop in shaft.stops_from(from, footing) {
                if let Some(gait) = shaft.gait_to(self.terrain, from, stop) {
                    match self.terrain.portal(from, stop) {
                        Some((entry, _)) => self.record(node, entry, Footing::Portal, gait),
                        None => self.record(node, stop, shaft.footing_at(stop), gait),
                    };
                }
            }
        }
    }

    /// Tries the grid points all round.
    fn spread(&mut self, node: NodeId) {
        let (from, footing) = (self.graph.position(node), self.graph.footing(node));
        let cell = cell_of(from.truncate());
        for offset in cells_within(1) {
            let to = cell.saturating_add(offset).as_vec2() * SPACING;
            let is_straight = offset.length_squared() == 1;
            let way = match is_straight {
                true => probe::any_way(self.terrain, from, to),
                false if to.abs_diff_eq(from.truncate(), 1.0) => continue,
                false => probe::on_foot(self.terrain, from, to),
            };
            let is_afloat = is_straight && footing == Footing::Afloat;
            let way = way.or_else(|| is_afloat.then(|| water::climb_out(self.terrain, from, to))?);
            let reached = way.and_then(|way| self.connect(node, way));
            if is_straight && way.is_none() {
                for lane in LANES {
                    self.squeeze(node, to, offset.as_vec2(), lane);
                }
            }
            let is_brink =
                reached.is_none_or(|end| self.graph.position(end).z < from.z - probe::HIGHEST_LEDGE);
            if is_straight && is_brink && footing == Footing::Floor {
                self.leap(node, offset.as_vec2());
            }
        }
    }

    /// Tries to get level with the grid point `to` by stepping aside into a lane first.
    fn squeeze(&mut self, node: NodeId, to: Vec2, ahead: Vec2, lane: f32) -> Option<NodeId> {
        let (terrain, from) = (self.terrain, self.graph.position(node));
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
        let entry = self.connect(node, aside)?;
        self.connect(entry, through)
    }

    /// Tries to jump a gap that begins after `edge`. The link starts a cell back, for the run-up.
    fn leap(&mut self, edge: NodeId, ahead: Vec2) -> Option<NodeId> {
        let from = self.graph.position(edge);
        let along = |cells: f32| (cell_of(from.truncate()).as_vec2() + ahead * cells) * SPACING;
        let landing = probe::leap(self.terrain, from, LEAP_CELLS.map(along))?;
        let run_up = probe::on_foot(self.terrain, from, along(-1.0))
            .filter(|&(start, gait)| gait == Gait::Walk && (start.z - from.z).abs() < STEP_HEIGHT / 2.0)?;
        let start =
            self.connect(edge, run_up).filter(|&start| self.graph.footing(start) == Footing::Floor)?;
        self.connect(start, (landing, Gait::Leap))
    }

    /// From a ladder or a lift to the floors beside it.
    fn step_off(&mut self, node: NodeId, deck: Vec2) {
        let from = self.graph.position(node);
        for offset in cells_within(2 + (deck.max_element() / SPACING).ceil() as i32) {
            let to = cell_of(from.truncate()).saturating_add(offset).as_vec2() * SPACING;
            if let Some(way) = shaft::step_off(self.terrain, from, deck, to) {
                self.connect(node, way);
            }
        }
    }

    /// Records a move that comes down on a floor, unless it ends badly.
    fn connect(&mut self, node: NodeId, (floor, gait): (Vec3, Gait)) -> Option<NodeId> {
        let (from, start) = (self.graph.position(node), self.graph.footing(node));
        let (end, footing) = self.rest(from, floor, DEEPEST_DROP)?;
        let is_wet = |footing| matches!(footing, Footing::Afloat | Footing::Sunk);
        let swims = is_wet(start) && (is_wet(footing) || gait == Gait::Drop) && gait != Gait::Crouch;
        self.record(node, end, footing, if swims { Gait::Swim } else { gait })
    }

    /// What becomes of a player who leaves `from` and comes down towards `floor`.
    fn rest(&self, from: Vec3, floor: Vec3, safe_fall: f32) -> Option<(Vec3, Footing)> {
        if let Some((entry, _)) = self.terrain.portal(floor.with_z(floor.z.max(from.z)), floor) {
            return Some((entry, Footing::Portal));
        }
        match self.terrain.medium(floor + Vec3::Z) {
            Medium::Harmful => None,
            Medium::Water => Some(water::rest(self.terrain, from, floor)),
            Medium::Air => (from.z - floor.z <= safe_fall).then_some((floor, Footing::Floor)),
        }
    }

    fn record(&mut self, node: NodeId, end: Vec3, footing: Footing, gait: Gait) -> Option<NodeId> {
        let (from, to) = (self.graph.position(node), self.graph.node_at(end, footing)?);
        let hull = if matches!(gait, Gait::Crouch | Gait::Jump) { Hull::Crouching } else { Hull::Standing };
        // Every move goes up, then across, then down.
        let height = from.z.max(end.z);
        let corners = [from, from.with_z(height), end.with_z(height), end];
        let legs = corners.windows(2).filter(|leg| leg[0].distance(leg[1]) > 1.0);
        let passage = legs.map(|leg| self.terrain.passage(hull, leg[0], leg[1])).reduce(crate::Passage::or);
        self.graph.link(node, Link { to, gait, passage: passage.unwrap_or_default() });
        Some(to)
    }
}

fn cells_within(reach: i32) -> impl Iterator<Item = IVec2> {
    (-reach..=reach).flat_map(move |x| (-reach..=reach).map(move |y| IVec2::new(x, y)))
}
