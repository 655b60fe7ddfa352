//! The mod's `delta.lst`, ready to send with.

use std::cell::RefCell;
use std::fmt;

use delta::{BitReader, BitWriter, Codec, DecodeError, FieldMask, Script, Structure};

use super::record::Record;
use crate::Files;

const FILE: &str = "delta.lst";

/// A networked value that its field in `delta.lst` could not hold. Engines clamp it without a word.
#[derive(Clone, Debug, PartialEq)]
pub struct Misfit {
    /// The table's name, such as `clientdata_t`.
    pub table: &'static str,
    /// The field, and the first value that did not fit it.
    pub first: delta::Misfit,
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.table, self.first)
    }
}

pub(crate) struct Tables {
    /// Each codec and the lower-case name of its conditional encoder, in the order of [`Structure::ALL`].
    tables: Vec<(Codec, Option<String>)>,
    /// One for each field that has had any.
    pub misfits: RefCell<Vec<Misfit>>,
}

impl Tables {
    /// The error is why GoldSrc would not start.
    pub fn load(files: &Files) -> Result<Self, String> {
        let bytes = files.read(FILE).ok_or(format!("{FILE} is missing; no client can join without it"))?;
        let load = || {
            let script = Script::parse(&formats::text::decode(&bytes))?;
            script.goldsrc_problems().into_iter().next().map_or(Ok(()), Err)?;
            let tables = Structure::ALL.into_iter().map(|structure| script.table(structure));
            tables
                .map(|table| {
                    table.and_then(|table| {
                        Ok((table.codec()?, table.encoder.as_deref().map(str::to_ascii_lowercase)))
                    })
                })
                .collect::<Result<Vec<_>, _>>()
        };
        let tables = load().map_err(|error: delta::ScriptError| format!("{FILE}: {error}"))?;
        Ok(Self { tables, misfits: RefCell::default() })
    }

    pub fn codec(&self, structure: Structure) -> &Codec {
        &self.tables[structure as usize].0
    }

    pub fn encoder(&self, structure: Structure) -> Option<&str> {
        self.tables[structure as usize].1.as_deref()
    }

    pub fn changed<R: Record>(&self, structure: Structure, mut from: R, mut to: R) -> FieldMask {
        self.codec(structure).changed(from.bytes(), to.bytes())
    }

    pub fn write(
        &self,
        structure: Structure,
        out: &mut BitWriter,
        mask: FieldMask,
        mut to: impl Record,
        now: f64,
    ) {
        let table = structure.name();
        for first in self.codec(structure).write(out, mask, to.bytes(), now) {
            let mut misfits = self.misfits.borrow_mut();
            if !misfits.iter().any(|known| known.table == table && known.first.field == first.field) {
                misfits.push(Misfit { table, first });
            }
        }
    }

    /// Reads a delta against `from` into `to`, whose fields that `delta.lst` does not list stay as they are.
    pub fn read<R: Record>(
        &self,
        structure: Structure,
        input: &mut BitReader,
        mut from: R,
        to: &mut R,
        now: f64,
    ) -> Result<(), DecodeError> {
        let (codec, from, to) = (self.codec(structure), from.bytes(), to.bytes());
        for field in codec.fields() {
            let place = field.offset..field.offset + field.width;
            to[place.clone()].copy_from_slice(&from[place]);
        }
        codec.read(input, to, now).map(drop)
    }

    /// What arrives when the `mask` fields of `record` are sent against nothing, and in how many bits.
    pub fn round_trip<R: Record>(
        &self,
        structure: Structure,
        mask: FieldMask,
        record: R,
        now: f64,
    ) -> (R, usize) {
        let (mut out, mut received) = (BitWriter::default(), R::default());
        self.write(structure, &mut out, mask, record, now);
        let bits = out.bit_len();
        let read = self.codec(structure).read(&mut BitReader::new(&out.into_bytes()), received.bytes(), now);
        read.expect("a codec reads what it has written");
        (received, bits)
    }
}
