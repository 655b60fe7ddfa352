//! Lets the client take over the engine's commands for the chat line and the console.
//!
//! The engine's own is kept, and runs whenever the client declines.

use std::cell::Cell;
use std::ffi::c_char;

use mt_api::ENGINE_COMMANDS;

use crate::engine::text;
use crate::plugin::{Plugin, with};

type Function = unsafe extern "C" fn();

const STAND_INS: [Function; ENGINE_COMMANDS.len()] = [offer::<0>, offer::<1>, offer::<2>];

#[derive(Default)]
pub struct Commands([Cell<Option<Function>>; ENGINE_COMMANDS.len()]);

fn index_of(name: &str) -> Option<usize> {
    ENGINE_COMMANDS.iter().position(|it| it.eq_ignore_ascii_case(name))
}

handlers! {
    function ADD_COMMAND(name: *const c_char, function: Option<Function>) = |original| {
        let stand_in = with(|mt| {
            let index = index_of(&text(name))?;
            // The engine refuses a second command of one name.
            mt.features.commands.0[index].update(|first| first.or(function));
            Some(STAND_INS[index])
        });
        original(name, stand_in.flatten().or(function));
    };
}

extern "C" fn offer<const INDEX: usize>() {
    edge::aligned(|| {
        let declined = with(|mt| {
            mt.features.commands.0[INDEX].get().filter(|_| !mt.client.takes_command(ENGINE_COMMANDS[INDEX]))
        });
        // SAFETY: the engine gave it as this command's function.
        declined.flatten().inspect(|engines| unsafe { engines() });
    });
}

impl Plugin {
    /// The way without a detour: a key that is bound to one of the commands.
    pub(super) fn client_takes_binding(&self, binding: &str) -> bool {
        let index = index_of(binding).filter(|&index| self.features.commands.0[index].get().is_none());
        index.is_some_and(|index| self.client.takes_command(ENGINE_COMMANDS[index]))
    }
}
