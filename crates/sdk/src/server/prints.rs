//! Lines for a player's console.

use std::collections::VecDeque;

use engine_abi::print_console;

use super::Player;
use crate::text;

const MOST_WAITING: usize = 128;
/// The message's number and the end of the text.
const OVERHEAD: usize = 2;

#[derive(Default)]
pub(super) struct Prints(VecDeque<String>);

impl Player<'_> {
    /// Prints a line in their console. Many at once arrive gradually, and past 128 waiting they are dropped.
    pub fn print(self, line: &str) {
        if !self.is_bot() {
            self.feed(|feed| {
                feed.prints.0.push_back(line.to_owned());
                feed.prints.0.truncate(MOST_WAITING);
            });
            self.feed_prints();
        }
    }

    pub(super) fn feed_prints(self) {
        while let Some(line) = self.feed(|feed| feed.prints.0.front().map(|line| text::one_line(line)))
            && self.afford(OVERHEAD + line.len())
        {
            self.feed(|feed| feed.prints.0.pop_front());
            self.world.engine.print_to(self.raw, print_console, &line);
        }
    }
}
