//! Health, armour, the stance figure, weapons and ammunition.

use std::collections::BTreeSet;

use scene::{Buttons, Player, Scene};
use sdk::client::ui::{Color, Rect};

use super::staging::with_short_gun;
use super::{AMBER, RED, WHITE, count, crop, join, place, range, stand, words};

#[test]
fn n32_health_has_three_colours_and_blinks_only_at_the_lowest() {
    let mut scene = range("tdm");
    let ada = join(&mut scene, "GR");
    let mut colours = |health: u8| {
        scene.set_health(ada, health.into());
        let mut seen: Vec<Color> = Vec::new();
        for _ in 0..10 {
            scene.wait_ms(100);
            seen.push(scene.client(ada).text(&health.to_string()).style.color);
        }
        seen.dedup();
        seen
    };
    assert_eq!([51, 50, 26].map(&mut colours), [[WHITE], [AMBER], [AMBER]]);
    let lowest = colours(25);
    assert!(lowest.len() >= 4 && lowest.contains(&RED), "{lowest:?}");
    assert!(lowest.iter().all(|&it| it == RED || it == RED.faded(0.35)), "{lowest:?}");
}

#[test]
fn n33_carrying_the_bomb_shifts_the_slots_up_one() {
    let mut scene = range("tdm");
    let ada = join(&mut scene, "BL");
    let rows = |scene: &Scene| {
        let keys = scene
            .client(ada)
            .texts()
            .into_iter()
            .filter(|it| place("WeaponSlots").contains(it.rect.centre()));
        keys.map(|it| (it.text, it.rect.y)).unzip::<_, _, Vec<_>, Vec<_>>()
    };
    let (keys, heights) = rows(&scene);
    assert_eq!(keys, ["4", "3", "2", "1"]);
    scene.give(ada, "weapon_c4");
    let (keys, shifted) = rows(&scene);
    assert_eq!(keys, ["5", "4", "3", "2", "1"]);
    assert_eq!(shifted[..4], heights, "each has the row of the one above it, and the bomb the lowest");
    assert_eq!(shifted[4], heights[3] - 26.0);
}

#[test]
fn n51_the_hint_comes_once_when_a_gun_has_used_its_last_round() {
    let mut scene = with_short_gun(range("tdm"));
    let ada = join(&mut scene, "GR");
    scene.give(ada, "weapon_ak47");
    scene.press(ada, Buttons::ATTACK, 20);
    scene.wait_ms(300);
    assert_eq!(words(&scene, ada, "DryHint"), [""; 0]);
    scene.press(ada, Buttons::ATTACK, 20);
    assert_eq!(words(&scene, ada, "DryHint"), ["AK-47 is empty", "Switch, or pick up another"]);
    scene.wait_ms(4100);
    for again in ["+attack", "-attack", "slot3", "slot1", "+attack"] {
        scene.client_command(ada, again);
        scene.wait_ms(900);
        assert_eq!(words(&scene, ada, "DryHint"), [""; 0], "{again}");
    }
    assert_eq!(words(&scene, ada, "Ammunition"), ["AK-47", "/ 0", "0"]);
}

#[test]
fn the_numbers_follow_armour_health_and_rounds_and_go_with_death() {
    let mut scene = range("tdm").set("mp_armor", 63);
    let ada = join(&mut scene, "GR");
    scene.give(ada, "weapon_ak47");
    scene.set_health(ada, 77.0);
    scene.press(ada, Buttons::ATTACK, 20);
    scene.wait_ms(200);
    assert_eq!(words(&scene, ada, "Vitals"), ["63", "77"]);
    assert_eq!(words(&scene, ada, "Ammunition"), ["AK-47", "/ 90", "29"]);
    scene.press(ada, Buttons::RELOAD, 100);
    assert_eq!(words(&scene, ada, "Ammunition")[0], "RELOADING");
    scene.client_command(ada, "slot3");
    scene.wait_ms(200);
    assert_eq!(words(&scene, ada, "Ammunition"), ["Knife"]);
    scene.client_command(ada, "kill");
    scene.wait_ms(200);
    assert!(["Vitals", "Ammunition", "WeaponSlots"].iter().all(|it| words(&scene, ada, it).is_empty()));
}

