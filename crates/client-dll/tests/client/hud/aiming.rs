//! The cross hair, the scope, the way to an attacker and team-mates' names.

use scene::{BACKDROP, Buttons, Player, Scene};
use sdk::Vec2;
use sdk::client::ui::{Align, Color, Rect};

use super::{GR, RED, count, face, ink, join, range, resize, stand};

const GREEN: Color = Color(90, 255, 120, 255);
const CENTRE: Vec2 = Vec2::new(320.0, 240.0);

fn scoped() -> (Scene, Player) {
    let mut scene = range("tdm");
    let ada = join(&mut scene, "GR");
    scene.give(ada, "weapon_awp");
    stand(&mut scene, ada, [0.0, 0.0], 0.0);
    scene.press(ada, Buttons::ATTACK2, 50);
    scene.wait_ms(6500);
    (scene, ada)
}

#[test]
fn n19_n22_the_scope_replaces_the_cross_hair_with_a_sound_at_each_step() {
    let (mut scene, ada) = scoped();
    let middle = Rect::around(CENTRE, Vec2::splat(40.0));
    let state = |scene: &Scene| {
        let is_masked = scene.client(ada).picture().at([30.0, 200.0]) == Color::BLACK;
        (is_masked, count(scene, ada, middle, GREEN) > 0, scene.client(ada).sounds_played("zoom"))
    };
    assert_eq!(state(&scene), (true, false, 1));
    for expected in [(true, false, 2), (false, true, 3)] {
        scene.press(ada, Buttons::ATTACK2, 50);
        scene.wait_ms(500);
        assert_eq!(state(&scene), expected);
    }
    scene.give(ada, "weapon_aug");
    scene.press(ada, Buttons::ATTACK2, 50);
    assert_eq!(state(&scene), (false, true, 4), "a simple sight has no scope");
}

#[test]
fn n21_the_scope_is_round_at_any_aspect_ratio() {
    let (mut scene, ada) = scoped();
    for [width, height] in [[640, 480], [1280, 1024], [1920, 1080], [2560, 1080]] {
        resize(&mut scene, ada, [width, height]);
        let (picture, centre) = (scene.client(ada).picture(), Vec2::new(width as f32, height as f32) / 2.0);
        // Clear of the hairs, the score and the chat.
        for degrees in [10.0_f32, 40.0, 55.0, 125.0, 170.0, 195.0, 215.0, 345.0] {
            let way = Vec2::from_angle(degrees.to_radians());
            let edge =
                (30..height / 2).find(|&reach| picture.at(centre + way * reach as f32) == Color::BLACK);
            let error = edge.unwrap() as f32 - height as f32 * 0.48;
            assert!(error.abs() <= 2.0, "{error} at {degrees} on {width}x{height}");
        }
        let corners = [[0, 0], [width - 1, 0], [0, height - 1], [width - 1, height - 1]];
        assert!(corners.iter().all(|&[x, y]| picture.at([x as f32, y as f32]) == Color::BLACK));
    }
}

#[test]
fn n20_the_fine_hairs_drop_out_while_moving_and_the_posts_stay() {
    let (mut scene, ada) = scoped();
    let parts = |scene: &Scene| {
        let picture = scene.client(ada).picture();
        (ink(&picture, Rect::around(CENTRE, Vec2::splat(100.0))) > 150, picture.at([150.0, 240.0]))
    };
    assert_eq!(parts(&scene), (true, Color::BLACK));
    scene.press(ada, Buttons::FORWARD, 300);
    assert_eq!((parts(&scene), scene.client(ada).picture().at(CENTRE)), ((false, Color::BLACK), BACKDROP));
    scene.wait_ms(600);
    assert_eq!(parts(&scene), (true, Color::BLACK));
}

#[test]
fn the_cross_hair_opens_with_running_and_firing_and_closes_again() {
    let mut scene = range("tdm");
    let ada = join(&mut scene, "GR");
    stand(&mut scene, ada, [0.0, 0.0], 0.0);
    let gap = |scene: &Scene| {
        let picture = scene.client(ada).picture();
        (0..50).find(|&reach| picture.at(CENTRE + Vec2::X * reach as f32) == GREEN).unwrap()
    };
    let resting = gap(&scene);
    for buttons in [Buttons::FORWARD, Buttons::ATTACK] {
        scene.press(ada, buttons, 330);
        assert!(gap(&scene) >= resting + 4, "{buttons:?}");
        scene.wait_ms(1000);
        assert_eq!(gap(&scene), resting);
    }
}

