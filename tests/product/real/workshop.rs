//! Editing, reloading, particles and screen effects in the real Xash3D client, on a listen server.

use std::fs;
use std::time::{Duration, Instant};

use glam::{Vec2, Vec3};
use image::RgbImage;
use sdk::Angles;

use super::client::Client;
use crate::support::shared;
use crate::tools::write;

const SCREEN: Vec2 = Vec2::new(800.0, 450.0);
/// Xash3D gives a wide screen the height of view that 90 degrees have at 4:3.
const FOCAL_LENGTH: f32 = 300.0;
/// Of a `func_wall` in the inspector.
const SCRIPT_ROW: f32 = 7.0;
const SECOND: Duration = Duration::from_secs(1);

fn start(map: &str, files: &[(&str, &[u8])], settings: &str) -> Client {
    let line = format!(
        "+sv_lan 1 +maxplayers 8 +sv_cheats 1 +bot_quota 0 +mp_intros 0 +mp_freezetime 0 +log on {settings} +map {map}"
    );
    let mut client = Client::launch_after(&Vec::from_iter(line.split_whitespace()), |engine| {
        write(
            &engine.join("mindteam/autoexec.cfg"),
            "bind F7 \"exec typed.cfg\"\ncl_motdtime 0\nmt_autoreload 1\n",
        );
        files.iter().for_each(|(path, bytes)| write(&engine.join("mindteam").join(path), bytes));
    });
    client.console.wait_for("joined team");
    client.console.run_for(SECOND);
    client
}

/// The game's arrow moves by the mouse's counts, so it is first run into the corner.
fn click(client: &mut Client, at: Vec2) {
    for step in [Vec2::splat(-300.0); 3].into_iter().chain([(at / 2.0).floor(), at - (at / 2.0).floor()]) {
        client.input(&format!("mousemove_relative -- {:.0} {:.0}", step.x, step.y));
        client.console.run_for(Duration::from_millis(60));
    }
    client.input("mousedown 1 sleep 0.06 mouseup 1");
}

/// In the layout's units; below 0, from the far edge. Returns what the console then says.
fn click_control(client: &mut Client, x: f32, y: f32) -> String {
    let at = Vec2::new(x, y) * SCREEN.y / 480.0;
    click(client, Vec2::select(at.cmplt(Vec2::ZERO), SCREEN + at, at));
    client.console.run_for(Duration::from_millis(600)).join("\n")
}

fn type_text(client: &mut Client, text: &str) {
    client.input(&format!("type --delay 80 {text}"));
    client.console.run_for(Duration::from_millis(300));
}

/// The share of a part of the screen in which two pictures differ.
fn difference(one: &RgbImage, other: &RgbImage, rows: std::ops::Range<u32>) -> f32 {
    let pixels = Vec::from_iter(one.enumerate_pixels().filter(|(_, y, _)| rows.contains(y)));
    pixels.iter().filter(|&&(x, y, pixel)| other.get_pixel(x, y) != pixel).count() as f32
        / pixels.len() as f32
}

fn mean(picture: &RgbImage) -> Vec3 {
    picture.pixels().map(|pixel| Vec3::from(pixel.0.map(f32::from))).sum::<Vec3>() / SCREEN.element_product()
}

