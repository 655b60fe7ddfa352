//! The client's console, and everything that it registers with the engine by name.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_void};

use engine_abi::{CHAN_AUTO, FCVAR_ARCHIVE, event_args_t};
use log::Level;

use super::hud_text::ANNOUNCEMENT;
use super::{Client, controls, enter};
use crate::boundary::{Boundary, Side};
use crate::command::{Command, Handler};
use crate::ffi::entry_points;
use crate::server::{ENGINES_OWN_MESSAGES, SoundAt, WipeDecal, WipeMarks};
use crate::weapon::{EVENT_FILE, EventArgs};
use crate::{Args, Message, cvar, message, text};

/// A message from the server, of a kind not yet known.
pub struct Incoming<'a> {
    pub(super) name: &'a str,
    pub(super) bytes: &'a [u8],
}

impl Incoming<'_> {
    /// The message, if it is an `M`. One that is cut short gives a warning and nothing.
    pub fn read<M: Message>(&self) -> Option<M> {
        if self.name != M::LAYOUT.name {
            return None;
        }
        let message = M::read(&mut { self.bytes });
        if message.is_none() {
            log::warn!("the server's {} is too short at {} bytes", self.name, self.bytes.len());
        }
        message
    }
}

impl Side for Client {
    fn boundary(&self) -> &Boundary {
        &self.boundary
    }

    fn emit(&self, level: Level, line: &str) {
        if level <= Level::Info || self.engine.cvar_number("developer") > 0.0 {
            self.engine.print(line);
        }
    }
}

impl Client {
    /// Prints a line in the player's console.
    pub fn print(&self, line: &str) {
        self.engine.print(&text::one_line(line));
    }

    pub(super) fn register_console(&self) {
        Command::check_names();
        let declared = Command::all().filter(|command| matches!(command.handler, Handler::Client(_)));
        let declared = declared.filter(|command| !super::mt::is_registered_elsewhere(command.name()));
        let commands = controls::command_names().chain(declared.map(|command| command.name().to_owned()));
        // SAFETY: the names that the engine keeps last as long as the instance, and the callbacks are static.
        self.engine.with_table(|table| unsafe {
            for declared in cvar::declared(cvar::Side::Client) {
                let (name, default) = (self.lent.text(declared.name), self.lent.text(declared.default));
                let mut cvar = self.engine.find_cvar(declared.name);
                // Xash makes a stand-in for a cvar that a config sets early, and keeps its value here.
                if cvar.is_null() || (*cvar).flags & FCVAR_ARCHIVE == 0 {
                    (*table).pfnRegisterVariable?(name, default, FCVAR_ARCHIVE);
                    cvar = self.engine.find_cvar(declared.name);
                }
                self.cvars.insert(declared.name, cvar);
            }
            for name in commands {
                (*table).pfnAddCommand?(self.lent.text(&name), Some(ConsoleCommand));
            }
            let messages = message::layouts().into_iter().map(|layout| layout.name);
            for name in messages.filter(|name| !ENGINES_OWN_MESSAGES.contains(name)).chain([ANNOUNCEMENT]) {
                (*table).pfnHookUserMsg?(self.lent.text(name), Some(UserMessage));
            }
            (*table).pfnHookEvent?(self.lent.text(EVENT_FILE), Some(WeaponEvent));
            Some(())
        });
    }

    pub(super) fn receive(&self, incoming: &Incoming) {
        if incoming.name == ANNOUNCEMENT {
            self.receive_hud_text(&formats::text::decode_c_string(incoming.bytes));
        } else if let Some(WipeDecal { name }) = incoming.read() {
            self.wipe_decal(&name);
        } else if let Some(WipeMarks) = incoming.read() {
            self.wipe_marks();
        } else if let Some(bleeding) = incoming.read() {
            self.show_blood(&bleeding);
        } else if let Some(SoundAt { x, y, z, volume, attenuation, pitch, path }) = incoming.read() {
            self.engine.play_sound(
                0,
                [x, y, z].into(),
                CHAN_AUTO,
                &path,
                volume,
                attenuation,
                0,
                pitch.into(),
            );
        } else if let Some(crate::watch::ReadAgain) = incoming.read() {
            self.reload();
        } else if let Some(protocol) = incoming.read() {
            self.compare_protocol(protocol);
        } else if let Some(pause) = incoming.read() {
            self.pause.set(pause);
        } else if let Some(effects) = incoming.read() {
            self.screen_effects.set_maps(effects);
        } else if !self.receive_weapon_table(incoming)
            && !self.receive_scene(incoming)
            && !self.receive_particles(incoming)
        {
            self.call_game("message", |game| game.message(self, incoming));
            self.message_to_parts(incoming);
        }
    }

    fn run_command(&self) {
        let args = self.engine.args();
        if !self.keyboard.command(&args) {
            self.run_declared(&args);
        }
    }

    /// Says whether the game has such a command.
    pub(super) fn run_declared(&self, args: &Args) -> bool {
        let outcome = Command::run(args, |handler| match handler {
            Handler::Client(run) => Some(run(self, args)),
            _ => None,
        });
        if let Some(Err(line)) = &outcome {
            self.print(line);
        }
        outcome.is_some()
    }
}

entry_points! { enter:
    fn ConsoleCommand() = |client| client.run_command();
    fn UserMessage(name: *const c_char, length: i32, bytes: *mut c_void) -> i32 = |client| {
        let name = str::from_utf8(text::bytes(name)).unwrap_or_default();
        let bytes = if length > 0 { std::slice::from_raw_parts(bytes.cast(), length as usize) } else { &[] };
        client.admit(&Incoming { name, bytes });
        1
    };
    fn WeaponEvent(args: *mut event_args_t) = |client| {
        let event_args_t { entindex, origin, fparam1, fparam2, iparam1, iparam2, .. } = *args;
        let args = EventArgs { origin: origin.into(), floats: [fparam1, fparam2], integers: [iparam1, iparam2] };
        client.weapon_event(entindex as u8, &args);
    };
}
