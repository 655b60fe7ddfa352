use sdk::weapon::Carried;
use sdk::{Channel, Edict, Entity, Keys, Player, link_entity};

use super::stock::Stock;
use super::{Goods, PICKUP_SOUND, put_down, settle};

const ARMOUR_MODEL: &str = "models/w_kevlar.mdl";

/// A pile of weapons or armour, restocked each round. A player takes a weapon only into an empty slot.
///
/// If the game lacks that weapon, nothing lies there.
#[derive(Keys)]
#[editor(angles)]
struct Armoury {
    /// What lies there.
    #[key(default = Stock::Mp5)]
    item: Stock,
    /// How many players can take one.
    #[key(default = 1)]
    count: i32,
    goods: Option<Goods>,
}

link_entity!(armoury_entity => Armoury);

fn hand_over(goods: Goods, player: Player) -> bool {
    match goods {
        Goods::Supply(supply, points) => supply.give(*player, points),
        Goods::Weapon(id) => player.take(Carried::new(&player.world().arsenal(), id)),
    }
}

impl Entity for Armoury {
    fn spawn(&mut self, me: Edict) {
        let world = me.world();
        self.goods = Goods::find(world, self.item.classname());
        match self.goods {
            Some(Goods::Weapon(id)) => put_down(me, &world.arsenal()[id].models.world),
            Some(Goods::Supply(..)) => put_down(me, ARMOUR_MODEL),
            None => return me.remove(),
        }
        world.precache_sound(PICKUP_SOUND);
    }

    fn think(&mut self, me: Edict) {
        settle(me);
    }

    fn touched(&mut self, me: Edict, other: Edict) {
        let Some(player) = other.as_player().filter(|player| player.is_alive()) else { return };
        if self.goods.is_some_and(|goods| hand_over(goods, player)) {
            player.play(Channel::Item, PICKUP_SOUND);
            self.count = self.count.saturating_sub(1);
            if self.count <= 0 {
                me.remove();
            }
        }
    }
}
