//! The buttons and triggers that open gates.

use std::collections::BTreeMap;

use sdk::{Usable, Vec3, World};

use super::gates::Gate;

/// How many relays may lie between a switch and its gate.
const MOST_RELAYS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Use,
    Shoot,
    Touch,
    Enter,
}

#[derive(Clone, Copy)]
pub struct Switch {
    pub action: Action,
    bounds: (Vec3, Vec3),
}

impl Switch {
    pub fn centre(&self) -> Vec3 {
        self.bounds.0.midpoint(self.bounds.1)
    }

    pub fn distance_to(&self, point: Vec3) -> f32 {
        point.max(self.bounds.0).min(self.bounds.1).distance(point)
    }

    /// Whether a player who stands at `feet` is near enough to work it.
    pub fn is_at_hand(&self, feet: Vec3) -> bool {
        let reach = if self.action == Action::Enter { 12.0 } else { 50.0 };
        let heights: &[f32] = if self.action == Action::Use { &[36.0] } else { &[8.0, 36.0, 64.0] };
        heights.iter().any(|height| self.distance_to(feet + Vec3::Z * height) < reach)
    }
}

/// Gives each solid gate the switches that fire its name.
pub fn connect(world: &World, gates: &mut [Gate]) {
    let relays: BTreeMap<_, _> =
        world.of_class("trigger_relay").map(|it| (it.targetname(), it.target())).collect();
    let mut by_name: BTreeMap<String, Vec<Switch>> = BTreeMap::new();
    for thing in world.edicts() {
        let action = match thing.classname().as_str() {
            "func_button" | "func_rot_button" if thing.usable() == Usable::Press => Action::Use,
            "func_button" | "func_rot_button" if thing.takes_damage() => Action::Shoot,
            "func_button" | "func_rot_button" => Action::Touch,
            "trigger_multiple" | "trigger_once" => Action::Enter,
            _ => continue,
        };
        let names = std::iter::successors(Some(thing.target()), |name| relays.get(name).cloned());
        for name in names.take(MOST_RELAYS + 1).take_while(|name| !name.is_empty()) {
            by_name.entry(name).or_default().push(Switch { action, bounds: thing.bounds() });
        }
    }
    for gate in gates.iter_mut().filter(|gate| gate.kind.is_solid()) {
        let switches = world.get(gate.handle).and_then(|thing| by_name.get(&thing.targetname()));
        gate.switches = switches.cloned().unwrap_or_default();
    }
}
