//! Every class at once, from its declared keys, so that a new class is covered without being named here.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use engine_abi::entvars_t;
use fastrand::Rng;
use scene::{Buttons, Scene, Vec3};
use sdk::keys::{ClassInfo, Key, KeyKind, Shape};

use crate::{printed, range, restart_round};

const ODD_NUMBERS: [&str; 12] =
    ["0", "-1", "1", "2", "0.001", "0.1", "50", "255", "99999", "-99999", "1e30", "-1e30"];
const NAMES: [&str; 5] = ["a", "b", "c", "d", "e"];

fn placeable() -> Vec<ClassInfo> {
    let mut classes = sdk::keys::classes();
    // That one would end the match before the rest had been tried.
    classes.retain(|class| {
        class.shape != Shape::Hidden && !["worldspawn", "trigger_endsection"].contains(&class.name)
    });
    classes.retain(|class| !class.name.starts_with("test_"));
    classes
}

fn place(scene: Scene, class: &ClassInfo, at: Vec3, keys: &str) -> Scene {
    match class.shape {
        Shape::Brush => {
            let [low, high] = [at - 24.0, at + 24.0];
            let corners = [low.x, low.y, low.z, high.x, high.y, high.z];
            scene.brush(class.name, corners, &format!("origin={} {} {}; {keys}", at.x, at.y, at.z))
        }
        _ => scene.point(class.name, at, keys),
    }
}

fn file_for(kind: KeyKind) -> Option<&'static str> {
    match kind {
        KeyKind::Sound => Some("fans/fan1.wav"),
        KeyKind::Model => Some("models/w_medkit.mdl"),
        KeyKind::Sprite => Some("sprites/laserbeam.spr"),
        _ => None,
    }
}

/// What the engine knows of each of the map's entities, less the clocks and the links to other edicts.
fn snapshot(scene: &Scene) -> BTreeMap<usize, String> {
    let named = scene.host().entities().into_iter().filter(|entity| !entity.targetname.is_empty());
    let describe = |entity: scene::Entity| {
        let vars = entvars_t {
            ltime: 0.0,
            nextthink: 0.0,
            animtime: 0.0,
            owner: std::ptr::null_mut(),
            ..entity.vars
        };
        (entity.id.index(), format!("{} {vars:?}", entity.classname))
    };
    named.map(describe).collect()
}

#[test]
fn a_round_that_ends_with_everything_in_motion_leaves_the_map_as_it_was_loaded() {
    let mut scene = range().point("path_corner", [0.0, 600.0, 100.0], "targetname=corner; target=far").point(
        "path_corner",
        [900.0, 600.0, 100.0],
        "targetname=far",
    );
    scene = scene.point("path_track", [0.0, 500.0, 100.0], "targetname=rail; target=end");
    scene = scene.point("path_track", [900.0, 500.0, 100.0], "targetname=end");
    scene = scene.point("trigger_relay", Vec3::Z, "targetname=it; killtarget=victim");
    scene = scene.point("trigger_relay", Vec3::Z, "targetname=it; killtarget=it; delay=2");
    for (index, class) in placeable().iter().enumerate() {
        let at = Vec3::new(-400.0 + 80.0 * (index % 11) as f32, -700.0 + 80.0 * (index / 11) as f32, 25.0);
        let target = match class.name {
            "func_train" | "trigger_camera" => "corner",
            "func_tracktrain" => "rail",
            _ => "far",
        };
        let files =
            class.keys.iter().filter_map(|key| Some(format!("{}={}; ", key.name, file_for(key.kind)?)));
        let keys =
            format!("{}target={target}; speed=20; distance=90; wait=5; delay=2", files.collect::<String>());
        scene = place(scene, class, at, &format!("targetname=it; {keys}"));
        scene = place(scene, class, at + Vec3::Z * 200.0, &format!("targetname=victim; {keys}"));
    }
    scene.join();
    // What starts by itself, such as a falling item or a flickering sprite, has settled or is left out.
    scene.wait_ms(3000);
    let (settling, edicts) = (snapshot(&scene), scene.host().entities().len());
    scene.wait_ms(530);
    let mut loaded = snapshot(&scene);
    loaded.retain(|index, state| settling.get(index) == Some(state));
    assert!(
        loaded.len() * 10 > settling.len() * 9 && loaded.len() > 150,
        "{} of {}",
        loaded.len(),
        settling.len()
    );

    scene.fire("it");
    scene.wait_ms(500);
    let disturbed = snapshot(&scene);
    assert!(loaded.iter().filter(|(index, state)| disturbed.get(index) != Some(state)).count() > 90);

    restart_round(&mut scene);
    scene.wait_ms(3000);
    let rebuilt = snapshot(&scene);
    for (index, state) in &loaded {
        let fields = state.split(", ").zip(rebuilt[index].split(", "));
        let changed: Vec<_> = fields.filter(|(before, after)| before != after).collect();
        assert_eq!(changed, [], "{}", &state[..30]);
    }
    assert_eq!(scene.host().entities().len(), edicts);
}

