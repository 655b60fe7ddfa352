//! Text on its way to and from C.
#![allow(unsafe_code)]

use std::borrow::Cow;
use std::ffi::{CStr, c_char};

use arrayvec::ArrayVec;

use crate::keys::{FromKey, KeyKind};

/// The start of `text`: up to any NUL, at most `room` bytes, and no character split.
pub(crate) fn clip(text: &str, room: usize) -> &str {
    let text = text.split('\0').next().unwrap_or_default();
    &text[..text.floor_char_boundary(room)]
}

/// A C string on the stack, cut to fit the engines' own buffers.
pub(crate) struct CText(ArrayVec<u8, 1024>);

impl CText {
    pub fn new(text: &str) -> Self {
        let mut bytes = ArrayVec::new();
        bytes.extend(clip(text, bytes.capacity() - 1).bytes().chain([0]));
        Self(bytes)
    }

    pub fn as_mut_ptr(&mut self) -> *mut c_char {
        self.0.as_mut_ptr().cast()
    }
}

/// # Safety
///
/// `text` is null, or a C string that stays unchanged for `'a`.
pub(crate) unsafe fn bytes<'a>(text: *const c_char) -> &'a [u8] {
    // SAFETY: the caller's promise.
    if text.is_null() { &[] } else { unsafe { CStr::from_ptr(text) }.to_bytes() }
}

/// Copies a C string. Maps and players use UTF-8 and older code pages alike.
///
/// # Safety
///
/// `text` is null or a C string.
pub(crate) unsafe fn owned(text: *const c_char) -> String {
    // SAFETY: the caller's promise; the bytes are copied at once.
    decode(unsafe { bytes(text) }).into_owned()
}

/// Engines cut names and commands at a number of bytes, which must not make UTF-8 pass for a code page.
pub(crate) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let error = match str::from_utf8(bytes) {
        Ok(text) => return text.into(),
        Err(error) => error,
    };
    let whole = &bytes[..error.valid_up_to()];
    let is_cut = error.error_len().is_none() && !whole.is_ascii();
    formats::text::decode(if is_cut { whole } else { bytes })
}

/// Fills a C string's buffer.
pub(crate) fn fill(buffer: &mut [c_char], text: &[u8]) {
    let length = text.len().min(buffer.len() - 1);
    for (to, from) in buffer.iter_mut().zip(text[..length].iter().chain(&[0])) {
        *to = *from as c_char;
    }
}

/// `text` as one console or log line, so that a newline in a player's text cannot start another.
pub(crate) fn one_line(text: &str) -> String {
    const LONGEST_LINE: usize = 1000;
    let flat = text.replace(char::is_control, " ");
    format!("{}\n", clip(&flat, LONGEST_LINE))
}

/// Mappers write either slash. Letter case is kept, because some file systems mind it.
pub(crate) fn forward_slashes(path: &str) -> std::borrow::Cow<'_, str> {
    if path.contains('\\') { path.replace('\\', "/").into() } else { path.into() }
}

/// GoldSrc stops on a file name too long for its buffer.
pub(crate) fn fits_file_name(path: &str) -> bool {
    (1..=255).contains(&path.len())
}

/// The text of a cvar that is read each frame, and so must not allocate.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ShortText<const BYTES: usize>(pub arrayvec::ArrayString<BYTES>);

impl<const BYTES: usize> FromKey for ShortText<BYTES> {
    const KIND: KeyKind = KeyKind::Text;

    fn from_key(text: &str) -> Option<Self> {
        arrayvec::ArrayString::from(text).ok().map(Self)
    }

    fn to_key(&self) -> String {
        self.0.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn a_character_that_an_engine_cut_is_dropped_and_code_pages_are_still_read() {
        assert_eq!(decode(&"穿越火线".as_bytes()[..11]), "穿越火");
        assert_eq!(decode(b"caf\xE9"), "café");
        assert_eq!(decode(b"\xBB\xF0\xCF\xDF"), "火线");
    }
}
