//! What the menu needs of an engine.

use formats::loading::Family;
use vgui_api::Key;

use crate::text;

/// How far the player is into a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Link {
    /// In none.
    #[default]
    Offline,
    /// Connecting, downloading or loading.
    Connecting,
    /// In a game or a demo.
    Playing,
}

/// The window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Video {
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// Whether it takes the whole display.
    pub is_full_screen: bool,
}

/// A server that has answered. Its texts are whatever it sent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Server {
    pub address: String,
    pub family: Family,
    pub game_folder: String,
    pub name: String,
    pub map: String,
    pub players: u32,
    pub slots: u32,
    pub has_password: bool,
}

impl Server {
    /// Reads `\key\value` pairs, under either engine's names for the keys.
    pub fn from_info(address: String, family: Family, info: &str) -> Self {
        let words: Vec<_> = info.trim_start_matches('\\').split('\\').collect();
        let value = |keys: &[&str]| {
            words.chunks_exact(2).find(|pair| keys.contains(&pair[0])).map_or("", |pair| pair[1].trim())
        };
        Self {
            address,
            family: if value(&["gs"]) == "1" { Family::GoldSrc } else { family },
            game_folder: value(&["gamedir"]).into(),
            name: text::one_line(value(&["host", "hostname"])),
            map: text::one_line(value(&["map"])),
            players: value(&["numcl", "current"]).parse().unwrap_or(0),
            slots: value(&["maxcl", "max"]).parse().unwrap_or(0),
            has_password: value(&["password"]) == "1",
        }
    }
}

/// An engine. Any of these may send the menu a [`Signal`](crate::Signal) before it returns.
pub trait Engine {
    /// Which kind it is.
    fn family(&self) -> Family;
    /// The name of the mod's folder.
    fn game_folder(&self) -> String;
    /// A file of the game's search path.
    fn read(&self, path: &str) -> Option<Vec<u8>>;
    /// The files `maps/*.bsp`, with or without their folder.
    fn map_files(&self) -> Vec<String>;

    /// Empty if there is no such cvar.
    fn cvar(&self, name: &str) -> String;
    /// The words that it was started with.
    fn command_line(&self) -> Vec<String> {
        std::env::args_os().map(|word| word.to_string_lossy().into_owned()).collect()
    }
    /// The value does not pass through the console, so it can be any text.
    fn set_cvar(&self, name: &str, value: &str);
    /// Queues one line for the console.
    fn run(&self, command: &str);
    /// Writes a line in the console.
    fn print(&self, line: &str);
    /// Writes the player's config, if the engine can before it quits.
    fn save_settings(&self) {}

    /// Whether there is a game.
    fn link(&self) -> Link;
    /// Whether that game is known to be a demo.
    fn is_in_demo(&self) -> bool {
        false
    }
    /// Starts to join a server. The address has been checked.
    fn connect(&self, address: &str, family: Family);
    /// Asks the local network for servers, each of which comes as a signal.
    fn find_servers(&self);

    /// Gives the mouse and the keys to the menu, or back to the game.
    fn give_input(&self, to_menu: bool);
    /// Whether keys should type. An input method would otherwise swallow them.
    fn expect_text(&self, _is_expected: bool) {}
    /// The text to paste.
    fn clipboard(&self) -> String {
        String::new()
    }
    /// A key's name in configs.
    fn key_name(&self, key: Key) -> String;
    /// The command that it runs; empty for none.
    fn binding(&self, key: Key) -> String;
    /// Changes that.
    fn bind(&self, key: Key, command: &str);

    /// The sizes that the window can have.
    fn video_sizes(&self) -> Vec<[u32; 2]>;
    /// The window as it is.
    fn video(&self) -> Video;
    /// Changes the window.
    fn set_video(&self, video: Video);

    /// MT's figures, if it is running.
    fn mt_statistics(&self) -> Option<mt_api::Statistics> {
        let mt = mt_api::Mt::running()?;
        mt.report().map(|_| mt.statistics())
    }
}
