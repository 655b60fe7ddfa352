//! Whatever its keys, and whatever gets in its way, a mover keeps answering.

use sdk::keys::KeyKind;

use super::*;
use crate::restart_round;

const CLASSES: [&str; 12] = [
    "button_target",
    "func_button",
    "func_conveyor",
    "func_door",
    "func_door_rotating",
    "func_pendulum",
    "func_plat",
    "func_rot_button",
    "func_rotating",
    "func_water",
    "momentary_door",
    "momentary_rot_button",
];
/// Under the 256 entities that a client can be sent.
const DOORS_IN_A_SCENE: usize = 128;

fn keys_of(class: &str) -> Vec<sdk::keys::Key> {
    sdk::keys::classes().into_iter().find(|it| it.name == class).unwrap().keys
}

fn every_combination_of_flags(class: &str) -> Vec<u32> {
    let bits = keys_of(class)
        .into_iter()
        .filter_map(|key| if let KeyKind::Flag(bit) = key.kind { Some(bit) } else { None });
    bits.fold(vec![0], |all, bit| all.iter().flat_map(|&flags| [flags, flags | bit]).collect())
}

fn pose(entity: &scene::Entity) -> [[f32; 3]; 2] {
    [entity.vars.origin, entity.vars.angles]
}

/// Uses a door until it has been at its far end and is home again.
#[track_caller]
fn assert_all_cycle(scene: &mut Scene, homes: &[scene::Entity]) {
    let now = |scene: &Scene| -> Vec<_> { homes.iter().map(|home| scene.entity(home.id).unwrap()).collect() };
    let user = scene.host().entities()[0].id;
    // Each is used on the next step of the way that it has not been seen to take.
    let mut steps = vec![0; homes.len()];
    for _ in 0..40 {
        for ((door, home), step) in now(scene).iter().zip(homes).zip(&mut steps) {
            let is_still = door.vars.velocity == [0.0; 3] && door.vars.avelocity == [0.0; 3];
            *step += usize::from(is_still && (pose(door) == pose(home)) == (*step % 2 == 0) && *step < 3);
            if *step < 3 {
                scene.act(|host| host.use_entity(door.id, user));
            }
        }
        scene.wait_ms(70);
        if steps.iter().all(|&step| step == 3) {
            return;
        }
    }
    let stuck = homes.iter().zip(steps).filter(|(_, step)| *step < 3);
    panic!(
        "stuck: {:?}",
        stuck.map(|(door, step)| (&door.classname, door.vars.spawnflags, step)).collect::<Vec<_>>()
    );
}

/// All the doors stand in one place, and sweep the floor round the middle of the range.
fn doors(class: &str, flags: &[u32]) -> (Scene, Vec<scene::Entity>) {
    let (corners, keys) = match class {
        "func_door_rotating" => ([0.0, -4.0, 0.0, 160.0, 4.0, 160.0], "distance=90; speed=900"),
        _ => ([-160.0, -160.0, 170.0, 160.0, 160.0, 178.0], "angle=-2; lip=-164; speed=1700"),
    };
    let add = |scene: Scene, flags| {
        scene.brush(class, corners, &format!("{keys}; wait=0.1; movesnd=1; stopsnd=1; spawnflags={flags}"))
    };
    let scene = flags.iter().fold(range(), add);
    let mut doors = scene.entities_of_class(class);
    (scene, doors.split_off(doors.len() - flags.len()))
}

#[test]
fn every_door_cycles_with_every_combination_of_flags() {
    for class in ["func_door", "func_water", "func_door_rotating"] {
        for flags in every_combination_of_flags(class).chunks(DOORS_IN_A_SCENE) {
            let (mut scene, homes) = doors(class, flags);
            assert_all_cycle(&mut scene, &homes);
            assert_all_cycle(&mut scene, &homes);
        }
    }
}

#[test]
fn every_door_still_answers_after_meeting_a_player_and_a_dropped_gun() {
    const PASSABLE: u32 = 8;
    for class in ["func_door", "func_door_rotating"] {
        let solid: Vec<u32> =
            every_combination_of_flags(class).into_iter().filter(|flags| flags & PASSABLE == 0).collect();
        for flags in solid.chunks(DOORS_IN_A_SCENE) {
            let (mut scene, homes) = doors(class, flags);
            let ada = scene.join();
            let (body, user) = (scene.player(ada).entity.id, scene.host().entities()[0].id);
            let mut turned_back = 0;
            // One of these is in the way of each door, wherever it starts and whichever way it turns.
            for spot in [[60.0, 60.0, 36.1], [60.0, -60.0, 36.1], [120.0, 0.0, 36.1]] {
                scene.create_entity(
                    "weapon_ak47",
                    &[("origin", &format!("{} {} 1", spot[0] + 30.0, spot[1] * 1.5))],
                );
                scene.act(|host| host.set_origin(body, spot.into()));
                for door in &homes {
                    scene.act(|host| host.use_entity(door.id, user));
                }
                let motion = |scene: &Scene| -> Vec<Vec3> {
                    let doors = homes.iter().map(|home| scene.entity(home.id).unwrap());
                    doors.map(|door| door.velocity() + Vec3::from(door.vars.avelocity)).collect()
                };
                for _ in 0..30 {
                    let before = motion(&scene);
                    scene.wait_ms(10);
                    turned_back +=
                        before.iter().zip(motion(&scene)).filter(|(was, is)| was.dot(*is) < 0.0).count();
                }
            }
            assert!(turned_back >= flags.len() / 2, "only {turned_back} were blocked");
            scene.leave(ada);
            assert_all_cycle(&mut scene, &homes);
        }
    }
}

