use scene::{Angles, Buttons, Player, Scene};

use super::{camera, click, duel, followed, in_view, onlooker, range, sees_body, stand, switch_to};

/// Ada, Cy and Dee of GR against Bo, with Ada dead and watching.
fn after_adas_death(mut scene: Scene) -> (Scene, [Player; 4]) {
    let [ada, bo] = ["GR", "BL"].map(|team| scene.join_team(team));
    let [cy, dee] = ["GR"; 2].map(|team| scene.join_team(team));
    scene.client_command(ada, "kill");
    scene.wait_until(4000, |scene| followed(scene, ada).is_some());
    scene.sync(ada);
    (scene, [ada, bo, cy, dee])
}

fn one_life(mode: &str) -> Scene {
    range().set("mp_gamemode", mode).brush("func_bomb_target", [100.0, 200.0, 0.0, 300.0, 400.0, 100.0], "")
}

fn targets(scene: &mut Scene, observer: Player, buttons: &[Buttons]) -> Vec<Option<Player>> {
    let after = |&button: &Buttons| {
        click(scene, observer, button);
        followed(scene, observer)
    };
    buttons.iter().map(after).collect()
}

#[test]
fn an_onlooker_steps_through_the_players_and_the_three_views() {
    let mut scene = range();
    let [ada, bo] = duel(&mut scene, 300.0);
    let (cy, eve) = (scene.join(), scene.connect("Eve"));
    let [next, back] = [Buttons::ATTACK, Buttons::ATTACK2];
    assert_eq!(targets(&mut scene, eve, &[next, next, back, back, next]), [ada, bo, ada, cy, ada].map(Some));

    scene.look(ada, Angles::new(-20.0, 33.0));
    scene.press(ada, Buttons::DUCK, 800);
    let (own, watched) = (scene.client(ada).screen(), scene.client(eve).screen());
    assert!(own.origin.distance(watched.origin) < 0.2 && own.angles.abs_diff_eq(watched.angles, 0.02));
    assert!(!sees_body(&scene, eve, ada) && sees_body(&scene, eve, bo));

    scene.wait_ms(500);
    click(&mut scene, eve, Buttons::JUMP);
    scene.wait_ms(50);
    assert!((90.0..100.0).contains(&camera(&scene, eve).distance(scene.player(ada).eyes)));
    assert!(sees_body(&scene, eve, ada) && in_view(&scene, eve).is_empty());

    assert_eq!(targets(&mut scene, eve, &[Buttons::JUMP]), [None]);
    scene.press(eve, Buttons::FORWARD, 600);
    assert!(camera(&scene, eve).distance(scene.player(ada).eyes) > 150.0);
    click(&mut scene, eve, Buttons::JUMP);
    assert!(in_view(&scene, eve).starts_with("ak47"));
}

#[test]
fn with_one_life_the_dead_watch_only_their_team_unless_the_server_says_otherwise() {
    let (mut scene, [ada, bo, cy, dee]) = after_adas_death(one_life("elimination"));
    let [next, jump] = [Buttons::ATTACK, Buttons::JUMP];
    assert_eq!(targets(&mut scene, ada, &[next, next, jump, jump, jump]), [dee, cy, cy, cy, cy].map(Some));
    scene.set_cvar("mp_forcecamera", 0);
    assert_eq!(targets(&mut scene, ada, &[next, next, jump]), [Some(dee), Some(bo), None]);
    scene.set_cvar("mp_forcecamera", 1);
    scene.wait_ms(50);
    assert_eq!(followed(&scene, ada), Some(cy));
}

#[test]
fn watching_never_shows_a_still_ghost_to_a_defender() {
    let (mut scene, [ada, ghost, cy, _]) = after_adas_death(one_life("ghost").set("mp_forcecamera", 0));
    // So near that the living defender's client is told of it.
    stand(&mut scene, cy, [0.0, 0.0], 0.0);
    stand(&mut scene, ghost, [100.0, 0.0], 0.0);
    scene.hold(ghost, Buttons::MOVE_LEFT);
    assert!(!targets(&mut scene, ada, &[Buttons::ATTACK; 4]).contains(&Some(ghost)));
    scene.release(ghost, Buttons::MOVE_LEFT);
    stand(&mut scene, ghost, [100.0, 0.0], 0.0);
    switch_to(&mut scene, ada, cy);
    scene.wait_ms(1200);
    assert!(sees_body(&scene, cy, ghost));
    for _ in 0..3 {
        assert!(!sees_body(&scene, ada, ghost));
        click(&mut scene, ada, Buttons::JUMP);
    }
}

#[test]
fn when_the_watched_die_or_leave_the_view_moves_on_and_their_slots_next_player_inherits_nothing() {
    let mut scene = range().set("mp_respawndelay", 20);
    let [ada, bo] = duel(&mut scene, 300.0);
    let cy = scene.join();
    let eve = onlooker(&mut scene, ada);
    scene.client_command(ada, "kill");
    scene.wait_ms(50);
    assert_eq!(followed(&scene, eve), Some(bo));

    let slot = super::number(&scene, bo);
    scene.leave(bo);
    let newcomer = scene.join();
    assert_eq!((super::number(&scene, newcomer), followed(&scene, eve)), (slot, Some(cy)));
    assert!(camera(&scene, eve).distance(scene.player(cy).eyes) < 0.2);

    // Nor does whoever takes an observer's slot go on watching.
    scene.leave(eve);
    let next = scene.connect("Fay");
    scene.wait_ms(50);
    assert_eq!((followed(&scene, next), in_view(&scene, next)), (None, String::new()));
}

#[test]
fn the_label_names_the_watched_with_their_health_in_either_language() {
    let mut scene = range();
    let ada = scene.connect("#View_Next %s1");
    scene.client_command(ada, "join");
    scene.wait_until(3000, |scene| scene.player(ada).alive);
    let eve = scene.connect("Eve");
    scene.client(eve).text("Free camera");
    assert!(!scene.client(ada).shows("Free camera"));
    switch_to(&mut scene, eve, ada);
    scene.set_health(ada, 37.0);
    scene.wait_ms(200);
    scene.resize(eve, 640, 480);
    scene.wait_ms(50);
    for text in [&scene.player(ada).name, "HP 37", "Fire", "view"] {
        let is_placed = |it: &sdk::client::ui::DrawnText| {
            it.text == text && it.rect.corner().y >= 440.0 && (it.rect.centre().x - 320.0).abs() < 130.0
        };
        assert!(scene.client(eve).texts().iter().any(is_placed), "{text}");
    }
    scene.client_command(eve, "cl_language schinese");
    assert!(scene.client(eve).shows("生命 37") && scene.client(eve).shows("下一位"));
}
