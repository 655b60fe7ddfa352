use game::messages::{SayText, ShowMenu};

use super::{faults, shows, teams, told, typed};
use crate::range;

const SCRIPT: &str = "config/radio.toml";

#[test]
fn a_call_from_the_menu_is_read_and_heard_by_the_team_alone() {
    let mut scene = range();
    let [ada, bo, cy] = teams(&mut scene, ["GR", "BL", "GR"]);
    let weapon = scene.client(ada).screen().view_model;
    typed(&mut scene, ada, "radio3");
    assert!(shows(&scene, ada, "Reports1. Understood.2. Enemy in sight!"));
    typed(&mut scene, ada, "slot2");
    let got = |player| {
        (
            told(&scene, player, "(RADIO) Ada: Enemy in sight!"),
            scene.client(player).sounds_played("radio_enemy"),
        )
    };
    assert_eq!([ada, bo, cy].map(got), [(1, 1), (0, 0), (1, 1)]);
    assert!(!shows(&scene, ada, "Reports"));
    assert_eq!(scene.client(ada).screen().view_model, weapon);
    typed(&mut scene, ada, "slot2");
    assert_ne!(scene.client(ada).screen().view_model, weapon);
}

#[test]
fn a_menu_closes_on_zero_in_time_or_for_the_bag_chooser_and_then_takes_no_answer() {
    let mut scene = range();
    let ada = scene.join();
    typed(&mut scene, ada, "radio1");
    typed(&mut scene, ada, "slot9");
    assert!(shows(&scene, ada, "Orders"));
    typed(&mut scene, ada, "slot10; menuselect 1");
    assert!(!shows(&scene, ada, "Orders"));
    typed(&mut scene, ada, "radio1");
    typed(&mut scene, ada, "buy");
    assert!(!shows(&scene, ada, "Orders") && shows(&scene, ada, "Choose a bag"));
    typed(&mut scene, ada, "radio1");
    assert!(shows(&scene, ada, "Orders") && !shows(&scene, ada, "Choose a bag"));
    scene.wait_ms(17_000);
    assert!(!shows(&scene, ada, "Orders"));
    typed(&mut scene, ada, "menuselect 1; radio1; menuselect 0; radio1; menuselect 255; menuselect -1");
    assert_eq!(scene.client(ada).messages::<SayText>(), []);
}

#[test]
fn the_dead_onlookers_and_modes_without_teams_have_no_radio() {
    let mut scene = range();
    let (ada, bo) = (scene.join(), scene.connect("Bo"));
    typed(&mut scene, ada, "radio1; kill; menuselect 1");
    typed(&mut scene, bo, "radio1; radio1 1");
    assert_eq!([ada, bo].map(|player| told(&scene, player, "Only the living")), [1, 2]);

    let mut scene = range().set("mp_gamemode", "ffa");
    let ada = scene.join();
    typed(&mut scene, ada, "radio1 1");
    assert_eq!((told(&scene, ada, "no radio"), scene.client(ada).sounds_played("radio")), (1, 0));
}

#[test]
fn a_lone_caller_is_limited_like_chat_and_their_menu_is_not_inherited() {
    let mut scene = range();
    let ada = scene.join();
    typed(&mut scene, ada, &format!("{} radio1", "RADIO2 1;".repeat(9)));
    assert_eq!(scene.client(ada).sounds_played("radio_go"), 4);
    scene.leave(ada);
    let bo = scene.join();
    typed(&mut scene, bo, "menuselect 1");
    assert_eq!(scene.client(bo).sounds_played("radio"), 0);
}

#[test]
fn an_operators_menu_replaces_one_and_may_need_several_messages() {
    let text = "火".repeat(14);
    let calls: String =
        (2..=9).map(|key| format!("{key} = {{ text = \"{text}\", sound = \"own.wav\" }}\n")).collect();
    let script = format!("format = 1\n[menus.radio2]\ncalls = {{}}\n[menus.radio1.calls]\n{calls}");
    let own = content::file("sound/mt/radio_no.wav").unwrap();
    let mut scene = range().file(SCRIPT, script).file("sound/own.wav", own);
    let ada = scene.join();
    typed(&mut scene, ada, "radio1");
    let parts = scene.client(ada).messages::<ShowMenu>();
    assert_eq!(parts.iter().map(|part| part.has_more).collect::<Vec<_>>(), [true, true, false]);
    assert_eq!(parts[2].keys, 0b11_1111_1110);
    assert_eq!(scene.client(ada).texts().iter().filter(|row| row.text.ends_with(&text)).count(), 8);
    typed(&mut scene, ada, "slot9; radio2; radio3 1");
    assert_eq!(["own.wav", "radio_yes"].map(|sound| scene.client(ada).sounds_played(sound)), [1, 1]);
    assert_eq!(told(&scene, ada, "no such menu"), 1);
}

#[test]
fn each_mistake_is_told_with_its_line_and_remedy_and_the_built_in_menu_stands() {
    let calls = |line: &str| format!("format = 1\n[menus.radio1.calls]\n1 = {{ text = \"Mine\" }}\n{line}");
    for (script, fault) in [
        (calls("2 = { txet = \"a\" }"), ":4: radio1.calls.2.txet is not a key; did you mean `text`?"),
        (calls("10 = { text = \"a\" }"), ":4: radio1.calls.10 is no number key; use 1 to 9"),
        (calls("2 = { text = \"\" }"), ":4: radio1.calls.2.text has 0 bytes; write 1 to 44"),
        (
            calls("2 = { text = \"a\", sound = \"no.wav\" }"),
            ":4: radio1.calls.2.sound names \"no.wav\": no such file under sound/",
        ),
        (calls("2 = { text = a }"), ":4: "),
        (
            "format = 1\n[menus.radio4]".into(),
            ":2: radio4 is not used by the game; use one of radio1, radio2, radio3",
        ),
        ("\nformat = 2".into(), ":2: format is 2; this version of the game reads `format = 1`"),
    ] {
        let mut scene = range().file(SCRIPT, script);
        let ada = scene.join();
        typed(&mut scene, ada, "radio1 1");
        let faults = faults(&scene, SCRIPT);
        assert!(faults.len() == 1 && faults[0].contains(&format!("{SCRIPT}{fault}")), "{faults:?}");
        assert_eq!(told(&scene, ada, "Cover me."), 1);
    }
}
