use delta::{Encoder, Kind, Script, Structure};

use crate::{our_script, shared};

fn event(fields: &str) -> String {
    format!("// a comment\nevent_t none\n{{\n{fields}\n}}\n")
}

#[test]
fn our_file_suits_goldsrc_and_has_every_field_that_the_encoders_name() {
    let script = our_script();
    assert_eq!(script.goldsrc_problems(), []);
    let structures = [Structure::Entity, Structure::Player, Structure::Custom];
    for (encoder, structure) in Encoder::ALL.into_iter().zip(structures) {
        let table = script.table(structure).unwrap();
        assert_eq!(table.encoder.as_deref(), encoder.name().to_str().ok());
        for field in encoder.fields() {
            assert!(table.codec().unwrap().find(field.to_str().unwrap()).is_some(), "{field:?}");
        }
    }
}

#[test]
fn counter_strikes_file_parses_despite_its_missing_commas() {
    let Some(bytes) = shared("data/delta/regamedll_cs.delta.lst") else { return };
    let text = String::from_utf8(bytes).unwrap();
    let script = Script::parse(&text).unwrap();
    assert_eq!(script.goldsrc_problems(), []);
    let lines = text.lines().filter(|line| line.trim_start().starts_with("DEFINE_DELTA")).count();
    assert_eq!(script.tables().iter().map(|table| table.fields.len()).sum::<usize>(), lines);
    let speed = script.table(Structure::Custom).unwrap().fields.last().unwrap();
    assert_eq!((speed.name.as_str(), speed.kind, speed.post_multiplier), ("animtime", Kind::Float, 0.1));
}

#[test]
fn untidy_files_read_like_tidy_ones() {
    let tidy = event(
        "DEFINE_DELTA( fparam1, DT_SIGNED | DT_FLOAT, 9, 2.0 ),\nDEFINE_DELTA( ducking, DT_INTEGER, 1, 1.0 )",
    );
    let untidy = [
        tidy.replace('\n', "\r\n"),
        tidy.replace('\n', "\r"),
        format!("\u{feff}{tidy}\0"),
        tidy.replace("),", ")"),
        tidy.replace("1.0 )", "1.0f ),"),
        tidy.replace(" | ", "|").replace(", ", ","),
        tidy.to_lowercase(),
        tidy.replace("DT_SIGNED | DT_FLOAT", "DT_FLOAT | DT_SIGNED"),
        format!("{tidy}movevars_t none {{ DEFINE_DELTA( gravity, DT_FLOAT, 16, 8.0 ) }}"),
    ];
    for text in untidy {
        assert_eq!(Script::parse(&text).unwrap().tables(), Script::parse(&tidy).unwrap().tables(), "{text}");
    }
}

#[test]
fn errors_give_the_line_and_the_cause() {
    let cases = [
        (event("DEFINE_DELTA( origin, DT_FLOAT, 8, 1.0 )"), 4, "event_t has no field `origin`"),
        (event("DEFINE_DELTA( origin[3], DT_FLOAT, 8, 1.0 )"), 4, "no field `origin[3]`"),
        (event("\nDEFINE_DELTA( fparam1, DT_DOUBLE, 8, 1.0 )"), 5, "`DT_DOUBLE`"),
        (event("DEFINE_DELTA( fparam1, DT_SIGNED, 8, 1.0 )"), 4, "no type"),
        (event("DEFINE_DELTA( fparam1, DT_BYTE | DT_FLOAT, 8, 1.0 )"), 4, "two types"),
        (event("DEFINE_DELTA( fparam1, DT_FLOAT, 33, 1.0 )"), 4, "from 1 to 32"),
        (event("DEFINE_DELTA( fparam1, DT_FLOAT, 8, 0.0 )"), 4, "above zero"),
        (event("DEFINE_DELTA( fparam1, DT_FLOAT, 8, 1.0"), 5, "expected `)`"),
        (event("") + &event(""), 7, "already described on line 2"),
        ("event_t gamedll {".into(), 1, "an encoder's name"),
        ("\nevents_t none {}".into(), 2, "use one of clientdata_t"),
        ("event_t none\n{".into(), 2, "the file ends"),
    ];
    for (text, line, cause) in cases {
        let error = Script::parse(&text).unwrap_err();
        assert!(error.line == line && error.to_string().contains(cause), "{text}: {error}");
    }
}

#[test]
fn goldsrcs_limits_are_apart_from_parsing() {
    let problems = |fields: &str| {
        let problems = Script::parse(&event(fields)).unwrap().goldsrc_problems();
        assert_eq!(problems.iter().filter(|problem| problem.cause.contains("has no table")).count(), 6);
        problems.iter().filter(|problem| problem.line == 2).map(ToString::to_string).collect::<String>()
    };
    let field = "DEFINE_DELTA( ducking, DT_INTEGER, 1, 1.0 )";
    assert_eq!(problems(&field.repeat(56)), "");
    assert!(problems(&field.repeat(71)).ends_with("the 56 that GoldSrc can send; remove 15 of them"));
    assert!(problems("DEFINE_DELTA( velocity[0], DT_FLOAT, 8, 1.0 )").contains("only Xash3D"));
    assert!(problems("DEFINE_DELTA( angles[0], DT_ANGLE, 23, 1.0 )").contains("at most 22"));
}

#[test]
fn a_file_cut_off_anywhere_is_an_error_or_lacks_a_table() {
    let text = include_str!("../../../../assets/delta.lst").trim_end();
    for end in (0..text.len()).step_by(13) {
        assert!(Script::parse(&text[..end]).map_or(true, |script| !script.goldsrc_problems().is_empty()));
    }
}

#[test]
fn a_file_past_its_size_is_refused() {
    Script::parse(&" ".repeat(1 << 20)).unwrap();
    assert!(
        Script::parse(&" ".repeat((1 << 20) + 1)).unwrap_err().cause.contains("larger than 1048576 bytes")
    );
}
