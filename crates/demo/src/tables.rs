//! The delta tables that a server has described, and the records that are read through them.

use std::collections::BTreeMap;
use std::rc::Rc;

use delta::{Codec, Structure};

use crate::Fault;
use crate::wire::Wire;

/// Twice the largest structure.
const LARGEST_RECORD: usize = 1024;

/// The state of an entity, a player, a weapon or an event.
#[derive(Debug, Clone)]
pub struct Record {
    codec: Rc<Codec>,
    bytes: Rc<[u8]>,
}

impl Record {
    /// A field, by its name in `delta.lst`, if the server sends it.
    pub fn get(&self, field: &str) -> Option<f64> {
        Some(self.codec.fields()[self.codec.find(field)?].value(&self.bytes))
    }
}

#[derive(Default)]
pub(crate) struct Tables {
    pub codecs: BTreeMap<Structure, Rc<Codec>>,
    /// How many deltas of each structure have been read.
    pub counts: BTreeMap<Structure, usize>,
    /// How many fields have been described, each by a delta of its own.
    pub descriptions: usize,
    /// The server's time, which time fields count back from.
    pub now: f64,
}

impl Tables {
    pub fn describe(&mut self, wire: &mut Wire) -> Result<(), Fault> {
        let (name, count) = (wire.text()?, wire.read(16)? as usize);
        let codec = Codec::from_description(&mut wire.bits, count)?;
        self.descriptions += count;
        match Structure::named(&name) {
            Some(structure) if codec.record_size() > LARGEST_RECORD => {
                return Err(Fault::Oversized(structure));
            }
            Some(structure) => drop(self.codecs.insert(structure, codec.into())),
            // No message could use it.
            None => {}
        }
        Ok(())
    }

    /// Reads a delta against `from`, or against zeros.
    pub fn read(
        &mut self,
        wire: &mut Wire,
        structure: Structure,
        from: Option<&Record>,
    ) -> Result<Record, Fault> {
        let codec = self.codecs.get(&structure).ok_or(Fault::Undescribed(structure))?.clone();
        // An entity's three tables share one structure, and what one leaves out is kept for another.
        let mut bytes = from.map_or(Vec::new(), |from| from.bytes.to_vec());
        bytes.resize(bytes.len().max(codec.record_size()), 0);
        codec.read(&mut wire.bits, &mut bytes, self.now)?;
        *self.counts.entry(structure).or_default() += 1;
        Ok(Record { codec, bytes: bytes.into() })
    }
}
