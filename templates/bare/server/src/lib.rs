//! The server library: everyone against everyone, for ever.

mod fighter;

use sdk::{Game, Player};
// A crate that no line names is not linked. `entities` has the doors, lifts and spawn points.
use {entities as _, shared as _};

struct FreeForAll;

sdk::export_server!(FreeForAll);

impl Game for FreeForAll {
    fn name(&self) -> &'static str {
        "Free for all"
    }

    fn player_suicide(&self, player: Player) {
        fighter::respawn(player);
    }

    fn after_move(&self, player: Player) {
        fighter::animate(player);
    }
}
