//! Every declared cvar and command, for writing configuration files and manuals from.

use crate::command::{Command, Handler};
use crate::cvar::{self, Side};

/// Where a cvar lives, or where a command is typed and run. See [`commands!`](crate::commands).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The server's console.
    Server,
    /// A player's console, from which it is sent to the server. No cvar is here.
    Player,
    /// A player's console.
    Client,
}

/// A cvar, as [`cvars!`](crate::cvars) declared it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CvarInfo {
    /// The side that has it.
    pub place: Place,
    /// As it is typed.
    pub name: &'static str,
    /// Its value until something sets it.
    pub default: &'static str,
    /// Its doc comment, as one line.
    pub help: &'static str,
    /// The path of the module that declares it.
    pub module: &'static str,
}

/// A command, as [`commands!`](crate::commands) declared it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct CommandInfo {
    /// Where it is typed and run.
    pub place: Place,
    /// As it is typed.
    pub name: &'static str,
    /// Its name and arguments.
    pub usage: &'static str,
    /// Its doc comment, as one line.
    pub help: &'static str,
    /// The path of the module that declares it.
    pub module: &'static str,
}

/// The cvars of every linked crate: the server's and then the client's, each in order of name.
pub fn cvars() -> Vec<CvarInfo> {
    let of_side = |(side, place)| {
        cvar::declared(side).into_iter().map(
            move |&cvar::Declaration { name, default, help, module, .. }| CvarInfo {
                place,
                name,
                default,
                help: help.trim(),
                module,
            },
        )
    };
    [(Side::Server, Place::Server), (Side::Client, Place::Client)].into_iter().flat_map(of_side).collect()
}

/// The commands of every linked crate, in order of name.
pub fn commands() -> Vec<CommandInfo> {
    let describe = |command: &Command| CommandInfo {
        place: match command.handler {
            Handler::Server(_) => Place::Server,
            Handler::Player(_) => Place::Player,
            Handler::Client(_) => Place::Client,
        },
        name: command.name(),
        usage: command.usage,
        help: command.help.trim(),
        module: command.module,
    };
    let mut commands: Vec<CommandInfo> = Command::all().map(describe).collect();
    commands.sort_by_key(|command| command.name);
    commands
}

/// The commands that every client has for its buttons and for changing weapon.
pub fn controls() -> Vec<String> {
    crate::client::command_names().collect()
}
