use sdk::{Edict, Entity, Keys, Targets, Use, link_entity};

use super::TriggerState;

/// Passes a signal on, changed to on, off or toggle. Whoever set it off stays the activator.
#[derive(Keys)]
struct Relay {
    #[key(flatten)]
    targets: Targets,
    /// What it asks of its targets.
    #[key(name = "triggerstate")]
    state: TriggerState,
    /// Works once a round.
    #[flag(1)]
    once: bool,
}

link_entity!(trigger_relay => Relay);

impl Entity for Relay {
    fn used(&mut self, me: Edict, usage: Use) {
        self.targets.fire(me, usage.activator, self.state.into());
        if self.once {
            me.remove();
        }
    }
}
