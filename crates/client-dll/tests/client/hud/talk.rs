//! Chat and notices.

use super::{AMBER, BL, WHITE, deliver, join, place, range, words};

#[test]
fn a_speaker_is_in_their_teams_colour_and_their_words_are_shown_as_they_are() {
    let mut scene = range("tdm");
    let [ada, bo] = ["GR", "BL"].map(|team| join(&mut scene, team));
    scene.client_command(bo, "say #Hud_Kill %s1");
    scene.wait_ms(200);
    let [name, said] = ["Bo: ", "#Hud_Kill %s1"].map(|text| scene.client(ada).text(text));
    assert_eq!([name.style.color, said.style.color], [BL, WHITE]);
    assert!(said.rect.y == name.rect.y && said.rect.x >= name.rect.right());
    scene.wait_ms(10_000);
    assert_eq!(words(&scene, ada, "Chat"), [""; 0]);
}

#[test]
fn the_longest_line_is_wrapped_whole_and_pushes_older_ones_out() {
    let mut scene = range("tdm");
    let ada = join(&mut scene, "GR");
    deliver(&scene, ada, "TextMsg", &[&[3], b"#Vote_None\0"]);
    assert_eq!(scene.client(ada).text("No vote is open.").style.color, AMBER);
    let long = "M".repeat(120);
    scene.client_command(ada, &format!("say {long}"));
    scene.wait_ms(200);
    let rect = scene.client(ada).text(&long).rect;
    assert!(rect.height > 26.0 && place("Chat").intersection(rect) == rect, "{rect:?}");
    assert!(!scene.client(ada).shows("No vote"));
}

#[test]
fn a_centre_print_is_filled_in_and_passes() {
    let mut scene = range("tdm");
    let ada = join(&mut scene, "GR");
    deliver(&scene, ada, "TextMsg", &[&[4], b"%s is\rhere\0", b"#Hud_Kill\0"]);
    assert_eq!(words(&scene, ada, "CentrePrint"), ["#Hud_Kill is\nhere"]);
    scene.wait_ms(3100);
    assert_eq!(words(&scene, ada, "CentrePrint"), [""; 0]);
}
