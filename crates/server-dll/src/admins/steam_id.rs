//! Steam ids, in each of the ways that people write them.

use std::fmt;

/// What the 64-bit number of every person's account begins with.
const PERSON: u64 = 0x0110_0001_0000_0000;

/// An account's number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SteamId(u32);

impl SteamId {
    /// `STEAM_0:1:2`, in any universe; `[U:1:5]`; or the 17 digits of a profile's address.
    pub fn parse(text: &str) -> Option<Self> {
        let text = text.trim().trim_matches(['[', ']']).to_ascii_uppercase();
        let account = match Vec::from_iter(text.split(':'))[..] {
            ["STEAM_0" | "STEAM_1", low @ ("0" | "1"), high] => {
                high.parse::<u32>().ok()?.checked_mul(2)? + u32::from(low == "1")
            }
            ["U", "1", account] => account.parse().ok()?,
            [whole] => whole.parse::<u64>().ok()?.checked_sub(PERSON)?.try_into().ok()?,
            _ => return None,
        };
        // Engines give this one to everyone whom they cannot tell apart.
        (account != 0).then_some(Self(account))
    }

    pub fn of(player: sdk::Player) -> Option<Self> {
        Self::parse(&player.steam_id()?)
    }
}

impl fmt::Display for SteamId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "STEAM_0:{}:{}", self.0 % 2, self.0 / 2)
    }
}
