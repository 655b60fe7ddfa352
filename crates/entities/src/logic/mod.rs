//! Entities that only pass signals on: they count, delay, remember and redirect.

mod auto;
mod change_target;
mod counter;
mod global;
mod manager;
mod multisource;
mod relay;
mod steps;

use sdk::{Choice, UseKind};

/// What an entity asks of its targets. Editors leave a 0 out, so no key at all means off.
#[derive(Choice, Clone, Copy, Default)]
pub(crate) enum TriggerState {
    /// Off
    #[default]
    Off = 0,
    /// On
    On = 1,
    /// Toggle
    Toggle = 2,
}

impl From<TriggerState> for UseKind {
    fn from(state: TriggerState) -> Self {
        match state {
            TriggerState::Off => Self::Off,
            TriggerState::On => Self::On,
            TriggerState::Toggle => Self::Toggle,
        }
    }
}
