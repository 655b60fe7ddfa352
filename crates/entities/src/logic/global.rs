use std::rc::Rc;

use sdk::{Choice, Edict, Entity, Keys, Use, link_entity};

use super::auto::Auto;
use super::multisource::Multisource;

#[derive(Choice, Clone, Copy, Default, PartialEq)]
pub(super) enum GlobalState {
    /// Off
    #[default]
    Off = 0,
    /// On
    On = 1,
    /// Dead: off, and deaf to toggles
    Dead = 2,
}

#[derive(Choice, Clone, Copy, Default)]
enum Change {
    /// Turn it off
    #[default]
    Off = 0,
    /// Turn it on
    On = 1,
    /// Make it dead
    Dead = 2,
    /// Toggle it
    Toggle = 3,
}

/// Changes a named state that multisource and trigger_auto can wait for. A new round clears it.
#[derive(Keys)]
struct Global {
    /// The name of the state. Several of these entities can share one.
    #[key(name = "globalstate")]
    name: String,
    /// What firing this entity does to the state.
    #[key(name = "triggermode")]
    change: Change,
    /// The state as a round begins, if the flag asks for it.
    #[key(name = "initialstate")]
    initial: GlobalState,
    /// Sets the initial state.
    #[flag(1)]
    sets_initial: bool,
    state: GlobalState,
}

link_entity!(env_global => Global);

impl Global {
    /// Each entity that cares keeps its own copy, so there is no table for a new round to clear.
    fn announce(&mut self, me: Edict, state: GlobalState) {
        self.state = state;
        let (world, name) = (me.world(), Rc::<str>::from(self.name.as_str()));
        for other in world.of_class("env_global") {
            other.try_with(|other: &mut Self, _| {
                if other.name == self.name {
                    other.state = state;
                }
            });
        }
        for auto in world.of_class("trigger_auto") {
            auto.try_with(|auto: &mut Auto, _| auto.global_changed(&name, state));
        }
        for source in world.of_class("multisource") {
            let name = name.clone();
            source.with(move |source: &mut Multisource, me| source.global_changed(me, &name, state));
        }
    }
}

impl Entity for Global {
    fn start(&mut self, me: Edict) {
        if self.sets_initial {
            self.announce(me, self.initial);
        }
    }

    fn used(&mut self, me: Edict, _: Use) {
        let state = match (self.change, self.state) {
            (Change::Off, _) | (Change::Toggle, GlobalState::On) => GlobalState::Off,
            (Change::On, _) | (Change::Toggle, GlobalState::Off) => GlobalState::On,
            (Change::Dead, _) | (Change::Toggle, GlobalState::Dead) => GlobalState::Dead,
        };
        self.announce(me, state);
    }
}
