//! A filter on bags, pickups and damage, which any mode can impose.

use game::Team;
use sdk::weapon::{Spec, WeaponId};
use sdk::{Damage, Entity, Keys, Player, World, link_entity};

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

/// Holds the mode's limit. It is apart from the referee, who is busy while players are being equipped.
#[derive(Default, Keys)]
#[editor(hidden)]
struct Imposed {
    limit: Option<Limit>,
}

link_entity!(mt_limit => Imposed);

impl Entity for Imposed {}

/// Sets the limit, until it is set again or the mode ends. Weapons that players have already stay, and do no harm.
pub fn impose(world: &World, limit: Limit) {
    if let Some(holder) = world.singleton::<Imposed>() {
        holder.with(move |imposed: &mut Imposed, _| imposed.limit = Some(limit));
    }
}

fn current(world: &World) -> Limit {
    let holder = world.singleton::<Imposed>();
    holder.and_then(|it| it.try_with(|imposed: &mut Imposed, _| imposed.limit)?).unwrap_or(Limit::NONE)
}

pub(crate) fn may_take(player: Player, weapon: WeaponId) -> bool {
    let spec = &player.world().arsenal()[weapon];
    (!bomb::is_bomb(spec) || Team::of(player) == Some(Team::Bl))
        && (current(player.world()).weapons)(player, spec)
}

pub(crate) fn allows_damage(victim: Player, damage: &Damage) -> bool {
    let world = victim.world();
    soldier::attacker(world, damage).filter(|&attacker| attacker != victim).is_none_or(|attacker| {
        let limit = current(world);
        (limit.damage)(damage)
            && damage.weapon.is_none_or(|id| (limit.weapons)(attacker, &world.arsenal()[id]))
    })
}

/// Gives a player the first weapon of a class, unless they have one. A limit can leave a bag with nothing useful.
pub fn ensure_class(player: Player, class: &'static str) {
    // After their bag, which may have had to wait.
    soldier::Soldier::tell(player, move |_, me| {
        let arsenal = me.world().arsenal();
        let has_one = me.inventory().iter().any(|weapon| arsenal[weapon.id()].class == class);
        if let Some((_, spec)) = arsenal.iter().find(|(_, spec)| !has_one && spec.class == class) {
            me.give(&spec.classname);
            me.change_inventory(|inventory| {
                arsenal.find(&spec.classname).into_iter().for_each(|id| inventory.select(id))
            });
        }
    });
}
