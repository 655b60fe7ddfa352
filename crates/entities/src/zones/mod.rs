//! The places that a mode plays for, and the map's settings for them. They do nothing until a mode asks.
//!
//! ```no_run
//! # fn example(player: sdk::Player) {
//! use entities::zones::{self, Zone};
//!
//! if let Some(site) = Zone::BombSite.around(player) {
//!     zones::fire_targets(site, Some(player.handle()));
//! }
//! # }
//! ```

mod parameters;
mod places;

pub use parameters::MapParameters;
use places::{BombPoint, BombVolume, BuyZone, EscapeZone};
use sdk::{Edict, Handle, Player, UseKind, World};

/// How far from an `info_bomb_target` its site reaches.
const BOMB_POINT_RADIUS: f32 = 256.0;

/// A kind of place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Zone {
    /// A `func_bomb_target`; on a map that has none, the surroundings of an `info_bomb_target`.
    BombSite,
    /// A `func_buyzone`.
    Buy,
    /// A `func_escapezone`.
    Escape,
}

impl Zone {
    /// The map's zones of this kind, in the map's order.
    pub fn all(self, world: &World) -> impl Iterator<Item = Edict<'_>> {
        world.of_class(match self {
            Self::BombSite if world.of_class("func_bomb_target").next().is_some() => "func_bomb_target",
            Self::BombSite => "info_bomb_target",
            Self::Buy => "func_buyzone",
            Self::Escape => "func_escapezone",
        })
    }

    /// The zone of this kind that a living player is in, if its team and its master admit them.
    pub fn around(self, player: Player<'_>) -> Option<Edict<'_>> {
        let admits = |zone: Edict| match self {
            Self::BombSite => {
                zone.try_with(|site: &mut BombVolume, me| site.admits(me, player)).or_else(|| {
                    zone.try_with(|_: &mut BombPoint, me| {
                        me.origin().distance(player.origin()) <= BOMB_POINT_RADIUS
                    })
                })
            }
            Self::Buy => zone.try_with(|shop: &mut BuyZone, me| shop.admits(me, player)),
            Self::Escape => zone.try_with(|exit: &mut EscapeZone, me| exit.admits(me, player)),
        };
        self.all(player.world()).find(|&zone| player.is_alive() && admits(zone) == Some(true))
    }
}

/// Fires what a zone targets: for a bomb site, when the bomb goes off; for an escape zone, on an escape.
pub fn fire_targets(zone: Edict, activator: Option<Handle>) {
    zone.with(move |site: &mut BombVolume, me| site.targets.fire(me, activator, UseKind::Toggle));
    zone.with(move |site: &mut BombPoint, me| site.targets.fire(me, activator, UseKind::Toggle));
    zone.with(move |exit: &mut EscapeZone, me| exit.targets.fire(me, activator, UseKind::Toggle));
}
