//! A packet's messages. Each starts on a byte, though some are made of bits.

use delta::BitReader;

use crate::Fault;

pub(crate) struct Wire<'a> {
    pub bits: BitReader<'a>,
}

impl<'a> Wire<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bits: BitReader::new(bytes) }
    }

    /// How many bytes have been begun.
    pub fn position(&self) -> usize {
        self.bits.position().div_ceil(8)
    }

    pub fn read(&mut self, bits: u32) -> Result<u32, Fault> {
        Ok(self.bits.read(bits)?)
    }

    pub fn flag(&mut self) -> Result<bool, Fault> {
        Ok(self.bits.read_flag()?)
    }

    /// A flag, and then a number if it is set.
    pub fn optional(&mut self, bits: u32) -> Result<Option<u32>, Fault> {
        self.flag()?.then(|| self.read(bits)).transpose()
    }

    /// Whether the 16 bits that end a list come next. If so they are taken.
    pub fn ends_with(&mut self, mark: u32) -> Result<bool, Fault> {
        let mut ahead = self.bits.clone();
        let ends = ahead.read(16)? == mark;
        if ends {
            self.bits = ahead;
        }
        Ok(ends)
    }

    pub fn bytes(&mut self, count: u32) -> Result<Vec<u8>, Fault> {
        (0..count).map(|_| Ok(self.read(8)? as u8)).collect()
    }

    pub fn skip(&mut self, bytes: u32) -> Result<(), Fault> {
        (0..bytes).try_for_each(|_| self.read(8).map(drop))
    }

    pub fn text(&mut self) -> Result<String, Fault> {
        let mut bytes = Vec::new();
        while bytes.last() != Some(&0) {
            bytes.push(self.read(8)? as u8);
        }
        Ok(formats::text::decode_c_string(&bytes).into_owned())
    }

    /// Passes what is left of the present byte.
    pub fn align(&mut self) -> Result<(), Fault> {
        self.read((self.position() * 8 - self.bits.position()) as u32).map(drop)
    }
}
