use std::collections::BTreeMap;

use super::table::{self, Entry, Files, Sources};
use super::{CONFIG_FILE, Code, PlainGun, Spec, Table};
use crate::class;

/// `clientdata_t` names the current weapon in eight bits.
const MAX_WEAPONS: usize = 255;
/// In the text that is sent to clients, names the linked class whose code an entry runs.
const CODE: &str = "code";

/// A kind of weapon. They are numbered from 1 by sorted classname, afresh for each map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct WeaponId(pub(super) u8);

impl WeaponId {
    /// Its number on the network.
    pub fn number(self) -> u8 {
        self.0
    }
}

/// Every kind of weapon in the game. Index it by [`WeaponId`] for a [`Spec`].
#[derive(Default)]
pub struct Arsenal {
    weapons: Vec<(Spec, Code)>,
    /// All that another machine needs to build the same one.
    text: String,
}

impl Arsenal {
    /// The linked weapons and compiled tables, under an operator's file if there is one, and a line for each fault.
    ///
    /// In a reload a fault stops the whole file, so its line does not say what is used instead.
    pub(crate) fn linked(
        config: Option<&[u8]>,
        files: Option<&dyn Files>,
        is_reload: bool,
    ) -> (Self, Vec<String>) {
        let (tables, codes) = (inventory::iter::<Table>().collect(), class::weapons());
        Self::new(
            Sources { tables, linked: codes.keys().copied().collect(), config, files, is_reload },
            &codes,
        )
    }

    pub(crate) fn built_in() -> Self {
        Self::linked(None, None, false).0
    }

    pub(super) fn new(sources: Sources, codes: &BTreeMap<&str, Code>) -> (Self, Vec<String>) {
        let (mut entries, mut faults) = sources.resolve();
        // An operator's additions give way before the weapons that the game's code counts on.
        while entries.len() > MAX_WEAPONS {
            let added = entries.keys().rfind(|name| !codes.contains_key(name.as_str()));
            let Some(name) = added.or(entries.keys().next_back()).cloned() else { break };
            entries.remove(&name);
            faults.push(format!("{CONFIG_FILE}: {name} is left out: a game can have {MAX_WEAPONS} weapons"));
        }
        let (mut weapons, mut all_keys) = (Vec::new(), toml::Table::new());
        for (classname, Entry { mut keys, code, spec }) in entries {
            weapons.push((spec, code.as_deref().map_or(PlainGun::CODE, |name| codes[name])));
            keys.extend(code.map(|name| (CODE.to_owned(), name.into())));
            all_keys.insert(classname, keys.into());
        }
        (Self { weapons, text: all_keys.to_string() }, faults)
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// Builds a server's arsenal from its [`text`](Self::text), and names the weapons whose code is not linked here.
    pub(crate) fn from_text(text: String) -> Result<(Self, Vec<String>), String> {
        let all_keys: toml::Table =
            text.parse().map_err(|error: toml::de::Error| error.message().to_owned())?;
        let (codes, mut weapons, mut unknown) = (class::weapons(), Vec::new(), Vec::new());
        for (classname, keys) in all_keys.into_iter().take(MAX_WEAPONS) {
            let toml::Value::Table(mut keys) = keys else { return Err(format!("{classname} is no entry")) };
            let code = keys.remove(CODE).map(|name| codes.get(name.as_str().unwrap_or_default()).copied());
            if code.is_some_and(|code| code.is_none()) {
                unknown.push(classname.clone());
            }
            let spec = table::read_entry(&classname, &keys)
                .map_err(|problem| format!("{classname}.{} {}", problem.key, problem.text))?;
            weapons.push((spec, code.flatten().unwrap_or(PlainGun::CODE)));
        }
        Ok((Self { weapons, text }, unknown))
    }

    /// The weapon of that classname.
    pub fn find(&self, classname: &str) -> Option<WeaponId> {
        self.iter().find(|(_, spec)| spec.classname == classname).map(|(id, _)| id)
    }

    /// Every weapon, in order of number.
    pub fn iter(&self) -> impl Iterator<Item = (WeaponId, &Spec)> {
        self.weapons.iter().zip(1..=u8::MAX).map(|((spec, _), number)| (WeaponId(number), spec))
    }

    /// The weapon that has this [`number`](WeaponId::number).
    pub fn numbered(&self, number: i32) -> Option<WeaponId> {
        let number = u8::try_from(number).ok()?;
        (1..=self.weapons.len()).contains(&number.into()).then_some(WeaponId(number))
    }

    pub(crate) fn code(&self, id: WeaponId) -> Code {
        self.weapons[usize::from(id.0) - 1].1
    }
}

impl std::ops::Index<WeaponId> for Arsenal {
    type Output = Spec;

    fn index(&self, id: WeaponId) -> &Spec {
        &self.weapons[usize::from(id.0) - 1].0
    }
}
