//! Getting past doors, breakables and lifts.

use entities::movers::Opening;
use nav::{GateId, Heading, Route};
use sdk::{Edict, Hull, Obstacles, Vec3};

use crate::bots::atlas::gates::{Kind, State};
use crate::bots::atlas::switches::Action;
use crate::bots::atlas::{self, Chart};
use crate::bots::steering::{self, Stride};

/// How many waypoints ahead a gate is dealt with, and its button is looked for.
const AT_HAND: usize = 3;
const IN_SIGHT: usize = 24;
const FEELER: f32 = 20.0;
/// How far inside a thing's box to aim.
const AIM_DEPTH: f32 = 8.0;
/// The cosine of the angle within which a thing is being looked at.
const LOOKING_AT: f32 = 0.95;
/// How long a bot that has given up on a gate keeps away from it, and how many it remembers.
const SHUN_SECONDS: f32 = 30.0;
const MOST_SHUNNED: usize = 8;

/// The gates that one bot could not pass, and until when it will not try again.
#[derive(Default)]
pub struct Shunned([Option<(GateId, f32)>; MOST_SHUNNED]);

impl Shunned {
    pub fn add(&mut self, gate: GateId, now: f32) {
        self.0.rotate_right(1);
        self.0[0] = Some((gate, now + SHUN_SECONDS));
    }

    pub fn at(&self, now: f32) -> impl Iterator<Item = GateId> + Clone {
        self.0.iter().flatten().filter(move |(_, until)| now < *until).map(|(gate, _)| *gate)
    }
}

/// What a gate just ahead calls for.
pub enum Hindrance {
    /// This, until it is out of the way.
    Wait(GateId, Stride),
    /// Nothing can be done from here.
    Barred(GateId),
}

/// The first gate on the way that has to be opened from somewhere else.
pub fn locked_ahead(me: Edict, chart: &Chart, route: &Route) -> Option<GateId> {
    let mut gates = route.passages().take(IN_SIGHT).filter_map(|(passage, _)| passage.gate);
    gates.find(|&id| chart.gate(id).is_some_and(|gate| gate.needs_switch(me)))
}

pub fn hindrance(me: Edict, chart: &Chart, route: &Route, heading: Heading) -> Option<Hindrance> {
    let (world, origin) = (me.world(), me.origin());
    let passages = || route.passages().take(AT_HAND).map(|(passage, _)| passage);
    let is_lift_away = |&id: &GateId| {
        chart.gate(id).is_some_and(|gate| {
            let is_aboard = me.ground().is_none_or(|ground| ground.handle() == gate.handle);
            let is_below = origin.z < gate.brush.bounds.1.z + me.size().z;
            gate.kind == Kind::Lift && gate.state(world) != State::Home && is_below && !is_aboard
        })
    };
    if let Some(lift) = passages().filter_map(|passage| passage.hazard).find(is_lift_away) {
        return Some(Hindrance::Wait(lift, Stride::default()));
    }
    passages().find(|passage| passage.gate.is_some())?;
    let ahead = (heading.position - atlas::feet(me)).normalize_or_zero() * FEELER;
    let feel = |by: Vec3| {
        let thing = world.trace(origin, origin + by, Hull::of(me), Obstacles::Scenery).hit?;
        Some((thing, chart.id_of(thing)?))
    };
    let (thing, id) = feel(ahead.with_z(0.0)).or_else(|| feel(ahead))?;
    let gate = chart.gate(id).filter(|gate| gate.kind.is_solid())?;
    let (low, high) = thing.bounds();
    let spot = origin.max(low).min(high).move_towards(thing.center(), AIM_DEPTH);
    let stride = match (gate.state(world), gate.opening(me)) {
        _ if gate.is_sham => return Some(Hindrance::Barred(id)),
        (State::Away, _) | (State::Home, Some(Opening::Touch)) => return None,
        (State::Moving, _) => Stride::default(),
        (State::Home, Some(Opening::Use)) => press(me, spot),
        _ if gate.hit_points(world).is_some() => Stride { obstacle: Some(spot), ..Stride::default() },
        _ => return Some(Hindrance::Barred(id)),
    };
    Some(Hindrance::Wait(id, Stride { duck: heading.duck, ..stride }))
}

/// Works the nearest of a gate's switches.
pub fn work_switch(me: Edict, chart: &Chart, id: GateId) -> Option<Stride> {
    let switches = chart.gate(id)?.switches.iter();
    let switch = switches.min_by_key(|switch| switch.distance_to(me.origin()).to_bits())?;
    let towards = steering::against_drift(me, (switch.centre() - me.origin()).truncate());
    Some(match switch.action {
        Action::Use if switch.is_at_hand(atlas::feet(me)) => press(me, switch.centre()),
        Action::Use => Stride { direction: towards.direction, ..press(me, switch.centre()) },
        Action::Shoot => Stride { obstacle: Some(switch.centre()), ..Stride::default() },
        Action::Enter if switch.is_at_hand(atlas::feet(me)) => Stride::default(),
        Action::Touch | Action::Enter => towards,
    })
}

fn press(me: Edict, spot: Vec3) -> Stride {
    let gaze = (spot - me.eyes()).normalize_or(me.view().forward());
    Stride { gaze: Some(gaze), uses: gaze.dot(me.view().forward()) > LOOKING_AT, ..Stride::default() }
}
