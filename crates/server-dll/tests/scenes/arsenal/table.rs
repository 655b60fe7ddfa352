//! The operator's `config/weapons.toml`.

use scene::{Ammo, Buttons, Scene};

use super::{TABLE, in_hand, range_with, was_told};
use crate::{printed, range};

fn shipped() -> &'static str {
    str::from_utf8(content::file(TABLE).unwrap()).unwrap()
}

fn warnings(scene: &Scene) -> Vec<String> {
    scene.host();
    scene.console().into_iter().filter(|line| line.contains("weapons.toml")).collect()
}

#[test]
fn the_shipped_table_has_no_fault_and_is_not_sent() {
    let mut scene = range();
    let ada = scene.join();
    assert_eq!(warnings(&scene), [""; 0]);
    assert!(scene.client(ada).record().messages.iter().all(|message| message.name != "WeaponPart"));
}

#[test]
fn a_client_predicts_by_the_servers_table() {
    let mut scene =
        range_with("[weapons.weapon_ak47.gun]\nmagazine = 45\ncycle_ms = 50").latency_ms(200).loss(0.1);
    let ada = scene.join();
    scene.press(ada, Buttons::ATTACK, 480);
    assert_eq!(scene.client(ada).ammo(), Some(Ammo { loaded: 35, spare: 90 }));
    scene.press(ada, Buttons::RELOAD, 3000);
    assert_eq!([scene.client(ada).ammo(), scene.player(ada).ammo], [Some(Ammo { loaded: 45, spare: 80 }); 2]);
    assert_eq!(scene.client(ada).mispredictions(), 0);
}

#[test]
fn an_operator_adds_a_hundred_guns_with_no_new_library() {
    let gun = |number: u32| {
        format!(
            "[weapons.weapon_a{number}]\nlike = \"weapon_usp\"\nslot = 6\ngun.magazine = {number}\nmodels.view = 'models\\mt\\v_deagle.mdl'\n"
        )
    };
    let mut scene = range_with(&(1..=100).map(gun).collect::<String>()).latency_ms(100).point(
        "weapon_a77",
        [0.0, 300.0, 20.0],
        "",
    );
    let ada = scene.join();
    scene.teleport(ada, [0.0, 300.0, 37.0]);
    assert_eq!(super::select(&mut scene, ada, "slot6"), "deagle");
    scene.press(ada, Buttons::ATTACK, 500);
    assert_eq!((scene.player(ada).ammo.unwrap().loaded, scene.client(ada).mispredictions()), (76, 0));
    // The built-in weapons now have numbers past 100.
    assert_eq!(super::select(&mut scene, ada, "slot1"), "ak47");
    assert_eq!(printed(&scene, "weapon_a"), 0);
}

#[test]
fn a_mistake_is_reported_with_its_line_and_remedy_and_the_built_in_values_stand() {
    for (right, wrong, cause) in [
        ("magazine = 30", "magazin = 45", "weapon_ak47.gun.magazin is not a key; did you mean `magazine`?"),
        ("magazine = 30", "magazine = -5", "weapon_ak47.gun.magazine is -5; write a number from 1 to 1023."),
        ("magazine = 30", "magazine = \"45\"", "write a whole number, without quotes"),
        ("falloff = 0.98", "falloff = 0,98", "`.` in numbers. The built-in values are used"),
        (
            "v_ak47.mdl",
            "v_ak74.mdl",
            "models.view is \"models/mt/v_ak74.mdl\": no such file; put that file in the mod folder",
        ),
        ("models/mt/v_ak47.mdl", "liblist.gam", "weapon_ak47 keeps its built-in values"),
    ] {
        let edited = shipped().replacen("reserve = 90", "reserve = 7", 1).replacen(right, wrong, 1);
        let line = 1 + edited.lines().position(|line| line.contains(wrong)).unwrap();
        let mut scene = range().file(TABLE, edited);
        let ada = scene.join();
        let [warning] = &warnings(&scene)[..] else { panic!("{wrong}: {:?}", warnings(&scene)) };
        assert!(
            warning.contains(&format!("config/weapons.toml:{line}: ")) && warning.contains(cause),
            "{warning}"
        );
        assert_eq!(
            (scene.player(ada).ammo, in_hand(&scene, ada)),
            (Some(Ammo { loaded: 30, spare: 90 }), "ak47".into())
        );
    }
}

