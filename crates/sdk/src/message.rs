//! Messages from the server to its clients.

use glam::Vec3;

/// The most bytes that GoldSrc carries in one message. One more stops the server.
pub const MAX_SIZE: usize = 192;

/// A message, declared once for both sides. The struct's name is its name on the wire.
///
/// Text is cut, between characters, so that the whole message always fits.
///
/// ```
/// #[derive(sdk::Message)]
/// struct DeathMsg {
///     killer: u8,
///     victim: u8,
///     weapon: String,
/// }
///
/// fn announce(world: &sdk::World) {
///     world.broadcast(&DeathMsg { killer: 1, victim: 2, weapon: "knife".into() });
/// }
///
/// fn receive(incoming: &sdk::client::Incoming) -> Option<String> {
///     Some(incoming.read::<DeathMsg>()?.weapon)
/// }
/// ```
///
/// A name of more than 11 characters, or fields of more than [`MAX_SIZE`] bytes, do not compile.
///
/// ```
/// #[derive(sdk::Message)]
/// struct ElevenChars(u8);
/// ```
///
/// ```compile_fail
/// #[derive(sdk::Message)]
/// struct TwelveLetter(u8);
/// ```
pub trait Message: Sized {
    #[doc(hidden)]
    const LAYOUT: Layout;
    #[doc(hidden)]
    fn write(&self, writer: &mut Writer);
    #[doc(hidden)]
    fn read(bytes: &mut &[u8]) -> Option<Self>;
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    pub name: &'static str,
    pub least_size: usize,
    pub fixed: bool,
    /// Their types, as the source has them.
    pub fields: &'static str,
    pub module: &'static str,
}

inventory::collect!(Layout);

/// Every declared message. Sorted, because registry order varies by platform.
pub(crate) fn layouts() -> Vec<Layout> {
    let mut layouts: Vec<Layout> = inventory::iter::<Layout>().copied().collect();
    layouts.sort_by_key(|layout| layout.name);
    layouts
}

/// One write. Each kind has its own engine call, which is how admin plugins tell fields apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value<'a> {
    Byte(u8),
    Char(i8),
    Short(i16),
    Long(i32),
    Coord(f32),
    Text(&'a str),
}

#[doc(hidden)]
pub struct Writer<'a> {
    sink: &'a mut dyn FnMut(Value),
    room_for_text: usize,
}

pub(crate) fn write<M: Message>(message: &M, sink: &mut dyn FnMut(Value)) {
    message.write(&mut Writer { sink, room_for_text: MAX_SIZE.saturating_sub(M::LAYOUT.least_size) });
}

pub(crate) fn size(message: &impl Message) -> usize {
    let mut size = 0;
    write(message, &mut |value| {
        size += match value {
            Value::Byte(_) | Value::Char(_) => 1,
            Value::Short(_) | Value::Coord(_) => 2,
            Value::Long(_) => 4,
            Value::Text(text) => text.len() + 1,
        }
    });
    size
}

/// A type that a [`Message`] can carry: `bool`, `u8`, `i8`, `u16`, `i16`, `u32`, `i32`, `f32`, `String`,
/// `Vec3` (to an eighth of a unit, within 4,096), and an array of those or a camera's `Pose` (exactly). The last field can be a `Vec<String>`.
#[diagnostic::on_unimplemented(
    message = "a message cannot carry `{Self}`",
    note = "use bool, u8, i8, u16, i16, u32, i32, f32, Vec3, Pose or String"
)]
pub trait Field: Sized {
    #[doc(hidden)]
    const LEAST_SIZE: usize;
    #[doc(hidden)]
    const FIXED: bool = true;
    #[doc(hidden)]
    fn write(&self, writer: &mut Writer);
    #[doc(hidden)]
    fn read(bytes: &mut &[u8]) -> Option<Self>;
}

macro_rules! number_fields {
    ($($ty:ty => $kind:ident($wire:ty)),*) => {$(
        impl Field for $ty {
            const LEAST_SIZE: usize = size_of::<$ty>();

            fn write(&self, writer: &mut Writer) {
                (writer.sink)(Value::$kind(<$wire>::from_le_bytes(self.to_le_bytes())));
            }

            fn read(bytes: &mut &[u8]) -> Option<Self> {
                let (value, rest) = bytes.split_first_chunk()?;
                *bytes = rest;
                Some(Self::from_le_bytes(*value))
            }
        }
    )*};
}
number_fields!(
    u8 => Byte(u8), i8 => Char(i8), u16 => Short(i16), i16 => Short(i16),
    u32 => Long(i32), i32 => Long(i32), f32 => Long(i32)
);

impl Field for bool {
    const LEAST_SIZE: usize = 1;

