//! The server's command buffer, and the engine's own commands.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::rc::Rc;

use super::Engine;
use crate::command_line::{Args, split};
use crate::info::InfoString;
use crate::outgoing::Outgoing;
use crate::side::Side;

/// More in one frame can only be a file that executes itself.
const MAX_COMMANDS_AT_ONCE: usize = 100_000;

#[derive(Default)]
pub(crate) struct Commands {
    buffer: RefCell<VecDeque<String>>,
    /// The command that `Cmd_Argv` shows.
    pub args: RefCell<Rc<Args>>,
    /// The game's, by lower-case name.
    added: RefCell<BTreeMap<String, unsafe extern "C" fn()>>,
    /// Whether the game asked for the buffer to be run, and so is on the stack.
    inside_game: Cell<bool>,
    pub server_info: InfoString,
    pub local_info: InfoString,
}

impl Engine {
    pub fn buffer_commands(&self, text: &str) {
        self.commands.buffer.borrow_mut().extend(split(text).map(String::from));
    }

    /// `ServerCommand`.
    pub fn server_command(&self, text: &str) {
        if text.ends_with(['\n', ';']) {
            self.buffer_commands(text);
        } else {
            self.fault("ServerCommand", format!("{text:?} is dropped, as it does not end with a newline"));
        }
    }

    /// `ServerExecute`.
    pub fn server_execute(&self) {
        let outer = self.commands.inside_game.replace(true);
        self.run_buffered_commands();
        self.commands.inside_game.set(outer);
    }

    pub fn add_command(&self, name: &str, handler: unsafe extern "C" fn()) {
        let mut added = self.commands.added.borrow_mut();
        let key = name.to_ascii_lowercase();
        if self.cvars.find(name).is_some() || Self::built_in(&key).is_some() || added.contains_key(&key) {
            self.warn(format!("the command \"{name}\" is already defined"));
        } else {
            added.insert(key, handler);
        }
    }

    pub fn has_command(&self, name: &str) -> bool {
        let name = name.to_ascii_lowercase();
        Self::built_in(&name).is_some() || self.commands.added.borrow().contains_key(&name)
    }

    /// Runs the buffer until it is empty or says `wait`.
    pub fn run_buffered_commands(&self) {
        for _ in 0..MAX_COMMANDS_AT_ONCE {
            let Some(command) = self.commands.buffer.borrow_mut().pop_front() else { return };
            let args = Rc::new(Args::parse(&command));
            let name = args.word(0).to_ascii_lowercase();
            if self.is_stopped() || name == "wait" {
                return;
            }
            if self.commands.inside_game.get() && matches!(&*name, "map" | "changelevel" | "restart") {
                return self.fatal(
                    "ServerExecute",
                    format!("\"{command}\" would free the map under the game's own call"),
                );
            }
            self.commands.args.replace(args.clone());
            self.execute(&name, &args);
        }
        self.commands.buffer.take();
        self.fault("exec", "commands keep adding more commands; does a file execute itself?");
    }

    fn execute(&self, name: &str, args: &Args) {
        let added = self.commands.added.borrow().get(name).copied();
        if let Some(command) = Self::built_in(name) {
            command(self, args);
        } else if let Some(handler) = added {
            // SAFETY: the game registered it as a command.
            unsafe { handler() };
        } else if let Some(cvar) = self.cvars.find(name) {
            match args.len() {
                1 => self.print(&format!("\"{}\" is \"{}\"\n", cvar.name(), cvar.text())),
                _ => self.set_cvar(cvar, args.word(1)),
            }
        } else if !name.is_empty() {
            self.print(&format!("Unknown command \"{name}\"\n"));
        }
    }

    fn built_in(name: &str) -> Option<fn(&Self, &Args)> {
        Some(match name {
            "echo" => |engine, args| engine.print(&format!("{}\n", args.joined())),
            "exec" => Self::exec,
            "map" | "changelevel" => |engine, args| engine.change_level_or_print(args.word(1)),
            "restart" => |engine, _| engine.change_level_or_print(&engine.level.name()),
            "kick" => Self::kick,
            "say" => Self::say,
            "serverinfo" => {
                |engine, args| engine.set_info(&engine.commands.server_info, args.word(1), args.word(2))
            }
            "localinfo" => {
                |engine, args| engine.set_info(&engine.commands.local_info, args.word(1), args.word(2))
            }
            // The log is always on, and there is no command line.
            "log" | "stuffcmds" => |_, _| {},
            _ => return None,
        })
    }

    fn exec(&self, args: &Args) {
        let Some(file) = self.services.files.read(args.word(1)) else {
            return self.print(&format!("couldn't exec {}\n", args.word(1)));
        };
        let mut buffer = self.commands.buffer.borrow_mut();
        let later = std::mem::take(&mut *buffer);
        buffer.extend(
            split(&formats::text::decode(&file)).map(String::from).chain(later).take(MAX_COMMANDS_AT_ONCE),
        );
    }

    fn change_level_or_print(&self, map: &str) {
        if let Err(error) = self.load_level(map) {
            self.warn(format!("changelevel failed: {error}"));
        }
    }

    /// `kick NAME`, `kick #USERID` or `kick # USERID`.
    fn kick(&self, args: &Args) {
        let user_id = args.word(1).strip_prefix('#').map(|id| if id.is_empty() { args.word(2) } else { id });
        let mut slots = self.clients.in_use();
        let found = match user_id.and_then(|id| id.parse().ok()) {
            Some(user_id) => slots.find(|slot| slot.user_id.get() == user_id),
            None => slots.find(|slot| slot.name().eq_ignore_ascii_case(args.word(1))),
        };
        match found {
            Some(slot) => match args.word(if args.word(1) == "#" { 3 } else { 2 }) {
                "" => self.drop_client(slot, "Kicked"),
                reason => self.drop_client(slot, &format!("Kicked: {reason}")),
            },
            None => self.print(&format!("kick: there is no player {}\n", args.joined())),
        }
    }

    fn say(&self, args: &Args) {
        self.log(&format!("Server say \"{}\"\n", args.joined()));
        self.clients
            .in_game()
            .for_each(|slot| slot.send(Outgoing::Print(format!("<Server> {}\n", args.joined()))));
    }

    pub fn set_info(&self, info: &InfoString, key: impl AsRef<[u8]>, value: impl AsRef<[u8]>) {
        if let Err(cause) = info.set(key.as_ref(), value.as_ref()) {
            self.warn(format!("the info key \"{}\" was not set: {cause}", key.as_ref().escape_ascii()));
        }
    }
}
