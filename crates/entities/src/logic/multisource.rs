use sdk::{Edict, Entity, Gate, Handle, Keys, Targets, Use, UseKind, link_entity};

use super::global::GlobalState;
use super::manager::Manager;

/// A master: what names it as its master works only while all of its inputs are on.
///
/// Its inputs are the entities that target it and the multi_managers that list it. Each is off at first,
/// and changes over every time it fires. When the last comes on, the multisource fires its own target.
#[derive(Keys)]
pub(super) struct Multisource {
    #[key(flatten)]
    targets: Targets,
    /// The name of an env_global's state, which must be on as well.
    #[key(name = "globalstate")]
    global_name: String,
    global: GlobalState,
    inputs: Vec<(Handle, bool)>,
}

link_entity!(multisource => Multisource);

impl Multisource {
    pub(super) fn global_changed(&mut self, me: Edict, name: &str, state: GlobalState) {
        if self.global_name == name {
            self.global = state;
            self.publish(me);
        }
    }

    fn is_open(&self) -> bool {
        self.inputs.iter().all(|&(_, on)| on)
            && (self.global_name.is_empty() || self.global == GlobalState::On)
    }

    fn publish(&self, me: Edict) {
        me.set_gate(if self.is_open() { Gate::Open } else { Gate::Shut });
    }
}

impl Entity for Multisource {
    fn spawn(&mut self, me: Edict) {
        me.set_gate(Gate::Shut);
    }

    fn start(&mut self, me: Edict) {
        let name = me.targetname();
        let feeds_me = |other: &Edict| {
            other.target() == name
                || other.try_with(|manager: &mut Manager, _| manager.lists(&name)) == Some(true)
        };
        if !name.is_empty() {
            self.inputs = me.world().edicts().filter(feeds_me).map(|input| (input.handle(), false)).collect();
        }
        self.publish(me);
    }

    fn used(&mut self, me: Edict, usage: Use) {
        if let Some((_, on)) = self.inputs.iter_mut().find(|(input, _)| Some(*input) == usage.caller) {
            *on = !*on;
        }
        self.publish(me);
        if self.is_open() {
            let kind = if self.global_name.is_empty() { UseKind::Toggle } else { UseKind::On };
            self.targets.fire(me, usage.activator, kind);
        }
    }
}
