use engine_abi::weapon_data_t;

use super::hand::{Actions, Grip, Rounds};
use super::spec::SHORTEST_CYCLE_MS;
use super::{Arsenal, Bits, Hand, Holder, Signal, WeaponId};
use crate::{Buttons, Predicted};

/// Engines halve a longer one.
const LONGEST_COMMAND_MS: u16 = 50;
const SLOTS: usize = 9;
/// The network records that an inventory fills: one for the hands, then one for each slot.
pub(crate) const RECORDS: usize = 1 + SLOTS;

/// A change of weapon. It travels in a command's impulse, so that it is predicted like a button.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection {
    /// The weapon in a slot, 1 to 9.
    Slot(u8),
    /// The weapon held before this one.
    Last,
}

impl Selection {
    const LAST_IMPULSE: u8 = 10;

    pub(crate) fn impulse(self) -> u8 {
        match self {
            Self::Slot(slot @ 1..Self::LAST_IMPULSE) => slot,
            Self::Slot(_) => 0,
            Self::Last => Self::LAST_IMPULSE,
        }
    }
}

/// One weapon, with its ammunition and state. It is a value, not an entity, so nothing can dangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Carried {
    id: WeaponId,
    rounds: Rounds,
    state: Bits,
    /// Its state is built on first use, inside the panic boundary that names it.
    created: bool,
}

impl Carried {
    /// A new, fully loaded weapon.
    pub fn new(arsenal: &Arsenal, id: WeaponId) -> Self {
        let rounds = arsenal[id].gun.as_ref().map(|gun| Rounds { loaded: gun.magazine, spare: gun.reserve });
        Self { id, rounds: rounds.unwrap_or_default(), state: Bits::default(), created: false }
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
}

/// The part of an inventory that is no one weapon's. Slots count from 1, and 0 is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Predicted)]
struct Hands {
    active: u8,
    last: u8,
    wanted: u8,
    locked_ms: u16,
    /// A bit for each slot whose weapon is [`Carried::created`].
    created: u16,
    grip: Grip,
}

/// A player's weapons: everything that weapon prediction depends on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Inventory {
    slots: [Option<Carried>; SLOTS],
    hands: Hands,
}

impl Inventory {
    /// The weapon in hand.
    pub fn active(&self) -> Option<&Carried> {
        self.slot(self.hands.active)
    }

    /// The weapon in a slot, 1 to 9.
    pub fn slot(&self, slot: u8) -> Option<&Carried> {
        self.slots.get(usize::from(slot).checked_sub(1)?)?.as_ref()
    }

    /// Every weapon, in order of slot.
    pub fn iter(&self) -> impl Iterator<Item = &Carried> {
        self.slots.iter().flatten()
    }

    /// Whether a magazine is being changed.
    pub fn is_reloading(&self) -> bool {
        self.hands.grip.reloading
    }

    /// Puts a weapon in its slot, and returns the one that was there.
    ///
    /// With empty hands, the player's next command draws the weapon in the lowest slot.
    pub fn insert(&mut self, arsenal: &Arsenal, weapon: Carried) -> Option<Carried> {
        let slot = arsenal[weapon.id].slot;
        let replaced = self.remove(slot);
        self.slots[usize::from(slot) - 1] = Some(weapon);
        replaced
    }

    /// Takes the weapon out of a slot.
    pub fn remove(&mut self, slot: u8) -> Option<Carried> {
        if self.hands.active == slot {
            self.hands.active = 0;
            self.hands.grip = Grip::default();
        }
        self.slots.get_mut(usize::from(slot).checked_sub(1)?)?.take()
    }

    /// Has the player's next command draw the weapon in `slot`.
    pub fn select(&mut self, slot: u8) {
        self.hands.wanted = slot;
    }

    /// Ignores the attack buttons for the player's next `ms` milliseconds.
    pub fn hold_fire(&mut self, ms: u16) {
        self.hands.locked_ms = ms;
    }

