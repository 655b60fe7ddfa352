use sdk::{Edict, Entity, Keys, Lifespan, Targets, link_entity};

use super::TriggerState;
use super::global::GlobalState;

/// Long enough for everything else to have started.
const SETTLING_SECONDS: f32 = 0.1;

/// Fires its targets as each round begins.
#[derive(Keys)]
pub(super) struct Auto {
    #[key(flatten)]
    targets: Targets,
    /// What it asks of its targets.
    #[key(name = "triggerstate")]
    state: TriggerState,
    /// The name of an env_global's state, which must be on for it to fire.
    #[key(name = "globalstate")]
    global_name: String,
    /// Goes once it has fired, until the next round.
    #[flag(1)]
    once: bool,
    /// Fires when the map loads, and not again in later rounds.
    #[flag(2)]
    no_reset: bool,
    global: GlobalState,
}

link_entity!(trigger_auto => Auto);

impl Auto {
    pub(super) fn global_changed(&mut self, name: &str, state: GlobalState) {
        if self.global_name == name {
            self.global = state;
        }
    }
}

impl Entity for Auto {
    fn spawn(&mut self, me: Edict) {
        if self.no_reset {
            me.set_lifespan(Lifespan::Map);
        }
        me.think_in(SETTLING_SECONDS);
    }

    fn think(&mut self, me: Edict) {
        if self.global_name.is_empty() || self.global == GlobalState::On {
            self.targets.fire(me, None, self.state.into());
            // A reset brings back whatever has been removed.
            if self.once && !self.no_reset {
                me.remove();
            }
        }
    }
}
