//! What the server itself tells players.

use std::fmt::Display;

use game::messages::{KEY_MARK, TextMsg};
use sdk::{Player, World};

/// A `#Key`, which each client puts in its own language, or else a text to show as it is.
#[derive(Clone, Debug)]
pub struct Notice {
    text: String,
    fillers: Vec<String>,
}

impl Notice {
    pub fn new(text: &str) -> Self {
        Self { text: one_line(text), fillers: Vec::new() }
    }

    /// Fills the next `%s`. Players' names and words go here, where they are never a key or a format.
    pub fn with(mut self, filler: impl Display) -> Self {
        self.fillers.push(one_line(&filler.to_string()));
        self
    }
}

impl From<&str> for Notice {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

/// Tells one player something, on their screen and in their console.
pub fn tell(player: Player, notice: impl Into<Notice>) {
    let Notice { text, fillers } = notice.into();
    player.post(TextMsg { place: TextMsg::CHAT, text, fillers });
}

/// Tells everyone.
pub fn announce(world: &World, notice: impl Into<Notice>) {
    let notice = notice.into();
    world.players().for_each(|player| tell(player, notice.clone()));
}

/// Shows everyone a `#Key` in the middle of their screen.
pub(crate) fn proclaim(world: &World, key: &str) {
    for player in world.players() {
        player.post(TextMsg { place: TextMsg::CENTRE, text: key.to_owned(), fillers: Vec::new() });
    }
}

/// The game's or an operator's words, for a place among players' words. A `#Key` is marked as one.
pub(crate) fn worded(text: &str) -> String {
    let is_key =
        |key: &&str| !key.is_empty() && key.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
    text.strip_prefix('#')
        .filter(is_key)
        .map_or_else(|| one_line(text), |key| format!("{KEY_MARK}{key}{KEY_MARK}"))
}

/// Without what would start another line, change the colour, or turn the rest of the line round.
pub(crate) fn one_line(text: &str) -> String {
    let is_layout = |letter| matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|letter: char| letter.is_control() || is_layout(letter), " ")
}

/// A text in parts of at most `size` bytes, with no character split, each with whether it is the last.
pub(crate) fn parts(mut text: &str, size: usize) -> impl Iterator<Item = (String, bool)> {
    std::iter::from_fn(move || {
        let part;
        (part, text) = text.split_at(text.floor_char_boundary(size));
        (!part.is_empty()).then(|| (part.to_owned(), text.is_empty()))
    })
}
