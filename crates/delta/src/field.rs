//! One networked field: how its value is found in a record, rounded, written and read back.

use crate::bits::all_ones;
use crate::{BitReader, BitWriter, DecodeError};

/// How a field is stored and sent: the `DT_` types of `delta.lst`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// An 8-bit integer.
    Byte,
    /// A 16-bit integer.
    Short,
    /// A float, sent as a multiple of a step.
    Float,
    /// A 32-bit integer.
    Integer,
    /// Degrees, sent as a fraction of a turn.
    Angle,
    /// A time, sent as up to 127 hundredths of a second before now.
    TimeWindow8,
    /// A time, sent relative to now with the field's own bits and multiplier.
    TimeWindowBig,
    /// Text that ends in a NUL.
    String,
}

impl Kind {
    /// Each kind and its keyword, in the order of their bits on the wire.
    pub(crate) const KEYWORDS: [(Self, &'static str); 8] = [
        (Self::Byte, "DT_BYTE"),
        (Self::Short, "DT_SHORT"),
        (Self::Float, "DT_FLOAT"),
        (Self::Integer, "DT_INTEGER"),
        (Self::Angle, "DT_ANGLE"),
        (Self::TimeWindow8, "DT_TIMEWINDOW_8"),
        (Self::TimeWindowBig, "DT_TIMEWINDOW_BIG"),
        (Self::String, "DT_STRING"),
    ];

    /// The bytes that the engine touches. It goes by the kind, even where the C member is narrower.
    pub(crate) fn width(self, string_capacity: usize) -> usize {
        match self {
            Self::Byte => 1,
            Self::Short => 2,
            Self::String => string_capacity,
            _ => 4,
        }
    }
}

/// One `DEFINE_DELTA` line.
#[derive(Debug, Clone, PartialEq)]
pub struct Field {
    /// The C member, such as `origin[0]`.
    pub name: String,
    /// How it is stored and sent.
    pub kind: Kind,
    /// Whether one of the bits is a sign.
    pub signed: bool,
    /// Its size on the wire, from 1 to 32.
    pub bits: u32,
    /// Applied before sending, and divided out on arrival.
    pub multiplier: f32,
    /// Applied on arrival only.
    pub post_multiplier: f32,
    /// Where it starts in a record.
    pub offset: usize,
    /// How many bytes of the record it covers.
    pub width: usize,
}

/// The engine skips multipliers this close to one.
fn effective(multiplier: f32) -> f64 {
    let multiplier = f64::from(multiplier);
    if multiplier > 0.9999 && multiplier < 1.0001 { 1.0 } else { multiplier }
}

/// C's conversion on x86, which gives the lowest integer for whatever is out of range.
fn c_int(value: f64) -> i32 {
    if value.abs() < -f64::from(i32::MIN) { value as i32 } else { i32::MIN }
}

impl Field {
    /// The value that `record` holds in this field. Text counts as its length.
    ///
    /// # Panics
    ///
    /// If `record` is too short to hold the field.
    pub fn value(&self, record: &[u8]) -> f64 {
        if self.kind == Kind::String {
            return self.text(record).len() as f64;
        }
        let word = self.word(record);
        match (self.kind, self.signed) {
            (Kind::Byte, true) => (word as i8).into(),
            (Kind::Short, true) => (word as i16).into(),
            (Kind::Integer, true) => (word as i32).into(),
            (Kind::Byte | Kind::Short | Kind::Integer, false) => word.into(),
            _ => f32::from_bits(word).into(),
        }
    }

    /// The most that sending can take from a value that fits. Zero for a field that is exact.
    pub fn rounding(&self) -> f64 {
        let step = 1.0 / f64::from(self.multiplier).abs();
        match self.kind {
            Kind::Float | Kind::TimeWindowBig => step,
            Kind::TimeWindow8 => 0.01,
            Kind::Angle => 360.0 / self.turn(),
            Kind::Byte | Kind::Short | Kind::Integer if step > 1.0 => step,
            _ => 0.0,
        }
    }

    /// The lowest and highest value that can be sent. Times count backwards from now.
    pub fn range(&self) -> (f64, f64) {
        let (signed, bits, multiplier) = self.wire_form();
        let mut highest = f64::from(all_ones(bits.saturating_sub(signed.into()))) / multiplier;
        // With more than 24 bits, the float nearest to the last step lies beyond it.
        if self.kind == Kind::Float && bits > f32::MANTISSA_DIGITS && f64::from(highest as f32) > highest {
            highest = (highest as f32).next_down().into();
        }
        match self.kind {
            Kind::Angle => (f64::MIN, f64::MAX),
            Kind::String => (0.0, self.width as f64 - 1.0),
            _ => (if signed { -highest } else { 0.0 }, highest),
        }
    }

