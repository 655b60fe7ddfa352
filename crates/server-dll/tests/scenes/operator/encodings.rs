//! An operator's files, as people save them.

use super::{faults, told, typed};
use crate::range;

/// The one word of these files that is not ASCII.
const WORD: &str = "火线";
const WORD_IN_GBK: &[u8] = b"\xBB\xF0\xCF\xDF";

type Save = fn(&str) -> Vec<u8>;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.replace('\n', "\r\n").encode_utf16().flat_map(bytes).collect()
}

const WAYS: [(&str, Save); 10] = [
    ("plain", |text| text.into()),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("CR", |text| text.replace('\n', "\r").into()),
    ("BOM", |text| format!("\u{feff}{text}").into()),
    ("UTF-16 LE", |text| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes)),
    ("UTF-16 BE", |text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes)),
    ("unmarked UTF-16", |text| utf16(text, u16::to_le_bytes)),
    ("GBK", |text| text.split(WORD).map(str::as_bytes).collect::<Vec<_>>().join(WORD_IN_GBK)),
    ("blank lines", |text| format!("\n\n{}", text.replace('\n', " \t\n\n")).into()),
    ("upper case", |text| text.to_uppercase().into()),
];

#[test]
fn every_file_that_the_game_reads_means_the_same() {
    for (way, save) in WAYS {
        let mut scene = range()
            .brush("trigger_endsection", [0.0, 0.0, 0.0, 8.0, 8.0, 8.0], "targetname=end; spawnflags=1")
            .file("game.cfg", save("mp_fraglimit 7\n// 火线\nmp_armor 9\nhostname \"火线\"\n"))
            .file("motd.txt", save("1 火线\n2 火线\n"))
            .file("mapcycle.txt", save("absent\n// 火线\ntwo \"\\minplayers\\9\\\"\none\n"))
            .file("config/radio.toml", save("format = 1\n[menus.radio1.calls]\n1 = { text = \"火线!\" }\n"))
            .file("config/sounds.toml", save("format = 1\n# 火线\n[sounds.death]\nvolume = 0.2\n"))
            .file("maps/one.bsp", content::file("maps/mt_range.bsp").unwrap())
            .file("maps/two.bsp", content::file("maps/mt_range.bsp").unwrap());
        let ada = scene.join();
        typed(&mut scene, ada, "radio1 1; kill");

        let cvars = ["mp_fraglimit", "mp_armor", "hostname"].map(|name| scene.host().cvar(name).unwrap());
        assert_eq!(cvars, ["7", "9", WORD], "{way}");
        let mut lines = scene.client(ada).console();
        lines.retain(|line| line.contains(WORD));
        assert_eq!(lines, ["1 火线", "2 火线", "(RADIO) Ada: 火线!"], "{way}");
        let sounds = scene.client(ada).record().sounds;
        assert!(sounds.iter().any(|sound| sound.path.contains("die") && sound.volume < 0.21), "{way}");
        assert_eq!(told(&scene, ada, "\u{fffd}"), 0, "{way}");

        scene.fire("end");
        scene.wait_until(20_000, |scene| scene.host().maps_started() > 1);
        assert_eq!(scene.host().map_name().to_lowercase(), "one", "{way}");
        assert_eq!(faults(&scene, "skipping a map of the cycle: there is no map").len(), 1, "{way}");
    }
}

#[test]
fn a_config_that_the_engine_would_misread_is_named_with_the_cause() {
    for (way, save) in WAYS {
        let cause = match way {
            "CR" => Some("has lines that end in a lone CR"),
            "BOM" => Some("starts with a byte-order mark"),
            _ => way.contains("UTF-16").then_some("is UTF-16"),
        };
        for path in ["server.cfg", "listenserver.cfg"] {
            let faults = faults(&range().file(path, save("sv_password abc\nhostname \"火线\"\n")), path);
            assert_eq!(faults.len(), cause.iter().len(), "{way}: {faults:?}");
            assert!(faults.iter().zip(cause).all(|(fault, cause)| fault.contains(cause)), "{faults:?}");
        }
    }
}
