//! Bounds-checked access to the fixed-size records that a model is made of.

use glam::Vec3;

use super::{Error, LARGEST_FILE};

/// A record whose size has been checked, so reading a field at its documented offset cannot fail.
#[derive(Clone, Copy)]
pub(super) struct Record<'a>(pub &'a [u8]);

impl Record<'_> {
    fn word(self, at: usize) -> [u8; 4] {
        std::array::from_fn(|i| self.0[at + i])
    }

    pub fn short(self, at: usize) -> i16 {
        i16::from_le_bytes([self.0[at], self.0[at + 1]])
    }

    pub fn int(self, at: usize) -> i32 {
        i32::from_le_bytes(self.word(at))
    }

    /// Compilers leave rubbish in unused fields, so a non-finite number reads as 0 instead of being refused.
    pub fn float(self, at: usize) -> f32 {
        Some(f32::from_le_bytes(self.word(at))).filter(|value| value.is_finite()).unwrap_or(0.0)
    }

    pub fn vector(self, at: usize) -> Vec3 {
        Vec3::new(self.float(at), self.float(at + 4), self.float(at + 8))
    }

    pub fn text(self, at: usize, len: usize) -> String {
        let field = &self.0[at..at + len];
        String::from_utf8_lossy(field.split(|&byte| byte == 0).next().unwrap_or(field)).into_owned()
    }
}

/// `count` records of `size` bytes from `offset`.
pub(super) fn table<'a>(
    file: &'a [u8],
    what: &'static str,
    (count, offset): (i32, i32),
    size: usize,
) -> Result<impl ExactSizeIterator<Item = Record<'a>> + use<'a>, Error> {
    let bytes = || {
        let len = usize::try_from(count).ok()?.checked_mul(size)?;
        // An empty table's offset is often rubbish.
        if len == 0 { Some(&file[..0]) } else { file.get(usize::try_from(offset).ok()?..)?.get(..len) }
    };
    Ok(bytes().ok_or(Error::OutOfBounds(what))?.chunks_exact(size).map(Record))
}

/// The usual pair of fields: a count, then an offset.
pub(super) fn span(record: Record, at: usize) -> (i32, i32) {
    (record.int(at), record.int(at + 4))
}

/// Checks that `owner` refers to one of the `len` things called `what`.
pub(super) fn index(value: i32, len: usize, owner: &str, what: &str) -> Result<usize, Error> {
    usize::try_from(value)
        .ok()
        .filter(|&index| index < len)
        .ok_or_else(|| Error::Invalid(format!("{owner} refers to {what} {value}, of {len}")))
}

/// Limits the work done on a file to a multiple of its size; tables that overlap could otherwise make a
/// small file take any amount of time and memory.
pub(super) struct Budget(usize);

impl Budget {
    pub fn for_file(file: &[u8]) -> Self {
        Self(file.len().saturating_mul(8).min(2 * LARGEST_FILE))
    }

    pub fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        self.0 = self.0.checked_sub(bytes).ok_or_else(|| Error::Invalid("its tables overlap".into()))?;
        Ok(())
    }
}
