//! What a map does to the game: equipment, counters, team masters, and the names that the game fires.

mod counter;
mod equip;
mod strip;
mod team;

use sdk::{Player, Use, UseKind};

/// Something in a player's life that a map can wait for, by giving an entity a special name.
///
/// A game calls [`announce`](Self::announce) at each of these moments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PlayerEvent {
    /// `game_playerjoin`: they have entered, and their client can be sent messages.
    Joined,
    /// `game_playerspawn`: they have come to life, and have the mode's loadout.
    ///
    /// If the map has a `game_player_equip` for spawning players, that replaces the loadout first.
    Spawned,
    /// `game_playerdie`: they have died.
    Died,
    /// `game_playerkill`: they have killed another player.
    Killed,
    /// `game_playerleave`: they are about to go.
    Left,
}

impl PlayerEvent {
    /// Every event.
    pub const ALL: [Self; 5] = [Self::Joined, Self::Spawned, Self::Died, Self::Killed, Self::Left];

    /// The `targetname` that it fires.
    pub fn name(self) -> &'static str {
        match self {
            Self::Joined => "game_playerjoin",
            Self::Spawned => "game_playerspawn",
            Self::Died => "game_playerdie",
            Self::Killed => "game_playerkill",
            Self::Left => "game_playerleave",
        }
    }

    /// Tells the map, with `player` as the activator.
    pub fn announce(self, player: Player) {
        if self == Self::Spawned {
            equip::replace_loadout(player);
        }
        let player_handle = Some(player.handle());
        player.world().fire(
            self.name(),
            Use { activator: player_handle, caller: player_handle, kind: UseKind::Toggle },
        );
    }
}
