//! What every page shares: the engine, the toolkit, and what is known of the mod.

use std::collections::VecDeque;
use std::rc::Rc;

use formats::keyvalues::{Backslash, Entry};
use formats::main_menu::{self, Table};
use glam::Vec2;
use vgui_api::{Source, Ui};

use crate::weapons::{self, Weapon};
use crate::{Engine, Family, Server, text};

const MOST_SERVERS: usize = 256;
const CONSOLE_LINES: usize = 1000;

/// A layout of `resource/ui/`, which a file of the same name in the mod folder replaces.
macro_rules! layout {
    ($name:literal) => {
        vgui_api::Source::new(
            concat!("resource/ui/mainmenu_", $name, ".res"),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/resource/ui/mainmenu_", $name, ".res")),
        )
    };
}
pub(crate) use layout;

/// Modes and weapons are called what the game's own panels call them.
const TRANSLATIONS: [[&str; 3]; 4] = [
    ["resource/panels", "english", include_str!("../../client-dll/resource/panels_english.txt")],
    ["resource/panels", "schinese", include_str!("../../client-dll/resource/panels_schinese.txt")],
    ["resource/mainmenu", "english", include_str!("../resource/mainmenu_english.txt")],
    ["resource/mainmenu", "schinese", include_str!("../resource/mainmenu_schinese.txt")],
];
const SCHEME: Source =
    Source::new("resource/mainmenuscheme.res", include_str!("../resource/mainmenuscheme.res"));

pub struct Game {
    pub engine: Rc<dyn Engine>,
    pub ui: Rc<Ui>,
    pub title: String,
    pub start_map: String,
    pub table: Table,
    pub weapons: Vec<Weapon>,
    /// What is wrong with the mod's tables, until the player has been told.
    pub problems: Vec<String>,
    /// For the console. They wait for the first frame, since Xash3D drops lines until its console is allowed.
    pub warnings: Vec<String>,
    pub servers: Vec<Server>,
    /// The last is the line that is still being written.
    pub console: VecDeque<String>,
    pub cursor: Vec2,
    pub seconds: f64,
}

impl Game {
    pub fn new(engine: Rc<dyn Engine>, ui: Ui) -> Self {
        ui.add_scheme(SCHEME);
        for [stem, language, built_in] in TRANSLATIONS {
            ui.add_translation(stem, language, built_in);
        }
        let mut problems = Vec::new();
        // A file that is missing says as little as an empty one.
        let read = |path| engine.read(path).unwrap_or_default();
        let table =
            Table::parse(&read(main_menu::PATH)).map_err(|cause| problems.push(cause)).unwrap_or_default();
        let edits = weapons::Table::read(&read(weapons::PATH))
            .map_err(|cause| problems.push(cause))
            .unwrap_or_default();
        let weapons = edits.over(&table.stock_weapons.then(weapons::Table::stock).unwrap_or_default());
        let warnings = [problems.clone(), edits.faults].concat();
        Self {
            title: described(&*engine, "game").unwrap_or_else(|| engine.game_folder()),
            start_map: described(&*engine, "startmap").unwrap_or_default(),
            engine,
            ui: ui.into(),
            table,
            weapons,
            problems,
            warnings,
            servers: Vec::new(),
            console: VecDeque::new(),
            cursor: Vec2::NEG_ONE,
            seconds: 0.0,
        }
    }

    /// The phrase `#<kind>_<name>`, or else the name as it is.
    pub fn named(&self, kind: &str, name: &str) -> String {
        self.phrase(&format!("#{kind}_{name}")).unwrap_or_else(|| name.into())
    }

    pub fn phrase(&self, token: &str) -> Option<String> {
        self.ui.has_token(token).then(|| self.ui.tr(token).to_string())
    }

    pub fn add_server(&mut self, server: Server) {
        let is_joinable = server.game_folder.eq_ignore_ascii_case(&self.engine.game_folder())
            && text::check_address(&server.address).is_ok();
        let has_room = self.servers.len() < MOST_SERVERS;
        match self.servers.iter_mut().find(|known| known.address == server.address) {
            _ if !is_joinable => {}
            // Xash3D answers GoldSrc's question too, but is joined in its own way.
            Some(known) if (known.family, server.family) == (Family::Xash, Family::GoldSrc) => {}
            Some(known) => *known = server,
            None if has_room => self.servers.push(server),
            None => {}
        }
    }

    pub fn add_to_console(&mut self, printed: &str) {
        let open_line = self.console.pop_back().unwrap_or_default();
        self.console.extend((open_line + printed).split('\n').map(text::one_line));
        self.console.drain(..self.console.len().saturating_sub(CONSOLE_LINES));
    }
}

/// A value of `liblist.gam`.
pub fn described(engine: &dyn Engine, key: &str) -> Option<String> {
    Some(Entry::parse(&engine.read("liblist.gam")?, Backslash::Literal).ok()?.text(key)?.into())
}
