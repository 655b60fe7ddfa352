//! What the player has set the server's cvars to, outside the menu.

use formats::config::{self, first_word};

use crate::Engine;

const GAME_CONFIG: &str = "game.cfg";

/// Those cvars exist only once a map has been loaded. Until then, this looks where the server will.
pub struct Configured<'a> {
    engine: &'a dyn Engine,
    command_line: Vec<String>,
    config: Vec<(usize, String)>,
}

impl<'a> Configured<'a> {
    pub fn read(engine: &'a dyn Engine) -> Self {
        let config = config::commands(&engine.read(GAME_CONFIG).unwrap_or_default());
        Self { engine, command_line: engine.command_line(), config }
    }

    pub fn value(&self, cvar: &str) -> Option<String> {
        let live = Some(self.engine.cvar(cvar)).filter(|value| !value.is_empty());
        live.or_else(|| self.on_command_line(cvar)).or_else(|| self.in_config(cvar))
    }

    fn on_command_line(&self, cvar: &str) -> Option<String> {
        let name = format!("+{cvar}");
        Some(self.command_line.windows(2).rfind(|pair| pair[0].eq_ignore_ascii_case(&name))?[1].clone())
    }

    fn in_config(&self, cvar: &str) -> Option<String> {
        self.config.iter().rev().find_map(|(_, command)| {
            let (name, rest) = first_word(command);
            let (value, surplus) = first_word(rest);
            (name.eq_ignore_ascii_case(cvar) && !rest.is_empty() && surplus.is_empty()).then(|| value.into())
        })
    }
}