#[test]
fn a_door_closes_over_a_dropped_gun_and_a_lift_carries_one() {
    let mut scene = range()
        .brush("func_door", LEAF, "targetname=it; angle=-1; speed=500; spawnflags=1")
        .brush("func_plat", [-64.0, -64.0, 100.0, 64.0, 64.0, 116.0], "targetname=it; height=100; speed=500");
    scene.create_entity("weapon_ak47", &[("origin", "104 0 4")]);
    let carried = scene.create_entity("weapon_ak47", &[("origin", "0 0 120")]);
    scene.wait_ms(200);
    scene.fire("it");
    scene.wait_ms(500);
    assert_eq!(last(&scene, "func_door").origin(), Vec3::ZERO);
    assert_near(scene.entity(carried).unwrap().origin().z, 16.0, 0.1);
}

#[test]
fn no_value_of_any_key_upsets_the_server() {
    const VALUES: [&str; 9] = ["0", "-1", "1", "3", "1e30", "-1e30", "1e-30", "0.001", "90"];
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..8 {
        let mut scene = range();
        for (number, class) in CLASSES.iter().cycle().take(48).enumerate() {
            let mut keys = format!("spawnflags={}; targetname=n{}", random.u32(..2048), number % 6);
            for key in keys_of(class).iter().filter(|key| !key.name.starts_with("render")) {
                let value = match key.kind {
                    KeyKind::Number | KeyKind::Choice(_) | KeyKind::Vector => {
                        random.choice(VALUES).unwrap().to_owned()
                    }
                    KeyKind::Target if key.name != "killtarget" || number % 16 == 0 => {
                        format!("n{}", random.u8(..8))
                    }
                    _ => continue,
                };
                keys += &format!("; {}={value}", key.name);
            }
            scene = if number < 4 {
                scene.point(class, OVERHEAD, &keys)
            } else {
                scene.brush(class, PANEL, &keys)
            };
        }
        let ada = scene.join();
        let edicts = scene.host().entities().len();
        for name in 0..6 {
            scene.server_command(&format!("mt_fire n{name}"));
            scene.wait_ms(200);
        }
        restart_round(&mut scene);
        scene.wait_ms(100);
        assert_eq!(scene.client(ada).record().disconnected, None);
        assert!(scene.host().entities().len() <= edicts);
        assert!(
            scene
                .host()
                .entities()
                .iter()
                .all(|it| pose(it).as_flattened().iter().all(|part| part.is_finite()))
        );
    }
}

#[test]
fn a_door_that_sets_itself_off_without_end_does_not_flood_clients_with_sounds() {
    let keys = "targetname=it; target=it; spawnflags=32; distance=0; movesnd=1; stopsnd=1";
    let mut scene = range().brush("func_door_rotating", LEAF, keys);
    let ada = scene.join();
    scene.fire("it");
    scene.wait_ms(1000);
    assert!((5..=11).contains(&scene.client(ada).sounds_played("doorstop")));
}

#[test]
fn a_round_that_ends_with_everything_in_motion_leaves_the_map_as_it_loaded() {
    let keys = "targetname=it; angle=90; distance=90; speed=20; height=100; wait=1; movesnd=1; sounds=1";
    let mut scene = CLASSES.iter().fold(range(), |scene, class| scene.brush(class, LEAF, keys));
    let state = |scene: &Scene| -> Vec<_> {
        let movers = scene.host().entities().into_iter().filter(|it| it.targetname == "it");
        movers
            .map(|it| (pose(&it), it.vars.velocity, it.vars.avelocity, it.vars.frame, it.vars.speed))
            .collect()
    };
    let fresh = state(&scene);
    scene.fire("it");
    scene.wait_ms(150);
    let changed = state(&scene).iter().zip(&fresh).filter(|(now, was)| now != was).count();
    assert_eq!(changed, CLASSES.len() - 1, "all but the momentary door move");
    restart_round(&mut scene);
    scene.wait_ms(1500);
    assert_eq!(state(&scene), fresh);
}
