use scene::Scene;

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