#[test]
fn a_missing_sound_or_sequence_is_reported_and_the_rest_of_the_entry_stands() {
    let mut scene = range_with(
        "[weapons.weapon_ak47]\ngun.magazine = 5\neffects.fire = { sequences = [\"bang\"], sounds = [\"bang.wav\"] }",
    );
    let ada = scene.join();
    let warnings = warnings(&scene).join("\n");
    assert!(
        warnings.contains(":4: weapon_ak47.effects.fire.sounds has \"bang.wav\": no such file"),
        "{warnings}"
    );
    assert!(warnings.contains("has \"bang\", which models/mt/v_ak47.mdl lacks; use one of "), "{warnings}");
    assert_eq!(scene.player(ada).ammo.unwrap().loaded, 5);
}

#[test]
fn a_sound_under_sound_twice_and_a_pose_that_players_lack_are_each_reported_once() {
    for (key, fault) in [
        ("effects.fire.sounds = ['sound/mt/usp_fire1.wav']", "no such file; leave out `sound/`"),
        ("pose = 'onehand'", "weapon_usp.pose is \"onehand\", which a player model lacks; use one of "),
    ] {
        let scene = range_with(&format!("weapons.weapon_usp.{key}"));
        assert!(warnings(&scene)[0].contains(fault), "{:?}", warnings(&scene));
        assert_eq!(printed(&scene, "warning"), 1, "{:?}", scene.console());
    }
}

#[test]
fn a_model_that_lacks_its_texture_file_is_refused() {
    const TEXTURES_AT: usize = 180;
    let mut bare = content::file("models/mt/v_usp.mdl").unwrap().to_vec();
    bare[TEXTURES_AT..][..8].fill(0);
    let scene = || {
        range_with("weapons.weapon_usp.models.view = 'models/gun.mdl'").file("models/gun.mdl", bare.clone())
    };
    let [warning] = &warnings(&scene())[..] else { panic!("{:?}", warnings(&scene())) };
    assert!(
        warning
            .contains(":2: weapon_usp.models.view is \"models/gun.mdl\": it needs models/gunT.mdl; put that")
    );
    assert_eq!(warnings(&scene().file("models/gunT.mdl", "textures")), [""; 0]);
}

#[test]
fn when_added_guns_use_up_the_model_slots_the_players_and_the_built_in_guns_keep_theirs() {
    let path = |number: u32| format!("models/{number}.mdl");
    let gun = |number: u32| {
        let [view, held, world] = [0, 1, 2].map(|part| path(3 * number + part));
        let models = format!("{{ view = '{view}', held = '{held}', world = '{world}' }}");
        format!("weapons.weapon_a{number} = {{ like = 'weapon_knife', models = {models} }}\n")
    };
    let knife = content::file("models/mt/v_knife.mdl").unwrap();
    let table = range_with(&(0..170).map(gun).collect::<String>());
    let mut scene = (0..3 * 170).fold(table, |scene, number| scene.file(&path(number), knife));
    let ada = scene.join();
    assert!(printed(&scene, "all 512 model slots") > 0);
    assert_eq!((printed(&scene, "the model \"models/mt/"), in_hand(&scene, ada)), (0, "ak47".into()));
}

#[test]
fn a_client_whose_table_differs_asks_for_the_servers_whether_or_not_that_is_edited() {
    let parts = |scene: &Scene, ada| {
        scene.client(ada).record().messages.iter().filter(|it| it.name == "WeaponPart").count()
    };
    for (mut scene, request) in [
        (range(), "mt_weapon_table want"),
        (range_with("weapons.weapon_usp.speed = 200"), "mt_weapon_table want"),
    ] {
        let ada = scene.join();
        let before = parts(&scene, ada);
        scene.arrange(ada, |scene| scene.client_command(ada, request));
        scene.wait_ms(1500);
        assert!(parts(&scene, ada) > before + 3);
        crate::shoot(&mut scene, ada);
        assert_eq!(scene.player(ada).ammo.unwrap().loaded, 29);
        assert!(!was_told(&scene, ada, "table"));
    }
}
