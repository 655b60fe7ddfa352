//! What an engine is told, on its command line or its console, to start a game with bots.

/// The most players that an engine can hold.
pub const MOST_SLOTS: u8 = 32;
/// For a player who does not say.
pub const USUAL_BOTS: u8 = 9;
/// Slots left for people beside the bots, where the engine's limit allows.
const FREE_SLOTS: u8 = 8;

/// Who is in a game as it starts.
#[derive(Clone, Copy)]
pub struct Seats {
    /// How many bots.
    pub bots: u8,
    /// Whether the person who starts it plays in it.
    pub has_host: bool,
}

impl Seats {
    /// Those that a quota stands for.
    pub fn of_quota(quota: u8, has_host: bool) -> Self {
        Self { bots: quota.min(MOST_SLOTS).saturating_sub(has_host.into()), has_host }
    }

    /// The number of players that bots make up, which counts people too.
    pub fn quota(self) -> u8 {
        if self.bots == 0 { 0 } else { self.taken() }
    }

    /// The engine's `maxplayers`.
    pub fn slots(self) -> u8 {
        self.taken().saturating_add(FREE_SLOTS).min(MOST_SLOTS)
    }

    /// Whether nobody else could connect.
    pub fn are_all_taken(self) -> bool {
        self.taken() >= MOST_SLOTS
    }

    fn taken(self) -> u8 {
        self.bots.saturating_add(self.has_host.into())
    }
}

/// Engines paste a map's name into their console, which must read it as one word and nothing more.
pub fn is_map_name(name: &str) -> bool {
    let is_syntax = |it: char| it.is_whitespace() || it.is_control() || "\";+/\\'(){},:%".contains(it);
    !name.is_empty() && !name.contains(is_syntax)
}
