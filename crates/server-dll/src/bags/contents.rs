//! What a bag can hold.

use sdk::weapon::{Arsenal, WeaponId};

/// By slot: its name, and how many of it fit.
const POCKETS: [(&str, usize); 4] = [("primary", 1), ("secondary", 1), ("melee weapon", 1), ("grenades", 3)];

/// A loadout, in order of slot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bag(Vec<WeaponId>);

impl Bag {
    /// Reads weapons' names, with or without `weapon_`, between spaces or commas.
    pub fn parse(arsenal: &Arsenal, text: &str) -> Result<Self, String> {
        let mut weapons: Vec<WeaponId> = Vec::new();
        for word in text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()) {
            let name = word.to_ascii_lowercase();
            let id = arsenal.find(&name).or_else(|| arsenal.find(&format!("weapon_{name}")));
            let id = id.ok_or_else(|| format!("there is no weapon {word:?}"))?;
            let slot = arsenal[id].slot;
            let &(kind, room) =
                POCKETS.get(usize::from(slot) - 1).ok_or_else(|| format!("{name} goes in no bag"))?;
            if weapons.contains(&id) {
                return Err(format!("{name} is named twice"));
            }
            if weapons.iter().filter(|&&other| arsenal[other].slot == slot).count() == room {
                return Err(format!("{name} does not fit: a bag holds {room} {kind}"));
            }
            weapons.push(id);
        }
        weapons.sort_by_key(|&id| arsenal[id].slot);
        Ok(Self(weapons))
    }

    pub fn weapons(&self) -> &[WeaponId] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn describe(&self, arsenal: &Arsenal) -> String {
        self.0.iter().map(|&id| arsenal[id].name.as_str()).collect::<Vec<_>>().join(", ")
    }
}
