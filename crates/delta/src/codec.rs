//! A delta on the wire: a count of mask bytes, the mask, and the fields that it names.

use std::fmt;

use crate::{BitReader, BitWriter, Field, Kind};

/// The most fields that GoldSrc can send in one table: the mask's length in bytes has three bits.
pub const MAX_FIELDS: usize = 56;

const MASK_LENGTH_BITS: u32 = 3;

/// A set of a table's fields; bit `n` stands for field `n`.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct FieldMask(pub u64);

impl FieldMask {
    /// Adds or removes a field. An index that no table can have is ignored.
    pub fn set(&mut self, index: usize, sent: bool) {
        if index < MAX_FIELDS {
            self.0 = self.0 & !(1 << index) | u64::from(sent) << index;
        }
    }

    /// Whether field `index` is in the set.
    pub fn contains(self, index: usize) -> bool {
        index < MAX_FIELDS && self.0 >> index & 1 == 1
    }

    /// Whether there is nothing to send.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// A value that its field could not hold, so that another arrived.
#[derive(Debug, Clone, PartialEq)]
pub struct Misfit {
    /// The field's name.
    pub field: String,
    /// What was to be sent.
    pub value: f64,
    /// The lowest and highest value that the field holds.
    pub range: (f64, f64),
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { field, value, range: (lowest, highest) } = self;
        write!(
            f,
            "{field} is {value}, but holds only {lowest} to {highest}; widen it in delta.lst or send less"
        )
    }
}

/// A table that is too long for the wire.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{0} fields are more than the {MAX_FIELDS} that GoldSrc can send")]
pub struct TooManyFields(pub usize);

/// Why a delta could not be read.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    /// The data ends too soon.
    #[error("the data ends in the middle of a delta")]
    CutOff,
    /// Text runs past the end of its field.
    #[error("the text in {field} is longer than its field")]
    TextTooLong {
        /// The field's name.
        field: String,
    },
    /// A table sent by a server has a field that cannot be used.
    #[error("the description of {field} has no valid type, size or multiplier")]
    BadDescription {
        /// The field's name.
        field: String,
    },
    /// A table sent by a server is too long.
    #[error(transparent)]
    TooManyFields(#[from] TooManyFields),
}

/// Writes and reads one table's deltas.
///
/// A record is the bytes of the C structure. Methods panic if given one shorter than
/// [`record_size`](Self::record_size). `now` is the server's time, against which time fields are sent.
#[derive(Debug, Clone, PartialEq)]
pub struct Codec {
    fields: Vec<Field>,
}

impl Codec {
    /// A codec for `fields`, in their order on the wire.
    pub fn new(fields: Vec<Field>) -> Result<Self, TooManyFields> {
        if fields.len() > MAX_FIELDS { Err(TooManyFields(fields.len())) } else { Ok(Self { fields }) }
    }

    /// Reads the `count` field descriptions of an `svc_deltadescription` message.
    pub fn from_description(input: &mut BitReader, count: usize) -> Result<Self, DecodeError> {
        if count > MAX_FIELDS {
            return Err(TooManyFields(count).into());
        }
        let meta = Self::of_descriptions();
        let fields = (0..count).map(|_| meta.read_description(input)).collect::<Result<_, _>>()?;
        Ok(Self { fields })
    }

    /// The table's fields, in their order on the wire.
    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// The index of a field. Case is ignored, as in GoldSrc.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name.eq_ignore_ascii_case(name))
    }

    /// The shortest record that holds every field.
    pub fn record_size(&self) -> usize {
        self.fields.iter().map(|field| field.offset + field.width).max().unwrap_or(0)
    }

    /// The fields in which two records differ, before rounding.
    pub fn changed(&self, from: &[u8], to: &[u8]) -> FieldMask {
        let mut mask = FieldMask::default();
        if from != to {
            for (index, field) in self.fields.iter().enumerate() {
                mask.set(index, field.differs(from, to));
            }
        }
        mask
    }

    /// Writes the fields of `record` that are in `mask`, and returns those that did not fit.
    pub fn write(&self, out: &mut BitWriter, mask: FieldMask, record: &[u8], now: f64) -> Vec<Misfit> {
        let mask = FieldMask(mask.0 & ((1 << self.fields.len()) - 1));
        let length = (u64::BITS - mask.0.leading_zeros()).div_ceil(8);
        out.write(length, MASK_LENGTH_BITS);
        mask.0.to_le_bytes().into_iter().take(length as usize).for_each(|byte| out.write(byte.into(), 8));
        self.selected(mask)
            .filter(|field| !field.write(out, record, now))
            .map(|field| Misfit {
                field: field.name.clone(),
                value: field.value(record),
                range: field.range(),
            })
            .collect()
    }

    /// Applies a delta to `record`, which holds the state that it was made against.
    pub fn read(&self, input: &mut BitReader, record: &mut [u8], now: f64) -> Result<FieldMask, DecodeError> {
        let mut mask = FieldMask::default();
        for byte in 0..input.read(MASK_LENGTH_BITS)? {
            mask.0 |= u64::from(input.read(8)?) << (8 * byte);
        }
        self.selected(mask).try_for_each(|field| field.read(input, record, now))?;
        Ok(mask)
    }

    fn selected(&self, mask: FieldMask) -> impl Iterator<Item = &Field> {
        self.fields.iter().enumerate().filter(move |&(index, _)| mask.contains(index)).map(|(_, field)| field)
    }

    /// The fixed table through which a server sends all the others.
    fn of_descriptions() -> Self {
        let rows = [
            ("fieldType", Kind::Integer, 32, 1.0),
            ("fieldName", Kind::String, 1, 1.0),
            ("fieldOffset", Kind::Integer, 16, 1.0),
            ("fieldSize", Kind::Integer, 8, 1.0),
            ("significant_bits", Kind::Integer, 8, 1.0),
            ("premultiply", Kind::Float, 32, 4000.0),
            ("postmultiply", Kind::Float, 32, 4000.0),
        ];
        let mut end = 0;
        let fields = rows.map(|(name, kind, bits, multiplier)| {
            let (offset, width) = (end, kind.width(32));
            end += width;
            Field {
                name: name.into(),
                kind,
                signed: false,
                bits,
                multiplier,
                post_multiplier: 1.0,
                offset,
                width,
            }
        });
        Self { fields: fields.into() }
    }

    fn read_description(&self, input: &mut BitReader) -> Result<Field, DecodeError> {
        const SIGNED: u32 = 1 << 31;
        /// A description gives no capacity. This is that of `physinfo`, the only networked text.
        const TEXT_CAPACITY: usize = 256;

        let mut record = vec![0; self.record_size()];
        self.read(input, &mut record, 0.0)?;
        let name = String::from_utf8_lossy(self.fields[1].text(&record)).into_owned();
        let [flags, offset, bits, multiplier, post_multiplier] =
            [0, 2, 4, 5, 6].map(|index| self.fields[index].value(&record));
        let (flags, bits) = (flags as u32, bits as u32);
        let kind = Kind::KEYWORDS.iter().zip(0..).find(|&(_, bit)| flags & !SIGNED == 1 << bit);
        match kind {
            Some((&(kind, _), _)) if (1..=32).contains(&bits) && multiplier > 0.0 => Ok(Field {
                name,
                kind,
                signed: flags & SIGNED != 0,
                bits,
                multiplier: multiplier as f32,
                post_multiplier: post_multiplier as f32,
                offset: offset as usize,
                width: kind.width(TEXT_CAPACITY),
            }),
            _ => Err(DecodeError::BadDescription { field: name }),
        }
    }
}
