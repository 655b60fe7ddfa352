//! Little-endian fields of a record whose length has already been checked.

use crate::text;

/// A cursor over one record. Reading past its end is a bug in the reader, not in the file.
pub(crate) struct Record<'a>(pub &'a [u8]);

impl Record<'_> {
    pub fn bytes<const N: usize>(&mut self) -> [u8; N] {
        let (field, rest) = self.0.split_first_chunk().expect("the record's length was checked");
        self.0 = rest;
        *field
    }

    pub fn u16(&mut self) -> u16 {
        u16::from_le_bytes(self.bytes())
    }

    pub fn i16(&mut self) -> i16 {
        i16::from_le_bytes(self.bytes())
    }

    pub fn u32(&mut self) -> u32 {
        u32::from_le_bytes(self.bytes())
    }

    pub fn i32(&mut self) -> i32 {
        i32::from_le_bytes(self.bytes())
    }

    pub fn f32(&mut self) -> f32 {
        f32::from_le_bytes(self.bytes())
    }

    pub fn vector(&mut self) -> [f32; 3] {
        [self.f32(), self.f32(), self.f32()]
    }

    pub fn short_vector(&mut self) -> [i16; 3] {
        [self.i16(), self.i16(), self.i16()]
    }

    /// A texture or lump name. Compilers leave junk after its NUL.
    pub fn name(&mut self) -> String {
        text::decode_c_string(&self.bytes::<16>()).into_owned()
    }
}

/// The `length` bytes at `offset`, if they are all there.
pub(crate) fn span(bytes: &[u8], offset: u32, length: u32) -> Option<&[u8]> {
    bytes.get(offset as usize..)?.get(..length as usize)
}
