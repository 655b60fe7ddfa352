//! The editor's panels, worked by the mouse and the keys.

use scene::{Buttons, Key, Player, Scene, Vec3};
use sdk::Vec2;
use tempfile::TempDir;

const CRATE: [f32; 6] = [300.0, -32.0, 0.0, 364.0, 32.0, 64.0];

fn editing(scene: Scene) -> (Scene, Player) {
    let mut scene = scene.brush("func_breakable", CRATE, "health=50; targetname=box").latency_ms(50);
    let ada = scene.join_team("GR");
    scene.teleport(ada, [0.0, 0.0, 37.0]);
    scene.look_at(ada, [300.0, 0.0, 30.0]);
    scene.server_command("mt_editor 1 1");
    scene.client_command(ada, "edit");
    scene.wait_ms(4000);
    (scene, ada)
}

fn click(scene: &mut Scene, player: Player, name: &str) {
    scene.client(player).look();
    scene.click(player, name);
    scene.wait_ms(700);
}

fn click_text(scene: &mut Scene, player: Player, text: &str) {
    scene.click_text(player, text);
    scene.wait_ms(1500);
}

/// Where the host's 90 degrees put it.
fn click_in_view(scene: &mut Scene, player: Player, point: Vec3) {
    let screen = scene.client(player).screen();
    let ([forward, right, up], offset) =
        (sdk::Angles::from(screen.angles.to_array()).axes(), point - screen.origin);
    let at =
        Vec2::new(640.0, 360.0) + Vec2::new(offset.dot(right), -offset.dot(up)) / offset.dot(forward) * 640.0;
    scene.point_at(player, at);
    scene.press_key(player, Key::MOUSE1);
    scene.wait_ms(1500);
}

fn type_value(scene: &mut Scene, player: Player, text: &str) {
    click(scene, player, "Value");
    scene.press_key(player, Key::END);
    (0..20).for_each(|_| _ = scene.press_key(player, Key::BACKSPACE));
    scene.type_text(player, text);
    scene.press_key(player, Key::ENTER);
    scene.wait_ms(700);
}

fn crates(scene: &Scene) -> Vec<[i32; 3]> {
    scene.entities_of_class("func_breakable").iter().map(|it| it.center().round().as_ivec3().into()).collect()
}

#[test]
fn by_the_mouse_alone_a_prop_is_moved_copied_and_nudged_and_a_point_is_added_and_all_is_saved() {
    let folder = TempDir::new().unwrap();
    let (mut scene, ada) = editing(Scene::range().saving_in(folder.path()));
    click_in_view(&mut scene, ada, Vec3::new(300.0, 20.0, 50.0));
    assert!(scene.client(ada).shows("func_breakable"));
    click(&mut scene, ada, "Move");
    click_in_view(&mut scene, ada, Vec3::new(250.0, 90.0, 0.0));
    click(&mut scene, ada, "Copy");
    click_in_view(&mut scene, ada, Vec3::new(250.0, -90.0, 0.0));
    click(&mut scene, ada, "Up");
    let is_near = |one: [i32; 3], other: [i32; 3]| (0..3).all(|axis| (one[axis] - other[axis]).abs() <= 2);
    let placed = crates(&scene);
    assert!(is_near(placed[0], [250, 90, 32]) && is_near(placed[1], [250, -90, 48]), "{placed:?}");
    click(&mut scene, ada, "Undo");
    assert_eq!(crates(&scene)[1][2], 32);

    click(&mut scene, ada, "Add");
    click(&mut scene, ada, "Filter");
    scene.type_text(ada, "bomb_t");
    click_text(&mut scene, ada, "info_bomb_target");
    click_in_view(&mut scene, ada, Vec3::new(150.0, 0.0, 0.0));
    assert!(scene.client(ada).control("Save", |it| it.is_checked()));
    click(&mut scene, ada, "Save");
    assert!(
        scene.client(ada).shows("Saved maps/") && !scene.client(ada).control("Save", |it| it.is_checked())
    );
    let again =
        Scene::range().brush("func_breakable", CRATE, "health=50; targetname=box").folder(folder.path());
    assert_eq!(crates(&again), crates(&scene));
    assert!(
        again.entities_of_class("info_bomb_target")[0].origin().distance(Vec3::new(150.0, 0.0, 1.0)) < 2.0
    );
}

