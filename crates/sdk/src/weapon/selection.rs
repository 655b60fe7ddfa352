//! Changing weapon.

use super::{Carried, Inventory, WeaponId};

/// A player changes weapon no more often than this. Of what they ask meanwhile, the latest is kept.
const SWITCH_MS: u8 = 100;

/// A change of weapon. It travels in a command's impulse, so that it is predicted like a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection {
    /// The weapon last used in a slot, 1 to 9; or the next there, if that slot's is in hand.
    Slot(u8),
    /// The weapon held before this one.
    Last,
    /// The next in order of slot.
    Next,
    /// The one before in order of slot.
    Previous,
}

impl Selection {
    const UNSLOTTED: [Self; 3] = [Self::Last, Self::Next, Self::Previous];
    const LAST_SLOT: u8 = 9;

    pub(crate) fn impulse(self) -> u8 {
        match self {
            Self::Slot(slot @ 1..=Self::LAST_SLOT) => slot,
            _ => {
                (Self::LAST_SLOT + 1..).zip(Self::UNSLOTTED).find(|&(_, it)| it == self).map_or(0, |it| it.0)
            }
        }
    }

    fn of_impulse(impulse: u8) -> Option<Self> {
        match impulse {
            0 => None,
            1..=Self::LAST_SLOT => Some(Self::Slot(impulse)),
            _ => Self::UNSLOTTED.get(usize::from(impulse - Self::LAST_SLOT - 1)).copied(),
        }
    }
}

impl Inventory {
    /// The weapon to change to, because the player or the game asked, or to fill empty hands.
    pub(super) fn choose(&mut self, impulse: u8, elapsed_ms: u8) -> Option<Carried> {
        let hands = &mut self.hands;
        hands.switch_ms = hands.switch_ms.saturating_sub(elapsed_ms);
        hands.asked = Selection::of_impulse(impulse).map_or(hands.asked, Selection::impulse);
        let asked = if hands.switch_ms == 0 { std::mem::take(&mut hands.asked) } else { 0 };
        let fallbacks = [std::mem::take(&mut hands.wanted), hands.active, hands.last].map(WeaponId);

        let chosen = Selection::of_impulse(asked).and_then(|selection| self.meant_by(selection));
        let chosen = chosen.or_else(|| fallbacks.iter().find_map(|&id| self.get(id))).or(self.iter().next());
        let chosen = *chosen.filter(|weapon| weapon.id.0 != self.hands.active)?;
        if asked != 0 {
            self.hands.switch_ms = SWITCH_MS;
        }
        Some(chosen)
    }

    pub(super) fn switch_to(&mut self, chosen: &Carried) {
        if self.is_discarding() {
            self.remove(WeaponId(self.hands.active));
        }
        for weapon in self.pockets.iter_mut().flatten().filter(|weapon| weapon.slot == chosen.slot) {
            weapon.favourite = weapon.id == chosen.id;
        }
        self.hands.last = std::mem::replace(&mut self.hands.active, chosen.id.0);
    }

    fn meant_by(&self, selection: Selection) -> Option<&Carried> {
        let is_active = |weapon: &&Carried| weapon.id.0 == self.hands.active;
        let before = || self.iter().take_while(move |weapon| !is_active(weapon));
        let after = || self.iter().skip_while(move |weapon| !is_active(weapon)).skip(1);
        match selection {
            Selection::Last => self.get(WeaponId(self.hands.last)),
            Selection::Next => after().chain(before()).next(),
            Selection::Previous => after().chain(before()).last(),
            Selection::Slot(slot) => {
                let mut others = after().chain(before()).filter(|weapon| weapon.slot == slot);
                let favourite = self.iter().find(|weapon| weapon.slot == slot && weapon.favourite);
                favourite.filter(|weapon| !is_active(weapon)).or_else(|| others.next())
            }
        }
    }
}
