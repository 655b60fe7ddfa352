use scene::{Buttons, Player, Scene};

use super::{CRATE, attack, enter, put_at_start};
use crate::{range, restart_round};

fn with_box(keys: &str) -> Scene {
    range().brush("func_pushable", CRATE, &format!("targetname=box; {keys}"))
}

/// How far along x the box goes while these are held for two seconds.
fn moved(mut scene: Scene, buttons: Buttons) -> f32 {
    let ada = enter(&mut scene, "weapon_knife");
    scene.press(ada, buttons, 2000);
    scene.named("box").origin().x
}

#[test]
fn walking_pushes_it_with_a_scrape_and_the_next_round_puts_it_back() {
    let mut scene = with_box("friction=50");
    let ada = enter(&mut scene, "weapon_knife");
    let start = scene.named("box").origin();
    scene.press(ada, Buttons::FORWARD, 2000);
    scene.wait_ms(1000);
    let pushed = scene.named("box");
    assert!(pushed.origin().x > 200.0 && pushed.velocity().length() == 0.0, "{}", pushed.origin());
    assert!((3..=5).contains(&scene.client(ada).sounds_played("pushbox")));
    assert!(
        scene
            .client(ada)
            .record()
            .sounds
            .iter()
            .rfind(|it| !it.path.contains("pl_"))
            .unwrap()
            .path
            .contains("null")
    );
    restart_round(&mut scene);
    assert!(scene.named("box").origin().distance(start) < 0.1);
}

#[test]
fn friction_limits_its_speed() {
    let (light, heavy) =
        (moved(with_box(""), Buttons::FORWARD), moved(with_box("friction=360"), Buttons::FORWARD));
    assert!((30.0..80.0).contains(&heavy) && light > 200.0, "{light} {heavy}");
}

#[test]
fn the_use_key_pulls_it_at_the_players_speed_whatever_the_frame_rate() {
    for ms in [2, 10, 40] {
        let mut scene = with_box("").command_ms(ms);
        let ada = enter(&mut scene, "weapon_knife");
        // At the very end of their reach.
        scene.teleport(ada, [-23.0, 0.0, 37.0]);
        scene.hold(ada, Buttons::USE);
        scene.wait_ms(120);
        scene.press(ada, Buttons::BACK, 1600);
        let (player, pulled) = (scene.player(ada), scene.named("box"));
        assert!(
            player.origin.x < -250.0 && (pulled.origin().x - player.origin.x - 23.0).abs() < 12.0,
            "{ms}: {}",
            pulled.origin()
        );
        assert!(pulled.velocity().length() <= player.velocity.length() * 1.15, "{ms}");
        scene.release(ada, Buttons::USE);
        scene.press(ada, Buttons::BACK, 1200);
        assert!(scene.named("box").origin().x - scene.player(ada).origin.x > 200.0, "{ms}: it was let go");
    }
}

#[test]
fn pushing_does_not_depend_on_the_frame_rate() {
    let distances = [2, 4, 10, 20].map(|ms| moved(with_box("friction=50").command_ms(ms), Buttons::FORWARD));
    assert!(distances.iter().all(|distance| (distance / distances[2] - 1.0).abs() < 0.03), "{distances:?}");
}

#[test]
fn a_player_on_top_does_not_move_it_and_a_wall_stops_it() {
    let mut scene = with_box("").brush("func_wall", [200.0, -200.0, 0.0, 216.0, 200.0, 128.0], "");
    let ada = enter(&mut scene, "weapon_knife");
    scene.teleport(ada, [50.0, 0.0, 90.0]);
    scene.press(ada, Buttons::FORWARD | Buttons::USE, 150);
    assert_eq!(scene.named("box").origin().x, 0.0);
    put_at_start(&mut scene, ada);
    scene.press(ada, Buttons::FORWARD, 2000);
    assert!((90.0..112.0).contains(&scene.named("box").origin().x), "{}", scene.named("box").origin());
}