    fn write(&self, writer: &mut Writer) {
        u8::from(*self).write(writer);
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        u8::read(bytes).map(|byte| byte != 0)
    }
}

impl Field for Vec3 {
    const LEAST_SIZE: usize = 6;

    fn write(&self, writer: &mut Writer) {
        for part in self.to_array() {
            (writer.sink)(Value::Coord(part.clamp(-4096.0, 4095.875)));
        }
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let mut coord = || i16::read(bytes).map(|eighths| f32::from(eighths) / 8.0);
        Some(Self::new(coord()?, coord()?, coord()?))
    }
}

impl<T: Field + Copy + Default, const N: usize> Field for [T; N] {
    const LEAST_SIZE: usize = N * T::LEAST_SIZE;

    fn write(&self, writer: &mut Writer) {
        self.iter().for_each(|item| item.write(writer));
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let mut items = [T::default(); N];
        items.iter_mut().try_for_each(|item| T::read(bytes).map(|read| *item = read))?;
        Some(items)
    }
}

impl Field for camera::Pose {
    const LEAST_SIZE: usize = <[[f32; 3]; 2]>::LEAST_SIZE;

    fn write(&self, writer: &mut Writer) {
        [self.origin.to_array(), self.angles.into()].write(writer);
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let [origin, angles] = <[[f32; 3]; 2]>::read(bytes)?;
        Some(Self { origin: origin.into(), angles: angles.into() })
    }
}

impl Field for String {
    const LEAST_SIZE: usize = 1;
    const FIXED: bool = false;

    fn write(&self, writer: &mut Writer) {
        let text = crate::text::clip(self, writer.room_for_text);
        writer.room_for_text -= text.len();
        (writer.sink)(Value::Text(text));
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let end = bytes.iter().position(|&byte| byte == 0)?;
        let text = Self::from_utf8_lossy(&bytes[..end]).into_owned();
        *bytes = &bytes[end + 1..];
        Some(text)
    }
}

impl Field for Vec<String> {
    const LEAST_SIZE: usize = 0;
    const FIXED: bool = false;

    fn write(&self, writer: &mut Writer) {
        for text in self {
            let Some(room) = writer.room_for_text.checked_sub(String::LEAST_SIZE) else { return };
            writer.room_for_text = room;
            text.write(writer);
        }
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        Some(std::iter::from_fn(|| String::read(bytes)).collect())
    }
}

/// The rest of a message, as it is. Its sender keeps it within [`MAX_SIZE`].
pub(crate) struct Bytes(pub Vec<u8>);

impl Field for Bytes {
    const LEAST_SIZE: usize = 0;
    const FIXED: bool = false;

    fn write(&self, writer: &mut Writer) {
        self.0.iter().for_each(|byte| byte.write(writer));
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        Some(Self(std::mem::take(bytes).to_vec()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, PartialEq, crate::Message)]
    struct Chat {
        prefix: String,
        text: String,
        at: Vec3,
        sender: u16,
    }

    fn encode(message: &Chat) -> Vec<u8> {
        let mut bytes = Vec::new();
        write(message, &mut |value| match value {
            Value::Short(short) => bytes.extend(short.to_le_bytes()),
            Value::Coord(coord) => bytes.extend(((coord * 8.0) as i16).to_le_bytes()),
            Value::Text(text) => bytes.extend(text.bytes().chain([0])),
            other => panic!("{other:?} is not in this message"),
        });
        bytes
    }

    fn chat(text: &str) -> Chat {
        Chat { prefix: "(BL) ".into(), text: text.into(), at: Vec3::new(1.5, -2.0, 8.0), sender: 40_000 }
    }

    #[test]
    fn a_message_reads_back() {
        assert_eq!(Chat::read(&mut &encode(&chat("100% %s"))[..]), Some(chat("100% %s")));
    }

    #[test]
    fn long_text_is_cut_between_characters_and_later_fields_survive() {
        let bytes = encode(&chat(&"火".repeat(100)));
        assert!(bytes.len() <= MAX_SIZE);
        assert_eq!(Chat::read(&mut &bytes[..]), Some(chat(&"火".repeat(59))));
    }

    #[test]
    fn trailing_texts_stop_where_the_message_is_full() {
        #[derive(crate::Message)]
        struct Words(u8, Vec<String>);
        assert_eq!(size(&Words(0, vec!["ab".into(); 2])), 7);
        assert_eq!(size(&Words(0, vec!["ab".into(); 200])), MAX_SIZE);
    }

    #[test]
    fn a_cut_off_message_is_refused() {
        let bytes = encode(&chat("hello"));
        assert!((0..bytes.len()).all(|length| Chat::read(&mut &bytes[..length]).is_none()));
    }
}