#[test]
fn the_figure_stands_crouches_runs_and_jumps() {
    let mut scene = range("tdm");
    let ada = join(&mut scene, "GR");
    let figure = Rect { width: 36.0, ..place("Vitals") };
    let mut poses = Vec::new();
    for (buttons, ms) in
        [(Buttons::empty(), 100), (Buttons::DUCK, 600), (Buttons::FORWARD, 300), (Buttons::JUMP, 60)]
    {
        stand(&mut scene, ada, [0.0, 0.0], 0.0);
        scene.hold(ada, buttons);
        scene.wait_ms(ms);
        let pose = crop(&scene, ada, figure);
        assert!(!poses.contains(&pose), "{buttons:?}");
        poses.push(pose);
        let head_room = count(&scene, ada, figure.split_top(14.0).0, WHITE);
        assert_eq!(head_room == 0, buttons == Buttons::DUCK);
        scene.release(ada, buttons);
    }
}

/// Which pixels of the picture of the weapon in hand are bright.
fn silhouette(scene: &mut Scene, player: Player, weapon: &str) -> Vec<bool> {
    scene.give(player, weapon);
    let picture = Rect { width: 74.0, height: 32.0, ..place("Ammunition") };
    crop(scene, player, picture).into_iter().map(|pixel| pixel.0 > 140).collect()
}

#[test]
fn each_gun_has_a_silhouette_of_its_own_and_a_modders_has_its_models() {
    let table = "format = 1\n[weapons.weapon_own]\nlike = 'weapon_ak47'\nmodels = { held = 'models/mt/p_deagle.mdl' }";
    let mut scene = range("tdm").file("config/weapons.toml", table);
    let ada = join(&mut scene, "GR");
    let guns = ["weapon_ak47", "weapon_awp", "weapon_p90", "weapon_deagle"];
    let shapes = guns.map(|gun| silhouette(&mut scene, ada, gun));
    assert_eq!(BTreeSet::from_iter(&shapes).len(), guns.len());
    assert_eq!(silhouette(&mut scene, ada, "weapon_own"), shapes[3]);
    let lit = |columns: std::ops::Range<usize>, rows: std::ops::Range<usize>| {
        rows.flat_map(|y| columns.clone().map(move |x| y * 74 + x)).filter(|&at| shapes[3][at]).count()
    };
    assert!(lit(0..38, 20..32) > 30 && lit(46..74, 20..32) == 0, "the grip is at the lower left");
    assert!(lit(46..74, 0..16) > 30, "the barrel is at the upper right");
}

#[test]
fn a_weapon_whose_models_cannot_be_read_is_named_instead() {
    let cut_short = &content::file("models/mt/p_knife.mdl").unwrap()[..300];
    let damage = |scene: Scene, name| scene.client_file(&format!("models/mt/{name}.mdl"), cut_short);
    let mut scene = ["p_knife", "w_knife", "p_ak47"].into_iter().fold(range("tdm"), damage);
    let ada = join(&mut scene, "GR");
    scene.give(ada, "weapon_ak47");
    let named = words(&scene, ada, "WeaponSlots");
    assert!(named.contains(&"Knife".into()) && !named.contains(&"AK-47".into()), "{named:?}");
}

#[test]
fn without_the_toolkit_there_is_enough_to_play_by() {
    let mut scene = range("tdm").set("mp_timelimit", 0).without_vgui();
    let [ada, bo] = [scene.join_team("GR"), scene.join_team("BL")];
    let parts = |scene: &mut Scene| {
        scene.wait_ms(700);
        let all = scene.client(ada).screen().rectangles;
        let regions = [[0, 600], [1000, 600], [500, 0], [500, 300]];
        regions.map(|[x, y]| {
            let holds = |at: [i32; 2]| (x..x + 280).contains(&at[0]) && (y..y + 120).contains(&at[1]);
            format!("{:?}", Vec::from_iter(all.iter().filter(|it| holds(it.position))))
        })
    };
    let mut last = parts(&mut scene);
    assert!(last.iter().all(|part| part != "[]"), "{last:?}");
    let mut changes = |scene: &mut Scene| {
        let before = std::mem::replace(&mut last, parts(scene));
        [0, 1, 3].map(|part| before[part] != last[part])
    };
    scene.set_health(ada, 20.0);
    assert_eq!(changes(&mut scene), [true, false, false]);
    super::shoot_dead(&mut scene, ada, bo, 12.0);
    assert_eq!(changes(&mut scene), [false, true, false]);
    scene.give(ada, "weapon_awp");
    scene.press(ada, Buttons::ATTACK2, 50);
    assert!(scene.client(ada).screen().rectangles.iter().filter(|it| it.position[0] == 0).count() > 300);
}