#[test]
fn a_box_on_top_falls_when_this_one_is_pushed_away() {
    let mut scene = range().brush("func_pushable", [40.0, -24.0, 0.0, 88.0, 24.0, 80.0], "").brush(
        "func_pushable",
        [48.0, 10.0, 90.0, 80.0, 42.0, 122.0],
        "targetname=top",
    );
    let ada = enter(&mut scene, "weapon_knife");
    scene.teleport(ada, [0.0, -20.0, 37.0]);
    assert!(scene.named("top").center().z > 90.0);
    scene.press(ada, Buttons::FORWARD, 2000);
    assert!(scene.named("top").center().z < 20.0);
}

#[test]
fn it_floats_as_high_as_its_buoyancy_says() {
    const SURFACE: f32 = -12.0;
    let depth = |buoyancy: u32| {
        let keys = format!("targetname=box; buoyancy={buoyancy}");
        let mut scene = range().brush("func_pushable", [320.0, -924.0, -40.0, 368.0, -876.0, 8.0], &keys);
        scene.wait_ms(6000);
        SURFACE - (scene.named("box").center().z - 24.0)
    };
    let depths = [0, 20, 80].map(depth);
    assert!(depths[0] > 110.0 && (28.0..36.0).contains(&depths[1]) && depths[2] < 20.0, "{depths:?}");
}

#[test]
fn it_breaks_only_with_its_flag() {
    for (flags, crashes) in [(0, 0), (128, 1)] {
        let mut scene = with_box(&format!("spawnflags={flags}; material=1; health=10"));
        let ada = enter(&mut scene, "weapon_ak47");
        scene.look_at(ada, [64.0, 0.0, 24.0]);
        attack(&mut scene, ada);
        assert_eq!(scene.client(ada).sounds_played("bustcrate"), crashes);
        assert_eq!(scene.entity_named("box").is_none(), crashes == 1);
    }
}

/// How far the box is pushed in two seconds, and how deep another floats.
fn measure(scene: Scene, friction: u32, buoyancy: u32, join: fn(&mut Scene) -> Player) -> [f32; 2] {
    let mut scene =
        scene.brush("func_pushable", CRATE, &format!("targetname=box; friction={friction}")).brush(
            "func_pushable",
            [320.0, -924.0, -40.0, 368.0, -876.0, 8.0],
            &format!("targetname=buoy; buoyancy={buoyancy}"),
        );
    let ada = join(&mut scene);
    scene.wait_ms(8000);
    put_at_start(&mut scene, ada);
    scene.press(ada, Buttons::FORWARD, 2000);
    [scene.named("box").origin().x, scene.named("buoy").origin().z]
}

#[test]
#[ignore = "needs hlsdk-portable's libraries"]
fn it_slides_and_floats_as_in_half_life() {
    let place =
        |name: &str| std::env::var_os(name).unwrap_or_else(|| panic!("set {name}; see docs/testing.md"));
    for (friction, buoyancy) in [(0, 20), (50, 40), (250, 80), (360, 0)] {
        let half_life = Scene::range()
            .libraries(place("MINDTEAM_HLSDK"), place("MINDTEAM_HLSDK_CLIENT"))
            .folder(place("MINDTEAM_HLSDK_MOD"))
            .set("sv_maxspeed", 250)
            .expect_fault("a value does not fit");
        let theirs = measure(half_life, friction, buoyancy, |scene| scene.connect("Ada"));
        let ours = measure(range(), friction, buoyancy, |scene| scene.join_with("weapon_knife"));
        println!("friction {friction}, buoyancy {buoyancy}: ours {ours:?}, Half-Life's {theirs:?}");
        assert!((ours[0] / theirs[0] - 1.0).abs() < 0.05 && (ours[1] - theirs[1]).abs() < 1.0);
    }
}

#[test]
fn a_push_field_that_is_switched_on_moves_it_from_rest() {
    let field = [-500.0, -500.0, 0.0, 500.0, 500.0, 100.0];
    let mut scene =
        with_box("").brush("trigger_push", field, "targetname=wind; speed=55; angles=0 90 0; spawnflags=2");
    scene.wait_ms(1000);
    let start = scene.named("box").origin();
    scene.fire("wind");
    scene.wait_ms(2000);
    let moved = scene.named("box").origin() - start;
    assert!((100.0..120.0).contains(&moved.y) && moved.x == 0.0, "{moved}");
}
