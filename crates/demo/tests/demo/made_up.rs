//! What the real demos happen not to hold: events, baselines of classes, and entities that go.

use delta::BitWriter;
use demo::{Error, Fault, Packet, Record, Session, Shown, Snapshot};

/// Each a value and its size in bits.
type Bits = Vec<(u32, u32)>;

fn text(text: &str) -> Bits {
    text.bytes().chain([0]).map(|byte| (byte.into(), 8)).collect()
}

/// Describes a table whose one field is the integer `body`.
fn describe(structure: &str) -> Bits {
    let all_seven = vec![(1, 16), (1, 3), (0x7F, 8), (8, 32)];
    let place_and_scale = vec![(0, 16), (1, 8), (8, 8), (4000, 32), (4000, 32)];
    [vec![(14, 8)], text(structure), all_seven, text("body"), place_and_scale].concat()
}

fn body(value: u32) -> Bits {
    vec![(1, 3), (1, 8), (value, 8)]
}

const UNCHANGED: (u32, u32) = (0, 3);

fn receive(session: &mut Session, sequence: u32, messages: &[Bits]) -> Result<Snapshot, Error> {
    let bytes = |message: &Bits| {
        let mut out = BitWriter::default();
        message.iter().for_each(|&(value, bits)| out.write(value, bits));
        out.into_bytes()
    };
    let messages = &Vec::from_iter(messages.iter().flat_map(bytes));
    let shown = Shown { origin: [0.0; 3], eye_height: 0.0, health: 0, view_model: 0 };
    session.receive(&Packet { at: 0, seconds: None, sequence, messages, shown }).cloned()
}

fn bodies<'a>(records: impl IntoIterator<Item = &'a Record>) -> Vec<f64> {
    records.into_iter().map(|record| record.get("body").unwrap()).collect()
}

#[test]
fn events_are_read_with_and_without_arguments() {
    let bare = vec![(7, 10), (0, 1), (1, 1), (50, 16)];
    let with_arguments = [vec![(7, 10), (1, 1), (3, 11), (1, 1)], body(4), vec![(0, 1)]].concat();
    let queued = [vec![(3, 8), (2, 5)], bare, with_arguments].concat();
    let reliable = [vec![(21, 8), (7, 10)], body(9), vec![(0, 1)]].concat();
    let snapshot = receive(&mut Session::default(), 1, &[describe("event_t"), queued, reliable]).unwrap();
    assert_eq!(bodies(&snapshot.events), [4.0, 9.0]);
}

#[test]
fn an_entity_starts_from_its_baseline_its_class_or_its_neighbour_and_can_go() {
    let baselines = [vec![(22, 8), (1, 11), (1, 2)], body(10), vec![(0xFFFF, 16), (1, 6)], body(20)].concat();
    let own = vec![(1, 1), (0, 1), (0, 1), (0, 1), UNCHANGED];
    let of_class = vec![(0, 1), (0, 1), (9, 6), (0, 1), (1, 1), (0, 6), UNCHANGED];
    let like_the_first = vec![(0, 1), (1, 1), (900, 11), (0, 1), (0, 1), (1, 1), (2, 6), UNCHANGED];
    let whole = [vec![(40, 8), (3, 16)], own, of_class, like_the_first, vec![(0, 16)]].concat();
    let session = &mut Session::default();
    let entities = receive(session, 5, &[describe("entity_state_t"), baselines, whole]).unwrap().entities;
    assert_eq!(bodies(entities.unwrap().values()), [10.0, 20.0, 10.0]);

    let without_the_tenth =
        |count, base| vec![(41, 8), (count, 16), (base, 8), (1, 1), (0, 1), (10, 6), (0, 16)];
    let entities = receive(session, 6, &[without_the_tenth(2, 5)]).unwrap().entities;
    assert_eq!(Vec::from_iter(entities.unwrap().into_keys()), [1, 900]);
    assert!(receive(session, 7, &[without_the_tenth(2, 4)]).unwrap().entities.is_none());
    let miscounted = receive(session, 8, &[without_the_tenth(3, 5)]);
    assert!(matches!(miscounted, Err(Error::Message { fault: Fault::EntityCount { found: 2, .. }, .. })));
}

#[test]
fn entities_that_each_follow_the_last_cannot_outrun_their_numbers() {
    let read = |count: u32| {
        let entities = [(1, 1), (0, 1), (0, 1), UNCHANGED].repeat(count as usize);
        let whole = [vec![(40, 8), (count, 16)], entities, vec![(0, 16)]].concat();
        receive(&mut Session::default(), 1, &[describe("entity_state_t"), whole]).err()
    };
    assert_eq!(read(2047), None);
    assert!(matches!(read(2048), Some(Error::Message { fault: Fault::NoSuch { number: 2048, .. }, .. })));
}

#[test]
fn a_packet_or_a_file_past_its_size_is_refused() {
    let idle =
        |length| receive(&mut Session::default(), 1, &[vec![(1, 8); length]]).map_err(|it| it.to_string());
    idle(256 << 10).unwrap();
    assert!(idle((256 << 10) + 1).unwrap_err().contains("larger than 262144 bytes"));
    let mut file = vec![0; (1 << 30) + 1];
    file[..13].copy_from_slice(b"HLDEMO\0\0\x05\0\0\0\x30");
    assert!(demo::Demo::parse(&file).err().unwrap().to_string().contains("larger than 1024 MiB"));
}
