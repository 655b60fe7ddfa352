//! Tells a file that is not what its ending says, which a reader of that kind would only find damaged.

use super::kinds::Kind;

/// How each kind begins, what it is called, and its ending.
const MARKS: [(&[u8], &str, &str); 12] = [
    (b"\x1e\0\0\0", "a map", "bsp"),
    (b"IDST", "a studio model", "mdl"),
    (b"IDSQ", "a model's animations", "mdl"),
    (b"IDSP", "a sprite", "spr"),
    (b"HLDEMO", "a demo", "dem"),
    (b"IDEM", "a demo", "dem"),
    (b"WAD3", "a texture archive", "wad"),
    (b"PK\x03\x04", "an archive", "zip"),
    (b"Rar!", "an archive", "rar"),
    (b"7z\xbc\xaf", "an archive", "7z"),
    (b"BZh", "an archive", "bz2"),
    (b"\x1f\x8b", "an archive", "gz"),
];
const UTF_32_MARKS: [&[u8]; 2] = [b"\xff\xfe\0\0", b"\0\0\xfe\xff"];
/// Random bytes have a control code in every nine, and real text a stray one at most.
const LETTERS_A_CODE: usize = 32;

pub fn check(kind: &Kind, bytes: &[u8]) -> Result<(), String> {
    // Its own reader tells a workbook, which looks like an archive.
    if kind.ending == "csv" && [&b"PK"[..], b"\xd0\xcf"].iter().any(|mark| bytes.starts_with(mark)) {
        return Ok(());
    }
    let found = MARKS.iter().find(|(mark, ..)| bytes.starts_with(mark));
    if let Some((_, name, ending)) = found.filter(|(.., ending)| *ending != kind.ending) {
        return Err(format!("it is {name}, and no .{} file; give it the ending .{ending}", kind.ending));
    }
    if !kind.is_text {
        return Ok(());
    }
    if UTF_32_MARKS.iter().any(|mark| bytes.starts_with(mark)) {
        return Err("it is in UTF-32; save it as UTF-8".into());
    }
    let text = formats::text::decode(bytes);
    let codes = text.chars().filter(|it| it.is_control() && !it.is_whitespace()).count();
    if codes > 1 + text.chars().count() / LETTERS_A_CODE {
        return Err("it is not text; copy it again, or save it as UTF-8".into());
    }
    Ok(())
}