#[test]
fn the_inspector_shows_declared_keys_with_their_help_and_changes_text_choices_and_flags() {
    let (mut scene, ada) = editing(Scene::range());
    click_text(&mut scene, ada, "+ func_breakable");
    click_text(&mut scene, ada, "    box");
    let choose = |scene: &mut Scene, label: &str| {
        click(scene, ada, "Keys");
        scene.press_key(ada, Key::HOME);
        let row = scene
            .client(ada)
            .control("Keys", |it| (0..it.rows()).find(|&row| it.cell(row, 0).starts_with(label)));
        (0..row.expect(label)).for_each(|_| _ = scene.press_key(ada, Key::DOWN));
        scene.client(ada).look();
    };
    choose(&mut scene, "health");
    assert!(!scene.client(ada).control("Help", |it| it.text()).is_empty());
    type_value(&mut scene, ada, "lots");
    assert!(scene.client(ada).shows("health is \"lots\", not a number"));
    type_value(&mut scene, ada, "7");
    assert_eq!(scene.named("box").vars.health, 7.0);

    choose(&mut scene, "rendermode");
    click(&mut scene, ada, "Choice");
    click_text(&mut scene, ada, "Additive");
    assert_eq!(scene.named("box").vars.rendermode, 5);
    let flag = sdk::keys::class("func_breakable")
        .unwrap()
        .keys
        .into_iter()
        .find(|key| key.kind == sdk::keys::KeyKind::Flag(2));
    choose(&mut scene, flag.unwrap().help.trim());
    click(&mut scene, ada, "Choice");
    click_text(&mut scene, ada, "Yes");
    assert_eq!(scene.named("box").vars.spawnflags, 2);

    choose(&mut scene, "script");
    type_value(&mut scene, ada, "hover");
    scene.wait_ms(500);
    scene.client(ada).look();
    assert_eq!(scene.client(ada).control("Keys", |it| it.cell(it.rows() - 1, 1)), "Scripted");
}

#[test]
fn the_camera_flies_in_a_pause_and_through_a_new_round_and_leaving_gives_the_team_back() {
    let (mut scene, ada) = editing(Scene::range());
    let owner = |scene: &mut Scene| {
        scene.type_command(ada, "cam_status");
        scene.wait_ms(20);
        scene.client(ada).console().into_iter().rfind(|line| line.contains("priority")).unwrap()
    };
    click(&mut scene, ada, "Pause");
    click(&mut scene, ada, "Reset");
    assert!(owner(&mut scene).starts_with("editor") && scene.client(ada).shows("Paused"));
    scene.press(ada, Buttons::FORWARD | Buttons::JUMP | Buttons::ATTACK, 500);
    assert!(scene.client(ada).screen().origin.x > 50.0);
    scene.press_key(ada, Key::MOUSE2);
    assert_eq!(scene.client(ada).cursor(), None);
    scene.press_key(ada, Key::MOUSE2);
    click(&mut scene, ada, "Leave");
    scene.wait_until(5000, |scene| scene.player(ada).alive);
    scene.wait_ms(200);
    assert!(owner(&mut scene).starts_with("base") && !scene.client(ada).panels().contains(&"Editor"));
    assert_eq!(scene.player(ada).entity.vars.team, 1);
}

#[test]
fn resources_and_budgets_are_listed_and_the_panels_go_with_the_right() {
    let (mut scene, ada) = editing(Scene::range());
    scene.wait_ms(8000);
    click(&mut scene, ada, "Resources");
    assert!(scene.client(ada).shows("of 511 left") && scene.client(ada).shows("models/"));
    scene.server_command("mt_editor 1 0");
    scene.wait_ms(500);
    assert!(!scene.client(ada).panels().contains(&"Editor"));
    scene.client_command(ada, "edit on");
    scene.wait_ms(500);
    assert!(!scene.client(ada).panels().contains(&"Editor"));
}

#[test]
fn a_tuned_effect_is_the_editors_own_until_it_is_kept_and_then_reaches_everyone() {
    let (mut scene, ada) = editing(Scene::range());
    let bo = scene.join();
    let reach = |scene: &mut Scene, player| {
        let before = scene.client(player).console().len();
        scene.type_command(player, "cl_effect");
        scene.wait_ms(20);
        scene.client(player).console()[before..]
            .iter()
            .find_map(|line| line.strip_prefix("  u_Reach ").map(String::from))
    };
    click(&mut scene, ada, "Effects");
    click_text(&mut scene, ada, "antialias");
    click_text(&mut scene, ada, "u_Reach");
    click(&mut scene, ada, "Slider1");
    assert_eq!([reach(&mut scene, ada), reach(&mut scene, bo)], [Some("2".into()), None]);
    click(&mut scene, ada, "Keep");
    assert_eq!([reach(&mut scene, ada), reach(&mut scene, bo)], [Some("2".into()), Some("2".into())]);
    click(&mut scene, ada, "Undo");
    assert_eq!([reach(&mut scene, ada), reach(&mut scene, bo)], [None, None]);
}
