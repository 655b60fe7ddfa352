use super::carried::MOST_ROUNDS;
use super::grip::{Grip, Task};
use super::{Arsenal, Carried, WeaponId};
use crate::{Angles, Predicted};

/// The part of an inventory that is no one weapon's. Weapons go by their numbers, and 0 is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Predicted)]
pub(super) struct Hands {
    pub active: u8,
    pub last: u8,
    /// What the game has asked for.
    pub wanted: u8,
    /// The impulse of the change that the player has asked for, while it waits for `switch_ms`.
    pub asked: u8,
    pub switch_ms: u8,
    pub locked_ms: u16,
    /// Whether the lock holds the legs too.
    pub rooted: bool,
    pub at_site: bool,
    pub grip: Grip,
}

/// A player's weapons: everything that weapon prediction depends on.
///
/// ```
/// fn disarm_but_for_blades(player: sdk::Player) {
///     let (arsenal, before) = (player.world().arsenal(), player.inventory());
///     player.change_inventory(|inventory| {
///         for weapon in before.iter().filter(|weapon| arsenal[weapon.id()].blade.is_none()) {
///             inventory.remove(weapon.id());
///         }
///     });
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Inventory {
    /// In order of slot and number, with the empty ones last.
    pub(super) pockets: [Option<Carried>; Self::CAPACITY],
    pub(super) hands: Hands,
}

impl Inventory {
    /// The most weapons that one player can have.
    pub const CAPACITY: usize = 12;

    /// The weapon in hand.
    pub fn active(&self) -> Option<&Carried> {
        self.get(WeaponId(self.hands.active))
    }

    /// The weapon of that kind, of which there is at most one.
    pub fn get(&self, id: WeaponId) -> Option<&Carried> {
        self.iter().find(|weapon| weapon.id == id)
    }

    /// Every weapon, in order of slot.
    pub fn iter(&self) -> impl Iterator<Item = &Carried> + Clone {
        self.pockets.iter().map_while(Option::as_ref)
    }

    /// Whether the weapon in hand is being reloaded.
    pub fn is_reloading(&self) -> bool {
        self.hands.grip.is_reloading()
    }

    pub(crate) fn is_drawing(&self) -> bool {
        self.hands.grip.task == Task::Drawing
    }

    /// Whether the weapon in hand has been used up, and is about to go.
    pub fn is_discarding(&self) -> bool {
        self.hands.grip.task == Task::Discarding
    }

    /// How far shots have pushed the aim from where the player looks.
    pub fn recoil(&self, arsenal: &Arsenal) -> Angles {
        self.active().map(|weapon| self.hands.grip.recoil(&arsenal[weapon.id])).unwrap_or_default()
    }

    /// The field of view in degrees, while zoomed in.
    pub fn zoom(&self, arsenal: &Arsenal) -> Option<f32> {
        self.hands.grip.field_of_view(&arsenal[self.active()?.id])
    }

    /// The running speed that the weapon in hand allows.
    pub fn speed(&self, arsenal: &Arsenal) -> Option<f32> {
        let speed = self.hands.grip.speed(&arsenal[self.active()?.id]);
        Some(if self.hands.rooted && self.hands.locked_ms > 0 { speed.min(1.0) } else { speed })
    }

    /// Whether a weapon would go in without taking another's place.
    pub fn has_room(&self, weapon: &Carried) -> bool {
        self.iter().count() < Self::CAPACITY && !self.iter().any(|held| held.clashes_with(weapon))
    }

    /// Puts a weapon in, in place of any that cannot be carried beside it. It fails only if the inventory is full.
    ///
    /// With empty hands, the player's next command draws a weapon.
    pub fn insert(&mut self, weapon: Carried) -> bool {
        for displaced in { *self }.iter().filter(|held| held.clashes_with(&weapon)) {
            if self.hands.active == displaced.id.0 {
                self.select(weapon.id);
            }
            self.remove(displaced.id);
        }
        let Some(pocket) = self.pockets.iter_mut().find(|pocket| pocket.is_none()) else { return false };
        *pocket = Some(Carried { favourite: false, ..weapon });
        self.sort();
        true
    }

    /// Takes a weapon out. One that has been used up just goes.
    pub fn remove(&mut self, id: WeaponId) -> Option<Carried> {
        let weapon = self.pockets.iter_mut().find_map(|pocket| pocket.take_if(|weapon| weapon.id == id))?;
        self.sort();
        let is_used_up = self.hands.active == id.0 && self.is_discarding();
        if self.hands.active == id.0 {
            (self.hands.active, self.hands.grip) = (0, Grip::default());
        }
        (!is_used_up).then_some(weapon)
    }

    /// Takes every weapon out. A [`hold_fire`](Self::hold_fire) goes on.
    pub fn clear(&mut self) {
        let hands = Hands { locked_ms: self.hands.locked_ms, rooted: self.hands.rooted, ..Hands::default() };
        *self = Self { hands, ..Self::default() };
    }

    /// Sets a weapon's [spare](Carried::spare) rounds, up to 1,023, as a box of ammunition would.
    pub fn set_spare(&mut self, id: WeaponId, rounds: u16) {
        for weapon in self.pockets.iter_mut().flatten().filter(|weapon| weapon.id == id) {
            weapon.rounds.spare = rounds.min(MOST_ROUNDS);
        }
    }

    /// Has the player's next command draw this weapon, if they have it.
    pub fn select(&mut self, id: WeaponId) {
        self.hands.wanted = id.0;
    }

    /// Ignores the attack buttons for the player's next `ms` milliseconds.
    pub fn hold_fire(&mut self, ms: u16) {
        (self.hands.locked_ms, self.hands.rooted) = (ms, false);
    }

    /// As [`hold_fire`](Self::hold_fire), and meanwhile a player with a weapon in hand cannot walk.
    pub fn hold_still(&mut self, ms: u16) {
        (self.hands.locked_ms, self.hands.rooted) = (ms, true);
    }

    /// Says whether things, such as a bomb, may be placed where the player is. Only the server can know that, so
    /// it is carried here for [`Hand::is_at_site`](super::Hand::is_at_site).
    pub fn set_at_site(&mut self, at_site: bool) {
        self.hands.at_site = at_site;
    }

    fn sort(&mut self) {
        self.pockets.sort_unstable_by_key(|pocket| pocket.map_or((u8::MAX, 0), |it| (it.slot, it.id.0)));
    }
}
