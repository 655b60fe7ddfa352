//! Input, the view and the HUD.

use scene::{Angles, Buttons, Player, Scene};

use crate::{duel, kill, range};

fn speed_with(scene: &mut Scene, player: Player, buttons: Buttons) -> f32 {
    scene.teleport(player, [0.0, 0.0, 37.0]);
    scene.press(player, buttons, 2000);
    scene.player(player).velocity.length().round()
}

#[test]
fn speeds_obey_the_weapon_and_the_players_cvars() {
    let mut scene = range();
    let ada = scene.join();
    assert_eq!(speed_with(&mut scene, ada, Buttons::FORWARD), 221.0);
    assert_eq!(speed_with(&mut scene, ada, Buttons::FORWARD | Buttons::WALK), 114.0);
    scene.client_command(ada, "slot3");
    assert_eq!(speed_with(&mut scene, ada, Buttons::BACK), 250.0);
    scene.client_command(ada, "cl_forwardspeed 200; cl_backspeed 150; cl_sidespeed 100; cl_movespeedkey 0.5");
    let buttons = [Buttons::FORWARD, Buttons::BACK, Buttons::MOVE_LEFT, Buttons::FORWARD | Buttons::WALK];
    assert_eq!(buttons.map(|buttons| speed_with(&mut scene, ada, buttons)), [200.0, 150.0, 100.0, 100.0]);
}

#[test]
fn the_camera_is_at_the_eyes_and_rises_smoothly_on_stairs() {
    let mut scene = range();
    let ada = scene.join();
    scene.teleport(ada, [-700.0, 900.0, 37.0]);
    assert!(scene.client(ada).screen().origin.distance(scene.player(ada).eyes) < 0.01);
    scene.look(ada, Angles::new(0.0, 0.0));
    scene.hold(ada, Buttons::FORWARD);
    let heights: Vec<f32> = (0..200)
        .map(|_| {
            scene.wait_ms(10);
            scene.client(ada).screen().origin.z
        })
        .collect();
    assert!(heights[199] - heights[0] > 120.0);
    assert!(heights.windows(2).all(|pair| pair[1] - pair[0] < 6.0), "{heights:?}");
}

#[test]
fn the_hud_follows_health_and_ammunition() {
    let mut scene = range();
    let ada = scene.join();
    let corners = |scene: &mut Scene| {
        scene.wait_ms(100);
        let low = scene.client(ada).texts().into_iter().filter(|it| it.rect.y > 600.0);
        let (left, right): (Vec<_>, Vec<_>) = low.partition(|it| it.rect.x < 640.0);
        [left, right].map(|side| Vec::from_iter(side.into_iter().map(|it| it.text)))
    };
    let full = corners(&mut scene);
    scene.set_health(ada, 20.0);
    let hurt = corners(&mut scene);
    crate::shoot(&mut scene, ada);
    let spent = corners(&mut scene);
    assert!(full[0] != hurt[0] && full[1] == hurt[1]);
    assert!(hurt[0] == spent[0] && hurt[1] != spent[1]);
}

#[test]
fn kills_and_scores_are_shown() {
    let mut scene = range();
    let [ada, bo] = duel(&mut scene, 200.0);
    kill(&mut scene, ada, bo);
    scene.wait_ms(100);
    assert!(scene.client(bo).texts().windows(2).any(|it| it[0].text == "Ada" && it[1].text == "Bo"));
    assert!(scene.client(bo).shows("Respawning"));
    scene.press(bo, Buttons::SCORES, 50);
    let text = Vec::from_iter(scene.client(bo).texts().into_iter().map(|it| it.text)).join(" ");
    assert!(text.contains("Global Risk 1 Player Kills Deaths Ping ACE Ada 1 0"), "{text}");
    assert!(text.contains("Black List 0 Player Kills Deaths Ping Bo 0 1"), "{text}");
}
