use scene::host::Lettering;
use scene::{Buttons, Player, Scene};

use super::{distinct, fire_and_wait, watch};
use crate::{range, restart_round};

const HERE: [f32; 3] = [0.0, 0.0, 40.0];
const GREEN: [u8; 3] = [0, 200, 0];

fn opacity(scene: &Scene, player: Player) -> u8 {
    scene.client(player).screen().fade[3]
}

fn is_shaking(scene: &mut Scene, player: Player) -> bool {
    distinct(watch(scene, 200, |scene| scene.client(player).screen().origin)).len() > 1
}

/// In the engine's fonts, of which a scene keeps each run's place and colour.
fn text(scene: Scene, keys: &str) -> Scene {
    scene.without_vgui().point("game_text", HERE, &format!("targetname=t; color=0 200 0; holdtime=5; {keys}"))
}

/// What is written in colours that the HUD does not use.
fn written(scene: &Scene, player: Player) -> Vec<Lettering> {
    scene
        .client(player)
        .screen()
        .lettering
        .into_iter()
        .filter(|run| run.colour[2] == 0 && run.colour != [0; 3])
        .collect()
}

fn words(scene: &Scene, player: Player) -> String {
    written(scene, player).into_iter().map(|run| run.text).collect()
}

#[test]
fn a_fade_builds_holds_ends_and_fires_its_target() {
    let keys = "targetname=f; target=t; duration=1; holdtime=0.5; renderamt=200; rendercolor=9 8 7";
    let mut scene = text(range(), "message=next; spawnflags=1").point("env_fade", HERE, keys);
    let [ada, bo] = [scene.join(), scene.join()];
    fire_and_wait(&mut scene, "f", 520);
    assert!((90..=110).contains(&opacity(&scene, ada)));
    scene.wait_ms(750);
    assert_eq!((scene.client(bo).screen().fade, &*words(&scene, bo)), ([9, 8, 7, 200], "next"));
    scene.wait_ms(400);
    assert_eq!(opacity(&scene, ada), 0);
}

#[test]
fn a_fade_can_clear_tint_and_be_for_one_player() {
    let mut scene = range().point("env_fade", HERE, "targetname=f; duration=1; spawnflags=7");
    let [ada, bo] = [scene.join(), scene.join()];
    fire_and_wait(&mut scene, "f", 100);
    assert!(opacity(&scene, ada) > 220 && scene.client(ada).screen().fade_tints && opacity(&scene, bo) == 0);
    scene.wait_ms(700);
    assert!((30..80).contains(&opacity(&scene, ada)));
}

#[test]
fn a_shake_is_felt_on_the_ground_within_its_radius_or_everywhere() {
    for (flags, felt_afar) in [(0, false), (1, true)] {
        let mut scene = range().point(
            "env_shake",
            HERE,
            &format!("targetname=s; radius=200; duration=0.7; spawnflags={flags}"),
        );
        let [ada, bo] = [scene.join(), scene.join()];
        scene.teleport(ada, [50.0, 0.0, 37.0]);
        scene.fire("s");
        assert_eq!((is_shaking(&mut scene, ada), is_shaking(&mut scene, bo)), (true, felt_afar));
        scene.wait_ms(400);
        assert!(!is_shaking(&mut scene, ada));
        scene.press(ada, Buttons::JUMP, 100);
        fire_and_wait(&mut scene, "s", 100);
        assert_eq!(
            scene.client(ada).record().messages.iter().filter(|it| it.name == "ScreenShake").count(),
            1
        );
    }
}

#[test]
fn respawning_and_a_new_round_each_end_a_long_fade_and_shake() {
    let respawn = |scene: &mut Scene| {
        let ada = scene.players()[0];
        scene.arrange(ada, |scene| {
            scene.client_command(ada, "kill");
            scene.wait_until(1000, |scene| scene.player(ada).entity.vars.deadflag != 0);
            scene.wait_until(8000, |scene| scene.player(ada).entity.vars.deadflag == 0);
        });
    };
    for end in [respawn, restart_round] {
        let mut scene = range().point("env_fade", HERE, "targetname=x; holdtime=100").point(
            "env_shake",
            HERE,
            "targetname=x; duration=15; amplitude=15",
        );
        let ada = scene.join();
        fire_and_wait(&mut scene, "x", 100);
        assert_eq!((opacity(&scene, ada), is_shaking(&mut scene, ada)), (255, true));
        end(&mut scene);
        scene.wait_ms(300);
        assert_eq!((opacity(&scene, ada), is_shaking(&mut scene, ada)), (0, false));
    }
}

