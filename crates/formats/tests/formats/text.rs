use formats::entities;
use formats::text::decode;

use crate::shared_files;

#[test]
fn unicode_reads_the_same_however_it_was_saved() {
    let text = "hostname \"Café 穿越火线\"\r\n";
    for mark in ["", "\u{FEFF}"] {
        for end in ["", "\0"] {
            let saved = format!("{mark}{text}{end}");
            assert_eq!(decode(saved.as_bytes()), text);
            for unit in [u16::to_le_bytes, u16::to_be_bytes] {
                assert_eq!(decode(&saved.encode_utf16().flat_map(unit).collect::<Vec<_>>()), text);
            }
        }
    }
}

#[test]
fn chinese_and_western_code_pages_are_told_apart() {
    assert_eq!(decode(b"say \xB4\xA9\xD4\xBD\xBB\xF0\xCF\xDF"), "say 穿越火线");
    assert_eq!(decode(b"L\xE9o M\xFCller"), "Léo Müller");
    assert_eq!(decode(b"Gr\xF6\xDFe informa\xE7\xE3o"), "Größe informação");
    assert_eq!(decode(b"caf\xE9"), "café");
}

#[test]
fn real_translations_decode_cleanly() {
    for (name, bytes) in shared_files("text/metahooksv") {
        assert!(!decode(&bytes).contains(['\0', '\u{FFFD}', '\u{FEFF}']), "{name}");
    }
}

#[test]
fn odd_entity_text_is_ordinary() {
    let long = "x".repeat(1035);
    let text = format!(
        "// note\r\n{{\r\n\"classname\" \"a\"\r\n\"classname\" \"b\"\"wad\" \"c:\\new\\\"\n\
         \"door#2\" \"}}\" \"texture\" \"{{\" \"empty\" \"\" \"long\" \"{long}\"}}{{}}"
    );
    let parsed = entities::parse(&text).unwrap();
    assert_eq!(parsed.len(), 2);
    assert_eq!(parsed[0].classname(), Some("a"));
    for (key, value) in
        [("wad", "c:\\new\\"), ("door#2", "}"), ("texture", "{"), ("empty", ""), ("long", &long)]
    {
        assert_eq!(parsed[0].get(key), Some(value));
    }
    assert_eq!(entities::parse(&parsed[0].to_string()).unwrap(), parsed[..1]);
}

#[test]
fn broken_entity_text_names_the_line_and_cause() {
    let cause = |text| entities::parse(text).unwrap_err().to_string();
    assert_eq!(cause("{\n\"a\" }"), "entity text, line 2: the key \"a\" has no value");
    assert!(cause("{\n\"a\" \"b").contains("quotation mark"));
    assert!(cause("{\n\"a\" \"b\"\n{").contains("line 3: an entity is not closed"));
}
