//! Things to pick up, and chargers on the wall.

mod armoury;
mod charger;
mod kit;
mod stock;

use sdk::weapon::WeaponId;
use sdk::{Edict, MoveType, Solid, Vec3, World};

/// The most armour, and the most health of an entity that has no maximum of its own.
const FULL: f32 = 100.0;
/// What a health kit or a battery holds.
const KIT_POINTS: f32 = 15.0;
const PICKUP_SOUND: &str = "items/gunpickup2.wav";

/// Points that a player can be topped up with.
#[derive(Clone, Copy)]
pub(crate) enum Supply {
    Health,
    Armour,
}

impl Supply {
    /// Adds up to `points`, and says whether there was room for any.
    pub fn give(self, to: Edict, points: f32) -> bool {
        let (now, most) = match self {
            Self::Health => (to.health(), Some(to.max_health()).filter(|&most| most > 0.0).unwrap_or(FULL)),
            Self::Armour => (to.armor(), FULL),
        };
        match self {
            _ if now >= most => return false,
            Self::Health => to.set_health((now + points).min(most)),
            Self::Armour => to.set_armor((now + points).min(most)),
        }
        true
    }
}

/// What a classname stands for when it is handed to a player.
#[derive(Clone, Copy)]
pub(crate) enum Goods {
    Weapon(WeaponId),
    Supply(Supply, f32),
}

impl Goods {
    /// If the game has no such thing, the console is told once.
    pub fn find(world: &World, classname: &str) -> Option<Self> {
        let goods = match classname {
            "item_kevlar" | "item_assaultsuit" => Some(Self::Supply(Supply::Armour, FULL)),
            "item_battery" => Some(Self::Supply(Supply::Armour, KIT_POINTS)),
            "item_healthkit" => Some(Self::Supply(Supply::Health, KIT_POINTS)),
            _ => world.arsenal().find(classname).map(Self::Weapon),
        };
        if goods.is_none() {
            world.warn_once(&format!("{} hands out {classname}, which this game lacks", world.map_name()));
        }
        goods
    }
}

const FALL_CHECK_SECONDS: f32 = 0.2;

/// Lets an item fall. It does so as a point, because a box would start inside a wall that it lies against.
fn put_down(item: Edict, model: &str) {
    item.set_model(model);
    item.set_size(Vec3::ZERO, Vec3::ZERO);
    item.set_move_type(MoveType::Toss);
    item.set_solid(Solid::Trigger);
    item.think_in(FALL_CHECK_SECONDS);
}

/// For an item's `think`: once it has landed, gives it the reach that maps expect.
fn settle(item: Edict) {
    if item.velocity().z < 0.0 {
        item.think_in(FALL_CHECK_SECONDS);
    } else {
        item.set_size(Vec3::new(-16.0, -16.0, 0.0), Vec3::splat(16.0));
    }
}
