//! The server's menus: the radio, votes, and whatever an admin plugin shows.

use game::messages::ShowMenu;
use sdk::client::Client;
use sdk::weapon::Selection;
use sdk::{Args, CommandResult};

use crate::{MindTeam, words};

/// A server cannot make a client keep more.
const LONGEST_TEXT: usize = 2048;
const ZERO_KEY: u8 = 10;

sdk::commands! {
    /// Answers a menu with the key 0.
    client "slot10" => press_zero;
}

fn press_zero(client: &Client, _: &Args) -> CommandResult {
    client.with_game(|game: &mut MindTeam| {
        game.panels.menu.press(client, ZERO_KEY);
        game.panels.bags.close();
    });
    Ok(())
}

struct Open {
    text: String,
    keys: u16,
    until: f32,
}

#[derive(Default)]
pub struct Menu {
    arriving: String,
    open: Option<Open>,
}

impl Menu {
    pub fn receive(&mut self, client: &Client, part: &ShowMenu) {
        if self.arriving.len() < LONGEST_TEXT {
            self.arriving += &part.text;
        }
        if !part.has_more {
            let until =
                if part.seconds > 0 { client.time() + f32::from(part.seconds) } else { f32::INFINITY };
            let open = Open {
                text: words::unmarked(client, &std::mem::take(&mut self.arriving)),
                keys: part.keys,
                until,
            };
            self.open = Some(open).filter(|open| open.keys != 0);
        }
    }

    pub fn close(&mut self) {
        self.open = None;
    }

    /// With its colour codes, while it is open.
    pub fn text(&self, client: &Client) -> Option<&str> {
        self.current(client).map(|open| open.text.as_str())
    }

    /// Takes the number keys while it is open, and returns what is left.
    pub fn input(&mut self, client: &Client, select: Option<Selection>) -> Option<Selection> {
        let Some(Selection::Slot(key)) = select.filter(|_| self.current(client).is_some()) else {
            return select;
        };
        self.press(client, key);
        None
    }

    fn current(&self, client: &Client) -> Option<&Open> {
        self.open.as_ref().filter(|open| client.time() < open.until)
    }

    fn press(&mut self, client: &Client, key: u8) {
        if self.current(client).is_some_and(|open| open.keys & 1 << (key - 1) != 0) {
            client.send_command(&format!("menuselect {key}"));
            self.close();
        }
    }
}
