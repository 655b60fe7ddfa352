//! Chat, names and commands from players who mean harm.

use game::messages::{SayText, TextMsg};
use scene::host::ClientId;
use sdk::console::Place;

use super::{is_here, shows, teams, told, typed};
use crate::range;

#[test]
fn chat_is_never_syntax() {
    let mut scene = range().set("mp_chatdelay", 0);
    let [ada, bo] = teams(&mut scene, ["GR", "BL"]);
    let forged = "x\" killed \"Bo<2><STEAM_ID_LAN><BL>\" with \"ak47";
    let texts =
        ["100%", "%s%s%n", "#SomeKey", "a;mp_fraglimit 1;kill", "a\nmp_fraglimit 1", "\x03\rred", forged];
    for text in texts {
        let logged = scene.log().len();
        // As a modified client would send it: an honest one's console splits it first.
        scene.act(|host| host.client_command(ada.into(), &format!("say \"{text}\"")));
        scene.wait_ms(100);
        let plain = text.replace(char::is_control, " ");
        let line = format!("Ada: {}", plain.trim());
        assert_eq!(scene.client(bo).console().last(), Some(&line));
        assert!(shows(&scene, bo, &line), "{line}");
        let [line] = &scene.log()[logged..] else { panic!("{text:?} is not one line of the log") };
        let fields: Vec<&str> = line.split('"').skip(1).collect();
        assert_eq!(fields, ["Ada<1><STEAM_ID_LAN><GR>", " say ", &plain.trim().replace('"', "'"), ""]);
    }
    assert_eq!(scene.host().cvar("mp_fraglimit").unwrap(), "40");
    assert!(scene.player(ada).alive && scene.player(bo).alive);
}

#[test]
fn a_name_is_never_syntax_in_chat_votes_or_a_kick() {
    let mut scene = range();
    let [ada, bo] = teams(&mut scene, ["GR", "BL"]);
    let odd = scene.connect("x;mp_fraglimit 1;<9>\n#Key");
    typed(&mut scene, odd, "say hi");
    assert_eq!(told(&scene, ada, "x;mp_fraglimit 1;<9> #Key: hi"), 1);
    assert_eq!(scene.logged("\"x;mp_fraglimit 1;(9) #Key<3><STEAM_ID_LAN><>\" say \"hi\""), 1);
    typed(&mut scene, ada, "votekick");
    scene.client(ada).text("2. x;mp_fraglimit 1;<9> #Key");
    typed(&mut scene, ada, "slot2");
    typed(&mut scene, bo, "vote yes");
    assert!(!is_here(&scene, odd));
    assert_eq!(scene.host().cvar("mp_fraglimit").unwrap(), "40");
}

#[test]
fn a_name_that_looks_like_a_format_or_a_key_is_shown_and_logged_as_the_engine_leaves_it() {
    // The engine blanks each `%` and drops a leading `#` before the game sees the name.
    for (wanted, name) in [("100%", "100"), ("%s%s%n", "s s n"), ("#SomeKey", "SomeKey")] {
        let mut scene = range();
        let [ada, _] = teams(&mut scene, ["GR", "BL"]);
        let odd = scene.connect(wanted);
        typed(&mut scene, odd, "say hi");
        assert_eq!(told(&scene, ada, &format!("{name}: hi")), 1, "{wanted}");
        assert_eq!(scene.logged(&format!("\"{name}<3><STEAM_ID_LAN><>\" say \"hi\"")), 1, "{wanted}");
    }
}

#[test]
fn the_longest_name_marks_and_chinese_text_fit_a_message_whole() {
    let mut scene = range();
    let name = "名".repeat(10) + "x";
    let ada = scene.connect(&name);
    typed(&mut scene, ada, &format!("say_team \"{}\"", "火".repeat(64)));
    let sent = scene.client(ada).record().messages.into_iter().find(|it| it.name == "SayText").unwrap().data;
    assert!(sent.len() <= 192);
    // The engine has cut the command at 127 bytes.
    let line = format!("\x02\x07Watching\x07 \x07Team\x07 {name}: {}\n\0", "火".repeat(39));
    assert_eq!(str::from_utf8(&sent[1..]), Ok(line.as_str()));
}

#[test]
fn a_full_server_shouting_at_once_drops_nobody() {
    let mut scene = range().max_players(32).latency_ms(200);
    let ada = scene.join();
    let crowd: Vec<ClientId> =
        (0..31).map(|n| scene.act(|host| host.connect(&format!("P{n}"))).unwrap()).collect();
    for id in crowd {
        for _ in 0..4 {
            scene.act(|host| host.client_command(id, &format!("say {}", "a".repeat(120))));
        }
    }
    scene.wait_until(20_000, |scene| scene.client(ada).messages::<SayText>().len() == 124);
    assert!(is_here(&scene, ada));
}

#[test]
fn every_command_is_rate_limited_for_its_sender_alone() {
    let commands = sdk::console::commands().into_iter().filter(|command| command.place == Place::Player);
    let mut scene = range().set("mp_chatdelay", 0);
    let [ada, bo] = teams(&mut scene, ["GR", "BL"]);
    for (round, name) in commands.map(|command| command.name).chain(["no_such_command"]).enumerate() {
        for _ in 0..100 {
            scene.act(|host| host.client_command(ada.into(), name));
        }
        for player in [ada, bo] {
            scene.act(|host| host.client_command(player.into(), "say through"));
        }
        let said = ["<GR>\" say \"through", "<BL>\" say \"through"].map(|text| scene.logged(text));
        assert_eq!(said, [0, round + 1], "after a flood of {name}");
        scene.wait_ms(4100);
    }
    assert!(is_here(&scene, ada) && told(&scene, ada, "sending commands too fast") > 0);
    typed(&mut scene, ada, &"say calm;".repeat(30));
    assert_eq!(scene.logged("say \"calm\""), 30);
}

