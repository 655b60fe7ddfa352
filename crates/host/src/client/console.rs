//! The client's command buffer and cvars.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};

use engine_abi::{FCVAR_USERINFO, command_handler_t};

use super::ClientEngine;
use super::exports::Export;
use crate::command_line::{self, Args};
use crate::cvars::Cvar;
use crate::net::ToServer;
use crate::side::{self, Side};

/// Commands that keep queueing more would otherwise never let a frame end.
const MAX_COMMANDS_IN_A_FRAME: usize = 10_000;

#[derive(Default)]
pub(super) struct Console {
    buffer: RefCell<VecDeque<String>>,
    /// By lower-case name.
    pub commands: RefCell<HashMap<String, command_handler_t>>,
    pub args: RefCell<Args>,
}

impl Console {
    pub fn is_idle(&self) -> bool {
        self.buffer.borrow().is_empty()
    }
}

impl ClientEngine {
    pub(super) fn define_engine_cvars(&self) {
        let user_info =
            [("name", "Player"), ("model", ""), ("cl_lw", "1"), ("cl_lc", "1"), ("cl_updaterate", "100")];
        for (name, text) in user_info {
            self.cvars.define(name, text, FCVAR_USERINFO);
        }
        for (name, text) in
            [("developer", "0"), ("ex_interp", "0.1"), ("crosshair", "1"), ("r_drawviewmodel", "1")]
        {
            self.cvars.define(name, text, 0);
        }
    }

    /// Runs the player's settings, and returns the keys and values that the server is told on connecting.
    pub fn configure(&self, name: &str, commands: &str) -> Vec<(String, String)> {
        let _entered = side::enter(self);
        self.cvars.set(self.cvars.define("name", "", FCVAR_USERINFO), name);
        self.queue_text(commands);
        self.execute_buffer();
        // As on a real client, what was meant for a server is lost while there is none.
        self.channel.take();
        let cvars = self.cvars.all().into_iter().filter(|cvar| cvar.flags() & FCVAR_USERINFO != 0);
        cvars.map(|cvar| (cvar.name(), cvar.text())).collect()
    }

    /// Adds text to the command buffer, as typing does. It runs at the start of the next frame.
    pub fn queue_text(&self, text: &str) {
        self.console.buffer.borrow_mut().extend(command_line::split(text).map(String::from));
    }

    pub(super) fn execute_buffer(&self) {
        for _ in 0..MAX_COMMANDS_IN_A_FRAME {
            let Some(command) = self.console.buffer.borrow_mut().pop_front() else { return };
            let args = Args::parse(&command);
            if args.word(0).eq_ignore_ascii_case("wait") {
                return;
            }
            self.execute(&command, args);
        }
        self.console.buffer.take();
        self.fail("the command buffer never empties: a command queues itself".into());
    }

    fn execute(&self, command: &str, args: Args) {
        let name = args.word(0).to_ascii_lowercase();
        let handler = self.console.commands.borrow().get(&name).copied();
        match (name.as_str(), handler, self.cvars.find(&name)) {
            ("", ..) => {}
            ("echo", ..) => self.print(&format!("{}\n", args.joined())),
            ("disconnect", ..) => self.send_command("dropclient"),
            ("cmd", ..) => self.send_command(command.trim_start().get("cmd".len()..).unwrap_or_default()),
            (_, Some(handler), _) => {
                self.console.args.replace(args);
                handler.call(());
            }
            (_, _, Some(cvar)) if args.len() == 1 => {
                self.print(&format!("\"{name}\" is \"{}\"\n", cvar.text()))
            }
            (_, _, Some(cvar)) => self.set_cvar(cvar, args.word(1)),
            _ => self.send_command(command),
        }
    }

    pub(super) fn set_cvar(&self, cvar: Cvar, text: &str) {
        if cvar.flags() & FCVAR_USERINFO != 0 && cvar.text() != text {
            self.send_command(&format!("setinfo \"{}\" \"{text}\"", cvar.name()));
        }
        self.cvars.set(cvar, text);
    }

    pub(super) fn send_command(&self, command: &str) {
        self.channel.borrow_mut().queue(ToServer::Command(command.trim().into()));
    }
}
