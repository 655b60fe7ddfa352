//! What is drawn over the view.

mod aiming;
mod feed;
mod layout;
mod radar;
mod readouts;
mod round;
mod staging;
mod talk;

use std::path::PathBuf;

use scene::{BACKDROP, Buttons, Player, Scene, Vec3};
use sdk::client::ui::{Color, Picture, Rect};

const LAYOUT: &str = "resource/ui/hud.res";

const WHITE: Color = Color(236, 239, 244, 255);
const AMBER: Color = Color(255, 176, 46, 255);
const RED: Color = Color(255, 76, 64, 255);
const GR: Color = Color(110, 175, 255, 255);
const BL: Color = Color(255, 120, 85, 255);

/// A folder for a test's own files.
fn folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("hud").join(name);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

fn quiet(scene: Scene) -> Scene {
    scene.set("mp_respawn_immunitytime", 0).set("mp_elimination_freezetime", 0).file("motd.txt", "")
}

fn on(map: &str, mode: &str) -> Scene {
    quiet(Scene::on(map)).set("mp_gamemode", mode)
}

fn range(mode: &str) -> Scene {
    on("mt_range", mode)
}

/// With a screen of 640 by 480, on which a pixel is a layout's unit.
fn join(scene: &mut Scene, team: &str) -> Player {
    let player = scene.join_team(team);
    resize(scene, player, [640, 480]);
    player
}

/// Waits for the frame after a video restart.
fn resize(scene: &mut Scene, player: Player, [width, height]: [i32; 2]) {
    scene.resize(player, width, height);
    scene.wait_ms(20);
}

fn face(scene: &mut Scene, player: Player, yaw: f32) {
    scene.look(player, scene::Angles::new(0.0, yaw));
    scene.wait_ms(20);
}

/// Puts a player at a place on the range's floor, facing along a yaw.
fn stand(scene: &mut Scene, player: Player, [x, y]: [f32; 2], yaw: f32) {
    scene.teleport(player, [x, y, 37.0]);
    face(scene, player, yaw);
}

/// With one shot, at a height above the victim's middle.
fn shoot_dead(scene: &mut Scene, killer: Player, victim: Player, height: f32) {
    stand(scene, killer, [0.0, 0.0], 0.0);
    stand(scene, victim, [100.0, 0.0], 180.0);
    scene.look_at(killer, scene.player(victim).origin + Vec3::Z * height);
    scene.set_health(victim, 1.0);
    scene.press(killer, Buttons::ATTACK, 20);
    scene.wait_ms(100);
    assert!(!scene.player(victim).alive);
}

/// Hands a client a message, made of `fields`.
fn deliver(scene: &Scene, player: Player, name: &str, fields: &[&[u8]]) {
    scene.client(player).engine().deliver(name, &fields.concat());
}

/// Where each element belongs, written out apart from the layout so that a change to that is noticed.
fn places([width, height]: [f32; 2]) -> [(&'static str, Rect); 16] {
    let scale = (width / 640.0).min(height / 480.0);
    let ([left, middle, right], [top, level, bottom]) =
        ([0.0, width / 2.0, width], [0.0, height / 2.0, height]);
    [
        ("Radar", [left, top], [8, 8, 112, 112]),
        ("Score", [middle, top], [-88, 8, 176, 42]),
        ("Banner", [middle, top], [-100, 53, 200, 40]),
        ("KillFeed", [right, top], [-218, 8, 210, 90]),
        ("DryHint", [right, top], [-166, 100, 158, 32]),
        ("Objective", [middle, top], [-152, 100, 304, 20]),
        ("CentrePrint", [middle, top], [-150, 123, 300, 60]),
        ("Wounds", [middle, level], [-56, -56, 112, 112]),
        ("Progress", [middle, level], [-80, 58, 160, 26]),
        ("Zones", [left, bottom], [8, -148, 130, 66]),
        ("Ace", [left, bottom], [8, -78, 50, 18]),
        ("Vitals", [left, bottom], [8, -56, 156, 48]),
        ("Chat", [middle, bottom], [-150, -154, 300, 76]),
        ("KillMarks", [middle, bottom], [-90, -68, 180, 62]),
        ("WeaponSlots", [right, bottom], [-76, -220, 68, 156]),
        ("Ammunition", [right, bottom], [-164, -56, 156, 48]),
    ]
    .map(|(name, anchor, units)| {
        let [x, y, wide, tall] = units.map(|it| it as f32 * scale);
        (name, Rect::new(anchor[0] + x, anchor[1] + y, wide, tall).rounded())
    })
}

fn place(element: &str) -> Rect {
    places([640.0, 480.0]).into_iter().find(|(name, _)| *name == element).unwrap().1
}

/// The texts of one element, on a screen of 640 by 480.
fn words(scene: &Scene, player: Player, element: &str) -> Vec<String> {
    let texts = scene.client(player).texts().into_iter();
    texts.filter(|drawn| place(element).contains(drawn.rect.centre())).map(|drawn| drawn.text).collect()
}

fn ink(picture: &Picture, rect: Rect) -> usize {
    picture.count(rect, |pixel| pixel != BACKDROP)
}

fn count(scene: &Scene, player: Player, rect: Rect, color: Color) -> usize {
    scene.client(player).picture().count(rect, |pixel| pixel == color)
}

/// The pixels of a part of a player's screen.
fn crop(scene: &Scene, player: Player, rect: Rect) -> Vec<Color> {
    let picture = scene.client(player).picture();
    let rows = picture.pixels.chunks(picture.width).take(rect.bottom() as usize).skip(rect.y as usize);
    rows.flat_map(|row| &row[rect.x as usize..rect.right() as usize]).copied().collect()
}