fn odd_value(key: &Key, random: &mut Rng) -> String {
    let mut number = || random.choice(ODD_NUMBERS).unwrap();
    match key.kind {
        KeyKind::Vector | KeyKind::Color => [number(), number(), number()].join(" "),
        KeyKind::Name | KeyKind::Target => random.choice(NAMES).unwrap().into(),
        KeyKind::Choice(choices) => random.choice(choices).unwrap().0.to_string(),
        KeyKind::Text => random.choice(["a", "%s%n", "#Key", "*1", "zzzzzzzzzzzz"]).unwrap().into(),
        kind => match file_for(kind) {
            Some(file) => {
                random.choice([file, file, file, "gone.spr", "*1", "models/w_medkit.mdl"]).unwrap().into()
            }
            None => number().into(),
        },
    }
}

fn odd_keys(class: &ClassInfo, random: &mut Rng) -> String {
    let mut keys = format!("spawnflags={}; ", random.u16(..) & random.u16(..));
    for key in &class.keys {
        match key.kind {
            KeyKind::Flag(_) => {}
            KeyKind::TargetKeys => keys.extend(NAMES.map(|name| format!("{name}={}; ", random.u8(..2)))),
            // Few, or nothing would be left to do anything.
            _ if key.name == "killtarget" && random.u8(..20) != 0 => {}
            _ if random.u8(..3) != 0 => keys += &format!("{}={}; ", key.name, odd_value(key, random)),
            _ => {}
        }
    }
    if random.u8(..4) == 0 {
        let common =
            ["skin", "body", "sequence", "effects", "scale", "frame", "framerate", "health", "avelocity"];
        keys += &format!("{}={}", random.choice(common).unwrap(), random.choice(ODD_NUMBERS).unwrap());
    }
    keys
}

/// The scene fails by itself on a panic, an engine error, an overflowed channel or a value too wide to send.
fn play_random_map(seed: u64) {
    println!("seed {seed}");
    let classes = placeable();
    let (mut random, mut scene) = (Rng::with_seed(seed), range().seed(seed).set("mp_respawndelay", 0));
    for _ in 0..120 {
        let class = random.choice(&classes).unwrap();
        let at =
            Vec3::new(random.i16(-600..600).into(), random.i16(-200..200).into(), random.i16(0..80).into());
        scene = place(scene, class, at, &odd_keys(class, &mut random));
    }
    let ada = scene.connect("Ada");
    scene.client(ada).engine().check_predictions(false);
    scene.type_command(ada, "join");
    scene.hold(ada, Buttons::FORWARD | Buttons::ATTACK);
    for round in 0..2 {
        for name in NAMES {
            scene.server_command(&format!("mt_fire {name}"));
            scene.tap(ada, Buttons::USE, 400);
        }
        scene.set_cvar("sv_restartround", 0.01);
        scene.wait_until(500, |scene| scene.logged("Restart_Round") > round);
    }
    assert_eq!(scene.client(ada).record().disconnected, None);
    assert_eq!(printed(&scene, "edicts are in use"), 0);
}

#[test]
fn no_arrangement_of_entities_stops_the_server() {
    let seeds = std::env::var("MINDTEAM_SEEDS").map_or(12, |count| count.parse().unwrap());
    let failed: Vec<u64> =
        (0..seeds).filter(|&seed| catch_unwind(|| play_random_map(seed)).is_err()).collect();
    assert_eq!(failed, [0; 0]);
}

/// A crowd of one class, round a player who sets them all off with every command.
fn play_crowd(class: &ClassInfo) {
    println!("{}", class.name);
    let mut scene = range()
        .brush("trigger_multiple", [-300.0, -300.0, 0.0, 300.0, 300.0, 99.0], "target=it; wait=0.001")
        .point("test_tally", Vec3::Z, "targetname=it")
        .point("info_target", [200.0, 0.0, 40.0], "targetname=far");
    let files = class.keys.iter().filter_map(|key| Some(format!("{}={}; ", key.name, file_for(key.kind)?)));
    let words = "z".repeat(60);
    let keys = format!(
        "message={words}; pattern={words}; {}targetname=it; target=far; LightningStart=far; LightningEnd=it; \
         LaserTarget=far; count=4; dmg=2; movesnd=1; sounds=1; wait=0.01; speed=1000; life=0.1",
        files.collect::<String>()
    );
    for index in 0..120 {
        let at = Vec3::new((index % 20 - 10) as f32, (index / 20) as f32, 25.0);
        scene = place(scene, class, at, &format!("{keys}; style={}", 32 + index % 32));
    }
    let ada = scene.join();
    scene.client(ada).engine().check_predictions(false);
    let body = scene.player(ada).entity.id;
    scene.act(|host| host.set_origin(body, Vec3::new(0.0, 0.0, 37.0)));
    scene.wait_ms(300);
    assert_ne!(printed(&scene, "it counts"), 0);
    scene.set_cvar("sv_restartround", 0.01);
    scene.wait_until(500, |scene| scene.logged("Restart_Round") > 0);
    scene.wait_ms(100);
    assert_eq!(scene.client(ada).record().disconnected, None);
}

#[test]
fn no_crowd_of_one_class_drops_a_client() {
    let fails = |class: &ClassInfo| catch_unwind(AssertUnwindSafe(|| play_crowd(class))).is_err();
    let failed: Vec<&str> = placeable().into_iter().filter(fails).map(|class| class.name).collect();
    assert_eq!(failed, [""; 0]);
}
