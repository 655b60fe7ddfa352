use formats::tga::{Error, Targa};

/// A picture of 2 by 2.
fn file(kind: u8, bits: u8, flags: u8, pixels: &[u8]) -> Vec<u8> {
    [&[0, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, bits, flags], pixels].concat()
}

#[test]
fn every_coding_gives_rows_from_the_top_and_none_may_be_cut_off() {
    let (red, blue, grey) = ([9, 0, 0, 255], [0, 0, 9, 255], |level| [level, level, level, 255]);
    for (file, pixels) in [
        (file(2, 24, 0, &[0, 0, 9, 0, 0, 9, 0, 0, 9, 9, 0, 0]), [red, blue, red, red]),
        (file(10, 32, 0x20, &[0x82, 0, 0, 9, 255, 0, 1, 2, 3, 4]), [red, red, red, [3, 2, 1, 4]]),
        (file(3, 8, 0, &[1, 2, 3, 4]), [3, 4, 1, 2].map(grey)),
    ] {
        assert_eq!(Targa::parse(&file).unwrap().pixels, pixels);
        (0..file.len()).for_each(|end| assert_eq!(Targa::parse(&file[..end]), Err(Error::CutOff)));
    }
    assert_eq!(Targa::parse(&file(2, 16, 0, &[0; 8])), Err(Error::Kind));
}
