//! An inventory in the engine's `weapon_data_t` records: one for the hands, then one for each weapon.

use engine_abi::weapon_data_t;

use super::carried::Rounds;
use super::inventory::Hands;
use super::{Arsenal, Bits, Carried, Inventory};
use crate::Predicted;

pub(crate) const RECORDS: usize = 1 + Inventory::CAPACITY;
pub(crate) type Records = [weapon_data_t; RECORDS];

/// A weapon's record has no room for its flags, so they ride with the hands.
#[derive(Predicted)]
struct First {
    hands: Hands,
    created: [bool; Inventory::CAPACITY],
    favourite: [bool; Inventory::CAPACITY],
}

impl Inventory {
    pub(crate) fn to_records(self) -> Records {
        let mut records = Records::default();
        for (record, weapon) in records[1..].iter_mut().zip(self.iter()) {
            *record = weapon_data_t {
                m_iId: weapon.id.number().into(),
                m_iClip: weapon.rounds.loaded.into(),
                m_iWeaponState: weapon.rounds.spare.into(),
                ..record_of(weapon.state)
            };
        }
        records[0] = record_of(Bits::of(&First {
            hands: self.hands,
            created: self.pockets.map(|pocket| pocket.is_some_and(|weapon| weapon.created)),
            favourite: self.pockets.map(|pocket| pocket.is_some_and(|weapon| weapon.favourite)),
        }));
        records
    }

    pub(crate) fn from_records(records: &Records, arsenal: &Arsenal) -> Self {
        let First { hands, created, favourite } = bits_of(&records[0]).to_value();
        let pockets = std::array::from_fn(|index| {
            let record = &records[index + 1];
            Some(Carried {
                rounds: Rounds { loaded: record.m_iClip as u16, spare: record.m_iWeaponState as u16 },
                state: bits_of(record),
                created: created[index],
                favourite: favourite[index],
                ..Carried::new(arsenal, arsenal.numbered(record.m_iId)?)
            })
        });
        Self { pockets, hands }
    }
}

/// Says that the server is not running these weapons, because the client has yet to get the table.
pub(crate) fn mark_waiting(records: &mut Records) {
    records[0].m_iClip = 1;
}

pub(crate) fn is_waiting(records: &Records) -> bool {
    records[0].m_iClip != 0
}

/// Marks each record in use with the number of the command that it follows.
///
/// Engines send only the records that have changed, and leave the client's prediction in place of the
/// rest. Without a field that always changes, a shot that the server never fired would stay fired.
pub(crate) fn stamp(records: &mut Records, command: u32) {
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
