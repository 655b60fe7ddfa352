use formats::bsp::{Bsp, contents};
use scene::{Buttons, EntityId, Player, Scene, Vec3};

use super::{TOUGH, harm, place, props, summon, victim};

fn wound(scene: &mut Scene, boss: EntityId, share: f32) {
    let most = scene.entity(boss).unwrap().vars.max_health;
    scene.act(|host| host.set_health(boss, most * share));
}

fn mark(scene: &Scene) -> Option<Vec3> {
    props(scene, "boss_mark").first().map(|mark| mark.origin() + Vec3::Z * 36.0)
}

fn put(scene: &mut Scene, player: Player, at: Vec3) {
    let id = scene.player(player).entity.id;
    scene.act(|host| host.set_origin(id, at));
}

#[test]
fn it_never_teleports_into_a_wall_or_a_player_even_one_who_runs_on_to_the_mark() {
    let (mut arrivals, mut contested) = (0, 0);
    for map in ["mt_depot", "mt_outpost"] {
        let bsp = Bsp::parse(content::file(&format!("maps/{map}.bsp")).unwrap()).unwrap();
        let table = "format = 1\n[enemies.boss]\nreload = 0\nhealth = 1000000\nspeed = 0";
        let scene =
            Scene::on(map).file("config/enemies.toml", table).set("bot_quota", 6).set("mp_fraglimit", 0);
        let mut scene = scene.set("mp_timelimit", 0).command_ms(20).server_frame_ms(20);
        let ada = scene.join_team("GR");
        let Vec3 { x, y, z } = scene.entities_of_class("info_player_deathmatch")[0].origin();
        let boss =
            scene.create_entity("npc_boss", &[("origin", &format!("{x} {y} {z}")), ("spawnflags", "1")]);
        wound(&mut scene, boss, 0.3);
        let goal = arrivals + 100;
        while arrivals < goal {
            scene.wait_until(30_000, |scene| mark(scene).is_some());
            let (marked, marked_at) = (props(&scene, "boss_mark")[0].id, scene.time());
            let is_contested = arrivals % 2 == 0 && scene.player(ada).alive;
            if is_contested {
                scene.set_health(ada, TOUGH);
                let at = mark(&scene).unwrap();
                put(&mut scene, ada, at);
            }
            scene.wait_until(3000, |scene| {
                scene.entity(marked).is_none_or(|it| it.vars.effects & engine_abi::EF_NODRAW != 0)
            });
            let at = place(&scene, boss);
            assert!(scene.time() - marked_at > 1.1, "it gave no warning");
            assert_ne!(bsp.contents_at(&bsp.models[0], 1, at.into()), contents::SOLID, "{map} {at}");
            for player in scene.players().into_iter().map(|it| scene.player(it)).filter(|it| it.alive) {
                let reach = Vec3::splat(16.0).with_z(36.0) + Vec3::from(player.entity.vars.maxs);
                assert!(
                    (player.origin - at).abs().cmpge(reach - 0.01).any(),
                    "{map}: {at} and {}",
                    player.origin
                );
            }
            (arrivals, contested) = (arrivals + 1, contested + usize::from(is_contested));
        }
    }
    println!("{arrivals} teleports, {contested} with a player on the mark");
    assert!(contested > 50);
}

fn arena(share: f32) -> (Scene, Player, EntityId) {
    let mut scene = crate::range().file("config/enemies.toml", "format = 1\n[enemies.boss]\nbolt_damage = 0");
    let ada = victim(&mut scene, [0.0, 0.0]);
    let boss = summon(&mut scene, "npc_boss", [700.0, 0.0], &[("spawnflags", "1")]);
    wound(&mut scene, boss, share);
    (scene, ada, boss)
}

#[test]
fn each_third_of_its_health_has_its_pattern() {
    for (share, in_a_row, is_near) in [(1.0, 1, false), (0.6, 1, true), (0.3, 3, true)] {
        let (mut scene, ada, boss) = arena(share);
        scene.wait_until(20_000, |scene| mark(scene).is_some());
        let first = mark(&scene).unwrap();
        scene.wait_until(2000, |scene| scene.client(ada).sounds_played("boss_blink") == 1);
        assert!(place(&scene, boss).distance(first) < 4.0);
        assert_eq!((first.length() < 140.0, harm(&scene, ada) > 0.0), (is_near, is_near), "{share}: {first}");
        scene.wait_ms(5000);
        assert_eq!(scene.client(ada).sounds_played("boss_blink"), in_a_row);
    }
}

#[test]
fn whoever_runs_from_the_mark_is_not_hurt() {
    let (mut scene, ada, _) = arena(0.3);
    scene.give(ada, "weapon_awp");
    for _ in 0..3 {
        scene.wait_until(20_000, |scene| mark(scene).is_some());
        let (at, slams) = (mark(&scene).unwrap(), scene.client(ada).sounds_played("boss_slam"));
        scene.look_at(ada, at);
        // A person's reaction.
        scene.wait_ms(350);
        scene.hold(ada, Buttons::BACK);
        scene.wait_until(2000, |scene| scene.client(ada).sounds_played("boss_slam") > slams);
        scene.release(ada, Buttons::BACK);
    }
    assert_eq!(harm(&scene, ada), 0.0);
}

#[test]
fn it_is_shielded_for_a_moment_between_phases() {
    let (mut scene, ada, boss) = arena(0.6);
    let lost = |scene: &mut Scene| {
        let before = scene.entity(boss).unwrap().vars.health;
        scene.look_at(ada, place(scene, boss) + Vec3::Z * 10.0);
        scene.tap(ada, Buttons::ATTACK, 500);
        before - scene.entity(boss).unwrap().vars.health
    };
    scene.wait_ms(100);
    assert_eq!((lost(&mut scene), props(&scene, "shield").len()), (0.0, 1));
    scene.wait_until(3000, |scene| props(scene, "shield").is_empty());
    assert!(lost(&mut scene) > 0.0);
}
