use formats::bsp::{Bsp, contents};
use scene::{Angles, Buttons, Player, Scene, Vec3};

use super::{has_control, owner, status, wait_for_owner};
use crate::view::{camera, duel, followed, in_view, range, sees_body, stand};

fn shoot_dead(scene: &mut Scene, killer: Player, victim: Player) {
    scene.set_health(victim, 1.0);
    scene.look_at(killer, scene.player(victim).origin);
    scene.hold(killer, Buttons::ATTACK);
    scene.wait_until(500, |scene| !scene.player(victim).alive);
    scene.release(killer, Buttons::ATTACK);
}

fn faces(scene: &Scene, player: Player, point: Vec3) -> bool {
    let screen = scene.client(player).screen();
    Angles::from(screen.angles.to_array()).forward().dot((point - screen.origin).normalize()) > 0.995
}

#[test]
fn n46_the_dead_face_their_killer_for_40_ticks_and_then_the_target_at_once() {
    let mut scene = range().set("mp_gamemode", "elimination");
    let [ada, bo] = duel(&mut scene, 300.0);
    let [cy, dee] = ["GR"; 2].map(|team| scene.join_team(team));
    stand(&mut scene, ada, [0.0, 0.0], 120.0);
    stand(&mut scene, bo, [300.0, 0.0], 180.0);
    shoot_dead(&mut scene, bo, ada);
    let died_at = scene.time();
    scene.wait_ms(300);
    assert!(
        faces(&scene, ada, scene.player(bo).origin)
            && status(&mut scene, ada)[0].starts_with("death: priority 100, 0.3")
    );
    scene.press(bo, Buttons::MOVE_LEFT, 600);
    scene.wait_ms(700);
    assert!(scene.player(bo).origin.y.abs() > 80.0 && faces(&scene, ada, scene.player(bo).origin));

    // The server has gone on choosing a target meanwhile, and the player can change it.
    assert_eq!(followed(&scene, ada), Some(cy));
    scene.press(ada, Buttons::ATTACK, 50);
    assert_eq!((followed(&scene, ada), owner(&mut scene, ada).as_str()), (Some(dee), "death"));
    assert!(camera(&scene, ada).x < -60.0 && in_view(&scene, ada).is_empty() && sees_body(&scene, ada, dee));
    wait_for_owner(&mut scene, ada, "base");
    assert!((1.98..2.06).contains(&(scene.time() - died_at)), "{}", scene.time() - died_at);
    assert!(camera(&scene, ada).distance(scene.player(dee).eyes) < 0.2);
}

#[test]
fn with_nobody_to_watch_it_settles_on_the_place_of_death_after_40_more_and_ends_at_the_respawn() {
    let mut scene = range().set("mp_respawndelay", 6);
    let [ada, bo] = duel(&mut scene, 300.0);
    shoot_dead(&mut scene, bo, ada);
    scene.wait_ms(3400);
    assert!(faces(&scene, ada, scene.player(bo).origin));
    scene.wait_ms(700);
    let settled = scene.client(ada).screen();
    assert!(faces(&scene, ada, Vec3::new(8.0, 0.0, 16.0)), "{}", settled.angles);
    scene.press(bo, Buttons::MOVE_LEFT, 1000);
    assert_eq!((camera(&scene, ada), scene.client(ada).screen().angles), (settled.origin, settled.angles));
    wait_for_owner(&mut scene, ada, "base");
    assert!(
        status(&mut scene, ada)[1].ends_with("death, was released by a respawn")
            && has_control(&mut scene, ada)
    );
}

#[test]
fn the_place_of_death_is_still_seen_while_the_target_is_out_of_its_sight() {
    let mut scene =
        Scene::on("mt_outpost").set("mp_gamemode", "elimination").set("mp_elimination_freezetime", 0);
    let [ada, bo, cy] = ["GR", "BL", "GR"].map(|team| scene.join_team(team));
    let map =
        Bsp::parse(content::files().find(|(path, _)| *path == "maps/mt_outpost.bsp").unwrap().1).unwrap();
    let grid = (-20..20).flat_map(|x| (-28..32).map(move |y| [x as f32 * 64.0, y as f32 * 64.0]));
    let free = Vec::from_iter(
        grid.filter(|&[x, y]| map.contents_at(&map.models[0], 1, [x, y, 37.0]) == contents::EMPTY),
    );
    let leaves = |[x, y]: [f32; 2]| [-24.0, 0.0, 24.0].map(|by| map.leaf_at([x + by, y + by, 54.0]));
    let seen = leaves([0.0, -1700.0]).map(|leaf| map.visible_leaves(leaf));
    let hidden =
        free.iter().rfind(|&&at| leaves(at).iter().all(|&leaf| seen.iter().all(|it| !it.contains(leaf))));
    stand(&mut scene, cy, *hidden.unwrap(), 0.0);
    stand(&mut scene, ada, [0.0, -1700.0], 0.0);
    stand(&mut scene, bo, [60.0, -1700.0], 180.0);
    assert!(!sees_body(&scene, cy, bo) && !sees_body(&scene, ada, cy));
    shoot_dead(&mut scene, bo, ada);
    scene.wait_ms(1850);
    assert!(followed(&scene, ada) == Some(cy) && sees_body(&scene, ada, bo));
    scene.wait_ms(220);
    assert!(camera(&scene, ada).distance(scene.player(cy).eyes) < 0.2);
}
