//! Starting, stopping and running several hosts.

use host::{Config, Error, LoadedLibrary};

use crate::rig::{Rig, config};

fn seeded(seed: u64) -> Rig {
    Rig::unloaded(Config { seed, ..config() }, &[]).unwrap().loaded()
}

fn roll(rig: &mut Rig) -> i32 {
    rig.inside(|| engine!(pfnRandomLong(0, 1_000_000)))
}

fn rolls(seed: u64) -> Vec<i32> {
    let mut rig = seeded(seed);
    (0..20).map(|_| roll(&mut rig)).collect()
}

#[test]
fn hosts_share_nothing_on_one_thread_or_many() {
    let alone = [1, 2].map(rolls);
    assert_ne!(alone[0], alone[1]);
    let (mut one, mut two) = (seeded(1), seeded(2));
    let interleaved: (Vec<_>, Vec<_>) = (0..20).map(|_| (roll(&mut one), roll(&mut two))).unzip();
    assert_eq!(<[_; 2]>::from(interleaved), alone);
    assert_eq!(
        [1, 2].map(|seed| std::thread::spawn(move || rolls(seed))).map(|it| it.join().unwrap()),
        alone
    );
}

#[test]
fn a_host_can_run_inside_the_call_of_another() {
    let after_inner = seeded(1).inside(|| {
        rolls(2);
        engine!(pfnRandomLong(0, 1_000_000))
    });
    assert_eq!(after_inner, rolls(1)[0]);
}

#[test]
fn dropping_a_host_lets_the_game_clean_up() {
    let Rig { host, game } = Rig::new();
    let entities = host.entities().len();
    drop(host);
    let calls = game.calls.take();
    assert_eq!((&*calls[0], &*calls[calls.len() - 1]), ("deactivate", "shutdown"));
    assert_eq!(calls.iter().filter(|call| call.starts_with("free ")).count(), entities);
}

#[test]
fn what_is_not_a_server_library_is_refused() {
    for hidden in [&["GiveFnptrsToDll"], &["GetEntityAPI2"]] {
        assert!(matches!(Rig::unloaded(config(), hidden), Err(Error::Library(_))));
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "text").unwrap();
    assert!(LoadedLibrary::open(file.path()).err().unwrap().to_string().contains("not a library"));
}

#[test]
fn a_bad_map_leaves_the_old_one_running() {
    let mut config = config();
    let lab = config.files.read("maps/lab.bsp").unwrap().into_owned();
    config.files = config.files.with_file("maps/cut.bsp", &lab[..lab.len() / 2]);
    let mut rig = Rig::unloaded(config, &[]).unwrap().loaded();
    assert!(rig.host.load_map("cut").unwrap_err().to_string().contains("cut off"));
    rig.host.command("changelevel nowhere").unwrap();
    assert!(rig.host.warnings()[0].contains("maps/nowhere.bsp"));
    rig.host.step().unwrap();
    assert_eq!((rig.host.map_name(), rig.calls()), ("lab".into(), vec![]));
}
