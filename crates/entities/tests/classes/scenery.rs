//! Walls, ladders, lights, markers and the world itself.

use scene::{Angles, Buttons, Player, Scene, Vec3};

use crate::{range, restart_round};

const BARRIER: [f32; 6] = [100.0, -64.0, 0.0, 116.0, 64.0, 256.0];

/// How far east a player gets in a second.
fn walk(scene: &mut Scene, player: Player) -> Vec3 {
    scene.teleport(player, [0.0, 0.0, 37.0]);
    scene.look(player, Angles::default());
    scene.press(player, Buttons::FORWARD, 1000);
    scene.player(player).origin
}

fn seen_frame(scene: &Scene, player: Player, name: &str) -> Option<f32> {
    let model = scene.named(name).model;
    scene
        .client(player)
        .screen()
        .entities
        .iter()
        .find(|seen| seen.model == model)
        .map(|seen| seen.state.frame)
}

#[test]
fn only_a_wall_stops_a_player_and_only_a_monster_clip_is_unseen() {
    for (class, stops, is_seen) in
        [("func_wall", true, true), ("func_illusionary", false, true), ("func_monsterclip", false, false)]
    {
        let mut scene = range().brush(class, BARRIER, "targetname=it; angles=0 90 0");
        let ada = scene.join();
        assert_eq!(walk(&mut scene, ada).x < 100.0, stops, "{class}");
        assert_eq!(seen_frame(&scene, ada, "it").is_some(), is_seen, "{class}");
        assert_eq!(scene.client(ada).mispredictions(), 0, "{class}");
    }
}

#[test]
fn bullets_pass_a_monster_clip() {
    let mut scene = range().brush("func_monsterclip", BARRIER, "");
    let [ada, bo] = [scene.join_team("GR"), scene.join_team("BL")];
    scene.teleport(ada, [0.0, 0.0, 37.0]);
    scene.teleport(bo, [200.0, 0.0, 37.0]);
    scene.look_at(ada, scene.player(bo).origin);
    scene.press(ada, Buttons::ATTACK, 50);
    assert!(scene.player(bo).health < 100.0);
}

#[test]
fn a_used_wall_shows_its_other_textures() {
    let mut scene = range().brush("func_wall", BARRIER, "targetname=sign");
    let ada = scene.join();
    for frame in [1.0, 0.0] {
        scene.fire("sign");
        scene.wait_ms(200);
        assert_eq!(seen_frame(&scene, ada, "sign"), Some(frame));
    }
}

#[test]
fn a_toggled_wall_comes_and_goes() {
    let mut scene = range().brush("func_wall_toggle", BARRIER, "targetname=wall; spawnflags=1");
    let ada = scene.join();
    for is_there in [false, true, false] {
        assert_eq!(walk(&mut scene, ada).x < 100.0, is_there);
        assert_eq!(seen_frame(&scene, ada, "wall").is_some(), is_there);
        scene.fire("wall");
    }
}

#[test]
fn a_ladder_is_climbed_and_so_is_an_illusion_filled_with_one() {
    for (class, keys) in [("func_ladder", ""), ("func_illusionary", "skin=-16")] {
        let rungs = [96.0, -32.0, 0.0, 100.0, 32.0, 256.0];
        let mut scene = range().brush("func_wall", BARRIER, "").brush(class, rungs, keys);
        let ada = scene.join();
        assert!(walk(&mut scene, ada).z > 100.0, "{class}");
    }
}

#[test]
fn an_unknown_brush_stays_solid_in_every_round() {
    let mut scene = range().brush("func_tank", BARRIER, "");
    let ada = scene.join();
    restart_round(&mut scene);
    assert!(walk(&mut scene, ada).x < 100.0);
}

#[test]
fn an_unknown_brush_that_was_never_solid_blocks_nobody() {
    let passable = [
        ("func_weaponcheck", ""),
        ("func_rain", ""),
        ("func_snow", ""),
        ("func_escapezone1", ""),
        ("func_vehicle", "spawnflags=8"),
    ];
    let mut scene = passable.iter().fold(range(), |scene, (class, keys)| scene.brush(class, BARRIER, keys));
    let ada = scene.join();
    assert!(walk(&mut scene, ada).x > 150.0);
}

