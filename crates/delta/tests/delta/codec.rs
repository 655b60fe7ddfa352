use delta::{BitReader, BitWriter, Codec, DecodeError, Field, FieldMask, Kind, Misfit, Script, Structure};

use crate::{our_script, shared};

const NOW: f64 = 100.0;

fn one_field(definition: &str) -> Codec {
    let script = Script::parse(&format!("clientdata_t none {{ DEFINE_DELTA( {definition} ) }}")).unwrap();
    script.tables()[0].codec().unwrap()
}

fn store(field: &Field, record: &mut [u8], value: f64) {
    let word = match field.kind {
        Kind::Byte | Kind::Short | Kind::Integer => value as i64 as u32,
        _ => (value as f32).to_bits(),
    };
    record[field.offset..][..field.width].copy_from_slice(&word.to_le_bytes()[..field.width]);
}

fn encode(codec: &Codec, from: &[u8], to: &[u8]) -> (Vec<u8>, Vec<Misfit>) {
    let mut out = BitWriter::default();
    let misfits = codec.write(&mut out, codec.changed(from, to), to, NOW);
    (out.into_bytes(), misfits)
}

/// What arrives when `value` is sent in a field, and whether it was said to fit.
fn send(definition: &str, value: f64) -> (f64, bool) {
    let codec = one_field(definition);
    let (mut received, mut sent) = ([0; 512], [0; 512]);
    store(&codec.fields()[0], &mut sent, value);
    let (bytes, misfits) = encode(&codec, &received, &sent);
    codec.read(&mut BitReader::new(&bytes), &mut received, NOW).unwrap();
    (codec.fields()[0].value(&received), misfits.is_empty())
}

#[test]
fn a_delta_is_a_length_a_mask_a_sign_and_a_magnitude() {
    let codec = one_field("health, DT_SIGNED | DT_FLOAT, 5, 2.0");
    let mut record = [0; 512];
    store(&codec.fields()[0], &mut record, -2.9);
    #[allow(clippy::unusual_byte_groupings)]
    let expected = 0b0101_1_00000001_001_u16;
    assert_eq!(encode(&codec, &[0; 512], &record).0, expected.to_le_bytes());
}

#[test]
fn values_are_cut_towards_zero_and_clamped() {
    let signed = "health, DT_SIGNED | DT_FLOAT, 8, 4.0";
    assert_eq!(send(signed, 1.49), (1.25, true));
    assert_eq!(send(signed, -31.99), (-31.75, true));
    assert_eq!(send(signed, -32.0), (-31.75, false));
    assert_eq!(send(signed, 500.0), (31.75, false));
    assert!(!send(signed, f64::NAN).1);
    assert_eq!(send("health, DT_FLOAT, 8, 1.0", -1.0), (255.0, false));
    assert_eq!(send("flags, DT_INTEGER, 3, 1.0", 8.0), (7.0, false));
    assert_eq!(send("flags, DT_BYTE, 8, 2.0", 200.0), (72.0, false));
    assert_eq!(send("flags, DT_INTEGER, 32, 1.0", u32::MAX.into()), (u32::MAX.into(), true));
    assert_eq!(send("health, DT_ANGLE, 8, 1.0", -90.0), (270.0, true));
}

#[test]
fn an_old_time_arrives_as_long_ago_but_a_far_future_is_a_misfit() {
    let window = "health, DT_TIMEWINDOW_8, 8, 1.0";
    assert_eq!(send(window, 99.5), (99.5, true));
    assert_eq!(send(window, 3.0), (98.73_f32.into(), true));
    assert_eq!(send(window, 102.0), (101.27_f32.into(), false));
    assert_eq!(send("health, DT_TIMEWINDOW_BIG, 13, 4.0", 350.25), (350.25, true));
}

#[test]
fn text_is_sent_whole_and_cannot_overrun_its_field() {
    let codec = one_field("physinfo, DT_STRING, 1, 1.0");
    let (mut received, mut sent) = ([0; 512], [0; 512]);
    sent[codec.fields()[0].offset..][..6].copy_from_slice(br"\mv\cs");
    let (bytes, _) = encode(&codec, &received, &sent);
    codec.read(&mut BitReader::new(&bytes), &mut received, NOW).unwrap();
    assert_eq!(received, sent);
    let cut = codec.read(&mut BitReader::new(&bytes[..4]), &mut received, NOW);
    assert_eq!(cut, Err(DecodeError::CutOff));
    let endless = codec.read(&mut BitReader::new(&[0xff; 400]), &mut received, NOW);
    assert_eq!(endless, Err(DecodeError::TextTooLong { field: "physinfo".into() }));
}

#[test]
fn whatever_is_in_range_survives_our_tables_within_its_rounding() {
    let mut random = fastrand::Rng::with_seed(1);
    for table in our_script().tables() {
        let codec = table.codec().unwrap();
        let numbers = || {
            let plain = |field: &&Field| field.kind != Kind::String;
            codec.fields().iter().filter(plain).filter(|field| field.post_multiplier == 1.0)
        };
        let mut received = vec![0; codec.record_size()];
        let mut sent = received.clone();
        for _ in 0..200 {
            let before = sent.clone();
            for field in numbers() {
                let (lowest, highest) = match (field.kind, field.range()) {
                    (Kind::Angle, _) => (0.0, 359.0),
                    (Kind::TimeWindow8 | Kind::TimeWindowBig, (ahead, ago)) => (NOW - ago, NOW - ahead),
                    (_, range) => range,
                };
                let choices =
                    [lowest, highest, lowest + (highest - lowest) * random.f64(), field.value(&sent)];
                store(field, &mut sent, choices[random.usize(..4)]);
            }
            let (bytes, misfits) = encode(&codec, &before, &sent);
            assert_eq!(misfits, []);
            codec.read(&mut BitReader::new(&bytes), &mut received, NOW).unwrap();
            for field in numbers() {
                assert!((field.value(&sent) - field.value(&received)).abs() <= field.rounding(), "{field:?}");
            }
        }
    }
}

#[test]
fn a_mask_can_force_a_field_but_not_invent_one() {
    let mut out = BitWriter::default();
    one_field("flags, DT_INTEGER, 6, 1.0").write(&mut out, FieldMask(u64::MAX), &[0; 512], NOW);
    assert_eq!(out.bit_len(), 3 + 8 + 6);
}

/// Valve's engine wrote these bits, and the offsets in them are its compiler's.
#[test]
fn the_tables_in_real_demos_decode_and_agree_with_our_offsets() {
    const SVC_DELTADESCRIPTION: u8 = 14;
    for name in ["basic", "weapon"] {
        let Some(demo) = shared(&format!("data/demos/{name}.dem")) else { return };
        for structure in Structure::ALL {
            let header = [&[SVC_DELTADESCRIPTION], structure.name().as_bytes(), &[0]].concat();
            let start = demo.windows(header.len()).position(|window| window == header).unwrap();
            let mut input = BitReader::new(&demo[start + header.len()..]);
            let count = input.read(16).unwrap() as usize;
            let codec = Codec::from_description(&mut input, count).unwrap();
            assert!(count >= 14);
            for field in codec.fields() {
                let offset = structure.locate(&field.name).map(|(offset, _)| offset);
                assert_eq!(offset, Some(field.offset), "{field:?}");
            }
        }
    }
}
