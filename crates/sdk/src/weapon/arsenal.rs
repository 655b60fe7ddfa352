use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Code, Spec};
use crate::class;

const TABLE_FORMAT: u32 = 1;
/// `clientdata_t` names the current weapon in eight bits.
const MAX_WEAPONS: usize = 255;

/// Adds the weapons of a TOML file, found as `include_str!` finds it, to both sides of the game.
///
/// The file has `format = 1`, and under `[weapons.CLASSNAME]` a [`Spec`](crate::weapon::Spec) for each
/// weapon that [`link_entity!`](crate::link_entity) names.
#[macro_export]
macro_rules! weapon_table {
    ($path:literal) => {
        $crate::__private::submit!($crate::weapon::Table { path: $path, text: include_str!($path) });
    };
}

#[doc(hidden)]
pub struct Table {
    pub path: &'static str,
    pub text: &'static str,
}

inventory::collect!(Table);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TableFile {
    format: u32,
    weapons: BTreeMap<String, Spec>,
}

impl Table {
    fn parse(&self) -> Result<BTreeMap<String, Spec>, String> {
        let mut file: TableFile = toml::from_str(self.text).map_err(|error| {
            let before = error.span().and_then(|span| self.text.get(..span.start)).unwrap_or_default();
            format!("{}:{}: {}", self.path, before.split('\n').count(), error.message())
        })?;
        if file.format != TABLE_FORMAT {
            return Err(format!("{}: format is {}; this SDK reads {TABLE_FORMAT}", self.path, file.format));
        }
        for (classname, spec) in &mut file.weapons {
            spec.classname.clone_from(classname);
            spec.validate().map_err(|cause| format!("{}: {classname}: {cause}", self.path))?;
        }
        Ok(file.weapons)
    }
}

/// A kind of weapon. Both sides number them alike: from 1, by sorted classname.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WeaponId(pub(super) u8);

impl WeaponId {
    /// Its number on the network.
    pub fn number(self) -> u8 {
        self.0
    }
}

/// Every kind of weapon in the game.
#[derive(Default)]
pub struct Arsenal(Vec<(Spec, Code)>);

impl Arsenal {
    /// Pairs the linked weapons with their table entries, and reports what is left over.
    pub(crate) fn linked() -> Self {
        Self::new(inventory::iter::<Table>(), class::weapons(), |fault| log::error!("{fault}"))
    }

    pub(super) fn new<'a>(
        tables: impl Iterator<Item = &'a Table>,
        linked: BTreeMap<&str, Code>,
        mut report: impl FnMut(String),
    ) -> Self {
        let mut specs = BTreeMap::new();
        // Both sides must settle a clash alike, and registry order varies by platform.
        let mut tables: Vec<&Table> = tables.collect();
        tables.sort_by_key(|table| table.text);
        for table in tables {
            for (classname, spec) in table.parse().map_err(&mut report).unwrap_or_default() {
                if specs.insert(classname.clone(), spec).is_some() {
                    report(format!("{}: {classname} is in another table too; keep one entry", table.path));
                }
            }
        }
        let mut weapons = Vec::new();
        for (classname, code) in linked {
            match specs.remove(classname) {
                Some(_) if weapons.len() == MAX_WEAPONS => {
                    report(format!("{classname} is left out: a game can have {MAX_WEAPONS} weapons"));
                }
                Some(spec) => weapons.push((spec, code)),
                None => report(format!("{classname} is left out: add [weapons.{classname}] to a table")),
            }
        }
        for classname in specs.keys() {
            report(format!("{classname} is left out: it is in a table, but no link_entity! names it"));
        }
        Self(weapons)
    }

    /// The weapon of that classname.
    pub fn find(&self, classname: &str) -> Option<WeaponId> {
        self.iter().find(|(_, spec)| spec.classname == classname).map(|(id, _)| id)
    }

    /// Every weapon, in order of number.
    pub fn iter(&self) -> impl Iterator<Item = (WeaponId, &Spec)> {
        self.0.iter().zip(1..=u8::MAX).map(|((spec, _), number)| (WeaponId(number), spec))
    }

    /// The weapon that a number from the network means.
    pub(crate) fn id(&self, number: i32) -> Option<WeaponId> {
        u8::try_from(number).ok().filter(|&number| (1..=self.0.len()).contains(&number.into())).map(WeaponId)
    }

    pub(super) fn code(&self, id: WeaponId) -> Code {
        self.0[usize::from(id.0) - 1].1
    }
}

impl std::ops::Index<WeaponId> for Arsenal {
    type Output = Spec;

    fn index(&self, id: WeaponId) -> &Spec {
        &self.0[usize::from(id.0) - 1].0
    }
}
