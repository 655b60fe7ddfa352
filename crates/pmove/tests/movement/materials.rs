use pmove::{Material, Materials};

#[test]
fn names_match_without_case_marks_or_their_tails() {
    let (materials, skipped) =
        Materials::parse("// floors\r\n\r\n m\tPipe1 // rusty\r\nG {FENCE\r\nD a_very_long_name");
    assert_eq!(skipped, []);
    for name in ["PIPE1", "pipe1", "+0pipe1", "-3~Pipe1", "!pipe1"] {
        assert_eq!(materials.of(name.as_bytes()), Material::Metal, "{name}");
    }
    assert_eq!(materials.of(b"{fence"), Material::Grate);
    assert_eq!(materials.of(b"A_VERY_LONG_TOO"), Material::Dirt);
    for name in ["pipe", "pipe12", "+", ""] {
        assert_eq!(materials.of(name.as_bytes()), Material::Concrete, "{name}");
    }
}

#[test]
fn a_bad_line_is_named_and_the_rest_is_read() {
    let (materials, skipped) = Materials::parse("Q SAND\nM\nmetal PIPE\n金 PIPE\nT FLOOR\nW FLOOR\n");
    assert_eq!(skipped.iter().map(|line| line.number).collect::<Vec<_>>(), [1, 2, 3, 4]);
    assert!(
        skipped[0].to_string().starts_with("line 1: \"Q SAND\" names no material; write one letter of CMD")
    );
    assert_eq!(materials.of(b"floor"), Material::Tile);
}
