//! The map as it stood when it began, so that a survey finds the same whatever play has done since.

use nav::{GateId, Medium, Passage, Sweep, Terrain};
use sdk::{Brush, Contents, Edict, Hull, Solid, Vec3, World};

use super::gates::{Gate, Kind};
use super::{Scenery, engine_hull};

/// The trigger_teleport flag that keeps players out.
const NO_PLAYERS: i32 = 2;
/// How far into a teleporter its node is.
const PORTAL_DEPTH: f32 = 4.0;
const TWO_STRIDES: f32 = 64.0;

#[derive(Default)]
pub struct Layout {
    /// The world, and then the brush entities that nobody can get out of the way.
    solids: Vec<Brush>,
    /// In the order of their edicts.
    pub gates: Vec<Gate>,
    /// Teleporters, and where each puts a player's feet.
    portals: Vec<(Brush, Vec3)>,
    pub ladders: Vec<Brush>,
}

/// The box that a player's feet pass through, grown to hold the player.
fn swept(from: Vec3, to: Vec3) -> (Vec3, Vec3) {
    (from.min(to) - Vec3::new(16.0, 16.0, 0.0), from.max(to) + Vec3::new(16.0, 16.0, 72.0))
}

fn overlaps(brush: &Brush, (low, high): (Vec3, Vec3)) -> bool {
    let (mins, maxs) = brush.bounds;
    mins.x <= high.x
        && maxs.x >= low.x
        && mins.y <= high.y
        && maxs.y >= low.y
        && mins.z <= high.z
        && maxs.z >= low.z
}

/// A sweep against one brush, and the share of the way that it got.
pub fn sweep_brush(
    world: &World,
    brush: &Brush,
    hull: nav::Hull,
    from: Vec3,
    to: Vec3,
) -> Option<(f32, Sweep)> {
    let lift = Vec3::Z * hull.half_height();
    let trace = world.trace_brush(brush, from + lift, to + lift, engine_hull(hull));
    let hit = (trace.fraction < 1.0).then_some(trace.normal);
    (!trace.started_solid).then_some((trace.fraction, Sweep { end: trace.end - lift, hit }))
}

impl Layout {
    pub fn of(world: &World) -> Self {
        let mut layout = Self::default();
        for (thing, brush) in world.edicts().filter_map(|thing| Some((thing, thing.brush()?))) {
            if let Some(gate) = Gate::of(thing, brush) {
                layout.gates.push(gate);
            } else if thing.is_world() || !matches!(thing.solid(), Solid::Not | Solid::Trigger) {
                layout.solids.push(brush);
            } else if Contents::from(thing.skin()) == Contents::Ladder {
                layout.ladders.push(brush);
            } else if let Some(exit) = exit_of(thing) {
                layout.portals.push((brush, exit));
            }
        }
        super::switches::connect(world, &mut layout.gates);
        layout
    }

    /// Adds all that a survey depends on, since an .ent file can change it without changing the map.
    pub fn digest(&self, sum: &mut crc32fast::Hasher) {
        let gates = self.gates.iter().map(|gate| &gate.brush);
        let portals = self.portals.iter().map(|(brush, _)| brush);
        for brush in self.solids.iter().chain(gates).chain(portals).chain(&self.ladders) {
            sum.update(&brush.model.to_le_bytes());
            super::cache::add_point(sum, brush.origin);
            super::cache::add_point(sum, <[f32; 3]>::from(brush.angles).into());
        }
        self.gates.iter().for_each(|gate| sum.update(&[gate.kind.is_solid().into()]));
        self.portals.iter().for_each(|&(_, exit)| super::cache::add_point(sum, exit));
    }
}

fn exit_of(thing: Edict) -> Option<Vec3> {
    let is_portal = thing.classname() == "trigger_teleport" && thing.spawn_flags() & NO_PLAYERS == 0;
    Some(thing.world().named(&is_portal.then(|| thing.target())?).next()?.origin() + Vec3::Z)
}

/// A layout, traced by the engine.
pub struct AsBuilt<'a>(pub &'a World, pub &'a Layout);

