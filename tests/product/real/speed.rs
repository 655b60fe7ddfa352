//! `bench`'s match on Xash3D, by the processor time of the whole server. It prints figures, and asserts no speed.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use delta::{Field, Script, Structure};
use engine_abi::CONTENTS_EMPTY;
use formats::bsp::Bsp;

use super::XASH_32;
use super::crowd::Puppet;
use super::plan::{self, FRAMES_A_SECOND, MAP};
use super::process::{Process, bare_engine, free_port};
use super::server::MAP_STARTED;
use crate::support::{mindteam, packed, succeeds};

const PLAYERS: u16 = 32;
const SECONDS: u32 = 20;
const ROUNDS: usize = 3;
const ENGINE_SETTINGS: &str = "+sleeptime 5 +log on +public 0 +sv_lan 1";

#[derive(Debug)]
struct Figures {
    share_of_a_core: f64,
    bytes_a_client_second: f64,
}

/// Those that Half-Life asks for at each spawn and shot. The engine would search the disk for a missing one each time.
const PEERS_MODELS: &str =
    "player shell v_crowbar w_crowbar p_crowbar v_9mmhandgun w_9mmhandgun p_9mmhandgun w_weaponbox hgibs";

/// The sprites, and enough spawn points that Half-Life need not kill anyone to free one.
fn add_entities(game: &Path) {
    let map = Bsp::parse(&fs::read(game.join(format!("maps/{MAP}.bsp"))).unwrap()).unwrap();
    let mut text = map.entities.clone();
    let is_free = |x, y, z| map.contents_at(&map.models[0], 1, [x, y, z]) == CONTENTS_EMPTY;
    for (x, y) in
        (0..169_i16).map(|cell| (f32::from(cell % 13 - 6) * 160.0, f32::from(cell / 13 - 6) * 160.0))
    {
        if is_free(x, y, 40.0) && !is_free(x, y, 30.0) {
            text += &format!("{{\n\"classname\" \"info_player_deathmatch\"\n\"origin\" \"{x} {y} 40\"\n}}\n");
        }
    }
    text += &plan::sprites(plan::ENTITIES);
    fs::write(game.join(format!("maps/{MAP}.ent")), text).unwrap();
}

fn play_for(seconds: f32, crowd: &mut [Puppet], fields: &[Field]) {
    let (began, step) = (Instant::now(), Duration::from_secs(1) / FRAMES_A_SECOND as u32);
    for count in 1..=(seconds / step.as_secs_f32()) as u32 {
        crowd.iter_mut().for_each(|puppet| puppet.play(fields));
        thread::sleep((began + step * count).saturating_duration_since(Instant::now()));
    }
}

fn measure(prepare: impl Fn(&Path)) -> Figures {
    let (engine, port) = (bare_engine(XASH_32), free_port());
    succeeds(mindteam().arg("install").arg(engine.path()).arg("--from").arg(packed()));
    let game = engine.path().join("mindteam");
    add_entities(&game);
    prepare(&game);
    let script = Script::parse(&fs::read_to_string(game.join("delta.lst")).unwrap()).unwrap();
    let command = script.table(Structure::UserCmd).unwrap();

    let mut xash = Command::new(engine.path().join("xash"));
    xash.current_dir(engine.path()).env("LD_LIBRARY_PATH", engine.path());
    xash.args(["-game", "mindteam", "-ip", "127.0.0.1", "-noip6", "-port", &port.to_string()]);
    xash.args(["+sys_ticrate", &FRAMES_A_SECOND.to_string(), "+maxplayers", &PLAYERS.to_string()]);
    let settings = plan::SETTINGS.map(|setting| format!("+{setting} ")).concat() + ENGINE_SETTINGS;
    xash.args(settings.split_whitespace()).args(["+map", MAP]);
    let mut server = Process::start(xash);
    server.wait_for(MAP_STARTED);

    let mut crowd = Vec::new();
    for number in 1..=PLAYERS {
        crowd.push(Puppet::connect(port, number));
        play_for(0.05, &mut crowd, &command.fields);
    }
    play_for(1.0, &mut crowd, &command.fields);
    crowd.iter_mut().for_each(|puppet| puppet.say("join"));
    play_for(6.0, &mut crowd, &command.fields);

    crowd.iter_mut().for_each(|puppet| (puppet.packets, puppet.bytes) = (0, 0));
    server.run_for(Duration::from_millis(5));
    let before = server.processor_time();
    play_for(SECONDS as f32, &mut crowd, &command.fields);
    let share_of_a_core = (server.processor_time() - before).as_secs_f64() / f64::from(SECONDS);
    let kills = server
        .run_for(Duration::from_millis(50))
        .iter()
        .filter(|it| it.contains("\" killed \"") || it.contains("suicide"))
        .count();
    let fewest = crowd.iter().map(|puppet| puppet.packets).min().unwrap();
    let bytes: u64 = crowd.iter().map(|puppet| puppet.bytes).sum();
    let bytes_a_client_second = bytes as f64 / f64::from(u32::from(PLAYERS) * SECONDS);
    println!(
        "{share_of_a_core:.3} of a core, {bytes_a_client_second:.0} bytes, {fewest} packets, {kills} deaths"
    );
    assert!(fewest > 15 * u64::from(SECONDS), "a player was not being sent the game");
    assert!(bytes_a_client_second > 3000.0, "the players are not moving");
    assert_eq!(server.lines.iter().find(|line| line.contains("panic in")), None);
    Figures { share_of_a_core, bytes_a_client_second }
}

#[test]
#[ignore = "needs MINDTEAM_XASH32, MINDTEAM_HLSDK and MINDTEAM_HLSDK_MOD"]
fn beside_half_life() {
    let place = |variable| env::var_os(variable).unwrap_or_else(|| panic!("set {variable}"));
    let as_half_life = |game: &Path| {
        fs::copy(place("MINDTEAM_HLSDK"), game.join("dlls/server.so")).unwrap();
        fs::copy(Path::new(&place("MINDTEAM_HLSDK_MOD")).join("delta.lst"), game.join("delta.lst")).unwrap();
        for name in PEERS_MODELS.split(' ') {
            fs::copy(game.join("models/mt/gr.mdl"), game.join(format!("models/{name}.mdl"))).unwrap();
        }
    };
    for _ in 0..ROUNDS {
        let (ours, theirs) = (measure(|_| {}), measure(as_half_life));
        println!(
            "ours over Half-Life's: {:.2} of the time, and {:.2} of the bytes",
            ours.share_of_a_core / theirs.share_of_a_core,
            ours.bytes_a_client_second / theirs.bytes_a_client_second
        );
    }
}
