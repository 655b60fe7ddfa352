use scene::{Buttons, Scene};

use super::{click, in_view, onlooker, range, stand};

#[test]
fn n23_a_switch_under_lag_shows_the_new_weapon_being_drawn_at_once() {
    let mut scene = range().latency_ms(250);
    let ada = scene.join();
    scene.wait_ms(500);
    assert_eq!(in_view(&scene, ada), "ak47 idle");
    scene.type_command(ada, "slot3");
    scene.wait_ms(20);
    for _ in 0..70 {
        assert_eq!(in_view(&scene, ada), "knife draw");
        scene.wait_ms(10);
    }
    scene.wait_ms(100);
    assert_eq!(in_view(&scene, ada), "knife idle");
    assert_eq!(scene.client(ada).animations_played("draw"), 2);
}

#[test]
fn n23_the_first_frame_of_a_life_has_the_right_model_and_sequence() {
    let mut scene = range().latency_ms(200).set("mp_respawndelay", 0.5);
    let ada = scene.connect("Ada");
    let first_seen = |scene: &mut Scene| {
        scene.wait_until(3000, |scene| !in_view(scene, ada).is_empty());
        let seconds = scene.client(ada).screen().view_sequence_seconds;
        // The draw began on the server, and its sequence must end as the gun comes ready.
        assert!((0.15..0.3).contains(&seconds), "{seconds}");
        in_view(scene, ada)
    };
    scene.type_command(ada, "join");
    assert_eq!(first_seen(&mut scene), "ak47 draw");
    scene.give(ada, "weapon_m3");
    scene.press(ada, Buttons::ATTACK, 20);
    scene.client_command(ada, "kill");
    assert_eq!(in_view(&scene, ada), "");
    assert_eq!(first_seen(&mut scene), "ak47 draw");
}

#[test]
fn n23_a_reload_whose_event_was_lost_is_taken_up_where_it_has_got_to() {
    let mut scene = range();
    let ada = scene.join();
    let eve = onlooker(&mut scene, ada);
    click(&mut scene, ada, Buttons::ATTACK);
    scene.wait_ms(400);
    let events = scene.client(eve).record().events.len();
    let network = |loss| scene::host::Network { loss, ..Default::default() };
    scene.client(eve).engine().set_network(network(1.0));
    scene.press(ada, Buttons::RELOAD, 500);
    scene.client(eve).engine().set_network(network(0.0));
    scene.wait_ms(500);
    assert_eq!(scene.client(eve).record().events.len(), events);
    assert_eq!(in_view(&scene, eve), "ak47 reload");
    let [own, watched] = [ada, eve].map(|it| scene.client(it).screen().view_sequence_seconds);
    assert!(own > 0.9 && (own - watched).abs() < 0.05, "{own} {watched}");
    scene.wait_ms(1600);
    assert_eq!(in_view(&scene, eve), "ak47 idle");
}

#[test]
fn n23_a_reload_that_the_server_never_heard_of_is_called_off() {
    let mut scene = range();
    let ada = scene.join();
    click(&mut scene, ada, Buttons::ATTACK);
    scene.wait_ms(400);
    let network = |loss| scene::host::Network { loss, ..Default::default() };
    scene.client(ada).engine().set_network(network(1.0));
    scene.press(ada, Buttons::RELOAD, 20);
    scene.wait_ms(200);
    assert_eq!(in_view(&scene, ada), "ak47 reload");
    scene.client(ada).engine().set_network(network(0.0));
    scene.wait_ms(200);
    assert_eq!(in_view(&scene, ada), "ak47 idle");
}

/// Engines draw their own view model in front of everything, and any other entity among the walls.
#[test]
fn n54_against_a_wall_the_weapon_is_the_engines_view_model_and_no_part_of_the_world() {
    let mut scene = range();
    let ada = scene.join_with("weapon_awp");
    stand(&mut scene, ada, [990.0, 0.0], 0.0);
    scene.press(ada, Buttons::FORWARD, 500);
    assert!(scene.client(ada).origin().x > 1007.0);
    assert_eq!(in_view(&scene, ada), "awp idle");
    assert!(super::drawn(&scene, ada, "_awp").is_empty() && !super::sees_body(&scene, ada, ada));
}