#[test]
fn what_a_client_sends_by_itself_passes_the_lowest_rate() {
    let table = "format = 1\n[weapons.weapon_usp]\ngun = { magazine = 5 }";
    let mut scene = range().set("sv_commandrate", 0.01).file("config/weapons.toml", table);
    let ada = scene.connect("Ada");
    let bags: String = (1..=7).map(|number| format!("cl_bag{number} \"usp knife\";")).collect();
    typed(&mut scene, ada, &format!("{bags} cl_autojoin 1"));
    let maps = scene.host().maps_started();
    scene.server_command("mt_map mt_range");
    scene.wait_until(5000, |scene| scene.host().maps_started() > maps);
    scene.wait_ms(3000);
    assert_eq!(scene.player(ada).ammo.map(|ammo| ammo.loaded), Some(5));
    assert_eq!(told(&scene, ada, "too fast"), 0);
}

#[test]
fn no_client_can_use_a_servers_command_or_set_its_cvars() {
    let mut scene = range().set("sv_commandrate", 0);
    let ada = scene.join();
    let commands = sdk::console::commands().into_iter().filter(|command| command.place == Place::Server);
    let cvars = sdk::console::cvars().into_iter().filter(|cvar| cvar.place == Place::Server);
    let names: Vec<&str> = commands.map(|it| it.name).chain(cvars.map(|it| it.name)).collect();
    assert!(names.contains(&"mt_map") && names.contains(&"sv_cheats"));
    for name in names.into_iter().chain(["changelevel", "exec"]) {
        let state = |scene: &scene::Scene| (scene.console().len(), scene.host().cvar(name));
        let before = state(&scene);
        for spelling in [name.to_owned(), name.to_uppercase()] {
            scene.client_command(ada, &format!("cmd {spelling} mt_range"));
            scene.wait_ms(40);
            assert_eq!(scene.client(ada).console().last(), Some(&format!("Unknown command: {spelling}")));
        }
        assert_eq!(state(&scene), before, "{name}");
    }
    assert_eq!(scene.host().maps_started(), 1);
}

sdk::commands! {
    /// Sends a notice as a plugin does.
    server "test_notice PLACE TEXT [FILLER]..." => |world, args| {
        let fillers = (2..).map_while(|at| args.get(at).ok()).collect();
        world.broadcast(&TextMsg { place: args.get(0)?, text: args.get(1)?, fillers });
        Ok(())
    };
}

#[test]
fn a_plugins_notices_go_where_they_ask_and_only_its_fillers_are_filled_in() {
    let mut scene = range();
    let ada = scene.join();
    scene.server_command(
        "test_notice 2 quiet; test_notice 3 \"%s of %s, %s\" %s two; test_notice 4 \"#Mid 100%s\"",
    );
    scene.wait_ms(100);
    let seen = |text| (told(&scene, ada, text), shows(&scene, ada, text));
    assert_eq!(["quiet", "%s of two, %s", "#Mid 100%s"].map(seen), [(1, false), (1, true), (0, true)]);
}

#[test]
fn no_command_with_any_words_panics_the_server_even_from_its_host() {
    const WORDS: &str = "0 1 -1 2 #1 #2 # 255 65536 2147483648 -2147483649 1e38 -1e38 nan inf 0.5 0x10 \"\" \" % %s \\ ../a é 中 \
        Ada Bo gr bl yes no last aim add set flag move nudge turn copy delete undo redo show goto towards on off list origin \
        angles model info_target func_door weapon_awp weapon_c4 login gag unban bans mode want have";
    const EDITS: &str = "edit add info_target, edit add env_sprite scale, edit set last, edit set last angles, edit move last, \
        edit nudge last, edit turn last, edit copy last, edit flag last, edit delete, edit undo, edit towards, admin ban";
    let words = Vec::from_iter(WORDS.split_whitespace());
    let commands = sdk::console::commands().into_iter().filter(|command| command.place == Place::Player);
    let names = Vec::from_iter(
        commands.map(|it| it.name).filter(|&name| name != "mt_protocol").chain(EDITS.split(", ")),
    );
    let mut scene = range().set("sv_commandrate", 0).set("sv_cheats", 1).set("bot_quota", 3);
    let host = scene.act(|host| host.connect_local("Ada")).unwrap();
    let mut random = fastrand::Rng::with_seed(12);
    for count in 0..20_000 {
        let (name, length) = (random.choice(&names).unwrap(), random.usize(..6));
        let line = (0..length).fold(name.to_string(), |line, _| line + " " + random.choice(&words).unwrap());
        // One who is alone wins a vote for another map.
        if !scene.host().client(host).unwrap().in_game {
            scene.act(|engine| engine.rejoin(host));
        }
        scene.act(|engine| engine.client_command(host, &line).map(|()| engine.take_outbox(host)));
        // A scene fails at any panic that the SDK has caught.
        scene.wait_ms(if count % 10 == 0 { 10 } else { 0 });
    }
    let deeds = ["triggered \"Edit\"", "joined team"].map(|text| scene.logged(text));
    assert!(deeds.iter().all(|&count| count > 10), "{deeds:?}");
}
