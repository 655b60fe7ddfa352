//! Demos that Valve's engine wrote, whole and damaged.

mod made_up;

use std::path::Path;

use delta::Structure;
use demo::{Demo, Error, Session, Shown, Snapshot};

fn shared(name: &str) -> Option<Vec<u8>> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/data/demos").join(name);
    let bytes = std::fs::read(&path).ok();
    if bytes.is_none() {
        assert!(std::env::var_os("MINDTEAM_REQUIRE_SHARED").is_none(), "{} is missing", path.display());
        eprintln!("{} is missing", path.display());
    }
    bytes
}

fn both() -> impl Iterator<Item = Vec<u8>> {
    ["basic.dem", "weapon.dem"].into_iter().filter_map(shared)
}

/// The session, and each packet's snapshot beside what the client showed when the next packet came.
fn decode(bytes: &[u8]) -> Result<(Session, Vec<(Snapshot, Shown)>), Error> {
    let (mut session, mut pairs, mut last) = (Session::default(), Vec::new(), None);
    Demo::parse(bytes)?.play(|packet| {
        pairs.extend(last.take().map(|snapshot| (snapshot, packet.shown)));
        // What loads the map was kept from the time of connecting, and nothing was shown of it.
        let snapshot = Some(session.receive(packet)?.clone()).filter(|_| packet.seconds.is_some());
        last = snapshot.filter(|snapshot| snapshot.client.is_some());
        Ok(())
    })?;
    Ok((session, pairs))
}

#[test]
fn every_delta_is_decoded() {
    use Structure::*;
    let basic = vec![(ClientData, 290), (Entity, 223), (Player, 206)];
    let weapon = vec![(ClientData, 737), (Entity, 144), (Player, 655), (WeaponData, 1190)];
    for (name, counts, descriptions) in [("basic.dem", basic, 219), ("weapon.dem", weapon, 213)] {
        let Some(bytes) = shared(name) else { continue };
        let (session, _) = decode(&bytes).unwrap();
        assert_eq!(Vec::from_iter(session.deltas().clone()), counts);
        assert_eq!(session.descriptions(), descriptions);
    }
}

/// Both were recorded on a listen server, where nothing is left to predict when a packet has come.
#[test]
fn the_decoded_player_is_the_one_that_the_client_showed() {
    for bytes in both() {
        let (session, pairs) = decode(&bytes).unwrap();
        let mut places = Vec::new();
        for (snapshot, shown) in &pairs {
            let get = |field| snapshot.client.as_ref().unwrap().get(field).unwrap();
            let decoded = Shown {
                origin: ["origin[0]", "origin[1]", "origin[2]"].map(|field| get(field) as f32),
                eye_height: get("view_ofs[2]") as f32,
                health: get("health") as i32,
                view_model: get("viewmodel") as i32,
            };
            assert_eq!(decoded, *shown);
            assert!(snapshot.entities.as_ref().unwrap().contains_key(&session.player()));
            places.push(shown.origin);
        }
        places.dedup();
        assert!(pairs.len() > 250 && places.len() > 50, "{} {}", pairs.len(), places.len());
    }
}

#[test]
fn the_pistol_loses_its_rounds_one_at_a_time() {
    const USP: u32 = 16;
    let Some(bytes) = shared("weapon.dem") else { return };
    let (_, pairs) = decode(&bytes).unwrap();
    let pistol = pairs.iter().filter_map(|(snapshot, _)| snapshot.weapons.get(&USP)?.get("m_iClip"));
    let mut rounds = Vec::from_iter(pistol);
    rounds.dedup();
    assert_eq!(rounds, [12.0, 11.0, 10.0, 9.0, 8.0, 7.0, 6.0, 5.0, 4.0, 3.0]);
}

#[test]
fn valves_engine_finds_each_field_where_we_do() {
    for bytes in both() {
        let (session, _) = decode(&bytes).unwrap();
        for structure in Structure::ALL {
            for field in session.table(structure).unwrap().fields() {
                let ours = structure.locate(&field.name).map(|(offset, _)| offset);
                assert_eq!(ours, Some(field.offset), "{} of {}", field.name, structure.name());
            }
        }
    }
}

#[test]
fn a_file_that_is_cut_off_or_unfinished_says_so() {
    for mut bytes in both() {
        for end in (6..bytes.len()).step_by(bytes.len() / 23).chain([bytes.len() - 1]) {
            assert!(matches!(decode(&bytes[..end]), Err(Error::CutOff { .. })), "at {end}");
        }
        bytes.truncate(bytes.len() / 2);
        bytes[540..544].fill(0);
        assert_eq!(decode(&bytes).err(), Some(Error::Unfinished));
    }
}

#[test]
fn damage_is_reported_or_harmless() {
    let mut random = fastrand::Rng::with_seed(6);
    for bytes in both() {
        let mut messages = Vec::new();
        let collect = |packet: &demo::Packet| {
            messages.extend(packet.at..packet.at + packet.messages.len());
            Ok(())
        };
        Demo::parse(&bytes).unwrap().play(collect).unwrap();
        let mut refused = 0;
        for _ in 0..150 {
            let mut damaged = bytes.clone();
            for _ in 0..3 {
                damaged[random.usize(..bytes.len())] = random.u8(..);
                damaged[messages[random.usize(..messages.len())]] = random.u8(..);
            }
            refused += usize::from(decode(&damaged).is_err());
        }
        assert!(refused > 50, "{refused}");
    }
}
