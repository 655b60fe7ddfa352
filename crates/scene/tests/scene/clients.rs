use game::messages::DeathMsg;
use scene::{Angles, Buttons, Player, Scene, Vec3};

use crate::play;

/// Where `viewer`'s screen has `other`.
fn seen_at(scene: &Scene, viewer: Player, other: Player) -> Option<Vec3> {
    let number = scene.player(other).entity.id.index() as i32;
    scene
        .client(viewer)
        .screen()
        .entities
        .iter()
        .find(|seen| seen.state.number == number)
        .map(|seen| seen.origin)
}

fn face_to_face(scene: &mut Scene) -> [Player; 2] {
    let [ada, bo] = ["GR", "BL"].map(|team| scene.join_team(team));
    scene.teleport(ada, [-100.0, 0.0, 37.0]);
    scene.teleport(bo, [100.0, 0.0, 37.0]);
    [ada, bo]
}

#[test]
fn several_clients_predict_for_themselves_and_see_one_another() {
    let mut scene = Scene::range().latency_ms(100).loss(0.05).set("mp_friendlyfire", 0);
    let players = ["GR"; 4].map(|team| scene.join_team(team));
    for (player, [x, y]) in players.into_iter().zip([[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]]) {
        scene.teleport(player, [x * 500.0, y * 500.0, 37.0]);
    }
    play(&mut scene, &players, 1, 3.0);
    scene.wait_ms(2000);
    for viewer in players {
        assert!(scene.client(viewer).predictions().compared > 400);
        assert_eq!(scene.client(viewer).mispredictions(), 0);
        assert_eq!(seen_at(&scene, viewer, viewer), None);
        for other in players.into_iter().filter(|&other| other != viewer) {
            assert!(seen_at(&scene, viewer, other).unwrap().distance(scene.player(other).origin) < 0.1);
        }
    }
}

#[test]
fn a_shot_plays_once_for_the_shooter_and_once_for_a_bystander() {
    let mut scene = Scene::range().latency_ms(150);
    let [ada, bo] = face_to_face(&mut scene);
    let before = [ada, bo].map(|player| scene.client(player).record().events.len());
    let loaded = scene.player(ada).ammo.unwrap().loaded;
    scene.look(ada, Angles::new(0.0, 90.0));
    scene.press(ada, Buttons::ATTACK, 1000);
    scene.sync(ada);
    let shots = (loaded - scene.player(ada).ammo.unwrap().loaded) as usize;
    assert!(shots > 5);
    for (player, before) in [ada, bo].into_iter().zip(before) {
        let events = &scene.client(player).record().events[before..];
        assert_eq!(
            events.iter().map(|event| event.predicted).collect::<Vec<_>>(),
            vec![player == ada; shots]
        );
    }
}

#[test]
fn a_runner_is_hit_where_they_are_seen_only_with_lag_compensation() {
    let is_hit = |unlag: i32| {
        let mut scene = Scene::range().latency_ms(200).set("sv_unlag", unlag);
        let [ada, bo] = face_to_face(&mut scene);
        scene.teleport(bo, [100.0, -150.0, 37.0]);
        scene.look(bo, Angles::new(0.0, 90.0));
        scene.hold(bo, Buttons::FORWARD);
        scene.wait_ms(1000);
        let seen = seen_at(&scene, ada, bo).unwrap();
        assert!(scene.player(bo).origin.y - seen.y > 32.0);
        scene.look_at(ada, seen + Vec3::Z * 10.0);
        scene.press(ada, Buttons::ATTACK, 10);
        scene.sync(ada);
        scene.player(bo).health < 100.0
    };
    assert_eq!([is_hit(1), is_hit(0)], [true, false]);
}

#[test]
fn reliable_messages_arrive_once_through_heavy_loss() {
    let mut scene = Scene::range().latency_ms(100).jitter_ms(50).loss(0.4);
    let [ada, bo] = face_to_face(&mut scene);
    scene.client_command(bo, "kill");
    scene.sync(ada);
    for player in [ada, bo] {
        assert_eq!(
            scene.client(player).messages::<DeathMsg>().iter().map(|death| death.victim).collect::<Vec<_>>(),
            [2]
        );
    }
}

#[test]
fn someone_who_leaves_is_gone_from_other_screens() {
    let mut scene = Scene::range().latency_ms(50);
    let [ada, bo] = face_to_face(&mut scene);
    let players_seen =
        |scene: &Scene| scene.client(ada).screen().entities.iter().filter(|it| it.state.number == 2).count();
    assert_eq!(players_seen(&scene), 1);
    scene.leave(bo);
    scene.sync(ada);
    assert_eq!((players_seen(&scene), scene.players()), (0, vec![ada]));
    assert!(scene.client(bo).record().disconnected.is_some());
}

#[test]
fn a_client_follows_the_server_to_the_next_map() {
    let mut scene = Scene::range().latency_ms(100).loss(0.05);
    let ada = scene.join();
    scene.arrange(ada, |scene| {
        scene.server_command("changelevel mt_depot");
        scene.wait_until(5000, |scene| scene.player(ada).alive);
    });
    let before = scene.client(ada).predictions().compared;
    play(&mut scene, &[ada], 1, 3.0);
    assert!(scene.client(ada).predictions().compared > before + 200);
    assert_eq!(scene.client(ada).mispredictions(), 0);
}

#[test]
fn the_seed_decides_everything() {
    let run = |seed| {
        let mut scene = Scene::range().latency_ms(60).jitter_ms(40).loss(0.1).seed(seed);
        let ada = scene.join();
        play(&mut scene, &[ada], 1, 2.0);
        (scene.player(ada).origin, scene.client(ada).engine().received(), scene.log())
    };
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}
