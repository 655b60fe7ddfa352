use super::{Arsenal, Bits, WeaponId};

/// What the network's fields for ammunition carry.
pub(super) const MOST_ROUNDS: u16 = 1023;

/// A weapon's ammunition.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Rounds {
    pub loaded: u16,
    pub spare: u16,
}

/// One weapon, with its ammunition and state. It is a value, not an entity, so nothing can dangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Carried {
    pub(super) id: WeaponId,
    pub(super) slot: u8,
    pub(super) shares_slot: bool,
    pub(super) rounds: Rounds,
    pub(super) state: Bits,
    /// Its state is built on first use, inside the panic boundary that names it.
    pub(super) created: bool,
    /// Of those in its slot, it was the last in hand.
    pub(super) favourite: bool,
}

impl Carried {
    /// A new, fully loaded weapon.
    pub fn new(arsenal: &Arsenal, id: WeaponId) -> Self {
        let spec = &arsenal[id];
        let rounds = spec.gun.as_ref().map(|gun| Rounds { loaded: gun.magazine, spare: gun.reserve });
        Self {
            id,
            slot: spec.slot,
            shares_slot: spec.shares_slot,
            rounds: rounds.unwrap_or_default(),
            state: Bits::default(),
            created: false,
            favourite: false,
        }
    }

    /// Which kind it is.
    pub fn id(&self) -> WeaponId {
        self.id
    }

    /// Rounds in the magazine.
    pub fn loaded(&self) -> u16 {
        self.rounds.loaded
    }

    /// Rounds outside the magazine.
    pub fn spare(&self) -> u16 {
        self.rounds.spare
    }

    /// Whether one player cannot have both.
    pub(super) fn clashes_with(&self, other: &Self) -> bool {
        self.id == other.id || self.slot == other.slot && !(self.shares_slot && other.shares_slot)
    }
}
