//! GoldSrc's delta compression.
//!
//! A [`Script`] is a parsed `delta.lst`: one [`Table`] of [`Field`]s for each networked [`Structure`].
//! A [`Codec`] writes and reads the fields in which two records differ, bit for bit as the engine
//! does, and an [`Encoder`] decides which of an entity's fields a client has no use for.

mod bits;
mod codec;
mod encoder;
mod field;
mod parse;
mod script;
mod structure;

pub use bits::{BitReader, BitWriter};
pub use codec::{Codec, DecodeError, FieldMask, MAX_FIELDS, Misfit, TooManyFields};
pub use encoder::{Decision, Encoder};
pub use field::{Field, Kind};
pub use parse::ScriptError;
pub use script::{Script, Table};
pub use structure::Structure;