#[test]
fn a_wound_points_to_the_attacker_as_the_victim_turns_and_then_fades() {
    let mut scene = range("tdm");
    let [ada, bo] = [join(&mut scene, "GR"), join(&mut scene, "BL")];
    stand(&mut scene, ada, [0.0, 0.0], 0.0);
    stand(&mut scene, bo, [300.0, 0.0], 90.0);
    scene.look_at(ada, scene.player(bo).origin);
    scene.press(ada, Buttons::ATTACK, 20);
    scene.wait_ms(100);
    let sides = |scene: &Scene| {
        let picture = scene.client(bo).picture();
        [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].map(|way| picture.at(CENTRE + way * 47.0) == RED)
    };
    assert_eq!(sides(&scene), [false, false, false, true]);
    face(&mut scene, bo, 180.0);
    assert_eq!(sides(&scene), [true, false, false, false]);
    scene.client_command(bo, "thirdperson");
    face(&mut scene, bo, 270.0);
    scene.wait_ms(1500);
    scene.press(ada, Buttons::ATTACK, 20);
    scene.wait_ms(100);
    assert_eq!(sides(&scene), [false, true, false, false], "it goes by the body, and not the camera");
    scene.wait_ms(1500);
    assert_eq!(sides(&scene), [false; 4]);
}

#[test]
fn n38_n45_the_overlay_names_team_mates_over_their_heads_and_never_without_teams() {
    for (mode, is_allowed) in [("tdm", true), ("ffa", false)] {
        let mut scene = range(mode);
        let [ada, bo, cy] = ["GR", "GR", "BL"].map(|team| join(&mut scene, team));
        stand(&mut scene, bo, [400.0, -200.0], 0.0);
        stand(&mut scene, cy, [400.0, 200.0], 0.0);
        stand(&mut scene, ada, [0.0, 0.0], 0.0);
        scene.wait_ms(600);
        assert!(!scene.client(ada).shows("Bo"));
        scene.client_command(ada, "teammates");
        assert_eq!(["Bo", "Cy"].map(|name| scene.client(ada).shows(name)), [is_allowed, false]);
        if is_allowed {
            let name = scene.client(ada).text("Bo");
            let eyes_to_top = scene.player(bo).origin.z + 36.0 - scene.player(ada).eyes.z;
            let head = Vec2::new(320.0 + 200.0 * 0.8, 240.0 - eyes_to_top * 0.8);
            let over = head - name.rect.point(Align::Bottom);
            assert!(over.x.abs() <= 1.0 && (0.0..16.0).contains(&over.y), "{name:?}");
            assert_eq!(name.style.color, GR);
            scene.client_command(ada, "teammates");
            assert!(!scene.client(ada).shows("Bo"));
        } else {
            assert!(scene.client(ada).console().concat().contains("this mode has no teams"));
            assert!(scene.client(ada).shows("This mode has no teams"));
        }
    }
}

#[test]
fn an_observer_in_first_person_has_the_targets_scope_and_cross_hair() {
    let (mut scene, ada) = scoped();
    let eve = scene.connect("Eve");
    resize(&mut scene, eve, [640, 480]);
    scene.press(eve, Buttons::ATTACK, 50);
    let seen = |scene: &mut Scene| {
        scene.wait_ms(500);
        let picture = scene.client(eve).picture();
        let has_cross_hair = picture.count(Rect::around(CENTRE, Vec2::splat(60.0)), |it| it == GREEN) > 0;
        [picture.at([30.0, 200.0]) == Color::BLACK, picture.at(CENTRE) == RED, has_cross_hair]
    };
    assert_eq!(seen(&mut scene), [true, true, false]);
    scene.hold(ada, Buttons::FORWARD);
    assert_eq!(seen(&mut scene), [true, false, false]);
    scene.client_command(ada, "slot3");
    assert_eq!(seen(&mut scene), [false, false, true]);
    scene.press(eve, Buttons::JUMP, 50);
    assert_eq!(seen(&mut scene), [false; 3], "from behind, nothing is aimed");
}

#[test]
fn the_overlay_never_writes_one_name_over_another() {
    let mut scene = range("tdm");
    let [ada, bo, cy] = ["GR"; 3].map(|team| join(&mut scene, team));
    stand(&mut scene, ada, [0.0, 0.0], 0.0);
    stand(&mut scene, bo, [600.0, 0.0], 0.0);
    scene.client_command(ada, "teammates");
    for (aside, is_named) in [(0.0, false), (200.0, true)] {
        stand(&mut scene, cy, [700.0, aside], 0.0);
        scene.wait_ms(600);
        assert_eq!(["Bo", "Cy"].map(|name| scene.client(ada).shows(name)), [true, is_named]);
    }
}
