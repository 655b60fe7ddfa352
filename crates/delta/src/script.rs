//! A whole `delta.lst`, and whether GoldSrc would take it.

use crate::{Codec, Field, Kind, MAX_FIELDS, ScriptError, Structure};

/// GoldSrc stops when asked to write a finer angle.
const MAX_ANGLE_BITS: u32 = 22;

/// One structure's block in `delta.lst`.
#[derive(Debug, Clone, PartialEq)]
pub struct Table {
    /// What it describes.
    pub structure: Structure,
    /// The conditional encoder that a game library registers for it.
    pub encoder: Option<String>,
    /// Its fields, in their order on the wire.
    pub fields: Vec<Field>,
    /// The line on which it starts.
    pub line: usize,
}

impl Table {
    /// Its codec, if it is short enough to have one.
    pub fn codec(&self) -> Result<Codec, ScriptError> {
        Codec::new(self.fields.clone()).map_err(|error| {
            self.error(error.to_string(), format!("remove {} of them", self.fields.len() - MAX_FIELDS))
        })
    }

    fn error(&self, cause: String, remedy: String) -> ScriptError {
        ScriptError { line: self.line, cause: format!("in {}, {cause}", self.structure.name()), remedy }
    }

    fn goldsrc_problems(&self) -> impl Iterator<Item = ScriptError> {
        let of_fields = self.fields.iter().filter_map(|Field { name, kind, bits, .. }| {
            if self.structure.only_xash_knows(name) {
                Some(self.error(format!("only Xash3D can send {name}"), "remove it".into()))
            } else if *kind == Kind::Angle && *bits > MAX_ANGLE_BITS {
                let remedy = format!("give it at most {MAX_ANGLE_BITS}");
                Some(self.error(format!("the angle {name} has {bits} bits"), remedy))
            } else {
                None
            }
        });
        self.codec().err().into_iter().chain(of_fields)
    }
}

/// A parsed `delta.lst`.
#[derive(Debug, Clone, PartialEq)]
pub struct Script {
    pub(crate) tables: Vec<Table>,
    pub(crate) last_line: usize,
}

impl Script {
    /// Parses whatever either engine accepts. [`goldsrc_problems`](Self::goldsrc_problems) applies the limits.
    pub fn parse(text: &str) -> Result<Self, ScriptError> {
        crate::parse::script(text)
    }

    /// The tables, in the file's order.
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// The table of one structure.
    pub fn table(&self, structure: Structure) -> Result<&Table, ScriptError> {
        self.tables.iter().find(|table| table.structure == structure).ok_or_else(|| ScriptError {
            line: self.last_line,
            cause: format!("the file has no table for {}", structure.name()),
            remedy: "add one, since GoldSrc does not start without it".into(),
        })
    }

    /// Everything that would stop GoldSrc: a missing table, too many fields, a field that it cannot send.
    pub fn goldsrc_problems(&self) -> Vec<ScriptError> {
        let missing = Structure::ALL.into_iter().filter_map(|structure| self.table(structure).err());
        self.tables.iter().flat_map(Table::goldsrc_problems).chain(missing).collect()
    }
}
