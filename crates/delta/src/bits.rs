//! Bit streams in the engine's order: least significant bit first.

use crate::DecodeError;

/// The largest number that `bits` bits hold.
pub(crate) fn all_ones(bits: u32) -> u32 {
    ((1u64 << bits.min(32)) - 1) as u32
}

/// Appends numbers of up to 32 bits to a buffer.
#[derive(Debug, Default, Clone)]
pub struct BitWriter {
    bytes: Vec<u8>,
    bit_len: usize,
}

impl BitWriter {
    /// Writes `value`, clamped to `bits` bits.
    pub fn write(&mut self, value: u32, bits: u32) {
        let start = self.bit_len / 8;
        let shifted = u64::from(value.min(all_ones(bits))) << (self.bit_len % 8);
        self.bit_len += bits.min(32) as usize;
        self.bytes.resize(self.bit_len.div_ceil(8), 0);
        for (byte, new) in self.bytes[start..].iter_mut().zip(shifted.to_le_bytes()) {
            *byte |= new;
        }
    }

    /// Writes one bit.
    pub fn write_flag(&mut self, flag: bool) {
        self.write(flag.into(), 1);
    }

    /// Writes a sign and a clamped magnitude, in `bits` bits together. This is not two's complement.
    pub fn write_signed(&mut self, value: i32, bits: u32) {
        let magnitude_bits = bits.saturating_sub(1);
        self.write_flag(value < 0 && magnitude_bits > 0);
        self.write(value.unsigned_abs(), magnitude_bits);
    }

    /// How many bits have been written.
    pub fn bit_len(&self) -> usize {
        self.bit_len
    }

    /// What has been written, padded with zeros to a whole byte.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

/// Reads what a [`BitWriter`] or an engine wrote.
#[derive(Debug, Clone)]
pub struct BitReader<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl<'a> BitReader<'a> {
    /// Starts at the first bit of `bytes`.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, position: 0 }
    }

    /// Reads an unsigned number of up to 32 bits.
    pub fn read(&mut self, bits: u32) -> Result<u32, DecodeError> {
        let end = self.position + bits.min(32) as usize;
        let covered = self.bytes.get(self.position / 8..end.div_ceil(8)).ok_or(DecodeError::CutOff)?;
        let window = covered.iter().rev().fold(0, |window, &byte| window << 8 | u64::from(byte));
        let value = (window >> (self.position % 8)) as u32 & all_ones(bits);
        self.position = end;
        Ok(value)
    }

    /// Reads one bit.
    pub fn read_flag(&mut self) -> Result<bool, DecodeError> {
        Ok(self.read(1)? == 1)
    }

    /// Reads a sign and a magnitude, in `bits` bits together.
    pub fn read_signed(&mut self, bits: u32) -> Result<i32, DecodeError> {
        let negative = self.read_flag()?;
        let magnitude = self.read(bits.clamp(1, 32) - 1)? as i32;
        Ok(if negative { -magnitude } else { magnitude })
    }

    /// How many bits have been read.
    pub fn position(&self) -> usize {
        self.position
    }
}