#[test]
#[ignore = "needs MINDTEAM_XASH32"]
fn by_the_mouse_a_map_with_no_objective_becomes_a_bomb_map() {
    let map = fs::read(shared("data/maps/boxxer.bsp").unwrap()).unwrap();
    let mut client = start("boxxer", &[("maps/boxxer.bsp", &map)], "");
    client.input("key F6");
    client.console.run_for(SECOND);
    let (eyes, view) = (Vec3::new(-220.0, -200.0, 110.0), Angles::new(22.0, 42.0));
    client.run(&format!("mt_teleport 1 {} {} {} {} {}", eyes.x, eyes.y, eyes.z - 17.0, view.pitch, view.yaw));
    client.console.run_for(4 * SECOND);
    let on_screen = |point: [f32; 3]| {
        let ([forward, right, up], offset) = (view.axes(), Vec3::from(point) - eyes);
        SCREEN / 2.0 + Vec2::new(offset.dot(right), -offset.dot(up)) / offset.dot(forward) * FOCAL_LENGTH
    };
    let click_in_view = |client: &mut Client, point: [f32; 3], answer: &str| {
        click(client, on_screen(point));
        client.console.wait_for(answer).last().unwrap().clone()
    };
    let classes = [
        ("info_player_start", [-170.0, 0.0]),
        ("info_player_deathmatch", [60.0, -170.0]),
        ("info_bomb_target", [-60.0, -120.0]),
    ];
    for (class, [x, y]) in classes {
        click_control(&mut client, 67.0, 40.0);
        click_control(&mut client, 80.0, 61.0);
        type_text(&mut client, class);
        click_control(&mut client, 80.0, 80.0);
        for further in [0.0, 60.0].into_iter().take(if class == "info_bomb_target" { 1 } else { 2 }) {
            let line =
                click_in_view(&mut client, [x + further / 2.0, y + further, 0.0], &format!(" {class} at "));
            let place = Vec::from_iter(
                line.split(" at ").nth(1).unwrap().split(' ').take(2).map(|it| it.parse::<f32>().unwrap()),
            );
            assert!(
                Vec2::from_slice(&place).distance(Vec2::new(x + further / 2.0, y + further)) < 12.0,
                "{line}"
            );
        }
    }
    client.screen("editor_1_added");

    click_control(&mut client, 26.0, 40.0);
    let prop = client.run("mt_edit list \"func_wall at 207 -1 137\"");
    let prop = prop.split(" func_wall").next().unwrap().rsplit([' ', '\n']).next().unwrap();
    click(&mut client, on_screen([207.0, 0.0, 136.0]));
    client.console.run_for(SECOND);
    click_control(&mut client, -135.0, -86.0);
    click_in_view(&mut client, [-110.0, -60.0, 0.0], &format!("Moved {prop} func_wall"));
    click_control(&mut client, -83.0, -86.0);
    click_in_view(&mut client, [-60.0, -170.0, 0.0], "Added");
    client.console.run_for(SECOND);
    click_control(&mut client, -120.0, 52.0 + 14.0 * SCRIPT_ROW + 7.0);
    click_control(&mut client, -80.0, -163.0);
    type_text(&mut client, "hover");
    client.input("key Return");
    client.console.wait_for("Changed");
    assert!(click_control(&mut client, -31.0, -86.0).contains("Deleted"));
    assert!(click_control(&mut client, 96.0, 13.0).contains("Undid"));
    client.screen("editor_2_props");
    assert!(click_control(&mut client, 34.0, 13.0).contains("Saved maps/boxxer.overlay.toml"));

    let overlay = fs::read(client.file("maps/boxxer.overlay.toml")).unwrap();
    assert!(String::from_utf8_lossy(&overlay).contains("script = \"hover\""));
    drop(client);
    let files = [("maps/boxxer.bsp", &map[..]), ("maps/boxxer.overlay.toml", &overlay)];
    let mut client = start(
        "boxxer",
        &files,
        "+mp_gamemode bomb +cl_autojoin 1 +mp_c4timer 10 +bot_stop 1 +mp_limitteams 0",
    );
    assert!(client.run("mt_spawns").contains("GR: 2 info_player_start"));
    client.run("join bl");
    client.console.wait_for("joined team \"BL\"");
    client.run("bot_quota 2");
    client.console.wait_for("Game_Commencing");
    client.console.wait_for("Spawned_With_The_Bomb");
    client.console.run_for(SECOND);
    client.run("mt_teleport 1 -60 -120 40 20 140; slot5");
    client.console.run_for(2 * SECOND);
    client.input("mousedown 1");
    client.console.wait_for("Planted_The_Bomb");
    client.input("mouseup 1");
    client.run("mt_teleport 1 -220 -220 40 0 35");
    client.screen("editor_3_planted");
    client.console.wait_for("bomb_exploded");
    client.screen("editor_4_embers");
}

/// A player who stands still, with nothing in view that moves.
fn standing(files: &[(&str, &[u8])], settings: &str) -> Client {
    let mut client = start("mt_range", files, settings);
    client.run("mp_respawn_immunitytime 0; mt_teleport 1 -300 0 37 0 0; drop; slot3; r_drawviewmodel 0; mp_respawndelay 10");
    client.console.run_for(5 * SECOND);
    client
}

fn shader(heading: &str, color: &str) -> Vec<u8> {
    format!("#use post\n{heading}\n#type fragment\nvoid main() {{\n gl_FragColor = {color};\n}}\n").into()
}

/// Changes a file, and says how long it takes until `has_shown`.
fn time_change(
    client: &mut Client,
    path: &str,
    text: impl AsRef<[u8]>,
    mut has_shown: impl FnMut(&mut Client) -> bool,
) {
    assert!(!has_shown(client), "{path}");
    write(&client.file(path), text);
    let began = Instant::now();
    while !has_shown(client) {
        assert!(began.elapsed() < 30 * SECOND, "{path} never showed");
    }
    println!("{path} showed within {:?}", began.elapsed());
}

