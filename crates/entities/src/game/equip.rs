use sdk::keys::{Key, MapKeys};
use sdk::weapon::{Carried, WeaponId};
use sdk::{Edict, Entity, Handle, Keys, Master, Player, Use, link_entity};

use super::strip::disarm;
use crate::items::{Goods, Supply};

const CLASSNAME: &str = "game_player_equip";
/// Maps strip a spawning player to be rid of the game's loadout, often a frame after equipping them.
const FRESH_SECONDS: f32 = 0.2;

/// Equips players as they spawn, in place of the mode's loadout, and also the player who fires it.
///
/// Give it a key for each thing: a weapon's classname, item_kevlar, item_assaultsuit, item_battery or
/// item_healthkit, with how many as the value. Guns come with all their ammunition. If the game lacks a
/// listed weapon, a player who would be left without a gun gets the game's first.
#[derive(Keys)]
struct Equip {
    #[key(flatten)]
    master: Master,
    #[key(flatten)]
    list: List,
    /// Works only when fired, and leaves spawning players alone.
    #[flag(1)]
    use_only: bool,
    /// Takes the player's weapons first, when fired.
    #[flag(2)]
    strips: bool,
    weapons: Vec<WeaponId>,
    supplies: Vec<(Supply, f32)>,
    lacks_a_weapon: bool,
    /// Whom it has lately equipped, and when.
    served: Vec<(Handle, f32)>,
}

link_entity!(game_player_equip => Equip);

/// Classnames, and how many of each.
struct List(Vec<(String, f32)>);

impl Keys for List {
    const HELP: &'static str = "";

    fn declared() -> Vec<Key> {
        Vec::new()
    }

    fn from_keys(keys: &MapKeys) -> Self {
        let entries = keys.iter().map(|(key, count)| {
            let classname = key.split('#').next().unwrap_or_default().to_ascii_lowercase();
            (classname, f32::from(count.trim().parse().unwrap_or(1u16).max(1)))
        });
        Self(entries.filter(|(name, _)| name.starts_with("weapon_") || name.starts_with("item_")).collect())
    }
}

impl Equip {
    fn equip(&mut self, player: Player) {
        self.arm(player);
        for &(supply, points) in &self.supplies {
            supply.give(*player, points);
        }
        self.served.retain(|&(other, _)| other != player.handle() && player.world().get(other).is_some());
        self.served.push((player.handle(), player.world().time()));
    }

    fn arm(&self, player: Player) {
        let arsenal = player.world().arsenal();
        let allowed: Vec<WeaponId> = self.weapons.iter().copied().filter(|&id| player.may_take(id)).collect();
        let stand_ins = arsenal.iter().filter(|&(id, _)| self.lacks_a_weapon && player.may_take(id));
        let stand_in = stand_ins.min_by_key(|(_, spec)| (spec.gun.is_none(), spec.slot));
        player.change_inventory(|inventory| {
            for id in allowed {
                // A trigger can fire this many times a second, which must not keep drawing the weapon.
                let is_usable =
                    |held: &Carried| arsenal[id].gun.is_none() || held.loaded() + held.spare() > 0;
                if !inventory.iter().any(|held| held.id() == id && is_usable(held)) {
                    inventory.insert(Carried::new(&arsenal, id));
                }
            }
            let has_gun = inventory.iter().any(|held| arsenal[held.id()].gun.is_some());
            if let Some((id, _)) = stand_in.filter(|_| !has_gun) {
                inventory.insert(Carried::new(&arsenal, id));
            }
        });
    }
}

impl Entity for Equip {
    fn spawn(&mut self, me: Edict) {
        for (classname, count) in &self.list.0 {
            match Goods::find(me.world(), classname) {
                Some(Goods::Weapon(id)) => self.weapons.push(id),
                Some(Goods::Supply(supply, points)) => self.supplies.push((supply, points * count)),
                None => self.lacks_a_weapon |= classname.starts_with("weapon_"),
            }
        }
    }

    fn used(&mut self, me: Edict, usage: Use) {
        let player = crate::activating_player(me, usage).filter(|player| player.is_alive());
        if let Some(player) = player.filter(|_| self.master.allows(me, usage.activator)) {
            if self.strips {
                disarm(player);
            }
            self.equip(player);
        }
    }
}

pub(super) fn replace_loadout(player: Player) {
    let mut has_loadout = true;
    for edict in player.world().of_class(CLASSNAME) {
        edict.try_with(|equip: &mut Equip, me| {
            if !equip.use_only && equip.master.allows(me, Some(player.handle())) {
                // One that lists only armour would otherwise leave them with bare hands.
                if (equip.lacks_a_weapon || !equip.weapons.is_empty()) && std::mem::take(&mut has_loadout) {
                    disarm(player);
                }
                equip.equip(player);
            }
        });
    }
}

pub(super) fn restore_fresh_gifts(player: Player) {
    let since = player.world().time() - FRESH_SECONDS;
    for edict in player.world().of_class(CLASSNAME).filter(|_| player.is_alive()) {
        edict.try_with(|equip: &mut Equip, _| {
            if equip.served.iter().any(|&(served, at)| served == player.handle() && at >= since) {
                equip.arm(player);
            }
        });
    }
}
