use game::messages::MOTD;
use scene::Buttons;

use super::{faults, shows, told, typed};
use crate::range;

#[test]
fn each_player_is_shown_it_once_on_entering_until_they_attack_or_time_passes() {
    let mut scene = range().set("hostname", "Our Place").file("motd.txt", "Be kind: 100% %s\n#Rules");
    let ada = scene.join();
    assert!(shows(&scene, ada, "Our PlaceBe kind: 100% %s\n#Rules"));
    scene.press(ada, Buttons::ATTACK, 50);
    let late = scene.connect("Bo");
    typed(&mut scene, ada, "fullupdate; kill");
    assert_eq!([ada, late].map(|player| shows(&scene, player, "Be kind")), [false, true]);
    scene.wait_ms(10_000);
    assert_eq!((shows(&scene, late, "Be kind"), told(&scene, ada, "Be kind")), (false, 1));
    typed(&mut scene, ada, "showmotd");
    assert!(shows(&scene, ada, "Be kind"));
}

#[test]
fn a_long_one_is_cut_between_characters_with_a_warning() {
    let mut scene = range().latency_ms(250).file("motd.txt", format!("a{}", "火".repeat(2000)));
    let ada = scene.join();
    scene.wait_ms(2000);
    let parts = scene.client(ada).messages::<MOTD>();
    assert_eq!(
        parts.iter().map(|part| part.text.as_str()).collect::<String>(),
        format!("a{}", "火".repeat(511))
    );
    assert_eq!(parts.iter().position(|part| part.is_last), Some(parts.len() - 1));
    assert!(faults(&scene, "motd.txt")[0].contains("only its first 1536 bytes"));
}

#[test]
fn a_missing_file_is_reported_once_and_an_empty_name_means_none() {
    for (name, warnings) in [("news.txt", 1), ("", 0)] {
        let mut scene = range().set("motdfile", name);
        let [ada, _] = [scene.join(), scene.join()];
        typed(&mut scene, ada, "showmotd");
        assert_eq!(scene.client(ada).messages::<MOTD>(), []);
        assert_eq!(
            (faults(&scene, "motdfile").len(), told(&scene, ada, "no message of the day")),
            (warnings, 1)
        );
    }
}

#[test]
fn leaving_in_the_middle_of_it_leaves_nothing_for_the_next_player() {
    let mut scene = range().file("motd.txt", "words ".repeat(250));
    let ada = scene.connect("Ada");
    scene.wait_until(1000, |scene| !scene.client(ada).messages::<MOTD>().is_empty());
    assert!(scene.client(ada).messages::<MOTD>().iter().all(|part| !part.is_last));
    scene.leave(ada);
    let bo = scene.connect("Bo");
    scene.wait_ms(2000);
    assert_eq!(scene.client(bo).messages::<MOTD>().len(), 25);
}

#[test]
fn a_server_with_the_engines_default_name_takes_the_games() {
    for (given, shown) in [("Half-Life", "Mind-Team"), ("Half-Life 24/7", "Half-Life 24/7")] {
        assert_eq!(range().set("hostname", given).host().cvar("hostname").unwrap(), shown);
    }
}
