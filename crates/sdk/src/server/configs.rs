//! `game.cfg`, which is read here because no engine runs it, and a look at the configs that engines do run.

use formats::config::{self, first_word};

use super::World;
use super::console::from_command_line;
use crate::command::Command;
use crate::cvar::{self, Side};
use crate::{Args, CommandResult, text};

const GAME_CONFIG: &str = "game.cfg";
/// What the names of a game's own settings start with. Any other unknown name may be an engine's command.
const GAME_PREFIXES: [&str; 2] = ["mp_", "bot_"];

crate::commands! {
    /// Reads `game.cfg` again, or another file of settings. Unlike `exec`, it takes any encoding and names faulty lines.
    server "mt_exec [FILE]" => exec;
}

fn exec(world: &World, args: &Args) -> CommandResult {
    let path = args.optional(0)?.unwrap_or_else(|| GAME_CONFIG.to_owned());
    let file = world.read_file(&path).ok_or_else(|| format!("there is no file {path:?}"))?;
    world.run_config(&path, &file, |_| false);
    Ok(())
}

impl World {
    /// Refuses a value that a declared cvar could not read. The error goes on from the cvar's name.
    pub fn check_cvar(&self, name: &str, value: &str) -> Result<(), String> {
        let mut declared = inventory::iter::<cvar::Declaration>();
        match declared.find(|it| it.side == Side::Server && it.name == name && !(it.reads)(value)) {
            Some(cvar) => {
                Err(format!("cannot be {value:?}; write a value like its default, {:?}", cvar.default))
            }
            None => Ok(()),
        }
    }

    /// Cvars are set at once, not through the engine's buffer, which may already hold the first `map`.
    pub(super) fn run_configs(&self) {
        if let Some(file) = self.read_file(GAME_CONFIG) {
            self.run_config(GAME_CONFIG, &file, |name| from_command_line(name).is_some());
        }
        for path in ["servercfgfile", "lservercfgfile"].into_iter().filter_map(|name| self.cvar_text(name)) {
            if let Some(advice) =
                self.read_file(&path).and_then(|file| formats::config::why_engines_misread(&file))
            {
                log::warn!("{path} {advice}");
            }
        }
    }

    fn run_config(&self, path: &str, file: &[u8], is_settled: impl Fn(&str) -> bool) {
        for (number, command) in config::commands(file) {
            if let Err(fault) = self.run_setting(&command, &is_settled) {
                log::warn!("{path}:{number}: {fault}");
            }
        }
    }

    fn run_setting(&self, command: &str, is_settled: impl Fn(&str) -> bool) -> Result<(), String> {
        let (name, rest) = first_word(command);
        let name = name.to_ascii_lowercase();
        if self.cvar_text(&name).is_none() {
            let is_command = Command::all().any(|command| command.name() == name);
            if GAME_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) && !is_command {
                return Err(format!("there is no cvar {name}; check its spelling, and write `name value`"));
            }
            self.engine.queue_command(&text::one_line(command));
            return Ok(());
        }
        let (value, surplus) = first_word(rest);
        if rest.is_empty() || !surplus.is_empty() {
            return Err(format!("{name} takes one value; write `{name} \"value\"`"));
        }
        self.check_cvar(&name, value).map_err(|cause| format!("{name} {cause}"))?;
        if !is_settled(&name) {
            self.set_cvar(&name, value);
        }
        Ok(())
    }
}
