use super::{Player, World};
use crate::weapon::{Action, Burst, WeaponId};

/// Makes this crate a server library, running the [`Game`](crate::Game) given.
///
/// ```
/// struct Tag;
///
/// impl sdk::Game for Tag {
///     fn name(&self) -> &'static str {
///         "Tag"
///     }
/// }
///
/// sdk::export_server!(Tag);
/// ```
#[macro_export]
macro_rules! export_server {
    ($game:expr) => {
        $crate::__private::submit!($crate::__private::LinkedServer(&$game));
        $crate::__server_symbols!($crate::__export_symbols);
        $crate::link_entity!(custom => $crate::__private::server_exports::Unknown);
        $crate::link_entity!(grenade => $crate::__private::server_exports::Flight);
    };
}

#[doc(hidden)]
pub struct LinkedServer(pub &'static dyn Game);

inventory::collect!(LinkedServer);

/// What a server does at the moments that belong to no one entity.
///
/// These calls nest (a bot's whole command runs inside [`frame`](Self::frame)), so a game has no state of
/// its own. Keep state in entities: one linked as `player` is made for each player, and
/// [`World::singleton`] holds the rest.
#[allow(unused_variables)]
pub trait Game: Sync {
    /// As server browsers show it. It also replaces GoldSrc's default `hostname`, "Half-Life".
    fn name(&self) -> &'static str;

    /// A map is loading: the time to precache what no entity class does.
    fn precache(&self, world: &World) {}

    /// The map's entities have all spawned. No player is in the game yet.
    fn activate(&self, world: &World) {}

    /// The map is ending.
    fn deactivate(&self, world: &World) {}

    /// The map asks for the match to end, by [`World::end_match`].
    fn end_match(&self, world: &World) {}

    /// The `team` of the players that a map's keys mean by a number. Counter-Strike's maps write 1 for the
    /// attackers, who spawn at `info_player_deathmatch`, and 2 for the defenders.
    fn team_from_map(&self, number: i32) -> i32 {
        number
    }

    /// A frame begins. This is the only place to run bots from.
    fn frame(&self, world: &World) {}

    /// Runs every few seconds while an HLTV proxy is connected: the time to [send](World::send_to_proxies) what a viewer
    /// who has just come needs.
    fn brief_proxies(&self, world: &World) {}

    /// Someone asks to connect. An error turns them away with that reason.
    fn admit(&self, world: &World, name: &str, address: &str) -> Result<(), String> {
        Ok(())
    }

    /// A player is in the game, and their entity has spawned. Everyone enters again on each map.
    fn player_entered(&self, player: Player) {}

    /// A player is about to go.
    fn player_left(&self, player: Player) {}

    /// A player is changing their name from `old`.
    fn player_renamed(&self, player: Player, old: &str) {}

    /// A player typed `kill`.
    fn player_suicide(&self, player: Player) {}

    /// A player's command begins.
    fn before_move(&self, player: Player) {}

    /// A player's weapon did something. Any damage from it follows.
    fn weapon_acted(&self, player: Player, action: &Action) {}

    /// A weapon's projectile has burst, and has done its table's damage.
    fn projectile_burst(&self, burst: &Burst) {}

    /// Whether a player may pick up a weapon, or be handed it by the map.
    fn may_take(&self, player: Player, weapon: WeaponId) -> bool {
        true
    }

    /// A player has picked up a weapon.
    fn weapon_taken(&self, player: Player, weapon: WeaponId) {}

    /// A player's command ends: they have moved, touched things and used their weapon.
    fn after_move(&self, player: Player) {}
}
