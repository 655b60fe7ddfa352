//! A filter on bags, pickups and damage, which any mode can impose.

use std::cell::Cell;
use std::rc::Rc;

use game::Team;
use sdk::weapon::{Spec, WeaponId};
use sdk::{Damage, Player, World};

use crate::{bomb, soldier};

/// What players may fight with.
#[derive(Clone, Copy)]
pub struct Limit {
    /// Whether a player may have a weapon, or hurt anyone with it.
    pub weapons: fn(Player, &Spec) -> bool,
    /// Whether one player's damage to another counts.
    pub damage: fn(&Damage) -> bool,
}

impl Limit {
    pub const NONE: Self = Self { weapons: |_, _| true, damage: |_| true };
}

/// The mode's limit. It is apart from the referee, who is busy while players are being equipped.
fn imposed(world: &World) -> Rc<Cell<Limit>> {
    world.once_a_map(|_| Cell::new(Limit::NONE))
}

/// Sets the limit, until it is set again or the mode ends. Weapons that players have already stay, and do no harm.
pub fn impose(world: &World, limit: Limit) {
    imposed(world).set(limit);
}

pub(crate) fn may_take(player: Player, weapon: WeaponId) -> bool {
    let spec = &player.world().arsenal()[weapon];
    (!bomb::is_bomb(spec) || Team::of(player) == Some(Team::Bl))
        && (imposed(player.world()).get().weapons)(player, spec)
}

pub(crate) fn allows_damage(victim: Player, damage: &Damage) -> bool {
    let world = victim.world();
    soldier::attacker(world, damage).filter(|&attacker| attacker != victim).is_none_or(|attacker| {
        let limit = imposed(world).get();
        (limit.damage)(damage)
            && damage.weapon.is_none_or(|id| (limit.weapons)(attacker, &world.arsenal()[id]))
    })
}

/// Gives a player the first weapon of a class, unless they have one. A limit can leave a bag with nothing useful.
pub fn ensure_class(player: Player, class: &'static str) {
    // After their bag, which may have had to wait.
    soldier::Soldier::tell(player, move |_, me| {
        let arsenal = me.world().arsenal();
        let has_one = me.carries(|spec| spec.class == class);
        if let Some((id, spec)) = arsenal.iter().find(|(_, spec)| !has_one && spec.class == class) {
            me.give(&spec.classname);
            me.change_inventory(|inventory| inventory.select(id));
        }
    });
}