impl AsBuilt<'_> {
    fn sweep_among<'b>(
        &'b self,
        gates: impl Iterator<Item = &'b Brush>,
        hull: nav::Hull,
        from: Vec3,
        to: Vec3,
    ) -> Option<Sweep> {
        let (map, solids) = self.1.solids.split_first()?;
        let mut best = sweep_brush(self.0, map, hull, from, to)?;
        let space = swept(from, best.1.end);
        for brush in solids.iter().chain(gates).filter(|brush| overlaps(brush, space)) {
            let other = sweep_brush(self.0, brush, hull, from, to)?;
            if other.0 < best.0 {
                best = other;
            }
        }
        Some(best.1)
    }
}

impl Terrain for AsBuilt<'_> {
    fn sweep(&self, hull: nav::Hull, from: Vec3, to: Vec3) -> Option<Sweep> {
        let gates = self.1.gates.iter().filter(|gate| gate.kind.is_solid() || gate.kind == Kind::Lift);
        self.sweep_among(gates.map(|gate| &gate.brush), hull, from, to)
    }

    fn sweep_open(&self, hull: nav::Hull, from: Vec3, to: Vec3) -> Option<Sweep> {
        let lifts = self.1.gates.iter().filter(|gate| gate.kind == Kind::Lift);
        self.sweep_among(lifts.map(|gate| &gate.brush), hull, from, to)
    }

    fn is_near_gate(&self, feet: Vec3) -> bool {
        let space = swept(feet - TWO_STRIDES, feet + TWO_STRIDES);
        self.1.gates.iter().any(|gate| gate.kind.is_solid() && overlaps(&gate.brush, space))
    }

    fn passage(&self, hull: nav::Hull, from: Vec3, to: Vec3) -> Passage {
        let (mut passage, mut worst) = (Passage::default(), -1.0);
        let space = swept(from - Vec3::Z * 2.0, to);
        for (gate, id) in self.1.gates.iter().zip(0..).filter(|(gate, _)| overlaps(&gate.brush, space)) {
            let is_met =
                || sweep_brush(self.0, &gate.brush, hull, from, to).is_none_or(|(share, _)| share < 1.0);
            if gate.kind.is_solid() {
                passage.gate = passage.gate.or_else(|| is_met().then_some(GateId(id)));
            } else if gate.kind.danger() > worst && (gate.kind == Kind::Lift || is_met()) {
                (passage.hazard, worst) = (Some(GateId(id)), gate.kind.danger());
            }
        }
        passage
    }

    fn medium(&self, point: Vec3) -> Medium {
        Scenery(self.0).medium(point)
    }

    fn portal(&self, from: Vec3, to: Vec3) -> Option<(Vec3, Vec3)> {
        let space = swept(from, to);
        self.1.portals.iter().filter(|(brush, _)| overlaps(brush, space)).find_map(|(brush, exit)| {
            let lift = Vec3::Z * nav::Hull::Standing.half_height();
            let trace = self.0.trace_brush(brush, from + lift, to + lift, Hull::Standing);
            let entry =
                if trace.started_solid { from } else { (trace.end - lift).move_towards(to, PORTAL_DEPTH) };
            (trace.started_solid || trace.fraction < 1.0).then_some((entry, *exit))
        })
    }
}

/// The map's solids as they are now, with the dangers that it was built with.
pub struct AsItIs<'a>(pub AsBuilt<'a>);

impl Terrain for AsItIs<'_> {
    fn sweep(&self, hull: nav::Hull, from: Vec3, to: Vec3) -> Option<Sweep> {
        Scenery(self.0.0).sweep(hull, from, to)
    }

    fn passage(&self, hull: nav::Hull, from: Vec3, to: Vec3) -> Passage {
        self.0.passage(hull, from, to)
    }

    fn medium(&self, point: Vec3) -> Medium {
        self.0.medium(point)
    }

    fn portal(&self, from: Vec3, to: Vec3) -> Option<(Vec3, Vec3)> {
        self.0.portal(from, to)
    }
}
