//! The packed server on the embedded host, through changes of map, of mode and of players.

use std::env;

use engine_abi::{IN_ATTACK, usercmd_t};
use host::{Config, Files, HeapUse, Host, Listener, LoadedLibrary};

use crate::hosted::{ENDING, take_turn};
use crate::support::{packed, packed_libraries};

const SPELL_SECONDS: usize = 90;
/// What the heap may gain from the first pass through the modes to any later one.
const SLACK_BYTES: isize = 256 << 10;

/// A person comes or goes every ten seconds. Returns the most edicts in use.
fn play_spell(host: &mut Host, people: &mut Vec<Listener>, random: &mut fastrand::Rng) -> usize {
    let mut edicts = 0;
    for second in 0..SPELL_SECONDS {
        people.retain(|person| host.client(person.id).is_some());
        if second % 10 == 0 && people.len() > random.usize(..3) {
            host.disconnect(people.swap_remove(random.usize(..people.len())).id).unwrap();
        } else if second % 10 == 0 {
            people.push(host.connect_listener(&format!("Person {}", random.u32(..)), 10).unwrap());
        }
        let buttons = if random.bool() { IN_ATTACK as u16 } else { 0 };
        let command = usercmd_t {
            msec: 10,
            forwardmove: 250.0,
            viewangles: [0.0, random.f32() * 360.0, 0.0],
            buttons,
            ..Default::default()
        };
        for frame in 0..100 {
            for person in &mut *people {
                person.acknowledge();
                // They fail while the person is signing on.
                _ = host.run_command(person.id, command, random.u32(..));
                _ = (frame == 0 && second % 10 == 1).then(|| host.client_command(person.id, "join"));
            }
            host.step().unwrap();
        }
        edicts = edicts.max(host.entities().len());
    }
    edicts
}

#[test]
fn nothing_panics_and_memory_and_edicts_stay_level() {
    let Some([server, _]) = packed_libraries(ENDING) else { return };
    let hours: f64 = env::var("MINDTEAM_SOAK_HOURS").map_or(0.0, |text| text.parse().unwrap());
    let (_turn, mut library) = (take_turn(), LoadedLibrary::open(&server).unwrap());
    assert!(library.meter_heap());
    let mut host = Host::new(Box::new(library), Config::new(Files::default().with_folder(packed()))).unwrap();
    host.command("bot_quota 8; mp_maptable \"\"").unwrap();
    let (modes, mut people, mut random) =
        (host.command("mt_modes").unwrap(), Vec::new(), fastrand::Rng::with_seed(1));
    let (mut passes, mut kills) = (Vec::new(), 0);
    while passes.len() < 2 || host.elapsed() < hours * 3600.0 {
        let mut edicts = 0;
        for (index, mode) in modes.iter().enumerate() {
            host.set_cvar("mp_gamemode", mode).unwrap();
            host.load_map(["mt_depot", "mt_outpost"][(index + passes.len()) % 2]).unwrap();
            edicts = edicts.max(play_spell(&mut host, &mut people, &mut random));
            kills += host.take_log().iter().filter(|line| line.contains("\" killed \"")).count();
            assert_eq!(host.take_console().into_iter().find(|line| line.starts_with("error: ")), None);
        }
        host.load_map("mt_range").unwrap();
        passes.push((HeapUse::now().bytes, edicts));
    }
    let ((bytes, edicts), later) = (passes[0], &passes[1..]);
    println!(
        "{:.1} hours, {} maps, {kills} kills; heap and edicts by pass: {passes:?}",
        host.elapsed() / 3600.0,
        host.maps_started()
    );
    assert!(host.errors().is_empty() && kills > 0, "{:?}", host.errors());
    assert!(
        bytes > 0 && later.iter().all(|pass| pass.0 < bytes + SLACK_BYTES && pass.1 < 2 * edicts),
        "{passes:?}"
    );
}
