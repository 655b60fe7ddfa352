//! What the modes rely on in `mt_outpost`.

use formats::bsp::{Bsp, Model};
use glam::Vec3;

use super::of_class;
use super::shipped::map;
use super::soundness::check_visibility;
use super::walk::{Spot, Walk};

const GR_HOME: Spot = [0, 1344, 36];
const BL_HOME: Spot = [0, -1712, 36];
const STRIDE: i32 = 16;
const RUN_SPEED: i32 = 250;

fn named<'a>(bsp: &'a Bsp, class: &str, name: &str) -> &'a Model {
    let entities = of_class(bsp, class);
    let entity = entities.iter().find(|entity| entity.get("targetname") == Some(name)).expect(name);
    &bsp.models[entity.get("model").unwrap()[1..].parse::<usize>().unwrap()]
}

#[test]
fn it_culls_something_and_nothing_in_sight() {
    let (min, max) = (Vec3::new(-1408.0, -1856.0, 0.0), Vec3::new(1408.0, 2048.0, 240.0));
    assert!(check_visibility(&map("mt_outpost"), min, max) > 0.0);
}

#[test]
fn it_can_be_walked_without_jumping_and_has_no_traps() {
    let walk = Walk::new(&map("mt_outpost"), STRIDE, GR_HOME, &[]);
    for (place, spot) in [
        ("BL's camp", BL_HOME),
        ("the souk", [1104, -256, 36]),
        ("the storehouse", [640, 288, 36]),
        ("headquarters", [208, 448, 36]),
        ("the top of the ladder", [-480, -240, 196]),
    ] {
        assert!(walk.distance(spot).is_some(), "{place}");
    }
    assert_eq!(walk.trap(), None);
}

#[test]
fn defenders_reach_each_site_a_few_seconds_first() {
    let bsp = map("mt_outpost");
    let walks = [GR_HOME, BL_HOME].map(|home| Walk::new(&bsp, STRIDE, home, &[]));
    for name in ["site_a", "site_b"] {
        let site = named(&bsp, "func_bomb_target", name);
        let [gr, bl] = walks.each_ref().map(|walk| walk.distance_to_touch(site).unwrap());
        assert!((2 * RUN_SPEED..6 * RUN_SPEED).contains(&(bl - gr)), "{name}: GR walk {gr}, BL {bl}");
    }
}

#[test]
fn either_gate_leads_to_the_portal_and_nothing_else_does() {
    let bsp = map("mt_outpost");
    let portal = named(&bsp, "func_escapezone", "portal");
    let gates = ["escape_gate_west", "escape_gate_east"].map(|name| named(&bsp, "func_breakable", name));
    let reaches_portal =
        |home, shut: &[&Model]| Walk::new(&bsp, STRIDE, home, shut).distance_to_touch(portal).is_some();
    assert!(gates.iter().all(|gate| reaches_portal(BL_HOME, &[gate])));
    assert!(!reaches_portal(BL_HOME, &gates) && !reaches_portal(GR_HOME, &gates));
}