#[test]
#[ignore = "needs MINDTEAM_XASH32"]
fn a_changed_table_layout_script_and_shader_each_show_and_a_broken_one_is_named() {
    let tint = |color: &str| shader("", &format!("texture2D(u_ColorTex, v_TexCoord) * vec4({color}, 1.0)"));
    let script = |word: &str| format!("fn update(me, seconds) {{\n me.origin.z = {word}; }}");
    let (white, low) = (tint("1, 1, 1"), script("64"));
    let mut client =
        standing(&[("shaders/tint.glsl", &white), ("scripts/lift.rhai", low.as_bytes())], "+bot_stop 1");
    client.run("cl_effects tint; mt_edit add info_target origin \"0 0 8\" targetname lift script lift");

    let is_green = |client: &mut Client| mean(&client.grab("reload_shader")).x < 40.0;
    time_change(&mut client, "shaders/tint.glsl", tint("0, 1, 0"), is_green);
    write(&client.file("shaders/tint.glsl"), tint("0, oops, 0"));
    client.console.wait_for("shaders/tint.glsl:5: ");
    assert!(is_green(&mut client));

    let is_lifted = |client: &mut Client| client.run("mt_entities lift").contains(" 200.0 ");
    time_change(&mut client, "scripts/lift.rhai", script("200"), is_lifted);
    write(&client.file("scripts/lift.rhai"), script("2 2"));
    client.console.wait_for("scripts/lift.rhai:2: ");
    client.run("mt_edit reset");
    client.console.run_for(SECOND);
    assert!(is_lifted(&mut client));

    // The view is green, so whatever is red is the HUD's.
    let has_vitals = |client: &mut Client| {
        client
            .grab("reload_layout")
            .enumerate_pixels()
            .any(|(x, y, pixel)| x < 200 && y > 400 && pixel.0[0] > 150)
    };
    time_change(&mut client, "resource/ui/hud.res", "hud { Vitals { ypos 200 } }", |client| {
        !has_vitals(client)
    });
    write(&client.file("resource/ui/hud.res"), "hud {\n Vitals { ypos }\n}");
    client.console.wait_for("resource/ui/hud.res:2: ");
    assert!(!has_vitals(&mut client));

    client.run("bot_quota 2; give weapon_usp");
    client.console.run_for(4 * SECOND);
    let gun = |damage: &str| format!("format = 1\n[weapons.weapon_usp.gun]\ndamage = {damage}\n");
    write(&client.file("config/weapons.toml"), gun("500"));
    let began = Instant::now();
    client.console.wait_for("Reloaded config/weapons.toml");
    println!("config/weapons.toml was in force within {:?}", began.elapsed());
    write(&client.file("config/weapons.toml"), gun("= 1"));
    client.console.wait_for("config/weapons.toml:3: ");
    client.run("give weapon_usp; mt_teleport 1 -300 0 37 14 0; mt_teleport 2 -220 0 37");
    client.console.run_for(2 * SECOND);
    client.input("mousedown 1 sleep 0.1 mouseup 1");
    client.console.wait_for(" killed ");
    assert_eq!(client.console.lines.iter().filter(|line| line.contains("client connected")).count(), 1);
}

#[test]
#[ignore = "needs MINDTEAM_XASH32"]
fn a_chain_that_undoes_itself_leaves_every_pixel_of_the_engines_drawing_as_it_was() {
    let inverse = shader(
        "#prop\nsampler2D u_White\n#end",
        "texture2D(u_White, v_TexCoord) - texture2D(u_ColorTex, v_TexCoord)",
    );
    let source = shader("#tag src", "texture2D(u_SrcColorTex, v_TexCoord)");
    let files =
        [("shaders/one.glsl", &inverse[..]), ("shaders/two.fsh", &inverse), ("shaders/back.glsl", &source)];
    for samples in [0, 4] {
        let mut client = standing(&files, &format!("+gl_msaa_samples {samples}"));
        // A dropped gun and particles, held still, under the HUD and the engine's own text. The pool ripples, so it is out of view.
        client.run("mt_edit add env_particles origin \"-150 40 20\"");
        client.run("mt_teleport 1 -300 0 37 0 25");
        client.console.run_for(SECOND);
        client.run("mt_edit pause; cl_showpos 1");
        let plain = client.screen(&format!("chain_{samples}_off"));
        let mut with = |chain: &str| {
            client.run(&format!("cl_effects \"{chain}\""));
            difference(
                &plain,
                &client.screen(&format!("chain_{samples}_{}", chain.replace(' ', "_"))),
                0..450,
            )
        };
        assert!(with("one") > 0.8 && with("antialias") > 0.001);
        assert_eq!([with("one two"), with("one back"), with("")], [0.0; 3]);
        assert!(
            !client.console.lines.iter().any(|line| line.contains("GL_INVALID") || line.contains("shaders/"))
        );
    }
}

#[test]
#[ignore = "needs MINDTEAM_XASH32"]
fn the_picture_loses_its_colour_in_death_and_the_depots_chimney_smokes() {
    let mut client = start("mt_depot", &[], "+mp_respawndelay 4");
    client.run("mt_teleport 1 -700 -300 37 -16 62");
    client.console.run_for(4 * SECOND);
    let colourfulness = |picture: &RgbImage| {
        picture.pixels().map(|it| f32::from(it.0[2].abs_diff(it.0[1]))).sum::<f32>()
            / SCREEN.element_product()
    };
    let alive = client.screen("effects_1_alive");
    assert!(difference(&alive, &client.screen("effects_2_smoke"), 60..200) > 0.002);
    client.run("kill");
    let dead = client.screen("effects_3_dead");
    assert!(colourfulness(&dead) < colourfulness(&alive) / 4.0);
    client.console.run_for(5 * SECOND);
    client.run("mt_teleport 1 -700 -300 37 -16 62");
    assert!(colourfulness(&client.screen("effects_4_respawned")) > colourfulness(&alive) * 0.9);
}
