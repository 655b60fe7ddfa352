//! Text as people really save it.

use std::borrow::Cow;

use encoding_rs::{Encoding, GBK, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Decodes a text file: UTF-8 or UTF-16 with or without a byte-order mark, else GBK or Windows-1252.
///
/// The mark and any trailing NULs are dropped. Line ends are kept, so split with [`str::lines`].
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = match Encoding::for_bom(bytes).or_else(|| Some((unmarked_utf16(bytes)?, 0))) {
        Some((encoding, mark)) => encoding.decode_without_bom_handling(&bytes[mark..]).0,
        None => decode_narrow(bytes),
    };
    match text {
        Cow::Borrowed(text) => text.trim_end_matches('\0').into(),
        Cow::Owned(text) => text.trim_end_matches('\0').to_owned().into(),
    }
}

/// The same, with every line ending in LF alone.
pub fn decode_lines(bytes: &[u8]) -> String {
    decode(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

/// Changes the ASCII of a file, and keeps its encoding, even one that [`decode`] does not know.
pub fn rewrite<E>(bytes: &[u8], change: impl FnOnce(&str) -> Result<String, E>) -> Result<Vec<u8>, E> {
    let marked = Encoding::for_bom(bytes).or_else(|| Some((unmarked_utf16(bytes)?, 0)));
    let (encoding, mark) = marked.unwrap_or((WINDOWS_1252, 0));
    let text = change(encoding.decode_without_bom_handling(&bytes[mark..]).0.trim_end_matches('\0'))?;
    let body = match encoding {
        _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        // Windows-1252 has a character for every byte, so any narrow text comes back as it was.
        _ => encoding.encode(&text).0,
    };
    Ok([&bytes[..mark], &body].concat())
}

/// Decodes the text before the first NUL, as binary formats store it.
pub fn decode_c_string(bytes: &[u8]) -> Cow<'_, str> {
    decode_narrow(bytes.split(|&byte| byte == 0).next().unwrap_or_default())
}

/// Narrow text holds no NULs, while in UTF-16 every ASCII character has one on the same side.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (mut little, mut big) = (0, 0);
    for unit in bytes.chunks_exact(2) {
        little += usize::from(unit[0] != 0 && unit[1] == 0);
        big += usize::from(unit[0] == 0 && unit[1] != 0);
    }
    // One NUL may just end a narrow file.
    let ascii = little.max(big);
    (ascii >= 2 && ascii * 32 >= bytes.len()).then_some(if little >= big { UTF_16LE } else { UTF_16BE })
}

fn decode_narrow(bytes: &[u8]) -> Cow<'_, str> {
    match std::str::from_utf8(bytes) {
        Ok(text) => text.into(),
        Err(_) => as_chinese(bytes).unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0),
    }
}

/// An accented letter and the plain letter after it are valid GBK too, so validity is not enough.
/// Everyday Chinese has both bytes high, and does not sit alone in the middle of a Latin word.
fn as_chinese(bytes: &[u8]) -> Option<Cow<'_, str>> {
    let text = GBK.decode_without_bom_handling_and_without_replacement(bytes)?;
    let (mut likely, mut unlikely, mut at) = (0, 0, 0);
    while at < bytes.len() {
        if bytes[at].is_ascii() {
            at += 1;
            continue;
        }
        let letter = |index: usize| bytes.get(index).is_some_and(u8::is_ascii_lowercase);
        let inside_word = letter(at.wrapping_sub(1)) && letter(at + 2);
        if bytes.get(at + 1).is_some_and(|&trail| trail >= 0xA1) && !inside_word {
            likely += 1;
        } else {
            unlikely += 1;
        }
        at += 2;
    }
    (likely > unlikely).then_some(text)
}