#[test]
fn a_named_light_is_switched_and_is_as_it_began_in_the_next_round() {
    for class in ["light", "light_spot", "light_environment"] {
        let mut scene = range().point(class, Vec3::Z, "targetname=lamp; style=32; pattern=mz; spawnflags=1");
        assert_eq!(scene.host().light_style(32).as_deref(), Some("a"), "{class}");
        scene.fire("lamp");
        assert_eq!(scene.host().light_style(32).as_deref(), Some("mz"));
        restart_round(&mut scene);
        assert_eq!(scene.host().light_style(32).as_deref(), Some("a"));
    }
}

#[test]
fn what_only_the_compiler_needs_takes_no_edict() {
    let scene = range().point("light", Vec3::Z, "").point("info_null", Vec3::Z, "targetname=aim");
    assert_eq!(scene.host().entities().len(), range().host().entities().len());
}

#[test]
fn the_sun_lights_models() {
    let scene = range().point("light_environment", Vec3::Z, "_light=200 100 0 127.5; pitch=-90");
    let cvar = |name: &str| scene.host().cvar(name).unwrap().parse::<f32>().unwrap();
    assert_eq!(["sv_skycolor_r", "sv_skycolor_g", "sv_skyvec_z"].map(cvar), [100.0, 50.0, -1.0]);
}

#[test]
fn the_world_sets_the_sky_and_its_flickers() {
    let mut scene = Scene::on("mt_depot").point("worldspawn", Vec3::Z, "skyname=second");
    assert_eq!(scene.host().cvar("sv_skyname").as_deref(), Some("mt_day"));
    assert_eq!(scene.host().light_style(0).as_deref(), Some("m"));
    scene.server_command("changelevel mt_outpost");
    scene.wait_ms(50);
    assert_eq!(scene.host().cvar("sv_skyname").as_deref(), Some("mt_desert"));
}

#[test]
fn a_sky_that_the_server_lacks_gets_a_stand_in_if_there_is_one() {
    // The range names none, and so asks for Half-Life's.
    let sky = |stand_in| range().set("mp_standinsky", stand_in).host().cvar("sv_skyname").unwrap();
    assert_eq!(["mt_day", "", "absent"].map(sky), ["mt_day", "desert", "desert"]);
}

#[test]
fn each_team_comes_to_life_at_its_own_points_facing_their_way() {
    let mut scene = range();
    for (team, class) in [("GR", "info_player_start"), ("BL", "info_player_deathmatch")] {
        let player = scene.join_team(team);
        let player = scene.player(player);
        let points = scene.entities_of_class(class);
        let point = points.iter().find(|point| point.origin().distance(player.origin) < 4.0).unwrap();
        assert!(Angles::wrap(player.view.yaw - point.vars.angles[1]).abs() < 1.0);
    }
}

#[test]
fn a_player_with_no_team_looks_from_the_intermission_point_at_its_target() {
    let mut scene = range();
    for old in scene.entities_of_class("info_intermission") {
        scene.remove_entity(old.id);
    }
    scene.create_entity("info_intermission", &[("origin", "0 0 200"), ("target", "view")]);
    scene.create_entity("info_target", &[("origin", "0 300 200"), ("targetname", "view")]);
    let ada = scene.connect("Ada");
    scene.wait_ms(200);
    let screen = scene.client(ada).screen();
    assert!(
        screen.origin.distance(Vec3::Z * 200.0) < 32.0 && (screen.angles.y - 90.0).abs() < 1.0,
        "{screen:?}"
    );
}

#[test]
fn a_dropped_gun_and_a_corpse_do_not_outlast_the_round() {
    let mut scene = range().set("mp_respawndelay", 30);
    let ada = scene.join();
    scene.client_command(ada, "kill");
    assert_eq!(scene.entities_of_class("weaponbox").len(), 2);
    restart_round(&mut scene);
    assert!(
        scene.entities_of_class("weaponbox").is_empty() && scene.entities_of_class("mt_corpse").is_empty()
    );
}
