//! The server's menus: the radio, votes, and whatever an admin plugin shows.

use game::messages::ShowMenu;
use sdk::client::Client;

use crate::words;

/// A server cannot make a client keep more.
const LONGEST_TEXT: usize = 2048;

/// One of Half-Life's colour codes, which holds from there on.
#[derive(Clone, Copy)]
pub enum Tone {
    White,
    Yellow,
    Red,
    Dim,
}

pub struct Span {
    pub text: String,
    pub tone: Tone,
}

#[derive(Default)]
pub struct Line {
    pub left: Vec<Span>,
    /// What follows `\R`.
    pub right: Vec<Span>,
}

pub struct Menu {
    pub lines: Vec<Line>,
    pub seconds: f32,
    keys: u16,
}

/// The text of a menu that is still arriving.
#[derive(Default)]
pub struct Parts(String);

impl Parts {
    /// Gives the menu with its last part.
    pub fn add(&mut self, client: &Client, part: &ShowMenu) -> Option<Menu> {
        if self.0.len() < LONGEST_TEXT {
            self.0 += &part.text;
        }
        (!part.has_more).then(|| Menu {
            lines: lines(&words::unmarked(client, &std::mem::take(&mut self.0))),
            seconds: if part.seconds > 0 { part.seconds.into() } else { f32::INFINITY },
            keys: part.keys,
        })
    }
}

impl Menu {
    /// One with none only closes the last.
    pub fn has_keys(&self) -> bool {
        self.keys != 0
    }

    /// Says whether it takes that key.
    pub fn choose(&self, client: &Client, key: u8) -> bool {
        let is_taken =
            self.keys.checked_shr(u32::from(key).wrapping_sub(1)).is_some_and(|bits| bits & 1 != 0);
        if is_taken {
            client.send_command(&format!("menuselect {key}"));
        }
        is_taken
    }
}

fn lines(text: &str) -> Vec<Line> {
    let mut tone = Tone::White;
    let read = |text: &str| {
        let (mut line, mut letters) = (Line::default(), text.chars().peekable());
        let (mut is_right, mut follows_code) = (false, true);
        while let Some(letter) = letters.next() {
            let code = letters.next_if(|&code| letter == '\\' && "wyrdR".contains(code));
            let spans = if is_right { &mut line.right } else { &mut line.left };
            match (code, spans.last_mut().filter(|_| !follows_code)) {
                (Some('w'), _) => tone = Tone::White,
                (Some('y'), _) => tone = Tone::Yellow,
                (Some('r'), _) => tone = Tone::Red,
                (Some('d'), _) => tone = Tone::Dim,
                (Some(_), _) => is_right = true,
                (None, Some(span)) => span.text.push(letter),
                (None, None) => spans.push(Span { text: letter.into(), tone }),
            }
            follows_code = code.is_some();
        }
        line
    };
    text.trim_end().lines().map(read).collect()
}
