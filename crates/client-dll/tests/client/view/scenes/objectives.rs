use scene::{Angles, Buttons, Player, Scene, Vec3};

use super::{has_control, owner, wait_for_owner, with_sites};
use crate::view::{camera, click, followed, onlooker, range, sees_body, stand};

const SITE_A: Vec3 = Vec3::new(200.0, 300.0, 37.0);

/// Ada of GR, and Bo of BL, who has planted at A.
fn planted() -> (Scene, [Player; 2]) {
    let mut scene = with_sites(range());
    let [ada, bo] = ["GR", "BL"].map(|team| scene.join_team(team));
    scene.wait_ms(1500);
    scene.teleport(bo, SITE_A);
    scene.client_command(bo, "slot5");
    scene.press(bo, Buttons::ATTACK, 3800);
    stand(&mut scene, bo, [600.0, 0.0], 0.0);
    (scene, [ada, bo])
}

fn aim(scene: &Scene, player: Player) -> Vec3 {
    Angles::from(scene.client(player).screen().angles.to_array()).forward()
}

fn is_about(scene: &Scene, player: Player, point: Vec3) -> bool {
    aim(scene, player).dot((point - camera(scene, player)).normalize()) > 0.98
}

#[test]
fn the_last_attacker_to_die_circles_the_bomb_until_the_next_round() {
    let (mut scene, [_, bo]) = planted();
    scene.client_command(bo, "kill");
    wait_for_owner(&mut scene, bo, "c4");
    let bomb = scene.entities_of_class("planted_c4")[0].origin();
    let places = [(); 3].map(|()| {
        scene.wait_ms(2000);
        assert!(is_about(&scene, bo, bomb) && (90.0..115.0).contains(&camera(&scene, bo).distance(bomb)));
        camera(&scene, bo)
    });
    assert!(places[0].distance(places[1]) > 60.0 && places[0].distance(places[2]) > 110.0);
    assert!(scene.client(bo).shows("The bomb"));
    scene.set_cvar("sv_restartround", 0.1);
    wait_for_owner(&mut scene, bo, "base");
    assert!(has_control(&mut scene, bo));
}

#[test]
fn n16_n17_reload_steps_through_the_bomb_each_site_and_the_top_view_and_back() {
    let (mut scene, [ada, _]) = planted();
    let eve = onlooker(&mut scene, ada);
    let next = |scene: &mut Scene, name: &str, title: &str| {
        click(scene, eve, Buttons::RELOAD);
        scene.wait_ms(400);
        assert!(owner(scene, eve) == name && scene.client(eve).shows(title), "{title}");
    };
    next(&mut scene, "c4", "The bomb");
    for (title, middle) in [("Site A", SITE_A), ("Site B", Vec3::new(-200.0, -500.0, 37.0))] {
        next(&mut scene, "site", title);
        assert!(is_about(&scene, eve, middle) && camera(&scene, eve).distance(middle) > 350.0);
    }
    next(&mut scene, "top", "From above");
    let target = followed(&scene, eve).unwrap();
    scene.press(target, Buttons::FORWARD, 500);
    scene.wait_ms(700);
    let above = camera(&scene, eve) - scene.player(target).origin;
    assert!(above.truncate().length() < 2.0 && aim(&scene, eve).z < -0.999 && sees_body(&scene, eve, target));
    assert!((370.0..380.0).contains(&camera(&scene, eve).z), "it is not just under the ceiling");
    next(&mut scene, "base", "HP 100");
    assert!(camera(&scene, eve).distance(scene.player(target).eyes) < 0.2);

    for name in ["b", "top"] {
        scene.client_command(eve, &format!("camera {name}"));
        assert_ne!(owner(&mut scene, eve), "base");
        click(&mut scene, eve, Buttons::JUMP);
        assert!(owner(&mut scene, eve) == "base" && followed(&scene, eve).is_some());
    }
}

#[test]
fn the_living_and_the_confined_dead_are_refused_with_the_reason() {
    let mut scene = with_sites(range());
    let [ada, _, _] = ["GR", "BL", "GR"].map(|team| scene.join_team(team));
    let refusal = |scene: &mut Scene, command: &str| {
        scene.client_command(ada, command);
        scene.wait_ms(50);
        let line = scene.client(ada).console().pop().unwrap();
        assert_eq!(owner(scene, ada), "base");
        line
    };
    assert!(refusal(&mut scene, "camera top").contains("out of play"));
    scene.client_command(ada, "kill");
    scene.wait_ms(2500);
    assert!(refusal(&mut scene, "camera a").contains("mp_forcecamera 1"));
    scene.set_cvar("mp_forcecamera", 0);
    for (word, cause) in [("c4", "no bomb is planted"), ("c", "no such site"), ("roof", "no camera")] {
        let line = refusal(&mut scene, &format!("camera {word}"));
        assert!(line.contains(cause) && line.contains("Usage: camera"), "{line}");
    }
    scene.client_command(ada, "camera a");
    assert_eq!(owner(&mut scene, ada), "site");
    scene.set_cvar("mp_forcecamera", 1);
    wait_for_owner(&mut scene, ada, "base");
}

#[test]
fn n15_a_newcomer_has_the_config_files_opening_view_until_they_press_a_key_or_play() {
    let file = "Cameras { opening \"10 20 200 30 40\" site_b \"1 2 300 50 60\" site_a \"0 0 -50 0 0\" }";
    let mut scene = with_sites(range()).file("maps/mt_range.vdf", file);
    let [ada, eve] = ["Ada", "Eve"].map(|name| scene.connect(name));
    wait_for_owner(&mut scene, eve, "opening");
    let pose = |scene: &Scene, player| (camera(scene, player), scene.client(player).screen().angles);
    assert_eq!(pose(&scene, eve), (Vec3::new(10.0, 20.0, 200.0), Vec3::new(30.0, 40.0, 0.0)));
    click(&mut scene, eve, Buttons::FORWARD);
    assert!(
        owner(&mut scene, eve) == "base" && camera(&scene, eve).distance(Vec3::new(10.0, 20.0, 200.0)) < 20.0
    );
    scene.client_command(ada, "join");
    scene.wait_ms(1200);
    assert!(has_control(&mut scene, ada));

    scene.client_command(eve, "camera b");
    assert_eq!(pose(&scene, eve), (Vec3::new(1.0, 2.0, 300.0), Vec3::new(50.0, 60.0, 0.0)));
    scene.client_command(eve, "camera a");
    assert!(
        is_about(&scene, eve, SITE_A)
            && scene.console().iter().any(|line| line.contains("site_a is inside a wall"))
    );
}

#[test]
fn someone_who_was_flying_is_back_where_they_were_after_a_site_camera() {
    let (mut scene, _) = planted();
    let eve = scene.connect("Eve");
    scene.press(eve, Buttons::FORWARD, 300);
    scene.wait_ms(1500);
    let before = camera(&scene, eve);
    for command in ["camera a", "camera b", "camera off"] {
        scene.client_command(eve, command);
        scene.wait_ms(300);
        assert_eq!(camera(&scene, eve).distance(before) < 2.0, command == "camera off", "{command}");
    }
}
