use scene::{Angles, Buttons, Player, Scene};

use super::{click, drawn, duel, in_view, onlooker, range, stand, switch_to};

fn whiteness(scene: &Scene, player: Player) -> u8 {
    scene.client(player).screen().fade[3]
}

#[test]
fn n12_an_observer_sees_the_targets_view_model_with_its_animations() {
    let mut scene = range();
    let [ada, bo] = duel(&mut scene, -300.0);
    scene.give(bo, "weapon_deagle");
    let eve = onlooker(&mut scene, ada);
    assert_eq!(in_view(&scene, eve), "ak47 idle");
    click(&mut scene, bo, Buttons::ATTACK2 | Buttons::ATTACK);
    assert_eq!(in_view(&scene, eve), "ak47 idle");

    scene.wait_ms(100);
    scene.press(ada, Buttons::ATTACK, 40);
    assert!(in_view(&scene, eve).starts_with("ak47 shoot"));
    let [own, watched] = [ada, eve].map(|it| drawn(&scene, it, "muzzleflash")[0].origin);
    assert!(own.distance(watched) < 2.0, "{own} {watched}");
    scene.wait_ms(200);
    click(&mut scene, ada, Buttons::RELOAD);
    assert_eq!(in_view(&scene, eve), "ak47 reload");
    scene.client_command(ada, "slot3");
    scene.wait_ms(30);
    assert_eq!(in_view(&scene, eve), "knife draw");
    assert_eq!(["reload", "draw"].map(|name| scene.client(eve).animations_played(name)), [1, 1]);
    switch_to(&mut scene, eve, bo);
    assert_eq!(in_view(&scene, eve), "deagle idle");
}

#[test]
fn n31_an_observer_shares_the_zoom_in_first_person_only() {
    let mut scene = range();
    let [ada, bo] = duel(&mut scene, 300.0);
    scene.give(ada, "weapon_awp");
    click(&mut scene, ada, Buttons::ATTACK2);
    let eve = onlooker(&mut scene, ada);
    let seen = |scene: &mut Scene, player| {
        scene.wait_ms(50);
        (scene.client(player).screen().fov, in_view(scene, player).is_empty())
    };
    let zoomed = seen(&mut scene, ada);
    assert!(zoomed.0 <= 45.0 && zoomed.1);
    assert_eq!(seen(&mut scene, eve), zoomed);
    switch_to(&mut scene, eve, bo);
    assert_eq!(seen(&mut scene, eve), (90.0, false));
    switch_to(&mut scene, eve, ada);
    click(&mut scene, eve, Buttons::JUMP);
    assert_eq!(seen(&mut scene, eve), (90.0, true));
}

#[test]
fn n65_a_one_off_blindness_follows_the_target_on_a_switch_and_clears_on_respawn() {
    let mut scene = range();
    let [ada, bo] = duel(&mut scene, 300.0);
    stand(&mut scene, bo, [300.0, 0.0], 0.0);
    let early = onlooker(&mut scene, ada);
    scene.give(ada, "weapon_flashbang");
    scene.look(ada, Angles::new(89.0, 0.0));
    scene.press(ada, Buttons::ATTACK2, 700);
    scene.wait_until(3000, |scene| whiteness(scene, ada) == 255);
    let late = onlooker(&mut scene, ada);
    assert_eq!([early, late].map(|it| whiteness(&scene, it)), [255; 2]);

    switch_to(&mut scene, late, bo);
    assert_eq!(whiteness(&scene, late), 0);
    scene.wait_until(5000, |scene| whiteness(scene, ada) < 200);
    switch_to(&mut scene, late, ada);
    scene.wait_ms(100);
    let own = whiteness(&scene, ada);
    assert!(own > 100 && [early, late].iter().all(|&it| whiteness(&scene, it).abs_diff(own) < 8));

    scene.client_command(late, "join");
    click(&mut scene, early, Buttons::JUMP);
    assert!(scene.player(late).alive && whiteness(&scene, ada) > 50);
    assert_eq!([early, late].map(|it| whiteness(&scene, it)), [0; 2]);
}
