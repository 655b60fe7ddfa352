/// State that reaches the client bit for bit, so that prediction starts from exactly the server's.
///
/// Derive it for an enum whose variants hold nothing, or for a struct of `bool`, 8- to 32-bit integers,
/// `f32`, arrays, options and other such types. More than [`Bits::CAPACITY`] bits do not compile.
///
/// ```
/// #[derive(sdk::Predicted)]
/// struct JustEnough([u32; 7]);
/// ```
///
/// ```compile_fail
/// #[derive(sdk::Predicted)]
/// struct TooMuch([u32; 8]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be predicted",
    note = "use bool, an integer of up to 32 bits, f32, an array, an Option, or a type with `#[derive(Predicted)]`"
)]
pub trait Predicted {
    #[doc(hidden)]
    const BITS: u32;
    #[doc(hidden)]
    fn pack(&self, bits: &mut Bits);
    #[doc(hidden)]
    fn unpack(bits: &mut Bits) -> Self;
}

const WORDS: usize = 7;

/// A [`Predicted`] value, packed.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bits {
    pub(super) words: [u32; WORDS],
    cursor: u32,
}

impl Bits {
    /// How many bits of its own a weapon can predict.
    pub const CAPACITY: u32 = 32 * WORDS as u32;

    pub(super) fn from_words(words: [u32; WORDS]) -> Self {
        Self { words, cursor: 0 }
    }

    pub(super) fn of(value: &impl Predicted) -> Self {
        let mut bits = Self::default();
        value.pack(&mut bits);
        Self::from_words(bits.words)
    }

    pub(super) fn to_value<T: Predicted>(mut self) -> T {
        T::unpack(&mut self)
    }

    fn advance(&mut self, width: u32) -> (usize, u32) {
        let at = self.cursor;
        self.cursor += width;
        (at as usize / 32, at % 32)
    }

    fn put(&mut self, value: u32, width: u32) {
        let (word, shift) = self.advance(width);
        let wide = u64::from(value) << shift;
        self.words[word] |= wide as u32;
        if let Some(next) = self.words.get_mut(word + 1) {
            *next |= (wide >> 32) as u32;
        }
    }

    fn take(&mut self, width: u32) -> u32 {
        let (word, shift) = self.advance(width);
        let next = self.words.get(word + 1).copied().unwrap_or_default();
        let wide = u64::from(self.words[word]) | u64::from(next) << 32;
        ((wide >> shift) & ((1 << width) - 1)) as u32
    }
}

macro_rules! numbers {
    ($($ty:ty => $raw:ty),*) => {$(
        impl Predicted for $ty {
            const BITS: u32 = <$raw>::BITS;

            fn pack(&self, bits: &mut Bits) {
                bits.put(<$raw>::from_le_bytes(self.to_le_bytes()).into(), <$raw>::BITS);
            }

            fn unpack(bits: &mut Bits) -> Self {
                Self::from_le_bytes((bits.take(<$raw>::BITS) as $raw).to_le_bytes())
            }
        }
    )*};
}
numbers!(u8 => u8, i8 => u8, u16 => u16, i16 => u16, u32 => u32, i32 => u32, f32 => u32);

impl Predicted for bool {
    const BITS: u32 = 1;

    fn pack(&self, bits: &mut Bits) {
        bits.put((*self).into(), 1);
    }

    fn unpack(bits: &mut Bits) -> Self {
        bits.take(1) != 0
    }
}

impl<T: Predicted + Default> Predicted for Option<T> {
    const BITS: u32 = 1 + T::BITS;

    fn pack(&self, bits: &mut Bits) {
        self.is_some().pack(bits);
        self.as_ref().unwrap_or(&T::default()).pack(bits);
    }

    fn unpack(bits: &mut Bits) -> Self {
        bool::unpack(bits).then_some(T::unpack(bits))
    }
}

impl<T: Predicted, const N: usize> Predicted for [T; N] {
    const BITS: u32 = T::BITS * N as u32;

    fn pack(&self, bits: &mut Bits) {
        self.iter().for_each(|item| item.pack(bits));
    }

    fn unpack(bits: &mut Bits) -> Self {
        std::array::from_fn(|_| T::unpack(bits))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, crate::Predicted)]
    struct Full(bool, f32, i16, [u32; 5], i8, [bool; 7]);

    #[derive(Debug, Default, PartialEq, crate::Predicted)]
    enum Charge {
        #[default]
        Idle,
        Building,
        Full,
    }

    #[test]
    fn enums_and_options_read_back() {
        let value = [Some(Charge::Full), None, Some(Charge::Idle), Some(Charge::Building)];
        assert_eq!(Bits::of(&value).to_value::<[Option<Charge>; 4]>(), value);
    }

    #[test]
    fn a_full_record_reads_back_across_word_boundaries() {
        assert_eq!(Full::BITS, Bits::CAPACITY);
        let value = Full(true, -0.1, -2, [u32::MAX, 0, 7, 1 << 31, 9], -128, [true; 7]);
        assert_eq!(Bits::of(&value).to_value::<Full>(), value);
    }
}
