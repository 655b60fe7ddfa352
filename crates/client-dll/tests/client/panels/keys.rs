use scene::{Angles, Scene};

use super::{told, typed};

fn binding(key: &str) -> String {
    let defaults = String::from_utf8_lossy(content::file("defaults.cfg").unwrap());
    let line = defaults.lines().find_map(|line| line.strip_prefix(&format!("bind \"{key}\" ")));
    line.unwrap_or_else(|| panic!("{key} is not bound")).trim_matches('"').to_owned()
}

#[test]
fn n34_page_up_and_page_down_change_the_sensitivity_and_show_it_briefly() {
    let mut scene = Scene::range();
    let ada = scene.join();
    let turn = |scene: &mut Scene| {
        let before = scene.player(ada).view.yaw;
        scene.client(ada).engine().move_mouse([-100.0, 0.0]);
        scene.sync(ada);
        (scene.player(ada).view.yaw - before).rem_euclid(360.0)
    };
    let (at_first, [up, down]) = (turn(&mut scene), ["PGUP", "PGDN"].map(binding));
    typed(&mut scene, ada, &format!("{up};").repeat(30));
    assert!(scene.client(ada).shows("Mouse sensitivity") && scene.client(ada).shows("6.0"));
    assert!((turn(&mut scene) / at_first - 2.0).abs() < 0.01);
    scene.wait_ms(1500);
    assert!(!scene.client(ada).shows("Mouse sensitivity"));
    typed(&mut scene, ada, &format!("sensitivity 0.35; {down}"));
    scene.client(ada).text("0.25");
    typed(&mut scene, ada, &format!("{down};").repeat(5));
    scene.client(ada).text("0.1");
}

#[test]
fn each_key_for_a_panel_or_the_hud_is_bound_to_a_command_that_exists() {
    let mut scene = Scene::range();
    let ada = scene.join();
    for key in ["m", "b", "TAB", "INS", "DEL", "PGUP", "PGDN", "0", "z", "F3"] {
        typed(&mut scene, ada, &binding(key));
        assert_eq!(told(&scene, ada, "Unknown command"), 0, "{key}");
    }
}

#[test]
fn n38_n39_insert_is_bound_to_the_overlay_and_delete_to_the_radar() {
    assert_eq!(["INS", "DEL"].map(binding), ["teammates", "radar"]);
}

#[test]
fn n64_the_mouse_turns_the_view_by_its_counts_at_once_however_fast_they_come() {
    let mut scene = Scene::range();
    let ada = scene.join();
    // At the default 0.022 degrees a count and sensitivity of 3.
    let expected = Angles::new(200.0 * 0.066, 600.0 * 0.066);
    for steps in [1_u8, 4, 100] {
        scene.look(ada, Angles::new(0.0, 0.0));
        scene.sync(ada);
        for _ in 0..steps {
            scene
                .client(ada)
                .engine()
                .move_mouse([-600.0, 200.0].map(|counts: f32| counts / f32::from(steps)));
            scene.wait_ms(10);
        }
        // A filter would still owe part of the turn in this frame.
        let drawn = scene.client(ada).screen().angles;
        scene.sync(ada);
        let aimed = scene.player(ada).view;
        for (pitch, yaw) in [(drawn.x, drawn.y), (aimed.pitch, aimed.yaw)] {
            let error = (pitch - expected.pitch).abs().max((yaw - expected.yaw).abs());
            assert!(error < 0.6, "{pitch} {yaw} in {steps} steps");
        }
    }
}