    fn wire_form(&self) -> (bool, u32, f64) {
        match self.kind {
            Kind::TimeWindow8 => (true, 8, 100.0),
            Kind::TimeWindowBig => (true, self.bits, self.multiplier.into()),
            Kind::Integer => (self.signed, self.bits, effective(self.multiplier)),
            _ => (self.signed, self.bits, self.multiplier.into()),
        }
    }

    /// Steps in a whole turn of an angle.
    fn turn(&self) -> f64 {
        f64::from(all_ones(self.bits)) + 1.0
    }

    fn bytes<'a>(&self, record: &'a [u8]) -> &'a [u8] {
        &record[self.offset..self.offset + self.width]
    }

    fn word(&self, record: &[u8]) -> u32 {
        self.bytes(record).iter().rev().fold(0, |word, &byte| word << 8 | u32::from(byte))
    }

    pub(crate) fn text<'a>(&self, record: &'a [u8]) -> &'a [u8] {
        self.bytes(record).split(|&byte| byte == 0).next().unwrap_or_default()
    }

    pub(crate) fn differs(&self, from: &[u8], to: &[u8]) -> bool {
        match self.kind {
            // The engine really does miss a change of case.
            Kind::String => !self.text(from).eq_ignore_ascii_case(self.text(to)),
            _ => self.word(from) != self.word(to),
        }
    }

    /// Writes the field, and says whether its value fitted.
    pub(crate) fn write(&self, out: &mut BitWriter, record: &[u8], now: f64) -> bool {
        let value = self.value(record);
        let (signed, bits, multiplier) = self.wire_form();
        let scaled = (value * multiplier).trunc();
        let steps = match (self.kind, signed) {
            (Kind::String, _) => {
                let text = self.text(record);
                let room = self.width.saturating_sub(1);
                text.iter().take(room).chain(&[0]).for_each(|&byte| out.write(byte.into(), 8));
                return text.len() <= room;
            }
            (Kind::Angle, _) => {
                let steps = (self.turn() * (value % 360.0)) as i64 / 360;
                out.write(steps as u32 & all_ones(bits), bits);
                return value.is_finite();
            }
            (Kind::TimeWindow8 | Kind::TimeWindowBig, _) => {
                let age = c_int(now * multiplier).wrapping_sub(c_int(scaled));
                out.write_signed(age, bits);
                // A time that is too old arrives as "long ago", which is how every game uses these.
                return value.is_finite() && i64::from(age) >= -i64::from(all_ones(bits.saturating_sub(1)));
            }
            (Kind::Byte, true) => (c_int(scaled) as i8).into(),
            (Kind::Byte, false) => (c_int(scaled) as u8).into(),
            (Kind::Short, true) => (c_int(scaled) as i16).into(),
            (Kind::Short, false) => (c_int(scaled) as u16).into(),
            (Kind::Float | Kind::Integer, true) => c_int(scaled).into(),
            (Kind::Float | Kind::Integer, false) => i64::from(scaled as i64 as u32),
        };
        if signed {
            out.write_signed(steps as i32, bits);
        } else {
            out.write(steps as u32, bits);
        }
        steps as f64 == scaled && steps.abs() <= all_ones(bits.saturating_sub(signed.into())).into()
    }

    pub(crate) fn read(&self, input: &mut BitReader, record: &mut [u8], now: f64) -> Result<(), DecodeError> {
        let target = &mut record[self.offset..self.offset + self.width];
        let (signed, bits, multiplier) = self.wire_form();
        let word = match self.kind {
            Kind::String => return self.read_text(input, target),
            Kind::Angle => ((f64::from(input.read(bits)?) * (360.0 / self.turn())) as f32).to_bits(),
            Kind::TimeWindow8 | Kind::TimeWindowBig => {
                (((now * multiplier - f64::from(input.read_signed(bits)?)) / multiplier) as f32).to_bits()
            }
            Kind::Byte | Kind::Short | Kind::Integer | Kind::Float => {
                let steps: f64 =
                    if signed { input.read_signed(bits)?.into() } else { input.read(bits)?.into() };
                let value = steps / effective(self.multiplier) * effective(self.post_multiplier);
                if self.kind == Kind::Float { (value as f32).to_bits() } else { value as i64 as u32 }
            }
        };
        target.iter_mut().zip(word.to_le_bytes()).for_each(|(byte, new)| *byte = new);
        Ok(())
    }

    fn read_text(&self, input: &mut BitReader, target: &mut [u8]) -> Result<(), DecodeError> {
        target.fill(0);
        for byte in target {
            *byte = input.read(8)? as u8;
            if *byte == 0 {
                return Ok(());
            }
        }
        Err(DecodeError::TextTooLong { field: self.name.clone() })
    }
}
