use formats::keyvalues::{Backslash, Entry};
use formats::translation::Translation;

fn pairs(text: &str, backslash: Backslash) -> String {
    let file = Entry::parse(text.as_bytes(), backslash).unwrap();
    Vec::from_iter(file.pairs().map(|(key, text)| format!("{key}={text}"))).join(" ")
}

#[test]
fn comments_conditions_and_backslashes() {
    let text = "a 1// b 2\n/* c\n3 */ d \"4 // 5\" e 6 [$X360] e 7 [!$X360 && $WIN32] f [$OSX] 8";
    assert_eq!(pairs(text, Backslash::Literal), "a=1 d=4 // 5 e=7");
    assert_eq!(pairs("a \"gfx\\new\\\"\nb \"\\\"c\\\"\"", Backslash::Literal), "a=gfx\\new\\ b=\"c\"");
    assert_eq!(pairs(r#"a "1\n\\\"""#, Backslash::Escapes), "a=1\n\\\"");
}

#[test]
fn a_mistake_is_named_by_its_own_line_whatever_ends_the_lines() {
    let deep = "a {".repeat(100_000);
    for (text, line, cause) in [
        ("a {\nb {\n}", 1, "never closed"),
        ("a {\n{ }\n}", 2, "has no name"),
        ("a { }\n}\nb { }", 2, "closes nothing"),
        ("a {\nb\nc 1\nd 2\n}", 2, "no value"),
        ("a {\n\"b\" \"1\n\"c\" \"2\"\n\"d\" \"3\"\n}", 2, "quote is never closed"),
        (&deep, 1, "nested"),
    ] {
        for end in ["\n", "\r\n", "\r"] {
            let error = Entry::parse(text.replace('\n', end).as_bytes(), Backslash::Literal).unwrap_err();
            assert!(error.line == line && error.cause.contains(cause), "{cause}, with {end:?}: {error}");
        }
    }
}

#[test]
fn a_translation_leaves_out_the_translators_originals() {
    let file = r##"lang { Language french Tokens { "#Go" "Allez" "[english]Go" "Go" } }"##;
    let Translation { language, phrases } = Translation::parse(file.as_bytes()).unwrap();
    assert_eq!((&*language, phrases.len(), &*phrases[0].key), ("french", 1, "Go"));
}