#[test]
fn text_is_placed_for_its_activator_alone() {
    let places = [
        ("x=-1; y=-1", [[624, 344], [632, 360]]),
        ("x=0.25; y=0.5", [[320, 360], [320, 376]]),
        ("x=-0.25; y=1", [[928, 688], [928, 704]]),
    ];
    for (place, positions) in places {
        let mut scene = text(range(), &format!("message=Four\\nto; {place}"));
        let [ada, bo] = [scene.join(), scene.join()];
        fire_and_wait(&mut scene, "t", 100);
        let line = |text: &str, position| Lettering { text: text.into(), position, colour: GREEN };
        assert_eq!(written(&scene, ada), [line("Four", positions[0]), line("to", positions[1])]);
        assert_eq!(words(&scene, bo), "");
    }
}

#[test]
fn text_fades_in_holds_and_fades_out() {
    let mut scene = text(range(), "message=Hi; fadein=0.4; holdtime=0.4; fadeout=0.4");
    let ada = scene.join();
    scene.fire("t");
    let green = watch(&mut scene, 1400, |scene| written(scene, ada).first().map_or(0, |run| run.colour[1]));
    assert!(
        (70..120).contains(&green[3]) && green[11] == 200 && (80..130).contains(&green[19]) && green[27] == 0,
        "{green:?}"
    );
}

#[test]
fn text_can_be_typed_or_flicker_in_its_second_colour() {
    let mut scene = text(range(), "message=abc; effect=2; fadein=0.3; fxtime=0.25; color2=200 0 0");
    let ada = scene.join();
    fire_and_wait(&mut scene, "t", 660);
    let [first, second] = &written(&scene, ada)[..] else { panic!("two letters should show") };
    assert!(first.colour == GREEN && second.text == "b" && second.colour[0] > 120);

    let mut scene = text(range(), "message=abc; effect=1; color2=200 0 0");
    let ada = scene.join();
    fire_and_wait(&mut scene, "t", 50);
    let colours = watch(&mut scene, 1000, |scene| written(scene, ada)[0].colour);
    assert!(colours.contains(&GREEN) && colours.contains(&[200, 0, 0]));
}

#[test]
fn text_replaces_only_what_is_on_its_channel_and_obeys_its_master() {
    let scene = text(text(range(), "message=one; channel=1"), "message=two; channel=2; y=0.5");
    let scene = text(scene, "targetname=later; message=new; channel=1");
    let mut scene = text(scene, "message=locked; channel=3; master=m")
        .point("multisource", HERE, "targetname=m")
        .point("trigger_relay", HERE, "target=m");
    let ada = scene.join();
    fire_and_wait(&mut scene, "t", 100);
    assert_eq!(words(&scene, ada), "onetwo");
    fire_and_wait(&mut scene, "later", 100);
    assert_eq!(words(&scene, ada), "newtwo");
}

#[test]
fn a_mappers_text_stays_text_and_long_text_is_cut_and_wrapped() {
    let (long, wide) = ("word ".repeat(150), "火".repeat(200));
    for (message, shown) in [
        ("#Key 100% %s %n ^1x", "#Key 100% %s %n ^1x"),
        ("Größe ^2火", "Größe ^2火"),
        (&long, &long[..480]),
        (&wide, &wide[..480]),
    ] {
        let mut scene = text(range(), &format!("message={message}"));
        let ada = scene.join();
        fire_and_wait(&mut scene, "t", 100);
        assert_eq!(words(&scene, ada), shown);
        assert!(
            written(&scene, ada)
                .iter()
                .all(|run| run.position[0] + 8 * run.text.chars().count() as i32 <= 1280)
        );
    }
}

#[test]
fn the_toolkit_draws_a_text_in_any_alphabet_and_fades_it() {
    let keys = "targetname=t; message=Фаза; color=0 200 0; holdtime=1; fadeout=1; x=-1; y=0.6; spawnflags=1";
    let mut scene = range().point("game_text", HERE, keys);
    let ada = scene.join();
    let greenest = |scene: &Scene| {
        let picture = scene.client(ada).picture();
        let pixels =
            picture.rgba().chunks(4).skip(1280 * 425).take(1280 * 40).map(|it| it[1]).collect::<Vec<_>>();
        pixels.into_iter().max().unwrap()
    };
    let before = greenest(&scene);
    fire_and_wait(&mut scene, "t", 500);
    let letters: String = scene.client(ada).texts().into_iter().map(|drawn| drawn.text).collect();
    assert!(letters.contains("Фаза") && greenest(&scene) > 190, "{letters}");
    scene.wait_ms(1000);
    assert!((before + 1..180).contains(&greenest(&scene)));
    scene.wait_ms(600);
    assert_eq!(greenest(&scene), before);
}
