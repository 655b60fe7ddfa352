use sdk::weapon::Inventory;
use sdk::{Edict, Entity, Keys, Player, Use, link_entity};

/// Takes all the weapons of the player who fires it, except what a game_player_equip has only just given.
#[derive(Keys)]
struct Strip;

link_entity!(player_weaponstrip => Strip);

impl Entity for Strip {
    fn used(&mut self, me: Edict, usage: Use) {
        if let Some(player) = crate::activating_player(me, usage) {
            disarm(player);
            super::equip::restore_fresh_gifts(player);
        }
    }
}

pub(super) fn disarm(player: Player) {
    player.change_inventory(Inventory::clear);
}
