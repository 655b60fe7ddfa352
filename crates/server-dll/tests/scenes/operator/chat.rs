use game::messages::SayText;

use super::{shows, teams, told, typed};
use crate::range;

#[test]
fn chat_reaches_everyone_on_screen_in_the_console_and_in_the_log() {
    let mut scene = range();
    let [ada, bo] = teams(&mut scene, ["GR", "BL"]);
    typed(&mut scene, ada, "say it's over (there),  Bo");
    for player in [ada, bo] {
        let line = SayText { sender: 1, text: "\x02Ada: it's over (there),  Bo\n".into() };
        assert_eq!(scene.client(player).messages::<SayText>(), [line]);
        assert_eq!(told(&scene, player, "Ada: it's over (there),  Bo"), 1);
        assert!(shows(&scene, player, "Ada: it's over (there),  Bo"));
    }
    assert_eq!(scene.logged("\"Ada<1><STEAM_ID_LAN><GR>\" say \"it's over (there),  Bo\""), 1);
    scene.wait_ms(10_000);
    assert!(!shows(&scene, bo, "it's over"));
}

#[test]
fn team_chat_stays_in_the_team_and_onlookers_have_their_own() {
    let mut scene = range();
    let [ada, bo, cy] = teams(&mut scene, ["GR", "BL", "GR"]);
    let [dee, eli] = ["Dee", "Eli"].map(|name| scene.connect(name));
    typed(&mut scene, ada, "say_team \"go left\"");
    typed(&mut scene, dee, "say_team boring");
    let heard = |text| [ada, bo, cy, dee, eli].map(|player| told(&scene, player, text));
    assert_eq!(heard("(TEAM) Ada: go left"), [1, 0, 1, 0, 0]);
    assert_eq!(heard("*WATCHING* (TEAM) Dee: boring"), [0, 0, 0, 1, 1]);
    assert_eq!(scene.logged("<GR>\" say_team \"go left\""), 1);
}

#[test]
fn without_teams_team_chat_goes_to_everyone() {
    let mut scene = range().set("mp_gamemode", "ffa");
    let [ada, bo] = teams(&mut scene, ["GR", "BL"]);
    typed(&mut scene, ada, "say_team hello");
    assert_eq!((told(&scene, bo, "Ada: hello"), told(&scene, bo, "(TEAM)")), (1, 0));
}

#[test]
fn with_one_life_the_dead_do_not_talk_to_the_living_until_the_round_is_decided() {
    let mut scene = range().set("mp_gamemode", "elimination").set("mp_chatdelay", 0);
    let [ada, bo, cy] = teams(&mut scene, ["GR", "GR", "BL"]);
    let (dee, eli) = (scene.connect("Dee"), scene.join_team("BL"));
    scene.client_command(ada, "kill");
    scene.client_command(cy, "kill");
    let mut heard = |speaker, command: &str, before: &str| {
        match before {
            "decide" => {
                scene.set_cvar("mp_deadtalk", 0);
                scene.leave(eli);
                scene.wait_ms(100);
            }
            _ => drop(scene.server_command(before)),
        }
        typed(&mut scene, speaker, command);
        [ada, bo, cy, dee].map(|player| told(&scene, player, &command[command.find(' ').unwrap()..]))
    };
    assert_eq!(heard(ada, "say first", ""), [1, 0, 1, 1]);
    assert_eq!(heard(ada, "say_team second", ""), [1, 0, 0, 0]);
    assert_eq!(heard(dee, "say third", ""), [1, 0, 1, 1]);
    assert_eq!(heard(bo, "say fourth", ""), [1; 4]);
    assert_eq!(heard(ada, "say fifth", "mp_deadtalk 1"), [1; 4]);
    assert_eq!(heard(ada, "say sixth", "decide"), [1; 4]);
    assert_eq!(scene.logged("say \"first\" (dead)"), 1);
}

#[test]
fn where_players_respawn_the_dead_are_heard() {
    let mut scene = range();
    let [ada, bo] = teams(&mut scene, ["GR", "BL"]);
    typed(&mut scene, ada, "kill; say ouch");
    assert_eq!(told(&scene, bo, "*DEAD* Ada: ouch"), 1);
}

#[test]
fn a_lone_player_hears_themselves_and_an_empty_line_is_nothing() {
    let mut scene = range();
    let ada = scene.join();
    typed(&mut scene, ada, "say; say \"\"; say \"  \"; say anyone?");
    assert_eq!((scene.client(ada).messages::<SayText>().len(), scene.logged(" say ")), (1, 1));
}

#[test]
fn a_chatterbox_is_held_back_and_their_successor_inherits_nothing() {
    let mut scene = range();
    let [ada, bo] = teams(&mut scene, ["GR", "BL"]);
    typed(&mut scene, ada, &"say spam;".repeat(10));
    assert_eq!(told(&scene, bo, "spam"), 4);
    assert!(told(&scene, ada, "talking too fast") > 0);
    scene.wait_ms(700);
    scene.client_command(ada, "say again; say again");
    scene.leave(ada);
    let cy = scene.connect("Cy");
    typed(&mut scene, cy, "say hello");
    assert_eq!(
        [told(&scene, bo, "Ada: again"), told(&scene, bo, "Cy: hello"), told(&scene, cy, "Ada")],
        [1, 1, 0]
    );
}

#[test]
fn a_long_line_is_wrapped_within_the_screen() {
    let mut scene = range();
    let ada = scene.connect(&"W".repeat(31));
    let text = "M".repeat(120);
    typed(&mut scene, ada, &format!("say {text}"));
    let drawn = scene.client(ada).text(&text);
    assert!(drawn.rect.height > drawn.style.font.height(), "{drawn:?}");
    assert_eq!(scene.client(ada).look().screen().intersection(drawn.rect), drawn.rect);
}
