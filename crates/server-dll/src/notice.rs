//! What the server itself tells players, in their chat.

use game::messages::TextMsg;
use sdk::{Player, World};

/// Tells one player something, on their screen and in their console.
pub fn tell(player: Player, text: &str) {
    player.post(TextMsg { place: TextMsg::CHAT, text: format!("{}\n", one_line(text)), fillers: Vec::new() });
}

/// Tells everyone.
pub fn announce(world: &World, text: &str) {
    world.players().for_each(|player| tell(player, text));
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
