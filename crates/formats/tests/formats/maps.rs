use formats::bsp::{Bsp, Error, contents};
use formats::entities;
use formats::wad::Wad;

use crate::shared_files;

fn small_map() -> Option<Vec<u8>> {
    shared_files("maps").into_iter().find(|(name, _)| name == "gchimp_normal.bsp").map(|(_, bytes)| bytes)
}

#[test]
fn real_maps_load() {
    for (name, bytes) in shared_files("maps") {
        let bsp = Bsp::parse(&bytes).unwrap_or_else(|error| panic!("{name}: {error}"));
        let entities = entities::parse(&bsp.entities).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_eq!(entities[0].classname(), Some("worldspawn"), "{name}");
        for face in &bsp.faces {
            let plane = bsp.planes[usize::from(face.plane)];
            assert!(bsp.corners(face).all(|corner| plane.distance_to(corner).abs() < 0.5), "{name}");
        }
        for spawn in entities.iter().filter(|entity| entity.classname() == Some("info_player_start")) {
            let leaf = bsp.leaf_at(spawn.vector("origin").unwrap());
            assert_eq!(bsp.leaves[leaf].contents, contents::EMPTY, "{name}");
            assert!(bsp.visible_leaves(leaf).contains(leaf), "{name}");
        }
    }
}

#[test]
fn real_wads_hold_whole_textures() {
    for (name, bytes) in shared_files("wads") {
        let wad = Wad::parse(&bytes).unwrap();
        assert!(wad.find(&wad.lumps[0].name.to_uppercase()).is_some(), "{name}");
        for lump in &wad.lumps {
            let texture = lump.texture().unwrap();
            assert_eq!(texture.picture.unwrap().levels[0].len() as u32, texture.width * texture.height);
        }
        assert!(Wad::parse(&bytes[..bytes.len() / 2]).unwrap_err().to_string().contains("cut off"));
    }
}

#[test]
fn other_files_are_named_for_what_they_are() {
    let cause = |bytes: &[u8]| Bsp::parse(bytes).unwrap_err().to_string();
    assert!(cause(b"").contains("empty"));
    assert!(cause(b"<html>").contains("not a BSP map"));
    assert!(cause(b"PK\x03\x04").contains("unpack"));
    assert!(cause(b"VBSP\x14\0\0\0").contains("Source"));
    assert!(cause(&[29, 0, 0, 0]).contains("Quake"));
    assert!(cause(&[30, 0, 0, 0, 1]).contains("cut off"));
}

#[test]
fn a_cut_off_map_says_so() {
    let Some(bytes) = small_map() else { return };
    for length in (4..bytes.len() - 4).step_by(97) {
        assert!(matches!(Bsp::parse(&bytes[..length]), Err(Error::CutOff { .. })), "{length}");
    }
}

#[test]
fn a_node_that_is_its_own_child_is_refused() {
    let Some(mut bytes) = small_map() else { return };
    let nodes = u32::from_le_bytes(bytes[44..48].try_into().unwrap()) as usize;
    bytes[nodes + 4..nodes + 6].fill(0);
    assert!(Bsp::parse(&bytes).unwrap_err().to_string().contains("loop"));
}

#[test]
fn a_damaged_map_is_refused_or_safe_to_walk() {
    let Some(original) = small_map() else { return };
    let mut random = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for _ in 0..2000 {
        let mut bytes = original.clone();
        for _ in 0..4 {
            bytes[random.usize(..6000)] = random.u8(..);
        }
        let Ok(bsp) = Bsp::parse(&bytes) else {
            refused += 1;
            continue;
        };
        let point = [(); 3].map(|()| random.f32() * 512.0 - 256.0);
        bsp.visible_leaves(bsp.leaf_at(point));
        assert!((0..4).all(|hull| bsp.contents_at(&bsp.models[0], hull, point) < 0));
        assert!(bsp.faces.iter().flat_map(|face| bsp.corners(face)).flatten().all(f32::is_finite));
    }
    assert!((1..2000).contains(&refused));
}
