//! `grunts.csv` as people save it.

use super::GRUNTS;

const CLEAN: &str =
    "type,weapon,health,reaction,cycle,range\nrifleman,m4a1,120,0.25,0.125,1500\n狙击手,awp,40,1.5,2,3000\n";

/// The grunts, and what is said of the file.
fn load(file: impl Into<Vec<u8>>) -> (Vec<String>, Vec<String>) {
    let mut scene = crate::range().file(GRUNTS, file);
    let grunts = scene.server_command("mt_grunts");
    (grunts, scene.console().into_iter().filter(|line| line.contains(GRUNTS)).collect())
}

#[test]
fn as_a_spreadsheet_saves_it_it_gives_the_same_enemies() {
    let expected = load(CLEAN);
    assert!(expected.0.len() == 6 && expected.1.is_empty(), "{expected:?}");
    assert!(expected.0[4].contains("p_m4a1.mdl; health 120, speed 170, reaction 0.25,"), "{expected:?}");
    let german = CLEAN.replace(',', ";").replace('.', ",");
    let quoted = |text: &str, separator: &str| {
        String::from_iter(
            text.lines()
                .map(|line| format!("\"{}\"\r\n", line.replace(separator, &format!("\"{separator}\"")))),
        )
    };
    let utf16 =
        |text: &str| Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    let (head, tail) = CLEAN.split_once("狙击手").unwrap();
    let saved: [Vec<u8>; 11] = [
        german.clone().into(),
        format!("\u{feff}{CLEAN}").into(),
        quoted(CLEAN, ",").into(),
        quoted(&german, ";").replace(';', ",").into(),
        format!("\u{feff}\"Grunts; by type, v2\";;;;;\r\n;;;;;\r\nformat;1;;;;\r\n{}", quoted(&german, ";").replace("\r\n", "\r\n;;;;;\r\n\r\n")).into(),
        format!("sep=;\n{german}").into(),
        utf16(&german.replace(';', "\t").replace('\n', "\r\n")),
        [head.as_bytes(), b"\xbe\xd1\xbb\xf7\xca\xd6", tail.as_bytes()].concat(),
        CLEAN.to_uppercase().replace(',', " , ").replace('\n', "\r").into(),
        CLEAN.replace('\n', ",,\n").into(),
        ",Range,Type,Notes,weapon,health,reaction,cycle\n,1500.00,rifleman,\"two\nlines\",m4a1,120,.25,0.125\n,3E+03,狙击手,,weapon_awp,40,1.5,2".into(),
    ];
    for (index, file) in saved.into_iter().enumerate() {
        assert_eq!(load(file), expected, "variant {index}");
    }
}

#[test]
fn a_mistake_is_named_with_its_line_and_leaves_the_built_in_grunts() {
    let built_in = load(content::file(GRUNTS).unwrap()).0;
    assert_eq!(built_in.len(), 5);
    for (file, cause) in [
        ("type,health\n\nrifleman,lots", ":3: health is \"lots\"; write a number from 1 to"),
        ("type,cycle\nrifleman,0,5", ":2: it has a cell under no column; if a number has a decimal comma"),
        ("type,range\nrifleman,\"1,500\"", ":2: range is \"1,500\"; write it with no separator of thousands"),
        ("type;range\nrifleman;1,500", "no separator of thousands"),
        ("type,cycle,notes\nrifleman,1,5", "a cell under no column"),
        ("type,health,notes\nrifleman,5,\"weak\nbrute,6,strong", "a quote is not closed"),
        ("type,model\nrifleman,models/mt/bolt.mdl", "not made for a player"),
        ("type;range\nrifleman;1.500", "no separator of thousands"),
        ("type;cycle\nrifleman;01. Mai", "cycle is \"01. Mai\""),
        ("type,burst\nrifleman,2.5", "write a whole number"),
        ("type,health\nrifleman,NaN", "health is \"NaN\""),
        ("type,weapon\nrifleman,bfg", "weapon is \"bfg\"; use one of"),
        ("type,model\nrifleman,models\\none.mdl", "model names \"models/none.mdl\""),
        ("type,health\n,5", "type is empty"),
        ("type,speed\nrifleman,\nRifleman,5", ":3: \"rifleman\" has a row already"),
        ("type,speed,helth\nrifleman,,5", ":1: the column \"helth\" is none of"),
        ("type,health,Health\nrifleman,5,6", "two columns \"health\""),
        ("type,health\n\"rifleman,5\nbrute,6", ":2: a quote is not closed"),
        ("format,2\ntype,health\nrifleman,5", ":1: format is 2"),
        ("rifleman,5", "no row names the columns"),
        ("", "no row names the columns"),
        ("PK\x03\x04", "it is a workbook"),
    ] {
        let (grunts, said) = load(file);
        assert!(grunts == built_in && said.len() == 1 && said[0].contains(cause), "{file:?}: {said:?}");
    }
}
