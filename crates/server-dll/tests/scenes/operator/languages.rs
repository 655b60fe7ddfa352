//! The server sends keys, and each client translates (N57).

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use formats::translation::Translation;

use super::{teams, told, typed};
use crate::range;

#[test]
fn each_player_reads_notices_marks_and_radio_calls_in_their_own_language() {
    let mut scene = range().file("mapcycle.txt", "mt_depot").set("mp_chatdelay", 0);
    let [ada, bo] = teams(&mut scene, ["GR", "GR"]);
    typed(&mut scene, bo, "cl_language schinese");
    typed(&mut scene, ada, "radio1 1; votemap mt_depot; say_team hello");
    let english = ["(RADIO) Ada: Cover me.", "Ada wants to change the map to mt_depot", "(TEAM) Ada: hello"];
    let chinese = ["(无线电) Ada: 掩护我。", "Ada 提议将地图换为 mt_depot", "(队伍) Ada: hello"];
    let read = |player| [english, chinese].map(|lines| lines.map(|line| told(&scene, player, line)));
    assert_eq!([ada, bo].map(read), [[[1; 3], [0; 3]], [[0; 3], [1; 3]]]);
}

#[test]
fn a_players_name_and_words_are_never_a_key_or_a_format() {
    let mut scene = range().file("mapcycle.txt", "mt_depot");
    let [ada, odd] = ["Ada", "A #Dead"].map(|name| scene.connect(name));
    scene.act(|host| host.client_command(odd.into(), "say \x07Team_BL\x07 #Team_BL %s1"));
    typed(&mut scene, odd, "votemap mt_depot");
    assert_eq!(told(&scene, ada, "A #Dead: Team_BL  #Team_BL %s1"), 1);
    assert_eq!(told(&scene, ada, "Vote: A #Dead wants"), 1);
}

#[test]
fn without_the_toolkit_keys_are_read_in_english() {
    let mut scene = range().file("mapcycle.txt", "mt_depot").without_vgui();
    let ada = scene.join();
    typed(&mut scene, ada, "radio1 1; votemap mt_depot");
    assert_eq!(
        ["(RADIO) Ada: Cover me.", "map to mt_depot has passed"].map(|line| told(&scene, ada, line)),
        [1; 2]
    );
}

fn keys_in(path: &Path, keys: &mut BTreeSet<String>) {
    if path.is_dir() {
        return fs::read_dir(path).unwrap().for_each(|entry| keys_in(&entry.unwrap().path(), keys));
    }
    let text = fs::read_to_string(path).unwrap();
    let words = text.split("\"#").skip(1).filter_map(|rest| Some(rest.split_once('"')?.0));
    let is_key = |word: &&str| !word.is_empty() && word.chars().all(|it| it.is_alphanumeric() || it == '_');
    keys.extend(words.filter(is_key).map(str::to_owned));
}

#[test]
fn every_key_that_the_server_names_is_in_both_languages() {
    let (root, mut keys) = (Path::new(env!("CARGO_MANIFEST_DIR")), BTreeSet::new());
    keys_in(&root.join("src"), &mut keys);
    keys_in(&root.join("../../assets/root/config/radio.toml"), &mut keys);
    assert!(keys.contains("Idle_Kicked") && keys.contains("Radio_CoverMe"));
    let [english, chinese] = ["english", "schinese"].map(|language| {
        let file = fs::read(root.join(format!("../client-dll/resource/server_{language}.txt"))).unwrap();
        BTreeSet::from_iter(Translation::parse(&file).unwrap().phrases.into_iter().map(|phrase| phrase.key))
    });
    assert_eq!(english, chinese);
    assert_eq!(keys.difference(&english).next(), None);
}
