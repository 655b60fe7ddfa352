//! A player's use key.

use super::{Edict, Player, Use, UseKind};
use crate::Buttons;

/// From the middle of a player to the nearest part of the thing.
const REACH: f32 = 64.0;
/// The cosine of the widest angle between the view and the nearest part of the thing.
const NARROWEST_AIM: f32 = 0.7;

/// How an entity answers a player's use key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Usable {
    /// It does not.
    #[default]
    No,
    /// Once, as the key goes down.
    Press,
    /// On every command for which the key is down.
    Hold,
    /// Once, as the key goes down, by a player who stands on it and has nothing else in reach.
    Aboard,
}

impl Edict<'_> {
    /// Lets living players who are near it, and look at it, use it with [`UseKind::Hand`].
    pub fn set_usable(self, usable: Usable) {
        self.slot(|slot| slot.usable = usable);
    }

    /// How it answers a player's use key.
    pub fn usable(self) -> Usable {
        self.slot(|slot| slot.usable).unwrap_or_default()
    }
}

impl Player<'_> {
    pub(super) fn run_use_key(self) {
        let is_down = self.buttons().contains(Buttons::USE);
        let was_down = self.seat(|seat| std::mem::replace(&mut seat.use_is_down, is_down));
        if is_down && self.is_alive() {
            self.use_what_is_ahead(!was_down);
        }
    }
}

impl<'w> Edict<'w> {
    pub(super) fn use_what_is_ahead(self, is_fresh_press: bool) {
        if let Some(thing) = self.thing_in_reach().filter(|it| is_fresh_press || it.usable() == Usable::Hold)
        {
            thing.trigger(Use {
                activator: Some(self.handle),
                caller: Some(self.handle),
                kind: UseKind::Hand,
            });
        }
    }

    /// Walls are no obstacle: maps hide buttons inside them.
    fn thing_in_reach(self) -> Option<Edict<'w>> {
        let (middle, eyes, forward) = (self.origin(), self.eyes(), self.view().forward());
        let aim = |thing: Edict<'w>| {
            let (low, high) = thing.bounds();
            let towards = |point: glam::Vec3| point.max(low).min(high) - point;
            // From inside its box, any other thing that is looked at comes first.
            let aim = towards(eyes).try_normalize().map_or(NARROWEST_AIM, |way| way.dot(forward));
            (towards(middle).length() <= REACH && aim >= NARROWEST_AIM).then_some((thing, aim))
        };
        let things =
            self.world.edicts().filter(|thing| matches!(thing.usable(), Usable::Press | Usable::Hold));
        let best = things.filter_map(aim).max_by(|(_, one), (_, other)| one.total_cmp(other));
        best.map(|(thing, _)| thing)
            .or_else(|| self.ground().filter(|ground| ground.usable() == Usable::Aboard))
    }
}
