use scene::Scene;
use scene::host::Sound;

use super::faults;
use crate::{duel, printed, range, shoot};

const TABLE: &str = "config/sounds.toml";

/// What Ada hears of Bo's voice in that many hits.
fn cries(scene: &mut Scene, hits: usize) -> Vec<Sound> {
    let [ada, bo] = duel(scene, 100.0);
    for _ in 0..hits {
        scene.set_health(bo, 1000.0);
        shoot(scene, ada);
        scene.wait_ms(400);
    }
    let is_cry = |sound: &Sound| sound.entity == 2 && sound.channel == engine_abi::CHAN_VOICE;
    scene.client(ada).record().sounds.into_iter().filter(is_cry).collect()
}

#[test]
fn the_shipped_tables_have_no_mistakes() {
    let mut scene = range();
    assert_eq!(cries(&mut scene, 1).len(), 1);
    assert_eq!((faults(&scene, "config/"), printed(&scene, "goes without")), (vec![], 0));
}

#[test]
fn the_table_gives_a_sounds_variants_range_volume_and_pitch() {
    let table = "format = 1\n[sounds.pain]\nvariants = ['own.wav', 'mt\\die1.wav']\nrange = 500\nvolume = 0.2\npitch = 120";
    let own = content::file("sound/mt/pain1.wav").unwrap();
    let cries = cries(&mut range().file(TABLE, table).file("sound/own.wav", own), 12);
    assert!(
        cries.iter().all(|cry| (cry.attenuation, cry.pitch) == (2.0, 120) && (cry.volume - 0.2).abs() < 0.01)
    );
    let counts = ["own.wav", "mt/die1.wav"].map(|path| cries.iter().filter(|cry| cry.path == path).count());
    assert!(counts[0] > 0 && counts[1] > 0 && counts[0] + counts[1] == 12, "{counts:?}");
}

#[test]
fn no_variants_is_silence() {
    assert_eq!(cries(&mut range().file(TABLE, "format = 1\n[sounds.pain]\nvariants = []"), 1), []);
}

#[test]
fn a_mistake_is_told_with_its_line_and_remedy_and_costs_only_its_entry() {
    for (line, fault) in [
        ("range = 10", "pain.range is 10; write a number from 251 to 64000"),
        ("range = nan", "pain.range is NaN; write a number from 251 to 64000"),
        ("rang = 500", "pain.rang is not a key; did you mean `range`?"),
        ("pitch = \"high\"", "pain.pitch is of the wrong kind; write a number"),
        ("variants = [\"no.wav\"]", "pain.variants names \"no.wav\": no such file under sound/"),
    ] {
        let table =
            format!("format = 1\n[sounds.pain]\nvolume = 0.2\n{line}\n[sounds.hit_flesh]\nvariants = []");
        let mut scene = range().file(TABLE, table);
        let cry = cries(&mut scene, 1).remove(0);
        assert!(cry.path.starts_with("mt/pain") && cry.volume == 1.0, "{cry:?}");
        assert_eq!(scene.client(scene.players()[0]).sounds_played("hit_"), 0);
        let faults = faults(&scene, TABLE);
        assert!(faults.len() == 1 && faults[0].contains(&format!("{TABLE}:4: {fault}")), "{faults:?}");
    }
}
