//! Keeping to a route, with detours to the buttons of its doors.

use nav::{Gait, GateId, NodeId, Route};
use sdk::{Edict, Flags, Vec3};

use super::doors::{self, Hindrance, Shunned};
use super::{moves, turns};
use crate::bots::atlas::{self, Chart};
use crate::bots::steering::{self, Stride};

const STRAIGHTEN_SECONDS: f32 = 0.2;
/// A waypoint has been missed if it takes this much longer than it would at a crawl.
const PATIENCE_SECONDS: f32 = 2.0;
const CRAWL: f32 = 70.0;
/// How long a gate may take to give way, and a button to have an effect.
const GATE_SECONDS: f32 = 20.0;
const SWITCH_SECONDS: f32 = 3.0;
/// A door that has shut again this often before the bot got to it is too quick.
const MOST_DETOURS: u8 = 3;
/// For this long after a jump, the next one clears no ledge higher than this.
const FATIGUE_SECONDS: f32 = 1.2;
const TIRED_LEDGE: f32 = 48.0;
const TAKE_OFF_SECONDS: f32 = 0.1;
/// Further than anyone moves in one command.
const TELEPORTED: f32 = 100.0;

struct Detour {
    gate: GateId,
    /// When to give up, once at the switch.
    deadline: Option<f32>,
}

#[derive(Default)]
pub struct Follower {
    route: Option<Route>,
    detour: Option<Detour>,
    /// The gate of the last detour, and how many in a row it has had.
    detours: Option<(GateId, u8)>,
    pub shunned: Shunned,
    /// The waypoint being made for, and when it is due.
    waypoint: Option<(NodeId, f32)>,
    /// The one before that.
    passed: Option<NodeId>,
    /// The gate being waited for, and since when.
    wait: Option<(GateId, f32)>,
    last_feet: Vec3,
    next_straighten: f32,
    jumped_at: f32,
    /// Waypoints missed, for the owner to count and clear.
    pub failures: u8,
}

impl Follower {
    pub fn has_route(&self) -> bool {
        self.route.is_some()
    }

    pub fn start(&mut self, me: Edict, route: Route) {
        self.stop();
        (self.route, self.last_feet, self.next_straighten) = (Some(route), atlas::feet(me), 0.0);
    }

    pub fn stop(&mut self) {
        (self.route, self.detour, self.waypoint, self.wait) = (None, None, None, None);
    }

    pub fn fail(&mut self, me: Edict, chart: &mut Chart) {
        if let Some((node, _)) = self.waypoint {
            let is_crowded = steering::is_crowded(me);
            // After a shortcut, the waypoint may be well beyond the trouble.
            [Some(node), self.passed]
                .into_iter()
                .flatten()
                .for_each(|node| chart.discourage(node, is_crowded));
            // Trying again would only add to a jam.
            self.failures = if is_crowded { super::MOST_FAILURES } else { self.failures.saturating_add(1) };
        }
        self.stop();
    }

    /// There is no stride once the route has ended, well or badly.
    pub fn stride(&mut self, me: Edict, chart: &mut Chart) -> Option<Stride> {
        let feet = atlas::feet(me);
        let is_teleported = std::mem::replace(&mut self.last_feet, feet).distance(feet) > TELEPORTED;
        let is_opened = |detour: &Detour| chart.gate(detour.gate).is_none_or(|gate| !gate.needs_switch(me));
        let is_over = is_teleported || self.detour.as_ref().is_some_and(is_opened);
        let stride = if is_over { None } else { self.follow(me, chart) };
        if stride.is_none() {
            self.stop();
        }
        stride
    }

    fn follow(&mut self, me: Edict, chart: &mut Chart) -> Option<Stride> {
        let (world, now, feet) = (me.world(), me.world().time(), atlas::feet(me));
        let on_ground = me.flags().contains(Flags::ON_GROUND);
        if (on_ground || me.water_level() > 0) && now >= self.next_straighten {
            self.next_straighten = now + STRAIGHTEN_SECONDS;
            self.consider_detour(me, chart)?;
            self.route.as_mut()?.straighten(&chart.terrain(world), feet);
        }
        let route = self.route.as_mut()?;
        let Some(heading) = route.follow(&chart.terrain(world), feet, on_ground) else {
            let detour = self.detour.as_mut()?;
            let (gate, is_late) = (detour.gate, now > *detour.deadline.get_or_insert(now + SWITCH_SECONDS));
            return if is_late { self.shun(gate, now) } else { doors::work_switch(me, chart, gate) };
        };
        match doors::hindrance(me, chart, route, heading) {
            Some(Hindrance::Barred(gate)) => return self.shun(gate, now),
            Some(Hindrance::Wait(gate, stride)) => {
                let since = self.wait.filter(|&(old, _)| old == gate).map_or(now, |(_, since)| since);
                (self.wait, self.waypoint) = (Some((gate, since)), None);
                return if now > since + GATE_SECONDS { self.shun(gate, now) } else { Some(stride) };
            }
            None => {}
        }
        let aside = turns::give_way(me, route);
        let kept =
            self.waypoint.filter(|&(node, _)| node == heading.node && !me.flags().contains(Flags::FROZEN));
        let due =
            kept.map_or(now + PATIENCE_SECONDS + feet.distance(heading.position) / CRAWL, |(_, due)| due);
        if kept.is_none() {
            self.passed = self.waypoint.map(|(node, _)| node);
        }
        self.waypoint = Some((heading.node, due));
        if heading.is_out_of_reach || now > due {
            self.fail(me, chart);
            return None;
        }
        if aside.is_some() {
            return aside;
        }
        if heading.jump && on_ground && me.water_level() == 0 {
            let is_tired = (TAKE_OFF_SECONDS..FATIGUE_SECONDS).contains(&(now - self.jumped_at));
            if is_tired && heading.gait == Gait::Jump && heading.position.z - feet.z > TIRED_LEDGE {
                return Some(Stride::default());
            }
            self.jumped_at = now;
        }
        Some(moves::stride(me, chart, heading))
    }

    /// Turns aside to the button of a shut door. There is no answer if the route is no more use.
    fn consider_detour(&mut self, me: Edict, chart: &mut Chart) -> Option<()> {
        let locked = doors::locked_ahead(me, chart, self.route.as_ref()?);
        let Some(gate) = locked.filter(|_| self.detour.is_none() && chart.take_turn()) else {
            return Some(());
        };
        let count = self.detours.filter(|&(last, _)| last == gate).map_or(0, |(_, count)| count) + 1;
        let start = chart.node_under(me).filter(|_| count <= MOST_DETOURS);
        let Some(route) = start.and_then(|start| chart.plan_to_switch(start, gate)) else {
            self.detours = None;
            return self.shun(gate, me.world().time());
        };
        (self.route, self.detour) = (Some(route), Some(Detour { gate, deadline: None }));
        self.detours = Some((gate, count));
        Some(())
    }

    fn shun<T>(&mut self, gate: GateId, now: f32) -> Option<T> {
        self.shunned.add(gate, now);
        None
    }
}
