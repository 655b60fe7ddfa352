//! Baselines, and the entities of a packet.

use std::collections::BTreeMap;

use delta::Structure;

use crate::tables::Tables;
use crate::wire::Wire;
use crate::{Fault, Record};

const NUMBER_BITS: u32 = 11;
/// The size of a step between numbers, of an instanced baseline's index, and of a look back.
const SHORT_BITS: u32 = 6;
/// The bit of an entity's type that beams lack.
const ORDINARY: u32 = 1;

/// By entity number.
pub(crate) type Entities = BTreeMap<u32, Record>;

/// What a map's entities are first sent against.
#[derive(Default)]
pub(crate) struct Baselines {
    pub player_slots: u32,
    placed: Entities,
    /// For classes that are created later.
    instanced: Vec<Record>,
}

impl Baselines {
    fn structure(&self, number: u32, is_beam: bool) -> Structure {
        match number {
            _ if is_beam => Structure::Custom,
            1.. if number <= self.player_slots => Structure::Player,
            _ => Structure::Entity,
        }
    }

    pub fn read(&mut self, wire: &mut Wire, tables: &mut Tables) -> Result<(), Fault> {
        self.placed.clear();
        while !wire.ends_with(0xFFFF)? {
            let (number, kind) = (wire.read(NUMBER_BITS)?, wire.read(2)?);
            let record = tables.read(wire, self.structure(number, kind & ORDINARY == 0), None)?;
            self.placed.insert(number, record);
        }
        let instanced = (0..wire.read(SHORT_BITS)?).map(|_| tables.read(wire, Structure::Entity, None));
        self.instanced = instanced.collect::<Result<_, _>>()?;
        Ok(())
    }

    /// A packet that lists every entity. One may be sent against another that came just before it.
    pub fn read_whole(&self, wire: &mut Wire, tables: &mut Tables) -> Result<Entities, Fault> {
        let (mut entities, mut number) = (Entities::new(), 0);
        while !wire.ends_with(0)? {
            number = if wire.flag()? { checked(number + 1)? } else { next_number(wire, number)? };
            let structure = self.structure(number, wire.flag()?);
            let mut from = self.instance(wire)?;
            if from.is_none()
                && let Some(back @ 1..) = wire.optional(SHORT_BITS)?
            {
                let earlier = entities.values().nth_back(back as usize - 1);
                from = Some(earlier.ok_or(Fault::NoSuch { what: "earlier entity", number: back })?);
            }
            let record = tables.read(wire, structure, from.or(self.placed.get(&number)))?;
            entities.insert(number, record);
        }
        Ok(entities)
    }

    /// A packet that lists only what has changed since `entities`.
    pub fn read_changes(
        &self,
        wire: &mut Wire,
        tables: &mut Tables,
        mut entities: Entities,
    ) -> Result<Entities, Fault> {
        let mut number = 0;
        while !wire.ends_with(0)? {
            let is_gone = wire.flag()?;
            number = next_number(wire, number)?;
            let before = entities.remove(&number);
            if !is_gone {
                let structure = self.structure(number, wire.flag()?);
                let from = before.as_ref().or(self.instance(wire)?).or(self.placed.get(&number));
                entities.insert(number, tables.read(wire, structure, from)?);
            }
        }
        Ok(entities)
    }

    fn instance(&self, wire: &mut Wire) -> Result<Option<&Record>, Fault> {
        let index = if self.instanced.is_empty() { None } else { wire.optional(SHORT_BITS)? };
        let find = |number: u32| {
            self.instanced.get(number as usize).ok_or(Fault::NoSuch { what: "instanced baseline", number })
        };
        index.map(find).transpose()
    }
}

fn next_number(wire: &mut Wire, last: u32) -> Result<u32, Fault> {
    checked(if wire.flag()? { wire.read(NUMBER_BITS)? } else { last + wire.read(SHORT_BITS)? })
}

fn checked(number: u32) -> Result<u32, Fault> {
    if number < 1 << NUMBER_BITS { Ok(number) } else { Err(Fault::NoSuch { what: "entity", number }) }
}
