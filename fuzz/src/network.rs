//! `delta.lst`, deltas and demos.

use std::sync::LazyLock;

use delta::{BitReader, BitWriter, Codec, FieldMask, Script};
use demo::{Demo, Error, Packet, Session, Shown};

use crate::keep;

static OURS: LazyLock<Script> =
    LazyLock::new(|| Script::parse(include_str!("../../assets/delta.lst")).unwrap());

/// Reads a delta, and writes every field of what it made.
fn relay(codec: &Codec, input: &mut BitReader) {
    let mut record = vec![0; codec.record_size()];
    keep(codec.read(input, &mut record, 100.0));
    keep(codec.changed(&vec![0; record.len()], &record));
    keep(codec.write(&mut BitWriter::default(), FieldMask(u64::MAX), &record, 100.0));
    codec.fields().iter().for_each(|field| keep((field.range(), field.rounding())));
}

pub fn script(file: &[u8]) {
    let Ok(script) = Script::parse(&formats::text::decode(file)) else { return };
    keep(script.goldsrc_problems());
    for codec in script.tables().iter().flat_map(|table| table.codec()) {
        relay(&codec, &mut BitReader::new(file));
    }
}

/// The first byte chooses one of our tables, or else how many fields the input describes.
pub fn deltas(file: &[u8]) {
    let Some((&choice, rest)) = file.split_first() else { return };
    let (choice, input) = (usize::from(choice), &mut BitReader::new(rest));
    let codec = match choice.checked_sub(OURS.tables().len()) {
        None => OURS.tables()[choice].codec().ok(),
        Some(count) => Codec::from_description(input, count).ok(),
    };
    codec.iter().for_each(|codec| relay(codec, input));
}

fn receive(session: &mut Session, packet: &Packet) -> Result<(), Error> {
    let snapshot = session.receive(packet)?;
    let records = snapshot.client.iter().chain(snapshot.entities.iter().flat_map(|all| all.values()));
    records.take(2).for_each(|record| keep(record.get("origin[0]")));
    Ok(())
}

pub fn demo(file: &[u8]) {
    let mut session = Session::default();
    let played = Demo::parse(file).and_then(|demo| demo.play(|packet| receive(&mut session, packet)));
    keep(played.map_err(|error| error.to_string()));
}

/// An `svc_deltadescription` of each of our tables, cut to its first fields for speed.
static DESCRIPTIONS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let text =
        |out: &mut BitWriter, text: &str| text.bytes().chain([0]).for_each(|it| out.write(it.into(), 8));
    let describe = |table: &delta::Table| {
        let (mut out, fields) = (BitWriter::default(), &table.fields[..4]);
        out.write(14, 8);
        text(&mut out, table.structure.name());
        out.write(fields.len() as u32, 16);
        for field in fields {
            for (value, bits) in [(1, 3), (0x7F, 8), (1 << field.kind as u32, 32)] {
                out.write(value, bits);
            }
            text(&mut out, &field.name);
            for (value, bits) in [(field.offset as u32, 16), (1, 8), (field.bits, 8), (4000, 32), (4000, 32)]
            {
                out.write(value, bits);
            }
        }
        out.into_bytes()
    };
    OURS.tables().iter().flat_map(describe).collect()
});

/// Packets that each follow their length. A whole demo spends most mutations on bytes that are skipped.
pub fn packets(mut file: &[u8]) {
    let shown = Shown { origin: [0.0; 3], eye_height: 0.0, health: 0, view_model: 0 };
    let (mut session, mut packet) =
        (Session::default(), Packet { at: 0, seconds: None, sequence: 0, messages: &DESCRIPTIONS, shown });
    receive(&mut session, &packet).unwrap();
    while let Some((&length, rest)) = file.split_first() {
        (packet.messages, file) = rest.split_at(rest.len().min(length.into()));
        packet.sequence += 1;
        keep(receive(&mut session, &packet));
    }
}
