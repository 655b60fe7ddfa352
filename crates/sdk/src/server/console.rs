//! The server's console, log, cvars and commands.
#![allow(unsafe_code)]

use engine_abi::{FCVAR_EXTDLL, FCVAR_SERVER, cvar_t};
use log::Level;

use super::{Player, World, exports};
use crate::boundary::{Boundary, Side};
use crate::command::{Command, Handler};
use crate::{cvar, text};

impl Side for World {
    fn boundary(&self) -> &Boundary {
        &self.boundary
    }

    fn wants_detail(&self) -> bool {
        self.engine.cvar_number("developer") > 0.0
    }

    fn emit(&self, level: Level, line: &str) {
        self.engine.print(line);
        if level == Level::Error {
            self.engine.log(line);
        }
    }
}

impl World {
    /// Prints a line in the server's console, or to whoever is using rcon.
    pub fn print(&self, line: &str) {
        self.engine.print(&text::one_line(line));
    }

    /// Writes a line to the server's log, which statistics tools and admin plugins read.
    pub fn log(&self, line: &str) {
        self.engine.log(&text::one_line(line));
    }

    /// Runs `action`, and also returns what it has logged to the console, for a player who cannot see that.
    pub fn overhear<R>(&self, action: impl FnOnce() -> R) -> (R, Vec<String>) {
        struct Listening<'a>(&'a Boundary, Option<Vec<String>>);
        impl Drop for Listening<'_> {
            fn drop(&mut self) {
                self.0.overheard.replace(self.1.take());
            }
        }
        let _until_return_or_panic =
            Listening(&self.boundary, self.boundary.overheard.replace(Some(Vec::new())));
        (action(), self.boundary.overheard.take().unwrap_or_default())
    }

    /// The last warning or error that the console has shown, if it is news. `seen` is the caller's bookmark.
    pub fn fault_since(&self, seen: &mut u32) -> Option<String> {
        let (count, text) = &*self.boundary.latest_fault.borrow();
        (std::mem::replace(seen, *count) != *count).then(|| text.clone())
    }

    /// The text of any cvar, the engine's included, if there is one of that name.
    pub fn cvar_text(&self, name: &str) -> Option<String> {
        self.engine.cvar_text(name)
    }

    /// Sets any cvar, the engine's included.
    pub fn set_cvar(&self, name: &str, value: &str) {
        self.engine.set_cvar(name, value);
    }

    pub(super) fn register_console(&self) {
        Command::check_names();
        for declared in cvar::declared(cvar::Side::Server) {
            let mut cvar = self.engine.find_cvar(declared.name);
            if cvar.is_null() {
                // Server browsers list the rules of play.
                let listed = if declared.name.starts_with("mp_") { FCVAR_SERVER } else { 0 };
                cvar = self.lent.cvar(cvar_t {
                    name: self.lent.text(declared.name),
                    string: self
                        .lent
                        .text(from_command_line(declared.name).as_deref().unwrap_or(declared.default)),
                    flags: FCVAR_EXTDLL | listed,
                    ..cvar_t::default()
                });
                // SAFETY: the cvar and its text last as long as the instance.
                unsafe { self.engine.with_table(|table| (*table).pfnCVarRegister.map(|add| add(cvar))) };
            }
            // SAFETY: it is the engine's own, or has just been registered.
            unsafe { self.cvars.insert(declared.name, cvar) };
        }
        for command in Command::all().filter(|command| matches!(command.handler, Handler::Server(_))) {
            let name = self.lent.text(command.name());
            // SAFETY: the name lasts as long as the instance.
            unsafe {
                self.engine.with_table(|table| {
                    (*table).pfnAddServerCommand.map(|add| add(name, Some(server_command)))
                });
            }
        }
    }

    pub(super) fn run_server_command(&self) {
        let args = self.engine.args_with_tail();
        let outcome = Command::run(&args, |handler| match handler {
            Handler::Server(run) => Some(run(self, &args)),
            _ => None,
        });
        if let Some(Err(line)) = outcome {
            self.print(&line);
        }
    }

    pub(super) fn run_player_command(&self, player: Player) {
        if !player.may_command() {
            return;
        }
        let args = self.engine.args_with_tail();
        // Engines send this when a demo starts. The client saves what it needs by itself.
        if args.name() == "fullupdate" {
            return;
        }
        let outcome = Command::run(&args, |handler| match handler {
            Handler::Player(run) => Some(run(player, &args)),
            _ => None,
        });
        let unknown = || Err(format!("Unknown command: {}", text::clip(args.name(), 64)));
        // Engines send this by themselves on connecting.
        let outcome = outcome.or((args.name() == "specmode").then_some(Ok(())));
        if let Err(line) = outcome.unwrap_or_else(unknown) {
            player.print(&line);
        }
    }
}

/// The value of the last `+name value` that the engine was started with.
///
/// GoldSrc runs its command line before it loads the game, and so drops settings of the game's cvars. Its
/// `CheckParm` would tell too, but older engines' tables end before that slot.
pub(super) fn from_command_line(name: &str) -> Option<String> {
    let words: Vec<_> = std::env::args_os().collect();
    let setting = words.windows(2).rfind(|pair| pair[0].eq_ignore_ascii_case(format!("+{name}")))?;
    Some(setting[1].to_string_lossy().into_owned())
}

extern "C" fn server_command() {
    // SAFETY: it takes no arguments.
    unsafe { exports::ServerCommand() }
}