    /// Runs one command. `self` and `holder` may be left half-changed if a weapon's code panics.
    pub(crate) fn run(&mut self, arsenal: &Arsenal, holder: &mut Holder) -> Actions {
        let mut actions = Actions::new();
        let elapsed = u16::from(holder.msec);
        if self.hands.locked_ms > 0 {
            self.hands.locked_ms = self.hands.locked_ms.saturating_sub(elapsed);
            holder.buttons -= Buttons::ATTACK | Buttons::ATTACK2;
        }
        let switched = self.switch(holder.impulse);
        let Some(index) = usize::from(self.hands.active).checked_sub(1) else { return actions };
        let Some(Carried { id, rounds, state, created }) = &mut self.slots[index] else { return actions };

        let grip = &mut self.hands.grip;
        let overdue_ms = if grip.busy_ms > 0 { elapsed.saturating_sub(grip.busy_ms) } else { 0 };
        grip.busy_ms = grip.busy_ms.saturating_sub(elapsed);
        grip.unsettled_ms = grip.unsettled_ms.saturating_sub(elapsed);
        let (spec, code) = (&arsenal[*id], arsenal.code(*id));
        let mut hand = Hand { weapon: *id, spec, holder, grip, rounds, actions: &mut actions, overdue_ms };

        if !std::mem::replace(created, true) {
            code(Signal::Created, state, &mut hand);
        }
        if switched {
            hand.draw();
            code(Signal::Drawn, state, &mut hand);
        }
        if hand.is_ready() {
            hand.finish_reload();
        }
        let down = hand.holding(Buttons::ATTACK);
        if std::mem::replace(&mut hand.grip.trigger_down, down) != down {
            hand.grip.clicked = false;
            code(if down { Signal::Pulled } else { Signal::Released }, state, &mut hand);
        }
        // A fast gun can cycle more than once in a long command.
        for _ in 0..=LONGEST_COMMAND_MS / SHORTEST_CYCLE_MS {
            let overdue_before = hand.overdue_ms;
            if hand.is_ready() && !hand.try_reload() {
                code(Signal::Ready, state, &mut hand);
            }
            if hand.overdue_ms == overdue_before {
                break;
            }
        }
        actions
    }

    /// Changes the active slot as the player or the game asked, and says whether it changed.
    fn switch(&mut self, impulse: u8) -> bool {
        let asked = if impulse == Selection::LAST_IMPULSE { self.hands.last } else { impulse };
        let choices = [asked, std::mem::take(&mut self.hands.wanted), self.hands.active];
        let filled = choices.into_iter().chain(1..=SLOTS as u8).find(|&slot| self.slot(slot).is_some());
        let before = std::mem::replace(&mut self.hands.active, filled.unwrap_or(0));
        if before != self.hands.active {
            self.hands.last = before;
        }
        before != self.hands.active
    }

    pub(crate) fn to_records(self) -> [weapon_data_t; RECORDS] {
        let mut records = [weapon_data_t::default(); RECORDS];
        let mut hands = Hands { created: 0, ..self.hands };
        for (index, weapon) in self.slots.iter().enumerate() {
            let Some(weapon) = weapon else { continue };
            hands.created |= u16::from(weapon.created) << index;
            records[index + 1] = weapon_data_t {
                m_iId: weapon.id.number().into(),
                m_iClip: weapon.rounds.loaded.into(),
                m_iWeaponState: weapon.rounds.spare.into(),
                ..record_of(weapon.state)
            };
        }
        records[0] = record_of(Bits::of(&hands));
        records
    }

    pub(crate) fn from_records(records: &[weapon_data_t; RECORDS], arsenal: &Arsenal) -> Self {
        let hands: Hands = bits_of(&records[0]).to_value();
        let slots = std::array::from_fn(|index| {
            let record = &records[index + 1];
            Some(Carried {
                id: arsenal.id(record.m_iId)?,
                rounds: Rounds { loaded: record.m_iClip as u16, spare: record.m_iWeaponState as u16 },
                state: bits_of(record),
                created: hands.created & 1 << index != 0,
            })
        });
        Self { slots, hands: Hands { created: 0, ..hands } }
    }
}

/// Marks each record in use with the number of the command that it follows.
///
/// Engines send only the records that have changed, and leave the client's prediction in place of the
/// rest. Without a field that always changes, a shot that the server never fired would stay fired.
pub(crate) fn stamp_records(records: &mut [weapon_data_t; RECORDS], command: u32) {
    let [hands, weapons @ ..] = records;
    for record in weapons.iter_mut().filter(|record| record.m_iId != 0).chain([hands]) {
        record.fuser4 = (command as u8).into();
    }
}

/// Only the integer fields are used: engines rescale floats, and some shift them by the clock.
fn record_of(bits: Bits) -> weapon_data_t {
    let mut record = weapon_data_t::default();
    let weapon_data_t { m_fInReload, m_fInSpecialReload, m_fInZoom, iuser1, iuser2, iuser3, iuser4, .. } =
        &mut record;
    let fields = [iuser1, iuser2, iuser3, iuser4, m_fInReload, m_fInSpecialReload, m_fInZoom];
    for (field, word) in fields.into_iter().zip(bits.words) {
        *field = word.cast_signed();
    }
    record
}

fn bits_of(record: &weapon_data_t) -> Bits {
    let weapon_data_t { m_fInReload, m_fInSpecialReload, m_fInZoom, iuser1, iuser2, iuser3, iuser4, .. } =
        *record;
    let fields = [iuser1, iuser2, iuser3, iuser4, m_fInReload, m_fInSpecialReload, m_fInZoom];
    Bits::from_words(fields.map(i32::cast_unsigned))
}
